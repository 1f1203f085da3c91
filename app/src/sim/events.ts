// The one place through which the room's events pass, for whatever shows or sounds them.
import type { Event } from '../generated/protocol.ts';

type KeysOf<Union> = Union extends unknown ? keyof Union : never;
export type EventKind = KeysOf<Event>;
export type EventOf<Kind extends EventKind> = Extract<Event, Record<Kind, unknown>>[Kind];

/** What to do with each kind of event. `now` is when it arrived. */
export type Reactions = { [Kind in EventKind]?: (event: EventOf<Kind>, now: number) => void };

const audience = new Set<Reactions>();

export function react(reactions: Reactions, event: Event, now: number) {
  for (const [kind, body] of Object.entries(event)) reactions[kind as EventKind]?.(body as never, now);
}

/**
 * Hears each event once the room has applied it. The own hero's swings and rolls are heard as they are predicted, and
 * not again when the relay confirms them. Returns the way to stop.
 */
export function onEvents(reactions: Reactions) {
  audience.add(reactions);
  return () => void audience.delete(reactions);
}

export function announce(event: Event, now: number) {
  for (const reactions of audience) react(reactions, event, now);
}
