// What shows for a moment and is gone: effects from the atlas, flying specks, and the shake of the screen.
import type Phaser from 'phaser';
import { once } from '../art/sheets.ts';
import type { Element } from '../generated/protocol.ts';
import { type Point, STILL } from '../sim/engine.ts';
import { preferences } from '../settings/preferences.ts';
import { reducedMotion } from '../ui/media.ts';
import { DEPTH, setDepth } from './textures.ts';

/** More than this at once are left out. */
const MOST = { flashes: 120, specks: 240 };
const SHAKE_MS = 260;
/** In pixels a second, each second. */
const GRAVITY = 260;

export const COLORS: Record<Element | 'plain' | 'gold' | 'heal' | 'hurt' | 'wood', number> = {
  thorn: 0xa9d560,
  water: 0x5ab7dd,
  spark: 0xffe070,
  feather: 0xbbcdea,
  glass: 0x86e8d8,
  ember: 0xf07f55,
  rock: 0xa39585,
  spore: 0xc08fda,
  frost: 0xb0ecf0,
  plain: 0xfffbef,
  gold: 0xffe070,
  heal: 0xa9d560,
  hurt: 0xcf4a3e,
  wood: 0xd9ae6e,
};

interface Timed {
  began: number;
  duration: number;
}

interface Speck extends Point, Timed {
  vx: number;
  vy: number;
  gravity: number;
  color: number;
}

interface Playing {
  duration?: number;
  delay?: number;
  rotation?: number;
  scale?: number;
  mirrored?: boolean;
  depth?: number;
}

interface Spray {
  count: number;
  /** In pixels a second. */
  speed?: number;
  /** In radians. Without it they fly all round. */
  heading?: number;
  /** They drift up instead of falling. */
  floats?: boolean;
}

/** Places are in pixels. */
export class Effects {
  /** For lines that are drawn afresh in each frame, after `draw`. */
  readonly pen: Phaser.GameObjects.Graphics;
  readonly #scene: Phaser.Scene;
  readonly #spare: Phaser.GameObjects.Image[] = [];
  readonly #flashes = new Set<Timed & { image: Phaser.GameObjects.Image; animation: string }>();
  readonly #specks = new Set<Speck>();
  #shake = { began: -Infinity, pixels: 0 };

  constructor(scene: Phaser.Scene) {
    this.#scene = scene;
    this.pen = scene.add.graphics().setDepth(DEPTH.effects);
  }

  /** Plays `fx/NAME` once. */
  play(name: string, { x, y }: Point, playing: Playing = {}) {
    const { duration = 260, delay = 0, rotation = 0, scale = 1, mirrored = false, depth = DEPTH.effects } = playing;
    if (this.#flashes.size >= MOST.flashes) return;
    const image = this.#spare.pop() ?? this.#scene.add.image(0, 0, 'atlas', 'fx/shadow');
    setDepth(image.setPosition(x, y).setRotation(rotation).setVisible(false), depth);
    image.setScale(scale, mirrored ? -scale : scale);
    this.#flashes.add({ image, animation: `fx/${name}`, began: performance.now() + delay, duration });
  }

  spray({ x, y }: Point, color: number, { count, speed = 60, heading, floats = false }: Spray) {
    const began = performance.now();
    for (let made = 0; made < count && this.#specks.size < MOST.specks; made++) {
      const angle = heading === undefined ? Math.random() * 2 * Math.PI : heading + (Math.random() - 0.5) * 1.6;
      const pace = speed * (0.4 + Math.random() * 0.6);
      const [vx, vy] = [Math.cos(angle) * pace, Math.sin(angle) * pace - (floats ? 8 : 40)];
      const duration = (floats ? 600 : 280) + Math.random() * 220;
      this.#specks.add({ x, y, vx, vy, color, gravity: floats ? -30 : GRAVITY, began, duration });
    }
  }

  shake(pixels: number) {
    const now = performance.now();
    const isWanted = preferences.value.shake && !reducedMotion.value;
    if (isWanted && pixels >= this.#shaking(now)) this.#shake = { began: now, pixels };
  }

  #shaking(now: number) {
    return this.#shake.pixels * Math.max(0, 1 - (now - this.#shake.began) / SHAKE_MS);
  }

  /** How far the camera is thrown. */
  jolt(now: number): Point {
    const pixels = this.#shaking(now);
    return pixels ? { x: Math.sin(now / 13) * pixels, y: Math.cos(now / 17) * pixels } : STILL;
  }

  draw(now: number) {
    for (const flash of this.#flashes) {
      const part = (now - flash.began) / flash.duration;
      flash.image.visible = part >= 0 && part < 1;
      if (flash.image.visible) flash.image.setFrame(once(flash.animation, part));
      else if (part >= 1 && this.#flashes.delete(flash)) this.#spare.push(flash.image);
    }
    this.pen.clear();
    for (const speck of this.#specks) {
      const age = now - speck.began;
      if (age > speck.duration && this.#specks.delete(speck)) continue;
      const [seconds, size] = [age / 1000, age < speck.duration * 0.6 ? 2 : 1];
      const [x, y] = [speck.x + speck.vx * seconds, speck.y + (speck.vy + (speck.gravity * seconds) / 2) * seconds];
      this.pen.fillStyle(speck.color).fillRect(Math.round(x), Math.round(y), size, size);
    }
  }

  clear() {
    for (const shown of [...this.#flashes, ...this.#specks]) shown.began = -Infinity;
  }
}
