// Strokes for living shapes: curves, shaded limbs, polygons and parts with their own outline.
import { shade } from './palette';
import { type Ink, Pix, cycle, times } from './pix';

/** Points as x, y, x, y and so on. */
export type Path = readonly number[];
export type Point = readonly [x: number, y: number];

const points = (path: Path): Point[] => times(path.length / 2, (n) => [cycle(path, n * 2), cycle(path, n * 2 + 1)]);

/** The point at `t`, from 0 to 1, on the Bézier curve that a path controls. */
export function along(path: Path, t: number): Point {
  if (path.length === 2) return [cycle(path, 0), cycle(path, 1)];
  return along(
    path.slice(2).map((next, n) => cycle(path, n) * (1 - t) + next * t),
    t,
  );
}

/** A curved tube that tapers between two radii, lit from the top left. A ramp may vary along it. */
export function limb(pix: Pix, path: Path, from: number, to: number, ramp: string | ((t: number) => string)): Pix {
  const nearest = new Map<number, number>();
  for (let t = 0; t <= 1; t += 1 / 64) {
    const [cx, cy] = along(path, t);
    const r = Math.max(0.6, from + (to - from) * t);
    const shades = typeof ramp === 'string' ? ramp : ramp(t);
    pix.oval(cx, cy, r, r, (x, y) => {
      const [dx, dy] = [(x + 0.5 - cx) / r, (y + 0.5 - cy) / r];
      const away = Math.hypot(dx, dy) * r;
      if (away >= (nearest.get(y * pix.w + x) ?? Infinity)) return '';
      nearest.set(y * pix.w + x, away);
      return shade(shades, (0.5 - dx * 0.36 - dy * 0.46) * shades.length - 0.5);
    });
  }
  return pix;
}

export function polygon(pix: Pix, path: Path, ink: Ink): Pix {
  const corners = points(path);
  return pix.fill((x, y) => {
    const crossed = corners.filter(([ax, ay], n) => {
      const [bx, by] = cycle(corners, n + 1);
      return ay > y + 0.5 !== by > y + 0.5 && x + 0.5 < ax + ((bx - ax) * (y + 0.5 - ay)) / (by - ay);
    });
    return crossed.length % 2 ? (typeof ink === 'string' ? ink : ink(x, y)) : '';
  });
}

export function zigzag(pix: Pix, path: Path, ink: Ink): Pix {
  points(path).reduce((last, next) => {
    pix.line(...last, ...next, ink);
    return next;
  });
  return pix;
}

/** Draws a part with its own outline, so that it stands out from what lies behind it. */
export function part(pix: Pix, draw: (layer: Pix) => unknown, outline = ''): Pix {
  const layer = new Pix(pix.w, pix.h);
  draw(layer);
  return pix.put(layer.outlined(outline), 0, 0);
}

/** Draws a part whose outline shows only where it overlaps: the whole figure is outlined afterwards. */
export function over(pix: Pix, draw: (layer: Pix) => unknown): Pix {
  const layer = new Pix(pix.w, pix.h);
  draw(layer);
  const lined = layer.outlined();
  return pix.fill((x, y) => (pix.opaque(x, y) ? lined : layer).get(x, y));
}

/** An ink that marks only what is already drawn. */
export function onto(pix: Pix, ink: Ink): Ink {
  return (x, y) => (!pix.opaque(x, y) ? '' : typeof ink === 'string' ? ink : ink(x, y));
}

/** A grid whose rows are the left half of a symmetrical picture. The right half swaps `lit` for `shaded`. */
export function mirrored(left: Pix, lit = '', shaded = ''): Pix {
  return new Pix(left.w * 2, left.h).put(left, 0, 0).put(left.flipped().swapped(lit, shaded), left.w, 0);
}

/** Calls `draw` at even steps round a circle. */
export function around(count: number, turn: number, draw: (dx: number, dy: number, n: number) => void): void {
  for (let n = 0; n < count; n++)
    draw(Math.cos(turn + (n * 2 * Math.PI) / count), Math.sin(turn + (n * 2 * Math.PI) / count), n);
}
