// What Stormpeak's people built: the hold, its houses and gates, the mine and the Gale Spire.
import { house, masonry } from '../../buildings';
import { brazier } from '../../finds';
import { spire } from '../../landmarks';
import { banner, stall, standing } from '../../market';
import { Pix, cycle, times } from '../../pix';
import type { Sheet } from '../../sheet';
import { snowed } from './wilds';

const STONE = masonry('1607');
const BOLT = '...zz ..zy. .zzzz ..zy. .zy.. .y...';
const SLIT = '.11. 1zz1 1zy1 1yy1 1yx1 1yx1 9988';

function archway(pix: Pix, x: number, half: number, height: number): Pix {
  const top = pix.h - height + half;
  pix.oval(x, top, half + 4, half + 4, masonry('0788')).rect(x - half - 4, top, half * 2 + 8, height, masonry('0788'));
  return pix
    .oval(x, top, half, half, 'k')
    .rect(x - half, top, half * 2, height, 'k')
    .rect(x - half, pix.h - 5, half * 2, 5, '1');
}

function battlements(pix: Pix, x: number, y: number, w: number): void {
  pix.rect(x, y + 5, w, 6, masonry('6078')).dim(x + 2, y + 11, w - 4, 3);
  for (let n = 0; n < w; n += 10)
    pix
      .block(x + n, y, 6, 6, '607')
      .rows(x + n, y - 1, 6, 'w9')
      .rows(x + n + 6, y + 4, n + 6 < w ? 4 : 0, '9');
}

function turret(height: number): Pix {
  const pix = new Pix(40, height).rect(5, 30, 30, height, STONE).dim(28, 30, 7, height).dim(5, 34, 30, 3);
  spire(pix, 6, 28, 19, 'rsstu');
  for (let y = 44; y < height - 20; y += 24) pix.put(SLIT, 17, y);
  return snowed(pix, 5).put('ypppo ypoo. y.... y.... y.... y.... y....', 20, 0);
}

function keep(): Pix {
  const pix = new Pix(176, 118).rect(52, 14, 72, 60, STONE).dim(116, 14, 8, 60);
  battlements(pix, 50, 6, 76);
  pix.rect(20, 54, 136, 10, '9').rect(52, 54, 76, 3, '8').rect(20, 64, 136, 54, STONE);
  battlements(pix, 20, 58, 136);
  pix
    .oval(88, 35, 11, 11, '8')
    .oval(88, 35, 9, 9, 's')
    .put(new Pix(5, 6).put(BOLT, 0, 0).scaled(2), 83, 29);
  for (const x of [62, 110]) pix.put(SLIT, x, 32);
  archway(pix, 88, 13, 36);
  pix
    .rect(76, 92, 24, 26, (x, y) => (y % 10 === 8 ? '1' : x === 88 ? 'g' : 'jiih'.charAt(x % 4)))
    .put('z...z x...x', 86, 103);
  for (const x of [48, 115])
    pix
      .rows(x - 1, 75, 15, 'y')
      .columns(x, 76, 28, 'tsssssssssssr')
      .put(BOLT, x + 4, 85)
      .rows(x, 102, 13, 'yx');
  return standing(pix.put(turret(104), 0, 14).put(turret(104), 136, 14));
}

function galeSpire(frame: number): Pix {
  const pix = new Pix(96, 156);
  for (const [top, half] of [
    [36, 18],
    [66, 28],
    [104, 43],
  ] as const) {
    pix.rect(48 - half, top, half * 2, 156, STONE).dim(48 + half * 0.6, top, half * 0.4 + 1, 156);
    if (top > 36) battlements(pix, 48 - half, top - 6, half * 2);
    for (const side of [-1, 1])
      pix.put(SLIT.replaceAll('z', 'w').replaceAll('y', 'v').replaceAll('x', 'u'), 46 + side * half * 0.6, top + 14);
  }
  spire(pix, 12, 28, 23, 'rsstu');
  archway(pix, 48, 16, 38).put(BOLT, 46, 82).columns(47, 6, 8, 'zx');
  const sparks = [
    'v...... .v..... ..v.... ....... ......w',
    '.....v. ....v.. ....... w...... .......',
    '....... ....... v.....v .w...w.',
  ];
  return standing(pix.ball(48, 5, 4, 4, cycle(['tuvw', 'uvww', 'stuv'], frame))).put(cycle(sparks, frame), 56, 2);
}

/** An open gate that players walk through, three tiles between its posts. */
function gate(): Pix {
  const pix = new Pix(86, 66).rect(0, 10, 86, 56, STONE).dim(80, 10, 6, 56);
  battlements(pix, 0, 2, 86);
  pix
    .oval(43, 40, 28, 22, masonry('0788'))
    .oval(43, 41, 24, 19, '.')
    .rect(19, 41, 48, 25, '.')
    .block(37, 13, 12, 11, 'rst');
  const done = pix.put(BOLT, 41, 15).put(SLIT, 7, 36).put(SLIT, 74, 36).padded(3).outlined();
  return done.shadow(13, 68, 13, 3).shadow(80, 68, 12, 3);
}

function adit(): Pix {
  const pix = new Pix(60, 42).rect(5, 8, 50, 34, 'k').rect(5, 36, 50, 6, '1');
  for (const x of [2, 52]) pix.columns(x, 6, 36, 'Ojiihg');
  for (let n = 0; n < 3; n++)
    pix.line(8, 19 + n, 17, 10 + n, 'jih'.charAt(n)).line(51, 19 + n, 42, 10 + n, 'jih'.charAt(n));
  pix.rows(0, 2, 60, 'w98Ojjihg').columns(24, 32, 10, '31').columns(33, 32, 10, '31');
  return pix.put('.11. .11. 1zz1 1wz1 1zy1 .11.', 28, 11).padded(1).outlined();
}

function oreCart(): Pix {
  const pix = new Pix(24, 20)
    .ball(8, 6, 5, 4, '345w')
    .ball(15, 5, 6, 5, '345w')
    .block(1, 7, 22, 10, '123')
    .rows(0, 6, 24, '42');
  return pix.ball(6, 17, 3, 3, 'k13').ball(18, 17, 3, 3, 'k13').put('4.....4.....4', 5, 11);
}

function pitProp(): Pix {
  const post = new Pix(20, 34).columns(8, 3, 31, 'Ojihg').rows(2, 0, 18, 'Ojih');
  const pix = standing(post.put('..1.. ..1.. .111. 1zzy1 1wwz1 1zwy1 1zyy1 .111.', 15, 4)).padded(7);
  return new Pix(pix.w, pix.h - 7).oval(27, 17, 11, 11, '~').put(pix, 0, 0);
}

function column(): Pix {
  const pix = new Pix(16, 42).columns(2, 4, 34, '787707060661').block(0, 0, 16, 7, '678').dim(2, 7, 12, 2);
  return pix.block(0, 36, 16, 6, '107').rows(2, 14, 12, 'ysssx');
}

function rod(frame: number): Pix {
  const pix = new Pix(16, 46).block(0, 38, 16, 8, '107').columns(3, 20, 18, '7877006061').block(1, 17, 14, 4, '678');
  pix
    .columns(7, 6, 11, 'yx')
    .rows(4, 11, 8, 'yx')
    .ball(8, 4, 4, 4, cycle(['tuvw', 'uvww', 'stuv'], frame));
  return standing(pix.put(BOLT, 5, 26)).put(cycle(['v.. .v. v..', '.', '..w .v. ..v'], frame), frame ? 2 : 17, 2);
}

function rocStatue(): Pix {
  const wing = new Pix(24, 30);
  for (let n = 0; n < 7; n++)
    for (const [dy, colour] of ['8', '7', '0', '6'].entries())
      wing.line(23, 14 + n * 1.6 + dy, 1 + n * n * 0.3, n * 3.6 + dy, colour);
  const pix = new Pix(56, 54).put(wing, 0, 0).put(wing.flipped().dim(0, 0, 24, 30), 32, 0);
  pix.ball(28, 26, 8, 14, '6078').ball(28, 10, 6, 6, '0789').put('v....v ..zy.. ..zy.. ..yx.. ...x..', 25, 9);
  pix.rect(14, 41, 28, 10, STONE).rows(12, 38, 32, 'w987').block(10, 49, 36, 5, '107');
  return pix.put('y.y..y.y yxy..yxy', 24, 37).put(BOLT, 25, 43);
}

function throne(): Pix {
  const pix = new Pix(48, 60);
  for (const [n, top] of [20, 10, 0, 10, 20].entries())
    pix.block(4 + n * 8, top, 8, 50 - top, '607').put('.ww99. w9..98', 5 + n * 8, top);
  pix
    .block(14, 18, 20, 24, 'rst')
    .put(new Pix(5, 6).put(BOLT, 0, 0).scaled(2), 19, 22)
    .block(10, 40, 28, 8, '078');
  return pix
    .block(3, 34, 8, 16, '178')
    .block(37, 34, 8, 16, '107')
    .block(2, 49, 44, 6, '107')
    .block(0, 54, 48, 6, '107');
}

function lodge(plan: Parameters<typeof house>[0]): Pix {
  const pix = house(plan);
  return pix.fill((x, y) => {
    if (!plan.roof.includes(pix.get(x, y) || '.') || y > 40) return '';
    const hem = 27 + Math.sin(x / 5) * 2.5 + Math.sin(x / 2.3);
    return y > hem ? '' : y > hem - 2 ? '8' : y < 11 || (x + y * 7) % 37 < 3 ? 'w' : '9';
  });
}

export function addHold(sheet: Sheet): void {
  const props = {
    keep: keep(),
    turret: standing(turret(84)),
    hold_gate: gate(),
    adit: adit(),
    lodge_log: lodge({ width: 64, storeys: 1, wall: 'log', roof: 'rsstu', trim: 'nop' }),
    lodge_stone: lodge({ width: 80, storeys: 2, wall: 'stone', roof: 'rsstu', trim: 'hij' }),
    stall_furs: stall('rst', ['.mml. mllOj .Oj..', '.ww5. w5443 .433.', '.pq.. pppo. .oo..']),
    ore_cart: standing(oreCart()),
    pit_prop: pitProp(),
    slate_column: standing(column()),
    roc_statue: standing(rocStatue()),
    thunder_throne: standing(throne()),
  };
  for (const [name, pix] of Object.entries(props)) sheet.add(`prop/${name}`, pix, 4);
  sheet.animate('prop/gale_spire', times(3, galeSpire), 4);
  sheet.animate('prop/storm_rod', times(3, rod), 4);
  sheet.animate(
    'prop/iron_brazier',
    times(3, (frame) => brazier(frame, '1234')),
    4,
  );
  sheet.animate(
    'prop/banner_storm',
    times(4, (frame) => banner('ABC', frame)),
    4,
  );
}
