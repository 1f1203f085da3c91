// Draws homes in their colours: each on its plot and under its name, or the one that the room is inside.
import type Phaser from 'phaser';
import { recolor } from '../art/sheets.ts';
import type { Home } from '../generated/protocol.ts';
import { thingsOf } from '../sim/area.ts';
import type { Point } from '../sim/engine.ts';
import type { Room } from '../sim/room.ts';
import type { Kit } from '../world/kit.ts';
import type { Overlay } from '../world/overlay.ts';
import { DEPTH, addSheet } from '../world/textures.ts';
import { doorOf, homeOn, isHome } from './site.ts';

interface Site {
  image: Phaser.GameObjects.Image;
  label?: HTMLElement;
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
      this.#overlay.names.add('site', label);
      return { image, label, texture };
    });
    const [around] = isHome(this.room) ? homes : [];
    if (!around) return;
    const frame = `parlour/${around.tier}`;
    addSheet(this.#scene, 'parlour', recolor(frame, around));
    this.#sites.push({ image: this.#scene.add.image(0, 0, 'parlour', frame).setDepth(DEPTH.flat), texture: 'parlour' });
  }

  /** `hero` is in pixels. */
  draw(_now: number, hero: Point) {
    const homes = this.room.homes.peek();
    if (homes !== this.#shown) this.#raise(homes);
    for (const { image, label, texture } of this.#sites) {
      if (!label) continue;
      const top = image.y - image.displayOriginY;
      const hides = texture && hero.y < image.y && hero.y > top && Math.abs(hero.x - image.x) < image.width * 0.4;
      image.alpha = hides ? SEE_THROUGH : 1;
      this.#overlay.place(label, { x: image.x, y: top });
    }
  }

  destroy() {
    for (const { image, label, texture } of this.#sites) {
      image.destroy();
      label?.remove();
      if (texture) this.#scene.textures.remove(texture);
    }
    this.#sites = [];
  }
}
