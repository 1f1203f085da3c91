// Icons of scrolls and relics.
import { icon } from '../icons';
import type { Pix } from '../pix';

const SCROLL = icon(`
  .wwwwwwwwwwww.
  jmmmmmmmmmmllj
  .OOOOOOOOOOjj.
  ..aabbbbbbbc..
  ..abbbbbbbbc..
  ..abbbbbbbbc..
  ..abbbbbbbbc..
  ..abbbbbbbbc..
  ..abbbbbbbbc..
  ..abbbbbbbbc..
  ..abbbbbbbcc..
  .wwwwwwwwwwww.
  jmmmmmmmmmmllj
  .OOOOOOOOOOjj.`);

/** Each has its own sign as well as its own colour. */
const scroll = (paper: string, sign: string) => SCROLL.swapped('abc', paper).put(sign, 4, 4);

export const CHARMS: Record<string, Pix> = {
  scroll_ember: scroll('ong', '...q.... ...qq.q. .q.qyqq. .qqyzyq. .qyzzzyq .qyzwzyq ..qzwzq.'),
  scroll_tempest: scroll('BAk', '....wzz. ...wzy.. ..wzy... .wzzzzz. ...zzy.. ...zy... ..zy.... ..y.....'),
  scroll_mending: scroll('dcb', '........ ...ww... ...wF... .wwwFFF. .wFFFff. ...Ff... ...Ff...'),
  scroll_spring: scroll('tsr', '...w.... ...wv... ..wvvu.. ..wvvu.. .wvvvuu. .vwvvuu. .vvuuuu. ..uuuu..'),
  scroll_bark: scroll('ihg', '........ .mmmlll. .mlOjOl. .mljfjl. .mlOeOl. ..lOjl.. ...ll...'),
  scroll_mirror: scroll('321', '..zzzy.. .zvwvuy. .zwvuvy. .zvuvuy. .yuvuux. ..yyxx.. ...yx... ...yx...'),
  scroll_roots: scroll('cba', '..f..f.. ...fe... ...ll... ..lllO.. .l.lO.O. l..l.O.O l.l..O.. ..l...O.'),
  scroll_frost: scroll('srk', '...w.... .v.w.v.. ..vwv... wwwuwww. ..vwv... .v.w.v.. ...w....'),
  thorn_crown: icon(`
    ......F.......
    ..F...fe...F..
    ..fe..ed..fd..
    F.ed.jedi.ed.f
    fejdjihhhijdfd
    .ji........ih.
    jih........hih
    jedi..qp..iedh
    .ijjiqSpojiih.
    ..hedippoedh..
    ..f.hhoohh.f..
    .F..........f.`),
  leech_pearl: icon(`
    .....zzyy.....
    ....z....x....
    .....zyyx.....
    ...z.zyyx.x...
    ..zyEEqqppyx..
    ..zEwwqpppox..
    ..EEwqppppoo..
    ..qqqpppnpoo..
    ..qppppnnnon..
    ..pppppnnnon..
    ...ppoooonn...
    ....oonnnn....
    ......po......
    ......on......`),
  gale_feather: icon(`
    ..........vww.
    ........vvwwI.
    ..ww...vvwwIH.
    .w..w.vvwwIIH.
    ....wvvwwIH...
    .www.vwwIIH...
    ....vvwIIH....
    ....vwIH...ww.
    ...vwIIH.....w
    ...wIH..wwwww.
    ..zy..........
    .zy...........
    .y............
    y.............`),
  hourglass_shard: icon(`
    .zzzzzyyyyxx..
    ..xxxxxxxhh...
    ..vw555..u....
    ..vzzzzy.u.w..
    ...vzzyyu..vu.
    ....vzyu....u.
    .....zu.......
    ....v.yu......
    ...vw.y.u.v...
    ..vw.zzy.u....
    ..vzzzyyyu....
    ..zzzzyyyx....
    .zyyyyyyxxxh..`),
  fury_idol: icon(`
    .w..........5.
    .wm.qqpppo.ml.
    ..mqqppppool..
    ..qkkppppkko..
    ..qzwkppkwzo..
    ..pzzkqokzzn..
    ..pppqqoopon..
    ..pkwkwwkwkn..
    ..pkkkkkkkkn..
    ..opwkwwkwon..
    ...oooooonn...
    ...zyyIyyxx...
    ..zyyyyyyxxh..`),
  anglers_knot: icon(`
    ...mmm..mml...
    ..ml.lmml.lO..
    ..mO.mllO.lO..
    ...llOmlOOj...
    .....qppo.....
    ....ww5443....
    .......54.....
    .......54.....
    ..w....54.....
    ..55...54.....
    ..54w..54.....
    ..54...43.....
    ...445543.....
    ....3332......`),
};
