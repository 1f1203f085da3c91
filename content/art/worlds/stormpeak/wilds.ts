// What grows and lies on the mountain, and what can be gathered there.
import { standing } from '../../market';
import { foliage, stump, trunk } from '../../nature';
import { shade } from '../../palette';
import { Pix, cycle, noise, times } from '../../pix';
import { chest, shard, shoal } from '../../finds';
import type { Sheet } from '../../sheet';

/** Lays snow on every upper edge. */
export function snowed(pix: Pix, deep = 3): Pix {
  const drawn = pix.padded(0);
  return pix.fill((x, y) => {
    if (!drawn.opaque(x, y)) return '';
    const fall = deep + cycle([0, 1, 1, 0, -1, 0, 1], x >> 1);
    const below = times(fall, (n) => n).find((n) => !drawn.opaque(x, y - n - 1));
    return below === undefined ? '' : below === fall - 1 ? '8' : x < pix.w / 2 ? 'w' : '9';
  });
}

/** `snow` is how much of each tier is covered. */
function fir(tiers: number, needles: string, snow: number, bole = 8): Pix {
  const pix = trunk(new Pix(40, tiers * 10 + 6 + bole), tiers * 9, 'ijiihg');
  for (let tier = tiers - 1; tier >= 0; tier--) {
    const [top, height, half] = [2 + tier * 8, 12 + tier * 1.4, 6 + tier * 3];
    pix.fill((x, y) => {
      const [across, down] = [(x - 19.5) / half, (y - top) / height];
      const hem = 1 - across ** 2 * 0.18 - cycle([0, 1, 2, 1, 0], x + tier * 2) / height;
      if (down < 0 || down > hem + 0.1 || Math.abs(across) > down * 1.1 + 0.06) return '';
      if (down > hem) return pix.get(x, y) ? needles.charAt(0) : '';
      const line = snow + cycle([0, 0.08, 0.14, 0.06, -0.06, -0.1], x + tier) - across * 0.08;
      if (down < line && (tier === 0 || down > 0.3)) return shade('789ww', 2.3 - across * 2.4);
      return shade(needles, 1.9 - across * 1.3 + (noise(x, y >> 1, tier) - 0.5) * 1.3);
    });
  }
  return pix;
}

function snag(): Pix {
  const pix = trunk(new Pix(32, 44), 8, 'KJJ1');
  for (const [x, y, toX, toY] of [
    [15, 26, 6, 18],
    [6, 18, 4, 10],
    [17, 20, 26, 13],
    [25, 14, 26, 6],
    [15, 12, 11, 3],
    [17, 31, 24, 27],
  ] as const)
    pix
      .line(x, y + 1, toX, toY + 1, '1')
      .line(x, y, toX, toY, 'J')
      .line(x, y - 1, toX, toY - 1, '9');
  return pix.outlined().shadow(17, 39, 10, 3);
}

function boulder(): Pix {
  const pix = new Pix(30, 22).ball(13, 12, 12, 11, '116007').ball(23, 16, 7, 6, '11607');
  return pix.line(12, 8, 15, 13, '1').line(15, 13, 13, 19, '1');
}

function vein(full: boolean): Pix {
  if (!full) return standing(new Pix(18, 8).ball(6, 5, 6, 4, '1607').ball(14, 6, 4, 3, '160'));
  const pix = new Pix(22, 20);
  for (const [x, height, lean] of [
    [11, 20, 1],
    [6, 15, -3],
    [16, 16, 3],
  ] as const)
    shard(pix, x, height, lean, '345w');
  pix.ball(6, 17, 6, 5, 'k1160').ball(15, 17, 7, 5, 'k1160').line(3, 15, 8, 18, '5').line(12, 18, 18, 15, 'w');
  return standing(pix).put('.w. wvw .w.', 19, 2);
}

function cairn(): Pix {
  const pix = new Pix(16, 22).ball(8, 18, 8, 4, '1607').ball(8, 12, 6, 3.5, '1607').ball(7, 7, 4.5, 3, '1607');
  return snowed(pix.ball(8, 3, 3, 2.5, '607'), 2).put('qppppppoo. ........po .........o', 3, 9);
}

/** A giant's ribs, standing out of the snow. */
function ribs(): Pix {
  const pix = new Pix(60, 38);
  for (let n = 0; n < 5; n++) {
    const height = 22 + Math.sin(n * 0.8 + 0.4) * 14;
    for (let y = 0; y < height; y++)
      pix.columns(2 + n * 11 + (y / height) ** 2.5 * 9, 37 - y, 1, y > height - 6 ? 'mL' : 'wmLK');
  }
  return standing(pix);
}

function nest(): Pix {
  const twigs = (x: number, y: number) => shade('ghijl', noise((x + y * 2) >> 2, y) * 4.4 - (y > 20 ? 1 : 0));
  const pix = new Pix(52, 30).oval(26, 19, 26, 11, twigs).oval(26, 15, 18, 6, 'g');
  pix.ball(20, 12, 6, 8, 'stuvw').ball(31, 13, 6, 7, 'stuvw').put('z.. ... ..z ... y..', 19, 9);
  return standing(pix.rect(8, 19, 36, 4, twigs));
}

export function addWilds(sheet: Sheet): void {
  const tree = (pix: Pix) => pix.outlined().shadow(21, pix.h - 6, 14, 5);
  sheet.add('prop/fir', tree(fir(5, 'aaGGH', 0.74)), 6);
  sheet.add('prop/fir_young', tree(fir(3, 'aaGGH', 0.78)), 6);
  const marked = fir(4, 'bcdef', 0.4, 17).put('qpppoo.. ppoonnpq ......op', 17, 46).put('..gg .gmm gmww .mll', 19, 51);
  sheet.add('node/pine/full', marked.outlined('k').shadow(21, 57, 13, 5), 6);
  sheet.add('node/pine/spent', stump('ijiihg'), 6);
  sheet.add('node/silver_vein/full', vein(true), 6);
  sheet.add('node/silver_vein/spent', vein(false), 6);
  sheet.animate(
    'node/ice_shoal/full',
    times(4, (frame) => shoal(frame, 'rw')),
    9,
  );
  sheet.add('node/ice_shoal/spent', shoal(0, '..'), 9);
  sheet.add('node/peak_chest/full', chest('rst', '35w', false), 6);
  sheet.add('node/peak_chest/spent', chest('rst', '35w', true), 6);
  const icicles = new Pix(26, 30);
  for (const [x, height, lean] of [
    [12, 29, 1],
    [6, 17, -3],
    [19, 19, 3],
  ] as const)
    shard(icicles, x, height, lean, 'tuvw');
  const shrub = foliage(new Pix(20, 15), [[10, 8, 7, 4]], 'aaGHH');
  const props = {
    slate_boulder: snowed(boulder(), 5),
    slate_rock: snowed(new Pix(14, 9).ball(7, 6, 7, 6, '11607'), 2),
    juniper: snowed(shrub, 3).put('p.....p.... ...p......p', 4, 9),
    stalagmite: shard(shard(new Pix(18, 24), 7, 24, 0, '1607'), 13, 13, 1, '1607'),
    ice_crystal: icicles,
    cairn: cairn(),
    rubble: new Pix(22, 11).ball(11, 5, 6, 5, '1607').ball(5, 8, 5, 3, '1607').ball(17, 8, 5, 3, '1160'),
  };
  for (const [name, pix] of Object.entries(props)) sheet.add(`prop/${name}`, standing(pix), 4);
  sheet.add('prop/snag', snag(), 6);
  sheet.add('prop/giant_ribs', ribs(), 4);
  sheet.add('prop/roc_nest', nest(), 4);
}
