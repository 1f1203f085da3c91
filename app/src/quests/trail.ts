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
const UNREACHED = -1;

export interface Lead {
  goal: Point;
  /** A place on the way that can be walked to in a straight line. */
  next: Point;
}

type Wall = Point & { width: number; height: number };

/** Places are in units. `walls` are in the way besides the map's own. Undefined if no goal can be reached. */
export function lead({ width, layers }: TiledMap, from: Point, goals: Point[], walls: Wall[] = []): Lead | undefined {
  const solid = layers.find(({ name }) => name === 'solid')?.data?.slice() ?? [];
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

  const start = tileOf(from);
  const [cameFrom, queue] = [new Int32Array(solid.length).fill(UNREACHED), [start]];
  const reach = (near: number, tile: number) => {
    if (solid[near] !== 0 || cameFrom[near] !== UNREACHED) return;
    cameFrom[near] = tile;
    queue.push(near);
  };
  cameFrom[start] = start;
  for (const tile of queue) {
    const goal = ends.get(tile);
    if (goal) {
      const way = [goal, middle(tile)];
      for (let at = tile; at !== start; way.push(middle(at))) at = cameFrom[at] ?? start;
      return { goal, next: tile === start ? goal : (way.slice(-LOOKAHEAD).find(isClear) ?? middle(start)) };
    }
    reach(tile - width, tile);
    reach(tile + width, tile);
    if (tile % width > 0) reach(tile - 1, tile);
    if (tile % width < width - 1) reach(tile + 1, tile);
  }
  return undefined;
}
