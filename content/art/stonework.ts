// The tiles of halls built in dressed stone: floors, walls, brinks, carpets and inlays.
import { darker, shade } from './palette';
import { Pix, cycle, noise, times } from './pix';
import { blank, cut, type Runs } from './tileset';

export interface Stonework {
  /** Joint, worn slab, slab and light. */
  floor: string;
  /** Five shades. */
  wall: string;
  /** The dark top of a wall. */
  core: string;
  /** Three shades for the band along a wall, and for carpets. */
  cloth: string;
  /** Carvings for the band, at most 12 by 7. */
  carvings: string[];
}

/** Every way in which a wall can border on open ground. Bits: 1 N, 2 E, 4 S, 8 W, then 16 NE, 32 SE, 64 SW, 128 NW. */
export const BORDERS = times(256, (mask) => mask).filter((mask) =>
  [3, 6, 12, 9].every((sides, corner) => !(mask & (16 << corner) && mask & sides)),
);

/** How many pixels lie between this one and the nearest open side or corner. */
function inset(mask: number, x: number, y: number): number {
  const sides = [y, 15 - x, 15 - y, x];
  const corners = sides.map((side, n) => Math.max(side, cycle(sides, n + 1)));
  return Math.min(...[...sides, ...corners].filter((_, n) => mask & (1 << n)));
}

function slab(floor: string, variant: number): Pix {
  const pix = blank().fill(floor.charAt(0));
  const size = variant % 4 === 3 ? 8 : 16;
  for (let y = 0; y < 16; y += size)
    for (let x = 0; x < 16; x += size)
      pix
        .rect(x, y, size - 1, size - 1, floor.charAt(size === 8 && x === y ? 1 : 2))
        .rect(x, y, size - 3, 1, floor.charAt(3))
        .dot(x + size - 2, y + size - 2, floor.charAt(0));
  const wear = ['.', 'aa.. ...a', '.', '.', 'a... .a.. .aa. ...a ...a', 'b.. ..a', '..a aa. a.. a..', '.'];
  const marks = blank().put(cycle(wear, variant), 3 + variant, 2 + variant);
  return pix.put(marks.swapped('ab', floor.charAt(0) + floor.charAt(3)), 0, 0);
}

/** Two tiles high: a cornice, a coloured band, courses of blocks and a plinth. */
function face({ wall, cloth }: Stonework, carving: string, variant: number): Pix {
  const pix = new Pix(16, 32).fill((x, y) => {
    const [course, down] = [Math.floor((y - 1) / 6), (y + 5) % 6];
    const along = (x + (course % 2) * 8) % 16;
    if (down === 5 || along === 15) return wall.charAt(1);
    return shade(wall, down === 0 || along === 0 ? 3 : noise(x >> 1, y, variant) > 0.95 ? 1 : 2);
  });
  const [dark, mid] = [cloth.charAt(0), cloth.charAt(1)];
  pix.rows(0, 0, 16, `${wall.charAt(1)}${wall.charAt(0)}x${dark}${mid.repeat(7)}y${wall.charAt(0)}`).put(carving, 3, 4);
  return pix.dim(0, 25, 16, 7).rows(0, 25, 16, wall.charAt(3)).rows(0, 31, 16, wall.charAt(0));
}

function coping({ wall, core }: Stonework, mask: number): Pix {
  return blank().fill((x, y) => {
    const d = inset(mask, x, y);
    if (d > 5) return core;
    if (d === 0 || d === 5) return wall.charAt(0);
    return wall.charAt(x % 8 === 7 || y % 8 === 7 ? 2 : d === 1 ? 4 : 3);
  });
}

function carpet(cloth: string): Pix {
  return new Pix(48, 48).fill((x, y) => {
    const edge = Math.min(x, y, 47 - x, 47 - y) - 3;
    if (edge < 0) return '';
    if (edge < 6) return edge === 2 ? 'y' : edge === 3 && (x + y) % 4 < 2 ? 'x' : cloth.charAt(0);
    const diamond = Math.abs((x % 16) - 7.5) + Math.abs((y % 16) - 7.5);
    return cloth.charAt(diamond === 5 || diamond === 1 ? 2 : 1);
  });
}

/** A round inlay. `motif` gets the distance from the middle, from 0 to 1, and the angle in turns. */
export function inlay(tiles: number, stone: string, motif: (reach: number, turn: number) => string): Pix[] {
  const radius = tiles * 8;
  return cut(
    new Pix(radius * 2, radius * 2).fill((x, y) => {
      const [dx, dy] = [x + 0.5 - radius, y + 0.5 - radius];
      const [r, turn] = [Math.hypot(dx, dy), Math.atan2(dy, dx) / Math.PI / 2 + 1];
      const joint = (count: number) => (((turn * count) % 1) / count) * r * 2 * Math.PI < 1;
      const rim = radius - r;
      if (rim < 0) return '';
      if (rim < 8) return rim < 1 || rim > 7 || joint(tiles * 4) ? stone.charAt(0) : stone.charAt(3);
      const ring = Math.floor(r / 8);
      return motif(r / (radius - 8), turn) || stone.charAt(r % 8 < 1 || joint(ring * 6 + 1) ? 0 : 1 + (ring % 2));
    }),
  );
}

export function stonework(stone: Stonework): Runs {
  const faces = ['.', ...stone.carvings].map((carving, n) => cut(face(stone, carving, n)));
  const kerb = `${stone.wall.charAt(0)}${stone.wall.charAt(4)}${stone.wall.charAt(3).repeat(2)}${stone.floor.charAt(0)}`;
  return {
    floor: times(8, (variant) => slab(stone.floor, variant)),
    wallTop: BORDERS.map((mask) => coping(stone, mask)),
    wallUpper: faces.map((halves) => cycle(halves, 0)),
    wallLower: faces.map((halves) => cycle(halves, 1)),
    // Below a wall, beside one, and both.
    wallShadow: times(3, (n) => blank().fill((x, y) => ((n !== 1 && y < 5) || (n > 0 && x < 4) ? '_' : ''))),
    // The edge of a floor above a drop, by the sides that are open.
    brink: times(16, (mask) => blank().fill((x, y) => kerb.charAt(Math.min(inset(mask, x, y), kerb.length)))),
    footing: [
      blank().fill((x, y) =>
        y > 10 && (y > 13 ? x % 2 || y % 2 : (x + y) % 2) ? '' : darker(faces[0]?.[1]?.get(x, y % 9) ?? ''),
      ),
    ],
    carpet: cut(carpet(stone.cloth)),
    // Steps that climb out of the light, from the top down.
    stairs: times(3, (n) =>
      blank().fill((_, y) => shade(`k${stone.wall}`, n * 1.4 + y / 12 + cycle([1, 0.4, 0.4, -1.2], y))),
    ),
  };
}
