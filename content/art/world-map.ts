// The world map: the four worlds in the four quarters of one island, and the Marketplace where their roads meet.
import { type Ink, Pix, grid, noise, times } from './pix';
import { along, polygon } from './strokes';

const [WIDTH, HEIGHT] = [344, 168];
const [MIDDLE_X, MIDDLE_Y] = [WIDTH / 2, HEIGHT / 2];

/** Smooth noise in [-0.5, 0.5), with features `size` pixels across. */
function swell(x: number, y: number, size: number, seed: number): number {
  const [i, j] = [Math.floor(x / size), Math.floor(y / size)];
  const [u, v] = [x / size - i, y / size - j];
  const row = (at: number) => noise(i, at, seed) * (1 - u) + noise(i + 1, at, seed) * u;
  return row(j) * (1 - v) + row(j + 1) * v - 0.5;
}

/** Above 0 is land. The Reef's quarter sinks into a lagoon. */
function height(x: number, y: number): number {
  const dome = 1 - (Math.abs(x / MIDDLE_X - 1) / 0.93) ** 3 - (Math.abs(y / MIDDLE_Y - 1) / 0.88) ** 3;
  const lagoon = Math.max(0, 1.25 - Math.hypot((x - 76) / 62, (y - 38) / 36)) * 1.15;
  return dome - lagoon + swell(x, y, 15, 1) * 0.55 + swell(x, y, 5, 2) * 0.16;
}

type Land = 'heath' | 'greenwood' | 'reef' | 'stormpeak' | 'glassdune';

function landAt(x: number, y: number): Land {
  const [dx, dy] = [x - MIDDLE_X + swell(x, y, 12, 3) * 26, y - MIDDLE_Y + swell(x, y, 12, 4) * 20];
  if (Math.hypot(dx / 38, dy / 24) < 1) return 'heath';
  return dx < 0 ? (dy < 0 ? 'reef' : 'greenwood') : dy < 0 ? 'stormpeak' : 'glassdune';
}

const GROUND: Record<Land, string> = {
  heath: 'Nef',
  greenwood: 'cdN',
  reef: 'l=+',
  stormpeak: '789',
  glassdune: 'OVW',
};

const ground: Ink = (x, y) => {
  const above = height(x, y);
  if (above > 0) {
    const tone = swell(x, y * 2, 11, 5) + noise(x, y) * 0.12;
    return GROUND[landAt(x, y)].charAt(tone < -0.2 ? 0 : tone < 0.16 ? 1 : 2);
  }
  if (height(x, y - 1) > 0 || height(x, y - 2) > 0) return landAt(x, y) === 'stormpeak' ? '6' : 'i';
  const isLagoon = x < 150 && y < 84;
  if (above > -0.06) return 'v';
  if (above > -0.3) return isLagoon ? '%' : 'u';
  if (above > -0.6) return isLagoon ? '#' : 't';
  return noise(x >> 2, y, 6) < 0.025 ? 't' : 's';
};

const drawn = (rows: string) => grid(rows).padded(1).outlined();

const TREE = drawn('.efe. eeeed deedd cdddc .ccc. ..h..');
const FIR = drawn('..w.. .9cb. .ccb. 9wcbb ..h..');
const PALM = drawn('ee.ee .eNd. d.i.d ..i.. .i...');
const CACTUS = drawn('..e.. e.e.. eee.d ..ddd ..d..');
const SHARD = drawn('.v.. .vI. vIH. vIHI');
const CORAL = grid('E.E .Eq q.q');
const house = (roof: string) => drawn('..PP.. .PPQQ. PPPQQQ .mmll. .mhll.').swapped('PQ', roof);
const BEACON = drawn('.z. zwz .y. 453 .43 .43 4433');
const GREAT_TREE = new Pix(25, 26)
  .rect(10, 14, 5, 11, 'h')
  .rect(10, 14, 2, 11, 'i')
  .ball(12, 9, 11, 8, 'bcdefF')
  .outlined();
const SHIP = drawn('....w.... ...ww5... ..www55.. .wwww555. ....h.... jjjjjjjjj .iiiiiii.');

function peak(size: number): Pix {
  const [pix, foot] = [new Pix(2 * size + 1, size + 3), size + 3];
  const rock: Ink = (x, y) => {
    const isSnow = y < size * 0.45 + noise(x, 0, size) * 3;
    return x + swell(0, y, 2, size) * 3 < size ? (isSnow ? 'w' : '0') : isSnow ? '8' : '6';
  };
  return polygon(pix, [0, foot, size + 0.5, 0, 2 * size + 1, foot], rock)
    .padded(1)
    .outlined('1');
}

const pyramid = (size: number) =>
  polygon(new Pix(2 * size + 1, size), [0, size, size + 0.5, 0, 2 * size + 1, size], (x, y) =>
    y < 3 ? 'v' : (x <= size ? 'mW' : 'jx').charAt(Number(y % 3 === 0)),
  )
    .padded(1)
    .outlined('h');

const TOWNS = [
  { x: 118, y: 116, roof: 'IH', bend: [160, 112] },
  { x: 128, y: 62, roof: 'ut', bend: [140, 82] },
  { x: 218, y: 52, roof: '32', bend: [186, 56] },
  { x: 226, y: 116, roof: 'DC', bend: [212, 90] },
];

const SCATTERED: Record<Land, (luck: number) => Pix | undefined> = {
  heath: (luck) => (luck < 0.1 ? TREE : undefined),
  greenwood: (luck) => (luck < 0.75 ? TREE : undefined),
  reef: (luck) => (luck < 0.3 ? PALM : undefined),
  stormpeak: (luck) => (luck < 0.24 ? peak(6 + Math.floor(luck * 26)) : luck < 0.45 ? FIR : undefined),
  glassdune: (luck) => (luck < 0.07 ? CACTUS : luck < 0.14 ? SHARD : undefined),
};

export function worldMap(): Pix {
  const map = new Pix(WIDTH, HEIGHT).fill(ground);
  const roads = TOWNS.flatMap(({ x, y, bend }) =>
    times(40, (step) => along([MIDDLE_X, MIDDLE_Y, ...bend, x, y], step / 39)),
  );
  for (const [x, y] of roads) map.rect(x - 1, y - 1, 3, 3, 'i');
  for (const [x, y] of roads) map.rect(x - 1, y - 1, 2, 2, 'm');
  map.oval(MIDDLE_X, MIDDLE_Y, 17, 10, 'J').oval(MIDDLE_X, MIDDLE_Y - 1, 16, 9, 'M');
  map.oval(240, 122, 9, 4, 'e').oval(240, 122, 7, 3, '%');

  const pieces: [Pix, number, number][] = [
    [GREAT_TREE, 84, 118],
    [SHIP, 84, 52],
    [peak(19), 250, 66],
    [pyramid(16), 272, 116],
    [pyramid(9), 296, 112],
    [BEACON, MIDDLE_X, MIDDLE_Y - 3],
    ...[-11, 11, -6, 6].map((dx, n): [Pix, number, number] => [
      house('qp'),
      MIDDLE_X + dx,
      MIDDLE_Y + (n < 2 ? -2 : 7),
    ]),
    ...TOWNS.flatMap(({ x, y, roof }): [Pix, number, number][] => [
      [BEACON, x, y - 2],
      [house(roof), x - 7, y + 2],
      [house(roof), x + 6, y + 4],
    ]),
  ];
  const taken = [...roads, ...pieces.map(([, x, y]) => [x, y] as const), [240, 122] as const];
  for (let j = 0; j < HEIGHT; j += 6)
    for (let i = 0; i < WIDTH; i += 7) {
      const [x, y, luck] = [i + noise(i, j, 7) * 5, j + noise(i, j, 8) * 4, noise(i, j, 9)];
      const isFree = taken.every(([atX, atY]) => Math.hypot(atX - x, atY - y + 4) > 11);
      const piece = height(x, y) > 0.14 && isFree ? SCATTERED[landAt(x, y)](luck) : undefined;
      if (piece) pieces.push([piece, x, y]);
      else if (luck < 0.2 && '%#'.includes(map.get(Math.round(x), Math.round(y)) || '?')) map.put(CORAL, x, y);
    }
  for (const [piece, x, y] of pieces.sort((a, b) => a[2] - b[2])) map.put(piece, x - piece.w / 2, y - piece.h);
  return map;
}
