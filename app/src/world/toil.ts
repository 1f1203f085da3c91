// A hero at work on a node: chips fly from a tree or a vein, and a float waits on the water.
import type Phaser from 'phaser';
import { looped } from '../art/sheets.ts';
import type { Skill } from '../generated/protocol.ts';
import { type Point, UNITS_PER_PIXEL, between } from '../sim/engine.ts';
import { playAt } from '../sound/field.ts';
import { COLORS } from './effects.ts';
import type { Kit } from './kit.ts';
import { element } from './overlay.ts';
import { DEPTH } from './textures.ts';

const STROKE_MS = 520;
const CAST_MS = 320;
const NIBBLE_MS = 350;
/** A node this many pixels above the hero's feet reaches as high as their plate. */
const ABOVE = 6;

export class Toil {
  /** The node, in pixels. */
  readonly at: Point;
  readonly skill: Skill;
  readonly #kit: Kit;
  readonly #plate: HTMLElement;
  readonly #began: number;
  readonly #float: Phaser.GameObjects.Image | undefined;
  #sign: HTMLElement | undefined;
  #struckAt = -Infinity;
  #nibbledAt = -Infinity;
  #bitesUntil = -Infinity;

  constructor(kit: Kit, plate: HTMLElement, skill: Skill, at: Point, duration: number, now: number) {
    this.#kit = kit;
    this.#plate = plate;
    this.#began = now;
    this.skill = skill;
    this.at = at;
    if (skill === 'fish') this.#float = kit.scene.add.image(0, 0, 'atlas', 'fx/bobber/0').setDepth(DEPTH.effects);
    else this.#sign = gauge(plate, 'work', duration);
  }

  nibble(now: number) {
    this.#nibbledAt = now;
    this.#kit.effects.spray(this.at, COLORS.frost, { count: 3, speed: 18 });
  }

  bite(duration: number, pulls: number, now: number) {
    this.pull();
    this.#bitesUntil = now + duration;
    this.#sign = element(this.#plate, 'bite', pulls > 1 ? `Pull! ${pulls} to go` : 'Pull!');
    gauge(this.#sign, 'work draining', duration);
    this.#kit.effects.play('blast/water', this.at, { duration: 320 });
    this.#kit.effects.spray(this.at, COLORS.frost, { count: 10 });
  }

  /** The bite is answered, or over. */
  pull() {
    this.#sign?.remove();
    this.#bitesUntil = -Infinity;
  }

  /** Whether it is time for another blow, whose chips then fly. */
  strikes(now: number) {
    if (this.skill === 'fish' || this.skill === 'open' || now - this.#struckAt < STROKE_MS) return false;
    this.#struckAt = now;
    const { effects } = this.#kit;
    const { x, y } = this.at;
    playAt(this.skill, { x: x * UNITS_PER_PIXEL, y: y * UNITS_PER_PIXEL });
    if (this.skill === 'chop') effects.play('leaf', { x, y: y - 20 }, { duration: STROKE_MS });
    else effects.play('sparkle', { x, y: y - 8 }, { scale: 2 });
    effects.spray({ x, y: y - 6 }, COLORS[this.skill === 'chop' ? 'wood' : 'rock'], { count: 6 });
    return true;
  }

  /** Keeps the plate off the node. Draws the rod, the line and the float, if it is fishing. */
  draw(now: number, hero: Point) {
    this.#plate.classList.toggle('lowered', this.at.y < hero.y - ABOVE);
    if (!this.#float) return;
    const biting = now < this.#bitesUntil;
    const side = this.at.x < hero.x ? -1 : 1;
    const hand = { x: hero.x + side * 4, y: hero.y - 7 };
    const tip = { x: hand.x + side * (biting ? 14 : 11), y: hand.y - (biting ? 9 : 15) };
    const { x, y } = between(tip, this.at, Math.min(1, (now - this.#began) / CAST_MS));
    const dip = biting ? 3 + Math.round(Math.sin(now / 40)) : now - this.#nibbledAt < NIBBLE_MS ? 2 : 0;
    this.#float.setFrame(looped('fx/bobber', now / (dip ? 70 : 260))).setPosition(x, y + dip);
    const { pen } = this.#kit.effects;
    pen.lineStyle(1, 0x5f3a2e).lineBetween(hand.x, hand.y, tip.x, tip.y);
    pen.lineStyle(0.5, COLORS.plain, 0.9).lineBetween(tip.x, tip.y, x, y + dip - 4);
  }

  destroy() {
    this.#plate.classList.remove('lowered');
    this.#sign?.remove();
    this.#float?.destroy();
  }
}

/** A bar that runs its course by itself. */
export function gauge(parent: HTMLElement, kind: string, duration: number) {
  const bar = element(parent, `gauge ${kind}`);
  bar.style.setProperty('--duration', `${duration}ms`);
  return bar;
}
