// Icons of skins and companions.
import { icon } from '../icons';
import type { Pix } from '../pix';

export const WARDROBE: Record<string, Pix> = {
  skin_leafcloak: icon(`
    .....ffee.....
    ....feeedd....
    ....ebaabd....
    ...febaabdd...
    ..ffeezydddc..
    ..feedyxeddc..
    .fefedabfedcc.
    .eddecabdcdcb.
    .fedfdabfedcc.
    feefedabeedecb
    edcedcabdcdcbb
    fefedcabfedecb
    ed.ec...ec.dcb
    d..d....c...b.`),
  skin_corsair: icon(`
    ...qp....po...
    ...qpn55npo...
    .zzzpw55wpyyx.
    zyyqpzw5ypoyxx
    y.qppz55ypoo.x
    .qpppz54ypooo.
    .qpopz54ypnoo.
    .qpohhzyhhnoo.
    .zyopz11ypnyx.
    .wwqpz11ypo54.
    ..qppz11ypoo..
    ..qpoz..yono..
    .qppoz..yonoo.
    .zyyyx..yxxxh.`),
  skin_stormguard: icon(`
    .w..........9.
    .w9..9988..98.
    ww998rrrr89987
    w988ww99988877
    9877tssszr8770
    .00ttsszzrr66.
    ..ttsszzsrrr..
    ..tsszzzzzrr..
    ..tssszzysrr..
    .ttssszyssrrr.
    .tsssszsssrrr.
    .tsrssssrsrrr.
    ttsrssssrsrrrr
    w99988.8887770`),
  skin_sunpriest: icon(`
    ..z...zz...y..
    ...z.zwzy.y...
    ....zwzzyy....
    ..zzzzzyyyyy..
    .zztzItpHsyyx.
    wwwzzyyyyxx554
    ww5wwwqp555454
    zy.wwqzzp554yx
    ...wwqzyp554..
    ...wwwqp5554..
    ..ww5wqp54554.
    ..ww5wqp54554.
    .www5wqp545544
    .zzzzyyyyyyxxx`),
  skin_champion: icon(`
    ....z.zz.y....
    ....zzqpyy....
    ..wwwyyyxw55..
    .wwkwwwwwwk55.
    .5wwwzyyx5554.
    ..DCCzpoxCBB..
    ..DCzAAAAyBB..
    .DCCzAAAAyBBA.
    .DCBzAAAAyBBA.
    .DCBzAAAAyABA.
    DCCBzAAAAyABBA
    DCBBzAAAAyABBA
    wwkww....5k554
    5w555....44443`),
  pet_fox: icon(`
    .h..........h.
    .qh........hp.
    .qSq......pTp.
    .qSSqqqqqpTTp.
    .qqqqqqqqqppp.
    .qqqqqqqqqqpp.
    qqqwkqqqqwkppp
    qqqkkqqqqkkppo
    wwqqqqqqqqpp55
    .wwwwwkkwww55.
    ..5wwwwkww55..
    ....55ww55....`),
  pet_turtle: icon(`
    ...q.S........
    ....q.........
    ...IIII.......
    .IvIGIIH..ffe.
    .vIIGIHGHfffee
    IGGGIGGHGffkee
    IGIIHHGHGfekee
    GHIHHHGHGeeeed
    mmmllllOOjddd.
    .eed..eed.....
    .eed..eed.....
    .ddf..ddf.....`),
  pet_owl: icon(`
    .w..........5.
    .ww.wwwww9.55.
    .wwwwwwwww955.
    .w8zzzww8zzz5.
    .w8zkkww8kkz5.
    .w8zkkyy8kkz5.
    9wwwwwyxwww958
    99wwwwwxwww988
    79ww7wwww7w987
    789wwww7ww9877
    .78ww7www7987.
    ..7899999887..
    ....zy..zy....`),
  pet_wisp: icon(`
    .......u......
    ......uu...v..
    ..v..uvu......
    ....uvvuu.....
    ...uvvwvvu.u..
    ..uvvwwwvvu...
    ..vvwwwwwvvu..
    .uvwwwwwwwvu..
    .uvwrwwwrwvu..
    .uvwrwwwrwvu..
    .uvEwwrwwEvu..
    ..uvvwwwvvut..
    ...tuuvvuut...
    .....tttt.....`),
  pet_scarab: icon(`
    ....z....y....
    ....zy..yx....
    .y...uuts...x.
    ..y.uwttws.x..
    ...zzzzyyyx...
    y.zwwzzxyyyx.x
    .yzwzzIHyyyxx.
    ..zzzIvHGyyx..
    ..zzyyHGyyxx..
    .yzyyyyxyyxxx.
    y.yyyyyxyxxh.x
    ...yyyxhxxh...
    ..y.xxxhhh.x..`),
};
