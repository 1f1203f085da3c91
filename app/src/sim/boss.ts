// The room's boss, and the moment in which it is introduced.
import { signal } from '@preact/signals';
import { direction } from '../input/intent.ts';
import { monsterInfo } from '../net/content.ts';
import { onEvents } from './events.ts';
import { room } from './presence.ts';
import type { Monster, Room } from './room.ts';

const INTRODUCTION_MS = 3200;
/** A key that was still held from the walk through the gate is not a wish to skip it. */
const SKIPPABLE_MS = 900;

const bosses = new WeakMap<Room, Monster | undefined>();

export function bossOf(here: Room) {
  if (!bosses.has(here)) {
    const monsters = [...here.actors.values()].filter((actor) => 'key' in actor);
    bosses.set(
      here,
      monsters.find(({ key }) => monsterInfo(key)?.boss),
    );
  }
  return bosses.get(here);
}

/** The boss that the camera is showing. The world does not wait, so any move by either side ends it. */
export const introduction = signal<Monster | undefined>(undefined);

let timer: number | undefined;
let began = 0;
const end = () => (introduction.value = undefined);

room.subscribe((here) => {
  const boss = here && bossOf(here);
  introduction.value = boss?.hp.peek() === boss?.might.peek().maxHp ? boss : undefined;
  began = performance.now();
  clearTimeout(timer);
  timer = window.setTimeout(end, INTRODUCTION_MS);
});
direction.subscribe(() => {
  if (performance.now() > began + SKIPPABLE_MS) end();
});
onEvents({ windup: end, swing: end, dodge: end });
