// A monster on screen, with the patch of ground that warns where its blow will land.
import type Phaser from 'phaser';
import { looped, once } from '../art/sheets.ts';
import { monsterInfo } from '../net/content.ts';
import { UNITS_PER_PIXEL, isStill } from '../sim/engine.ts';
import type { Monster } from '../sim/room.ts';
import { Figure, SWING_MS } from './figure.ts';
import type { Overlay } from './overlay.ts';
import { DEPTH, playEffect } from './textures.ts';

const DANGER = 0xe8392f;
const EDGE = 0xffe070;
/** A blow lands on a hero's body, which extends this many pixels from the feet. */
const GIRTH = 6;

export class MonsterFigure extends Figure<Monster> {
  readonly #info = monsterInfo(this.actor.key);
  readonly #warning = this.scene.add.graphics().setDepth(DEPTH.markings);
  #windup: { began: number; duration: number } | undefined;
  #alive = this.actor.hp.value > 0;

  constructor(scene: Phaser.Scene, overlay: Overlay, actor: Monster) {
    super(scene, overlay, actor, 'monster');
    this.label(this.#info?.name ?? actor.key, this.#info?.level ?? 1);
  }

  protected maxHp() {
    return this.actor.maxHp;
  }

  windUp([x, y]: [number, number], duration: number, now: number) {
    this.heading = Math.atan2(y, x);
    this.#windup = { began: now, duration };
  }

  override swing(aim: [number, number], now: number) {
    super.swing(aim, now);
    this.#windup = undefined;
    const blow = this.#info?.blow;
    if (blow?.style === 'smash')
      playEffect(this.scene, 'smash', blow.arc >= 360 ? this.at : { x: this.ahead(8).x, y: this.ahead(8).y + 8 });
    else if (blow) playEffect(this.scene, blow.style, this.ahead(0), SWING_MS).setRotation(this.heading);
  }

  #warn(part: number) {
    const blow = this.#info?.blow;
    if (!blow) return;
    const reach = blow.reach / UNITS_PER_PIXEL + GIRTH;
    const half = (blow.arc * Math.PI) / 360;
    const patch = (radius: number) =>
      blow.arc >= 360
        ? this.#warning.beginPath().arc(this.at.x, this.at.y, radius, 0, 2 * Math.PI)
        : this.#warning.slice(this.at.x, this.at.y, radius, this.heading - half, this.heading + half);
    patch(reach).fillStyle(DANGER, 0.25).fillPath().lineStyle(1, EDGE, 0.9).strokePath();
    patch(reach * part)
      .fillStyle(DANGER, 0.5)
      .fillPath();
  }

  protected pose(now: number) {
    const { key, mover, hp } = this.actor;
    const alive = hp.value > 0;
    if (alive !== this.#alive) playEffect(this.scene, 'poof', this.ahead(0), 420);
    this.#alive = this.body.visible = this.shadow.visible = alive;
    this.#warning.clear();

    const winding = this.#windup ? (now - this.#windup.began) / this.#windup.duration : Infinity;
    const swing = (now - this.swungAt) / SWING_MS;
    const walking = !isStill(mover.velocity);
    // The blow's own notice ends the warning; the margin covers its lag.
    if (!alive || winding > 1.5) this.#windup = undefined;
    if (this.#windup) {
      this.#warn(Math.min(1, winding));
      this.body.setFrame(once(`monster/${key}/attack`, 0));
    } else if (swing < 1) this.body.setFrame(once(`monster/${key}/attack`, (1 + 2 * swing) / 3));
    else {
      if (walking) this.heading = Math.atan2(mover.velocity.y, mover.velocity.x);
      this.body.setFrame(
        looped(`monster/${key}/${walking ? 'walk' : 'idle'}`, now / (walking ? 130 : 480) + this.actor.entity / 3),
      );
    }
    if (Math.abs(Math.cos(this.heading)) > 0.1) this.body.scaleX = Math.sign(Math.cos(this.heading));
  }

  override destroy() {
    super.destroy();
    this.#warning.destroy();
  }
}
