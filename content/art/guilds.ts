// The hub's officers and their places of work: the forge, the muster standard and the Vault.
import { masonry } from './buildings';
import { banner, flame, standing } from './market';
import { addFigures } from './npcs';
import { body, face } from './outfits';
import { Pix, grid, times } from './pix';
import type { Sheet } from './sheet';

const OFFICERS = {
  warden: {
    head: `
      .......fee......
      ......feedc.....
      .......zy.dc....
      .....55w443.c...
      ....5w554433....
      ...5555z44332...
      ...zzzzzyyyxx...
      ${face('bearded', '45')}`,
    body: body('armour', 'bcd', 'yz'),
  },
  smith: {
    head: `
      .....SSSSTT.....
      ....SwSSSSTT....
      ...hh4vh4vhhh...
      ...SS33S33STT...
      ${face('bearded', 'pq')}`,
    body: body('apron', '123', 'ij'),
  },
  crier: {
    head: `
      ..........ww....
      ......211ww5....
      ..z..22211w..y..
      ..2zz222111yy1..
      ...22zzzyyy11...
      ${face('plain', '5w')}`,
    body: body('tunic', 'opq', '5w'),
  },
  herald: {
    head: `
      ..Ew............
      ..wEE.uutt......
      ...Euuutttts....
      ...uzutttttss...
      ...sssssssrrr...
      ${face('braided', 'yz')}`,
    body: body('tunic', 'stu', 'yz'),
  },
  arbiter: {
    head: `
      .......zy.......
      ......2zy1......
      .....22zy11.....
      ....222zy111....
      ....22zvuy11....
      ...zzzzzyyyxx...
      ${face('braided', '5w', 'UT')}`,
    body: body('robe', 'k12', 'yz', 'UT'),
  },
};

function forge(frame: number): Pix {
  const pix = new Pix(36, 48)
    .rect(12, 3, 12, 14, masonry('1233'))
    .block(10, 0, 16, 4, '234')
    .rect(12, 1, 12, 1, 'k');
  for (let y = 14; y < 24; y++) pix.rect(25 - y, y, y * 2 - 14, 1, masonry('noUT'));
  pix.rect(2, 24, 32, 24, masonry('1234')).rows(0, 23, 36, '542').dim(29, 26, 5, 22);
  pix.oval(18, 34, 10, 6, 'k').rect(8, 34, 20, 7, 'k').oval(18, 39, 9, 3, 'o');
  pix.put(flame(frame + 1), 10, 33).put(flame(frame), 17, 32);
  return standing(pix.rows(5, 40, 26, '432'));
}

const ANVIL = `
  5ww5qzzq55554.
  .4444444443332
  ...33333222...
  .....3221.....
  ....443322....
  ..lOOOOOOOji..
  ..jijiiihihh..
  ..jijiiihihh..
  .jjiiiiihhhhg.`;

function weaponRack(): Pix {
  const pix = new Pix(18, 24).columns(0, 6, 18, 'jh').columns(16, 6, 18, 'jh').rows(0, 9, 18, 'lh').rows(0, 20, 18, 'lh');
  return pix
    .columns(4, 6, 15, 'w4')
    .put('.h. .h. zyyx', 3, 3)
    .columns(9, 5, 17, 'O')
    .put('.w. w54 w54 .4.', 8, 0)
    .columns(13, 8, 14, 'i')
    .block(11, 3, 5, 5, '245');
}

function vault(): Pix {
  const pix = new Pix(132, 108).rect(6, 46, 120, 54, masonry('2344')).dim(6, 46, 120, 10);
  const ribs = (x: number, y: number) => (Math.round(((x - 65.5) * 30) / (y + 8)) % 7 === 0 ? 'x' : '');
  pix.ball(66, 30, 27, 24, 'hxyyzzw').oval(66, 30, 26, 23, ribs).put('.zz. zwzy zzyx .yx. .yx. zzyx', 64, 1);
  pix.rect(2, 30, 128, 14, masonry('1223')).rows(2, 29, 128, '5');
  for (let dx = -52; dx < 52; dx++) {
    const peak = 22 + Math.floor(Math.abs(dx + 0.5) * 0.4);
    pix.rect(66 + dx, peak, 1, 46 - peak, 'r').rows(66 + dx, peak, 1, dx < 0 ? 'w54k' : '543k');
  }
  pix.put('.zzy........ zy.yxzzzzzyx zy.yxxxxyxyx .yxx....x.x.', 60, 34).rows(0, 44, 132, 'w5yx43');
  for (const x of [8, 28, 92, 112])
    pix.columns(x + 1, 54, 42, '5w5w545432').dim(x + 11, 54, 2, 42).block(x - 1, 50, 14, 5, 'xyz').block(x - 1, 94, 14, 6, '35w');
  for (const x of [21, 105]) pix.block(x - 1, 58, 8, 24, 'rst').put('.zy. zwyx zyyx .xx.', x + 1, 66).rows(x - 1, 81, 8, 'y');
  pix.oval(66, 78, 23, 23, '1').ball(66, 78, 22, 22, 'hxyz').oval(66, 78, 18, 18, 'k').ball(66, 78, 17, 17, '12334');
  for (let n = 0; n < 12; n++) {
    const [dx, dy] = [Math.cos((n * Math.PI) / 6), Math.sin((n * Math.PI) / 6)];
    pix.put('w4 42', 65 + dx * 14, 77 + dy * 14);
    if (n % 2 === 0) pix.line(66, 79, 66 + dx * 9, 79 + dy * 9, 'h').line(65.5, 78, 65.5 + dx * 9, 78 + dy * 9, 'z');
  }
  pix.ball(66, 78, 4, 4, 'xyzw').rows(2, 99, 128, 'w53').rows(0, 102, 132, 'w543').rows(46, 105, 40, 'w53');
  return standing(pix);
}

export function addGuilds(sheet: Sheet): void {
  addFigures(sheet, OFFICERS);
  sheet.animate('prop/forge', times(3, forge), 4);
  sheet.add('prop/anvil', standing(grid(ANVIL)), 4);
  sheet.add('prop/weapon_rack', standing(weaponRack()), 4);
  sheet.add('prop/vault', vault(), 4);
  sheet.animate(
    'prop/banner_green',
    times(4, (n) => banner('bcd', n)),
    4,
  );
}
