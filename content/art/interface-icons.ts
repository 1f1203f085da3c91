// Icons for the interface's buttons and bars.
import { icon } from './icons';
import type { Pix } from './pix';

export const INTERFACE_ICONS: Record<string, Pix> = {
  bag: icon(
    `
      .....jiih.....
      ....j....h....
      ..lllOOOOOjj..
      .lOOOOOOOOOji.
      .lOOOOOOOOjji.
      .jOOOOzyOjjih.
      .hijjjzxjiihh.
      jjhhhhyxhhhhih
      jOjjjjihjjjiih
      jOjjjjjjjjjiih
      jjjjjjjjjjiiih
      ijjjjjjjiiiihh
      .hiiiiiihhhhh.`,
  ),
  chat: icon(
    `
      ..wwwwwwwwww..
      .wwwwwwwwwww5.
      wwwwwwwwwwww55
      wwwwwwwwwwww55
      wwsswwsswwss55
      wwsswwsswwss55
      wwwwwwwwwww554
      .5wwwwwww5554.
      ..55w5555444..
      ...w54........
      ...54.........
      ..44..........`,
  ),
  map: icon(
    `
      mmm......OOlmm
      mmmmlOOmmOOmmm
      meemlllmmlpmpm
      eedelllmmllpmm
      mddmllimilpmpm
      mmmmlilmmllmmm
      mmmmlllmmllmuu
      mmimillmeedutt
      mpmmllleeddutt
      mmmmlllmmuuttt
      llmmlllmmtt...
      ...lOOOll.....`,
  ),
  market: icon(
    `
      ..qpwwqpwwqp..
      .qppwwppwwppo.
      qppwwwppwwwppo
      oooLLLooLLLooo
      .oo.LL.o.LL.o.
      .j..........h.
      .j..........h.
      .j.qp.fe.zy.h.
      .jqppoedzyyxh.
      llllllllllllOO
      .jiijiijiijih.
      .jiijiijiijih.
      .hhhhhhhhhhhh.`,
  ),
  wallet: icon(
    `
      ....zzy.fee...
      ...zwyyxeedd..
      .jjjjjjjjjjji.
      jhhhhhhhhhhhh.
      jOOOOOOOOOOOji
      jOjjjjjjjjjjii
      jOjjjjjjhhhhhh
      jOjjjjjhllzyOj
      jOjjjjjhlOyxji
      jOjjjjjjhhhhhh
      jjjjjjjjjjjiih
      .iiiiiiiiiihh.`,
  ),
  heart: icon(
    `
      ..qqp....qpp..
      .qwwqp..qpppo.
      qwwqppppppppoo
      qwqpppppppppoo
      qqppppppppppoo
      pppppppppppoon
      .pppppppppoon.
      ..pppppppoon..
      ...pppppoon...
      ....pppoon....
      .....poon.....
      ......on......`,
  ),
  settings: icon(
    `
      ......54......
      ..55..54..43..
      .5w5555444432.
      ..5554444433..
      ...54422443...
      ...542..4432..
      55542....54332
      44442....53222
      ...443..5432..
      ...44455432...
      ..4443333222..
      .443233322221.
      ..32..32..21..
      ......21......`,
  ),
  land: icon(
    `
      .....lqqp.....
      .....jqpppo...
      .....jpppoooo.
      .....jppoo....
      .....j........
      .....j........
      ....fjeeee....
      ..ffeieeeeed..
      ffeeeeeewedddd
      jdeeeeeeeddcch
      jjiddeeddcchhh
      .iijidcchhhhg.
      ...iiiihhhg...
      .....iihg.....`,
  ),
};
