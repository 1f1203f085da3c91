// Greenwood's boss: a crowned treant, wound in thorns.
import { darker, shade } from '../palette';
import { Pix, grid, noise } from '../pix';
import { type Path, along, limb, mirrored, onto, over } from '../strokes';
import { type Pose, acting, phase, stride } from './poses';

const BARK = 'ghhiij';

const CROWN = mirrored(
  grid(`
    ..........w
    .....w...wz
    w....zz..zz
    zz...zy..zy
    zy..zzy.zzy
    zzy.zyyzzyq
    .zyzzyyyyqw
    .zyyyIyyypp
    .zyyyHyyyyo
    ..yyyyyyyyy
    ..xxxxxxxxx`),
  'wzq',
  'zyp',
);

const BROW = mirrored(
  grid(`
    jjj.......
    gjjjj....j
    kkggjjj..j
    kqzkkgjjij
    kqzwzkkgij
    gkqzzqkgij
    .gkkkkghij
    ..jjii.hji
    .......ghh`),
  'j',
  'i',
);

const SCOWL = mirrored(grid('...kkkkk .kklkklk kklkkkkk kk.iijjj'));
const ROAR = mirrored(grid('...kkkkk .kkmlkml kkklkklk kknnnnnn knnoopqq knlopqzz kkmlnmlq .kkkkkkk'));

function thorns(pix: Pix, path: Path, count: number): void {
  over(pix, (vine) => {
    limb(vine, path, 1.4, 1.2, 'bcde');
    for (let n = 0; n < count; n++) {
      const [x, y] = along(path, (n + 0.5) / count);
      vine.put(n % 2 ? 'dd f. F.' : '.F .f ed', x - 1, n % 2 ? y + 1 : y - 4);
    }
  });
}

function leaves(pix: Pix, cx: number, cy: number, rx: number, ry: number): void {
  over(pix, (clump) => {
    for (let n = 0; n < 12; n++) {
      const [dx, dy] = [(noise(n, rx) - 0.5) * 2, 1 - n / 5.5];
      clump.ball(cx + dx * rx * (1 - Math.abs(dy) * 0.4), cy + dy * ry, 3.8, 3, n > 5 ? 'bcdef' : 'abbcd');
    }
  });
}

export function brambleKing(pose: Pose): Pix {
  const [lean, crouch] = pose;
  const pix = new Pix(88, 72);
  const [x, y] = [44 + lean, 30 + (lean ? -crouch * 1.5 : crouch)];
  for (const side of [-1, 1]) {
    limb(pix, [x + side * 8, y - 6, x + side * 20, y - 8, x + side * 17, y - 18], 2.5, 0.6, BARK);
    limb(pix, [x + side * 16, y - 11, x + side * 22, y - 12, x + side * 23, y - 16], 1.4, 0, BARK);
    const [foot, floor] = [44 + side * 10, 69 - Math.max(0, stride(pose) * side * 3)];
    for (const toe of [-7, 7, 0])
      limb(pix, [foot, floor - 7, foot + toe * 0.7, floor - 3, foot + toe, floor + 1], 3.5, 1.3, BARK);
    limb(pix, [x + side * 5, y + 22, foot, floor - 10, foot, floor - 5], 6, 4, BARK);
  }
  leaves(pix, x, y - 6, 15, 5);
  over(pix, (trunk) => {
    limb(trunk, [x, y + 7, x, y + 20], 14, 10.5, BARK);
    trunk.fill(
      onto(trunk, (i, j) => {
        const grain = (i - x + 40 + Math.round(Math.sin((j - y) / 4 + Math.floor((i - x) / 5)))) % 4;
        return grain === 0 ? darker(trunk.get(i, j)) : '';
      }),
    );
  });
  pix.put(BROW, x - 9, y).put(lean ? ROAR : SCOWL, x - 7, y + 10);
  over(pix, (beard) => {
    const top = y + (lean ? 20 : 17);
    for (const dx of [-7, 7, -4, 4, 0])
      limb(beard, [x + 1 + dx, top, x + 1 + dx * 1.1, top + 9 - Math.abs(dx) * 0.6], 2.4, 0, 'cdef');
  });
  over(pix, (crown) => crown.put(CROWN, x - 10, y - 13));
  for (const side of [-1, 1]) {
    const sway = Math.sin(phase(pose)) * side * 2;
    const [out, down] = acting(pose, [26, 24 + sway], [29, -10], [21, 27], [25, 27]);
    const [hx, hy] = [x + side * out, y + down];
    over(pix, (arm) => {
      limb(arm, [x + side * 14, y + 6, x + side * 27, y + 8, hx, hy], 4, 4.6, BARK);
      for (const finger of [-4, 0, 4]) {
        const path = [hx + finger * 0.6, hy, hx + finger * 1.7, hy + Math.sign(down) * 6];
        limb(arm, [...path, hx + finger - side, hy + Math.sign(down) * 10], 2, 0, (t) => shade('hijlm', t * 4 + 0.5));
      }
    });
    thorns(pix, [hx - 5, hy - Math.sign(down) * 6, hx, hy - Math.sign(down) * 2, hx + 5, hy - Math.sign(down) * 4], 3);
    for (const [dx, dy] of [
      [27, -5],
      [30, 3],
    ] as const)
      limb(pix, [x + side * 18, y + 4, x + side * dx, y + dy], 3.4, 0, 'Olmw');
    leaves(pix, x + side * 18, y + 4, 6, 3);
    pix.put('.qp. qSpo ppon .on.', x + side * 19 - 2, y + 1);
  }
  return pix.outlined('k');
}
