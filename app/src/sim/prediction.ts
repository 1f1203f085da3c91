// Moves the player's own hero at once, and reconciles it with what the relay later reports.
//
// The relay applies a `move` from the tick after it arrives until the next one does. Moves leave here only at the edge
// of a local tick, so over a steady link each lasts as many ticks there as here, and nothing needs correcting.
import type { Motion } from '../generated/protocol.ts';
import { Correction } from './correction.ts';
import { type Engine, type Point, ROLL_TICKS, STILL, TICK_MS, between, isSame, isStill } from './engine.ts';

/** The weight of a new measure of the lag. */
const LAG_GAIN = 0.25;
/** How many ticks more than the lag explains the hero may be ahead of the relay, whose clock can run slow. */
const SPARE_TICKS = 2;
/** A hero who walks straight at a corner slips round it, if this many ticks of walking aslant would clear it. */
const SLIP_TICKS = 2;

export type SendMove = (seq: number, direction: Point, rolls: boolean) => void;

interface Move {
  seq: number;
  direction: Point;
  rolls: boolean;
  velocity: Point;
  /** Local ticks under this move, the present one included. */
  ticks: number;
  /** When it left, and the relay's first tick of it, once known. */
  sentAt?: number;
  began?: number;
}

export class Prediction {
  readonly #engine: Engine;
  readonly #send: SendMove;
  readonly #correction = new Correction();
  /** Finished moves that the relay may still report on, oldest first. */
  #past: Move[] = [];
  #move: Move;
  #held = STILL;
  /** The way of a roll that waits for the edge of the tick. */
  #roll: Point | undefined;
  #slowedUntil = -Infinity;
  #lag: number | undefined;
  /** The present tick: where it began, where it ends, and when it began. */
  #from: Point;
  #to: Point;
  #tickBegan: number;

  constructor(engine: Engine, start: Motion, tick: number, now: number, send: SendMove) {
    this.#engine = engine;
    this.#send = send;
    this.#from = this.#to = { x: start.x, y: start.y };
    this.#tickBegan = now;
    const velocity = { x: start.vx, y: start.vy };
    this.#move = { seq: start.seq, direction: STILL, rolls: false, velocity, ticks: 1, began: tick };
    // A resumed hero may still be walking on a key that was let go long ago.
    if (!isStill(velocity)) this.#beginTick(now, true);
  }

  get velocity() {
    return this.#move.velocity;
  }

  /** From sending a move until hearing of it, in milliseconds. */
  get lag() {
    return this.#lag ?? 0;
  }

  get isRolling() {
    return this.#move.rolls || this.#roll !== undefined;
  }

  /** When `advance` must next be called for a change of direction, or the end of a roll, to leave on time. */
  get due() {
    const isSlipping = !isSame(this.#move.direction, this.#held);
    return this.#move.rolls || isSlipping || this.#changed() ? this.#tickBegan + TICK_MS : undefined;
  }

  #changed() {
    const { rolls, ticks, direction } = this.#move;
    return rolls ? ticks >= ROLL_TICKS : this.#roll !== undefined || !isSame(this.#way(), direction);
  }

  /** What is held, turned aside if the next tick would be stopped by a corner. */
  #way() {
    const held = this.#held;
    if (isStill(held) || (held.x !== 0 && held.y !== 0)) return held;
    const velocity = this.#engine.walk(held);
    const isStopped = (at: Point) => isSame(this.#engine.step(at, velocity), at);
    if (!isStopped(this.#to)) return held;
    const slants = [-1, 1].map((side) => ({ x: held.x || side, y: held.y || side }));
    return slants.find((slant) => !isStopped(this.#walk(this.#to, this.#engine.walk(slant), SLIP_TICKS))) ?? held;
  }

  #pace(direction: Point, rolls: boolean, at: number) {
    return this.#engine.walk(direction, rolls ? 'roll' : at < this.#slowedUntil ? 'slowed' : 'walk');
  }

  #beginTick(at: number, turning: boolean) {
    if (turning) {
      const [seq, direction, rolls] = [this.#move.seq + 1, this.#roll ?? this.#way(), this.#roll !== undefined];
      this.#past.push(this.#move);
      this.#move = { seq, direction, rolls, velocity: this.#pace(direction, rolls, at), ticks: 0, sentAt: at };
      this.#roll = undefined;
      this.#send(seq, direction, rolls);
    }
    this.#from = this.#to;
    this.#to = this.#engine.step(this.#from, this.#move.velocity);
    this.#move.ticks += 1;
    this.#tickBegan = at;
  }

  /** How long a hero stood makes no difference, so setting off need not wait for the tick to end. In a wind it does. */
  #setOff(now: number) {
    if (this.#changed() && isStill(this.#move.velocity) && isSame(this.#from, this.#to)) this.#beginTick(now, true);
  }

  hold(direction: Point, now: number) {
    this.advance(now);
    this.#held = direction;
    this.#setOff(now);
  }

  /** Rolls that way, and then goes on as is held. The caller keeps to the cooldown. */
  dodge(direction: Point, now: number) {
    this.advance(now);
    if (this.isRolling) return;
    this.#roll = direction;
    this.#setOff(now);
  }

  /** The relay has just said that the hero is slowed for this long. */
  slow(ticks: number, now: number) {
    this.#slowedUntil = now + ticks * TICK_MS - this.lag;
  }

  advance(now: number) {
    const missed = Math.floor((now - this.#tickBegan) / TICK_MS) - 1;
    if (missed < 0) return;
    const { rolls, ticks, velocity } = this.#move;
    const made = rolls ? Math.min(missed, Math.max(0, ROLL_TICKS - ticks)) : missed;
    this.#to = this.#walk(this.#to, velocity, made);
    this.#move.ticks += made;
    this.#beginTick(this.#tickBegan + (missed + 1) * TICK_MS, this.#changed());
  }

  #walk(from: Point, velocity: Point, ticks: number) {
    let position = from;
    for (let done = 0; done < ticks; done++) {
      const next = this.#engine.step(position, velocity);
      if (isSame(next, position)) break;
      position = next;
    }
    return position;
  }

  /** Returns how many of the move's ticks the relay has played. */
  #confirm(move: Move, motion: Motion, tick: number, now: number) {
    if (move.began === undefined && move.sentAt !== undefined) {
      const lag = now - move.sentAt;
      this.#lag = this.#lag === undefined ? lag : this.#lag + (lag - this.#lag) * LAG_GAIN;
    }
    move.seq = motion.seq;
    move.began ??= tick;
    move.velocity = { x: motion.vx, y: motion.vy };
    const seen = tick - move.began + 1;
    const most = seen > 1 ? seen + Math.ceil(this.lag / TICK_MS) + SPARE_TICKS : Infinity;
    move.ticks = Math.min(Math.max(move.ticks, seen), most);
    return seen;
  }

  /** Starts again from where the relay had the hero at the end of `tick`, and replays what it has not seen. */
  report(motion: Motion, tick: number, now: number) {
    this.advance(now);
    const was = this.#simulated(now);
    this.#past = this.#past.filter(({ seq }) => seq >= motion.seq);
    let to: Point = { x: motion.x, y: motion.y };
    for (const move of [...this.#past, this.#move]) {
      let seen = 0;
      if (move.seq <= motion.seq) seen = this.#confirm(move, motion, tick, now);
      else move.velocity = this.#pace(move.direction, move.rolls, move.sentAt ?? now);
      to = this.#walk(to, move.velocity, move.ticks - seen);
    }
    this.#from =
      isStill(this.#move.velocity) && isSame(this.#engine.step(to, STILL), to)
        ? to
        : { x: this.#from.x + to.x - this.#to.x, y: this.#from.y + to.y - this.#to.y };
    this.#to = to;
    this.#correction.absorb(was, this.#simulated(now), now);
  }

  #simulated(now: number) {
    return between(this.#from, this.#to, Math.max(0, now - this.#tickBegan) / TICK_MS);
  }

  /** Where to draw the hero. */
  at(now: number) {
    this.advance(now);
    return this.#correction.apply(this.#simulated(now), now);
  }
}
