// What grows and lies in the desert, and what can be gathered there.
import { chest, shard, shoal } from '../../finds';
import { standing } from '../../market';
import { foliage, stump, trunk } from '../../nature';
import { RAMP } from '../../palette';
import { Pix, times } from '../../pix';
import type { Sheet } from '../../sheet';

const GLASS = { teal: 'GHIv', violet: 'BCDw', rose: 'opEw', amber: 'xyzw' };

function palm(lean: number): Pix {
  const pix = new Pix(56, 64);
  for (let y = 0; y < 42; y++) pix.columns(25 + lean * (y / 42) ** 2, 59 - y, 1, y % 4 ? 'Ojjih' : 'jiihg');
  const crown = 27 + lean;
  for (const [dx, rise, droop] of [
    [-11, 17, 4],
    [10, 18, 5],
    [-20, 15, 13],
    [20, 15, 13],
    [-18, 7, 19],
    [18, 7, 19],
    [-7, 2, 16],
    [8, 2, 15],
  ] as const)
    for (let n = 0; n <= 22; n++) {
      const t = n / 22;
      const leaf = (dx < 0 ? 'feNdc' : 'eNdcb').slice(0, 1 + Math.round(Math.sin(t * 2.9) * (n % 3 ? 4 : 2)));
      pix.rows(crown + dx * t, 18 - rise * t * (1.6 - t * 0.7) + droop * t * t, Math.abs(dx) < 12 ? 2 : 1, leaf);
    }
  return pix
    .put('qx.qx xh.xh', crown - 2, 20)
    .outlined()
    .shadow(29, 59, 14, 4);
}

function acacia(): Pix {
  const pix = trunk(new Pix(54, 50), 27, 'Ojjih');
  for (const x of [13, 28, 41])
    for (const [n, colour] of ['j', 'i', 'h'].entries()) pix.line(26 + n, 29, x + n, 15, colour);
  foliage(
    pix,
    [
      [27, 8, 15, 4],
      [14, 14, 10, 3],
      [40, 14, 10, 3],
    ],
    RAMP.bright,
  );
  return pix
    .put('qppoo.. poonnpq .....op', 25, 32)
    .put('..gg .gmm gmww .mll', 26, 37)
    .outlined('k')
    .shadow(28, 45, 17, 4);
}

function cactus(): Pix {
  const pix = new Pix(20, 28).columns(7, 2, 26, 'NeNdcb').rows(8, 1, 4, 'e');
  pix.columns(1, 8, 9, 'eNc').rows(2, 16, 5, 'Ndb').columns(16, 5, 8, 'Ndb').rows(13, 12, 5, 'Ncb');
  for (let y = 4; y < 26; y += 4) pix.dot(8 + (y % 8) / 2, y, 'F');
  return pix.put('E.E .p.', 8, 0);
}

function shards(ramp: string, height: number): Pix {
  const pix = new Pix(Math.round(height * 0.6) + 10, height);
  shard(pix, pix.w / 2, height, 2, ramp);
  shard(pix, pix.w * 0.28, height * 0.55, -3, ramp);
  return shard(pix, pix.w * 0.72, height * 0.42, 3, ramp);
}

function vein(full: boolean): Pix {
  const rock = new Pix(20, 9).ball(7, 6, 7, 5, 'ghUT').ball(14, 7, 6, 4, 'ghUT');
  if (!full) return standing(rock);
  const glass = shard(
    shard(shard(new Pix(20, 16), 10, 16, 0, GLASS.amber), 5, 11, -2, GLASS.amber),
    15,
    12,
    2,
    GLASS.amber,
  );
  return standing(new Pix(20, 21).put(glass, 0, 0).put(rock, 0, 12)).put('.w. wzw .w.', 20, 1);
}

function skull(): Pix {
  const pix = new Pix(46, 30)
    .ball(18, 15, 17, 14, 'KLMmw')
    .ball(34, 21, 12, 7, 'KLMmw')
    .oval(20, 14, 5, 5, 'g')
    .oval(39, 18, 2, 1.5, 'g');
  for (let x = 18; x < 44; x += 5) pix.put('gggg wmLg wmgg wggg', x, 25);
  return pix.line(9, 5, 12, 11, 'K').line(12, 11, 9, 15, 'K');
}

export function addDesert(sheet: Sheet): void {
  sheet.add('node/acacia/full', acacia(), 6);
  sheet.add('node/acacia/spent', stump('Ojjiih'), 6);
  sheet.add('node/glass_vein/full', vein(true), 6);
  sheet.add('node/glass_vein/spent', vein(false), 6);
  sheet.animate(
    'node/oasis_shoal/full',
    times(4, (frame) => shoal(frame, 'py')),
    9,
  );
  sheet.add('node/oasis_shoal/spent', shoal(0, '..'), 9);
  sheet.add('node/dune_chest/full', chest('GHI', 'xyz', false), 6);
  sheet.add('node/dune_chest/spent', chest('GHI', 'xyz', true), 6);
  sheet.add('prop/date_palm', palm(5), 6);
  sheet.add('prop/date_palm_bent', palm(-6), 6);
  const agave = new Pix(18, 12);
  for (const [x, y] of [
    [0, 6],
    [16, 6],
    [3, 1],
    [13, 1],
    [8, 0],
  ] as const)
    agave.line(8, 11, x, y, 'I').line(9, 11, x + 1, y + 1, 'H');
  const butte = new Pix(30, 22)
    .ball(14, 13, 13, 12, 'ghUUTS')
    .ball(24, 17, 6, 5, 'ghUT')
    .dim(2, 9, 20, 1)
    .dim(0, 15, 19, 1);
  const props = {
    cactus: cactus(),
    agave,
    sand_boulder: butte,
    sand_rock: new Pix(14, 9).ball(7, 6, 7, 6, 'hUUTS').dim(0, 5, 10, 1),
    great_skull: skull(),
    glass_spire: shards(GLASS.teal, 68),
    glass_spire_violet: shards(GLASS.violet, 54),
    glass_teal: shards(GLASS.teal, 26),
    glass_violet: shards(GLASS.violet, 24),
    glass_rose: shards(GLASS.rose, 20),
  };
  for (const [name, pix] of Object.entries(props)) sheet.add(`prop/${name}`, standing(pix), 4);
}
