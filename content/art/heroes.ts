// The four heroes: a head and a body for each facing, and the colours of their limbs.

export type Facing = 'down' | 'up' | 'side';

export interface Hero {
  head: Record<Facing, string>;
  body: Record<Facing, string>;
  /** Sleeve light, sleeve dark, hand. */
  arm: string;
  /** Trouser, boot light, boot dark. */
  leg: string;
}

export const HEROES: Record<string, Hero> = {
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
