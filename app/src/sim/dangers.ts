// Monsters' attacks on their way: marked ground that is about to be struck, and bolts in flight.
import type { Bolt, Threat } from '../generated/protocol.ts';
import { type Point, TICK_MS } from './engine.ts';

/** A mark's end is the monster's own event. This long after that was due, the mark goes anyway. */
const OVERDUE_MS = 600;
/** The most lag that is allowed for, and the most of a warning's time that it may take. */
const LEAD = { ms: 300, share: 0.4 };

export type Timed<Danger> = Danger & { began: number };

/**
 * How full a mark is. It is full when stepping out would reach the relay too late, which is `lag` before the blow is
 * seen to land.
 */
export function ripeness({ began, ticks }: Timed<Threat>, now: number, lag: number) {
  const duration = Math.max(1, ticks) * TICK_MS;
  return Math.min(1, Math.max(0, now - began) / (duration - Math.min(lag, LEAD.ms, duration * LEAD.share)));
}

/** Where a bolt is, in units. It catches up by `lag`, to where the relay will have it when it hears of this moment. */
export function flight({ x, y, vx, vy, ticks, began }: Timed<Bolt>, now: number, lag: number): Point | undefined {
  const age = Math.max(0, now - began);
  const flown = (age + Math.min(lag, LEAD.ms, age / 2)) / TICK_MS;
  return flown <= ticks ? { x: x + vx * flown, y: y + vy * flown } : undefined;
}

export class Dangers {
  threats: Timed<Threat>[] = [];
  bolts: Timed<Bolt>[] = [];

  threaten(threat: Threat, now: number) {
    this.threats.push({ ...threat, began: now });
  }

  fire(bolt: Bolt, now: number) {
    this.bolts.push({ ...bolt, began: now });
  }

  /** Takes away a monster's marks, and returns them. */
  lift(monster: number) {
    const marks = this.threats.filter(({ by }) => by === monster);
    if (marks.length > 0) this.threats = this.threats.filter(({ by }) => by !== monster);
    return marks;
  }

  stop(number: number) {
    this.bolts = this.bolts.filter(({ bolt }) => bolt !== number);
  }

  expire(now: number) {
    const lasts = ({ began, ticks }: Timed<Bolt | Threat>) => now < began + ticks * TICK_MS + OVERDUE_MS;
    if (!this.threats.every(lasts)) this.threats = this.threats.filter(lasts);
    if (!this.bolts.every(lasts)) this.bolts = this.bolts.filter(lasts);
  }
}
