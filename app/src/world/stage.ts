// Starts Phaser and draws each frame: the present room, or the town behind the title screen.
import Phaser from 'phaser';
import { sheets } from '../art/sheets.ts';
import { act } from '../input/hero.ts';
import { Homes } from '../land/homes.ts';
import { type Area, centre, thingsOf, toPixels } from '../sim/area.ts';
import { type Point, STILL, UNITS_PER_PIXEL, between, distance } from '../sim/engine.ts';
import { room } from '../sim/presence.ts';
import { reducedMotion } from '../ui/media.ts';
import { Cast } from './cast.ts';
import { Overlay } from './overlay.ts';
import { Scenery } from './scenery.ts';
import { addSheet } from './textures.ts';

/** Roughly how many pixels of art the shorter side of the screen shows. */
const VIEW_PIXELS = 250;
const CAMERA_HALF_LIFE_MS = 70;
/** The camera cuts, rather than pans, over more pixels than this. */
const CAMERA_CUT = 160;
/** From the feet to the middle of a hero, in pixels. */
const WAIST = 10;
const FADE_MS = 450;

class Stage extends Phaser.Scene {
  readonly #town: Area;
  readonly #overlay: Overlay;
  #scenery: Scenery | undefined;
  #cast: Cast | undefined;
  #homes: Homes | undefined;
  #focus: Point = STILL;

  constructor(parent: HTMLElement, town: Area) {
    super();
    this.#town = town;
    this.#overlay = new Overlay(parent);
  }

  create() {
    addSheet(this, 'atlas', sheets.atlas);
    this.textures.addImage('tiles', sheets.tiles);
    this.cameras.main.setOrigin(0, 0);
  }

  override update(_: number, elapsed: number) {
    const now = performance.now();
    const here = room.value;
    const area = here?.area ?? this.#town;
    const camera = this.cameras.main;
    const zoom = Math.max(2, Math.round(Math.min(camera.width, camera.height) / VIEW_PIXELS));
    this.#overlay.zoom = zoom;

    if (this.#scenery?.area !== area) {
      this.#scenery?.destroy();
      this.#scenery = new Scenery(this, this.#overlay, area);
      camera.fadeIn(FADE_MS, 30, 22, 38);
    }
    if (this.#cast?.room !== here) {
      this.#cast?.destroy();
      this.#cast = here && new Cast(this, this.#overlay, here);
    }
    if (this.#homes?.room !== here) {
      this.#homes?.destroy();
      this.#homes = here && new Homes(this, this.#overlay, here);
    }

    if (here)
      act(here, now, ({ x, y }) => ({
        x: (camera.scrollX + x / zoom) * UNITS_PER_PIXEL,
        y: (camera.scrollY + y / zoom + WAIST) * UNITS_PER_PIXEL,
      }));
    const hero = here && toPixels(here.me.mover.at(now));
    const wanted = hero ? { x: hero.x, y: hero.y - WAIST } : this.#stroll(now);
    this.#focus =
      distance(this.#focus, wanted) > CAMERA_CUT
        ? wanted
        : between(wanted, this.#focus, 0.5 ** (elapsed / CAMERA_HALF_LIFE_MS));

    // Whole screen pixels, or tiles would show seams.
    const corner = (middle: number, view: number, map: number) =>
      this.#overlay.snap(view > map ? (map - view) / 2 : Phaser.Math.Clamp(middle - view / 2, 0, map - view));
    const [width, height] = [camera.width / zoom, camera.height / zoom];
    const view = new Phaser.Geom.Rectangle(
      corner(this.#focus.x, width, this.#scenery.width),
      corner(this.#focus.y, height, this.#scenery.height),
      width,
      height,
    );
    camera.setZoom(zoom).setScroll(view.x, view.y);
    this.#overlay.scroll(view, here !== undefined);
    this.#scenery.draw(now, view, hero, here?.nodes);
    if (hero) this.#homes?.draw(hero);
    this.#cast?.draw(now);
  }

  #stroll(now: number) {
    const [arrival] = thingsOf(this.#town, 'arrival');
    const { x, y } = arrival ? toPixels(centre(arrival)) : STILL;
    const turn = reducedMotion.value ? 0 : now / 14_000;
    return { x: x + Math.sin(turn) * 110, y: y - 20 - Math.cos(turn) * 70 };
  }
}

export function startStage(parent: HTMLElement, town: Area) {
  return new Phaser.Game({
    parent,
    scene: new Stage(parent, town),
    backgroundColor: '#1e1626',
    scale: { mode: Phaser.Scale.RESIZE },
    render: { antialias: false, antialiasGL: false },
    input: { keyboard: false, mouse: false, touch: false },
    audio: { noAudio: true },
    autoFocus: false,
    banner: false,
    // Animations keep to the clock even when frames are slow.
    fps: { smoothStep: false },
  });
}
