// Moves other players and monsters: a little in the past, so that most turns are known before they are drawn.
import type { Motion } from '../generated/protocol.ts';
import { Correction, TELEPORT } from './correction.ts';
import { type Engine, type Point, TICK_MS, between, distance, isSame } from './engine.ts';

/** Covers one tick of interpolation and as much jitter again. Later news is smoothed over. */
const DELAY_TICKS = 2;
/** The share by which playback may run fast or slow while it adapts to a new lag. */
const SLEW = 0.1;
/** A change of lag that is too large to slew through. */
const JUMP_MS = 500;
/** In a crowd the relay holds back the turns of those further off, for at most this long. */
const HELD_TICKS = 5;
/** After so many turns in a row that were not held, a player is taken for a neighbour. */
const PROMPT_TURNS = 3;
/** The share by which a player's pace may be off while it becomes a neighbour, or ceases to be one. */
const HELD_SLEW = 0.25;

/** Estimates the room's clock from when its frames arrive. */
export class RoomClock {
  /** Local time less room time, for a frame that was not held up; and what playback has made of that so far. */
  #lag: number;
  #shown: number;
  #readAt: number;

  constructor(tick: number, now: number) {
    this.#lag = this.#shown = now - tick * TICK_MS;
    this.#readAt = now;
  }

  /** Returns how late the frame is, in milliseconds. */
  observe(tick: number, now: number) {
    const lag = now - tick * TICK_MS;
    const late = lag - this.#lag;
    this.#lag += late < 0 || late > JUMP_MS ? late : late * SLEW;
    return late;
  }

  /** The tick to draw, with its fraction. */
  playback(now: number) {
    const gap = this.#lag - this.#shown;
    const limit = Math.abs(gap) > JUMP_MS / 2 ? Infinity : Math.max(0, now - this.#readAt) * SLEW;
    this.#shown += Math.max(-limit, Math.min(limit, gap));
    this.#readAt = now;
    return (now - this.#shown) / TICK_MS - DELAY_TICKS;
  }
}

interface Report {
  tick: number;
  position: Point;
  velocity: Point;
}

const toReport = ({ x, y, vx, vy }: Motion, tick: number): Report => ({
  tick,
  position: { x, y },
  velocity: { x: vx, y: vy },
});

export class Glide {
  readonly #engine: Engine;
  readonly #clock: RoomClock;
  readonly #correction = new Correction();
  /** The state at the last whole tick drawn, and the reports still ahead of it. */
  #state: Report;
  #ahead: Report[] = [];
  /** While its turns may be held, it is drawn that much further in the past. */
  #held = { promptTurns: PROMPT_TURNS, ticks: 0, readAt: 0 };

  constructor(engine: Engine, clock: RoomClock, start: Motion, tick: number, inCrowd = false) {
    if (inCrowd) this.#held = { promptTurns: 0, ticks: HELD_TICKS, readAt: 0 };
    this.#engine = engine;
    this.#clock = clock;
    this.#state = toReport(start, tick);
  }

  get velocity() {
    return this.#state.velocity;
  }

  report(motion: Motion, tick: number, now: number, wasHeld = false) {
    const was = this.#simulated(now);
    this.#held.promptTurns = wasHeld ? 0 : this.#held.promptTurns + 1;
    if (tick <= this.#state.tick) this.#state = toReport(motion, tick);
    else this.#ahead.push(toReport(motion, tick));
    this.#correction.absorb(was, this.#simulated(now), now);
  }

  /** Skips the delay, so that one who rises elsewhere is not first seen standing where they fell. */
  catchUp() {
    this.#state = this.#ahead.at(-1) ?? this.#state;
    this.#ahead = [];
  }

  #next(): Report {
    const { tick, position, velocity } = this.#state;
    const [reported] = this.#ahead;
    return reported?.tick === tick + 1
      ? reported
      : { tick: tick + 1, position: this.#engine.step(position, velocity), velocity };
  }

  #playback(now: number) {
    const held = this.#held;
    const gap = (held.promptTurns < PROMPT_TURNS ? HELD_TICKS : 0) - held.ticks;
    const limit = (Math.max(0, now - held.readAt) / TICK_MS) * HELD_SLEW;
    held.ticks += Math.max(-limit, Math.min(limit, gap));
    held.readAt = now;
    return this.#clock.playback(now) - held.ticks;
  }

  #simulated(now: number) {
    const playback = this.#playback(now);
    while (this.#state.tick + 1 <= playback) {
      const { position, velocity } = this.#state;
      if (isSame(this.#engine.step(position, velocity), position))
        this.#state.tick = Math.min(Math.floor(playback), this.#ahead[0]?.tick ?? Infinity) - 1;
      this.#state = this.#next();
      this.#ahead = this.#ahead.filter(({ tick }) => tick > this.#state.tick);
    }
    const from = this.#state.position;
    const to = this.#next().position;
    return distance(from, to) > TELEPORT ? from : between(from, to, Math.max(0, playback - this.#state.tick));
  }

  /** Where to draw it. */
  at(now: number) {
    return this.#correction.apply(this.#simulated(now), now);
  }
}
