// What only the own hero needs to know of itself: its cooldowns, its work, and its wait after a fall.
import { signal } from '@preact/signals';
import { TICK_MS } from './engine.ts';
import type { Reactions } from './events.ts';

const ROLL_COOLDOWN = 24;

/** A stretch of local time. */
export interface Span {
  from: number;
  to: number;
}

export const span = (from: number, ticks: number): Span => ({ from, to: from + ticks * TICK_MS });

const OVER = span(0, 0);

export class Plight {
  readonly cooldowns = { dodge: signal(OVER), scroll: signal(OVER), potion: signal(OVER) };
  /** In ticks. A relic can change it, and the relay says so with each roll. */
  rollCooldown = ROLL_COOLDOWN;
  /** The node being worked on. `biting` is set while a fish is on the line. */
  readonly work = signal<{ node: number; fishing: boolean; biting: boolean } | undefined>(undefined);
  /** When a fallen hero rises at the arrival. Infinity means once the boss fight is over. */
  readonly risesAt = signal<number | undefined>(undefined);
  /** Set while a friend is raising the hero. */
  readonly revival = signal<Span | undefined>(undefined);
  /** Counts the swings of a combination, from 1 to 3. */
  combo = 0;
  /** Whether the line was last pulled with no fish on it. */
  pulledEarly = false;

  isReady(cooldown: keyof Plight['cooldowns'], now: number) {
    return now >= this.cooldowns[cooldown].peek().to;
  }

  setBiting(biting: boolean) {
    const work = this.work.peek();
    this.work.value = work && { ...work, biting };
  }

  /** For the events that name the own hero. */
  readonly changes: Reactions = {
    swing: ({ finisher }) => {
      if (finisher) this.combo = 3;
    },
    dodge: ({ cooldown }) => {
      if (cooldown !== this.rollCooldown) this.cooldowns.dodge.value = span(this.cooldowns.dodge.peek().from, cooldown);
      this.rollCooldown = cooldown;
    },
    cast: ({ cooldown }, now) => (this.cooldowns.scroll.value = span(now, cooldown)),
    drink: ({ cooldown }, now) => (this.cooldowns.potion.value = span(now, cooldown)),
    work: ({ node, ticks }) => {
      this.work.value = { node, fishing: ticks === 0, biting: false };
      this.pulledEarly = false;
    },
    bite: () => this.setBiting(true),
    rest: () => (this.work.value = undefined),
    fall: ({ ticks }, now) => {
      this.risesAt.value = ticks ? span(now, ticks).to : Infinity;
      this.cooldowns.potion.value = OVER;
    },
    revive: ({ ticks }, now) => (this.revival.value = ticks ? span(now, ticks) : undefined),
    health: () => (this.risesAt.value = this.revival.value = undefined),
  };
}
