// The tiles of the Azure Reef. Maps store tiles by position, so new ones go at the end.
import { caveFloor, caveRoof, patch } from '../../caverns';
import { Pix, cycle, noise, times } from '../../pix';
import { WATER_FRAMES, cliff, depth, grass, paving, plateau, swell, thicket, water } from '../../terrain';
import { boards, plotBorder, wallTops } from '../../tiles';
import { blank, cut, scatter, terrainRow, type Runs } from '../../tileset';

function sand(variant: number): Pix {
  const pix = blank().fill('+');
  const marks = ['=', '.===.. =...==', 'm', 'w =', 'mm... ..mmm', '=.. ..m'];
  for (let n = 0; n < 1 + (variant % 3); n++)
    pix.put(cycle(marks, n * 2 + variant), noise(n, variant, 1) * 10, (n * 5 + variant * 3) % 14);
  return pix;
}

function turf(corners: number, variant: number): Pix {
  const blades = grass(variant).swapped('Nde', 'eNf');
  const inside = (x: number, y: number) =>
    depth(corners, x, y, 0.8) + (noise(x & 15, (y & 15) >> 1, 2) - 0.5) * 3 + swell(x, y, variant);
  return blank().fill((x, y) => {
    if (inside(x, y) < 0) return inside(x, y - 2) > 0 ? '=' : '';
    return inside(x, y + 1) < 0 ? 'd' : inside(x, y) < 2 ? 'f' : blades.get(x, y);
  });
}

function moving(draw: (corners: number, variant: number, frame: number) => Pix): Pix[] {
  return times(WATER_FRAMES, (frame) => terrainRow((corners, variant) => draw(corners, variant, frame))).flat();
}

/** Water to wade in: surf runs up the sand and back, and light plays on the bottom. */
function shallows(corners: number, variant: number, frame: number): Pix {
  const surface = blank().fill('^');
  const nets = ['.vv...v v..vvv. ....v..', '..vvv.. vv...vv ..v....', 'v...vv. .vvv..v .......', '.v..... v.vv.vv ....v..'];
  surface.put(cycle(nets, frame + variant), noise(0, variant, 9) * 9, 1 + variant * 2);
  surface.put(cycle(['%%', '.%%', '..%%', '.%%'], frame), noise(1, variant, 9) * 11, (9 + variant * 3) % 16);
  return blank().fill((x, y) => {
    const still = depth(corners, x, y, 0.45) + swell(x, y, variant) * 0.6;
    const d = still + cycle([0, 1.2, 2.2, 1.2], frame);
    if (d < 0) return still > -4.2 ? '=' : '';
    return d < 1.6 ? 'w' : d < 3.2 || (d < 5 && (x + y) % 2) ? 'v' : surface.get(x, y);
  });
}

/** Water too deep to enter. `shades` is its rim, its body and its crests. */
function sea(shades: string, level: number) {
  return (corners: number, variant: number, frame: number): Pix => {
    const surface = blank().fill('b');
    const crest = cycle(['..cc..', '.cccc. c....c', '.cvvc. c....c', '...c.c'], frame + variant);
    if (variant !== 3) surface.put(crest, noise(0, variant, 9) * 10, 2 + variant * 3);
    const pix = blank().fill((x, y) => {
      const d = depth(corners, x, y, 0.5, level) + swell(x, y, variant) * 0.5;
      return d < 0 ? '' : d < 3.5 || (d < 5 && (x + y) % 2) ? 'a' : surface.get(x, y);
    });
    return pix.swapped('abc', shades);
  };
}

/** Three tiles by three, and a row of piles for the water below them. */
function pier(): Pix {
  const pix = new Pix(48, 64).rect(1, 48, 46, 7, '_');
  for (let y = 0; y < 48; y += 4) {
    pix.rows(0, y, 48, y % 16 === 4 ? 'Ojjh' : 'lOOi');
    for (let x = (y * 3) % 16; x < 48; x += 16) if (y % 8) pix.rect(x, y, 1, 3, 'j').dot(x + 2, y + 1, 'i');
  }
  pix.columns(0, 0, 48, 'hl').columns(46, 0, 48, 'ih').rows(0, 0, 48, 'h').rows(0, 47, 48, 'lihg');
  for (const x of [1, 22, 42]) pix.columns(x, 49, 7, 'gjihg').put('w.....w .wvwvw.', x - 1, 55);
  return pix;
}

/** Ribbed mud, which shows where a tide will come. */
function tidebed(variant: number): Pix {
  const pix = blank().fill((x, y) => 'K2JJJJJJ'.charAt(Math.round(y + Math.sin((x / 8) * Math.PI) * 1.3 + 8) % 8));
  return pix.put(cycle(['.', '.HH. HIHH .GG.', 'H..H. .H.H. .HG.. ..G..', '.', 'E.E .E. E.E'], variant), 3 + variant * 2, 4);
}

/** A plain bay, a bay with a rib and a bay with a porthole, two tiles high. */
function hull(): Pix {
  const pix = new Pix(48, 32).fill((x, y) => (noise(x >> 2, y) > 0.92 ? 'h' : 'jiiig'.charAt(y % 5)));
  pix.dim(0, 0, 48, 6).fill((x, y) => (y > 26 + noise(x, 0) * 4 ? (y % 2 ? 'G' : 'b') : ''));
  pix.columns(20, 0, 32, 'gOjjihg').put('4 . . . . . . . 4 . . . . . . . 4', 23, 6);
  return pix.ball(40, 14, 7, 7, 'hxyz').oval(40, 14, 4.5, 4.5, 'v').oval(40, 16, 4, 2.5, '%');
}

/** A whirlpool laid in shell, twelve tiles across. */
function whorl(): Pix {
  return new Pix(192, 160).fill((x, y) => {
    const [dx, dy] = [x - 95.5, (y - 79.5) * 1.2];
    const [r, turn] = [Math.hypot(dx, dy), Math.atan2(dy, dx) / Math.PI / 2 + 1];
    if (r > 95) return '';
    if (r > 86) return r > 94 || r < 87.2 || (turn * 40) % 1 < 0.08 ? '2' : noise(Math.floor(turn * 40), 1) > 0.3 ? '4' : '3';
    if (r < 9) return r > 7.5 ? '2' : dx + dy < -3 ? 'w' : '5';
    const arm = (turn * 3 + r / 34) % 1;
    const level = arm < 0.08 ? 0 : arm < 0.3 ? 1 : arm < 0.65 ? 2 : 3;
    return 'wv^%#'.charAt(x % 4 === 0 && y % 4 === 0 ? level + 1 : level);
  });
}

export function tiles(): Runs {
  const starfish = '..q.. qqSqq .qqp. .p.p.';
  return {
    dune: terrainRow(patch((variant) => sand(variant).swapped('+=mw', 'm==+'), 7)),
    turf: terrainRow(turf),
    quay: terrainRow(paving('L=+', 's#^')),
    cliff: terrainRow((corners, variant) => cliff(corners, variant).swapped('12JKLM', 'hUjOlm')),
    plateau: terrainRow((corners, variant) => plateau(corners, variant).swapped('Nde', 'eNf')),
    jungle: terrainRow((corners, variant) => thicket(corners, variant).swapped('bcde', 'GcNf')),
    weed: terrainRow(patch((variant) => caveFloor('aGH', variant))),
    drift: terrainRow(patch((variant) => caveFloor('234', variant + 1))),
    rock: terrainRow((corners, variant) => cliff(corners, variant).swapped('12JKLMd', 'kr1607I')),
    roof: terrainRow(caveRoof('kr1H')),
    shallows: moving(shallows),
    deep: moving(sea('%#%', 0.2)),
    ocean: moving(sea('#t#', 0.5)),
    pool: moving((corners, variant, frame) => water(corners, variant, frame).swapped('tuvceih', 's#^101r')),
    sand: times(8, sand),
    stone: times(8, (variant) => caveFloor('160', variant)),
    tidebed: times(5, tidebed),
    shells: [
      scatter(starfish, 1, 2),
      scatter('.EE. EwEE EEED .DD.', 1, 1),
      scatter('..wT .wST wSTU ==..', 1, 3),
      scatter('.54. 5443 .==.', 2, 4),
      scatter('f.e.f .fed. .dd..', 2, 0),
    ],
    seabed: [
      scatter('E.E.E .EDE. ..D.. .%%%.', 2, 1),
      scatter('H..H .H.H H.H. .HH. %%%%', 2, 2),
      scatter('.%%. %%%% .%%.', 2, 3),
      scatter(starfish, 1, 4),
    ],
    blooms: ['pz', 'wy', 'Ew'].map((petals, n) => scatter('.a. aba .a. .dN', 2, n).swapped('ab', petals)),
    footprints: [blank().put('ll... ll... ..... l.... ..... ...ll ...ll ..... ....l', 5, 3)],
    pier: cut(pier()),
    plot: cut(plotBorder().swapped('m', 'i')),
    boards: times(3, (variant) => boards(variant).swapped('Oji', 'KJ2')),
    wall: cut(hull()),
    wallTops: cut(wallTops()),
    wallShadow: [blank().rect(0, 0, 16, 4, '_')],
    solid: [blank().fill('_')],
    whorl: cut(whorl()),
  };
}
