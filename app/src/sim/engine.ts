// Calls the relay's own movement and frame decoding, compiled to WebAssembly.
import type { Tick } from '../generated/protocol.ts';

export const TICK_MS = 50;
export const UNITS_PER_PIXEL = 16;
export const UNITS_PER_TILE = 256;
export const ROLL_TICKS = 5;

const GAITS = { walk: 0, slowed: 1, roll: 2 };

export interface Point {
  x: number;
  y: number;
}

export const STILL: Point = { x: 0, y: 0 };
export const isStill = ({ x, y }: Point) => x === 0 && y === 0;
export const isSame = (a: Point, b: Point) => a.x === b.x && a.y === b.y;
export const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
export const between = (a: Point, b: Point, part: number) => ({
  x: a.x + (b.x - a.x) * part,
  y: a.y + (b.y - a.y) * part,
});

interface Exports {
  memory: WebAssembly.Memory;
  reserve(length: number): number;
  load_map(): number;
  set_home(plot: number, tier: number): void;
  set_fixture(fixture: number, on: number): void;
  walk(dx: number, dy: number, gait: number): number;
  step(x: number, y: number, vx: number, vy: number): number;
  decode(): number;
}

export class Engine {
  readonly #wasm: Exports;
  readonly #text = new TextDecoder();

  private constructor(wasm: Exports) {
    this.#wasm = wasm;
  }

  static async load(module: BufferSource) {
    const { instance } = await WebAssembly.instantiate(module);
    return new Engine(instance.exports as unknown as Exports);
  }

  /** A view lasts only until the next call, which may grow the memory. */
  #buffer(length: number) {
    const address = this.#wasm.reserve(length);
    return new Uint8Array(this.#wasm.memory.buffer, address, length);
  }

  loadMap(tiled: Uint8Array) {
    this.#buffer(tiled.length).set(tiled);
    if (!this.#wasm.load_map()) throw new Error('The map of this area cannot be read.');
  }

  /** Raises the walls of a plot's home; tier 0 clears them. */
  setHome(plot: number, tier: number) {
    this.#wasm.set_home(plot, tier);
  }

  /** Turns a door, tide, wind or wall of sand on or off. */
  setFixture(fixture: number, on: boolean) {
    this.#wasm.set_fixture(fixture, Number(on));
  }

  /** The velocity of a player who holds `direction`. */
  walk(direction: Point, gait: keyof typeof GAITS = 'walk'): Point {
    const pair = this.#wasm.walk(direction.x, direction.y, GAITS[gait]);
    return { x: pair >> 16, y: (pair << 16) >> 16 };
  }

  /** The position one tick later. Wind moves even a still body. */
  step(from: Point, velocity: Point): Point {
    const pair = this.#wasm.step(from.x, from.y, velocity.x, velocity.y);
    return { x: pair >>> 16, y: pair & 0xffff };
  }

  decode(frame: Uint8Array) {
    this.#buffer(frame.length).set(frame);
    const length = this.#wasm.decode();
    return length ? (JSON.parse(this.#text.decode(this.#buffer(length))) as Tick) : undefined;
  }
}
