// A picture in palette colours, and the strokes that draw on it.
import { darker, shade } from './palette';

/** A colour, or a function of the position that gives one. "" leaves the pixel alone. */
export type Ink = string | ((x: number, y: number) => string);

/** A repeatable number in [0, 1) for a position. */
export function noise(x: number, y: number, seed = 0): number {
  let n = Math.imul(x, 374761393) + Math.imul(y, 668265263) + Math.imul(seed + 1, 1442695041);
  n = Math.imul(n ^ (n >>> 13), 1274126177);
  return ((n ^ (n >>> 16)) >>> 0) / 2 ** 32;
}

export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

/** The item at an index that wraps round. */
export function cycle<T>(items: readonly T[], index: number): T {
  const item = items.at(index % items.length);
  if (item === undefined) throw new Error('nothing to cycle through');
  return item;
}

export class Pix {
  readonly w: number;
  readonly h: number;
  private readonly cells: string[];

  constructor(w: number, h: number) {
    this.w = w;
    this.h = h;
    this.cells = new Array<string>(w * h).fill('');
  }

  get(x: number, y: number): string {
    return x < 0 || x >= this.w ? '' : (this.cells[y * this.w + x] ?? '');
  }

  /** Whether a pixel is neither empty nor a translucent shadow or glow. */
  opaque(x: number, y: number): boolean {
    return !'_~'.includes(this.get(x, y));
  }

  /** The colour "." erases. */
  dot(atX: number, atY: number, ink: Ink): this {
    const [x, y] = [Math.round(atX), Math.round(atY)];
    if (x < 0 || y < 0 || x >= this.w || y >= this.h) return this;
    const colour = typeof ink === 'string' ? ink : ink(x, y);
    if (colour) this.cells[y * this.w + x] = colour === '.' ? '' : colour;
    return this;
  }

  rect(x: number, y: number, w: number, h: number, ink: Ink): this {
    for (let j = 0; j < h; j++) for (let i = 0; i < w; i++) this.dot(x + i, y + j, ink);
    return this;
  }

  fill(ink: Ink): this {
    return this.rect(0, 0, this.w, this.h, ink);
  }

  /** One row for each colour, from the top. */
  rows(x: number, y: number, w: number, colours: string): this {
    return this.rect(x, y, w, colours.length, (_, j) => colours.charAt(j - y));
  }

  /** One column for each colour, from the left. */
  columns(x: number, y: number, h: number, colours: string): this {
    return this.rect(x, y, colours.length, h, (i) => colours.charAt(i - x));
  }

  /** A bevelled block in three shades, dark to light. */
  block(x: number, y: number, w: number, h: number, shades: string): this {
    this.rect(x, y, w, h, shades.charAt(0)).rect(x, y, w - 1, h - 1, shades.charAt(2));
    return this.rect(x + 1, y + 1, w - 2, h - 2, shades.charAt(1));
  }

  line(x0: number, y0: number, x1: number, y1: number, ink: Ink): this {
    const steps = Math.ceil(Math.max(Math.abs(x1 - x0), Math.abs(y1 - y0), 1));
    for (let i = 0; i <= steps; i++) this.dot(x0 + ((x1 - x0) * i) / steps, y0 + ((y1 - y0) * i) / steps, ink);
    return this;
  }

  oval(cx: number, cy: number, rx: number, ry: number, ink: Ink): this {
    for (let y = Math.floor(cy - ry); y <= cy + ry; y++)
      for (let x = Math.floor(cx - rx); x <= cx + rx; x++)
        if (((x + 0.5 - cx) / rx) ** 2 + ((y + 0.5 - cy) / ry) ** 2 <= 1) this.dot(x, y, ink);
    return this;
  }

  /** An oval lit from the top left. */
  ball(cx: number, cy: number, rx: number, ry: number, ramp: string): this {
    return this.oval(cx, cy, rx, ry, (x, y) => {
      const away = Math.hypot((x + 0.5 - cx) / rx + 0.32, (y + 0.5 - cy) / ry + 0.45) / 1.5;
      return shade(ramp, (1 - away ** 1.15) * ramp.length - 0.5);
    });
  }

  /** Steps what is already drawn in a rectangle down its ramp. */
  dim(x: number, y: number, w: number, h: number): this {
    return this.rect(x, y, w, h, (i, j) => darker(this.get(i, j)));
  }

  put(source: Pix | string, x: number, y: number): this {
    const pix = typeof source === 'string' ? grid(source) : source;
    const [left, top] = [Math.round(x), Math.round(y)];
    return this.rect(left, top, pix.w, pix.h, (i, j) => pix.get(i - left, j - top));
  }

  /** A copy with a line round it. With no colour given, the line is a deep shade of what it touches. */
  outlined(colour = ''): Pix {
    return new Pix(this.w, this.h).fill((x, y) => {
      if (this.opaque(x, y)) return this.get(x, y);
      const touched = (
        [
          [x, y + 1],
          [x + 1, y],
          [x - 1, y],
          [x, y - 1],
        ] as const
      ).find(([i, j]) => this.opaque(i, j));
      if (!touched) return this.get(x, y);
      let deep = this.get(touched[0], touched[1]);
      while (!'kagnrA1'.includes(deep)) deep = darker(deep) === deep ? 'k' : darker(deep);
      return colour || deep;
    });
  }

  /** Lays a shadow on the ground behind what is drawn. */
  shadow(cx: number, cy: number, rx: number, ry: number): this {
    return this.oval(cx, cy, rx, ry, (x, y) => (this.get(x, y) ? '' : '_'));
  }

  padded(margin: number): Pix {
    return new Pix(this.w + margin * 2, this.h + margin * 2).put(this, margin, margin);
  }

  flipped(): Pix {
    return new Pix(this.w, this.h).fill((x, y) => this.get(this.w - 1 - x, y));
  }

  /** A quarter turn anticlockwise. */
  turned(): Pix {
    return new Pix(this.h, this.w).fill((x, y) => this.get(this.w - 1 - y, x));
  }

  scaled(factor: number): Pix {
    return new Pix(this.w * factor, this.h * factor).fill((x, y) =>
      this.get(Math.floor(x / factor), Math.floor(y / factor)),
    );
  }

  /** Swaps each colour of `from` for the one at the same place in `to`. */
  swapped(from: string, to: string): Pix {
    return new Pix(this.w, this.h).fill((x, y) => {
      const colour = this.get(x, y);
      return colour && from.includes(colour) ? to.charAt(from.indexOf(colour)) : colour;
    });
  }
}

/** Reads rows of palette characters, split by white space. "." is empty. */
export function grid(text: string): Pix {
  const rows = text.trim().split(/\s+/);
  return new Pix(Math.max(...rows.map((row) => row.length)), rows.length).fill((x, y) => cycle(rows, y).charAt(x));
}
