// What heroes and monsters share on screen: a body, a shadow, a name plate, ailments, and flinching when hit.
import Phaser from 'phaser';
import { looped } from '../art/sheets.ts';
import { toPixels } from '../sim/area.ts';
import { type Point, STILL } from '../sim/engine.ts';
import { type Actor, has } from '../sim/room.ts';
import { COLORS } from './effects.ts';
import type { Kit } from './kit.ts';
import type { NameKind } from './names.ts';
import { element } from './overlay.ts';
import { DEPTH, setDepth } from './textures.ts';

const FLASH_MS = 90;
const RECOIL_MS = 180;
const SYMPTOM_MS = 200;
/** A boss is hit all the time, and turning it white would hide its wind-ups. */
const GLINT = 0x504840;
const TINTS = { none: 0xffffff, slowed: 0x9ac8ff, poisoned: 0xb4f080 };
export const SWING_MS = 240;

export abstract class Figure<Shown extends Actor = Actor> {
  readonly actor: Shown;
  /** Where its feet were last drawn, in pixels, and the health that it was last drawn with. */
  at: Point;
  drawnHp: number;
  readonly isBoss: boolean = false;
  protected readonly kit: Kit;
  protected readonly body: Phaser.GameObjects.Image;
  protected readonly shadow: Phaser.GameObjects.Image;
  protected readonly plate: HTMLElement;
  /** The way it faces, in radians. */
  protected heading = Math.PI / 2;
  protected swungAt = -Infinity;
  readonly #name: HTMLElement;
  readonly #level: HTMLElement;
  readonly #health: HTMLElement;
  #aura: Phaser.GameObjects.Image | undefined;
  #shownHealth = NaN;
  #hurt = { at: -Infinity, away: STILL };
  #ailment: keyof typeof TINTS = 'none';
  #symptomAt = 0;

  constructor(kit: Kit, actor: Shown, kind: NameKind) {
    this.kit = kit;
    this.actor = actor;
    this.at = toPixels(actor.mover.at(performance.now()));
    this.drawnHp = actor.hp.peek();
    this.shadow = this.image().setDepth(DEPTH.shadows);
    this.body = this.image();
    this.plate = kit.overlay.add(`plate ${kind}`);
    const title = element(this.plate, 'title');
    kit.overlay.names.add(kind, this.plate, title);
    this.#name = element(title, 'name');
    this.#name.dir = 'auto';
    this.#level = element(title, 'level');
    this.#health = element(this.plate, 'gauge');
  }

  abstract maxHp(): number;
  /** Sets the frames for this moment. `hero` is where the own hero stands. */
  protected abstract pose(now: number, hero: Point): void;

  protected image() {
    return this.kit.scene.add.image(0, 0, 'atlas', 'fx/shadow');
  }

  protected label(name: string, level: number) {
    this.#name.textContent = name;
    this.#level.textContent = `Lv ${level}`;
  }

  /** A point `pixels` ahead of its waist. */
  protected ahead(pixels: number) {
    return { x: this.at.x + Math.cos(this.heading) * pixels, y: this.at.y - 8 + Math.sin(this.heading) * pixels };
  }

  get top() {
    return { x: this.at.x, y: this.at.y - this.body.height };
  }

  get middle() {
    return { x: this.at.x, y: this.at.y - this.body.height * 0.38 };
  }

  swing([x, y]: [number, number], now: number) {
    this.heading = Math.atan2(y, x);
    this.swungAt = now;
  }

  flinch(from: Point, pixels: number, now: number) {
    this.#hurt = { at: now, away: new Phaser.Math.Vector2(this.at.x - from.x, this.at.y - from.y).setLength(pixels) };
  }

  #showStatuses(now: number) {
    const { actor, body, at } = this;
    const ailment = has(actor, 'poisoned', now) ? 'poisoned' : has(actor, 'slowed', now) ? 'slowed' : 'none';
    if (ailment !== this.#ailment) this.plate.dataset.ailment = this.#ailment = ailment;
    const flashing = now - this.#hurt.at < FLASH_MS;
    if (!flashing) body.setTint(TINTS[ailment]).setTintMode(Phaser.TintModes.MULTIPLY);
    else if (this.isBoss) body.setTint(GLINT).setTintMode(Phaser.TintModes.ADD);
    else body.setTint(TINTS.none).setTintMode(Phaser.TintModes.FILL);
    if (ailment !== 'none' && now > this.#symptomAt) {
      this.#symptomAt = now + SYMPTOM_MS;
      const [from, color] = ailment === 'poisoned' ? [this.middle, COLORS.thorn] : [at, COLORS.frost];
      this.kit.effects.spray(from, color, { count: 2, speed: 18, floats: ailment === 'poisoned' });
    }

    const aura = has(actor, 'stunned', now) ? 'stun' : has(actor, 'shielded', now) && 'shield';
    if (aura) {
      this.#aura ??= this.image().setDepth(DEPTH.effects);
      this.#aura.setFrame(looped(`fx/${aura}`, now / 110)).setPosition(at.x, aura === 'stun' ? this.top.y + 6 : at.y);
    }
    this.#aura?.setVisible(Boolean(aura));
  }

  draw(now: number, hero: Point) {
    const { overlay } = this.kit;
    const { x, y } = toPixels(this.actor.mover.at(now));
    this.at = { x: overlay.snap(x), y: overlay.snap(y) };
    const recoil = Math.max(0, 1 - (now - this.#hurt.at) / RECOIL_MS);
    this.body.setPosition(this.at.x + this.#hurt.away.x * recoil, this.at.y + this.#hurt.away.y * recoil);
    setDepth(this.body, this.at.y);
    this.shadow.setPosition(this.at.x, this.at.y);
    this.#showStatuses(now);
    this.pose(now, hero);
    overlay.place(this.plate, this.top);

    this.drawnHp = this.actor.hp.peek();
    const health = this.drawnHp / this.maxHp();
    if (health === this.#shownHealth) return;
    this.#shownHealth = health;
    this.#health.style.setProperty('--part', String(health));
    this.plate.classList.toggle('hurt', health < 1);
    this.plate.classList.toggle('fallen', health === 0);
  }

  destroy() {
    this.body.destroy();
    this.shadow.destroy();
    this.#aura?.destroy();
    this.plate.remove();
  }
}
