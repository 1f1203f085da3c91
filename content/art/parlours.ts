// What a home's tier and its owner's colours lay over the one map that all homes share: floor, walls and rug.
import { masonry } from './buildings';
import { Pix, noise } from './pix';
import type { Sheet } from './sheet';

/** From the top of the back wall to the doorway's end. The room is a tile in from the map's corner. */
const ROOM = { w: 192, h: 160, floor: 32, foot: 144, inset: 16 };
const WINDOWS = [49, 129];

function rug(w: number, h: number, isFine: boolean): Pix {
  const pix = new Pix(w, h).rect(0, 1, w, h - 2, (_, y) => (y % 2 ? 'm' : 'l'));
  for (const [inset, ink] of (isFine ? 'PYZYPP' : 'PPYP').split('').entries())
    pix.rect(2 + inset, inset, w - 4 - 2 * inset, h - 2 * inset, ink);
  const field = (x: number, y: number) => {
    const away = Math.abs(x + 0.5 - w / 2) + Math.abs(y + 0.5 - h / 2);
    if (!isFine) return away < 5 ? 'Z' : away % 9 < 1.5 ? 'Y' : away % 18 < 9 ? 'Q' : 'P';
    if (away < 20) return 'ZZZYYXPPRRQQRRPPZYXP'.charAt(away);
    return (x + y) % 8 === 0 && (x - y) % 8 === 0 ? 'Y' : (x + y) % 8 && (x - y) % 8 ? 'Q' : 'P';
  };
  return pix.rect(8, 6, w - 16, h - 12, field);
}

function curtained(pix: Pix): Pix {
  const drape = new Pix(5, 17).columns(0, 0, 9, 'QRQPP').columns(0, 9, 8, 'QRP').rows(0, 9, 4, 'ZX');
  for (const x of WINDOWS) {
    pix.block(x, 6, 14, 14, 'hij').rows(x + 2, 8, 10, 'uuuuvvvfee');
    pix.columns(x + 6, 8, 10, 'ih').rows(x + 2, 12, 10, 'i').rows(x - 1, 20, 16, 'Oh');
    pix.put(drape, x - 3, 5).put(drape.flipped(), x + 12, 5).rows(x - 4, 3, 22, 'ZX');
  }
  return pix;
}

function cottage(): Pix {
  return new Pix(ROOM.w, ROOM.h).put(rug(64, 62, false), 64, 49);
}

function house(): Pix {
  const pix = new Pix(ROOM.w, ROOM.h);
  pix.rect(0, 3, ROOM.w, 18, (x, y) => (x % 8 < 2 ? 'Q' : x % 8 > 3 && x % 8 < 6 && y % 6 === 1 ? 'Z' : 'R'));
  pix.dim(0, 3, ROOM.w, 1).rows(0, 21, ROOM.w, 'lO');
  const landscape = new Pix(20, 13).block(0, 0, 20, 13, 'XYZ').rows(2, 2, 16, 'tuuvvdddc').oval(8, 8, 5, 3, 'e');
  return curtained(pix).put(landscape.put('zz zz', 14, 3), 12, 6).put(rug(80, 66, true), 56, 47);
}

function manor(): Pix {
  const marble = (x: number, y: number) => {
    const isPale = ((x >> 4) + (y >> 4)) % 2 === 0;
    const isVein = (x + 2 * y + Math.floor(noise(x >> 4, y >> 4) * 40)) % 23 === 0 && noise(x >> 1, y >> 1) > 0.35;
    if (x % 16 === 15 || y % 16 === 15) return 'K';
    return isPale ? (isVein ? '=' : '+') : isVein ? 'L' : 'M';
  };
  const pix = new Pix(ROOM.w, ROOM.h).rect(0, ROOM.floor, ROOM.w, ROOM.foot - ROOM.floor, marble);
  pix.rect(80, ROOM.foot, 32, 16, marble).dim(0, ROOM.floor, ROOM.w, 3);
  pix.rect(0, 2, ROOM.w, 22, masonry('3445')).dim(0, 2, ROOM.w, 1).rows(0, 23, ROOM.w, 'ZXPQQQQPk');
  const banner = new Pix(12, 21).columns(1, 1, 16, 'YRQQQQQQPX').put('YRQQQQQQPX .YQQQQQQX. ..YYQQXX.. ....YX....', 1, 17);
  banner.rows(0, 0, 12, 'ZX').put('Z.ZY.Y ZZZYYY ZYYYYX .XXXX.', 3, 7);
  for (const x of [6, 24, 177]) pix.put(banner, x, 2);
  pix.columns(84, 100, ROOM.h - 100, `PYZYP${'Q'.repeat(14)}PYZYP`).put('ZZZZZZ .ZYYY. ..YX..', 93, 135);
  return curtained(pix).put(rug(88, 68, true), 52, 46);
}

/** The pivot is the map's corner. */
export function addParlours(sheet: Sheet): void {
  for (const [index, paint] of [cottage, house, manor].entries())
    sheet.add(`parlour/${index + 1}`, paint(), ROOM.h + ROOM.inset, -ROOM.inset);
}
