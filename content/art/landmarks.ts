// Tall buildings that players steer by.
import { masonry, shingles } from './buildings';
import { RAMP, darker } from './palette';
import { Pix, times } from './pix';
import type { Sheet } from './sheet';

export function spire(pix: Pix, top: number, height: number, half: number, ramp: string): void {
  const tiles = shingles(ramp, top, height);
  for (let y = 0; y < height; y++) {
    const reach = Math.ceil(((y + 1) / height) ** 1.2 * half);
    pix.rect(pix.w / 2 - reach, top + y, reach * 2, 1, (x, j) =>
      x > pix.w / 2 + reach / 3 ? darker(tiles(x, j)) : tiles(x, j),
    );
  }
}

const DOOR = `
  ...KMMMMK...
  .KMggggggMK.
  KMgjijijigMK
  MgjjijijihgK
  MgjjijijihgK
  Kg111jijihgJ
  MgjjijijihgK
  MgjjijijzhgK
  KgjjijijxhgJ
  MgjjijijihgK
  Mg111jijihgK
  KgjjijijihgJ
  MgjjijijihgK
  555555555554`;

function clockTower(): Pix {
  const pix = new Pix(56, 124)
    .rect(8, 36, 40, 84, masonry('JKLM'))
    .dim(42, 36, 6, 84)
    .rect(6, 112, 44, 8, masonry('1234'));
  for (const y of [54, 86]) pix.rows(6, y, 44, 'mMJ').dim(8, y + 3, 40, 2);
  for (const x of [19, 37])
    pix
      .oval(x, 45, 6, 5, 'g')
      .rect(x - 6, 45, 12, 9, 'g')
      .put('..zy.. .zzyx. .zyyx. .zyyx. zzyyxx ..xh..', x - 3, 44);
  pix.oval(28, 72, 12, 12, 'x').oval(27.5, 71.5, 11, 11, 'y').oval(28, 72, 9, 9, 'w');
  for (let hour = 0; hour < 12; hour++)
    pix.dot(27.5 + Math.sin(hour * 0.5236) * 7.4, 71.5 + Math.cos(hour * 0.5236) * 7.4, hour % 3 ? '4' : 'k');
  pix
    .line(28, 72, 28, 66, 'k')
    .line(28, 72, 32, 74, 'k')
    .put(DOOR, 22, 106)
    .put('.gg. gzzg gyyg gyyg MMMM', 26, 95)
    .dim(8, 38, 40, 3);
  spire(pix, 10, 28, 25, RAMP.teal);
  return pix
    .put(
      `
      zqpp...
      zppppoo
      zpoo...
      y......
      y......
      y......
      y......
      y......
      x......`,
      28,
      2,
    )
    .outlined('k')
    .shadow(30, 119, 26, 4);
}

function windmill(frame: number): Pix {
  const pix = new Pix(84, 100);
  for (let y = 40; y < 96; y++) {
    const half = Math.round(14 + (y - 40) / 6);
    pix
      .rect(42 - half, y, half * 2, 1, y > 76 ? masonry('JKLM') : 'm')
      .dim(42 + half - 7, y, 7, 1)
      .dim(42 + half - 2, y, 2, 1);
  }
  pix.rows(21, 75, 42, 'jih').put(DOOR, 36, 82).put('.hh. hzzh hyyh hhhh', 40, 62).dim(27, 44, 30, 3);
  spire(pix, 20, 24, 19, RAMP.red);
  const sails = new Pix(84, 100).fill((x, y) => {
    for (let arm = 0; arm < 4; arm++) {
      const turn = ((arm + frame / 6) * Math.PI) / 2 + 0.13;
      const along = (x - 41.5) * Math.cos(turn) + (y - 40.5) * Math.sin(turn);
      const across = (x - 41.5) * Math.sin(turn) - (y - 40.5) * Math.cos(turn);
      if (along < 0 || along > 37 || across < -1) continue;
      if (across < 1) return 'i';
      if (along > 9 && across < 10) return along % 7 < 1.2 || across > 8.8 ? 'O' : 'w';
    }
    return '';
  });
  return pix
    .outlined('k')
    .put(sails.ball(42, 41, 3, 3, 'hil').outlined('g'), 0, 0)
    .shadow(44, 95, 27, 4);
}

export function addLandmarks(sheet: Sheet): void {
  sheet.add('prop/tower', clockTower(), 4);
  sheet.animate('prop/windmill', times(6, windmill), 4);
}
