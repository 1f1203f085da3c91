// Starts Phaser and draws each frame: the present room, or the town behind the title screen.
import Phaser from 'phaser';
import { sheets } from '../art/sheets.ts';
import { act, passing } from '../input/hero.ts';
import { Homes } from '../land/homes.ts';
import { Signs } from '../quests/signs.ts';
import { type Area, toPixels } from '../sim/area.ts';
import { bossOf } from '../sim/boss.ts';
import { type Point, UNITS_PER_PIXEL } from '../sim/engine.ts';
import { inSight, room } from '../sim/presence.ts';
import type { Room } from '../sim/room.ts';
import { reducedMotion } from '../ui/media.ts';
import { Camera, WAIST } from './camera.ts';
import { Cast } from './cast.ts';
import { Effects } from './effects.ts';
import { Fixtures } from './fixtures.ts';
import type { Kit } from './kit.ts';
import { Overlay } from './overlay.ts';
import { Pane } from './pane.ts';
import { Scenery } from './scenery.ts';
import { Sky } from './sky.ts';
import { Telegraphs } from './telegraphs.ts';
import { DEPTH, addSheet } from './textures.ts';

const IRIS_MS = 650;
/** In CSS pixels, what the minimap and the tracker may cover. At a map's edge the hero walks under them. */
const CORNER = { width: 280, height: 400 };
/** A party's worth. The own hero is the first. */
const LIGHT_BEARERS = 5;

/** Something drawn for as long as a room lasts. `hero` is in pixels. */
interface Layer {
  draw(now: number, hero: Point): void;
  destroy(): void;
}

const LAYERS: (new (kit: Kit, room: Room) => Layer)[] = [Homes, Fixtures, Cast, Telegraphs, Signs];

class Stage extends Phaser.Scene {
  readonly #parent: HTMLElement;
  readonly #town: Area;
  #kit!: Kit;
  #camera!: Camera;
  #light!: Pane;
  #scenery: Scenery | undefined;
  #sky: Sky | undefined;
  #room: Room | undefined;
  #layers: Layer[] = [];

  constructor(parent: HTMLElement, town: Area) {
    super();
    this.#parent = parent;
    this.#town = town;
  }

  create() {
    addSheet(this, 'atlas', sheets.atlas);
    this.cameras.main.setOrigin(0, 0);
    this.#kit = {
      scene: this,
      overlay: new Overlay(this.#parent),
      effects: new Effects(this),
      ground: new Pane(this, 'ground', DEPTH.markings),
      view: new Phaser.Geom.Rectangle(),
    };
    this.#camera = new Camera(this.#kit, this.#parent);
    this.#light = new Pane(this, 'light', DEPTH.light, 2);
    passing.subscribe((is) => this.#parent.classList.toggle('passing', is));
  }

  override update(_: number, elapsed: number) {
    const [now, here, kit] = [performance.now(), room.value, this.#kit];
    const { view } = kit;
    const area = here?.area ?? this.#town;
    const arriving = this.#scenery?.area !== area;
    if (arriving || !this.#scenery) {
      for (const old of [this.#scenery, this.#sky]) old?.destroy();
      this.#scenery = new Scenery(kit, area);
      this.#sky = new Sky(kit, this.#light, area);
    }
    if (this.#room !== here) {
      for (const layer of this.#layers) layer.destroy();
      kit.effects.clear();
      this.#room = here;
      this.#layers = here ? LAYERS.map((Made) => new Made(kit, here)) : [];
    }

    const { zoom } = this.#camera;
    if (here)
      act(here, now, ({ x, y }) => ({
        x: (view.x + x / zoom) * UNITS_PER_PIXEL,
        y: (view.y + y / zoom + WAIST) * UNITS_PER_PIXEL,
      }));
    this.#camera.aim(here, this.#town, this.#scenery, now, elapsed);
    const hero = here && toPixels(here.me.mover.at(now));
    if (arriving) this.#open(hero ?? { x: view.centerX, y: view.centerY });

    const cornered = hero && (view.right - hero.x) * zoom < CORNER.width && (hero.y - view.y) * zoom < CORNER.height;
    this.#parent.classList.toggle('cornered', Boolean(cornered && hero.x > view.centerX + WAIST * 3));

    kit.effects.draw(now);
    this.#scenery.draw(now, hero, here);
    if (hero) for (const layer of this.#layers) layer.draw(now, hero);
    const boss = here && bossOf(here);
    const bearers = here ? [...inSight.peek().slice(0, LIGHT_BEARERS), ...(boss?.hp.peek() ? [boss] : [])] : [];
    this.#sky?.draw(
      now,
      bearers.map(({ mover }) => toPixels(mover.at(now))),
    );
    kit.overlay.names.sort(now, zoom, Boolean(boss?.hp.peek()));
    kit.ground.close();
    this.#light.close();
  }

  /** A new area opens out from a place in it. */
  #open({ x, y }: Point) {
    const [{ view }, { zoom }] = [this.#kit, this.#camera];
    const circle = (size: string) => `circle(${size} at ${(x - view.x) * zoom}px ${(y - WAIST - view.y) * zoom}px)`;
    const frames = reducedMotion.value ? { opacity: [0, 1] } : { clipPath: [circle('0%'), circle('130%')] };
    this.#parent.animate(frames, { duration: IRIS_MS, easing: 'ease-in' });
  }
}

export function startStage(parent: HTMLElement, town: Area) {
  return new Phaser.Game({
    parent,
    scene: new Stage(parent, town),
    backgroundColor: '#1e1626',
    // The camera sizes the canvas. Phaser's own measuring would force a layout.
    scale: { mode: Phaser.Scale.NONE, expandParent: false, resizeInterval: Infinity },
    render: { antialias: false, antialiasGL: false },
    input: { keyboard: false, mouse: false, touch: false },
    audio: { noAudio: true },
    autoFocus: false,
    banner: false,
    // Animations keep to the clock even when frames are slow.
    fps: { smoothStep: false },
  });
}
