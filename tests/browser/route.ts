// Finds the way across an area's map, for a test that walks it by key presses.
import { readFileSync } from 'node:fs';
import type { MapObject } from '../../app/src/sim/area.ts';
import { type Point, distance } from '../../app/src/sim/engine.ts';

const TILE = 16;
const NEIGHBOURS = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => ({ x, y }))).filter(({ x, y }) => x || y);

/** Places are in pixels of art. */
export class Chart {
  readonly things: MapObject[];
  readonly #width: number;
  readonly #solid: number[];

  constructor(area: string) {
    const file = readFileSync(new URL(`../../content/maps/${area}.json`, import.meta.url), 'utf8');
    const { width, layers } = JSON.parse(file) as {
      width: number;
      layers: { name: string; data?: number[]; objects?: MapObject[] }[];
    };
    this.#width = width;
    this.#solid = layers.find(({ name }) => name === 'solid')?.data ?? [];
    this.things = layers.find(({ name }) => name === 'things')?.objects ?? [];
    // A home may stand on any plot, on its third and fourth rows.
    for (const { x, y, width } of this.things.filter(({ type }) => type === 'plot'))
      for (const first of [2, 3].map((row) => this.#index({ x, y: y + row * TILE })))
        this.#solid.fill(1, first, first + width / TILE);
  }

  /** The middle of the first thing of that type, and of that name if one is given. For a plot, its doorstep. */
  find(type: string, name?: string): Point {
    const thing = this.things.find((one) => one.type === type && (name === undefined || one.name === name));
    if (!thing) throw new Error(`The map has no ${type} ${name ?? ''}.`);
    return {
      x: thing.x + thing.width / 2,
      y: thing.y + (type === 'plot' ? thing.height - TILE / 2 : thing.height / 2),
    };
  }

  #index({ x, y }: Point) {
    return Math.floor(y / TILE) * this.#width + Math.floor(x / TILE);
  }

  /** The middle of the next tile on a shortest way, which cuts no corner. The goal itself may be solid. */
  next(from: Point, goal: Point): Point {
    const isFloor = (place: Point) => this.#solid[this.#index(place)] === 0;
    // A shoal may lie a tile out from the bank.
    const offshore = !NEIGHBOURS.some(
      ({ x, y }) => !(x && y) && isFloor({ x: goal.x + x * TILE, y: goal.y + y * TILE }),
    );
    const open = (place: Point) => isFloor(place) || (offshore && distance(place, goal) < 1.5 * TILE);
    const queue = [{ x: (Math.floor(goal.x / TILE) + 0.5) * TILE, y: (Math.floor(goal.y / TILE) + 0.5) * TILE }];
    const reached = new Set([this.#index(goal)]);
    const straightFirst = NEIGHBOURS.toSorted((a, b) => Math.abs(a.x * a.y) - Math.abs(b.x * b.y));
    for (const tile of queue) {
      for (const { x, y } of straightFirst) {
        const near = { x: tile.x + x * TILE, y: tile.y + y * TILE };
        const cutsCorner = x && y && !(open({ x: near.x, y: tile.y }) && open({ x: tile.x, y: near.y }));
        if (reached.has(this.#index(near)) || !open(near) || cutsCorner) continue;
        if (this.#index(near) === this.#index(from)) return tile;
        reached.add(this.#index(near));
        queue.push(near);
      }
    }
    return goal;
  }
}
