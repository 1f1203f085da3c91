// The terrain that snowfields and deserts share: drifts, trails, crags, gorges and pools, each in a world's colours.
import { darker, shade } from './palette';
import { Pix, cycle, noise, times } from './pix';
import { WATER_FRAMES, depth, swell } from './terrain';
import { blank, cut, terrainRow, type Runs } from './tileset';

export interface Barrens {
  /** Five shades. The fourth covers the ground. */
  ground: string;
  /** Bank, track and pebble. */
  trail: string;
  /** Five shades for the top of a crag. The fourth covers it. */
  summit: string;
  /** A cliff's face. Any two variants must meet on every side. */
  rock: (variant: number) => Pix;
  /** The bottom of a gorge, and the haze over it. */
  abyss: string;
  /** Four shades, from the deep to the foam. */
  water: string;
}

/** Draws a picture whose colours are written as places in a ramp. */
function tinted(pix: Pix, ramp: string): Pix {
  return pix.swapped('abcde'.slice(0, ramp.length), ramp);
}

function plain(variant: number): Pix {
  const pix = blank().fill('d');
  const marks = ['c', '.ee. c..c', 'e', 'cc', '.eee.. c...cc', 'e. .c'];
  for (let n = 0; n < variant % 3; n++)
    pix.put(cycle(marks, n * 3 + variant), noise(n, variant, 1) * 10, (n * 7 + variant * 5) % 14);
  return pix;
}

/** Ridges that the wind has combed. Each meets the tile's sides at the same height in every variant. */
function ripples(variant: number): Pix {
  const pix = blank().fill('d');
  for (const row of [3, 11])
    for (let x = 0; x < 16; x++) {
      const y = row + Math.round(Math.sin((x / 8) * Math.PI) * cycle([1.6, 1, 2, 1.3, 0.8], variant + row));
      if (noise(x >> 2, row, variant) > 0.12) pix.dot(x, y, 'e').dot(x, y + 1, 'c');
    }
  return pix;
}

/** A patch of combed ground. */
function drift(corners: number, variant: number): Pix {
  const combed = ripples(variant);
  return blank().fill((x, y) => (depth(corners, x, y, 1) > 0 ? combed.get(x, y) : ''));
}

/** A dune or a snowdrift, three tiles high: a lit back that rises to a winding crest, and a slope in shade below. */
function dune(tiles: number, bend: number): Pix {
  const width = tiles * 16;
  return new Pix(width, 48).fill((x, y) => {
    const along = (x + 0.5) / width;
    const bulk = Math.sin(along * Math.PI);
    const below = y - (29 - bulk * 11 + Math.sin(along * Math.PI * 2) * bend);
    const slope = below / (below < 0 ? -14 * bulk : 21 * bulk ** 1.4);
    if (slope > 1 || (slope > 0.8 && (x + y) % 2)) return '';
    if (below < 0) return below > -2 || (below + Math.sin(x / 5) * 1.5 + 40) % 5 > 1.2 + slope * 3 ? 'e' : 'd';
    return slope < 0.2 || (slope < 0.36 && (x + y) % 2) ? 'b' : 'c';
  });
}

function trail(corners: number, variant: number): Pix {
  const track = blank().fill('b');
  for (let n = 0; n < 2 + (variant % 2); n++)
    track.put(
      cycle(['aa', 'cc', 'a. .. .a', 'c a', '.dd. dddd .aa.'], n + variant),
      noise(n, variant, 7) * 13,
      1 + n * 4 + variant,
    );
  const inside = (x: number, y: number) => depth(corners, x, y, 0.8) + swell(x, y, variant);
  return blank().fill((x, y) => {
    if (inside(x, y) < 0) return inside(x, y - 1) > 0 ? 'd' : '';
    return inside(x, y - 2) < 0 ? 'a' : track.get(x, y);
  });
}

function crag(land: Barrens, corners: number, variant: number): Pix {
  const rock = land.rock(variant);
  return blank().fill((x, y) => {
    const d = depth(corners, x, y, 0.7, 0.24);
    if (d < 0) return d > -2.2 && depth(corners, x - 2, y - 2, 0, 0.24) > depth(corners, x, y, 0, 0.24) ? '_' : '';
    return d < 1 ? land.summit.charAt(0) : d < 2.5 ? darker(rock.get(x, y)) : rock.get(x, y);
  });
}

function summit(corners: number, variant: number): Pix {
  const top = blank().fill('d');
  top.put(
    cycle(
      ['..eee.. .eeecb. ecccbba .bbaaa.', 'cc... ..cc. ....c', '..eee.. eeeeeee .cccc..', '.', '..c .c. cc. ..c'],
      variant,
    ),
    2 + variant * 2,
    (variant * 7 + 2) % 12,
  );
  const inside = (x: number, y: number) => depth(corners, x, y, 0.7, 0.52) + swell(x, y, variant) * 0.5;
  return blank().fill((x, y) => {
    const d = inside(x, y);
    if (d >= 0) return d < 2.6 ? 'e' : top.get(x, y);
    if (inside(x, y - cycle([1, 3, 1, 1, 5, 2, 1, 2], x + variant)) > 0) return 'd';
    return inside(x, y - 4) > 0 ? '_' : '';
  });
}

function gorge(land: Barrens, corners: number, variant: number): Pix {
  const rock = land.rock(variant);
  const inside = (x: number, y: number) => depth(corners, x, y, 0.9, 0.24);
  return blank().fill((x, y) => {
    const d = inside(x, y);
    if (d < 0) return d > -1.2 ? land.ground.charAt(1) : d > -2.4 ? land.ground.charAt(4) : '';
    return darker(rock.get(x, y));
  });
}

/** The dark below a gorge's far wall. */
function abyss(corners: number, variant: number): Pix {
  const haze = blank().fill('a');
  if (variant % 2) haze.put('..bbb..... bbbbbbb.bb', variant, variant * 3);
  return blank().fill((x, y) => {
    const d = depth(corners, x, y, 0.9, 0.24);
    if (d < 0) return '';
    const fading = depth(corners, x, y - 3, 0, 0.24) < depth(corners, x, y, 0, 0.24) - 1.5;
    return fading && d < 7 && (d < 3.5 ? x % 2 || y % 2 : (x + y) % 2) ? '_' : haze.get(x, y);
  });
}

function pool(land: Barrens, corners: number, variant: number, frame: number): Pix {
  const surface = blank().fill('b');
  for (let n = 0; n < 2; n++)
    surface.put(
      cycle(['.cc.', 'cccc. ....c', '.cddc. c....c', '..cc.c'], frame + n * 2 + variant),
      noise(n, variant, 9) * 10,
      2 + n * 7 + (variant % 4),
    );
  const inside = (x: number, y: number) => depth(corners, x, y, 0.7, 0.26);
  const water = blank().fill((x, y) => {
    const shore = Math.min(inside(x, y), inside(x, y - 3));
    if (shore < 0) return '';
    return shore < cycle([0.8, 1.3, 1.9, 1.3], frame + (x >> 3)) ? 'd' : shore < 3.5 ? 'c' : surface.get(x, y);
  });
  return blank()
    .fill((x, y) =>
      inside(x, y) < -1.2 ? '' : shade(land.ground, inside(x, y) < 0 ? 2 : inside(x, y - 2) < 0 ? 1 : 0),
    )
    .put(tinted(water, land.water), 0, 0);
}

/** Planks slung on ropes, five tiles wide with its rails: a top, a middle that repeats, and a foot. */
function ropeBridge(): Pix {
  const pix = new Pix(80, 48);
  for (let y = 4; y < 44; y += 4) {
    const slip = cycle([0, 1, -1, 0], y >> 2);
    pix
      .rows(15 + slip, y, 50, cycle(['lOi', 'Oji', 'lOi', 'jjh'], y >> 2))
      .rect(20 + ((y * 7) % 16) * 2, y + 1, 5, 1, 'i');
  }
  for (const x of [13, 64]) {
    pix.rect(x, 4, 3, 38, (i, y) => (i === x + 2 ? 'g' : (i + y) % 4 ? 'm' : 'j'));
    for (const y of [0, 34])
      pix.put('.ggg. gmllg gljig gjiig gmmlg gllOg gjihg gjihg gjihg gjihg ghhhg .ggg.', x - 1, y);
  }
  return pix;
}

export function barrens(land: Barrens): Runs {
  const row = (draw: (corners: number, variant: number) => Pix, ramp: string) =>
    terrainRow((corners, variant) => tinted(draw(corners, variant), ramp));
  return {
    drift: row(drift, land.ground),
    trail: row(trail, land.trail + land.ground.charAt(4)),
    cliff: terrainRow((corners, variant) => crag(land, corners, variant)),
    plateau: row(summit, land.summit),
    gorge: terrainRow((corners, variant) => gorge(land, corners, variant)),
    abyss: row(abyss, land.abyss),
    water: times(WATER_FRAMES, (frame) => terrainRow((corners, variant) => pool(land, corners, variant, frame))).flat(),
    ground: times(10, (variant) => tinted(plain(variant), land.ground)),
    ropeBridge: cut(ropeBridge()),
    greatDune: cut(tinted(dune(9, 6), land.ground)),
    dune: cut(tinted(dune(6, -4), land.ground)),
  };
}
