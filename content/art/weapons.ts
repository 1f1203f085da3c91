// Weapons as the hero holds them: pointing right, with the pivot at the grip.
import { grid } from './pix';
import type { Sheet } from './sheet';

const WEAPONS: Record<string, { grip: number; rows: string }> = {
  training_sword: {
    grip: 2,
    rows: `
      ...j...........
      ...j...........
      ...jmmmmmmmmm..
      jhhjlllllllllll
      ...iOOOOOOOOj..
      ...i...........
      ...i...........`,
  },
  training_spear: {
    grip: 5,
    rows: `
      ................55...
      ...............p5w5..
      jjjmmjjjjjjjjjjp55554
      ...............o343..
      ................33...`,
  },
  training_maul: {
    grip: 2,
    rows: `
      .........lmlll
      .........34443
      .........jOOOj
      jhhjjjjjjjOOOj
      .........jOOOi
      .........23332
      .........iiiih`,
  },
  thorn_blade: {
    grip: 2,
    rows: `
      ...d..f...f.....
      ...cfFFfFFFfFf..
      phhpeeeeeeeeeefF
      ...cddcdddcddd..
      ...c....d...d...`,
  },
  boar_spear: {
    grip: 5,
    rows: `
      ..............w........
      ..............5.ww5....
      3iimmiiiiiiipoyw5555554
      ..............4.4443...
      ..............5........`,
  },
  oakheart_maul: {
    grip: 2,
    rows: `
      ...........fe....
      .........jllejjj.
      .........zyyyyyx.
      .........ijpjpih.
      yhhiiiiiiijqppih.
      .........ijjpiih.
      .........yyxxxxx.
      .........hiihhhh.
      ...........h.....`,
  },
  moonlit_saber: {
    grip: 2,
    rows: `
      ...z...........vw
      ...y.......vvwwu.
      DBBzwwwwwwwwvuu..
      ...yuuuuuuuut....
      .xyx.............`,
  },
  copper_sword: {
    grip: 2,
    rows: `
      ...I...........
      ...H...........
      ...HSSwSSSSSS..
      ThhHTTTTTTTTTSS
      ...GUUUUUUUUU..
      ...G...........
      ...G...........`,
  },
  coral_cutlass: {
    grip: 2,
    rows: `
      ...z..q...q....Sw
      ...y.qq..qq.SSEEq
      wtszSSSSSSSEEqqp.
      .y.yqqqqqqqqppo..
      ..yx.pppppp......`,
  },
  tide_trident: {
    grip: 5,
    rows: `
      ................vvvww..
      ...............vu......
      ...............ut......
      zHHzyHHHHHHHHHzyuvvvvww
      ...............ut......
      ...............tt......
      ................tuuuv..`,
  },
  anchor_maul: {
    grip: 3,
    rows: `
      ...........w4....
      ..........w4443..
      .............443.
      .....5........43.
      543..4........432
      4.344I44444I44432
      322..3........322
      .....2........32.
      .............322.
      ..........43322..
      ...........32....`,
  },
  storm_edge: {
    grip: 2,
    rows: `
      ..zz....z........
      ...z...zz...z....
      ...ywwwwzwwwzww..
      vrsv888z8z8z8z88w
      ...yssszsszssss..
      ...x...y..y......
      ..xx.............`,
  },
  thunder_lance: {
    grip: 5,
    rows: `
      ..........8.............
      ..........87...wz.......
      ..........87..wzzz.wz...
      zsszytttttv7zzzyzzzzzzww
      ..........70.zy..zyy....
      ..........70.y...y......
      ..........0.............`,
  },
  glacier_hammer: {
    grip: 2,
    rows: `
      ...........w....
      ..........wvu...
      .........wwvvu..
      .........wvvuut.
      .........898877.
      vss000000vwvuutv
      .........777006.
      .........vvuuts.
      .........uuutts.
      ..........uts...
      ...........s....`,
  },
  sunglass_scimitar: {
    grip: 2,
    rows: `
      ..I..........w..w
      ...H......wwwzzzq
      zonHwwwwwwzzzzyq.
      ...Gqqyyyzzyyqp..
      ..G...ppqqqqp....`,
  },
  scorpion_glaive: {
    grip: 5,
    rows: `
      ...............vwwv...
      ..............vIIIvwv.
      ..............IHG.HIvw
      I22zy22222222zyH....DE
      ..............x.....Cw
      ...................D..
      ......................`,
  },
  obelisk_maul: {
    grip: 2,
    rows: `
      .........z..........
      .........z3333333...
      .........z3z33z33zz.
      zhhzyhhhhy222z22zzyw
      .........y2y22y22yx.
      .........x1111111...
      .........x..........`,
  },
};

export function addWeapons(sheet: Sheet): void {
  for (const [key, { grip, rows }] of Object.entries(WEAPONS)) {
    const pix = grid(rows).padded(1).outlined('k');
    sheet.add(`weapon/${key}`, pix, Math.floor(pix.h / 2), grip + 1);
  }
}
