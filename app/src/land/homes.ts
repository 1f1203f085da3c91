// Draws a room's plots in the world: each home in its colours and under its name, or a sign on bare land.
import type Phaser from 'phaser';
import { recolor } from '../art/sheets.ts';
import type { Home } from '../generated/protocol.ts';
import { thingsOf } from '../sim/area.ts';
import type { Point } from '../sim/engine.ts';
import type { Room } from '../sim/room.ts';
import type { Kit } from '../world/kit.ts';
import type { Overlay } from '../world/overlay.ts';
import { addSheet } from '../world/textures.ts';
import { doorOf, homeOn } from './site.ts';

interface Site {
  image: Phaser.GameObjects.Image;
  label: HTMLElement;
  /** Set for a home, whose colours take a texture of its own. */
  texture: string | undefined;
}

const SEE_THROUGH = 0.45;

export class Homes {
  readonly room: Room;
  readonly #scene: Phaser.Scene;
  readonly #overlay: Overlay;
  #shown: Home[] | undefined;
  #sites: Site[] = [];

  constructor({ scene, overlay }: Kit, room: Room) {
    this.room = room;
    this.#scene = scene;
    this.#overlay = overlay;
  }

  #raise(homes: Home[]) {
    this.destroy();
    this.#shown = homes;
    this.#sites = thingsOf(this.room.area, 'plot').map((plot) => {
      const [home, { x, y }] = [homeOn(homes, plot), doorOf(plot)];
      const [texture, frame] = home ? [`plot ${home.plot}`, `home/${home.tier}`] : [undefined, 'prop/plot_sign'];
      if (home && texture) addSheet(this.#scene, texture, recolor(frame, home));
      const image = this.#scene.add.image(x, y, texture ?? 'atlas', frame).setDepth(y);
      const label = this.#overlay.add(`plate site ${home ? 'home' : ''}`, home?.name ?? `Plot ${plot.name}`);
      label.dir = 'auto';
      return { image, label, texture };
    });
  }

  /** `hero` is in pixels. */
  draw(_now: number, hero: Point) {
    const homes = this.room.homes.peek();
    if (homes !== this.#shown) this.#raise(homes);
    for (const { image, label, texture } of this.#sites) {
      const top = image.y - image.displayOriginY;
      const hides = texture && hero.y < image.y && hero.y > top && Math.abs(hero.x - image.x) < image.width * 0.4;
      image.alpha = hides ? SEE_THROUGH : 1;
      this.#overlay.place(label, { x: image.x, y: top });
    }
  }

  destroy() {
    for (const { image, label, texture } of this.#sites) {
      image.destroy();
      label.remove();
      if (texture) this.#scene.textures.remove(texture);
    }
    this.#sites = [];
  }
}
