// What grows on the Reef or washes up there: palms, coral, rocks, clams and bones.
import { caveMouth } from '../../caverns';
import { standing } from '../../market';
import { foliage, stump } from '../../nature';
import { addChest, addShoal, addVein } from '../../nodes';
import { shade } from '../../palette';
import { Pix, cycle, grid, noise, times } from '../../pix';
import type { Sheet } from '../../sheet';

/** An arching leaf with a fringe that hangs from its spine. `ramp` is four shades. */
function frond(pix: Pix, x: number, y: number, reach: number, rise: number, droop: number, ramp: string): void {
  const leaf = new Pix(pix.w, pix.h);
  for (let n = 0; n <= 30; n++) {
    const t = n / 30;
    const [i, j] = [Math.round(x + reach * t), y - rise * t + droop * t * t];
    const fringe = Math.round(Math.sin(t ** 0.8 * Math.PI) * (i % 3 ? 5 : 3));
    leaf.rect(i, j, 1, fringe + 1, ramp.charAt(i % 3 === 2 ? 1 : 2));
    leaf.rect(i - 1, j - 1, 2, 1, ramp.charAt(reach < 0 || t < 0.5 ? 3 : 2));
  }
  pix.put(leaf.outlined(ramp.charAt(0)), 0, 0);
}

function palm(height: number, lean: number, ramp: string, toChop = false): Pix {
  const pix = new Pix(64, height + 26);
  const [foot, crown] = [pix.h - 5, 32 + lean];
  for (let y = 0; y < height; y++) {
    const bark = y < 4 ? 'jlOOjjih' : y % 4 ? 'lOOjih' : 'jiihhg';
    pix.columns(32 + lean * (y / height) ** 1.7 - bark.length / 2, foot - y, 1, bark);
  }
  if (toChop) pix.put('qqppooqp. pppoooopq .......op', 29, foot - 15).put('..gg .gmm gmww .mll', 31, foot - 9);
  const top = foot - height;
  const leaves = [
    [-9, 26, 12],
    [10, 25, 12],
    [-19, 24, 16],
    [19, 23, 16],
    [-22, 12, 18],
    [22, 12, 19],
    [-13, 3, 16],
    [12, 2, 16],
  ] as const;
  for (const [reach, rise, droop] of leaves) frond(pix, crown, top, reach, rise, droop, ramp);
  if (toChop) for (const dx of [-5, 1, -2]) pix.put('.zy. zzyx yyxx .xh.', crown + dx, top + (dx === -2 ? 4 : 2));
  const trunk = pix.outlined(toChop ? 'k' : '');
  return trunk.shadow(33 + lean / 2, foot, 14, 4);
}

function staghorn(ramp: string, seed: number): Pix {
  const pix = new Pix(26, 26);
  const branch = (x: number, y: number, turn: number, left: number): void => {
    const length = 3.5 + left * 1.1 + noise(x, y, seed) * 2;
    const [i, j] = [x + Math.sin(turn) * length, y - Math.cos(turn) * length];
    pix.line(x + 1, y, i + 1, j, shade(ramp, 1.4 - left / 2)).line(x, y, i, j, shade(ramp, 2.4 - left / 2));
    if (left === 0) pix.rect(i, j, 2, 1, ramp.charAt(3));
    else for (const side of [-0.5, 0.5]) branch(i, j, turn * 0.7 + side, left - 1);
  };
  for (const turn of [-0.75, 0.7, 0]) branch(12, 24, turn, turn ? 1 : 2);
  return standing(pix.ball(13, 25, 5, 2.5, ramp.slice(0, 2)));
}

function seaFan(): Pix {
  const pix = new Pix(24, 22).oval(12, 9, 11, 9, (x, y) => {
    const rib = (Math.atan2(x - 11.5, 21 - y) * 5 + 10) % 1;
    return rib < 0.4 ? (y < 5 ? 'E' : 'D') : (x + y) % 2 ? 'C' : 'B';
  });
  return standing(pix.columns(11, 16, 6, 'CB'));
}

function brainCoral(): Pix {
  const pix = new Pix(22, 15).ball(11, 9, 10, 8, 'xyzF');
  for (let y = 2; y < 15; y += 3) for (let x = 0; x < 22; x++) pix.dim(x, y + Math.round(Math.sin(x * 0.9 + y) * 1.2), 1, 1);
  return standing(pix);
}

function sponges(): Pix {
  const pix = new Pix(18, 20);
  for (const [x, top] of [
    [6, 0],
    [0, 7],
    [11, 9],
  ] as const)
    pix.columns(x, top + 2, 18 - top, 'HIIHHG').put('.vvII. vGaaGI .IIHH.', x, top);
  return standing(pix);
}

/** Three faceted rocks, with barnacles and weed. `ramp` is five shades. */
function crag(ramp: string): Pix {
  const pix = new Pix(30, 26);
  for (const [x, top, half] of [
    [13, 1, 10],
    [23, 13, 7],
    [5, 17, 5],
  ] as const)
    pix.fill((i, j) => {
      const [dx, dy] = [i - x, j - top];
      if (dy < Math.max(-dx - 4, dx * 0.35, (Math.abs(dx) - half / 2) * 3.5) || Math.abs(dx + 0.5) > half) return '';
      if (j > 25 - (Math.abs(dx) / half) * 3) return '';
      const face = dy < 5 - Math.abs(dx) * 0.3 ? 4 : dx < -dy / 5 ? 3 : dx < 1 + dy / 6 ? 2 : 1;
      return shade(ramp, face - (dy % 9 === 8 || j > 22 ? 1 : 0));
    });
  return pix.put('.w...5. w4..... ...w4..', 11, 17).put('HIH.H .GHG.', 19, 22);
}

/** A boulder of old reef, three tiles wide, crowded with living coral. */
function coralHead(growths: Pix[]): Pix {
  const rock = new Pix(64, 52).ball(32, 38, 20, 11, 'BCDEE').ball(17, 43, 10, 6, 'BCDEE').ball(47, 43, 10, 6, 'BCDEE');
  rock.fill((x, y) => (rock.get(x, y) && noise(x, y, 2) > 0.9 ? 'C' : ''));
  const pix = rock.outlined().shadow(33, 46, 29, 6);
  const places = [
    [24, 34],
    [42, 37],
    [14, 48],
    [35, 52],
  ] as const;
  for (const [n, [x, y]] of places.entries()) {
    const growth = cycle(growths, n);
    pix.put(growth, x - growth.w / 2, y - growth.h);
  }
  return pix;
}

function driftwood(): Pix {
  const pix = new Pix(32, 14);
  for (let x = 1; x < 31; x++) pix.rows(x, 7 + Math.round(Math.sin(x / 6) * 1.5), 1, x > 24 ? 'MJ' : x % 7 ? 'MLLKJ' : 'MKLJJ');
  return standing(pix.line(12, 8, 18, 1, 'M').line(13, 8, 19, 1, 'K').put('ml lO lO jj', 0, 8));
}

function awash(pix: Pix, frame: number): Pix {
  const out = new Pix(pix.w + 12, pix.h + 6);
  const ring = out.w / 2 - 2 + frame;
  out.oval(out.w / 2, out.h - 6, ring, 4 + frame, (x) => ((x + frame * 2) % 7 ? 'w' : 'v'));
  return out.oval(out.w / 2, out.h - 6.5, ring - 1.5, 3 + frame, '%').put(pix.padded(1).outlined(), 5, 0);
}

function stalagmites(): Pix {
  const pix = new Pix(24, 34);
  for (const [x, height] of [
    [12, 33],
    [5, 17],
    [19, 21],
  ] as const)
    for (let y = 0; y < height; y++) {
      const half = 1 + (y / height) * 4;
      pix.rect(x - half, 34 - height + y, half * 2, 1, (i) => shade('r1607', 2.4 - ((i - x) / half) * 1.7 - (y % 6 ? 0 : 1)));
    }
  return standing(pix);
}

function clam(frame: number): Pix {
  const ribs = (colours: string) => (x: number, y: number) => colours.charAt(Math.floor(Math.atan2(x - 14.5, 24 - y) * 9 + 40) % 3);
  const pix = new Pix(30, 27).oval(15, 11, 14, 11, ribs('w54')).oval(15, 12, 11, 8, ribs('EED'));
  pix.oval(15, 21, 15, 6, (x) => '5w43'.charAt(x % 4)).oval(15, 19, 13, 3.5, 'C').ball(15, 16, 4.5, 4.5, '4vww');
  return standing(pix).put(cycle(['.', 'w', '.w. www .w.', 'w'], frame), 20, 11);
}

function whaleBones(): Pix {
  const pix = new Pix(96, 40);
  for (let x = 4; x < 66; x += 5) pix.block(x, 33, 4, 5, 'K5w');
  for (let rib = 0; rib < 5; rib++)
    for (let n = 0; n < 30; n++)
      pix.put(n > 25 ? 'w' : 'w5L', 22 + rib * 10 - Math.sin(n / 9.5) * 7, 35 - (n / 30) * (18 + rib * 4));
  pix.ball(76, 30, 12, 9, 'KL5ww').ball(86, 34, 10, 5, 'KL5ww').oval(76, 29, 3, 2.5, '1').line(78, 36, 94, 35, 'J');
  return standing(pix);
}

function gull(frame: number): Pix {
  const bird = frame === 3 ? '.......... .....ww... 2...wwkwyy 234wwww... .3344w5... ..5555....' : '.....ww... ....wwkwyy 2...www... 234wwww... .3344w5... ..5555....';
  return standing(grid(`${bird} ...y.y....`));
}

function hibiscus(petals: string): Pix {
  const lobes = [
    [12, 8, 7, 5],
    [8, 12, 5, 4],
    [16, 12, 5, 4],
  ] as const;
  const pix = foliage(new Pix(24, 20), lobes, 'aGcNef');
  for (const x of [4, 10, 15]) pix.put(petals, x, x === 10 ? 3 : 9);
  return pix.outlined().shadow(12, 16, 11, 4);
}

export function addShore(sheet: Sheet): void {
  sheet.add('node/palm/full', palm(34, 0, 'cefF', true), 6);
  sheet.add('node/palm/spent', stump('lOOjih'), 6);
  addShoal(sheet, 'reef_shoal', 'pS');
  addVein(sheet, 'coral_vein', '1JKLM', 'opEw');
  addChest(sheet, 'reef_chest', 'nop', 'xyz');
  sheet.add('prop/palm_left', palm(36, -8, 'acde'), 6);
  sheet.add('prop/palm_right', palm(42, 8, 'acde'), 6);
  sheet.add('prop/palm_short', palm(24, 3, 'aGHe'), 6);
  const props = {
    coral_pink: staghorn('opEw', 1),
    coral_orange: staghorn('pqyz', 2),
    coral_glowing: staghorn('#%^w', 3),
    sea_fan: seaFan(),
    brain_coral: brainCoral(),
    sponges: sponges(),
    coral_head_warm: coralHead([staghorn('pqyz', 2), staghorn('opEw', 1), sponges(), brainCoral()]),
    coral_head_cool: coralHead([seaFan(), staghorn('s#%v', 3), brainCoral(), sponges()]),
    driftwood: driftwood(),
    crag: standing(crag('2JKLM')),
    stalagmites: stalagmites(),
    whale_bones: whaleBones(),
    hibiscus: hibiscus('.qp. qzpp .po.'),
    frangipani: hibiscus('.ww. wzww .w5.'),
    grotto_mouth: caveMouth('hUOl', 'rs#%'),
    grotto_stairs: caveMouth('r607', '+=lO'),
    basin_stairs: caveMouth('r607', 'EDCB'),
  };
  for (const [name, pix] of Object.entries(props)) sheet.add(`prop/${name}`, pix, 4);
  sheet.animate(
    'prop/sea_stack',
    times(4, (n) => awash(crag('12334'), n >> 1)),
    6,
  );
  sheet.animate('prop/clam', times(4, clam), 4);
  sheet.animate('prop/gull', times(4, gull), 4);
}
