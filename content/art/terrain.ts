// Ground that blends: each terrain has a tile for every mix of its four corners.
import { darker } from './palette';
import { Pix, cycle, grid, noise } from './pix';

/** How far inside the terrain a pixel lies, in about pixels. Bits of `corners`: 1 NW, 2 NE, 4 SW, 8 SE. */
export function depth(corners: number, x: number, y: number, rough: number, level = 0.5): number {
  const along = (n: number) => Math.max(0, Math.min(1, (n + 0.5) / 16));
  const [u, v] = [along(x), along(y)];
  const at = (bit: number) => (corners & bit ? 1 : 0);
  const share = (at(1) * (1 - u) + at(2) * u) * (1 - v) + (at(4) * (1 - u) + at(8) * u) * v;
  const ripple = (n: number) =>
    cycle([0, 0.5, 1, 0.7, -0.2, -0.8, -0.3, 0.6, 0.9, 0.1, -0.7, -1, -0.9, -0.2, 0.3, -0.2], n);
  return (share - level) * 16 + (ripple(x) + ripple(y + 5)) * rough;
}

/** A bulge in an edge, which dies away at the tile's borders so that neighbours still meet. */
export function swell(x: number, y: number, variant: number): number {
  return (
    Math.sin(((x + 0.5) / 16) * Math.PI) * Math.sin(((y + 0.5) / 16) * Math.PI) * cycle([0, 3, -3, 1.5, -1.5], variant)
  );
}

/** Knee-high grass, in whole clumps. */
export function meadow(corners: number, variant: number): Pix {
  const pix = new Pix(16, 16);
  const clumps = [
    `
      ...f....
      f..e..f.
      e.fe.fe.
      deedeed.
      cdedded.
      .cdcdc..
      ..ccc...`,
    `
      .f...f..
      .e.f.e..
      .deeed.f
      edededed
      cddcdddc
      .ccdccc.
      ........`,
  ];
  for (const [n, [x, y]] of (
    [
      [0, 0],
      [8, 2],
      [1, 7],
      [8, 9],
    ] as const
  ).entries())
    if (corners & (1 << n)) pix.put(cycle(clumps, n + (n >> 1) + variant), x, y);
  return pix;
}

export function grass(variant: number): Pix {
  const pix = new Pix(16, 16).fill('N');
  const tufts = ['d.d .d.', 'e.e .e.', '..e e.d d..', 'e d', 'd.e.d .ddd.'];
  for (let n = 0; n < 1 + (variant % 4); n++)
    pix.put(cycle(tufts, n + variant), noise(n, variant, 1) * 11, (n * 4 + variant * 5) % 13);
  return pix;
}

export function shadeGrass(corners: number, variant: number): Pix {
  const blades = grass(variant + 2).swapped('Nde', 'dcN');
  return new Pix(16, 16).fill((x, y) =>
    depth(corners, x, y, 1) + (noise(x, y >> 1, 4) - 0.5) * 5 > 0 ? blades.get(x, y) : '',
  );
}

export function dirt(corners: number, variant: number): Pix {
  const soil = new Pix(16, 16).fill('O');
  for (let n = 0; n < 2 + (variant % 3); n++)
    soil.put(
      cycle(['ll', 'jj', 'l', 'ml jj', 'lll', 'j'], n + variant * 2),
      noise(n, variant, 7) * 13,
      noise(n, variant, 8) * 14,
    );
  const inside = (x: number, y: number) =>
    depth(corners, x, y, 0.7) + (noise(x & 15, (y & 15) >> 1, 2) - 0.5) * 2 + swell(x, y, variant);
  return new Pix(16, 16).fill((x, y) => {
    if (inside(x, y) < 0) return inside(x, y) > -1.3 ? (inside(x, y - 1) > 0 ? 'e' : 'd') : '';
    return inside(x, y - 2) < 0 || inside(x, y) < 0.8 ? 'j' : soil.get(x, y);
  });
}

/** Rounded setts in staggered courses. `shades` is joint, stone, light. */
export function setts(shades: string, variant: number): Pix {
  const pix = new Pix(16, 16).fill(shades.charAt(0));
  const stones = [
    [0, 0, 7, 5],
    [7, 0, 9, 5],
    [-4, 5, 8, 6],
    [4, 5, 8, 6],
    [12, 5, 8, 6],
    [0, 11, 9, 5],
    [9, 11, 7, 5],
  ] as const;
  for (const [n, [x, y, w, h]] of stones.entries()) {
    const light = n !== 2 && n !== 4 && noise(n, variant, 3) > 0.72;
    const face = shades.charAt(light ? 2 : 1);
    pix
      .rect(x, y, w - 1, h - 1, face)
      .rect(x + 1, y, w - 4, 1, shades.charAt(2))
      .dot(x + w - 2, y + h - 2, shades.charAt(0));
  }
  return pix;
}

export function paving(shades: string, kerb: string) {
  return (corners: number, variant: number): Pix => {
    const stones = setts(shades, variant);
    return new Pix(16, 16).fill((x, y) => {
      const d = depth(corners, x, y, 0, 0.4);
      if (d < 0) return depth(corners, x, y - 1, 0, 0.4) >= 0 ? '_' : '';
      if (d < 1) return kerb.charAt(0);
      if (d < 3) return kerb.charAt((x % 8 === 0 && corners % 3 === 0) || (y % 8 === 0 && corners % 5 === 0) ? 1 : 2);
      return d < 4 ? shades.charAt(0) : stones.get(x, y);
    });
  };
}

export const cobbles = paving('KLM', 'JKM');
export const bricks = paving('jOl', 'JLm');

export function flagstones(corners: number, variant: number): Pix {
  const slabs = cycle(
    [
      [[0, 0, 16, 16]],
      [
        [0, 0, 16, 8],
        [0, 8, 9, 8],
        [9, 8, 7, 8],
      ],
      [
        [0, 0, 10, 16],
        [10, 0, 6, 7],
      ],
      [
        [0, 0, 7, 9],
        [7, 0, 9, 9],
        [0, 9, 16, 7],
      ],
      [
        [0, 0, 16, 10],
        [5, 10, 11, 6],
      ],
    ] as const,
    variant,
  );
  const floor = new Pix(16, 16).fill('c');
  for (const [x, y, w, h] of slabs)
    floor
      .block(x, y, w, h, 'JKL')
      .put('c', x, y)
      .put('.d dc', x + w - 2, y + h - 2);
  floor.put(
    cycle(['J... .J.. .JJ. ...J ...J', '.dN dNd cd.', 'JJ. ..J', 'L', 'Nd. ddc .c.'], variant),
    3 + variant,
    2 + variant,
  );
  return new Pix(16, 16).fill((x, y) => {
    const d = depth(corners, x, y, 0.6) + (noise(x >> 2, y >> 2, 5) - 0.5) * 6;
    return d < 0 ? '' : d < 1.2 ? 'c' : floor.get(x, y);
  });
}

/** Undergrowth, which shows where the forest cannot be entered. */
export function thicket(corners: number, variant: number): Pix {
  const inside = (x: number, y: number) => depth(corners, x, y, 0, 0.24);
  const pix = new Pix(16, 16).fill((x, y) => (inside(x, y) > 2 ? 'b' : inside(x, y - 2) > 0 ? '_' : ''));
  for (let n = 0; n < 3; n++) {
    const [x, y] = [noise(n, variant, 1) * 10, n * 4 + noise(n, variant, 2) * 4];
    if (inside(x + 2, y + 2) > 7) pix.put(cycle(['a.a.a .aaa.', '.c.c. c.c.c .aaa.', 'aa.. ..aa'], n + variant), x, y);
  }
  const clump = grid(`
    ...ee.d...
    .eeddedc..
    edddcddcc.
    dddcdccbcb
    cdcccbcbbb
    .cbcbbbba.
    ..abbaba..`);
  for (let y = -4; y <= 20; y += 4)
    for (let x = -8 + (y & 4); x <= 24; x += 8) {
      const d = inside(x, y);
      if (d < 1.5 || d > 9) continue;
      const leaves = d > 6 ? clump.swapped('cde', 'bcd') : clump;
      pix.put(x & 8 ? leaves.flipped() : leaves, x - 5, y - 3 - (x & 8 ? 1 : 0));
    }
  return pix;
}

export const WATER_FRAMES = 4;

export function water(corners: number, variant: number, frame: number): Pix {
  const surface = new Pix(16, 16).fill('t');
  for (let n = 0; n < 2; n++) {
    const wave = cycle(['.uu.', 'uuuu. ....u', '.uvvu. u....u', '..uu.u'], frame + n * 2 + variant);
    surface.put(wave, noise(n, variant, 9) * 10, 2 + n * 7 + (variant % 4));
  }
  const inside = (x: number, y: number) => depth(corners, x, y, 0.8, 0.26);
  return new Pix(16, 16).fill((x, y) => {
    const d = inside(x, y);
    if (d < 0) return d > -1.2 ? 'c' : d > -2.2 ? 'e' : '';
    if (inside(x, y - 2) < 0 || d < 0.7) return 'i';
    if (inside(x, y - 4) < 0) return x % 5 ? 'h' : 'i';
    const shore = Math.min(d, inside(x, y - 4) + 0.7);
    if (shore < cycle([1.5, 1.9, 2.4, 1.9], frame + (x >> 3) + (y >> 3))) return 'v';
    return shore < 3.6 ? 'u' : surface.get(x, y);
  });
}

/** The rock face. A plateau painted two tiles higher makes it a cliff. */
export function cliff(corners: number, variant: number): Pix {
  // Fissures meet the top and bottom of every variant at the same place, so any two stack.
  const rock = new Pix(16, 16).fill((x, y) => {
    const bend = Math.round(Math.sin((y / 16) * Math.PI) * cycle([2, -2, 0, 3, -1], variant));
    const along = x < 9 + bend ? x / (9 + bend) : (x - 9 - bend) / (7 - bend);
    const ledge = y - cycle(x < 9 + bend ? [3, 30, 10, 30, 7] : [30, 5, 30, 11, 30], variant) - Math.round(along * 2);
    if (along === 0 || ledge === -1) return '1';
    if (ledge === 0) return along < 0.6 ? 'M' : 'L';
    if (ledge === 1 && variant % 3 === 0) return 'd';
    return along > 0.78
      ? '2'
      : along > 0.5 || noise(x, y >> 1, variant) > 0.9
        ? 'J'
        : along < 0.2 && ledge > 0
          ? 'L'
          : 'K';
  });
  return new Pix(16, 16).fill((x, y) => {
    const d = depth(corners, x, y, 0.6, 0.25);
    if (d < 0) return d > -2.5 ? '_' : '';
    return d < 1 ? '1' : d < 4 ? darker(rock.get(x, y)) : rock.get(x, y);
  });
}

export function plateau(corners: number, variant: number): Pix {
  const top = grass(variant);
  return new Pix(16, 16).fill((x, y) => {
    const d = depth(corners, x, y, 0.7, 0.4);
    if (d < 0) return d > -1 ? 'b' : depth(corners, x, y - 3, 0.7, 0.4) > 0 ? '_' : '';
    return d < 1.2 ? 'd' : d < 2.6 ? 'e' : top.get(x, y);
  });
}
