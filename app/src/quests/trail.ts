// The way on foot to the nearest of several goals, so that the pointer leads round rivers and walls.
import type { TiledMap } from '../sim/area.ts';
import { type Point, UNITS_PER_TILE, between, distance } from '../sim/engine.ts';

/** In tiles: how far along the way the pointer may look. */
const LOOKAHEAD = 7;
/** In units from the feet: the corners of a hero's body, which catch on walls. */
const CORNERS = [-80, 79].flatMap((x) => [-48, 47].map((y) => ({ x, y })));
const STEP = 24;
/** In tiles. A goal may itself be solid, or lie off a bank. */
const BESIDE = 1;

export interface Lead {
  goal: Point;
  /** A place on the way that can be walked to in a straight line. */
  next: Point;
}

type Wall = Point & { width: number; height: number };

/** Places are in units. `walls` are in the way besides the map's own. Undefined if no goal can be reached. */
export function lead({ width, layers }: TiledMap, from: Point, goals: Point[], walls: Wall[] = []): Lead | undefined {
  const solid = [...(layers.find(({ name }) => name === 'solid')?.data ?? [])];
  const tileOf = ({ x, y }: Point) => Math.floor(y / UNITS_PER_TILE) * width + Math.floor(x / UNITS_PER_TILE);
  const middle = (tile: number) => ({
    x: ((tile % width) + 0.5) * UNITS_PER_TILE,
    y: (Math.floor(tile / width) + 0.5) * UNITS_PER_TILE,
  });
  const isClear = (to: Point) => {
    const steps = Math.ceil(distance(from, to) / STEP);
    return Array.from({ length: steps }, (_, step) => between(from, to, (step + 1) / steps)).every(({ x, y }) =>
      CORNERS.every((corner) => !solid[tileOf({ x: x + corner.x, y: y + corner.y })]),
    );
  };

  for (const wall of walls)
    for (let y = wall.y; y < wall.y + wall.height; y += UNITS_PER_TILE)
      solid.fill(1, tileOf({ x: wall.x, y }), tileOf({ x: wall.x + wall.width, y }));

  const ends = new Map<number, Point>();
  for (const goal of goals)
    for (let dy = -BESIDE; dy <= BESIDE; dy++)
      for (let dx = -BESIDE; dx <= BESIDE; dx++) ends.set(tileOf(goal) + dy * width + dx, goal);

  // A map visits what is added while it is walked, so it is the search's queue too.
  const cameFrom = new Map<number, number | undefined>([[tileOf(from), undefined]]);
  for (const tile of cameFrom.keys()) {
    const goal = ends.get(tile);
    if (goal) {
      const way = [goal];
      for (let at: number | undefined = tile; at !== undefined; at = cameFrom.get(at)) way.push(middle(at));
      const isBeside = way.length === 2;
      return { goal, next: isBeside ? goal : (way.slice(-LOOKAHEAD).find(isClear) ?? middle(tileOf(from))) };
    }
    const column = tile % width;
    for (const near of [tile - width, tile + width, column > 0 ? tile - 1 : -1, column < width - 1 ? tile + 1 : -1])
      if (solid[near] === 0 && !cameFrom.has(near)) cameFrom.set(near, tile);
  }
  return undefined;
}
