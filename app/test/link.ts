// A relay in miniature behind a laggy link, on a simulated clock. It moves by the real WebAssembly, on real maps.
import { readFileSync } from 'node:fs';
import type { Motion } from '../src/generated/protocol.ts';
import type { TiledMap } from '../src/sim/area.ts';
import { Engine, type Point, ROLL_TICKS, STILL, TICK_MS } from '../src/sim/engine.ts';

export const engine = await Engine.load(readFileSync(new URL('../src/generated/selda.wasm', import.meta.url)));

/** Makes a map the one that everything moves in, and returns its things. */
export function loadMap(key: string) {
  const file = readFileSync(new URL(`../../content/maps/${key}.json`, import.meta.url));
  engine.loadMap(file);
  const { layers } = JSON.parse(file.toString()) as TiledMap;
  return layers.find(({ name }) => name === 'things')?.objects ?? [];
}

const arrival = loadMap('marketplace').find(({ type, name }) => type === 'arrival' && !name) ?? STILL;
export const START: Motion = { entity: 0, x: arrival.x * 16, y: arrival.y * 16, vx: 0, vy: 0, seq: 0 };

interface Stride {
  seq: number;
  direction: Point;
  rolls: boolean;
}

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
  gait: 'walk' | 'slowed' = 'walk';
  /** False while the dodge cools down. */
  mayRoll = true;
  /** Gets each Motion as it reaches the client. */
  hear: (motion: Motion, tick: number) => void = () => undefined;
  readonly #up: Pipe<Stride>;
  readonly #down: Pipe<{ motion: Motion; tick: number }>;
  #queued: Stride[] = [];
  #held = STILL;
  #rollsFor = 0;
  #swerved = false;

  constructor(lag: number, jitter = 0, random = dice(1)) {
    const delay = () => lag + random() * jitter;
    this.#up = new Pipe(delay);
    this.#down = new Pipe(delay);
  }

  send = (seq: number, direction: Point, rolls = false) => this.#up.put({ seq, direction, rolls }, this.now);

  /** What the relay does unasked: a stop, or a teleport. */
  force(change: Partial<Motion>) {
    this.motion = { ...this.motion, ...change };
    this.#swerved = true;
    if (change.vx === 0 && change.vy === 0) this.#held = STILL;
  }

  #stride() {
    const move = this.#queued.shift();
    if (move && !move.rolls) this.#held = move.direction;
    const rolls = move?.rolls && this.mayRoll;
    if (rolls) this.#rollsFor = ROLL_TICKS;
    const { x: vx, y: vy } = rolls ? engine.walk(move.direction, 'roll') : engine.walk(this.#held, this.gait);
    if (move || vx !== this.motion.vx || vy !== this.motion.vy) {
      this.motion = { ...this.motion, seq: move?.seq ?? this.motion.seq, vx, vy };
      this.#swerved = true;
    }
  }

  #tick() {
    if (--this.#rollsFor <= 0) this.#stride();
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
