// What sailors built on the Reef or lost there: huts, boats, the lighthouse and the wreck.
import { house, masonry } from '../../buildings';
import { spire } from '../../landmarks';
import { flame, standing } from '../../market';
import { RAMP, shade } from '../../palette';
import { Pix, cycle, grid, noise, times } from '../../pix';
import type { Sheet } from '../../sheet';

/** A ship's side with its bow to the right, from `top` to the picture's foot. `list` tips the bow up. */
function hull(pix: Pix, top: number, list: number, stripe: string): Pix {
  return pix.fill((x, y) => {
    const along = x / pix.w;
    const rail = top - (along - 0.45) ** 2 * 44 - along * list;
    const down = Math.floor(y - rail);
    const keel = pix.h - 2 - Math.max(0, along - 0.72) ** 2 * 560 - Math.max(0, 0.1 - along) * 130;
    const deck = Math.sin(Math.min(1, 0.2 + along * 0.8) * Math.PI) ** 0.5 * 15;
    if (x < 1 || x > pix.w - 2 || y > keel || down < -deck) return '';
    if (down < 0) return down < 2 - deck ? 'j' : down < 4 - deck ? 'h' : x % 6 ? 'O' : 'j';
    if (down < 8) return `ljg${stripe}yg`.charAt(down);
    const seam = down % 5 === 2 || (x + Math.floor((down - 3) / 5) * 9) % 24 === 0;
    return shade('ghij', (seam ? 1 : 2.9) - (y > keel - 9 ? 1 : 0) - (noise(x >> 3, Math.floor((down - 3) / 5)) > 0.4 ? 0.6 : 0));
  });
}

function sail(pix: Pix, x: number, y: number, w: number, h: number, torn: boolean): Pix {
  for (let j = 0; j < h; j++)
    pix.rect(x + Math.sin((j / h) * Math.PI) * 4, y + j, w, 1, (i) => {
      if (torn && (j > h * (0.45 + noise(i >> 2, 4) * 0.55) || noise(i >> 2, j >> 2, 3) > 0.93)) return '';
      return (!torn && j % 14 > 8 ? 'st#' : 'L+w').charAt(i > x + w - 4 || j < 2 ? 0 : i > x + w / 3 ? 1 : 2);
    });
  return pix.rows(x - 3, y - 2, w + 6, 'jh');
}

function wreck(): Pix {
  const pix = hull(new Pix(160, 116), 78, 14, 'GHG');
  pix.block(6, 48, 34, 20, 'hij').rows(4, 44, 38, 'lOOOjh').dim(6, 50, 34, 2);
  for (const x of [10, 20, 30]) pix.block(x, 54, 7, 8, 'xry');
  sail(pix, 46, 16, 44, 34, true).put('1111111.11 11www1111. 11wkw111.. 111w11111. 11w1w11... 11111.....', 70, 3);
  for (let y = 2; y < 66; y++) pix.columns(76 + (66 - y) * -0.16, y, 1, 'Ojih');
  pix.columns(116, 42, 18, 'Ojih').put('m..l ml.O', 116, 40).line(70, 8, 117, 44, 'J').line(68, 8, 22, 44, 'J');
  for (const x of [20, 42, 112, 130]) pix.ball(x, 90 - x / 9, 4, 4, 'hxy').oval(x, 90 - x / 9, 2.4, 2.4, 'k');
  for (let y = 84; y < 115; y++) {
    const half = Math.min(17, 5 + (y - 84) * 1.3) + noise(y >> 1, 1) * 4;
    pix.rect(79 - half, y, half * 2 + 3, 1, 'l').rect(80 - half, y, half * 2, 1, y > 106 ? (y % 4 ? 'J' : '1') : 'k');
  }
  for (const x of [16, 34, 48, 104, 120]) pix.put('.w5..H. w54.HIH .4..GH. .....G.', x, 103 + (x % 5));
  const done = pix.outlined('k').shadow(84, 109, 74, 7);
  for (const x of [24, 44, 114]) done.ball(x, 115, 15, 6, 'l=mm');
  return done;
}

function ferry(frame: number): Pix {
  const pix = hull(new Pix(104, 100), 76, 0, 'sts').columns(50, 4, 68, 'Ojh');
  sail(pix, 29, 16, 44, 40, false).line(52, 8, 100, 60, 'J').line(50, 8, 6, 62, 'J');
  pix.put(cycle(['qppp... pppppoo poo....', 'qpp.poo ppppo.. .poo...'], frame), 53, 4);
  return pix.outlined('k').rect(4, 97, 82, 2, (x, y) => ((x + y * 3 + frame * 3) % 9 < 6 ? 'w' : 'v'));
}

function lighthouse(frame: number): Pix {
  const pix = new Pix(56, 116);
  for (let y = 38; y < 112; y++) {
    const half = Math.round(11 + (y - 38) / 9);
    pix.rect(28 - half, y, half * 2, 1, (x) => {
      const across = (x - 28) / half;
      if (y > 100) return masonry('JKLM')(x, y);
      return shade(Math.floor((y + across ** 2 * 3 - 6) / 16) % 2 ? 'nopq' : '345w', 3.2 - Math.abs(across + 0.4) * 2);
    });
  }
  pix.oval(28, 100, 6, 5, 'r').rect(22, 100, 12, 12, 'r').block(24, 99, 8, 13, 'st#').put('.11. 1zz1 1yy1 4444', 26, 72);
  pix.block(19, 20, 18, 14, 'xyz').oval(28, 27, 3 + (frame % 2), 4, 'w').columns(23, 20, 14, '1').columns(33, 20, 14, '1');
  pix.rows(13, 34, 30, '5421').rows(13, 29, 30, '2').dim(17, 38, 22, 3);
  for (let x = 13; x < 44; x += 5) pix.rect(Math.min(x, 42), 29, 1, 5, '2');
  spire(pix, 6, 14, 13, RAMP.blue);
  const done = pix.outlined('k').shadow(30, 111, 24, 4);
  return done.oval(28, 27, 20 + (frame % 2) * 4, 13, (x, y) => (done.get(x, y) ? '' : '~'));
}

function thatchedHut(): Pix {
  const pix = new Pix(64, 60).rect(8, 28, 48, 26, (x, y) => ((y + (x >> 2) * 3) % 9 ? 'lOOi' : 'jjih').charAt(x % 4));
  pix.rect(26, 38, 12, 16, 'g').rect(26, 38, 12, 10, (x) => (x % 3 ? '%' : '#')).rows(4, 53, 56, 'lOih').dim(8, 32, 48, 5);
  for (const x of [12, 43]) pix.block(x, 39, 9, 8, 'mgh').columns(x - 5 + (x > 20 ? 14 : 0), 56, 4, 'jih');
  for (const hem of [33, 24, 14])
    pix.fill((x, y) => {
      const across = (x - 31.5) / (5 + y * 0.85);
      const straw = noise(Math.round(across * 22), hem);
      const end = hem - across ** 2 * 4 + straw * 3;
      if (y < 1 || Math.abs(across) > 1 || y > end + 1) return '';
      return y > end ? 'i' : shade('jOlmm', 2 - across * 1.2 + (straw - 0.5) * 1.8);
    });
  return standing(pix);
}

/** Two masts and a yard hung with floats, with three open tiles between them. */
function harbourArch(): Pix {
  const pix = new Pix(80, 58).rows(0, 8, 80, 'lOjih');
  for (const x of [5, 69]) pix.columns(x, 2, 56, 'lOjjih').rows(x - 1, 7, 8, 'mLmLmLJ').rows(x - 1, 44, 8, 'mLmJ').rows(x, 1, 6, 'm');
  for (const [n, x] of [17, 25, 55, 63].entries()) pix.rect(x, 13, 1, 4 + (n % 2) * 3, 'L').ball(x + 0.5, 19 + (n % 2) * 3, 3, 3, n % 2 ? 'opq' : '#%v');
  pix.oval(40, 9, 10, 9, (x, y) => 'EwE'.charAt(Math.floor(Math.atan2(x - 39.5, 20 - y) * 8 + 30) % 3)).block(35, 16, 10, 4, 'CDE');
  return pix.padded(4).outlined('k').shadow(12, 62, 7, 3).shadow(76, 62, 7, 3);
}

function rowboat(): Pix {
  const pix = new Pix(38, 17).ball(19, 9, 18, 8, 'rst#').oval(19, 6.5, 18, 6, 'w').oval(19, 6.5, 16, 4.5, 'h').oval(19, 8, 14, 3, 'i');
  return standing(pix.columns(11, 2, 9, 'lOj').columns(24, 2, 9, 'lOj').line(14, 5, 33, 14, 'm'));
}

function nets(): Pix {
  const pix = new Pix(30, 26).columns(0, 0, 26, 'Oi').columns(28, 0, 26, 'Oi').rows(0, 2, 30, 'Oi');
  const done = standing(pix).rect(5, 5, 26, 18, (x, y) => (y < 16 + Math.sin((x - 5) / 8) * 6 && ((x + y) % 4 === 0 || (x - y + 40) % 4 === 0) ? 'J' : ''));
  return done.put('q..qE pqEpk o.ppo', 10, 10).put('u..54 u5w4k t.433', 20, 14);
}

function torch(frame: number): Pix {
  const pix = new Pix(8, 26).columns(3, 6, 20, 'li').put('mlOOji lOjjih .ljih. ..ih..', 1, 2).dim(3, 14, 2, 1).dim(3, 20, 2, 1);
  const done = standing(pix).padded(6).put(flame(frame), 9, 2);
  return done.oval(13, 8, 8 + (frame % 2), 8, (x, y) => (done.get(x, y) ? '' : '~'));
}

function anchor(): Pix {
  const pix = new Pix(24, 28).ball(12, 17, 11, 10, '1233').oval(12, 15, 8, 8, '.').rect(0, 0, 24, 16, '.');
  pix.columns(10, 5, 20, '4321').oval(12, 3.5, 3.5, 3.5, '3').oval(12, 3.5, 1.5, 1.5, '.').rows(4, 8, 16, 'jih');
  return standing(pix.put('.4... 443.. 43332', 0, 14).put('...3. ..332 33221', 19, 14).put('U. UU', 11, 16));
}

function helm(): Pix {
  const pix = new Pix(22, 26).columns(9, 12, 14, 'jihg').ball(11, 11, 8, 8, 'hijO').oval(11, 11, 5.5, 5.5, '.');
  for (const turn of times(4, (n) => (n * Math.PI) / 4))
    pix.line(10.5 - Math.cos(turn) * 10, 10.5 - Math.sin(turn) * 10, 10.5 + Math.cos(turn) * 10, 10.5 + Math.sin(turn) * 10, 'l');
  return standing(pix.ball(11, 11, 2.5, 2.5, 'xyz'));
}

const CANNON = `
  .....4433333333.43
  2..43322222222223k
  232222222222222221
  2..21111111111..11
  ...Ojjjjjjjji.....
  ..ghhgiiiighhg....
  ..hjOhhhhhhjOh....
  ..ghhg....ghhg....`;

export function addHarbour(sheet: Sheet): void {
  const whitewashed = (roof: string, trim: string, storeys: 1 | 2) =>
    house({ width: 64, storeys, wall: 'stone', roof, trim, low: true }).swapped('KLM', '45w');
  const props = {
    wreck: wreck(),
    thatched_hut: thatchedHut(),
    harbour_arch: harbourArch(),
    quay_house: whitewashed('rs#%^', 'opq', 2),
    quay_cottage: whitewashed('hUqTS', 'st#', 1),
    rowboat: rowboat(),
    nets: nets(),
    anchor: anchor(),
    helm: helm(),
    cannon: standing(grid(CANNON)),
    bollard: standing(grid('.mll. mlOOj Ojjih mLmLJ LmLJJ Ojjih Ojjih Ojihh')),
  };
  for (const [name, pix] of Object.entries(props)) sheet.add(`prop/${name}`, pix, 4);
  sheet.animate('prop/ferry', times(2, ferry), 4);
  sheet.animate('prop/lighthouse', times(2, lighthouse), 4);
  sheet.animate('prop/torch', times(3, torch), 10);
}
