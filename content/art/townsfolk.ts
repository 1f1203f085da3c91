// People and animals that are only scenery.
import { Pix, cycle, grid, times } from './pix';
import type { Sheet } from './sheet';

/** Hair is drawn in "hij" and clothes in "stu", to be swapped for each person. */
const HEADS = {
  cropped: `
    ...jjjii...
    ..jjjiiiih.
    .jjiijiiihh
    .jiSiSSiihh
    .iSSSSSSSih
    .SSkSSSkSTT
    ..SkSSSkST.
    ..TSSSSSTT.`,
  bun: `
    ....jji....
    ...jiiih...
    ..jjjhiih..
    .jjiiiiiih.
    jjiiSSSiihh
    jiSSSSSSSih
    jiSkSSSkSih
    .iSkSSSkSh.
    ..ESSSSSE..`,
  toque: `
    ..wwwwww5..
    .wwwwwww55.
    .ww5ww5w54.
    ..5555544..
    ..iSSSSSh..
    .SSkSSSkST.
    .TSkSSSkST.
    ..SiiTiiT..
    ...SSSST...`,
};
const TORSO = `
  ..uuwwmts..
  .uutwmmtss.
  .utswmmsts.
  .SSwwmmLST.`;

export function person(head: keyof typeof HEADS, hair: string, clothes: string, nod: number, legs = ''): Pix {
  const face = grid(HEADS[head]);
  const pix = new Pix(14, 22).put(`${TORSO} ${legs}`, 1, 12).put(face, 1, 12 - face.h + nod);
  return pix.swapped('hijstu', hair + clothes);
}

const SKIRT = '..uttttss.. .uuttstsss. .utsttstss. ..gg...gg..';

function minstrel(frame: number): Pix {
  const pix = new Pix(24, 28).put(
    person('cropped', 'xyz', 'opq', frame % 2, '..qpppooo.. ...dc.dc... ...dc.dc... ..jih.jih..'),
    4,
    5,
  );
  pix
    .put(
      `
      .........ml
      .......jjh.
      ..llOjih...
      .lmOgOj....
      .lOgOOj....
      .OOOOj.....
      ..jji......`,
      7,
      16,
    )
    .put('SS', 6, 19 + (frame % 2));
  return pix
    .outlined('k')
    .shadow(11, 25, 7, 3)
    .put('.zy .z. .z. zz. yy.', 18 + (frame % 2), 9 - frame * 2);
}

const ANIMALS: Record<string, string[]> = {
  hen: [
    `
      ......pp.
      .w...wwwy
      ww5..wkw.
      wwwwwwwp.
      .ww55ww5.
      ..54445..
      ...y.y...`,
    `
      .w.......
      ww5......
      wwwwww.p.
      .ww55wwwp
      ..5444wkw
      ...y.y.wy`,
  ],
  duck: [
    `
      ......dc..
      .....dckyy
      j....ccc..
      jjOOOww...
      .jijjOii..
      ..hhiih...`,
    `
      ..........
      ......dc..
      j....dckyy
      jjOOOccc..
      .jijjOii..
      ..hhiih...`,
  ],
  cat: [
    `
      y...y.......
      yyzyy.......
      ykykx......y
      zwEwxyxy...y
      .wwyyyyxy..x
      .yyyyyyyxxx.
      .wywyxxxx...`,
    `
      y...y.......
      yyzyy.......
      yxyxx.......
      zwEwxyxy....
      .wwyyyyxy..y
      .yyyyyyyxxxy
      .wywyxxxx...`,
  ],
};

export function addTownsfolk(sheet: Sheet): void {
  for (const [name, frames] of Object.entries(ANIMALS)) {
    const drawn = frames.map(grid).map((pix) => new Pix(16, 12).put(pix, 2, 9 - pix.h).outlined('k'));
    sheet.animate(
      `prop/${name}`,
      [0, 0, 1, name === 'hen' ? 1 : 0].map((n) => cycle(drawn, n).shadow(7.5, 9, 7, 2.5)),
      3,
    );
  }
  const shoppers = {
    shopper: (nod: number) => person('bun', 'opq', 'GHI', nod, SKIRT).put('.jjj. j...j jpfzj lOlOj .jjj.', 8, 15),
    elder: (nod: number) => person('bun', '345', 'ABC', nod, SKIRT).columns(12, 14, 6, 'j'),
    porter: (nod: number) =>
      person('cropped', 'kgh', 'xyz', nod, '..hhhyhhh.. ...tsrts... ...ts.ts... ..iih.iih..').swapped('STE', 'TUT'),
  };
  for (const [name, draw] of Object.entries(shoppers))
    sheet.animate(
      `prop/${name}`,
      times(4, (n) =>
        draw(n >> 1)
          .padded(2)
          .outlined('k')
          .shadow(8.5, 22, 7, 3),
      ),
      4,
    );
  sheet.animate('prop/minstrel', times(4, minstrel), 3);
}
