// Glassdune's boss: a pharaoh of glass and gold, who floats before a sun disc.
import { shade } from '../palette';
import { Pix, cycle, grid } from '../pix';
import { around, limb, mirrored, over, polygon } from '../strokes';
import { type Pose, acting, phase } from './poses';

const MASK = mirrored(
  grid(`
    ............q
    ...........zp
    ........zzzzy
    ......zzttszy
    .....ttzzzzzy
    ....zzzttttzy
    ....ttzwzzzzz
    ...zzzxvwwvvv
    ...tttxkkkvvv
    ..zzzzxkqzkkw
    ..ttttxIkkkvw
    .zzzzzxIvvIvw
    .tttttxHvvvII
    zzzzzzxHIvvvv
    ttttttxGHIkkk
    .zzzzzyxGHIvv
    ..sttttxxGHzz
    ....zzzy...ts
    ....ttts...zy
    ....zzyy...ts
    .....xx....yy`),
  'zytvI',
  'yxsIH',
);

const SHARD = '..w.. .wvI. .wvI. wvvIH vvIHH .IIH. .IHG. ..H..';
const FIST = '.vwv. vwvvI vvIIH IIHHG .HGG.';

function robe(pix: Pix, x: number, y: number): void {
  polygon(pix, [x - 12, y, x + 12, y, x + 18, y + 33, x + 9, y + 30, x - 9, y + 30, x - 18, y + 33], (i, j) =>
    j > y + 28 ? 'y' : cycle(['n', 'o', 'o', 'n'], Math.round(((i - x) * 30) / (j - y + 30)) + 40),
  );
  over(pix, (skirt) => {
    polygon(skirt, [x - 7, y + 16, x + 7, y + 16, x + 12, y + 29, x, y + 39, x - 12, y + 29], (i, j) =>
      shade(
        'GHIvw',
        2.4 - (i - x) / 9 + (Math.floor(((i - x + 0.5) * 7) / (j - y - 4) + 20) % 2) - (j - y > 30 ? 1.3 : 0.4),
      ),
    );
    polygon(skirt, [x - 3, y + 17, x + 3, y + 17, x + 5, y + 29, x, y + 33, x - 5, y + 29], (i, j) =>
      ((j - y) % 3 ? 'zy' : 'ts').charAt(i < x ? 0 : 1),
    );
  });
  over(pix, (chest) => {
    polygon(chest, [x - 13, y, x + 13, y, x + 6, y + 17, x - 6, y + 17], (i, j) =>
      shade('GHIvw', (i < x ? 3 : 2) - (j - y > 15 - Math.abs(i - x + 0.5) * 0.7 ? 1 : 0)),
    );
    chest.rows(x - 8, y + 16, 16, 'zyx').put('.zz. zqpy ypox .xx.', x - 2, y + 16);
    chest.oval(x, y, 13, 9, (i, j) =>
      j < y ? '' : shade(i < x ? 'zzzztzpz' : 'yyyysyoy', Math.hypot((i + 0.5 - x) / 13, (j + 0.5 - y) / 9) * 7.4),
    );
  });
}

export function glassEmperor(pose: Pose): Pix {
  const [lean, crouch] = pose;
  const pix = new Pix(84, 72);
  const [x, y] = [42 + lean, 30 + (lean ? -crouch : crouch)];
  const blaze = lean ? 'zw' : 'qy';
  around(14, Math.PI / 14, (dx, dy, n) => {
    const reach = 18 + ((n + crouch) % 2 ? 2 : 0);
    limb(pix, [x + dx * 12, y - 7 + dy * 12, x + dx * reach, y - 7 + dy * reach], 2.4, 0, blaze);
  });
  pix.oval(x, y - 7, 15, 15, blaze.charAt(1)).oval(x, y - 7, 13.5, 13.5, lean ? 'q' : 'o');
  over(pix, (body) => robe(body, x, y));
  for (const side of [-1, 1]) {
    const [out, down] = acting(pose, [22, 15], [25, -5], [27, 9], [25, 13]);
    const [hx, hy] = [x + side * out, y + down];
    over(pix, (arm) =>
      limb(arm, [x + side * 13, y + 4, x + side * 17, y + 14, hx, hy], 3.2, 2.6, (t) => (t > 0.6 ? 'xyz' : 'GHIv')),
    );
    over(pix, (plate) => {
      limb(plate, [x + side * 13, y + 2, x + side * 18, y + 2, x + side * 20, y - 4], 4, 0, 'xyyzw');
    });
    if (side > 0)
      over(pix, (staff) => {
        staff.columns(hx - 1, hy - 14, 32, 'zx');
        staff.put('z......y zy.wE.yx z.wEDC.x z.EDCB.x zy.CB.yx .zyyyyx. ...yx...', hx - 4, hy - 20);
      });
    else over(pix, (flame) => flame.put(SHARD, hx - 3, hy - 13 + Math.sin(phase(pose)) * 1.5));
    over(pix, (hand) => hand.put(FIST, hx - 2.5, hy - 2));
    pix.put(SHARD, x - 2.5 + side * 15, y + 33 - Math.abs(Math.sin(phase(pose) + side)) * 2 - Math.max(0, y - 30));
  }
  return over(pix, (head) => head.put(MASK, x - 13, y - 16)).outlined('k');
}
