// What the empire built: its palace and houses, obelisks, mirrors, the library and the tomb.
import { masonry } from '../../buildings';
import { brazier } from '../../finds';
import { banner, stall, standing } from '../../market';
import { shade } from '../../palette';
import { Pix, cycle, noise, times } from '../../pix';
import type { Sheet } from '../../sheet';

const STONE = masonry('jOlm');
const WINGED_SUN = 'IIHH....zz....HHGG .zzzyy.zwzy.yyyxx. ...IHHyzzyxyHHG... .......yyxx.......';
const GLYPHS = ['.a. a.a .a. aaa .a.', 'aaa ... a.a .a.', 'a.. aa. .aa ..a', '.a. aaa a.a'];

function glyphs(pix: Pix, x: number, from: number, to: number, colour: string): Pix {
  for (let y = from; y < to - 4; y += 7) pix.put(cycle(GLYPHS, y + x).replaceAll('a', colour), x, y);
  return pix;
}

function frieze(pix: Pix, x: number, y: number, w: number): Pix {
  return pix.rect(x, y, w, 3, (i) => 'HHHzsssz'.charAt(i % 8)).rows(x, y + 3, w, 'j');
}

function doorway(pix: Pix, x: number, foot: number, half: number, height: number, inside: string): Pix {
  for (const [grow, colour] of [
    [2, 'H'],
    [0, inside],
  ] as const)
    pix
      .oval(x, foot - height + half, half + grow, half + grow + 1, colour)
      .rect(x - half - grow, foot - height + half, (half + grow) * 2, height - half, colour);
  return pix;
}

/** Plastered walls under a flat roof. */
function hall(pix: Pix, x: number, top: number, w: number, foot: number): Pix {
  pix
    .rect(x, top, w, foot - top, (i, j) => (noise(i >> 2, j >> 1) > 0.93 ? 'T' : 'S'))
    .dim(x + w - 4, top, 4, foot - top);
  pix
    .block(x - 1, top, w + 2, 17, 'Omw')
    .rect(x + 2, top + 3, w - 4, 10, 'l')
    .rect(x + 2, top + 3, w - 4, 2, 'O');
  return frieze(pix, x, top + 17, w).rect(x, foot - 4, w, 4, masonry('hUUT'));
}

function dome(pix: Pix, x: number, foot: number, r: number, ramp: string): Pix {
  const cap = new Pix(r * 2, Math.round(r * 1.5)).ball(r, r, r, r, ramp);
  for (const rib of [0.35, 0.75])
    for (let y = 1; y < cap.h; y++)
      for (const side of [-1, 1]) cap.dim(Math.round(r - 0.5 + side * rib * Math.sqrt(r * r - (r - y) ** 2)), y, 1, 1);
  return pix
    .put(cap, x - r, foot - cap.h)
    .rows(x - r + 1, foot - 1, r * 2 - 2, 'zyx')
    .put('.z. zwy .y. .y. zyx', x - 1, foot - cap.h - 4);
}

function dwelling(ramp: string): Pix {
  const pix = dome(hall(new Pix(66, 68), 1, 20, 64, 68), 40, 30, 15, ramp);
  for (const x of [13, 52]) doorway(pix, x, 57, 3, 10, 'g');
  return doorway(pix, 33, 68, 6, 20, 'h')
    .columns(32, 48, 20, 'gi')
    .rect(23, 43, 20, 5, (x) => 'ppww'.charAt(x % 4));
}

function palace(): Pix {
  const pix = dome(hall(hall(new Pix(176, 118), 14, 62, 148, 118), 56, 42, 64, 118), 88, 52, 29, 'GHHIvw');
  for (const x of [34, 142]) dome(pix, x, 72, 13, 'ABCDE');
  for (const x of [26, 44, 132, 150]) doorway(pix, x, 108, 4, 19, 'g');
  for (const x of [0, 164]) {
    pix.columns(x + 1, 30, 88, 'mmSSSSSTTU');
    for (const y of [44, 78]) frieze(pix, x, y, 12).put('gg gg gg gg', x + 5, y + 9);
    dome(pix, x + 6, 30, 6, 'xyzw');
  }
  return doorway(pix, 88, 118, 13, 40, 'x')
    .columns(87, 78, 40, 'hz')
    .put(WINGED_SUN, 79, 67)
    .block(78, 94, 7, 20, 'zyh')
    .block(91, 94, 7, 20, 'zyh');
}

function pyramid(): Pix {
  const pix = new Pix(176, 112);
  for (let step = 0; step < 8; step++) {
    const [half, y] = [18 + step * 10, 16 + step * 12];
    pix
      .rect(88 - half, y, half * 2, 12, STONE)
      .rows(88 - half, y, half * 2, 'wmm')
      .dim(88 + half * 0.5, y, half * 0.5, 12);
    pix.dim(98 - half, y, half * 2 - 20, 2);
  }
  for (let y = 0; y < 17; y++) pix.rect(87 - y, y, y + 1, 1, y % 6 === 3 ? 'v' : 'I').rect(88, y, y + 1, 1, 'H');
  pix
    .block(56, 66, 64, 46, 'UTS')
    .block(53, 60, 70, 10, 'jlm')
    .put(WINGED_SUN, 79, 63)
    .rect(70, 78, 36, 34, 'k')
    .rect(70, 107, 36, 5, 'g');
  return glyphs(glyphs(frieze(pix, 57, 71, 62), 62, 79, 110, 'h'), 111, 79, 110, 'h');
}

/** A dome and a porch: all that the sand has left of the library. */
function library(): Pix {
  const pix = dome(new Pix(112, 84).rect(16, 44, 80, 40, STONE).dim(88, 44, 8, 40), 56, 45, 26, 'rsstuv');
  frieze(pix, 14, 46, 84).rect(38, 55, 36, 29, 'k').rect(38, 79, 36, 5, 'g').put('wwm.mww wLmhmLw wwmhmww', 53, 50);
  for (const x of [31, 74]) pix.columns(x, 52, 32, 'mwmmlOj');
  return pix.ball(15, 86, 16, 26, 'OVWWm').ball(97, 87, 16, 22, 'OVVWm');
}

function obelisk(height: number, whole: boolean): Pix {
  const pix = new Pix(20, height);
  for (let y = 0; y < height - 5; y++) {
    const half = Math.round(whole ? Math.min(1 + y * 0.6, 4.5 + (y / height) * 3) : 7);
    const ramp = whole && y < 9 ? 'HIv' : 'UTS';
    pix.rect(10 - half, y, half * 2, 1, (x) =>
      !whole && y < x / 3 ? '' : ramp.charAt(x > 7 + half ? 0 : x < 11 - half ? 2 : 1),
    );
  }
  return glyphs(pix, 8, 12, height - 6, 'h').block(0, height - 6, 20, 6, 'jlm');
}

function column(): Pix {
  const pix = new Pix(16, 42)
    .columns(2, 6, 32, 'lmmlllOOOjji')
    .block(0, 0, 16, 4, 'jlm')
    .rect(1, 4, 14, 5, (x) => 'IHG'.charAt(x % 3));
  return glyphs(frieze(pix, 2, 10, 12), 6, 16, 36, 'i').block(0, 37, 16, 5, 'iOl');
}

/** An open gate that players walk through, three tiles between its posts. */
function pylon(): Pix {
  const pix = new Pix(88, 64)
    .rect(2, 6, 84, 58, STONE)
    .dim(80, 6, 6, 58)
    .rect(20, 22, 48, 42, '.')
    .block(0, 0, 88, 7, 'jmw');
  frieze(pix, 2, 7, 84).block(30, 12, 28, 9, 'rss').put(WINGED_SUN, 35, 14);
  for (const x of [6, 72]) glyphs(pix.block(x, 24, 10, 34, 'UTS'), x + 3, 27, 57, 'h');
  return pix.padded(3).outlined().shadow(14, 66, 13, 3).shadow(81, 66, 12, 3);
}

/** The emperor's head in its striped cloth. */
function bust(): Pix {
  const pix = new Pix(48, 50);
  for (let y = 0; y < 50; y++) {
    const half = Math.round(y < 34 ? Math.min(9 + y * 1.4, 13 + y * 0.33) : 17);
    pix.rect(24 - half, y, half * 2, 1, (x) => shade(y % 6 < 3 ? 'xyz' : 'GHI', 2.2 - x / 22));
  }
  pix.ball(24, 26, 12, 16, 'UTTSS').rows(13, 11, 22, 'zzyx').put('.I. IvH .H. .y.', 23, 7).block(21, 40, 6, 10, 'GHI');
  for (const x of [15, 26]) pix.put('hhhhhhh ....... .ggggg. gwIHwgg .gggg..', x, 18);
  return pix.columns(23, 23, 8, 'STU').rows(22, 31, 5, 'h').rows(20, 35, 9, 'hS').line(31, 27, 29, 33, 'U');
}

function mirror(frame: number): Pix {
  const pix = new Pix(20, 36).columns(8, 24, 9, 'zyxh').block(3, 32, 14, 4, 'hxy').ball(10, 13, 10, 13, 'hxyz');
  return standing(
    pix.oval(10, 13, 7.5, 10.5, (x, y) => ((x + y + 28 - frame * 7) % 28 < 3 ? 'w' : y < 13 ? 'v' : 'u')),
  );
}

function sarcophagus(): Pix {
  const pix = new Pix(18, 32).block(0, 6, 18, 26, 'iOl').ball(9, 17, 7, 12, 'xyyz').ball(9, 6, 7, 6, 'GHI');
  return pix
    .put('zzzzyy zkzykx zzyyyx .yyxx.', 6, 5)
    .put('H......G .HH..GG. ...HG... .HH..GG.', 5, 13)
    .rows(5, 20, 8, 'HyHyH');
}

function throne(): Pix {
  const pix = new Pix(56, 62);
  for (let n = 0; n <= 12; n++)
    for (const dx of [0, 1])
      pix.line(27 + dx, 26, 27 + dx - Math.cos(n * 0.262) * 26, 26 - Math.sin(n * 0.262) * 26, dx ? 'x' : 'z');
  pix
    .ball(28, 26, 16, 16, 'xyzw')
    .block(18, 24, 20, 22, 'GHI')
    .block(14, 44, 28, 7, 'xyz')
    .block(9, 37, 8, 15, 'xyz')
    .block(39, 37, 8, 15, 'hxy');
  return pix.block(6, 51, 44, 6, 'iOl').block(2, 56, 52, 6, 'iOl');
}

function scrollRack(): Pix {
  const pix = new Pix(32, 36).block(0, 0, 32, 36, 'hij').rows(0, 0, 32, 'mlOh');
  for (const y of [5, 15, 25]) {
    pix.rect(2, y, 28, 9, 'g');
    for (let n = 0; n < 13; n++)
      if (n < 7 || noise(n, y) > 0.35)
        pix.put(
          noise(y, n) > 0.8 ? '.II. IHGH .HG.' : '.wm. mjLl .lO.',
          2 + (n % 7) * 4 + (n > 6 ? 2 : 0),
          y + (n > 6 ? 3 : 6),
        );
  }
  return pix;
}

export function addEmpire(sheet: Sheet): void {
  const urn = new Pix(14, 17)
    .ball(7, 10, 7, 7, 'hUTS')
    .rows(4, 2, 6, 'hU')
    .rows(3, 0, 8, 'ST')
    .rect(1, 8, 12, 2, (x) => 'HHz'.charAt(x % 3));
  const props = {
    palace: palace(),
    dome_teal: dwelling('GHIv'),
    dome_violet: dwelling('ABCDE'),
    pyramid: pyramid(),
    library: library(),
    obelisk: obelisk(62, true),
    obelisk_broken: obelisk(28, false),
    lotus_column: column(),
    colossus: bust(),
    sarcophagus: sarcophagus(),
    sun_throne: throne(),
    scroll_rack: scrollRack(),
    urn,
  };
  for (const [name, pix] of Object.entries(props)) sheet.add(`prop/${name}`, standing(pix), 4);
  sheet.add('prop/pylon', pylon(), 4);
  sheet.add('prop/stall_glass', stall('GHI', ['.v.. vIH. IHG.', '.w.. EDC. DCB.', '.w.. zzy. yyx.']), 4);
  sheet.animate('prop/mirror', times(4, mirror), 4);
  sheet.animate(
    'prop/gold_brazier',
    times(3, (frame) => brazier(frame, 'hxyz')),
    4,
  );
  sheet.animate(
    'prop/banner_sun',
    times(4, (frame) => banner('GHI', frame)),
    4,
  );
}
