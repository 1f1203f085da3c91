// Cuts pictures into tiles and lays runs of tiles out as a tileset.
import { Pix, noise, times } from './pix';

/** Named runs of tiles, in the order in which they are laid out. */
export type Runs = Record<string, Pix[]>;

const COLUMNS = 20;
export const blank = () => new Pix(16, 16);

/** One row: the corner mixes 0 to 15, then four more looks for the full tile. */
export function terrainRow(draw: (corners: number, variant: number) => Pix): Pix[] {
  return times(COLUMNS, (n) => (n === 0 ? blank() : draw(Math.min(n, 15), n % 5)));
}

export function scatter(sprite: Pix | string, count: number, seed: number): Pix {
  const pix = blank();
  for (let n = 0; n < count; n++) pix.put(sprite, ((n * 6 + seed * 3) % 10) + noise(n, seed), (n * 8 + seed * 5) % 12);
  return pix;
}

export function cut(pix: Pix): Pix[] {
  const across = pix.w / 16;
  return times((across * pix.h) / 16, (n) => blank().put(pix, -(n % across) * 16, -Math.floor(n / across) * 16));
}

export function layOut(runs: Runs): Pix {
  const tiles = Object.values(runs).flat();
  const pix = new Pix(COLUMNS * 16, Math.ceil(tiles.length / COLUMNS) * 16);
  for (const [n, tile] of tiles.entries()) pix.put(tile, (n % COLUMNS) * 16, Math.floor(n / COLUMNS) * 16);
  return pix;
}
