// Ground and walls under the earth, each drawn in a world's colours.
import { shade } from './palette';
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
  const arch = new Pix(64, 46).fill((x, y) => {
    const [dx, dy] = [x - 31.5, Math.min(0, y - 27) * 1.15];
    const course = y > 27 ? (y - 28) / 8 : (Math.abs(Math.atan2(dx, -dy)) / Math.PI) * 9 + 0.5;
    const r = Math.hypot(dx, dy);
    const rim = 27.5 + noise(Math.floor(course), Math.sign(dx), y > 27 ? 1 : 0) * 3;
    if (y > 43 || r < 19 || r > rim) return '';
    if (course % 1 < 0.12 || r < 21) return stone.charAt(0);
    return shade(stone, (r > rim - 2 ? 3 : r > 23 ? 2.2 : 1.2) - (dx > 8 ? 0.8 : 0) - (noise(x >> 1, y) > 0.9 ? 1 : 0));
  });
  return pix.put(arch.outlined('k'), 0, 0);
}
