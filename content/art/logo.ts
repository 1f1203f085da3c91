// The title: gilt letters over a sword, between two sprays of laurel.
import { shade } from './palette';
import { Pix, grid } from './pix';

const LETTERS = [
  `
    ...yyyyyy.yy
    ..yyyyyyyyyy
    .yyyy...yyyy
    .yyy.....yyy
    .yyyy.....yy
    .yyyyyy.....
    ..yyyyyyy...
    ...yyyyyyyy.
    .....yyyyyyy
    ........yyyy
    yy.......yyy
    yyy......yyy
    yyyy....yyyy
    yyyyyyyyyyy.
    yy.yyyyyy...`,
  `
    yyyyyyyyyyy
    .yyyyyyyyyy
    ..yyy....yy
    ..yyy.....y
    ..yyy...y..
    ..yyyyyyy..
    ..yyyyyyy..
    ..yyy...y..
    ..yyy......
    ..yyy.....y
    ..yyy....yy
    .yyyyyyyyyy
    yyyyyyyyyyy`,
  `
    yyyyyyy....
    .yyyyy.....
    ..yyy......
    ..yyy......
    ..yyy......
    ..yyy......
    ..yyy......
    ..yyy......
    ..yyy......
    ..yyy.....y
    ..yyy....yy
    .yyyyyyyyyy
    yyyyyyyyyyy`,
  `
    yyyyyyyy.....
    .yyyyyyyyy...
    ..yyy..yyyy..
    ..yyy...yyyy.
    ..yyy....yyy.
    ..yyy....yyyy
    ..yyy....yyyy
    ..yyy....yyyy
    ..yyy....yyy.
    ..yyy...yyyy.
    ..yyy..yyyy..
    .yyyyyyyyy...
    yyyyyyyy.....`,
  `
    ......yy......
    .....yyyy.....
    .....yyyy.....
    ....yyyyyy....
    ....yy.yyy....
    ...yyy.yyyy...
    ...yy...yyy...
    ...yy...yyy...
    ..yyyyyyyyyy..
    ..yyyyyyyyyy..
    ..yy.....yyy..
    .yyy.....yyyy.
    yyyyy...yyyyyy`,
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
  let left = 19;
  for (const letter of LETTERS.map(doubled)) {
    word.put(letter, left, 36 - letter.h);
    left += letter.w + 3;
  }
  const gilt = new Pix(176, 60).fill((x, y) => {
    if (!word.get(x, y)) return word.get(x, y - 1) || word.get(x, y - 2) || word.get(x - 1, y - 3) ? 'n' : '';
    if (!word.get(x, y - 1) || !word.get(x - 1, y)) return y < 24 ? 'w' : 'z';
    return !word.get(x, y + 1) || !word.get(x + 1, y) ? 'x' : shade('zzyyy', (y - 8) / 7.5 + ((x + y) % 2) * 0.15);
  });
  const pix = new Pix(176, 60);
  const leaf = grid('.....fF ...ffFe ..ffFed .ffFeed .fFeed. .Fedd.. c......');
  for (const [x, y] of [
    [162, 6],
    [165, 14],
    [165, 22],
    [162, 30],
  ] as const)
    pix.put(leaf, x, y).put(leaf.flipped(), 169 - x, y);
  for (let y = 10; y < 40; y++) {
    const x = 164 - ((y - 23) / 7.5) ** 2;
    pix.dot(x, y, 'd').dot(175 - x, y, 'd');
  }
  for (let x = 40; x < 162; x++) {
    const half = Math.min(3, Math.ceil((162 - x) / 4));
    pix.rows(x, 48 - half, 1, (x < 130 ? 'w53542' : 'ww5432').slice(3 - half, 3 + half));
  }
  pix.rect(21, 46, 14, 4, (x, y) => ((x + y) % 3 ? 's' : 'r')).ball(18, 48, 4, 4, 'xyzw');
  pix.put(
    `
      ....zzy
      ..zzyx.
      .zzyx..
      .zyx...
      .zyx...
      zzyyx..
      zyqpyx.
      zqwpoyx
      zppooyx
      zyooyx.
      zyyxx..
      .zyx...
      .zyx...
      .yyyx..
      ..yyyx.
      ....xxx`,
    34,
    40,
  );
  return pix.outlined('k').put(gilt.outlined('k'), 0, 0).put('..w.. ..w.. wwwww ..w.. ..w..', 38, 4);
}
