// Stormpeak's boss: a thunderbird with lightning in its wings.
import { Pix, grid } from '../pix';
import { limb, mirrored, onto, over, zigzag } from '../strokes';
import { type Pose, acting, phase } from './poses';
import { wing } from './wings';

const HEAD = `
  ......wwwww9.........
  ....wwwwwwww99.......
  ..wwwwwwwww9998......
  .ww9wkkkwww9998zzz...
  w99ww9kkkkk998zwzzzy.
  .8w999kvwwkkk8zzkzyyy
  9w9998tkuuk88zzyyyyyx
  .89998t88888xxxxxxyyx
  8998898t8877.......yx
  .78879887870.......x.
  ..7.787.70...........`;

const TALON = mirrored(grid('...zy ...yy ...zy .zzyy zy.zy yx.yx w..yx 5...w'), 'zy', 'yx');

export function stormRoc(pose: Pose): Pix {
  const [lean] = pose;
  const pix = new Pix(96, 76);
  const lift = acting(pose, 0.1 + Math.cos(phase(pose)) * 0.45, 0.8, -0.9, -0.3);
  const [x, y] = [48 + lean, 42 + Math.round(lift * 2)];
  for (const fan of [-2, 2, -1, 1, 0])
    over(pix, (plume) =>
      limb(plume, [x, y + 10, x + fan * 3, y + 20, x + fan * 8, y + 30 - Math.abs(fan) * 2], 3.4, 1.4, (t) =>
        t > 0.75 ? 'yz' : 'rrs',
      ),
    );
  for (const side of [-1, 1])
    wing(pix, { shoulder: [x + side * 5, y + 1], side, span: 33, lift, feathers: 8, ramps: ['rss', 'yzz', 'sttu'] });
  over(pix, (body) => {
    for (const side of [-1, 1]) body.ball(x + side * 6, y + 14, 4.5, 6, 'rsst');
    limb(body, [x, y + 1, x, y + 10], 10.5, 8, 'rssttu');
    body.fill(onto(body, (i, j) => ((j - y + 30 + Math.abs(((i - x + 40) % 4) - 2)) % 4 ? '' : 's')));
    for (const dx of [-7, 7, -4, 4, 0])
      limb(body, [x + 1 + dx / 2, y - 8, x + 1 + dx * 1.2, y + 4 - Math.abs(dx) / 2], 4, 0.8, '789w');
  });
  over(pix, (bolt) => bolt.put('...wzz ..wzy. .wzy.. wzzzzz ..zzy. ..zy.. .zy... .y....', x - 2, y + 6));
  for (const side of [-1, 1]) over(pix, (foot) => foot.put(TALON, x - 5 + side * 7 + Math.max(0, lean), y + 16));
  const [hx, hy] = [x - 7 + lean, y - 17 + acting(pose, 0, -2, 4, 2)];
  for (const rise of [1, 6, 11])
    over(pix, (crest) =>
      limb(crest, [hx + 7, hy + 3, hx, hy + 2 - rise * 0.4, hx - 8 + rise * 0.7, hy + 1 - rise], 2.6, 0, 'xyzz'),
    );
  pix.put(HEAD, hx, hy);
  pix.put(lean ? 'nnoo... ynoop.. xyynn.. .xxyyyy' : 'yyyyyx. .xxx...', hx + 12, hy + 8);
  const done = pix.outlined('k');
  if (lean)
    for (const side of [-1, 1]) {
      const fork = lean < 0 ? [16, -24, 11, -22, 12, -28, 4, -26, 0, -31] : [28, 14, 33, 20, 27, 22, 34, 27, 31, 31];
      for (const [shift, colour] of [
        [1, 'y'],
        [0, 'w'],
      ] as const)
        zigzag(
          done,
          fork.map((value, n) => shift + (n % 2 ? y + value : x + side * value)),
          colour,
        );
    }
  return done;
}
