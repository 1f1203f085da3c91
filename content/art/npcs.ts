// The four traders of the hub, each nodding as they wait.
import { Pix, grid, times } from "./pix";
import type { Sheet } from "./sheet";

const NPCS: Record<string, { head: string; body: string }> = {
  merchant: {
    head: `......qqpp...... ....qqqppppo.... ...qqmmpzypoo... ...qpppmyxppo... ...oppppppooo... ...hSSSSSSSTh... ..ShSkSSSSkThT.. ..TSSkSSSSkSTT.. ...ShhhTThhhT... ...hhSSooSThh... ....TSSSSSTT....`,
    body: `...edwmmmmLdc... ..eddwmmmmLdcc.. .eddwmmmmmmLdcc. .SSdwmmjjmmLcST. .STppppzyppooTT. ...dwmmmmmLLc... ...cmmmmmLLLb... ....hhh..hhh.... ...iiih..iihh...`,
  },
  banker: {
    head: `.....222211..... .....232211..... .....232211..... .....222111..... .....zyyyxx..... ..222222211111.. ...5SSSSSSST4... ..55S55SSzzz44.. ..54SkSSSzky44.. ...5SkSSSyyx4... ...5Sw5TT54Ty... ....w5555444....`,
    body: `....tsw554sr.... ...ttsswoossr... ..ttrsyzyxsrsr.. ..tsrsyyyxsrsr.. ..SSrsyzyxsrST.. ....sssyxssr.... ....sr1111rr.... ....111..111.... ...2211..2211...`,
  },
  broker: {
    head: `......AAAA...z.. .....ABBAAA.y... .....zyyyxxy.... ....ABBAAAAA.... ...ABBAAAAAAA... ...ABAUTTUAAA... ...AAUTTTTTUA... ...ATwkTTkwUA... ..zATTkTTkTUAz.. ..y.TTTTTTTU.y.. .....UTooTU.....`,
    body: `....DCzUUyCB.... ...DCCCzyCCBmmm. ..DCBCCCCCBmhhm. ..TTBzyyyxBmmmm. ..TUDCCyCCBThhm. ....DCCyCCBBlll. ...DCCCyCCCBB... ...DCBCyCBCBB... ...zyyyyyyyxx...`,
  },
  surveyor: {
    head: `......mmll...... ....mmmlllOO.... ....mllllllO.... ....HvIHHvIG.... .mmmlllllllOOOj. ..jjjjjjjjjjjj.. ..qqpSqSSSSppo.. ..qpSkSSSSkSpo.. ..qpSkSSSSkTpo.. ..p.TSSSSSST.o.. ..q..TSSSST..p..`,
    body: `..p.IHmmmmHG.ow. ...IHHiHHiHGGwm. ..IHGHiHHiHGwmL. ..SSGjjjjjiSSL.. ..STjjzjjjwST... ....jjjjjwmL.... ....jji.iLL..... ....hhh..hhh.... ...iiih..iihh...`,
  },
};

export function addNpcs(sheet: Sheet): void {
  for (const [key, npc] of Object.entries(NPCS)) {
    const head = grid(npc.head);
    const frame = (n: number) => new Pix(20, 26).put(npc.body, 2, 16).put(head, 2, 16 - head.h + n).outlined("k");
    sheet.animate(`npc/${key}`, times(2, frame));
  }
}
