// Town houses and players' homes, put together from walls, roofs, doors and windows.
import { foliage } from './nature';
import { RAMP, shade } from './palette';
import { Pix, noise } from './pix';
import type { Sheet } from './sheet';

/** Coursed stone in four shades, the joint first. */
export function masonry(shades: string): (x: number, y: number) => string {
  return (x, y) => {
    const course = Math.floor(y / 4);
    const along = x + (course % 2) * 4;
    if (y % 4 === 3 || along % 8 === 7) return shades.charAt(0);
    return shade(shades, (noise(along >> 3, course) > 0.35 ? 2 : 1) + (y % 4 === 0 && along % 8 < 5 ? 1 : 0));
  };
}

interface House {
  width: number;
  storeys: 1 | 2;
  wall: 'timber' | 'stone' | 'log';
  /** Five shades. */
  roof: string;
  /** Three shades, for the door and shutters. */
  trim: string;
  gable?: boolean;
  /** A shallow roof, which keeps two storeys within a plot. */
  low?: boolean;
  sign?: string;
}

function storey(pix: Pix, x: number, y: number, w: number, h: number, wall: House['wall']): void {
  if (wall === 'stone') {
    pix.rect(x, y, w, h, masonry('JKLM'));
    for (let j = 0; j < h - 3; j += 4)
      pix.block(x, y + j, j % 8 ? 3 : 5, 4, 'KMm').block(x + w - (j % 8 ? 3 : 5), y + j, j % 8 ? 3 : 5, 4, 'JLM');
  } else if (wall === 'log') {
    pix.rect(x, y, w, h, (i, j) => (noise(i >> 2, j) > 0.88 ? 'i' : 'Ojjh'.charAt((j - y) % 4)));
    for (let j = 0; j < h - 3; j += 4)
      pix.put('.ll. lmOi lOOi .hh.', x - 1, y + j).put('.ll. lmOi lOOi .hh.', x + w - 3, y + j);
  } else {
    pix.rect(x, y, w, h, (i, j) => (noise(i >> 1, j, 3) > 0.95 ? 'l' : 'm')).rows(x, y + h - 2, w, 'ih');
    for (const post of [0, w / 2 - 10, w / 2 + 8, w - 2]) pix.columns(x + post, y, h, 'ih');
    pix.line(x + 2, y + 5, x + 6, y + 1, 'i').line(x + w - 3, y + 5, x + w - 7, y + 1, 'i');
  }
}

function casement(pix: Pix, x: number, y: number, trim: string, flowers: boolean): void {
  pix.rect(x - 4, y, 8, 8, 'h');
  pix.rect(x - 3, y + 1, 6, 6, (i, j) => (i === x || j === y + 4 ? 'i' : j < y + 3 ? 'y' : 'z'));
  pix.block(x - 7, y, 3, 8, trim).block(x + 4, y, 3, 8, trim);
  pix.put(flowers ? '.Ed.wdqe.E dcpdcdcdcd jjjjjjjjji .hhhhhhhh.' : '.......... .......... wmmmmmmmmL', x - 5, y + 6);
}

export function shingles(ramp: string, top: number, height: number): (x: number, y: number) => string {
  return (x, y) => {
    const course = Math.floor((y - top) / 4);
    const [along, down] = [x + course * 3, (y - top) % 4];
    const level = 2.9 - ((y - top) / height) * 1.0 + (noise(Math.floor(along / 6), course) - 0.5) * 0.9;
    if (down === 3 || (down === 2 && along % 6 === 0)) return shade(ramp, down === 3 && along % 6 === 0 ? 0 : 1);
    return shade(ramp, level - (along % 6 === 0 ? 1 : 0));
  };
}

export function house({ width, storeys, wall, roof, trim, gable, low, sign }: House): Pix {
  const [wallHeight, roofHeight] = [storeys === 1 ? 26 : 44, low ? 24 : 32];
  const pix = new Pix(width + 12, 8 + roofHeight + wallHeight + 4);
  const [mid, eave, foot] = [pix.w / 2, 8 + roofHeight, pix.h - 4];
  storey(pix, 6, eave, width, wallHeight, wall);
  if (storeys === 2) storey(pix, 5, eave, width + 2, 20, 'timber');
  pix
    .rect(6, foot - 4, width, 4, masonry('1234'))
    .dim(5, eave, width + 2, 4)
    .dim(5, eave, width + 2, 2);
  if (storeys === 2) pix.dim(6, eave + 20, width, 2);
  const bays = width >= 100 ? [-42, -22, 22, 42] : [-1, 1].map((side) => side * Math.round(width / 4 + 4));
  for (const bay of bays) {
    casement(pix, mid + bay, foot - 18, trim, true);
    if (storeys === 2) casement(pix, mid + bay, eave + 6, trim, false);
  }
  pix
    .oval(mid, foot - 14, 8, 7, 'K')
    .rect(mid - 8, foot - 14, 16, 14, masonry('JKLM'))
    .oval(mid, foot - 14, 6, 5, 'g')
    .rect(mid - 6, foot - 14, 12, 14, 'g');
  const planks = (x: number) => trim.charAt((x - mid + 9) % 3 === 0 ? 0 : x < mid - 3 ? 2 : 1);
  pix
    .oval(mid, foot - 13, 5, 4, planks)
    .rect(mid - 5, foot - 13, 10, 13, planks)
    .put('z x', mid + 3, foot - 8);
  pix
    .rect(mid - 5, foot - 12, 4, 1, '1')
    .rect(mid - 5, foot - 4, 4, 1, '1')
    .rows(mid - 8, foot - 1, 16, '543');

  const tiles = shingles(roof, 8, roofHeight);
  for (let y = 8; y < eave; y++) {
    const inset = 2 + Math.floor((eave - 1 - y) / 4);
    pix
      .rect(inset, y, pix.w - inset * 2, 1, tiles)
      .rect(inset, y, 2, 1, roof.charAt(3))
      .rect(pix.w - inset - 2, y, 2, 1, roof.charAt(1));
  }
  const ridge = 1 + roofHeight / 4;
  pix
    .rows(ridge, 7, pix.w - ridge * 2, roof.charAt(4) + roof.charAt(3) + roof.charAt(1))
    .rows(2, eave - 1, pix.w - 4, 'ig');
  pix
    .dim(pix.w - 22, 10, 8, 9)
    .rect(pix.w - 25, 4, 8, 12, masonry('2334'))
    .block(pix.w - 26, 1, 10, 4, '245')
    .rect(pix.w - 24, 2, 6, 1, 'k');
  if (gable) {
    for (let dx = -17; dx < 17; dx++) {
      const peak = eave - 17 + Math.floor(Math.abs(dx + 0.5));
      const slope = (_: number, y: number) => shade(roof, (dx < 0 ? 3 : 1) - ((y - peak + 16) % 4 === 0 ? 1 : 0));
      pix
        .rect(mid + dx, peak - 9, 1, 9, slope)
        .dot(mid + dx, peak - 10, roof.charAt(0))
        .rect(mid + dx, peak, 1, eave + 2 - peak, 'm');
      pix.rows(mid + dx, peak - 1, 1, dx < 0 ? 'ljhl' : 'jihl');
    }
    pix
      .rows(mid - 15, eave + 1, 30, 'ih')
      .oval(mid, eave - 6, 4, 4, 'h')
      .oval(mid, eave - 6, 3, 3, 'z')
      .rect(mid - 3, eave - 6, 6, 1, 'x')
      .rect(mid, eave - 9, 1, 6, 'x');
  }
  if (sign) pix.block(mid - 7, eave + 6, 14, 12, 'xgy').put(sign, mid - 4, eave + 8);
  else if (storeys === 2)
    pix
      .block(mid - 4, eave + 4, 8, 12, trim)
      .put('.ww. wmmw .mm.', mid - 2, eave + 8)
      .rows(mid - 5, eave + 3, 10, 'h');
  if (wall === 'stone') foliage(pix, [[9, foot - 4, 4, 3]], 'abcdef');
  const done = pix.outlined('k');
  return done.rect(6, eave + 2, pix.w - 7, wallHeight + 2, (x, y) => (done.get(x, y) ? '' : '_'));
}

export function addBuildings(sheet: Sheet): void {
  const houses: Record<string, House> = {
    house_red: { width: 80, storeys: 1, wall: 'timber', roof: RAMP.red, trim: 'bcd', gable: true },
    house_blue: { width: 80, storeys: 2, wall: 'stone', roof: RAMP.blue, trim: 'nop' },
    house_teal: { width: 64, storeys: 2, wall: 'timber', roof: RAMP.teal, trim: 'hij', gable: true },
    cottage: { width: 64, storeys: 1, wall: 'log', roof: 'hijlm', trim: 'rst' },
    bakery: { width: 64, storeys: 1, wall: 'stone', roof: 'hxyzm', trim: 'nop', gable: true },
    inn: {
      width: 112,
      storeys: 2,
      wall: 'timber',
      roof: RAMP.red,
      trim: 'GHI',
      gable: true,
      sign: `
        .wwww...
        wwwww5..
        zyyyxll.
        zyyyx.l.
        zyyyx.l.
        zyyyxll.
        yxxxx...`,
    },
    bank: {
      width: 112,
      storeys: 2,
      wall: 'stone',
      roof: RAMP.blue,
      trim: 'rst',
      gable: true,
      sign: `
        ..zzzy..
        .zyxxyx.
        zyxyyyyx
        zyyxxyyx
        zyyyyxyx
        .yyxxyx.
        ..xxxx..`,
    },
    exchange: {
      width: 112,
      storeys: 2,
      wall: 'stone',
      roof: RAMP.violet,
      trim: 'ABC',
      gable: true,
      sign: `
        ...zy...
        zzzzyyyy
        z..zy..y
        z..zy..y
        zy.zy.yx
        ...zy...
        .zzyyxx.`,
    },
  };
  for (const [name, plan] of Object.entries(houses)) sheet.add(`prop/${name}`, house(plan), 4);
}

export function addHomes(sheet: Sheet): void {
  const colours = { roof: 'PPQRR', trim: 'XYZ' };
  sheet.add('home/1', house({ width: 48, storeys: 1, wall: 'log', low: true, ...colours }), 4);
  sheet.add('home/2', house({ width: 80, storeys: 1, wall: 'timber', gable: true, ...colours }), 4);
  sheet.add('home/3', house({ width: 80, storeys: 2, wall: 'stone', gable: true, low: true, ...colours }), 4);
}
