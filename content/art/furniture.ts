// The furniture of a home.
import { masonry } from './buildings';
import { flame, standing } from './market';
import { foliage } from './nature';
import { Pix, cycle, noise, times } from './pix';
import type { Sheet } from './sheet';

function bed(): Pix {
  const pix = new Pix(24, 36).block(0, 1, 24, 10, 'hij').rect(1, 8, 22, 10, '5').block(5, 8, 14, 6, '4ww');
  pix
    .rect(1, 16, 22, 15, (x, y) => ((((x + 3) >> 2) + (y >> 2)) % 2 ? 't' : 's'))
    .rows(1, 15, 22, 'wvr')
    .dim(21, 15, 2, 16);
  return pix
    .block(0, 30, 24, 5, 'hij')
    .columns(0, 0, 12, 'li')
    .columns(22, 0, 12, 'jh')
    .columns(0, 28, 8, 'li')
    .columns(22, 28, 8, 'jh');
}

function bookshelf(): Pix {
  const pix = new Pix(28, 34).block(0, 0, 28, 34, 'hij').rows(0, 0, 28, 'lOOh');
  for (const y of [5, 14, 23]) {
    pix.rect(2, y, 24, 8, 'g').rows(1, y + 8, 26, 'O');
    for (let x = 3; x < 24; x += 3) {
      const drop = Math.floor(noise(x, y) * 3);
      if (noise(y, x) > 0.15)
        pix
          .columns(x, y + 1 + drop, 7 - drop, cycle(['po', 'ts', 'dc', 'ml', 'CB'], Math.floor(noise(x, y, 2) * 5)))
          .dot(x, y + 5, 'y');
    }
  }
  return pix;
}

function hearth(frame: number): Pix {
  const pix = new Pix(32, 42)
    .rect(5, 0, 22, 18, masonry('1233'))
    .rect(1, 18, 30, 22, masonry('2344'))
    .rows(0, 16, 32, 'lOih')
    .block(0, 38, 32, 4, '234');
  pix
    .oval(16, 29, 9, 6, 'k')
    .rect(7, 29, 18, 9, 'k')
    .oval(16, 35, 8, 3, 'n')
    .put(flame(frame + 1), 9, 29)
    .put(flame(frame), 14, 28)
    .rows(10, 36, 12, 'ih');
  return standing(
    pix
      .put('z w 5 5', 3, 12)
      .put('.uu. vuut uutt', 23, 13)
      .block(11, 4, 10, 9, 'xuy')
      .put('..e... .eed.e eeddde', 13, 8),
  );
}

export function addFurniture(sheet: Sheet): void {
  const table = new Pix(30, 22)
    .columns(2, 14, 8, 'ih')
    .columns(26, 14, 8, 'ih')
    .rows(0, 2, 30, 'mlllOllllOlllih')
    .block(10, 2, 10, 15, 'opp');
  const props = {
    bed: bed(),
    bookshelf: bookshelf(),
    table: table.put('.z. .y. .w. .5. xyx', 13, 3).put('.www. wjOj5 .555.', 3, 7).put('443. 4323 432.', 23, 6),
    chair: new Pix(10, 17)
      .block(0, 0, 10, 8, 'hij')
      .rect(3, 2, 4, 4, 'h')
      .block(0, 8, 10, 5, 'opq')
      .columns(0, 13, 4, 'ih')
      .columns(8, 13, 4, 'ih'),
    chest: new Pix(16, 14)
      .rows(0, 0, 16, 'jOOjjigjiiiihh')
      .columns(2, 0, 14, 'zx')
      .columns(12, 0, 14, 'zx')
      .put('zzzy zkky yyxx', 6, 5),
    potted_plant: foliage(new Pix(16, 22), [[8, 7, 5, 6]], 'bcdef')
      .put(
        `
        qqqqppppoo
        .nnnnnnnn.
        .qqppppoo.
        .qpppppoo.
        ..qpppoo..
        ..ppooon..`,
        3,
        16,
      )
      .columns(7, 13, 3, 'dc'),
  };
  for (const [name, pix] of Object.entries(props)) sheet.add(`prop/${name}`, standing(pix), 4);
  sheet.animate('prop/hearth', times(3, hearth), 4);
}
