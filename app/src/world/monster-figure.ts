// A monster on screen: lying in wait, winding up, striking and dying.
import Phaser from 'phaser';
import { looped, once } from '../art/sheets.ts';
import { monsterInfo } from '../net/content.ts';
import { type Point, isStill } from '../sim/engine.ts';
import { type Monster, has } from '../sim/room.ts';
import { reducedMotion } from '../ui/media.ts';
import { COLORS } from './effects.ts';
import { Figure, SWING_MS } from './figure.ts';
import type { Kit } from './kit.ts';

const DYING_MS = { monster: 200, boss: 1800 };
/** The pixels of a frame's width for each time that its shadow is enlarged. */
const SHADOW_WIDTH = 28;
/** Its name would cover the hero, so it shows none for this long after winding up. */
const ROUSED_MS = 5000;
/** A monster taller than this many pixels turns see-through while the hero is behind it. */
const HIDES_A_HERO = 32;
const SEE_THROUGH = 0.6;
const EMBER_MS = 240;

export class MonsterFigure extends Figure<Monster> {
  readonly #info = monsterInfo(this.actor.key);
  readonly #art = this.#info?.art ?? this.actor.key;
  override readonly isBoss = this.#info?.boss ?? false;
  #windup: { began: number; duration: number } | undefined;
  #alive = this.actor.hp.peek() > 0;
  #hidden = this.actor.hidden;
  #diedAt = -Infinity;
  #phase = this.actor.might.peek().phase;
  #calmAt: number | undefined;
  #emberAt = 0;

  constructor(kit: Kit, actor: Monster) {
    super(kit, actor, 'monster');
    this.label(this.#info?.name ?? actor.key, this.#info?.level ?? 1);
    this.plate.classList.toggle('boss', this.isBoss);
    this.plate.classList.toggle('lurking', actor.hidden);
    this.body.setFrame(looped(`monster/${this.#art}/idle`, 0));
    this.shadow.setScale(Math.max(1, Math.round(this.body.width / SHADOW_WIDTH)));
  }

  maxHp() {
    return this.actor.might.peek().maxHp;
  }

  windUp([x, y]: [number, number], duration: number, now: number) {
    this.heading = Math.atan2(y, x);
    this.#windup = { began: now, duration };
    this.#calmAt = now + ROUSED_MS;
    this.plate.classList.add('roused');
    this.kit.effects.play('sparkle', { x: this.at.x, y: this.top.y + 8 }, { duration: 300, scale: 2 });
  }

  override swing(aim: [number, number], now: number) {
    super.swing(aim, now);
    this.#windup = undefined;
  }

  #die(now: number) {
    const { effects } = this.kit;
    this.#diedAt = now;
    effects.spray(this.middle, COLORS.plain, { count: 10, speed: 80 });
    if (!this.isBoss) {
      effects.play('poof', this.middle, { duration: 420, delay: DYING_MS.monster / 2 });
      return;
    }
    effects.shake(4);
    for (let delay = 0; delay < DYING_MS.boss; delay += 70) {
      const at = { x: this.at.x + (Math.random() - 0.5) * this.body.width, y: this.at.y - Math.random() * 60 };
      effects.play(delay % 140 ? 'poof' : 'blast/ember', at, { duration: 420, delay });
    }
    effects.play('poof', this.middle, { duration: 600, delay: DYING_MS.boss - 200, scale: 3 });
  }

  /** A boss bursts into each later phase, and smoulders through it. */
  #rage(now: number) {
    const [{ phase }, { effects }] = [this.actor.might.peek(), this.kit];
    if (phase > this.#phase) {
      effects.play('smash', this.at, { duration: 480, scale: 3 });
      effects.spray(this.middle, COLORS.ember, { count: 40, speed: 160 });
      effects.shake(3);
    }
    this.#phase = phase;
    if (phase === 1 || now < this.#emberAt) return;
    this.#emberAt = now + EMBER_MS / phase;
    const from = { x: this.at.x + (Math.random() - 0.5) * this.body.width * 0.7, y: this.middle.y };
    effects.spray(from, COLORS[phase === 2 ? 'ember' : 'spore'], { count: phase, speed: 30, floats: true });
  }

  /** Shows that it has died, risen, hidden or come out since the last frame. */
  #notice(now: number) {
    const { hp, hidden } = this.actor;
    const alive = hp.peek() > 0;
    if (alive !== this.#alive) {
      if (alive) this.kit.effects.play('poof', this.middle, { duration: 420 });
      else this.#die(now);
    }
    if (hidden !== this.#hidden) {
      this.kit.effects.play('blast/rock', this.at, { duration: 360 });
      this.plate.classList.toggle('lurking', hidden);
    }
    [this.#alive, this.#hidden] = [alive, hidden];
    if (alive) this.#rage(now);
    if (now < (this.#calmAt ?? Infinity)) return;
    this.#calmAt = undefined;
    this.plate.classList.remove('roused');
  }

  protected pose(now: number, hero: Point) {
    const { mover, entity, hidden } = this.actor;
    this.#notice(now);
    const dying = this.#alive ? 0 : (now - this.#diedAt) / DYING_MS[this.isBoss ? 'boss' : 'monster'];
    const { at, body } = this;
    const hides =
      body.height > HIDES_A_HERO &&
      hero.y < at.y &&
      hero.y > this.top.y + 16 &&
      Math.abs(hero.x - at.x) < body.width * 0.35;
    body.setVisible(dying < 1).setAlpha(Math.min(hides ? SEE_THROUGH : 1, (1 - dying) * 3));
    this.shadow.visible = this.#alive && !hidden;

    const winding = this.#windup ? (now - this.#windup.began) / this.#windup.duration : Infinity;
    // The blow's own event ends the wind-up; the margin covers its lag.
    if (!this.#alive || has(this.actor, 'stunned', now) || winding > 1.5) this.#windup = undefined;
    const tremble = reducedMotion.value ? 0 : Math.round(Math.sin(now / 18));
    if (!this.#alive) {
      if (this.isBoss) this.body.x += tremble;
      else this.body.setTint(COLORS.plain).setTintMode(Phaser.TintModes.FILL);
      return;
    }

    const swing = (now - this.swungAt) / SWING_MS;
    const walking = !isStill(mover.velocity);
    if (hidden) this.body.setFrame(looped('fx/mound', now / 260 + entity));
    else if (this.#windup) {
      this.body.setFrame(once(`monster/${this.#art}/attack`, 0));
      if (winding > 0.6) this.body.x += tremble;
    } else if (swing < 1) this.body.setFrame(once(`monster/${this.#art}/attack`, (1 + 2 * swing) / 3));
    else if (has(this.actor, 'stunned', now)) this.body.setFrame(looped(`monster/${this.#art}/idle`, 0));
    else {
      if (walking) this.heading = Math.atan2(mover.velocity.y, mover.velocity.x);
      this.body.setFrame(
        looped(`monster/${this.#art}/${walking ? 'walk' : 'idle'}`, now / (walking ? 130 : 480) + entity / 3),
      );
    }
    if (Math.abs(Math.cos(this.heading)) > 0.1) this.body.scaleX = Math.sign(Math.cos(this.heading));
  }
}
