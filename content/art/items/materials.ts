// Icons of what is mined, felled or taken from monsters.
import { icon } from '../icons';
import { TIMBER } from '../item-icons';
import type { Pix } from '../pix';

const ORE = icon(`
  ......ab......
  .....aabc.....
  ..44.abbc43...
  .4444abbc332..
  .44ab3bcc3ab2.
  443abc332abbc.
  433bcc322abcc1
  333332222bcc21
  3322ab22222111
  .222bcc121111.
  ..1111111.11..`);

export const MATERIALS: Record<string, Pix> = {
  copper_ore: ORE.swapped('abc1234', 'SqUghJK'),
  silver_ore: ORE.swapped('abc1234', 'w98k160').put('.w. www .w.', 11, 1),
  palm_timber: TIMBER.swapped('abcd', 'lOjh').put('h... .h.. ..h. ...h', 8, 3).put('fe.ef .fed. e.d.c', 2, 2),
  pine_timber: TIMBER.swapped('abcd', 'wihg').put('..H.. .HHG. ..G.. HHGGa', 10, 10),
  acacia_timber: TIMBER.swapped('abcdmlOj', 'KJ21Tqpo').put('.z. zyz .z.', 3, 3),
  bramble_heart: icon(`
    ...F......f...
    ..qqe..ppe....
    .qSqedppppoo..
    qSqqpedpppooof
    qqqpppedzpoed.
    FeppppzwedddoF
    .eddppzzyoonn.
    .ppeddpyooonn.
    ..pppeddeonn..
    ...poooodddf..
    ....ooonnn....
    .....onnn.....
    ......nn......`),
  crab_shell: icon(`
    .w............
    .wmm..w.......
    ..mEEmmm...w..
    ..mCwwEEmmm...
    ..CwwmmCDEEm..
    .wwwmmCwwmDEm.
    ..EEmCwwmmmmD.
    ..CDCwwmmmnnol
    ...CEEmmmnnnoS
    ...lDEEEnnnopS
    ..wlOCDDnnopS.
    ....OjjCoppS..
    .......SSSS...`),
  urchin_spine: icon(`
    .....w......ww
    .....E.....Ew.
    ....DE....DE..
    ....DC...DDC..
    ...DCB..DDC...
    ...DCB.DDC....
    ...CB.DDC...Ew
    ..DCBDCB..DDE.
    ..CBDCB.DDCC..
    ..CDCBDDCCB...
    .BCCBCCBB.....
    BCBBBBA.......
    BBBAA.........
    .AA...........`),
  jelly_glow: icon(`
    .z..........z.
    ....EEEEE.....
    ..EEwwEEEDD...
    .EEwwEzzEEDD..
    .EwEEzwwzEDDC.
    .EEEEzwwzDDDC.
    .EEEEEzzDDDCC.
    .vwvuvwuvvutu.
    ..vu.vu.uu.t..
    ...E..D..D....
    ..E...D...D..z
    ..E..D....D...
    z..E..D..D....`),
  eel_skin: icon(`
    ...qyqyqyq....
    ..IIIIIIIIHq..
    .IIFHHFHHHHHy.
    .zzzzzzzyGHFHq
    ........GHHHG.
    ..qyqyqIIHHGz.
    .yIIIIIHFHGz..
    qIHFHHHGGzy...
    .IHHGzzzy.....
    .HHFHqyq......
    .zGHHIIIIIqy..
    ..zzGGHHFHHHIq
    ....zzzyyyy...`),
  coral_shard: icon(`
    ......Sq......
    ..Sq..qp...S..
    ..qp..qp..Sq..
    S.qp.Sqp..qp..
    qpqp.qpo.qpo..
    .qppqqp.qpo.Sq
    ..opqppqpo.qpo
    ....qpppoqppo.
    .Sq.qppopoo...
    ..qpqppo......
    ...oqpoo......
    ....qpoo......
    ...5ww543.....`),
  undertow_pearl: icon(`
    ....DDCCCB....
    ..DDCBCCBCBB..
    .DCBCBAABCBBA.
    .DCBAAAAAABBA.
    DCBAAwwvvAABBA
    DCBAwwwvvuABBA
    .CBAwwvvvuABA.
    ..BAvvvvuuAA..
    .EEDvvvuutDCC.
    EDEEEuuutDDCCB
    DCDEEEEDDDCBCB
    .CBDCDCCBCBBA.
    ...BBBBBAAA...`),
  frost_core: icon(`
    ......w.......
    ..w..wvu...w..
    ..vwwwvuuvvu..
    ...wvvvvuuu...
    ..wvvwwvvuut..
    .wwvwwwwvuutt.
    wvvvwwwwvuttts
    .uuvvwwvutsss.
    ..uuuvvuutss..
    ...uuuuttss...
    ..vuttutssts..
    ..u..tts...s..
    ......s.......`),
  storm_essence: icon(`
    .....lOOj.....
    ....998877....
    .....8..0.....
    ...88777700...
    ..8w666zz160..
    .8w666zz11160.
    .8666zwzzz110.
    .866116zy1110.
    .76611zy111r0.
    .70111y11rr06.
    ..701111rr06..
    ...00000666...`),
  harpy_feather: icon(`
    ...........Eww
    .........EEwE.
    .......DDEwEE.
    ......DDDwCD..
    .....DDDwCCB..
    .....CDwCCB...
    ...D.DwCB.....
    ...DDwCCBB....
    ...CwCCBB.....
    ...wBBB.......
    ..5...........
    .5............
    4.............`),
  shaman_bead: icon(`
    ....jjjiii....
    ..jj......ii..
    .qp........qp.
    .po........po.
    ..wm......wm..
    ..ml.vIIH.ml..
    ...ivwIIHHi...
    ...vIIaaHHG...
    ...IIaFFaHG...
    ...IIHaaHGG...
    ....HHHGGG....
    .....GGGa.....
    .....p..p.....
    .....w..w.....`),
  roc_plume: icon(`
    .........zzzww
    .......zzzzwzy
    .....u.uzzwzyy
    ....uuuuuwzyy.
    ...uuuutwtsy..
    ...uuttwtss...
    ..uuttwzzzs...
    ..uttwtszr..z.
    ..ttwssr...zy.
    ..twssrr..zzzy
    ..wsrr.....zy.
    .zy........y..
    zy............
    y.............`),
  scarab_wing: icon(`
    .........zzzy.
    ......zzzvuuty
    ....zzvwuuttsy
    ...zvwuuIttssx
    ..zvuuIHttssx.
    ..zuuIHttssrx.
    .zuuIHttsCrx..
    .zuIHttsCBx...
    .ztHtssCBx....
    zuttssBxx.....
    ztssrxx.......
    yyxxx.........`),
  glass_stinger: icon(`
    ....EEEDD.....
    ..vEwwEDDCC...
    .vwEwEDDDCCw..
    vwIHEDDDCCBww.
    vIHG.DCCBB.vw.
    .HG...BB...vw.
    vwIH.......vI.
    vIHG......vI..
    .HGG.....vI...
    .vwI..........
    .IHG....f.....
    .......fFe....
    ........e.....`),
  tomb_linen: icon(`
    ...wwwww55....
    .ww5LLLL5w54..
    ww5Lw55KL554..
    w5wLKKKL5544..
    ww55www55443..
    wwwww5555443..
    zzzzyyyyyxxh..
    ttttssssssrr..
    wwwww5555444..
    .5555544445ww.
    ...4444..5wsw5
    ..........w554
    ........ww54..
    .......5.54...`),
  worm_tooth: icon(`
    .......w......
    .......ww.....
    ......wwm.....
    ......wwml....
    .....wwwml....
    ....w.wwmlO...
    ....wwwmmlO...
    ...w.wwmmlOO..
    ...wwwmmllOj..
    ..wwwmmmllOj..
    ..mmmmlllOOjj.
    ..TqqTppUpoon.
    ..qpo.ppo.oon.
    ..po...o...n..`),
  sun_glass: icon(`
    .......w......
    ......wzq...z.
    .z...wzzqp.zwz
    .....wzzqp..z.
    ..w..wzyqp....
    .wzq.wzyqp.w..
    .wzqpzzyqpwzp.
    .zzqpzyyqpzqp.
    ..zyqpyyqozqo.
    ..yyqpyqpoyqo.
    ...yqoyqpoqo..
    ..mllOllOOOjj.
    .mlOOOjjjjjii.`),
  emperor_prism: icon(`
    ......wv......
    .....wwIH.....
    ....wwvIIH....
    ...wwvvIIHH...
    ..wwvvwvIHHG..
    .zzzzzqpyyyxx.
    .yyyyypoxxxxh.
    ..vvIIvHHGGG..
    ...vIIvHHGG...
    .z..IIIHGG..w.
    zwz..IIHG.....
    .z....IG......`),
};
