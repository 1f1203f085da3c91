// Shapes that the mountain and the desert share: crystals, shoals, chests and braziers.
import { flame, standing } from './market';
import { Pix } from './pix';

/** Adds a pointed crystal that stands on the picture's foot, in four shades. */
export function shard(pix: Pix, x: number, height: number, lean: number, ramp: string): Pix {
  const width = 1.5 + height / 9;
  for (let y = 0; y < height; y++) {
    const middle = x + (lean * y) / height;
    const half = Math.min(width, 0.5 + (height - y) * 0.55, width - 1 + y * 0.3);
    for (let i = Math.round(middle - half); i < middle + half; i++) {
      const across = (i - middle) / half;
      const glint = across < 0.1 && (y + i) % 13 < 2;
      pix.dot(i, pix.h - 1 - y, ramp.charAt(across > 0.55 ? 0 : across > 0 ? 1 : glint || across > -0.3 ? 3 : 2));
    }
  }
  return pix;
}

/** Two fish circling under a ripple. `fish` is the colour of their backs and then of their flanks. */
export function shoal(frame: number, fish: string): Pix {
  const r = 4 + frame * 1.4;
  const pix = new Pix(24, 18).oval(12, 9, r, r * 0.65, 'v').oval(12, 9, r - 1, r * 0.65 - 1, '.');
  for (const side of [0, 1]) {
    const turn = (frame / 2 + side) * Math.PI + 0.8;
    const body = new Pix(7, 3).put('a..bbb. aabbbab a..aaa.', 0, 0).swapped('ab', fish);
    pix.put(Math.sin(turn) < 0 ? body : body.flipped(), 9 + Math.cos(turn) * 3, 8 + Math.sin(turn) * 3);
  }
  return pix;
}

/** `box` and `bands` have three shades each. */
export function chest(box: string, bands: string, open: boolean): Pix {
  const pix = new Pix(18, 18).rows(0, 10, 18, 'kbbbbbaa');
  if (open) pix.rows(0, 0, 18, 'cbaaaakkkkk');
  else pix.rows(1, 3, 16, 'c').rows(0, 4, 18, 'ccbbba');
  for (const x of [2, 14])
    pix
      .columns(x, open ? 0 : 3, 6, 'fe')
      .columns(x, 11, 7, 'ed')
      .columns(x, 9, open ? 0 : 1, 'ed');
  if (!open) pix.put('fffe fkke eked .dd.', 7, 8);
  return standing(pix.swapped('abcdef', box + bands));
}

/** A bowl of fire on a stem, in four shades of metal or stone. */
export function brazier(frame: number, metal: string): Pix {
  const bowl = new Pix(14, 24)
    .put('ddddddddccccbb .cccccbbbbbaa. ..ccbbbbbaaa.. ....aaaaaa....', 0, 10)
    .columns(5, 14, 7, 'dcba')
    .block(2, 20, 10, 4, 'abd');
  const pix = standing(bowl.swapped('abcd', metal)).put(flame(frame), 6, 4);
  return pix.oval(10, 9, 9 + (frame % 2), 9, (x, y) => (pix.get(x, y) ? '' : '~'));
}
