// Greenwood's monsters, facing right.
import { type Pose, addCreatures } from './creatures/poses';
import { Pix, cycle, grid } from './pix';
import type { Sheet } from './sheet';

function slime([lean, crouch, step]: Pose): Pix {
  const [rx, ry] = [8 + crouch, 6.5 - crouch];
  const floor = 27 - (step < 0 ? 0 : cycle([0, 1, 4, 2], step)) - (lean > 2 ? 3 : 0);
  const [x, top] = [14 + lean, floor - ry * 2 + 1];
  const pix = new Pix(28, 28).ball(x, floor - ry + 1, rx, ry, 'HHIII').rect(0, floor, 28, 2, '.');
  pix.rect(x - rx + 2, floor - 1, rx * 2 - 4, 1, 'G').put('.vw vv. v..', x - rx + 2, top + 3);
  pix.put(
    `
    ...w.....
    ..wzw....
    ..fwfee..
    .feeeeddd
    fedeedcdc
    d.cdd.c..`,
    x - 5,
    top - 3,
  );
  return pix
    .put(lean ? 'kk..kk .k..k. ...... .nwwn. .noon.' : 'wk..wk kk..kk ...... ..GG..', x - 1, top + ry - 1)
    .outlined('k');
}

function capling([lean, crouch, step]: Pose): Pix {
  const pix = new Pix(28, 26);
  const stride = step < 0 ? 0 : cycle([1, 0, -1, 0], step);
  pix
    .put('Ll. jjj', 10 + stride * 2, 23 - Math.max(0, stride))
    .put('ml. OOj', 15 - stride * 2, 23 - Math.max(0, -stride));
  const y = 11 + crouch;
  pix
    .ball(14 + lean / 2, 19 + crouch / 2, 6, 5, 'lmmmw')
    .put(lean ? 'kk.kk .k.k. ..... .non.' : 'k...k k...k E.h.E', 13 + lean / 2, y + 7 - Math.max(0, crouch) / 2);
  const cap = `
    .......qqqppp.......
    .....qqwwqppppp.....
    ...qqqwwwmpppwmpo...
    ..qqqqqmmppppmmppo..
    .qwwqppppppppppppoo.
    .qwmppppwwmppppwmoo.
    qpppppppwmmpppommooo
    ppppppppppppoooooonn
    .oooooooooooooonnnn.
    ...IvIHIvIHIvIHHH...`;
  pix.put(cap, 4 + lean, y - 5);
  const done = pix.outlined('k');
  return lean > 2 ? done.put('I...v ..... ..v.. ....I I....', 23, 14) : done;
}

function legs(pix: Pix, hips: readonly number[], y: number, step: number, shades: string): void {
  for (const [n, hip] of hips.entries()) {
    const phase = step + cycle([2, 0, 0, 2], n);
    const [swing, lift] = step < 0 ? [0, 0] : [cycle([2, 0, -2, 0], phase), cycle([0, 0, 0, 1], phase)];
    const colour = shades.charAt(n < 2 ? 0 : 1);
    const foot = pix.h - 2 - lift;
    for (const dx of [0, 1]) pix.line(hip + dx, y, hip + dx + swing, foot, colour);
    pix
      .line(hip + 2, y, hip + 1 + swing, foot - 1, colour)
      .rect(hip + swing, foot, 3, 1, n < 2 ? colour : shades.charAt(2));
  }
}

const BOAR = grid(
  `
    .......f....f.............
    ...f...ed..fe...f.........
    ...ed.eddc.edc.ed.........
    ..cddcdccdcddcceddc.ji....
    ..icbcjjcbjjcbcdcbcjTi....
    .ijjjjjjjjjjjjbjjijjih....
    iijjjijjjijjjjjihijjjii...
    hiijiiijiiijiiihijkkiiji...
    .iiiiiiiiiiiiiihijzkiiijjET
    .hiiiiihiiiihiihiiiiiwhiiTg
    .hhiiihiiiihiiihhiiihwhiiTU
    .hhhihhhihhhhihhghihw5ghhU.
    ..hhhhhhhhhhhhhhghw55ggg...
    ...gghhhhhhhhhgg.gghhhh....`,
);

function boar([lean, crouch, step]: Pose): Pix {
  const pix = new Pix(38, 26);
  legs(
    pix,
    [12, 22, 8, 18].map((x) => x + Math.sign(lean)),
    19,
    step,
    'gh1',
  );
  return pix.put(BOAR, 6 + lean, 8 + Math.min(crouch, 1)).outlined('k');
}

const WOLF = grid(
  `
    ........3CC3C....
    ..BCCCCCCC3CCC3..
    .BCCBBCCBBCCC34..
    BCBBBBBBBBBCB344.
    BBBBBBBBBBBBB445.
    BBBBABBBBBABB454.
    ABBBAABBBBABB44..
    .ABBA.AAAAABB3...
    ..AA.......AA....`,
);
const WOLF_HEAD = `
  .C...C......
  .CC..CB.....
  .CEC.CBB....
  CCCCCCCB....
  CCCCBBCCB...
  CCBBAzwBCC3k
  BCBBBAB33443`;

function wolf([lean, crouch, step]: Pose): Pix {
  const pix = new Pix(42, 28);
  const [x, y] = [10 + lean, 13 + crouch];
  legs(
    pix,
    [14, 25, 10, 21].map((hip) => hip + Math.sign(lean)),
    19,
    step,
    'AB4',
  );
  pix.put(
    crouch > 0
      ? `
        ........
        54C.....
        44CCCC..
        .3BBCCCB
        ..ABBBBB
        ....AAA.`
      : `
        54......
        443C....
        .3CCC...
        .BBCCC..
        ..ABBCCB
        ...AABBB`,
    x - 7,
    y - 2,
  );
  const [hx, hy] = [x + 14, y - 5 + Math.max(0, crouch - 1) * 2];
  pix.put(WOLF, x, y).put(WOLF_HEAD, hx, hy);
  return pix
    .put(
      lean
        ? `
        BBB344nwnw.w
        .B344nno....
        ..3444wow...
        ....33443...`
        : `
        BBB3444kwk4.
        .B344443....
        ..343.......`,
      hx,
      hy + 7,
    )
    .outlined('k');
}

export function addMonsters(sheet: Sheet): void {
  addCreatures(sheet, { moss_slime: slime, capling, thorn_boar: boar, dusk_wolf: wolf });
}
