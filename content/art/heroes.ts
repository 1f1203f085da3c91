// The four heroes: a head and a body for each facing, posed with shared arms and legs.
import { Pix, cycle, grid, times } from './pix';
import type { Sheet } from './sheet';

type Facing = 'down' | 'up' | 'side';

interface Hero {
  head: Record<Facing, string>;
  body: Record<Facing, string>;
  /** Sleeve light, sleeve dark, hand. */
  arm: string;
  /** Trouser, boot light, boot dark. */
  leg: string;
}

const HEROES: Record<string, Hero> = {
  ranger: {
    head: {
      down: `
        ............ZZ
        ......RQ...ZYX
        ....RRRQQ.ZYX.
        ...RRQQQQQYX..
        ..RRQQQQQQXP..
        .RQQYYYYYXQPP.
        RQQPPPPPPPPPPP
        .ijjijSjijiih.
        .ijSSSSSSSTih.
        .iSSkSSSSkSTh.
        ..SSkSSSSkST..
        ...TSSSSSST...`,
      up: `
        ZZ............
        XYZ...RQ......
        .XYZRRRQQQ....
        ..XYRQQQQQP...
        ..RXQQQQQQPP..
        .RQQYYYYYXQPP.
        RQQQQQQQQQPPPP
        .hPPPPPPPPPPh.
        .ijjijjiijiih.
        .Sijijiiiiih..
        ..hiiihiihhh..
        ...hhTTTThh...`,
      side: `
        ZZ............
        XYZZ..RQ......
        .XYYZRRRQ.....
        ..XXYRQQQQ....
        ..RRXQQQQQQ...
        .RQQYYYYYYQQQ.
        .QPPPPPPPPPPQQ
        ..ijjijjijSj..
        .iijiijSSSSS..
        .hiiSTiSSkSS..
        ..hiTTSSSkSSS.
        ...hhTTSSSST..`,
    },
    body: {
      down: `
        .RYZZYXP.
        RQQYXQiPP
        RQQQQiQPP
        .QQQiQQP.
        .hiizyhh.
        RQQQPQQPP`,
      up: `
        .RQQQQwp.
        RQQQQjjiP
        RQQQjjiPP
        .QQjjiQP.
        .hhjihhh.
        RQQQQQQPP`,
      side: `
        wp.YZZY.
        jiRQQYX.
        jiRQQQP.
        ihQQQQP.
        .hhiiiz.
        .RQQQPP.`,
    },
    arm: 'RQS',
    leg: 'mih',
  },
  knight: {
    head: {
      down: `
        ......ZZ......
        .....ZZYX.....
        .....ZYYX.....
        ....55YX43....
        ...5w554433...
        ..5w55544433..
        ..5555544432..
        .Y4433333322X.
        .Y4kTTTTTTk2X.
        ..4SkSSSSkS2..
        ..4SkSSSSkT2..
        ..343TSST322..`,
      up: `
        ......ZZ......
        .....ZZYX.....
        .....ZYYX.....
        ....5ZYYX3....
        ...5w5YYX33...
        ..5w55YX4332..
        ..5555YX4332..
        .Y45544X4332X.
        .Y4444443332X.
        ..3333333222..
        ..4544443332..
        ..3433333222..`,
      side: `
        ...ZZZZ.......
        ..ZYYYYZ......
        .ZYXXYYX......
        .YX.55XX43....
        ZYX5w555443...
        YX5w55554443..
        X.5555544443..
        ..445Y3333333.
        ..44YZX3TTTT..
        ..344X3SSkSS..
        ..33443SSkSS..
        ..2333344TS3..`,
    },
    body: {
      down: `
        5w54RQQP4543
        544RQZYQP432
        .33RQYXQP22.
        ...RQQQQP...
        ...hizyhh...
        ..4RQQQQP3..`,
      up: `
        5w5RRQQQQ543
        54RRQQQQQP32
        .3RQQQQQQP2.
        ..RQQPQQPP..
        ..RQQPQQPP..
        ..ZYYYYYXX..`,
      side: `
        ..RQ5w543.
        .RQP54443.
        .RQP43RQY.
        RQQP.QQQP.
        RQPPhhiiz.
        ZYX.4QQQP.`,
    },
    arm: '534',
    leg: '243',
  },
  mystic: {
    head: {
      down: `
        .........RQQ....
        .......RRQQPP...
        ......RRQQP..Z..
        ......RQQQP.....
        .....RRQQQPP....
        .....RQQQQQP....
        ....ZZYzwYYXX...
        .RRRQQQQQQQQQPP.
        RQQQQQQQQQQPPPPP
        .PPP45TT5TT4PPP.
        ..55SSSSSSSS54..
        ..w5SkSSSSkS54..
        ..54SkSSSSkT43..
        ..54.TSSSST.43..`,
      up: `
        ....RRQ.........
        ...RQQQQP.......
        ..Z..RQQQP......
        .....RQQQP......
        ....RRQQQQP.....
        ....RQQQQQQP....
        ...ZZYYYYYYXX...
        .RRRQQQQQQQQQPP.
        RQQQQQQQQQQPPPPP
        .PPPPPPPPPPPPPP.
        ..444444444443..
        ..5w5545554543..
        ..555545545443..
        ...5545554543...`,
      side: `
        ...RRQ..........
        ..RQQQQQ........
        .Z..PRQQQ.......
        .....RQQQP......
        ....RRQQQQP.....
        ....RQQQQQP.....
        ...ZZYYYYYzw....
        .RRRQQQQQQQQQQQ.
        RQQQQQQQQQQPPPPP
        .PPP44445TT5PP..
        ...5w555SSSSS...
        ..55554SSSkSS...
        ..55454SSSkSS...
        .554543TSSST....`,
    },
    body: {
      down: `
        .RQZYYXQP.
        .RQQZYQQP.
        .RQQYXQPP.
        .RQhzyhPP.
        .RQQYXQQP.
        RQQQYXQQPP
        RQQPYXPQPP
        ZYYYYYYYXX`,
      up: `
        .R455443P.
        .RQ4543QP.
        .RQQ43QPP.
        .RhhhhhhP.
        .RQQQQQQP.
        RQQPQQPQPP
        RQQPQQPQPP
        ZYYYYYYYXX`,
      side: `
        .54RQQZY..
        ..RQQQQY..
        ..RQQQQY..
        ..hhhhhz..
        .RQQQQQY..
        .RQPQQQY..
        RQQPQQQYX.
        ZYYYYYYXX.`,
    },
    arm: 'RQS',
    leg: 'Pih',
  },
  rogue: {
    head: {
      down: `
        ..R........Q..
        ..RR.RRQQ.QP..
        ..RRRRQQQQQP..
        ..RRQQQQQQPP..
        .RRQQQPPQQQPP.
        .RQQPP11PPQPP.
        .RQP5w5554PPP.
        .RQ5TkTT5kTPP.
        .QQ4TkTTTkUPP.
        ..QP222221PP..
        ..ZZY2221YXX..`,
      up: `
        ..R........Q..
        ..RR.RRQQ.QP..
        ..RRRRQQQQQP..
        ..RRQQQQQQPP..
        .RRQQQQQQQQPP.
        .RQQQQQPQQQPP.
        .RQQQQQPQQPPP.
        .RQQQQQPQQPPP.
        .QQPQQQPQPPPP.
        ..QPPQQPPPPP..
        ...YYYPPYXX...`,
      side: `
        .....R........
        ....RRRRQQ....
        ...RRRQQQQQ...
        ..RRQQQQQQQQ..
        .RRQQQQQQPPQQ.
        RQQQQQQPP5w5P.
        QPQQQQP455T55.
        P.QQQQP4TTkT..
        ..PQQQP4TTkT..
        ...PPPP22222..
        ....ZZYY221...`,
    },
    body: {
      down: `
        .RYYYYXPYZ
        .3QQQQP2XY
        .33j3222.X
        ..33j22...
        ..ii5ih...
        .RQQ1QPP..`,
      up: `
        .RQQZYQP..
        .3QQYXP2..
        .33ZYX22..
        ..3YX22...
        ..iXiih...
        .RQQQQPP..`,
      side: `
        ZZYYXRQQQP..
        .YX..QQQ32..
        YX...33332..
        .....33222..
        .....iiih5..
        ....QQQQP...`,
    },
    arm: '32T',
    leg: '2ih',
  },
};

interface Pose {
  /** The upper body's shift, towards the facing and down. */
  lean: number;
  bob: number;
  /** -1 to 1: which foot leads. */
  stride: number;
  arm?: 'raised' | 'out';
}

const POSES: Record<string, Pose[]> = {
  idle: times(2, (bob) => ({ lean: 0, bob, stride: 0 })),
  walk: [1, 0, -1, 0].map((stride) => ({ lean: 0, bob: stride ? 0 : -1, stride })),
  attack: [
    { lean: -1, bob: 0, stride: 0, arm: 'raised' },
    { lean: 2, bob: 1, stride: 1, arm: 'out' },
    { lean: 1, bob: 0, stride: 1, arm: 'out' },
  ],
};

function posed(hero: Hero, facing: Facing, { lean, bob, stride, arm }: Pose): Pix {
  const pix = new Pix(24, 28);
  const limb = (rows: string) => grid(rows).swapped('abctuv', hero.arm + hero.leg);
  const side = facing === 'side';
  if (side) {
    if (stride === 0) pix.put(limb('ttt. ttt. uuv. uuuv'), 10, 23);
    else {
      const [back, front] = [limb('..tt .tt. uuv. .uv.'), limb('tt... .tt.. .uuvu ..uuv')];
      pix.put(stride > 0 ? back.dim(0, 0, 4, 4) : back, 7, 23).put(stride > 0 ? front : front.dim(0, 0, 5, 4), 12, 23);
    }
  } else for (const foot of [-1, 1]) pix.put(limb('ttt ttt uuv uvv'), foot < 0 ? 8 : 13, stride === foot ? 21 : 23);

  const x = 12 + (side ? lean : 0);
  const y = 18 + bob + (side || bob ? 0 : Math.min(lean, 0) * (facing === 'down' ? 1 : -1));
  const [head, body] = [grid(hero.head[facing]), grid(hero.body[facing])];
  const hanging = limb('ab ab cc cc');
  if (!side) {
    pix.put(hanging, x - 6, y + 1 + (arm ? -1 : stride));
    if (!arm) pix.put(hanging, x + 4, y + 1 - stride);
  }
  pix.put(body, x - Math.ceil(body.w / 2), y).put(head, x - head.w / 2, y - head.h);
  if (arm === 'raised') pix.put(limb('cc cc ab ab ab'), side ? x - 5 : x + 5, y - 3);
  else if (arm === 'out' && side) pix.put(limb('aaaacc bbbbcc'), x, y + 1);
  else if (arm === 'out')
    pix.put(
      limb(facing === 'down' ? '..ab .abb ccb. cc..' : 'cc cc ab ab ab ab'),
      facing === 'down' ? x + 2 : x + 5,
      facing === 'down' ? y + 2 : y - 4,
    );
  else if (side)
    pix.put(
      limb(cycle(['ab.. bab. .bcc ..cc', '.ab .ab .cc .cc', '..ab .abb cc.. cc..'], stride + 1)),
      x - 2 - Math.max(0, stride),
      y + 1,
    );
  return pix.outlined('k');
}

/** On the back, with eyes shut. */
function fallen(hero: Hero): Pix {
  const pix = posed(hero, 'down', { lean: 0, bob: 0, stride: 0 });
  const shut = new Pix(pix.w, pix.h).put(pix, 0, 0);
  const head = grid(hero.head.down);
  shut.rect(12 - head.w / 2, 18 - head.h, head.w, head.h, (x, y) => {
    const at = (dx: number, dy: number) => head.get(x - 12 + head.w / 2 + dx, y - 18 + head.h + dy);
    if (at(0, 1) === 'k' && 'kw'.includes(at(0, 0))) return 'T';
    return at(x < 12 ? 1 : -1, 0) === 'k' && at(x < 12 ? 1 : -1, 1) !== 'k' ? 'k' : '';
  });
  return shut.turned();
}

export function addHeroes(sheet: Sheet): void {
  for (const [key, hero] of Object.entries(HEROES)) {
    for (const [action, poses] of Object.entries(POSES))
      for (const facing of ['down', 'up', 'side'] as const)
        sheet.animate(
          `hero/${key}/${action}/${facing}`,
          poses.map((pose) => posed(hero, facing, pose)),
        );
    sheet.add(`hero/${key}/fall/0`, fallen(hero), 8);
  }
}
