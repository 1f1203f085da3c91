// Shoals, veins and chests, each drawn in a world's colours.
import { standing } from './market';
import { Pix, cycle, grid, times } from './pix';
import type { Sheet } from './sheet';

/** `fish` is two shades, dark first. */
export function addShoal(sheet: Sheet, key: string, fish: string): void {
  const ring = (r: number, colour: string) =>
    new Pix(26, 22).oval(13, 12, r, r * 0.6, colour).oval(13, 12, r - 1.2, r * 0.6 - 1, '.');
  const swimmer = grid('a.abb. .abbkb a.aaa.').swapped('ab', fish);
  const frame = (n: number) => {
    const pix = new Pix(26, 22).oval(13, 12, 9, 5.5, '_').put(ring(6 + n * 2, n < 2 ? 'w' : 'v'), 0, 0);
    for (const turn of times(3, (third) => ((third + n / 4) * Math.PI * 2) / 3))
      pix.put(Math.sin(turn) > 0 ? swimmer.flipped() : swimmer, 10 + Math.cos(turn) * 6, 10.5 + Math.sin(turn) * 3.5);
    return pix.put(cycle(['w', '.w. w.w .w.', 'v.v ... v.v', '.'], n), 15, 5 - n);
  };
  sheet.animate(`node/${key}/full`, times(4, frame), 10);
  sheet.add(`node/${key}/spent`, ring(5, 'u'), 10);
}

/** `rock` is five shades and `ore` three, dark first. */
export function addVein(sheet: Sheet, key: string, rock: string, ore: string): void {
  const crystal = grid('..w.. .wcb. cccba ccbba cbbaa .bba.').swapped('abc', ore).padded(1).outlined('g');
  const nugget = grid('wc. cba .a.').swapped('abc', ore);
  const full = new Pix(24, 21).ball(12, 13, 9, 8, rock).ball(5, 17, 5, 4, rock).ball(19, 17, 5, 4, rock);
  full.put(crystal, 9, 0).put(crystal, 2, 7).put(crystal, 15, 8).put(nugget, 10, 11).put(nugget, 12, 16).put(nugget, 4, 16);
  const spent = new Pix(24, 9).ball(12, 5, 6, 4, rock).ball(4, 7, 3, 2, rock).ball(20, 7, 3, 2, rock);
  sheet.add(`node/${key}/full`, standing(full.padded(1).outlined('k')), 9);
  sheet.add(`node/${key}/spent`, standing(spent), 8);
}

/** `wood` is three shades, dark first. */
export function addChest(sheet: Sheet, key: string, wood: string): void {
  const bound = (rows: string) => {
    const pix = new Pix(18, rows.length).rows(0, 0, 18, rows).swapped('abc', wood);
    return pix.columns(1, 0, rows.length, 'zy').columns(15, 0, rows.length, 'yx').dot(0, 0, '.').dot(17, 0, '.');
  };
  const shut = bound('bccbbbaykbbabbax').put('zzzy zkky zkky .yx.', 7, 6).put('.w. www .w.', 1, 1);
  sheet.add(`node/${key}/full`, standing(shut), 8);
  sheet.add(`node/${key}/spent`, standing(bound('yaaaaagkkkkybbabbax').put('zy yx', 8, 12)), 8);
}
