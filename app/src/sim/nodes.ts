// Whether a tree, vein, shoal or chest has anything for the own hero.
import type { NodeView } from '../generated/protocol.ts';
import { character } from '../net/session.ts';
import type { Room } from './room.ts';

/** A chest is each character's own, once a day. */
export const isFull = ({ area }: Room, { node, ready }: NodeView) =>
  ready && !character.peek()?.questFlags[`today/${area.key}/${node}`];
