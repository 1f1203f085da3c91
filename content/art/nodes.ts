// The frames of a shoal, a vein and a chest, each in a world's colours.
import { chest, shard, shoal } from './finds';
import { standing } from './market';
import { Pix, times } from './pix';
import type { Sheet } from './sheet';

/** `fish` is two shades, dark first. */
export function addShoal(sheet: Sheet, key: string, fish: string): void {
  // The dark patch and the bubbles set it apart from the waves.
  const full = (frame: number) =>
    new Pix(24, 18)
      .oval(12, 9, 10, 7, '_')
      .put(shoal(frame, fish), 0, 0)
      .put('.w. w.w .w.', 15, 6 - frame * 2)
      .put('w', 7, 7 - ((frame + 2) % 4) * 2);
  sheet.animate(`node/${key}/full`, times(4, full), 9);
  sheet.add(`node/${key}/spent`, shoal(0, '..'), 9);
}

/** `rock` is five shades and `ore` four, dark first. */
export function addVein(sheet: Sheet, key: string, rock: string, ore: string): void {
  const rubble = () => new Pix(26, 26).ball(12, 22, 8, 6, rock).ball(4, 24, 4, 3, rock).ball(21, 23, 5, 4, rock);
  const crystals = new Pix(26, 26);
  for (const [x, height, lean] of [
    [9, 18, -6],
    [17, 20, 5],
    [13, 25, -1],
  ] as const)
    crystals.put(shard(new Pix(26, 26), x, height, lean, ore).outlined('g'), 0, 0);
  const nugget = `${ore.charAt(3)}${ore.charAt(2)} ${ore.charAt(1)}${ore.charAt(0)}`;
  const full = crystals.put(rubble().outlined(), 0, 0).put(nugget, 8, 20).put(nugget, 14, 22).put(nugget, 20, 21);
  sheet.add(`node/${key}/full`, standing(full), 7);
  sheet.add(`node/${key}/spent`, standing(rubble()), 7);
}

/** `box` and `bands` are three shades each, dark first. */
export function addChest(sheet: Sheet, key: string, box: string, bands: string): void {
  sheet.add(`node/${key}/full`, chest(box, bands, false), 6);
  sheet.add(`node/${key}/spent`, chest(box, bands, true), 6);
}
