// Azure Reef's monsters, facing right.
import { Pix, cycle, noise } from '../pix';
import { along, around, limb, over, zigzag } from '../strokes';
import { type Creatures, type Pose, acting, phase, stride } from './poses';

const CONCH = `
  w..............
  wmm..w.........
  .mEEmmm...w....
  .lmCwwEEmmm....
  ..CwwmmCDEEmm..
  .wmwmmCwwmDEEm.
  ..EEmCwwmmmmDE.
  ..CDCwwmmmmmmll
  ...CEEmmmmmmlO.
  ...lDEEEmmllOj.
  ..wlOCDDEEDDC..
  ....OjjCCCCB...`;

const CLAW = `
  ...vv...u..
  ..vwuu..ut.
  .vwuut..uut
  .vuuut..uts
  vvuuutw.uts
  vuuuutt.tts
  vuwuuuttuts
  uu4uuuuttts
  uuuuuwtttss
  tuuut4tttsr
  .tttttttss.
  .stttssssr.
  ..sssssrr..`;

function crab(pose: Pose): Pix {
  const [lean, crouch] = pose;
  const pix = new Pix(48, 28);
  const [x, y] = [22 + lean, 19 + Math.min(crouch, 1)];
  for (const [n, reach] of [-11, -6, -1, 5].entries()) {
    const swing = stride(pose, n * 2);
    const foot = [22 + reach + swing * 1.5, 26.5 - Math.max(0, swing)];
    over(pix, (leg) => limb(leg, [x + reach / 3, y + 1, x + reach - 2, y - 1, ...foot], 1.6, 0.8, 'opq'));
  }
  over(pix, (body) => body.ball(x + 1, y, 7, 4.5, 'oppqS'));
  over(pix, (shell) => shell.put(CONCH, x - 14, y - 11));
  pix
    .put(lean ? 'pp...pp wwk.kww wwk.kww .q...q. .p...p.' : 'www.www wwk.wwk wwk.wwk .q...q. .p...p.', x, y - 9)
    .put('n.n .n.', x + 2, y - 1);
  const [cx, cy] = acting(pose, [x + 7, y - 6], [x + 9, y - 13], [x + 9, y - 4], [x + 8, y - 6]);
  over(pix, (claw) => limb(claw, [x + 5, y + 2, cx + 3, cy + 10], 2, 2, 'opq').put(CLAW, cx, cy));
  return pix.outlined('k');
}

function urchin(pose: Pose): Pix {
  const pix = new Pix(36, 32).ball(18, 30, 9, 4, 'GHHI').rect(0, 31, 36, 1, '.');
  const r = acting(pose, 7, 6, 8, 7);
  const y = 21 + pose[1] / 2;
  const reach = acting(pose, 12.5, 9.5, 15, 11);
  over(pix, (body) => {
    around(13, -Math.PI / 2, (dx, dy, n) => {
      const far = reach + Math.sin(phase(pose) + n * 2.4);
      if (dy < 0.7) limb(body, [18, y, 18 + dx * far, y + dy * far], 2.8, 0, (t) => (t > 0.8 ? 'Ew' : 'BCD'));
    });
    body.ball(18, y, r, r, 'AABBC');
    around(5, 2.2, (dx, dy) => body.put(dx < 0.5 ? 'E. .C' : '.', 16 + dx * 4.5, y - 1 + dy * 4.5));
  });
  pix.put(acting(pose, 'k....k zk..kz zz..zk', '...... zz..zz ......', 'k....k zk..kz wz..wz'), 17, y - 3);
  return pix.put(acting(pose, '.qq. qnnp .po.', 'qqpp', '.qqq. qnknp qkkkp .ppo.'), 18, y + 1).outlined('k');
}

function jelly(pose: Pose): Pix {
  const [lean, crouch] = pose;
  const pix = new Pix(36, 36);
  const [x, y] = [18 + lean / 2, 18 + crouch];
  const flare = acting(pose, 1, 0.5, 2.2, 1.4);
  for (const [n, offset] of [-5, -2, 2, 5].entries()) {
    const wave = Math.sin(phase(pose) + n * 1.7) * 4;
    const path = [x + offset, y, x + offset + wave, y + 5, x + offset * flare - wave, y + 8];
    limb(pix, [...path, x + offset * flare * 1.2, y + 11 + (n % 3 ? 3 : 0)], 1.1, 0, n % 3 ? 'DEw' : 'uvw');
  }
  const rx = 8.5 + crouch * 0.6;
  over(pix, (bell) => {
    bell.ball(x, y - 1, rx, 9.5 - crouch, lean > 2 ? 'yzzww' : 'CDDEE').rect(0, y, 36, 12, '.');
    for (let n = -2; n <= 2; n++) bell.ball(x + n * rx * 0.42, y, 2.2, 1.8, 'uvw');
  });
  pix.put('..ww .w.. w...', x - 6, y - 8 + crouch).put('.z. zwz .z.', x, y - 9 + crouch);
  const done = pix.put(lean ? 'AA..AA .A..A.' : 'wA..wA AA..AA', x - 1, y - 5).outlined('A');
  if (lean > 0)
    for (const side of [-1, 1])
      zigzag(done, [x + side * 10, y - 6, x + side * 14, y - 2, x + side * 11, y, x + side * 15, y + 5], 'z');
  return done;
}

const EEL_HEAD = `
  ..IIIII.....
  .IIIkkIIII..
  IIHHzwkHHIIk
  HHHHHHHHHHHH`;

function eel(pose: Pose): Pix {
  const pix = new Pix(52, 30);
  const wave = Math.sin(phase(pose)) * 3;
  const [hx, hy] = acting(pose, [29, 11 + pose[1]], [23, 9], [38, 17], [33, 14]);
  const spine = [8, 22 + wave, 14, 34 - wave, 20, 15 + wave, 42, 40, hx - 14, hy + 6, hx + 1, hy + 3];
  limb(
    pix,
    spine.map((value, n) => value - (n % 2 ? 2.5 : 1.2)),
    1,
    3.2,
    (t) => cycle(['q', 'y'], Math.floor(t * 18)),
  );
  limb(pix, spine, 1, 3.8, 'zGHHI');
  for (let n = 2; n < 14; n++) {
    const [x, y] = along(spine, n / 14);
    pix.dot(x - 1, y - 2 + noise(n, 1) * 2, 'F');
  }
  pix.put(EEL_HEAD, hx - 1, hy - 1);
  const jaw = 'HHHnnwnwn.w. GHHnno...... GHHnoo...... .GHHnwo.w... ..Gzzzzzzy..';
  return pix.put(pose[0] ? jaw : 'HHHkwkkwkkw. GHzzzzzzzy.. .Gzyyy......', hx - 1, hy + 3).outlined('k');
}

export const REEF: Creatures = { shell_crab: crab, spit_urchin: urchin, drift_jelly: jelly, reef_eel: eel };
