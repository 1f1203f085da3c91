// The tiles of Rootdeep Hollow and Heartwood Ring. Maps store tiles by position, so new ones go at the end.
import { caveFloor, caveRoof, patch } from '../../caverns';
import { shade } from '../../palette';
import { Pix, cycle, noise, times } from '../../pix';
import { WATER_FRAMES, depth, flagstones, grass, thicket, water } from '../../terrain';
import { blank, cut, scatter, terrainRow, type Runs } from '../../tileset';

/** A wall of roots, which wind so that any two tiles meet. */
function roots(corners: number, variant: number): Pix {
  const pix = blank().fill((x, y) => {
    const sway = Math.sin((y / 8) * Math.PI) * 1.2 + Math.sin((y / 16) * Math.PI) * Math.sin((x / 16) * Math.PI) * (variant - 2) * 1.5;
    const light = 'gjOjiihgkijihgkk'.charAt(Math.round(x + sway + 16) % 16);
    const d = depth(corners, x, y, 0.9, 0.2);
    if (d < 0) return d > -3 ? '_' : '';
    return d < 1 ? 'k' : d < 3.5 ? shade('kghi', 'kghijO'.indexOf(light) - 2) : light;
  });
  return corners === 15 && variant % 2 ? pix.put(cycle(['.vI. IIHH .GG.', '.ed. edcc d.c. c...'], variant >> 1), 6, 5) : pix;
}

/** The cut face of a tree, sixteen tiles across. */
function heartwood(): Pix {
  return new Pix(256, 224).fill((x, y) => {
    const [dx, dy] = [x - 127.5, (y - 107.5) * 1.17];
    const turn = Math.atan2(dy, dx);
    const r = Math.hypot(dx, dy) * (1 + Math.sin(turn * 5) * 0.018 + Math.sin(turn * 3 + 1) * 0.025);
    if (r > 121) return r < 125 && dy > 0 ? '_' : '';
    if (r > 112) return r > 120 || r < 113 ? 'g' : shade('ghi', noise(Math.floor(turn * 36), 0) * 2.4);
    const split = Math.abs(Math.sin(turn * 3.5 + 0.6 + Math.sin(r / 9) * 0.05)) * r;
    if (split < (r - 62) / 9) return split < (r - 80) / 9 ? 'h' : 'i';
    if (r < 7) return r < 4 ? 'o' : 'U';
    const ring = r ** 0.9 % 7;
    return ring < 0.8 ? (r < 40 ? 'U' : 'i') : ring < 3 || noise(x >> 1, y) > 0.97 ? 'j' : 'O';
  });
}

export function tiles(): Runs {
  const gloom = (variant: number) => grass(variant).swapped('Nde', 'cbd');
  return {
    moss: terrainRow(patch((variant) => grass(variant).swapped('Nde', 'baH'))),
    trail: terrainRow(patch((variant) => caveFloor('hij', variant + 1))),
    slabs: terrainRow((corners, variant) => flagstones(corners, variant).swapped('JKLcdN', '2JKabc')),
    roots: terrainRow(roots),
    roof: terrainRow(caveRoof('kabc')),
    brambles: terrainRow((corners, variant) => thicket(corners, variant).swapped('abcde', 'kAnop')),
    pool: times(WATER_FRAMES, (frame) =>
      terrainRow((corners, variant) => water(corners, variant, frame).swapped('tuvceih', 'GHIabgk')),
    ).flat(),
    loam: times(8, (variant) => caveFloor('ghi', variant)),
    gloom: times(8, gloom),
    litter: [
      scatter('.vI. IIHH .5.. .aa.', 2, 2),
      scatter('.ED. DDCC .5.. .aa.', 2, 1),
      scatter('.KJ. KJJ2 _22_', 2, 3),
      scatter('yx .i', 3, 1),
      scatter('qp .n', 3, 4),
      blank().put('jj.......... gijj....jji. .ggijjjjiggi ...ggiigg..g .....gig.... ......gi....', 2, 5),
    ],
    solid: [blank().fill('_')],
    heartwood: cut(heartwood()),
  };
}
