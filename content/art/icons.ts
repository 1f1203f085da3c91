// The shape of every icon: 14 pixels of drawing inside a one-pixel outline.
import { Pix, grid } from './pix';

export function icon(rows: string): Pix {
  const pix = grid(rows);
  if (pix.w > 14 || pix.h > 14) throw new Error(`an icon is larger than 14 pixels: ${rows}`);
  return new Pix(16, 16).put(pix, (16 - pix.w) >> 1, (16 - pix.h) >> 1).outlined('k');
}
