// Turns the player's intent into the hero's deeds, and notices what it walks up to: people, gates and landmarks.
import { signal } from '@preact/signals';
import { beyond, doorstepOffer } from '../land/site.ts';
import { on } from '../net/connection.ts';
import { theNpc } from '../quests/log.ts';
import { greet } from '../quests/talk.ts';
import { type MapObject, centre, covers, thingsOf } from '../sim/area.ts';
import { type Point, UNITS_PER_TILE, distance } from '../sim/engine.ts';
import { room, travel } from '../sim/presence.ts';
import type { Room } from '../sim/room.ts';
import { toast, toastFailure } from '../ui/toasts.tsx';
import { fight, lowerArms } from './arms.ts';
import { fishingOffer, nodeOffer } from './gathering.ts';
import { canAct, keepTime } from './legs.ts';

const TALK_REACH = 2.5 * UNITS_PER_TILE;
/** The relay refuses these now and then under lag, and the player could do nothing about it. */
const UNREMARKED = ['move', 'combat:attack', 'combat:dodge', 'combat:scroll'];

/** What the interact key would do here. */
export const offered = signal<{ key: string; label: string; take(): void } | undefined>(undefined);
/** The landmark that the hero last walked into. */
export const landmark = signal<MapObject | undefined>(undefined);
/** From stepping into a gate until the next area shows, or the relay refuses. */
export const passing = signal(false);

/** A gate opens on stepping into it, not on arriving or staying in it. */
let onGate = true;

room.subscribe(() => {
  onGate = true;
  passing.value = false;
  offered.value = landmark.value = undefined;
});
on('refused', ({ request, message }) => {
  if (!UNREMARKED.includes(request ?? '')) toast(message, 'bad');
});
// A party's ready check leaves the hero standing at the gate.
on('instance:state', () => (passing.value = false));

function nearest<Thing>(from: Point, things: Thing[], where: (thing: Thing) => Point, reach: (thing: Thing) => number) {
  const inReach = things.filter((thing) => distance(from, where(thing)) <= reach(thing));
  return inReach.sort((a, b) => distance(from, where(a)) - distance(from, where(b)))[0];
}

function offer(here: Room, at: Point): typeof offered.value {
  const npc = nearest(at, thingsOf(here.area, 'npc'), centre, () => TALK_REACH);
  if (npc) return { key: npc.name, label: `Talk to ${theNpc(npc.name)}`, take: () => greet(npc.name) };
  return nodeOffer(here, at);
}

function pass({ name }: MapObject) {
  passing.value = true;
  travel(beyond(name)).catch((cause: unknown) => {
    passing.value = false;
    toastFailure(cause);
  });
}

/** Runs once a frame. `toWorld` turns a place on the screen into units. */
export function act(here: Room, now: number, toWorld: (screen: Point) => Point) {
  const at = here.me.mover.at(now);
  // The hero may have begun to slip round a corner.
  keepTime(here);
  const free = canAct(here) && !here.plight.work.peek();
  const next = free ? (offer(here, at) ?? doorstepOffer(here, at)) : fishingOffer(here);
  if (next?.key !== offered.value?.key) offered.value = next;
  if (!canAct(here)) {
    lowerArms();
    return;
  }
  fight(here, at, now, toWorld);

  const underfoot = (type: string) => here.area.things.find((thing) => thing.type === type && covers(thing, at));
  const [gate, last] = [underfoot('gate'), landmark.peek()];
  if (gate && !onGate) pass(gate);
  onGate = gate !== undefined;
  if (!last || !covers(last, at)) landmark.value = underfoot('landmark') ?? last;
}
