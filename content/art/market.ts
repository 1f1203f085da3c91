// What stands in the streets: stalls, the fountain, lamps, signs and stores.
import { masonry } from './buildings';
import { foliage } from './nature';
import { Pix, cycle, grid, times } from './pix';
import type { Sheet } from './sheet';
import { person } from './townsfolk';

/** Outlines a drawing and stands it on a shadow, with its feet four pixels above the bottom. */
export function standing(pix: Pix): Pix {
  const out = new Pix(pix.w + 6, pix.h + 5).put(pix, 3, 1).outlined();
  return out.shadow(out.w / 2 + 0.5, out.h - 4, out.w / 2 - 1, 3);
}

export function stall(cloth: string, goods: string[], keeper?: Pix): Pix {
  const pix = new Pix(48, 50)
    .rect(3, 14, 42, 20, (x) => (x % 6 ? 'h' : 'g'))
    .dim(3, 14, 42, 7)
    .columns(2, 14, 36, 'jh')
    .columns(44, 14, 36, 'jh');
  pix.rows(5, 27, 38, 'ig');
  for (const [n, x] of [6, 12, 20, 28, 37].entries()) pix.put(cycle(goods, n), x, 23);
  if (keeper) pix.put(keeper.outlined('k'), 17, 17);
  pix.rows(1, 33, 46, 'lOOOOOllh');
  for (let x = 2; x < 46; x += 4) pix.columns(x, 42, 8, 'jiih');
  pix.dim(2, 42, 44, 2).block(16, 41, 16, 7, cloth).put('.ww. wmmw .mm.', 22, 43);
  for (const [n, ware] of goods.entries()) {
    const x = 5 + n * 13;
    pix
      .block(x, 35, 12, 5, 'hhi')
      .put(ware, x + 1, 33)
      .put(ware, x + 6, 33)
      .put(ware, x + 3, 35)
      .rows(x, 39, 12, 'li');
  }
  for (let y = 0; y < 17; y++) {
    const inset = Math.max(0, 3 - Math.floor(y / 3));
    pix.rect(inset, y, 48 - inset * 2, 1, (x) => {
      const along = ((x - inset) / (48 - inset * 2)) * 8;
      if (y > 14 && Math.abs((along % 1) - 0.42) > (y === 15 ? 0.4 : 0.2)) return '';
      return (Math.floor(along) % 2 ? 'Lmw' : cloth).charAt(y > 11 ? 0 : y > 9 || y < 1 ? 2 : 1);
    });
  }
  return standing(pix);
}

function fountain(frame: number): Pix {
  const pix = new Pix(68, 64).oval(34, 47, 31, 14, masonry('1233')).rect(3, 40, 62, 7, masonry('2334'));
  pix.oval(34, 40, 31, 15, '5').oval(34, 40.5, 30, 14, '4').oval(34, 40, 26, 11, '2').oval(34, 41.5, 25, 9.5, 't');
  for (const r of [9 + frame * 2, 17 + frame * 2])
    pix.oval(34, 42, r, r * 0.36, (x, y) =>
      Math.hypot((x - 33.5) / r, (y - 41.5) / (r * 0.36)) > 0.84 && (x + frame) % 7 < 5 ? 'u' : '',
    );
  pix
    .ball(34, 42, 7, 3.5, '2345')
    .columns(31, 24, 18, '454332')
    .ball(34, 24, 12, 6, '1234')
    .oval(34, 22, 13, 4.5, '5')
    .oval(34, 22, 11, 3, 'u');
  pix.columns(32, 13, 10, '5443').put(
    `
    ...zz...
    ..zwzy..
    .zwzzyy.
    zzzzyyyx
    zyyyyyxx
    .yyyyxx.
    ..yxxx..
    ...xx...`,
    30,
    4,
  );
  const done = pix.outlined().shadow(35, 51, 33, 13);
  for (const x of [21, 27, 40, 46]) {
    const [top, out] = [Math.abs(x - 33.5) > 10 ? 24 : 26, Math.sign(x - 34)];
    for (let y = top; y < 43; y++) done.dot(x + (y > 27 ? out : 0), y, cycle(['w', 'v', 'v', 'u'], y - frame + x));
    done.put(cycle(['w...w .vwv.', '.w.w. v.w.v'], frame + x), x + out - 2, 42);
  }
  return done;
}

function lamp(frame: number): Pix {
  const pix = new Pix(20, 42).columns(9, 14, 22, '21').put('.3221. .2211. 322111', 7, 35).put('3221', 8, 20);
  pix
    .put(
      `
      ...32...
      ..3221..
      33222111
      .2zzzy1.
      .2zwwy1.
      .2zwzy1.
      .2yzyx1.
      ..2211..`,
      6,
      6,
    )
    .dot(9 + frame, 9, 'w')
    .dot(10 - frame, 11, 'w');
  const done = pix.outlined('k').shadow(10, 38, 6, 3);
  return done.oval(10, 11, 9 + frame, 9 + frame, (x, y) => (done.get(x, y) ? '' : '~'));
}

const BANNER = `
    cbbbbbbbba
    zyyyyyyyyx
    cbbbbbbbba
    cbbbbbbbba
    cbbbbbbbba
    cbbbzybbba
    cbbzzyybba
    cbzzwyyxba
    cbbyyyxbba
    cbbbyxbbba
    cbbbbbbbba
    cbbbbbbbba
    cbbbbbbbba
    cbbbbbbbba
    cbbbbbbbba
    cbbbbbbbba
    zyyyyyyyyx
    cbbbbbbbba
    cbbbbbbbba
    cbbb..bbba
    cbb....bba
    cb......ba`
  .trim()
  .split(/\s+/);

export function banner(cloth: string, frame: number): Pix {
  const pix = new Pix(14, 42).columns(6, 2, 40, 'jh').put('zy yx', 6, 0).rows(0, 4, 14, 'j');
  for (let y = 0; y < BANNER.length; y++) {
    const sway = y < 5 ? 0 : Math.round(Math.sin(y / 4 - (frame * Math.PI) / 2) * (y / 20));
    const row = cycle(BANNER, y);
    pix.put(grid(row).swapped('abc', cloth), 2 + sway, 5 + y);
  }
  return standing(pix);
}

export function flame(frame: number): string {
  return cycle(
    [
      `
        ...q....
        ...qq...
        ..qyq.q.
        .qqyyqq.
        .qyzzyq.
        qyzwwzyq
        .yzwwzy.`,
      `
        .....q..
        .q..qq..
        ...qyq..
        ..qyyqq.
        .qyzzyqq
        qyzwzzyq
        .yzwwzy.`,
      `
        ..q.....
        ........
        ..qq.q..
        .qyyqqq.
        qqyzyyq.
        qyzzwzyq
        .yzwwzy.`,
    ],
    frame,
  );
}

const crate = () =>
  new Pix(14, 16)
    .block(0, 0, 14, 5, 'jlm')
    .block(0, 5, 14, 11, 'hjO')
    .rect(2, 7, 10, 7, (x) => (x % 3 ? 'i' : 'h'))
    .line(2, 13, 11, 7, 'O')
    .line(3, 13, 11, 8, 'j');
const BARREL = `
  ...llllll...
  .llOjjjjOOj.
  .ljjjjjjjji.
  .jllOOOOjih.
  344433332221
  jlOjOjjijihh
  jlOjOjjijihh
  jlOjOjjijihh
  jlOjOjjijihh
  344433332221
  .jOjOjjijih.
  .jOijijihhh.
  ..iiihhhhh..`;
const SACK = `
  ...mml.l....
  ....mll.....
  ....ihh.....
  ..mmmlllO...
  .mwmmllllO..
  mmmmlllllOj.
  mmmllllllOj.
  mlllllllOOj.
  .lOOOOOOjj..`;

function well(): Pix {
  const pix = new Pix(28, 38)
    .oval(14, 32, 13, 6, masonry('1234'))
    .rect(1, 26, 26, 6, masonry('1234'))
    .oval(14, 26, 13, 5, '4')
    .oval(14, 26, 10, 3, 'r');
  pix
    .columns(2, 8, 19, 'jh')
    .columns(24, 8, 19, 'jh')
    .rows(2, 14, 24, 'jh')
    .rect(13, 16, 1, 4, 'm')
    .block(11, 20, 6, 5, 'hij');
  for (let y = 0; y < 11; y++)
    pix.rect(3 - Math.floor(y / 3), y, 22 + Math.floor(y / 3) * 2, 1, (x) =>
      y % 4 === 2 ? 'o' : (x + (y >> 2) * 2) % 5 ? (y < 2 ? 'q' : 'p') : 'o',
    );
  return standing(pix);
}

function cart(): Pix {
  const pix = new Pix(40, 26)
    .ball(15, 9, 13, 8, 'xyyzz')
    .rows(1, 9, 29, 'lOihOjihjih')
    .rows(30, 16, 10, 'jh')
    .columns(33, 18, 7, 'ih');
  for (const x of [1, 28]) pix.columns(x, 7, 13, 'li');
  pix
    .put('z...x..z ..x...x. x...z...', 9, 3)
    .oval(14, 19, 7, 7, '2')
    .oval(14, 19, 6, 6, 'j')
    .oval(14, 19, 4.5, 4.5, 'g');
  return standing(
    pix
      .line(9, 19, 18, 19, 'O')
      .line(14, 14, 14, 23, 'O')
      .line(11, 16, 17, 22, 'i')
      .line(17, 16, 11, 22, 'i')
      .put('43 32', 13, 18),
  );
}

/** Two towers and a lintel, with three open tiles between them. */
function gateway(): Pix {
  const pix = new Pix(84, 62).rows(10, 14, 64, 'ljjiihg');
  for (const x of [0, 66]) {
    pix
      .rect(x + 1, 12, 16, 50, masonry('2344'))
      .dim(x + 13, 12, 4, 50)
      .block(x, 9, 18, 5, '245')
      .block(x, 57, 18, 5, '134')
      .dim(x + 1, 14, 16, 2);
    for (let y = 0; y < 9; y++) pix.rect(x + 8 - y, y, 2 + y * 2, 1, (i) => (i < x + 7 ? 'd' : i < x + 11 ? 'c' : 'b'));
    pix.block(x + 4, 22, 9, 17, 'bcd').put('..f.. .fff. fffee ..l..', x + 6, 27);
  }
  pix.block(30, 9, 24, 15, 'xbz').put(
    `
      ....f....
      ...fee...
      ..feeed..
      ...eed...
      .feeeedd.
      feeedddcc
      ....j....
      ....i....`,
    37,
    12,
  );
  return pix.padded(4).outlined('k').shadow(13, 66, 12, 4).shadow(79, 66, 12, 4);
}

function bunting(frame: number): Pix {
  const pix = new Pix(100, 46)
    .columns(1, 2, 40, 'jh')
    .columns(97, 2, 40, 'jh')
    .put('zy yx', 1, 1)
    .put('zy yx', 97, 1)
    .outlined();
  const sag = (x: number) => Math.round(13 - ((x - 50) / 47) ** 2 * 9);
  for (let x = 3; x < 97; x++) pix.dot(x, sag(x), 'g');
  for (let n = 0; n < 12; n++) {
    const flag = grid((n + frame) % 2 ? 'aaaab aaaab .aab. .aab. ..b..' : 'aaaab aaaab .aaab ..ab. ...b.');
    pix.put(flag.swapped('ab', cycle(['po', 'zy', 'ts', 'w5'], n)), 6 + n * 7.5, sag(8 + n * 7.5) + 1);
  }
  return pix;
}

export function addMarket(sheet: Sheet): void {
  const post = 'ml. lOi Oji Oji Oji Oji Oji Oji Oji jih jih';
  const props: Record<string, Pix> = {
    stall_red: stall('opq', ['.dc. qppo pppo .oo.', '.fe. feed eedc .dc.', '.zz. zzyy zyyx .xx.']),
    stall_blue: stall('stu', ['v..54 u5w4k t.433', '.ll. .vv. uwut utts', 'q..qE pqEpk o.ppo']),
    stall_green: stall('cde', ['.mll. lmOlj jOjji', '.zzz. zzxzy yyyyx', '.qp. pwpo .ml. .ml.']),
    stall_violet: stall('BCD', ['.ll. .vv. qwpo ppoo', '.vI. vwIH IIHG .HG.', '.ED. EwDC DDCB .CB.']),
    stall_gold: stall('xyz', ['.zzy. zwyyx zyyyx .yxx.', 'zzzy. xxxx. zzzyy xxxxx', '.mml. ..i.. mlzlO llOOj']),
    stall_maps: stall('GHI', ['wwwwm wepwm wmuum lllll', '...wm .wwpl wmll. ml...', 'tttts tzyts tttts wwww5']),
    stall_bread: stall(
      'ijO',
      ['.mll. lmOlj jOjji', '.zzz. zzxzy yyyyx', '..p.. wEwEw lllOj'],
      person('toque', 'hij', '45w', 0),
    ),
    stall_fish: stall(
      'stu',
      ['v..54 u5w4k t.433', 'q..qE pqEpk o.ppo', 'I..vI HIvHk G.HHG'],
      person('cropped', '345', 'rst', 0),
    ),
    stall_flowers: stall(
      'CDE',
      ['E.E.E .EzE. .dcd.', 'z.z.z .zxz. .dcd.', 'v.u.v .uwu. .dcd.'],
      person('bun', 'xyz', 'cde', 0),
    ),
    crate: standing(crate()),
    crates: standing(new Pix(30, 28).put(crate(), 0, 12).put(crate(), 15, 12).put(crate(), 7, 0)),
    barrel: standing(grid(BARREL)),
    sacks: standing(new Pix(18, 13).put(grid(SACK).dim(0, 0, 12, 9), 7, 0).put(SACK, 0, 4)),
    well: well(),
    cart: cart(),
    gateway: gateway(),
    bench: standing(new Pix(28, 15).columns(2, 0, 15, '21').columns(24, 0, 15, '21').rows(0, 1, 28, 'lj.Oi.hlOOi')),
    planter: standing(
      foliage(
        new Pix(28, 17),
        [
          [8, 6, 5, 4],
          [20, 6, 5, 4],
          [14, 6, 5, 4],
        ],
        'bcdef',
      )
        .put(
          `
            .E....z.....w....E.
            EwE..zxz...wzw..EwE
            .E....z..p..w....E.
            ........pzp........
            .........p.........`,
          4,
          2,
        )
        .block(1, 10, 26, 7, 'JLM'),
    ),
    signpost: standing(
      new Pix(18, 22).columns(8, 0, 22, 'jh').put(
        `
          mllllllllllllll...
          lOhhOhhhOhOhhOOl..
          lOOOOOOOOOOOOOOOj.
          lOhhhOhOhhhOOOOi..
          iiiiiiiiiiiiiii...`,
        1,
        3,
      ),
    ),
    plot_sign: standing(
      new Pix(16, 22)
        .columns(7, 0, 22, 'jh')
        .block(0, 2, 16, 13, 'imw')
        .put(
          `
          ...pp.....
          ..pppo....
          .ppppoo...
          ppppoooo..
          .lOOOj.zy.
          .lOhOjzzyx
          .lOhOjzyyx
          .......xx.`,
          3,
          4,
        ),
    ),
    notice_board: standing(
      new Pix(28, 26)
        .columns(1, 0, 26, 'jh')
        .columns(25, 0, 26, 'jh')
        .block(2, 4, 24, 16, 'ghi')
        .rows(0, 0, 28, 'qppn')
        .put('wwpww wKKKw wwwww wKKww mwwwm', 5, 7)
        .put('mmtmmm mjjjmm mmmmmm mjjjjm mmmmmm mjjmmm lmmmml', 12, 9)
        .put('wpw wKw www', 20, 7),
    ),
    fence: new Pix(16, 16).rows(0, 4, 16, 'lig.Oig').rect(0, 12, 16, 2, '_').put(grid(post).padded(1).outlined(), 5, 0),
    fence_side: new Pix(16, 32).columns(6, 5, 14, 'gOig').put(grid(post).padded(1).outlined(), 5, 16),
  };
  for (const [name, pix] of Object.entries(props)) sheet.add(`prop/${name}`, pix, 4);
  sheet.animate('prop/fountain', times(4, fountain), 6);
  sheet.animate('prop/lamp', times(2, lamp), 4);
  sheet.animate('prop/bunting', times(2, bunting), 4);
  sheet.animate(
    'prop/banner_red',
    times(4, (n) => banner('opq', n)),
    4,
  );
  sheet.animate(
    'prop/banner_blue',
    times(4, (n) => banner('stu', n)),
    4,
  );
}
