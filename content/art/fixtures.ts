// The moving parts of a dungeon: doors, keys, switches, tides, wind and sand.
import { shade } from './palette';
import { Pix, cycle, grid, noise, times } from './pix';
import type { Sheet } from './sheet';
import { limb, part } from './strokes';

const door = () => new Pix(16, 26);

function brambles(): Pix {
  const pix = door().rect(0, 8, 16, 18, 'a');
  for (const x of [4, 12]) part(pix, (stake) => limb(stake, [x, 24, x, 8, x, 6, x, 1], 3.4, 1, 'ghijj'), 'k');
  for (const top of [9, 18])
    for (let x = 0; x < 16; x++) {
      const y = top + Math.round(Math.sin((x / 8) * Math.PI + top) * 1.6);
      pix.rows(x, y - 1, 1, 'aedca');
      if (x % 8 === top % 7) pix.put('.F Fe', x - 1, y - 2);
      if (x % 8 === 6) pix.put('ed f.', x, y + 3);
    }
  return pix.put('qp po', 7, 13);
}

const CORAL = grid(`
  ...Sq...
  S..qp...
  qp.qp.Sq
  qp.qp.qo
  qpqqp.qo
  .oppppqo
  ...qppo.
  Sq.qpo..
  qp.qp..S
  qppqp.qp
  .oppp.qo
  ..qpppo.
  ..qppo..
  ..qpo...
  ..qpo...
  .qppoo..`);

function coralBars(): Pix {
  const pix = door().rows(0, 12, 16, 'aGGGGGGaIHHGGk');
  part(pix, (back) => back.put(CORAL.swapped('opqS', 'BCDE'), 7, 1), 'k');
  part(pix, (front) => front.put(CORAL, 1, 5), 'k');
  return pix.put('.w. wv5 .4.', 10, 19);
}

function portcullis(): Pix {
  const pix = door();
  for (const y of [8, 18]) pix.rows(0, y, 16, 'k432k');
  for (const x of [1, 9]) pix.columns(x + 1, 4, 22, 'k42k').put('..kk.. .kw4k. k5543k k4432k .k32k.', x, 0);
  for (const x of [3, 11]) for (const y of [9, 19]) pix.put('wv vu ut', x, y);
  return pix.rows(0, 24, 16, '2k');
}

function tombSlab(): Pix {
  const pix = door().rows(0, 0, 16, 'gmmmmmmlOzxstszxOOOOOOOjig').rows(0, 16, 16, 'j');
  pix.put('.hhhhhh. hwwstwwh .hhhhhh. ...h.h.. ..h...h.', 4, 17).put('.vw. uvvu .uu.', 6, 2);
  return pix.rect(15, 1, 1, 25, 'g').dim(14, 1, 1, 24);
}

const LOCK = `
  ...5544...
  ..54..43..
  ..4....3..
  ..4....3..
  zwzzzzzyyx
  zzyyyyyyyx
  zyyykkyyyx
  zyyykkyyxx
  zyyyykyyxx
  yyyyykyxxh
  .xxxxxxxh.`;

const KEY = `
  .zzzy.........
  zwyxyy........
  zy..zyzzzzzzzy
  zy..yyxxxxyxyx
  yyzzyx....y.yx
  .xxxx.....x.xx`;

function key(frame: number): Pix {
  const pix = new Pix(18, 18).put(KEY, 2, 4 + cycle([0, -1, 0, 1], frame)).outlined('k');
  return pix.put(cycle(['.', '.w. www .w.', 'w', '.'], frame), 3 + frame * 3, 1).shadow(9, 16, 5, 2);
}

function floorSwitch(down: boolean): Pix {
  const pix = new Pix(16, 16).block(1, 3, 14, 12, '234').rect(3, 5, 10, 8, '1');
  if (down) pix.block(4, 7, 8, 5, 'IHG').put('....w v..w. .vw..', 5, 8);
  else pix.rect(3, 9, 10, 3, 'n').block(3, 2, 10, 8, 'opq').put('.zz. zwzy zzyx .yx.', 6, 4);
  return pix.outlined('k');
}

function tide(frame: number): Pix {
  const pix = new Pix(16, 16).fill('≈');
  for (const [left, top] of [
    [0, 2],
    [8, 10],
  ] as const)
    for (let n = 0; n < 7; n++)
      pix.dot((left + n + frame * 4) % 16, top + cycle([1, 1, 0, 0, 0, 1, 1], n), 'uuvwvuu'.charAt(n));
  return pix.dot((12 + frame * 4) % 16, 6, 'u').dot((4 + frame * 4) % 16, 14, 'u');
}

function wind(frame: number): Pix {
  const pix = new Pix(16, 16);
  for (let n = 0; n < 9; n++) pix.dot((n + frame * 4) % 16, n > 7 ? 3 : 4, shade('uvvww', n / 2));
  for (let n = 0; n < 5; n++) pix.dot((n + 9 + frame * 4) % 16, 12, shade('uvw', n / 2));
  return pix;
}

function sand(frame: number): Pix {
  const face = cycle([2, 6, 10], frame);
  return new Pix(16, 28).fill((x, y) => {
    const wave = Math.round(Math.sin((x / 8) * Math.PI));
    const depth = y - (11 - face) - wave;
    if (depth < 0) return noise(x, y, frame) > 0.95 && frame < 2 ? 'm' : '';
    if (y === 27) return 'h';
    if (depth < 16) return depth === 0 ? 'j' : depth % 5 === 0 ? (depth > 14 ? 'w' : 'l') : 'm';
    return shade('ijOl', 2.4 - (depth - 16) / 5 + noise(x, y >> 2, 3) * 1.2 - 0.4);
  });
}

export function addFixtures(sheet: Sheet): void {
  const doors = { greenwood: brambles, reef: coralBars, stormpeak: portcullis, glassdune: tombSlab };
  for (const [world, draw] of Object.entries(doors)) sheet.add(`fixture/door/${world}`, draw(), 0);
  sheet.add('fixture/lock', grid(LOCK).padded(1).outlined('k'), 6);
  sheet.animate('fixture/key', times(4, key), 2);
  sheet.add('fixture/switch/up', floorSwitch(false), 8);
  sheet.add('fixture/switch/down', floorSwitch(true), 8);
  sheet.animate('fixture/tide', times(4, tide), 8);
  sheet.animate('fixture/wind', times(4, wind), 8);
  sheet.animate('fixture/sand', times(3, sand), 0);
}
