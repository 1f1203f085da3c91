// Hides a jump in a simulated position by showing the old one and letting the difference fade.
import { type Point, STILL, UNITS_PER_TILE, distance } from './engine.ts';

const HALF_LIFE_MS = 60;
/** A jump longer than this is a teleport, which is shown as one. */
export const TELEPORT = 3 * UNITS_PER_TILE;

export class Correction {
  #error = STILL;
  #since = 0;

  /** The simulation has just moved from `was` to `is`. */
  absorb(was: Point, is: Point, now: number) {
    const shown = this.apply(was, now);
    this.#error = distance(shown, is) > TELEPORT ? STILL : { x: shown.x - is.x, y: shown.y - is.y };
    this.#since = now;
  }

  apply(position: Point, now: number): Point {
    const left = 0.5 ** (Math.max(0, now - this.#since) / HALF_LIFE_MS);
    return { x: position.x + this.#error.x * left, y: position.y + this.#error.y * left };
  }
}
