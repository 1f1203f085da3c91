// What heroes and monsters share on screen: a body, a shadow, a name plate, and flinching when hit.
import Phaser from 'phaser';
import { toPixels } from '../sim/area.ts';
import { type Point, STILL } from '../sim/engine.ts';
import type { Actor } from '../sim/room.ts';
import { type Overlay, element } from './overlay.ts';
import { DEPTH } from './textures.ts';

const FLASH_MS = 110;
const RECOIL = { ms: 180, pixels: 4 };
export const SWING_MS = 240;

export abstract class Figure<Shown extends Actor = Actor> {
  readonly actor: Shown;
  /** Where its feet were last drawn, in pixels. */
  at: Point;
  protected readonly scene: Phaser.Scene;
  protected readonly overlay: Overlay;
  protected readonly body: Phaser.GameObjects.Image;
  protected readonly shadow: Phaser.GameObjects.Image;
  protected readonly plate: HTMLElement;
  /** The way it faces, in radians. */
  protected heading = Math.PI / 2;
  protected swungAt = -Infinity;
  readonly #name: HTMLElement;
  readonly #level: HTMLElement;
  readonly #health: HTMLElement;
  #shownHealth = NaN;
  #hurt = { at: -Infinity, away: STILL };

  constructor(scene: Phaser.Scene, overlay: Overlay, actor: Shown, kind: string) {
    this.scene = scene;
    this.overlay = overlay;
    this.actor = actor;
    this.at = toPixels(actor.mover.at(performance.now()));
    this.shadow = scene.add.image(0, 0, 'atlas', 'fx/shadow').setDepth(DEPTH.shadows);
    this.body = scene.add.image(0, 0, 'atlas', 'fx/shadow');
    this.plate = overlay.add(`plate ${kind}`);
    const title = element(this.plate, 'title');
    this.#name = element(title, 'name');
    this.#name.dir = 'auto';
    this.#level = element(title, 'level');
    this.#health = element(this.plate, 'gauge');
  }

  protected abstract maxHp(): number;
  /** Sets the frames for this moment. */
  protected abstract pose(now: number): void;

  protected label(name: string, level: number) {
    this.#name.textContent = name;
    this.#level.textContent = `Lv ${level}`;
  }

  /** A point `pixels` ahead of its middle. */
  protected ahead(pixels: number) {
    return { x: this.at.x + Math.cos(this.heading) * pixels, y: this.at.y - 8 + Math.sin(this.heading) * pixels };
  }

  get top() {
    return { x: this.at.x, y: this.at.y - this.body.height };
  }

  swing([x, y]: [number, number], now: number) {
    this.heading = Math.atan2(y, x);
    this.swungAt = now;
  }

  flinch(from: Point, now: number) {
    this.#hurt = {
      at: now,
      away: new Phaser.Math.Vector2(this.at.x - from.x, this.at.y - from.y).setLength(RECOIL.pixels),
    };
  }

  draw(now: number) {
    const { x, y } = toPixels(this.actor.mover.at(now));
    this.at = { x: this.overlay.snap(x), y: this.overlay.snap(y) };
    const recoil = Math.max(0, 1 - (now - this.#hurt.at) / RECOIL.ms);
    this.body.setPosition(this.at.x + this.#hurt.away.x * recoil, this.at.y + this.#hurt.away.y * recoil);
    if (this.body.depth !== this.at.y) this.body.setDepth(this.at.y);
    this.body.setTintMode(now - this.#hurt.at < FLASH_MS ? Phaser.TintModes.FILL : Phaser.TintModes.MULTIPLY);
    this.shadow.setPosition(this.at.x, this.at.y);
    this.pose(now);
    this.overlay.place(this.plate, this.top);

    const health = this.actor.hp.value / this.maxHp();
    if (health === this.#shownHealth) return;
    this.#shownHealth = health;
    this.#health.style.setProperty('--part', String(health));
    this.plate.classList.toggle('hurt', health < 1);
    this.plate.classList.toggle('fallen', health === 0);
  }

  destroy() {
    this.body.destroy();
    this.shadow.destroy();
    this.plate.remove();
  }
}
