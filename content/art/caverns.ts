// Ground and walls under the earth, each drawn in a world's colours.
import { Pix, cycle, grid, noise } from './pix';
import { depth } from './terrain';

/** `shades` is crack, ground, light. */
export function caveFloor(shades: string, variant: number): Pix {
  const pix = new Pix(16, 16).fill('b');
  const marks = ['cc', 'aa. ..a', '.cc. cbba .aa.', 'a', 'ccc.. ...cc', 'c a'];
  for (let n = 0; n < 1 + (variant % 3); n++)
    pix.put(cycle(marks, n * 2 + variant), noise(n, variant, 1) * 11, (n * 5 + variant * 3) % 13);
  return pix.swapped('abc', shades);
}

/** The top of a wall: a lit rim, then rubble that fades into the dark. `shades` is four, dark first. */
export function caveRoof(shades: string) {
  return (corners: number, variant: number): Pix => {
    const inside = (x: number, y: number) => depth(corners, x, y, 0.5, 0.2);
    const pix = new Pix(16, 16).fill((x, y) => {
      const d = inside(x, y);
      if (d < 0) return d > -1 ? 'k' : inside(x, y - 4) > 0 ? '_' : '';
      const mottle = d + noise(x >> 1, y >> 1, 6) * 3;
      return d < 1.4 ? 'd' : mottle < 5.5 ? 'c' : mottle < 10 ? 'b' : 'a';
    });
    if (corners === 15 && variant % 2) pix.put(grid('.bbb. bbbbb ..... ...bb'), variant * 3, 12 - variant * 3);
    return pix.swapped('abcd', shades);
  };
}

/** A patch of another ground with a ragged edge. */
export function patch(ground: (variant: number) => Pix, ragged = 5) {
  return (corners: number, variant: number): Pix => {
    const pix = ground(variant);
    return new Pix(16, 16).fill((x, y) =>
      depth(corners, x, y, 0.8) + (noise(x >> 1, y, 4) - 0.5) * ragged > 0 ? pix.get(x, y) : '',
    );
  };
}

/** A dark opening for a wall's face, three tiles wide, lit by `glow` from beyond. `stone` is four shades. */
export function caveMouth(stone: string, glow: string): Pix {
  const pix = new Pix(64, 46).oval(32, 26, 24, 21, 'k').rect(8, 26, 48, 20, 'k');
  for (let n = 0; n < 4; n++) pix.rect(19 - n * 3, 30 + n * 4, 26 + n * 6, 3, glow.charAt(n));
  for (const n of [0, 10, 1, 9, 2, 8, 3, 7, 4, 6, 5]) {
    const turn = (n / 10) * Math.PI;
    const block = new Pix(16, 16).ball(8, 8, 6.5, 6.5, stone).outlined('k');
    pix.put(block, 24 - Math.cos(turn) * 24, 31 - Math.sin(turn) * 31);
  }
  return pix;
}
