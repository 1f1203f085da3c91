// Glassdune's monsters, facing right.
import { Pix, cycle, grid } from '../pix';
import { along, around, limb, over, zigzag } from '../strokes';
import { type Creatures, type Pose, acting, phase, stride } from './poses';

function scuttle(pix: Pix, pose: Pose, hips: readonly number[], colour: string): void {
  const floor = pix.h - 2;
  for (const [n, hip] of hips.entries()) {
    const [swing, out] = [stride(pose, n * 2), n - (hips.length - 1) / 2];
    const knee = hip + out * 2 + swing;
    zigzag(pix, [hip, floor - 4, knee, floor - 2, knee + Math.sign(out) + swing, floor - Math.max(0, swing)], colour);
  }
}

function scarab(pose: Pose): Pix {
  const [lean, crouch] = pose;
  const pix = new Pix(34, 24);
  const swell = acting(pose, 0, 1, 2, 1);
  const [x, y] = [14 + Math.sign(lean), 15 + Math.min(crouch, 1) / 2 - swell / 2];
  scuttle(pix, pose, [11, 15, 19], 'x');
  pix.ball(x, y, 7.5 + swell, 5.5 + swell, acting(pose, 'rstuv', 'opqyz', 'qyzww', 'nopqy'));
  pix.put('...zzzy... .zz....yy. z.........', x - 6, y - 2).put('.q. qzq .p.', x - 2, y);
  pix.rect(x - 5, 19, 11, 1, 'x');
  over(pix, (head) =>
    head.put('.......z. ......zy. ....z.zy. .zzy.zyx. zwyyzyx.. zyyrpwx.. yyxrpp... xxxrrr.y. .xh..yy..', x + 4, y - 4),
  );
  return pix.outlined('k');
}

function scorpion(pose: Pose): Pix {
  const [lean, crouch] = pose;
  const pix = new Pix(48, 32);
  const [x, y] = [22 + lean, 24 + Math.min(crouch, 1) / 2];
  const claw = grid(lean ? '..vvwv. .vwI... vIIH... IIHH... .HHGII.' : '.vvwv.. vwIIIvv vIIH... IHHGII. .GGG...');
  pix.put(claw.swapped('wvIH', 'vIHG'), x + 8, y - 6);
  scuttle(pix, pose, [17, 20, 23, 26], 'H');
  const [tx, ty] = acting(pose, [x - 1 + Math.sin(phase(pose)), 9], [x - 6, 6], [x + 11, 12], [x + 4, 9]);
  const tail = [x - 7, y - 1, x - 18, y - 6, tx - 11, ty - 5, tx, ty];
  for (let n = 0; n <= 6; n++) pix.ball(...along(tail, n / 6), 2.9 - n * 0.12, 2.9 - n * 0.12, 'GHIvw');
  pix.put('.EED... EwDDC.. DDCCDw. .CB..w. .....E.', tx, ty - 2);
  for (const dx of [-5, -1, 4]) over(pix, (plate) => plate.ball(x + dx, y, 4.5, 3.8, 'GHHIvw'));
  pix.put('.w...w.. wv..wv.. vI..vI..', x - 7, y - 6).put('pk.p oo.o', x + 4, y - 2);
  over(pix, (arm) => limb(arm, [x + 3, y + 2, x + 6, y + 5, x + 10, y + 3], 1.2, 1.2, 'HI').put(claw, x + 9, y));
  return pix.outlined('k');
}

const JACKAL = `
  ..2...2......
  ..2y..2x.....
  ..2y1.2x.....
  ..2y1121.....
  .zz222221....
  zts22zzy221..
  zzy21pwk12221
  tts111111111k
  zzyx11kkwkw..
  ttss.1111....`;

const PRIEST_ROBE = `
  .zzwzzyyyx..
  zztItptHsyx.
  5wzzyyyyx43.
  4455ww55433.
  .w544455w4..
  .zzyypyyxx..
  .CCBzyyBBA..
  .CCBwy5BBA..
  CCBBwy5BBAA.
  CCBBw54BABA.
  CBCB554ABAA.
  zyyyyyxxxxh.`;

function priest(pose: Pose): Pix {
  const [lean, crouch] = pose;
  const pix = new Pix(40, 40);
  const [x, y] = [19 + Math.sign(lean), 25 + Math.min(1, Math.max(-1, crouch))];
  for (const side of [-1, 1]) pix.put('54. 54. 554', 18 + side * (2 + stride(pose) * 2), 36);
  limb(pix, [x - 3, y + 1, x - 7, y + 5, x - 7 + Math.sin(phase(pose)), y + 10], 2, 2.4, 'ABB');
  pix.put(PRIEST_ROBE, x - 5, y);
  over(pix, (head) => head.put(JACKAL, x - 5, y - 9));
  const [sx, top] = [x + 10 + stride(pose), y - acting(pose, 11, 15, 19, 13)];
  pix.columns(sx, top + 6, 18, 'x').put('.zzy. z.D.y zDwCy .yCx. zzyyx ..y..', sx - 2, top);
  const done = pix.put('w5w55w 44.343', sx - 5, Math.min(y + 3, top + 19)).outlined('k');
  if (lean) around(6, lean, (dx, dy) => done.put('DE CD', sx + dx * 5.5, top + 2 + dy * 5));
  return done;
}

function worm(pose: Pose): Pix {
  const pix = new Pix(48, 42);
  const sway = Math.sin(phase(pose)) * 2;
  const [hx, hy] = acting(pose, [27 + sway, 17 + pose[1]], [21, 12], [35, 25], [31, 20]);
  const spine = [23, 39, 25 - sway, 31, hx - 14, hy + 3, hx, hy];
  for (let n = 0; n <= 6; n++) {
    const [x, y] = along(spine, n / 6);
    if (n % 2) pix.put('w... mmw. .lmm ..ll', x - 8, y - 5);
    pix.ball(x, y, 5.8, 5, cycle(['hUTTS', 'nopqT'], n));
  }
  const gape = acting(pose, 4, 5, 6, 3);
  over(pix, (head) => head.ball(hx + 1, hy, 7, gape + 3, 'hUTTS'));
  pix.oval(hx + 3.5, hy, gape * 0.7 + 1, gape + 1, 'o').oval(hx + 4, hy, gape * 0.7, gape, 'k');
  around(8, 0.4, (dx, dy) =>
    pix.line(
      hx + 3.2 + dx * gape * 0.8,
      hy - 0.5 + dy * gape,
      hx + 3.4 + dx * gape * 0.5,
      hy - 0.5 + dy * gape * 0.65,
      'w',
    ),
  );
  over(pix, (heap) => {
    for (const dx of [-8, 8, -3, 3]) heap.ball(24 + dx, 40.5, 4.5, 3.4 + Math.sin(phase(pose) + dx) * 0.7, 'jOlm');
  });
  return pix.rect(0, 41, 48, 1, '.').outlined('k');
}

export const GLASSDUNE: Creatures = {
  dune_scarab: scarab,
  glass_scorpion: scorpion,
  tomb_priest: priest,
  sand_worm: worm,
};
