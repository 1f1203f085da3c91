// Azure Reef's boss: a kraken in a coral diadem, risen from a whirlpool.
import { Pix, grid, noise } from '../pix';
import { type Path, along, limb, mirrored, over, polygon } from '../strokes';
import { type Pose, acting, phase } from './poses';

const SKIN = 'ABBCCD';

const EYES = mirrored(
  grid(`
    DDD.........
    AADDD.......
    kkAADDD.....
    kzwkkAADD...
    kzzzkykkAC..
    kyzzkzzykA..
    Akyykyykk...
    .AkkkkkA....
    ..CCCC......`),
  'D',
  'C',
);

const MARKINGS = mirrored(
  grid(`
    ..........v
    ..........I
    ......I....
    ...........
    .....vI...v
    .....II..vI
    ..I......vI
    ..........I
    .vI...I....
    .II........
    ..........I
    ....I......`),
);

const DIADEM = mirrored(
  grid(`
    ......S...S
    .S....q.S.q
    .q..S.qqp.q
    Sqp.q..qp.q
    .qpqp..qpvw
    ..qpp.qpvww
    ...zzzzy5vv
    ..zyyIyyy44
    ..xxxxxxxxx`),
  'Sqz',
  'qpy',
);

function tentacle(pix: Pix, path: Path, girth: number, ramp: string): void {
  over(pix, (arm) => {
    limb(arm, path, girth, 0.8, ramp);
    for (let t = 0.2; t < 0.9; t += 0.085) {
      const [x, y] = along(path, t);
      arm.put(t < 0.6 ? 'wE Eo' : 'E', x - 0.5, y + girth * (1 - t) * 0.3 - 1);
    }
  });
}

export function motherUndertow(pose: Pose): Pix {
  const [lean, crouch] = pose;
  const pix = new Pix(92, 72);
  const [x, y] = [46 + lean, 28 + (lean ? -crouch * 1.5 : crouch)];
  pix.oval(46, 62, 37, 9, (i, j) => {
    const swirl = Math.hypot((i - 45.5) / 37, (j - 61.5) / 9);
    return swirl > 0.88 ? (noise(i >> 1, j, pose[2] + crouch + 2) > 0.4 ? 'w' : 'v') : swirl > 0.7 ? 't' : 's';
  });
  for (const side of [-1, 1]) {
    const wave = Math.sin(phase(pose) + side) * 3;
    const out = (path: Path) => path.map((value, n) => (n % 2 ? value : 46 + side * value));
    const raised = acting(
      pose,
      [16, 60, 46, 52, 12 + wave, 28, 30, 8 + wave, 40, 24, 29, 26 + wave],
      [16, 60, 44, 46, 24, 26, 44, 2, 20, 0, 19, 12],
      [14, 58, 18, 26, 36, 28, 42, 48, 34, 66, 40, 62],
      [16, 60, 30, 44, 20, 26, 44, 22, 40, 42, 33, 42],
    );
    tentacle(pix, out(raised), 5, 'AABBC');
  }
  over(pix, (head) => {
    polygon(head, [x, y - 21, x + 20, y - 7, x + 10, y + 6, x - 10, y + 6, x - 20, y - 7], (i) =>
      (i - x + 40) % 3 ? (i < x ? 'D' : 'C') : 'B',
    );
    over(head, (mantle) => mantle.ball(x, y + 17, 13, 12, 'ABBCC').ball(x, y - 1, 14.5, 19, SKIN));
    head.ball(x, y + 16, 14, 9, 'BBCCC');
    head.put(MARKINGS, x - 11, y - 17);
  });
  for (const [reach, side] of [
    [1, -1],
    [1, 1],
    [0.5, -1],
    [0.5, 1],
  ] as const) {
    const wave = Math.sin(phase(pose) + reach * 5 + side) * 2.5;
    const at = (out: number) => 46 + side * out * reach;
    const curl = reach < 1 ? [at(20), 76, at(44), 68, at(34) + wave, 61] : [at(24), 74, at(42), 56, at(28), 50 + wave];
    tentacle(pix, [x + side * 10 * reach, y + 23, at(12), 60, ...curl], 4.6, SKIN);
  }
  pix.put(lean ? EYES.swapped('zy', 'qp') : EYES, x - 11, y + 10);
  pix.put(
    lean ? '.kkkkkk. kwkwwkwk knnoonnk knoppnnk kwnwwnwk .kkkkkk.' : '..kkkk.. .kwkkwk. kkwnnwkk .kkkkkk.',
    x - 3,
    y + 19,
  );
  return over(pix, (diadem) => diadem.put(DIADEM, x - 10, y)).outlined('k');
}
