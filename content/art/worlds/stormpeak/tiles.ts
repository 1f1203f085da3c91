// Stormpeak's tiles: snow over slate, frozen tarns, the mine and the Gale Spire. New ones go at the end.
import { barrens } from '../../barrens';
import { shade } from '../../palette';
import { Pix, cycle, grid, noise, times } from '../../pix';
import { inlay, stonework } from '../../stonework';
import { depth, paving } from '../../terrain';
import { tiles as fieldTiles } from '../../tiles';
import { blank, cut, scatter, terrainRow, type Runs } from '../../tileset';

/** Upright shards, some with snow on a ledge. */
function slate(variant: number): Pix {
  return blank().fill((x, y) => {
    const split = 7 + Math.round(Math.sin((y / 16) * Math.PI) * cycle([3, -2, 1, 4, -3], variant));
    const along = x < split ? x / split : (x - split) / (16 - split);
    const ledge = y - cycle(x < split ? [4, 30, 10, 30, 30] : [30, 6, 30, 11, 2], variant) - Math.round(along * 3);
    if (along === 0 || ledge === -1) return '1';
    if (ledge === 0) return variant % 2 ? '7' : along < 0.7 ? '9' : '8';
    return along > 0.8 ? '1' : along > 0.42 || noise(x, y >> 2, variant) > 0.92 ? '6' : '0';
  });
}

function ice(corners: number, variant: number): Pix {
  const sheet = blank().fill('v');
  const marks = ['....w ...w. ..w.w .w.w. w....', '.', '8..... .88... ...8.. ...888 ..8...', '.', '9999.. ..9999'];
  sheet.put(cycle(marks, variant), 2 + variant * 2, (variant * 5 + 2) % 10);
  const inside = (x: number, y: number) => depth(corners, x, y, 0.7, 0.4);
  return blank().fill((x, y) => {
    if (inside(x, y) < 0) return inside(x, y) > -1.5 ? 'w' : '';
    return inside(x, y - 2) < 0 ? '7' : inside(x, y - 4) < 0 || inside(x, y) < 1 ? 'u' : sheet.get(x, y);
  });
}

/** The roof of the mine, which is painted as a plateau is. */
function bedrock(corners: number): Pix {
  return blank().fill((x, y) => {
    const d = depth(corners, x, y, 0.9, 0.42);
    return d < 0 ? (depth(corners, x, y - 3, 0.9, 0.42) > 0 ? '_' : '') : shade('70661k', d / 1.3);
  });
}

function rails(): Pix {
  const pix = blank();
  for (const y of [2, 10]) pix.rows(0, y, 16, 'jih');
  return pix.columns(2, 0, 16, '431').columns(11, 0, 16, '431');
}

function cloud(seed: number): Pix {
  const pix = new Pix(64, 32);
  for (const [n, x] of [32, 20, 44, 11, 53, 28, 39].entries())
    pix.ball(x, 13 + n * 1.4 + noise(n, seed) * 2, 11 - (n % 5), 7 - n * 0.4, 'r6607');
  return pix;
}

/** A brass plate in the floor, with a stroke for each place in an order. */
function tally(count: number): Pix {
  const pix = blank().block(1, 2, 14, 12, 'hxy');
  for (let n = 0; n < count; n++) pix.columns(8 - count * 1.5 + n * 3, 4, 8, 'wh');
  return pix;
}

function whirlwind(reach: number, turn: number): string {
  if (reach < 0.2) return reach < 0.1 ? 'z' : reach < 0.16 ? 'y' : 'x';
  const arm = (turn * 4 + reach * 1.7) % 1;
  return reach > 0.92 ? 's' : arm < 0.3 * (1.15 - reach) ? '8' : arm < 0.55 * (1.15 - reach) ? 't' : '';
}

export function tiles(): Runs {
  const { plot = [], solid = [] } = fieldTiles();
  const chevron = blank().put(grid('88.... .88... ..88.. ...88. ....88 ...886 ..886. .886.. 886... 66....'), 5, 3);
  return {
    ...barrens({ ground: '0789w', trail: 'KLM', summit: '16079', rock: slate, abyss: 'k1', water: 'stuv' }),
    ...stonework({
      floor: '1223',
      wall: '16078',
      core: 'k',
      cloth: 'rst',
      carvings: [
        '....zz.. ...zy... ..zzzz.. ....zy.. ...zy... ...y....',
        '.......... 88......88 .888ww888. ...8ww8... ....88....',
      ],
    }),
    plot: plot.map((tile) => tile.swapped('m', 'j')),
    solid,
    paving: terrainRow(paving('344', '689')),
    ice: terrainRow(ice),
    bedrock: terrainRow(bedrock),
    grit: times(6, (n) =>
      blank()
        .fill('J')
        .put(scatter(cycle(['22', 'K 2', '.K. 22h', '2'], n), 2, n), 0, 0),
    ),
    rails: [rails(), rails().turned()],
    litter: [
      scatter('.w9. 0066 7667', 2, 1),
      scatter('j.l.j .jOi. 8ji88', 2, 2),
      scatter('.C. CzC .B. 8c8', 2, 3),
      scatter('8.. 8.. ..8 ..8', 2, 4),
      scatter('.w. wvw .w.', 1, 5),
    ],
    sky: times(6, (n) =>
      blank()
        .fill('r')
        .put(n > 2 ? '.' : '...666.... 666666.666', n * 2, n * 5),
    ),
    clouds: times(2, cloud).flatMap(cut),
    // Pointing east, north, west and south.
    chevrons: [chevron, chevron.turned(), chevron.flipped(), chevron.flipped().turned()],
    tallies: times(3, (n) => tally(n + 1)),
    whirlwind: inlay(7, '2334', whirlwind),
    greatWhirlwind: inlay(11, '1223', (reach, turn) => whirlwind(reach, turn).replace('8', '7').replace('t', 's')),
    damp: times(16, (corners) => blank().fill((x, y) => (depth(corners, x, y, 1) > ((x + y) % 2) * 2 ? '_' : ''))),
  };
}
