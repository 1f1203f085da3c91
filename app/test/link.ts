// A relay in miniature behind a laggy link, on a simulated clock. It moves by the real WebAssembly, in the real town.
import { readFileSync } from 'node:fs';
import type { Motion } from '../src/generated/protocol.ts';
import { Engine, type Point, STILL, TICK_MS } from '../src/sim/engine.ts';

export const engine = await Engine.load(readFileSync(new URL('../src/generated/selda.wasm', import.meta.url)));

const town = readFileSync(new URL('../../content/maps/marketplace.json', import.meta.url));
engine.loadMap(town);

const { layers } = JSON.parse(town.toString()) as { layers: { objects?: (Point & { type: string })[] }[] };
const arrival = layers.flatMap(({ objects }) => objects ?? []).find(({ type }) => type === 'arrival') ?? STILL;
export const START: Motion = { entity: 0, x: arrival.x * 16, y: arrival.y * 16, vx: 0, vy: 0, seq: 0 };

export function dice(seed: number) {
  let state = seed * 2654435761;
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** One way of a socket: late by `lag` and up to `jitter` more, but in order. */
class Pipe<Message> {
  #queue: { due: number; message: Message }[] = [];
  readonly #delay: () => number;

  constructor(delay: () => number) {
    this.#delay = delay;
  }

  put(message: Message, now: number) {
    this.#queue.push({ due: Math.max(now + this.#delay(), this.#queue.at(-1)?.due ?? 0), message });
  }

  take(now: number) {
    return this.#queue.splice(0, this.#queue.filter(({ due }) => due <= now).length).map(({ message }) => message);
  }
}

export class Link {
  now = 0;
  motion = START;
  /** Gets each Motion as it reaches the client. */
  hear: (motion: Motion, tick: number) => void = () => undefined;
  readonly #up: Pipe<{ seq: number; direction: Point }>;
  readonly #down: Pipe<{ motion: Motion; tick: number }>;
  #queued: { seq: number; direction: Point }[] = [];
  #swerved = false;

  constructor(lag: number, jitter = 0, random = dice(1)) {
    const delay = () => lag + random() * jitter;
    this.#up = new Pipe(delay);
    this.#down = new Pipe(delay);
  }

  send = (seq: number, direction: Point) => this.#up.put({ seq, direction }, this.now);

  /** What the relay does unasked: a stop, or a teleport. */
  force(change: Partial<Motion>) {
    this.motion = { ...this.motion, ...change };
    this.#swerved = true;
  }

  #tick() {
    const move = this.#queued.shift();
    if (move) {
      const { x: vx, y: vy } = engine.walk(move.direction);
      this.force({ seq: move.seq, vx, vy });
    }
    this.motion = { ...this.motion, ...engine.step(this.motion, { x: this.motion.vx, y: this.motion.vy }) };
    if (this.#swerved) this.#down.put({ motion: this.motion, tick: this.now / TICK_MS }, this.now);
    this.#swerved = false;
  }

  /** Lets time pass, calling `frame` each millisecond. */
  run(duration: number, frame: () => void) {
    for (const end = this.now + duration; this.now < end;) {
      this.now += 1;
      this.#queued = [...this.#queued, ...this.#up.take(this.now)].slice(-3);
      if (this.now % TICK_MS === 0) this.#tick();
      for (const { motion, tick } of this.#down.take(this.now)) this.hear(motion, tick);
      frame();
    }
  }
}

export const anyDirection = (random: () => number) => ({
  x: Math.floor(random() * 3) - 1,
  y: Math.floor(random() * 3) - 1,
});
