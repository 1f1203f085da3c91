// Projectiles, which point right, and the bursts of each element.
import { shade } from './palette';
import { Pix, cycle, grid, noise, times } from './pix';
import type { Sheet } from './sheet';
import { around, limb, part, zigzag } from './strokes';

const BOLTS: Record<string, readonly [string, string]> = {
  thorn: [
    '..f......... ..ef..f..... hdeeffFFFw.. icddeeeeffFw hccdcddd.... ..dc.d...... ..d.........',
    '...f........ ..ef...f.... ideffFFwFF.. hcddeeeefffF icccdcdd.... ..cd..d..... ...d........',
  ],
  water: [
    '.......uvvu. v...uuuvwwvu ..uuttuuvwvu u..sttuuuuut ....sstttuts .......ssts.',
    '.v.....uvvu. ...u.uuvwvvu u..uutuuvvuu ..sstttuuuut .u...ssttuts .......ssts.',
  ],
  spark: [
    '........z... ...z...zwz.. ..zwz.zwwwz. zzy.zwwwwwwz .....yzwwwz. .......zwz.. ........y...',
    '......z...z. .......zwz.. z....zzwwwz. .yz.zwwwwwz. ..zwy.zwwwz. ...y...zwz.. ......y...y.',
  ],
  feather: [
    '.CC.CDDD.... ..CDDDDEww.. BBwwwwwwwwwz ..BCCCCDDD.. .BB.BCCC....',
    '..CC.CDDD... .CCDDDEEDw.. BBwwwwwwwwwz .BBCCCCCDD.. ..BB.BCC....',
  ],
  glass: [
    '....vww..... ..vvvwwvww.. Ivvvwwvvvvww ..HHIIIIII.. ....HHH.....',
    '....vvv..... ..vvvvvwwv.. IIvvvvwwvvvw ..HHHIIvII.. ....HHI.....',
  ],
  ember: [
    '....p..qqyq. .p.pqqqyzzzy ..opqyyzwwwz oppqqyzzwwwz ..oppqyyzzzy p...oppqyyq.',
    '..p...pqyyq. ...opqqyzzzy oppqqyyzwwwz ..opqqyzwwwz .o.oppqyzzzy .....o.qqyq.',
  ],
  rock: [
    '...vww... .vwwv44.. vw4444332 v44443332 444333322 343332221 .3322221. ..2211...',
    '..wwvv... .wv44443. v44434332 v44333332 443333222 .33322221 .2322211. ...211...',
  ],
};

interface Element {
  ramp: string;
  /** What flies out of the burst. */
  form: 'spikes' | 'cloud' | 'ring' | 'forks';
  debris: string;
}

const ELEMENTS: Record<string, Element> = {
  thorn: { ramp: 'bcdeF', form: 'spikes', debris: '.fF fe. c..' },
  water: { ramp: 'stuvw', form: 'ring', debris: '.v. vwu .ut' },
  spark: { ramp: 'xyzww', form: 'forks', debris: '.z. zwz .z.' },
  feather: { ramp: 'BCDEw', form: 'ring', debris: '..Dw .DwC DwC. w...' },
  glass: { ramp: 'GHIvw', form: 'spikes', debris: '..w .vI vH.' },
  ember: { ramp: 'opqyzw', form: 'cloud', debris: 'zy yp' },
  rock: { ramp: 'JKLM5', form: 'cloud', debris: '.43. 4332 3221 .11.' },
  spore: { ramp: 'BCDDE', form: 'cloud', debris: '.I. IvI .I.' },
  frost: { ramp: 'tuvww', form: 'spikes', debris: 'v.v .w. v.v' },
};

/** From the back to the front: each spike's offset from the middle, its foot and its height. */
const SPIKES = [
  [-5, 15, 10],
  [5, 15, 11],
  [0, 19, 17],
  [-9, 21, 9],
  [9, 21, 9],
  [-4, 25, 9],
  [4, 26, 8],
] as const;

function blast({ ramp, form, debris }: Element, frame: number): Pix {
  const pix = new Pix(32, 32);
  const r = cycle([6, 11, 13.5, 15], frame);
  if (form === 'ring' || (form !== 'cloud' && frame === 0)) {
    const thick = cycle([6, 4, 2, 0], frame);
    pix.oval(16, 16, r, r, (x, y) => {
      const inset = r - Math.hypot(x - 15.5, y - 15.5);
      return inset > thick ? '' : shade(ramp, 1 + inset * 1.3);
    });
  }
  const size = cycle([4, 5.5, 3.8, 1.8], frame);
  around(form === 'forks' ? 5 : 8, 0.4, (dx, dy, n) => {
    const [x, y] = [16 + dx * (r - size), 16 + dy * (r - size)];
    if (form === 'cloud')
      pix.ball(x, y, size - (n % 2) * 0.8, size - (n % 2) * 0.8, frame > 1 ? ramp.slice(0, -1) : ramp);
    if (form === 'forks' && frame < 3) {
      const [bend, near] = [frame % 2 ? 3 : -3, frame * 2];
      const kink = (at: number, by: number) => [15 + dx * r * at - dy * by, 15 + dy * r * at + dx * by];
      const path = [...kink(near / r, 0), ...kink(0.55, bend), ...kink(0.65, -bend), ...kink(1.1, 0)];
      zigzag(
        pix,
        path.map((value) => value + 1),
        'y',
      );
      zigzag(pix, path, 'w');
    }
  });
  if (form === 'spikes' && frame > 0)
    for (const [x, foot, tall] of SPIKES) {
      const tip = [16 + x * 1.5, foot - tall * cycle([0, 0.75, 1, 0.3], frame)];
      part(pix, (spike) => limb(spike, [16 + x, foot, ...tip], frame > 2 ? 1.6 : 2.6, 0, ramp.slice(1)));
    }
  if (frame < 2 && form === 'cloud') pix.oval(16, 16, 4, 4, shade(ramp, 9));
  if (frame > (form === 'spikes' ? 2 : 0))
    around(5, 1.1, (dx, dy, n) => {
      const reach = (r - 2) * (0.7 + noise(n, 2) * 0.3);
      pix.put(debris, 14 + dx * reach, 14 + dy * reach);
    });
  return pix;
}

function shield(frame: number): Pix {
  return new Pix(28, 30).oval(14, 15, 14, 15, (x, y) => {
    const inset = 14 - Math.hypot(x - 13.5, ((y - 14.5) * 14) / 15);
    const glint = Math.cos(Math.atan2(y - 14.5, x - 13.5) + 2.3 - (frame * Math.PI) / 2);
    if (inset < 1) return glint > 0.5 ? 'w' : 'u';
    if (inset < 2) return glint > 0.8 ? 'v' : '≈';
    return inset < 4 && (x + y) % 2 ? '≈' : '';
  });
}

function heal(frame: number): Pix {
  const pix = new Pix(24, 32);
  const crosses = ['.f. fwf .f.', '..f.. ..F.. fFwFf ..F.. ..f..'];
  for (const [n, x] of [4, 19, 8, 14].entries()) {
    const cross = grid(cycle(crosses, n + (frame > 3 ? 0 : 1)))
      .padded(1)
      .outlined('c');
    if (frame < 4 || n % 2 === 0) pix.put(cross, x - cross.w / 2, cycle([20, 17, 12, 23], n) - frame * 3);
  }
  if (frame > 2) return pix;
  const r = 7 + frame * 2;
  return pix.oval(12, 27, r, r * 0.4, (x, y) => (Math.hypot(x - 11.5, (y - 26.5) / 0.36) > r - 1.2 ? 'F' : '~'));
}

export function addSpells(sheet: Sheet): void {
  for (const [kind, frames] of Object.entries(BOLTS)) {
    const drawn = frames.map((rows) => grid(rows).padded(1).outlined());
    sheet.animate(`fx/bolt/${kind}`, drawn, cycle(drawn, 0).h >> 1);
  }
  for (const [kind, element] of Object.entries(ELEMENTS))
    sheet.animate(
      `fx/blast/${kind}`,
      times(4, (frame) => blast(element, frame)),
      16,
    );
  sheet.animate('fx/shield', times(4, shield), 3);
  sheet.animate('fx/heal', times(5, heal), 5);
}
