// Trees, bushes and rocks. Scenery is dark and cool; trees to chop are bright, ribboned and notched.
import { RAMP, shade } from './palette';
import { Pix, cycle, grid, noise, times } from './pix';
import type { Sheet } from './sheet';

type Lobe = readonly [x: number, y: number, rx: number, ry: number];

/** Covers each lobe in tufts of leaves. Later lobes lie in front. */
export function foliage(pix: Pix, lobes: readonly Lobe[], ramp: string): Pix {
  const tuft = grid('.bbb. bbbbb bbbbb abbba .aba.');
  for (const [n, [cx, cy, rx, ry]] of lobes.entries()) {
    pix.oval(cx, cy + 1, rx, ry, ramp.charAt(1));
    for (let row = Math.ceil(ry / 3); row >= -ry / 3; row--)
      for (let column = -Math.ceil(rx / 4); column <= rx / 4; column++) {
        const [dx, dy] = [
          column * 4 + (row & 1) * 2 + noise(column, row, n) * 1.6 - 0.8,
          row * 3 + noise(row, column, n) - 0.5,
        ];
        if (Math.hypot(dx / rx, dy / ry) > 0.92) continue;
        const light = 1 - Math.hypot(dx / rx + 0.3, dy / ry + 0.6) / 1.6;
        const level =
          0.9 + light * (ramp.length - 1.2) + (0.4 - cy / pix.h) * 1.6 + (noise(column, row, n + 9) - 0.5) * 0.7;
        pix.put(tuft.swapped('ab', shade(ramp, level - 1) + shade(ramp, level)), cx + dx - 2.5, cy + dy - 2.5);
      }
  }
  return pix;
}

export function trunk(pix: Pix, top: number, bark: string): Pix {
  const [x, foot] = [pix.w / 2 - bark.length / 2, pix.h - 5];
  pix.columns(x, top, foot - top, bark);
  for (let y = top; y < foot; y += 2) pix.dim(x + Math.floor(noise(y, top) * bark.length), y, 1, 3);
  const roots = (rows: string) => grid(rows).swapped('ab', bark.charAt(1) + bark.charAt(bark.length - 2));
  return pix
    .put(roots('..a .aa aab'), x - 2, foot - 3)
    .put(roots('b.. bb. abb'), x + bark.length - 1, foot - 3)
    .put(roots('aab'), pix.w / 2 - 2, foot);
}

export function broadleaf(ramp: string): Pix {
  const pix = trunk(new Pix(56, 64), 36, 'hiiihhhhgg').dim(0, 44, 56, 7);
  foliage(
    pix,
    [
      [28, 14, 15, 11],
      [15, 24, 12, 10],
      [41, 24, 12, 10],
      [28, 24, 13, 10],
      [15, 36, 11, 8],
      [41, 36, 11, 8],
      [28, 38, 12, 8],
    ],
    ramp,
  );
  return pix.outlined().shadow(29, 57, 20, 7);
}

function pine(): Pix {
  const pix = trunk(new Pix(40, 64), 46, 'hiihhg').dim(0, 50, 40, 5);
  for (let tier = 4; tier >= 0; tier--) {
    const [top, height, half] = [2 + tier * 8, 12 + tier * 1.5, 6 + tier * 3];
    pix.fill((x, y) => {
      const [across, down] = [(x - 19.5) / half, (y - top) / height];
      const hem = 1 - across ** 2 * 0.18 - cycle([0, 1, 3, 1, 0], x + tier * 2) / height;
      if (down < 0 || down > hem + 0.14 || Math.abs(across) > down * 1.1 + 0.06) return '';
      if (down > hem) return pix.get(x, y) ? 'a' : '';
      return shade(
        'abccdNe',
        1.7 + down * 1.9 - across * 1.7 + (noise(x + Math.round(across * -y * 0.5), tier) - 0.5) * 1.5,
      );
    });
  }
  return pix.outlined().shadow(21, 58, 15, 6);
}

const NOTCH = '...gg .ggmm gmmww .mlll';

function oak(): Pix {
  const pix = trunk(new Pix(44, 54), 24, 'ijOjjiih')
    .dim(0, 30, 44, 4)
    .put('qqqppppoqp. ppppppoopq. ........opp .........o.', 18, 36)
    .put(NOTCH, 21, 41);
  foliage(
    pix,
    [
      [22, 11, 12, 8],
      [12, 20, 9, 8],
      [32, 20, 9, 8],
      [22, 23, 11, 7],
    ],
    RAMP.bright,
  );
  for (const [x, y] of [
    [11, 19],
    [24, 9],
    [30, 21],
    [19, 24],
  ] as const)
    pix.put('hih zyx .x.', x, y);
  return pix.outlined('k').shadow(23, 49, 14, 5);
}

function birch(): Pix {
  const pix = trunk(new Pix(36, 58), 24, '5ww554')
    .dim(0, 32, 36, 4)
    .put('qpppoo.. ppoonnpq ......op ......o.', 15, 39)
    .put(NOTCH, 16, 44);
  for (const [x, y] of [
    [15, 36],
    [15, 44],
    [18, 49],
    [15, 51],
  ] as const)
    pix.rect(x, y, 2, 1, '1');
  foliage(
    pix,
    [
      [18, 11, 9, 8],
      [10, 20, 7, 7],
      [26, 20, 7, 7],
      [18, 26, 11, 6],
    ],
    RAMP.amber,
  );
  return pix.outlined('k').shadow(19, 53, 11, 4);
}

export function stump(bark: string): Pix {
  const r = bark.length / 2;
  const pix = trunk(new Pix(24, 16), 5, bark)
    .oval(12, 5, r, 2.5, 'm')
    .oval(12, 5, r - 1.5, 1.2, 'O')
    .dot(11, 4, 'm');
  return pix.outlined('k').shadow(12, 11, 9, 4).put('ml', 2, 13).put('m', 20, 12).put('lm', 17, 14);
}

function bush(berry: string): Pix {
  const pix = foliage(
    new Pix(24, 20),
    [
      [12, 8, 7, 5],
      [8, 12, 5, 4],
      [16, 12, 5, 4],
    ],
    'abcdef',
  );
  if (berry)
    for (const [x, y] of [
      [6, 9],
      [11, 4],
      [16, 8],
      [11, 12],
    ] as const)
      pix.put(berry, x, y);
  return pix.outlined().shadow(12, 16, 11, 4);
}

function fern(): Pix {
  const pix = new Pix(22, 16);
  for (const [dx, rise] of [
    [-4, 10],
    [4, 10],
    [-8, 6],
    [8, 6],
    [0, 8],
  ] as const)
    for (let n = 0; n < 6; n++)
      pix.put(n > 4 ? '.e.' : n % 2 ? 'eNd' : 'dNc .c.', 9.5 + dx * (n / 5) ** 1.3, 12 - rise * Math.sin(n / 2.8));
  return pix.outlined('b').shadow(11, 13, 8, 3);
}

/** A clump of slender bells, so that nobody takes it for a capling. */
function glowshroom(): Pix {
  const pix = new Pix(28, 32);
  for (const [x, top, foot] of [
    [13, 3, 14],
    [6, 13, 11],
    [21, 16, 17],
  ] as const) {
    pix.line(x, top + 5, foot, 27, '4').line(x - 1, top + 5, foot - 1, 27, 'v');
    pix.put('...vI... ..vwIH.. .vIIIHH. .IIvIHG. IIIHHvHG .GGGGGG.', x - 4, top);
  }
  return pix
    .put('.e..d.e..d. ddcddcddcdc', 8, 26)
    .outlined()
    .shadow(14, 28, 9, 3)
    .put('v', 22, 7)
    .put('I', 4, 6)
    .put('I', 24, 26);
}

function reeds(frame: number): Pix {
  const pix = new Pix(16, 18);
  for (const [x, top] of [
    [3, 6],
    [7, 1],
    [11, 4],
  ] as const)
    pix
      .line(x + 1, 16, x + frame, top + 3, 'c')
      .put('ji ih ih hh', x + frame, top)
      .line(x, 16, x - 2 + frame, top + 7, 'f');
  return pix;
}

/** A clump that nods in the wind, and is low enough to walk through. */
function wildflowers(petal: string, heart: string, frame: number): Pix {
  const pix = new Pix(17, 14).shadow(8.5, 12, 7, 2).put('.c..d...c..d. cdc.dc.cd.cdc .bcbcbbcbbcb.', 2, 10);
  const bloom = grid('.PPP. PPQPP bPPPb .bbb.').swapped('PQ', petal + heart);
  for (const [n, [x, y]] of ([[3, 6], [8, 2], [13, 5]] as const).entries()) {
    const lean = cycle([0, 1, 0, -1], frame + (n >> 1));
    pix.line(x, 11, x + lean, y + 2, 'c').put(bloom, x + lean - 2, y - 1);
  }
  return pix;
}

export function addNature(sheet: Sheet): void {
  for (const [name, petal, heart] of [['daisies', 'w', 'y'], ['poppies', 'p', 'z'], ['bluebells', 'D', 'w']] as const)
    sheet.animate(`prop/${name}`, times(4, (frame) => wildflowers(petal, heart, frame)), 3);
  sheet.add('node/oak/full', oak(), 6);
  sheet.add('node/oak/spent', stump('ijOjjiih'), 6);
  sheet.add('node/birch/full', birch(), 6);
  sheet.add('node/birch/spent', stump('5ww554'), 6);
  sheet.add('prop/tree', broadleaf(RAMP.leaf), 6);
  sheet.add('prop/tree_dark', broadleaf('aabcdN'), 6);
  sheet.add('prop/tree_blossom', broadleaf(RAMP.blossom), 6);
  sheet.add('prop/pine', pine(), 6);
  sheet.add('prop/bush', bush(''), 4);
  sheet.add('prop/bush_berry', bush('qp po'), 4);
  sheet.add('prop/bush_flower', bush('.w. wzw .w.'), 4);
  sheet.add('prop/fern', fern(), 3);
  sheet.animate('prop/reeds', times(2, reeds));
  const rock = `
    .....5544.....
    ...55554443...
    ..5554444433..
    .e54444434332.
    eed44443433322
    dd444333333222
    43333332332221
    33323322222211
    .222221221111.`;
  sheet.add('prop/rock', grid(rock).padded(3).outlined().shadow(11, 11, 9, 3), 4);
  const boulder = new Pix(36, 28).ball(16, 14, 12, 11, '122344').ball(26, 19, 7, 6, '12334').ball(8, 21, 5, 4, '12334');
  boulder
    .line(15, 9, 18, 14, '2')
    .line(18, 14, 16, 20, '1')
    .put('...feee.... .feeeNNNd.. eeNNdNdddc. Nd.dd.c.c..', 8, 3);
  sheet.add('prop/boulder', boulder.outlined().shadow(19, 23, 17, 5), 4);
  const log = new Pix(36, 16).rows(3, 3, 28, 'ijjiiihhg').oval(30, 7.5, 3.5, 4.7, 'l').oval(30, 7.5, 1.6, 2.5, 'i');
  log.put('..feee.. eeNNNddd .d.dc.c.', 7, 2).put('hhhh..... .....hhhh', 16, 6).put('.qp. pwpo .m..', 20, 1);
  sheet.add('prop/log', log.outlined().shadow(18, 12, 17, 3), 4);
  sheet.add('prop/glowshroom', glowshroom(), 4);
}
