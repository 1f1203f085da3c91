// The emotes: each a small picture in a speech bubble.
import { type Pix, grid } from './pix';

const BUBBLE = `
  ..wwwwwwwwwwwwww..
  .wwwwwwwwwwwwwwww.
  ${'wwwwwwwwwwwwwwwww5 '.repeat(12)}
  .wwwwwwwwwwwwwww5.
  ..55555www555555..
  ........w5........
  ........5.........`;

/** Features on a round face of 12 pixels, in three shades from dark to light. */
function face(features: string, shades = 'xyz') {
  const head = grid(`
    ...xxxxxx...
    ..xzzzzzzx..
    .xzzzzzzzzx.
    ${'xzzzzzzzzzyx '.repeat(5)}
    xyzzzzzzzyyx
    .xyzzzzzyyx.
    ..xyyyyyyx..
    ...xxxxxx...`);
  return head.swapped('xyz', shades).put(features, 2, 3);
}

const PICTURES: Record<string, Pix> = {
  wave: grid(`
    ....U.U.U..t
    t..USUSUSU.t
    t..USUSUSUU.
    ...USUSUSUSU
    .U.USSSSSUSU
    USUUSSSSSSSU
    USSUSSSSSSTU
    .USSSSTTSSTU
    ..USSSSSSTU.
    ...UTSSSTTU.
    ....sttttss.
    ....ssssss..`),
  laugh: face(`
    .g....g.
    g.g..g.g
    ........
    .gggggg.
    .gwwwwg.
    ..gppg..
    ...gg...`),
  love: grid(`
    ..ooo..ooo..
    .oqqpoopppo.
    oqwqpppppppo
    oqqppppppppo
    opppppppppoo
    .opppppppoo.
    ..opppppoo..
    ...opppoo...
    ....opoo....
    .....oo.....`),
  cheer: grid(`
    p....xx....t
    .p..xzzx..t.
    ....xzzx....
    xxxxzzzzxxxx
    xzzzzwzzzzyx
    .xzzzzzzzyx.
    ..xzzzzzyx..
    ..xzzzzzyx..
    .xzzyxxzyyx.
    .xzyx..xyyx.
    .xxx....xxx.`),
  yes: grid(`
    ..........cc
    .........cec
    ........ceec
    cc.....ceec.
    cec...ceec..
    ceec.ceec...
    .ceeceec....
    ..ceeec.....
    ...cec......
    ....c.......`),
  no: grid(`
    .oo....oo.
    oqpo..oqpo
    opppoopppo
    .oppppppo.
    ..oppppo..
    ..oppppo..
    .oppppppo.
    opppoopppo
    oppo..oppo
    .oo....oo.`),
  alert: grid(`
    .oo.
    oqpo
    oqpo
    oqpo
    oppo
    oppo
    .oo.
    ....
    .oo.
    oqpo
    oppo
    .oo.`),
  think: grid(`
    ..ssss..
    .suuuts.
    sutsstts
    sss..sts
    ....stts
    ...stts.
    ..stts..
    ..ssss..
    ........
    ...ss...
    ..suts..
    ...ss...`),
  cry: face(`
    ........
    ggg..ggg
    .t....t.
    .u....u.
    .u.gg.u.
    .tg..gt.
    .t....t.`),
  angry: face(
    `
    k......k
    .kk..kk.
    .wk..kw.
    ........
    ..kkkk..
    .k....k.`,
    'npq',
  ),
  sleep: grid(`
    ......ssssss
    ......ssssss
    .........ss.
    ........ss..
    .......ss...
    ......ssssss
    ttttt.ssssss
    ...t........
    ..t.........
    .t..........
    ttttt.......`),
  dance: grid(`
    .......BBBB.
    ...BBBBCCCB.
    ...BCCCBBBB.
    ...BBBB...B.
    ...B......B.
    ...B......B.
    ...B....BBB.
    .BBB...BDCB.
    BDCB...BCCB.
    BCCB....BB..
    .BB.........`),
};

export const EMOTES = Object.fromEntries(
  Object.entries(PICTURES).map(([key, picture]) => {
    const bubble = grid(BUBBLE).put(picture, (18 - picture.w) >> 1, (16 - picture.h) >> 1);
    return [key, bubble.padded(1).outlined('k')];
  }),
);
