// Weapons as the hero holds them: pointing right, with the pivot at the grip.
import { grid } from './pix';
import type { Sheet } from './sheet';

const WEAPONS: Record<string, { grip: number; rows: string }> = {
  training_sword: {
    grip: 2,
    rows: `
      ...j...........
      ...j...........
      ...jmmmmmmmmm..
      jhhjlllllllllll
      ...iOOOOOOOOj..
      ...i...........
      ...i...........`,
  },
  training_spear: {
    grip: 5,
    rows: `
      ................55...
      ...............p5w5..
      jjjmmjjjjjjjjjjp55554
      ...............o343..
      ................33...`,
  },
  training_maul: {
    grip: 2,
    rows: `
      .........lmlll
      .........34443
      .........jOOOj
      jhhjjjjjjjOOOj
      .........jOOOi
      .........23332
      .........iiiih`,
  },
  thorn_blade: {
    grip: 2,
    rows: `
      ...d..f...f.....
      ...cfFFfFFFfFf..
      phhpeeeeeeeeeefF
      ...cddcdddcddd..
      ...c....d...d...`,
  },
  boar_spear: {
    grip: 5,
    rows: `
      ..............w........
      ..............5.ww5....
      3iimmiiiiiiipoyw5555554
      ..............4.4443...
      ..............5........`,
  },
  oakheart_maul: {
    grip: 2,
    rows: `
      ...........fe....
      .........jllejjj.
      .........zyyyyyx.
      .........ijpjpih.
      yhhiiiiiiijqppih.
      .........ijjpiih.
      .........yyxxxxx.
      .........hiihhhh.
      ...........h.....`,
  },
  moonlit_saber: {
    grip: 2,
    rows: `
      ...z...........vw
      ...y.......vvwwu.
      DBBzwwwwwwwwvuu..
      ...yuuuuuuuut....
      .xyx.............`,
  },
};

export function addWeapons(sheet: Sheet): void {
  for (const [key, { grip, rows }] of Object.entries(WEAPONS)) {
    const pix = grid(rows).padded(1).outlined('k');
    sheet.add(`weapon/${key}`, pix, Math.floor(pix.h / 2), grip + 1);
  }
}
