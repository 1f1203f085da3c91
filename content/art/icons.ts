// Icons of items and of the interface: 14 pixels of drawing inside a one-pixel outline.
import { Pix, grid } from "./pix";

function icon(rows: string): Pix {
  const pix = grid(rows);
  if (pix.w > 14 || pix.h > 14) throw new Error(`an icon is larger than 14 pixels: ${rows}`);
  return new Pix(16, 16).put(pix, (16 - pix.w) >> 1, (16 - pix.h) >> 1).outlined("k");
}

const TIMBER = icon(`........aaab.. .......aabbbc. ......aabdbbcc .....aabdbbccc ....aabbbbcdcc ...aadbbbcdcc. ..mmmmbbcccc.. .mllllmccdc... mlOjjOlmcc.... mljlljlOc..... mljlOjlO...... mlOjjOlO...... .lllllO....... ..OOOO........`);

export const ITEM_ICONS: Record<string, Pix> = {
  training_sword: icon(`...........mml ..........mmlO .........mmlOj ........mmlOj. .......mmlOj.. ......mmlOj... ..j..mmlOj.... ..jimmlOj..... ...jilOj...... ...hjij....... ..ihgjih...... .ihg..hh...... jjg........... ji............`),
  training_spear: icon(`...........5w5 .........55w43 ........55w43. ........5w433. .......qp433.. .......ppo.... ......ljop.... .....lj..o.... ....lj........ ...mm......... ..mL.......... .lj........... lj............ i.............`),
  training_maul: icon(`......ml...... .....mll4..... ....mll43O.... ....ll43OOO... .....43OOOO4.. ......jOOO43j. ......ljO43jji .....lji.3jji. ....lji...ii.. ...lji........ ..hhi......... .ihg.......... jjg........... ji............`),
  thorn_blade: icon(`............FF ........f.FFed .........Ffed. .....f..Ffed.. ......fFfedcd. ......Ffed.... .dc..Ffedcd... ..dcFfed...... ...qped....... ...poc........ ..ih.dc....... .ih...dc...... qp............ po............`),
  boar_spear: icon(`...........ww5 .........ww543 ........ww5432 .....w..w5432. .....5wzy432.. ......5yx32... ......jiw..... .....jip5ww... ....ji.po..... ...mm..o...... ..mL.......... .ji........... 4i............ 32............`),
  oakheart_maul: icon(`......zy...... .....zyOj.fe.. ....zyOjjied.. ....xjqpjqpi.. .....jqwpppiz. ......ipppohzy ......jipozyx. .....jih.zyx.. ....jih...x... ...zyh........ ..jix......... .jih.......... zyh........... yx............`),
  moonlit_saber: icon(`.............w ............wv ............wu ...........wvu ..........wvut .........wvut. .......wwvut.. ..z..wwvvut... ..zywvvuut.... ...zyutt...... ..CByx........ .CB.xy........ vDxxy......... DC............`),
  acorn_charm: icon(`...pppppp... ..p......o.. ..p......o.. ...p.zy.o.fe ....oyxo.fed ...jjjiiied. ..jOjijihih. .jjijihihhhg ..zzyyyyxx.. ..zwzyyyxx.. ..zzyyyyxx.. ...yyyyxx... ....yyxx.... .....xh.....`),
  wisp_lantern: icon(`...zyyx... ...y..x... ....yx.... ..zzyyxx.. zzyyyyyxxx .yGGGIGGx. .yGGIvGGx. .yGIvwIGx. .yHvwwvHx. .yHvwwvHx. .yGIvvIGx. .yGHIIHGx. zzyyyyyxxx .xx....hh.`),
  healing_draught: icon(`....lOOj.... ....Ojji.... ...wvvvuu... ....v55u.... ....v54u.... ..vv5554uu.. .vwqqqqqppu. vwqqpppppoot vwqppwwppoot vqppwwwwooot vpppppwpoont .upppoooont. ..uoonnnnt.. ...uutttt...`),
  slime_gel: icon(`.....IIII..... ...IIvvIIIH... ..IvwwvIIIHH.. ..IvwvIIIIHH.. .IIvIIIfeIHHG. .IIIIIIedHHHG. .IIIHIIHHHvHG. IIHHHHHHHHHHGG HvIHHHHHHIIHGG .HHGGHHHGGGGG. .....GHG...... ......G.......`),
  glow_cap: icon(`.....qqpp..... ...qqwwpppo... ..qqqwmpppwo.. .qwqppppppmoo. .qmpppwwppooo. qpppppmmpoowon ppoooooooooonn .IvIvIvIvIHIH. .....wmlO..... .....wmlO..... .....wmlO..... ....wmmllO.... ....mmllOO....`),
  boar_tusk: icon(`...........w. ...........wm ..........wwm ..........wml .........wwml ........wwmml .......wwmmlO .....wwwmmlO. .jiwwwmmmllO. jijwmmmmllO.. jijmmmlllO... ihilllOOO.... .hhOOO.......`),
  wolf_pelt: icon(`.43..DCCB..32. .CCCDCCCBBBBA. ..CCDC43BBBA.. ...DCC43BBA... ..CCC4543BBA.. ...CCB43BBA... ...DC4543BA... ..CCCB43BBAA.. ..CCBBB3BBBA.. .CCBACBBBABBA. .43..ACBA..32. ......CBB..... .......CB45... ........455...`),
  oak_timber: TIMBER.swapped("abcd", "jihg").put(".fe fed ed.", 3, 3),
  birch_timber: TIMBER.swapped("abcd", "w541"),
  deed: icon(`..mmmmmmmmmml. .mwwwwwwwwmlOj .lOmmmmmmmmOjj ...mmmppmmml.. ...mmppoomml.. ...mppooooml.. ...mmjOOjmml.. ...mmjhhjmml.. ...mmmmmmmml.. ...mjjjjmqpo.. ...mmmmmqpzpo. .wwwwwwwmppoo. mlOllllllOpoj. .jjjjjjjjp..o.`),
  selda: icon(`....zzzzzy.... ..zzwzyyyyyy.. .zwzyxxxxxyyx. .zzyxxzzzzxyx. zwyxxzwxxxxyyx zzyxxzzxxxxyyx zyyxxxzzzxxyyx zyyxxxxxzzxyyx zyyxxxxxzzxyxx yyyxxzzzzxxyxh .yyyxxxxxxyxx. .yyyyyyyyyxxh. ..xxyyyxxxhh.. ....xxxxhh....`),
  collection: icon(`zzzzzzwyyyyyyx ztttttw4sssssx ztttttw4sssrrx ztftttw4ssserx ztfettw4ssedrx zttedtw4sedrrx zttttdw4dsrrrx yttzzzzyyxxrrx .ytttsihsrrrx. .yttssihrrrrx. ..ysssqprrrx.. ...yysporxx... .....yrrx..... ......xx......`),
};

export const INTERFACE_ICONS: Record<string, Pix> = {
  bag: icon(`.....jiih..... ....j....h.... ..lllOOOOOjj.. .lOOOOOOOOOji. .lOOOOOOOOjji. .jOOOOzyOjjih. .hijjjzxjiihh. jjhhhhyxhhhhih jOjjjjihjjjiih jOjjjjjjjjjiih jjjjjjjjjjiiih ijjjjjjjiiiihh .hiiiiiihhhhh.`),
  chat: icon(`..wwwwwwwwww.. .wwwwwwwwwww5. wwwwwwwwwwww55 wwwwwwwwwwww55 wwsswwsswwss55 wwsswwsswwss55 wwwwwwwwwww554 .5wwwwwww5554. ..55w5555444.. ...w54........ ...54......... ..44..........`),
  map: icon(`mmm......OOlmm mmmmlOOmmOOmmm meemlllmmlpmpm eedelllmmllpmm mddmllimilpmpm mmmmlilmmllmmm mmmmlllmmllmuu mmimillmeedutt mpmmllleeddutt mmmmlllmmuuttt llmmlllmmtt... ...lOOOll.....`),
  market: icon(`..qpwwqpwwqp.. .qppwwppwwppo. qppwwwppwwwppo oooLLLooLLLooo .oo.LL.o.LL.o. .j..........h. .j..........h. .j.qp.fe.zy.h. .jqppoedzyyxh. llllllllllllOO .jiijiijiijih. .jiijiijiijih. .hhhhhhhhhhhh.`),
  wallet: icon(`....zzy.fee... ...zwyyxeedd.. .jjjjjjjjjjji. jhhhhhhhhhhhh. jOOOOOOOOOOOji jOjjjjjjjjjjii jOjjjjjjhhhhhh jOjjjjjhllzyOj jOjjjjjhlOyxji jOjjjjjjhhhhhh jjjjjjjjjjjiih .iiiiiiiiiihh.`),
  heart: icon(`..qqp....qpp.. .qwwqp..qpppo. qwwqppppppppoo qwqpppppppppoo qqppppppppppoo pppppppppppoon .pppppppppoon. ..pppppppoon.. ...pppppoon... ....pppoon.... .....poon..... ......on......`),
  settings: icon(`......54...... ..55..54..43.. .5w5555444432. ..5554444433.. ...54422443... ...542..4432.. 55542....54332 44442....53222 ...443..5432.. ...44455432... ..4443333222.. .443233322221. ..32..32..21.. ......21......`),
  land: icon(`.....lqqp..... .....jqpppo... .....jpppoooo. .....jppoo.... .....j........ .....j........ ....fjeeee.... ..ffeieeeeed.. ffeeeeeewedddd jdeeeeeeeddcch jjiddeeddcchhh .iijidcchhhhg. ...iiiihhhg... .....iihg.....`),
};
