// Ground that blends: each terrain has a tile for every mix of its four corners.
import { darker } from "./palette";
import { Pix, cycle, noise } from "./pix";

/** How far inside the terrain a pixel lies, in about pixels. Bits of `corners`: 1 NW, 2 NE, 4 SW, 8 SE. */
function depth(corners: number, x: number, y: number, rough: number, level = 0.5): number {
  const along = (n: number) => Math.max(0, Math.min(1, (n + 0.5) / 16));
  const [u, v] = [along(x), along(y)];
  const at = (bit: number) => (corners & bit ? 1 : 0);
  const share = (at(1) * (1 - u) + at(2) * u) * (1 - v) + (at(4) * (1 - u) + at(8) * u) * v;
  const ripple = (n: number) => cycle([0, 0.5, 1, 0.7, -0.2, -0.8, -0.3, 0.6, 0.9, 0.1, -0.7, -1, -0.9, -0.2, 0.3, -0.2], n);
  return (share - level) * 16 + (ripple(x) + ripple(y + 5)) * rough;
}

export function grass(variant: number): Pix {
  const pix = new Pix(16, 16).fill("N");
  const tufts = ["d.d .d.", "e.e .e.", "..e e.d d..", "e d", "d.e.d .ddd."];
  for (let n = 0; n < 1 + (variant % 4); n++)
    pix.put(cycle(tufts, n + variant), noise(n, variant, 1) * 11, (n * 4 + variant * 5) % 13);
  return pix;
}

export function shadeGrass(corners: number, variant: number): Pix {
  const blades = grass(variant + 2).swapped("Nde", "dcN");
  return new Pix(16, 16).fill((x, y) => (depth(corners, x, y, 1) + (noise(x, y >> 1, 4) - 0.5) * 5 > 0 ? blades.get(x, y) : ""));
}

export function dirt(corners: number, variant: number): Pix {
  const soil = new Pix(16, 16).fill("O");
  for (let n = 0; n < 2 + (variant % 3); n++)
    soil.put(cycle(["ll", "jj", "l", "ml jj", "lll", "j"], n + variant * 2), noise(n, variant, 7) * 13, noise(n, variant, 8) * 14);
  const inside = (x: number, y: number) => depth(corners, x, y, 0.7) + (noise(x & 15, (y & 15) >> 1, 2) - 0.5) * 2;
  return new Pix(16, 16).fill((x, y) => {
    if (inside(x, y) < 0) return inside(x, y) > -1.3 ? (inside(x, y - 1) > 0 ? "e" : "d") : "";
    return inside(x, y - 2) < 0 || inside(x, y) < 0.8 ? "j" : soil.get(x, y);
  });
}

/** Rounded setts in staggered courses. `shades` is joint, stone, light. */
function setts(shades: string, variant: number): Pix {
  const pix = new Pix(16, 16).fill(shades.charAt(0));
  const stones = [[0, 0, 7, 5], [7, 0, 9, 5], [-4, 5, 8, 6], [4, 5, 8, 6], [12, 5, 8, 6], [0, 11, 9, 5], [9, 11, 7, 5]] as const;
  for (const [n, [x, y, w, h]] of stones.entries()) {
    const light = n !== 2 && n !== 4 && noise(n, variant, 3) > 0.72;
    const face = shades.charAt(light ? 2 : 1);
    pix.rect(x, y, w - 1, h - 1, face).rect(x + 1, y, w - 4, 1, shades.charAt(2)).dot(x + w - 2, y + h - 2, shades.charAt(0));
  }
  return variant === 3 ? pix.put("..N Ndd", 6, 9) : pix;
}

function paving(shades: string, kerb: string) {
  return (corners: number, variant: number): Pix => {
    const stones = setts(shades, variant);
    return new Pix(16, 16).fill((x, y) => {
      const d = depth(corners, x, y, 0, 0.4);
      if (d < 0) return depth(corners, x, y - 1, 0, 0.4) >= 0 ? "_" : "";
      if (d < 1) return kerb.charAt(0);
      if (d < 3) return kerb.charAt((x % 8 === 0 && corners % 3 === 0) || (y % 8 === 0 && corners % 5 === 0) ? 1 : 2);
      return d < 4 ? shades.charAt(0) : stones.get(x, y);
    });
  };
}

export const cobbles = paving("KLM", "JKM");
export const bricks = paving("jOl", "JLm");

export function flagstones(corners: number, variant: number): Pix {
  const pix = new Pix(16, 16);
  for (let n = 0; n < 4; n++) {
    const [x, y] = [(n % 2) * 8, (n >> 1) * 8];
    if (!(corners & (1 << n)) || noise(n, variant + corners, 5) < 0.14) continue;
    pix.rect(x, y, 8, 8, "c").block(x, y, 7, 7, noise(n, variant, 6) > 0.5 ? "JKL" : "J3K");
    pix.put(cycle(["d", "Nd d.", "J. .J .J", "dNd"], n + variant + corners), x + (n % 3) * 2, y + (variant % 2) * 4);
  }
  return pix;
}

export const WATER_FRAMES = 4;

export function water(corners: number, variant: number, frame: number): Pix {
  const surface = new Pix(16, 16).fill("t");
  for (let n = 0; n < 2; n++) {
    const wave = cycle([".uu.", "uuuu. ....u", ".uvvu. u....u", "..uu.u"], frame + n * 2 + variant);
    surface.put(wave, noise(n, variant, 9) * 10, 2 + n * 7 + (variant % 4));
  }
  const inside = (x: number, y: number) => depth(corners, x, y, 0.45, 0.24);
  return new Pix(16, 16).fill((x, y) => {
    const d = inside(x, y);
    if (d < 0) return d > -1.2 ? "c" : d > -2.2 ? "e" : "";
    if (inside(x, y - 2) < 0 || d < 0.7) return "i";
    if (inside(x, y - 4) < 0) return x % 5 ? "h" : "i";
    const shore = Math.min(d, inside(x, y - 4) + 0.7);
    if (shore < cycle([1.5, 1.9, 2.4, 1.9], frame + (x >> 3) + (y >> 3))) return "v";
    return shore < 3.6 ? "u" : surface.get(x, y);
  });
}

/** The rock face. A plateau painted two tiles higher makes it a cliff. */
export function cliff(corners: number, variant: number): Pix {
  const rock = new Pix(16, 16).fill("h");
  for (const [x, y, w] of [[0, -4, 6], [0, 12, 6], [0, 3, 6], [6, 0, 5], [6, 8, 5], [11, -3, 5], [11, 5, 5], [11, 13, 5]] as const)
    rock.ball(x + w / 2, y + 4, w / 2 + 0.3, 5, y > 0 && y < 9 && noise(x, y, variant) > 0.5 ? "hijO" : "hiij");
  return new Pix(16, 16).fill((x, y) => {
    const d = depth(corners, x, y, 0.6, 0.25);
    if (d < 0) return d > -2.5 ? "_" : "";
    return d < 1 ? "g" : d < 4 ? darker(rock.get(x, y)) : rock.get(x, y);
  });
}

export function plateau(corners: number, variant: number): Pix {
  const top = grass(variant);
  return new Pix(16, 16).fill((x, y) => {
    const d = depth(corners, x, y, 0.7, 0.4);
    if (d < 0) return d > -1 ? "b" : depth(corners, x, y - 3, 0.7, 0.4) > 0 ? "_" : "";
    return d < 1.2 ? "d" : d < 2.6 ? "e" : top.get(x, y);
  });
}
