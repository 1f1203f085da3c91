// Walking and rolling, and the way that the hero faces.
import { effect } from '@preact/signals';
import { link } from '../net/session.ts';
import { type Point, STILL, distance, isStill } from '../sim/engine.ts';
import { announce } from '../sim/events.ts';
import { span } from '../sim/plight.ts';
import { room } from '../sim/presence.ts';
import type { Room } from '../sim/room.ts';
import { direction } from './intent.ts';

export let facing: Point = { x: 0, y: 1 };
let timer: number | undefined;

export const canAct = ({ me }: Room) => link.value === 'online' && me.hp.value > 0;

export function face(from: Point, mark: Point | undefined) {
  const gap = mark ? distance(mark, from) : 0;
  if (mark && gap > 0) facing = { x: (mark.x - from.x) / gap, y: (mark.y - from.y) / gap };
}

/** Frames can be far apart, and a turn or the end of a roll must leave at the edge of its tick. */
export function keepTime(here: Room) {
  const { mover } = here.me;
  clearTimeout(timer);
  if (room.peek() !== here) return;
  mover.advance(performance.now());
  if (mover.due !== undefined) timer = window.setTimeout(keepTime, Math.ceil(mover.due - performance.now()) + 1, here);
}

export function walk(here: Room, way: Point) {
  if (!isStill(way)) facing = way;
  here.me.mover.hold(way, performance.now());
  keepTime(here);
}

/** Rolls the way that is held, else towards `pointer`, else straight ahead. */
export function roll(here: Room, at: Point, pointer: Point | undefined, now: number) {
  const { me, plight } = here;
  if (isStill(direction.peek())) face(at, pointer);
  else facing = direction.peek();
  me.mover.dodge(facing, now);
  keepTime(here);
  plight.cooldowns.dodge.value = span(now, plight.rollCooldown);
  announce({ dodge: { entity: me.entity, cooldown: plight.rollCooldown } }, now);
}

effect(() => {
  const here = room.value;
  if (here) walk(here, canAct(here) ? direction.value : STILL);
});
