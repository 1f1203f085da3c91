// What people left in Greenwood: old stonework and a woodcutters' camp.
import { masonry } from './buildings';
import { flame, standing } from './market';
import { foliage } from './nature';
import { Pix, cycle, times } from './pix';
import type { Sheet } from './sheet';

const MOSS = '.feeN. eNNddd Nd.dc. d..c.. c.....';

function pillar(height: number, whole: boolean): Pix {
  const pix = new Pix(14, height).columns(2, 2, height - 4, '4535434232').block(0, height - 5, 14, 5, '234');
  for (let y = height - 13; y > 5; y -= 9) pix.dim(2, y, 10, 1);
  if (whole) pix.block(0, 0, 14, 6, '245').dim(2, 6, 10, 2);
  else pix.put('55........ 5w55...54. 4555555443 .44555443.', 2, 0);
  return pix.put(MOSS, 1, height - 9).put(MOSS, whole ? 7 : 6, whole ? 0 : 4);
}

function arch(): Pix {
  const pix = new Pix(78, 58)
    .oval(39, 26, 38, 25, masonry('2344'))
    .oval(39, 28, 26, 16, '2')
    .oval(39, 30, 25, 15, '.')
    .rect(0, 26, 78, 32, '.');
  pix
    .rect(54, 0, 24, 8, '.')
    .rect(62, 8, 16, 4, '.')
    .put(pillar(34, true), 0, 24)
    .put(pillar(34, true), 64, 24)
    .block(34, 0, 10, 15, '245');
  pix.put('.II. I..v I... I..v .II.', 37, 5);
  foliage(
    pix,
    [
      [18, 9, 8, 4],
      [9, 16, 5, 4],
    ],
    'bcdNe',
  );
  for (const [x, length] of [
    [18, 12],
    [23, 7],
    [52, 9],
  ] as const)
    for (let y = 0; y < length; y += 2) pix.put('ed .c', x + (y % 4) / 2, 14 + y);
  return pix.padded(4).outlined().shadow(11, 62, 10, 4).shadow(75, 62, 10, 4);
}

function wall(): Pix {
  const pix = new Pix(32, 24);
  for (let n = 0; n < 4; n++) {
    const top = cycle([4, 0, 4, 12], n);
    pix.rect(n * 8, top, 8, 24 - top, masonry('1233')).block(n * 8, top, 8, 4, '345');
  }
  return standing(pix.put(MOSS, 9, 0).put(MOSS, 22, 12).put(MOSS, 1, 18));
}

function moonstone(frame: number): Pix {
  const pix = new Pix(28, 42)
    .block(0, 35, 28, 7, '234')
    .block(3, 31, 22, 5, '245')
    .oval(14, 8, 8, 8, '4')
    .rect(6, 8, 16, 24, '4');
  pix.oval(15, 9, 6, 7, '3').rect(9, 9, 12, 23, '3').columns(20, 6, 26, '22').put(MOSS, 4, 27).put(MOSS, 19, 33);
  const glow = cycle(['H', 'I', 'v', 'I'], frame);
  pix.oval(14, 12, 5, 5, glow).oval(16, 11, 4, 4, '3');
  return standing(pix.rect(13, 20, 2, 2, glow).rect(10, 24, 2, 2, glow).rect(16, 24, 2, 2, glow));
}

function tent(): Pix {
  const pix = new Pix(44, 34);
  for (let x = 0; x < 44; x++) {
    const out = Math.abs(x - 21.5);
    const top = Math.round(10 + out);
    pix
      .rect(x, top - 10, 1, 10, x < 22 ? (x % 6 ? 'm' : 'l') : x % 6 ? 'O' : 'j')
      .rect(x, top, 1, 34 - top, 'l')
      .rows(x, top, 1, 'po');
    if (out < 8) pix.rect(x, Math.round(16 + out * 2.2), 1, 18, 'g').dot(x, 15 + out * 2.2, 'm');
  }
  return standing(pix.columns(21, 8, 5, 'jh'));
}

function campfire(frame: number): Pix {
  const pix = new Pix(24, 22).oval(12, 15, 8, 4, 'g');
  for (const [x, y] of [
    [6, 11],
    [14, 11],
    [2, 13],
    [18, 13],
    [4, 16],
    [16, 16],
    [10, 17],
  ] as const)
    pix.put('.44. 4332 .22.', x, y);
  return pix
    .line(7, 15, 16, 13, 'i')
    .line(8, 13, 16, 15, 'j')
    .outlined()
    .put(flame(frame), 8, 7)
    .dot(9 + frame * 2, 4 - frame, 'z');
}

export function addRuins(sheet: Sheet): void {
  const pile = new Pix(26, 15);
  for (const [x, y] of [
    [4, 11],
    [12, 11],
    [20, 11],
    [8, 5],
    [16, 5],
  ] as const)
    pile
      .ball(x + 1, y - 1, 4.5, 4.5, 'ghi')
      .oval(x, y, 3.5, 3.5, 'm')
      .oval(x, y, 2, 2, 'O')
      .dot(x, y, 'i');
  const bones = `
    ..www5........
    .wwww55.....w.
    .wkw5k5..w..5.
    .ww5554..5.w4.
    ..5.54.ww5w54.
    ..w.5....4.4..`;
  const props = {
    pillar: standing(pillar(40, true)),
    pillar_broken: standing(pillar(21, false)),
    ruin_arch: arch(),
    ruin_wall: wall(),
    tent: tent(),
    woodpile: standing(pile),
    bones: standing(new Pix(14, 6).put(bones, 0, 0)),
  };
  for (const [name, pix] of Object.entries(props)) sheet.add(`prop/${name}`, pix, 4);
  sheet.animate('prop/moonstone', times(4, moonstone), 4);
  sheet.animate('prop/campfire', times(3, campfire), 4);
}
