// Turns the player's intent into the hero's deeds: walking, striking, gathering, talking and passing gates.
import { effect, signal } from '@preact/signals';
import { beyond, doorstepOffer } from '../land/site.ts';
import { on, send } from '../net/connection.ts';
import { itemInfo, nodeInfo } from '../net/content.ts';
import { link } from '../net/session.ts';
import { centre, covers, thingsOf } from '../sim/area.ts';
import { type Point, STILL, TICK_MS, UNITS_PER_TILE, distance, isStill } from '../sim/engine.ts';
import { room, travel } from '../sim/presence.ts';
import type { Room } from '../sim/room.ts';
import { toast, toastFailure } from '../ui/toasts.tsx';
import { greet, npcTitle } from '../windows/registry.ts';
import { attack, direction } from './intent.ts';

const TALK_REACH = 2.5 * UNITS_PER_TILE;
/** The hero may walk one more tick before stopping to work. */
const STOPPING_ROOM = 64;
/** A little past a weapon's reach, the hero still turns to a monster. */
const AIM_SLACK = UNITS_PER_TILE;
const TAP_MEMORY_MS = 200;

/** What the interact key would do here. */
export const offered = signal<{ key: string; label: string; take(): void } | undefined>(undefined);

let facing: Point = { x: 0, y: 1 };
let readyAt = 0;
/** A gate opens on stepping into it, not on arriving or staying in it. */
let onGate = true;

function walk({ me }: Room, way: Point) {
  if (!isStill(way)) facing = way;
  me.mover.hold(way, performance.now());
  // Frames can be far apart, and a turn must leave at the edge of its tick.
  const { due } = me.mover;
  if (due !== undefined) setTimeout(() => me.mover.advance(performance.now()), Math.ceil(due - performance.now()) + 1);
}

const canAct = ({ me }: Room) => link.value === 'online' && me.hp.value > 0;

effect(() => {
  const here = room.value;
  if (here) walk(here, canAct(here) ? direction.value : STILL);
});
room.subscribe(() => {
  onGate = true;
  offered.value = undefined;
});
on('refused', ({ request, message }) => {
  if (request !== 'move' && request !== 'combat:attack') toast(message, 'bad');
});

function nearest<Thing>(from: Point, things: Thing[], where: (thing: Thing) => Point, reach: (thing: Thing) => number) {
  const inReach = things.filter((thing) => distance(from, where(thing)) <= reach(thing));
  return inReach.sort((a, b) => distance(from, where(a)) - distance(from, where(b)))[0];
}

function strike(here: Room, at: Point, pointer: Point | undefined, now: number) {
  const blow = itemInfo(here.me.look.weapon)?.weapon;
  if (!blow) return;
  const target = pointer
    ? undefined
    : nearest(
        at,
        here.monsters(),
        ({ mover }) => mover.at(now),
        () => blow.reach + AIM_SLACK,
      );
  const mark = pointer ?? target?.mover.at(now);
  if (mark && distance(mark, at) > 0)
    facing = { x: (mark.x - at.x) / distance(mark, at), y: (mark.y - at.y) / distance(mark, at) };
  send(
    target ? { type: 'combat:attack', target: target.entity } : { type: 'combat:attack', dx: facing.x, dy: facing.y },
  );
  here.onEvent?.({ swing: { entity: here.me.entity, aim: [facing.x, facing.y] } });
  readyAt = now + blow.cooldown * TICK_MS;
  attack.pressedAt = -Infinity;
}

function gather(here: Room, node: number) {
  walk(here, STILL);
  setTimeout(() => send({ type: 'earn', node }), isStill(here.me.mover.velocity) ? 0 : 1.5 * TICK_MS);
}

function offer(here: Room, at: Point): typeof offered.value {
  const npc = nearest(at, thingsOf(here.area, 'npc'), centre, () => TALK_REACH);
  if (npc) return { key: npc.name, label: `Talk to the ${npcTitle(npc.name)}`, take: () => greet(npc.name) };
  const node = nearest(
    at,
    here.nodes,
    (place) => place,
    ({ key, ready }) => (ready ? (nodeInfo(key)?.reach ?? 0) - STOPPING_ROOM : -1),
  );
  return (
    node && {
      key: `node ${node.node}`,
      label: `Chop the ${nodeInfo(node.key)?.name ?? node.key}`,
      take: () => gather(here, node.node),
    }
  );
}

/** Runs once a frame. `toWorld` turns a place on the screen into units. */
export function act(here: Room, now: number, toWorld: (screen: Point) => Point) {
  const at = here.me.mover.at(now);
  const next = canAct(here) && !here.working ? (offer(here, at) ?? doorstepOffer(here, at)) : undefined;
  if (next?.key !== offered.value?.key) offered.value = next;
  if (!canAct(here)) return;

  const wanted = attack.held || attack.pressedAt >= readyAt - TAP_MEMORY_MS;
  if (wanted && now >= readyAt) strike(here, at, attack.pointer && toWorld(attack.pointer), now);

  const gate = thingsOf(here.area, 'gate').find((thing) => covers(thing, at));
  if (gate && !onGate) travel(beyond(gate.name)).catch(toastFailure);
  onGate = gate !== undefined;
}
