// Chopping, mining, opening chests and fishing, as the interact key offers them.
import type { NodeView, Skill } from '../generated/protocol.ts';
import { send } from '../net/connection.ts';
import { nodeInfo } from '../net/content.ts';
import { type Point, STILL, TICK_MS, distance, isStill } from '../sim/engine.ts';
import { isFull } from '../sim/nodes.ts';
import type { Room } from '../sim/room.ts';
import { walk } from './legs.ts';

/** The hero may walk one more tick before stopping to work. */
const STOPPING_ROOM = 64;
const VERBS: Record<Skill, string> = { chop: 'Chop the', mine: 'Mine the', fish: 'Fish the', open: 'Open the' };

function gather(here: Room, node: number) {
  walk(here, STILL);
  setTimeout(() => send({ type: 'earn', node }), isStill(here.me.mover.velocity) ? 0 : 1.5 * TICK_MS);
}

/** Pulls the line, whether or not a fish is on it. */
export function pull({ plight }: Room) {
  const work = plight.work.peek();
  if (!work) return;
  plight.pulledEarly = !work.biting;
  plight.setBiting(false);
  send({ type: 'earn', node: work.node });
}

export function fishingOffer(here: Room) {
  const work = here.plight.work.peek();
  if (!work?.fishing) return undefined;
  const label = work.biting ? 'Pull!' : 'Wait for the bite…';
  return { key: label, label, take: () => pull(here) };
}

export function nodeOffer(here: Room, at: Point) {
  const isNear = (node: NodeView) => distance(at, node) <= (nodeInfo(node.key)?.reach ?? 0) - STOPPING_ROOM;
  const inReach = here.nodes.filter((node) => isNear(node) && isFull(here, node));
  const [node] = inReach.sort((a, b) => distance(at, a) - distance(at, b));
  const info = node && nodeInfo(node.key);
  return (
    info && {
      key: `node ${node.node}`,
      label: `${VERBS[info.skill]} ${info.name}`,
      take: () => gather(here, node.node),
    }
  );
}
