// Glassdune's tiles: dunes over sandstone, oases, fused glass and the halls of the tomb. New ones go at the end.
import { barrens } from '../../barrens';
import { Pix, cycle, noise } from '../../pix';
import { inlay, stonework } from '../../stonework';
import { depth, grass, paving } from '../../terrain';
import { tiles as fieldTiles } from '../../tiles';
import { blank, scatter, terrainRow, type Runs } from '../../tileset';

/** Level beds of rock, cracked here and there. */
function sandstone(variant: number): Pix {
  return blank().fill((x, y) => {
    const bed = (y + 16 + Math.round(Math.sin((x / 16) * Math.PI) * cycle([1, -1, 2, 0, -2], variant))) % 16;
    const crack = x - cycle(bed < 7 ? [3, 30, 30, 11, 30] : [30, 30, 8, 30, 30], variant) - ((y >> 1) % 3);
    const colour = 'STTTTUTTUUiTUUih'.charAt(bed);
    return crack === 0 ? 'h' : crack === -1 && colour !== 'h' ? 'U' : colour;
  });
}

function turf(corners: number, variant: number): Pix {
  const blades = grass(variant).swapped('Nde', 'eNf');
  return blank().fill((x, y) => {
    const d = depth(corners, x, y, 0.9) + (noise(x, y >> 1, 4) - 0.5) * 4;
    return d < -1.5 ? '' : d < 0 ? 'V' : d < 2 ? 'f' : blades.get(x, y);
  });
}

/** Sand that has melted and set, with splinters of other colours in it. */
function glass(corners: number, variant: number): Pix {
  const splinters = [
    '.....w ....w. ...w.E ..E.E. .E.... E.....',
    '..w.. .vII. vIIIH .IHH.',
    '.',
    'C..... .CC... ...C.. ...CCC',
    '...E ..E. .E.E',
  ];
  const sheet = blank()
    .fill('D')
    .put(cycle(splinters, variant), 1 + variant * 2, (variant * 5 + 2) % 10);
  const inside = (x: number, y: number) => depth(corners, x, y, 0.8, 0.45);
  return blank().fill((x, y) => {
    const d = inside(x, y);
    if (d < 0) return d < -1.5 ? '' : 'O';
    return inside(x, y + 2) < 0 ? 'C' : d < 1 ? 'w' : d < 4 ? 'E' : sheet.get(x, y);
  });
}

/** Sand that has blown in over a floor. */
function spill(corners: number, variant: number): Pix {
  return blank().fill((x, y) => {
    const d = depth(corners, x, y, 1) + (noise(x, y, 2) - 0.5) * 3;
    return d < 0 ? '' : d < 2.5 || noise(x >> 1, y, variant) > 0.96 ? 'V' : 'W';
  });
}

function sun(reach: number, turn: number): string {
  if (reach < 0.28) return reach > 0.25 ? 'x' : reach > 0.2 ? 'z' : reach > 0.1 ? 'y' : 'z';
  if (reach > 0.88) return (turn * 24) % 1 < 0.08 ? 'G' : cycle(['H', 's', 'H', 'C'], Math.floor(turn * 24));
  const ray = ((turn * 16 + 0.5) % 1) - 0.5;
  const width = ((Math.round(turn * 16) % 2 ? 0.68 : 0.88) - reach) * 0.85;
  return Math.abs(ray) > width ? '' : ray < 0 ? 'z' : 'x';
}

export function tiles(): Runs {
  const { plot = [], solid = [], lilies = [] } = fieldTiles();
  return {
    ...barrens({ ground: 'jOVWm', trail: 'Olm', summit: 'giUTS', rock: sandstone, abyss: 'gh', water: 'stuv' }),
    ...stonework({
      floor: 'hJJK',
      wall: 'hijlm',
      core: 'g',
      cloth: 'aGH',
      carvings: [
        '..zzzzzz.. .z..ww..z. zz.wkkw.zz ..zzzzzz.. ...z..z... ..z....zz.',
        '....zz.... yy.zwzy.yy .yyzzyyyy. ...zyyx... ..y.yx.y..',
        '.zz...v... z..z.vvv.. .zz...v..q zzzz..v.qq .zz..v.v.q .zz......q',
      ],
    }),
    plot: plot.map((tile) => tile.swapped('m', 'i')),
    solid,
    lilies,
    paving: terrainRow(paving('LMm', 'UTS')),
    turf: terrainRow(turf),
    glass: terrainRow(glass),
    spill: terrainRow(spill),
    litter: [
      scatter('.ST. TTUU OUUO', 2, 1),
      scatter('j.l.j .jOi. VjiVV', 2, 2),
      scatter('.v vI HO', 2, 3),
      scatter('E. DC OB', 2, 4),
      scatter('w...w .ww5. 5OOO5', 1, 5),
    ],
    pages: [scatter('wwm. wLmm mmLm .mm_', 2, 1), scatter('.mwwwm LmmmmL .____.', 1, 4)],
    sun: inlay(7, 'KLMm', sun),
    greatSun: inlay(11, 'hJJl', (reach, turn) => sun(reach, turn).replace('z', 'O').replace('x', 'i')),
  };
}
