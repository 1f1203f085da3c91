// The title: gilt letters over a sword, with leaves at each end.
import { foliage } from "./nature";
import { RAMP, shade } from "./palette";
import { Pix, grid } from "./pix";

const LETTERS = [
  `...yyyyyy.yy ..yyyyyyyyyy .yyyy...yyyy .yyy.....yyy .yyyy.....yy .yyyyyy..... ..yyyyyyy... ...yyyyyyyy. .....yyyyyyy ........yyyy yy.......yyy yyy......yyy yyyy....yyyy yyyyyyyyyyy. yy.yyyyyy...`,
  `yyyyyyyyyyy .yyyyyyyyyy ..yyy....yy ..yyy.....y ..yyy...y.. ..yyyyyyy.. ..yyyyyyy.. ..yyy...y.. ..yyy...... ..yyy.....y ..yyy....yy .yyyyyyyyyy yyyyyyyyyyy`,
  `yyyyyyy.... .yyyyy..... ..yyy...... ..yyy...... ..yyy...... ..yyy...... ..yyy...... ..yyy...... ..yyy...... ..yyy.....y ..yyy....yy .yyyyyyyyyy yyyyyyyyyyy`,
  `yyyyyyyy..... .yyyyyyyyy... ..yyy..yyyy.. ..yyy...yyyy. ..yyy....yyy. ..yyy....yyyy ..yyy....yyyy ..yyy....yyyy ..yyy....yyy. ..yyy...yyyy. ..yyy..yyyy.. .yyyyyyyyy... yyyyyyyy.....`,
  `......yy...... .....yyyy..... .....yyyy..... ....yyyyyy.... ....yy.yyy.... ...yyy.yyyy... ...yy...yyy... ...yy...yyy... ..yyyyyyyyyy.. ..yyyyyyyyyy.. ..yy.....yyy.. .yyy.....yyyy. yyyyy...yyyyyy`,
].map(grid);

/** Doubles a shape and fills its inner corners, so that curves stay smooth. */
function doubled(shape: Pix): Pix {
  return new Pix(shape.w * 2, shape.h * 2).fill((x, y) => {
    const [i, j] = [x >> 1, y >> 1];
    return shape.get(i, j) || (shape.get(i + (x % 2 ? 1 : -1), j) && shape.get(i, j + (y % 2 ? 1 : -1)));
  });
}

export function logo(): Pix {
  const word = new Pix(176, 60);
  let left = 18;
  for (const letter of LETTERS.map(doubled)) {
    word.put(letter, left, 36 - letter.h);
    left += letter.w + 4;
  }
  const gilt = new Pix(176, 60).fill((x, y) => {
    if (!word.get(x, y)) return word.get(x, y - 1) || word.get(x, y - 2) || word.get(x - 1, y - 3) ? "n" : "";
    if (!word.get(x, y - 1) || !word.get(x - 1, y)) return y < 24 ? "w" : "z";
    return !word.get(x, y + 1) || !word.get(x + 1, y) ? "x" : shade("zzyyq", (y - 8) / 7.5 + ((x + y) % 2) * 0.15);
  });
  const pix = foliage(new Pix(176, 60), [[14, 30, 9, 7], [24, 38, 10, 5], [162, 30, 9, 7], [152, 38, 10, 5]], RAMP.bright);
  for (let x = 36; x < 168; x++) {
    const half = Math.min(3, Math.ceil((168 - x) / 4));
    pix.rows(x, 48 - half, 1, "w55432".slice(3 - half, 3 + half));
  }
  pix.rect(18, 46, 14, 4, (x, y) => ((x + y) % 3 ? "s" : "r")).ball(15, 48, 4, 4, "xyzw").block(31, 41, 5, 15, "xyz").ball(33.5, 48, 3, 3, "opq");
  return pix.outlined("k").put(gilt.outlined("k"), 0, 0).put("..w.. ..w.. wwwww ..w.. ..w..", 38, 4);
}
