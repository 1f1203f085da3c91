// Moves the player's own hero at once, and reconciles it with what the relay later reports.
//
// The relay applies a `move` from the tick after it arrives until the next one does. Moves leave here only at the edge
// of a local tick, so over a steady link each lasts as many ticks there as here, and nothing needs correcting.
import type { Motion } from '../generated/protocol.ts';
import { Correction } from './correction.ts';
import { type Engine, type Point, STILL, TICK_MS, between, isStill } from './engine.ts';

interface Move {
  seq: number;
  velocity: Point;
  /** Local ticks under this move, the present one included. */
  ticks: number;
  /** The relay's first tick of it, once known. */
  began?: number;
}

export class Prediction {
  readonly #engine: Engine;
  readonly #send: (seq: number, direction: Point) => void;
  readonly #correction = new Correction();
  /** Finished moves that the relay may still report on, oldest first. */
  #past: Move[] = [];
  #move: Move;
  #held = STILL;
  #sent = STILL;
  /** The present tick: where it began, where it ends, and when it began. */
  #from: Point;
  #to: Point;
  #tickBegan: number;

  constructor(engine: Engine, start: Motion, tick: number, now: number, send: (seq: number, direction: Point) => void) {
    this.#engine = engine;
    this.#send = send;
    this.#from = this.#to = { x: start.x, y: start.y };
    this.#tickBegan = now;
    this.#move = { seq: start.seq, velocity: { x: start.vx, y: start.vy }, ticks: 1, began: tick };
    // A resumed hero may still be walking on a key that was let go long ago.
    if (!isStill(this.#move.velocity)) this.#beginTick(now, true);
  }

  get velocity() {
    return this.#move.velocity;
  }

  /** When `advance` must next be called for a change of direction to leave on time. */
  get due() {
    return this.#changed() ? this.#tickBegan + TICK_MS : undefined;
  }

  #changed() {
    return this.#held.x !== this.#sent.x || this.#held.y !== this.#sent.y;
  }

  #beginTick(at: number, turning: boolean) {
    if (turning) {
      this.#past.push(this.#move);
      this.#move = { seq: this.#move.seq + 1, velocity: this.#engine.walk(this.#held), ticks: 0 };
      this.#sent = this.#held;
      this.#send(this.#move.seq, this.#held);
    }
    this.#from = this.#to;
    this.#to = this.#engine.step(this.#from, this.#move.velocity);
    this.#move.ticks += 1;
    this.#tickBegan = at;
  }

  hold(direction: Point, now: number) {
    this.advance(now);
    this.#held = direction;
    // How long a hero stood makes no difference, so setting off need not wait for the tick to end.
    if (this.#changed() && isStill(this.#move.velocity)) this.#beginTick(now, true);
  }

  advance(now: number) {
    const missed = Math.floor((now - this.#tickBegan) / TICK_MS) - 1;
    if (missed < 0) return;
    this.#to = this.#walk(this.#to, this.#move.velocity, missed);
    this.#move.ticks += missed;
    this.#beginTick(this.#tickBegan + (missed + 1) * TICK_MS, this.#changed());
  }

  #walk(from: Point, velocity: Point, ticks: number) {
    let position = from;
    for (let done = 0; done < ticks && !isStill(velocity); done++) position = this.#engine.step(position, velocity);
    return position;
  }

  /** Starts again from where the relay had the hero at the end of `tick`, and replays what it has not seen. */
  report(motion: Motion, tick: number, now: number) {
    this.advance(now);
    const was = this.#simulated(now);
    this.#past = this.#past.filter(({ seq }) => seq >= motion.seq);
    let to: Point = { x: motion.x, y: motion.y };
    for (const move of [...this.#past, this.#move]) {
      let seen = 0;
      if (move.seq <= motion.seq) {
        move.seq = motion.seq;
        move.began ??= tick;
        move.velocity = { x: motion.vx, y: motion.vy };
        seen = tick - move.began + 1;
        move.ticks = Math.max(move.ticks, seen);
      }
      to = this.#walk(to, move.velocity, move.ticks - seen);
    }
    this.#from = isStill(this.#move.velocity)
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
