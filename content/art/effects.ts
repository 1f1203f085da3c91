// Short animations for combat and gathering. Aimed ones point right.
import { shade } from './palette';
import { Pix, cycle, grid, noise, times } from './pix';
import type { Sheet } from './sheet';
import { around } from './strokes';

function slash(frame: number): Pix {
  const [from, to, width] = cycle(
    [
      [-1.4, -0.1, 4],
      [-1.3, 1.1, 8],
      [-0.4, 1.4, 5],
      [0.6, 1.5, 2],
    ] as const,
    frame,
  );
  return new Pix(48, 48).fill((x, y) => {
    const along = (Math.atan2(y - 23.5, x - 23.5) - from) / (to - from);
    const inset = 22 - Math.hypot(x - 23.5, y - 23.5);
    if (along < 0 || along > 1 || inset < 0) return '';
    const thick = width * Math.sin(Math.PI * along ** 1.7) + 0.4;
    return inset > thick ? '' : shade('wwvu', (inset / thick) * 3 + (frame === 3 ? 1.5 : 0));
  });
}

function thrust(frame: number): Pix {
  const [tail, tip] = cycle(
    [
      [6, 20],
      [8, 36],
      [22, 39],
      [33, 39],
    ] as const,
    frame,
  );
  const pix = new Pix(40, 16).fill((x, y) => {
    const half = Math.min((x - tail) / 6, (tip - x) / 1.6, 3.5);
    return Math.abs(y - 7.5) > half ? '' : Math.abs(y - 7.5) > half - 1 ? 'u' : 'w';
  });
  return frame ? pix.line(tail, 2, tip - 8, 2, 'v').line(tail - 2, 13, tip - 10, 13, 'v') : pix;
}

function smash(frame: number): Pix {
  const r = 8 + frame * 4.5;
  const pix = new Pix(48, 48).oval(24, 24, r, r * 0.7, shade('wzml', frame));
  pix.oval(24, 23.5, r - 4 + frame, r * 0.7 - 3 + frame * 0.7, '.');
  around(7, 0.4, (dx, dy) =>
    pix.line(24 + dx * 2, 24 + dy * 2, 24 + dx * r * 0.5, 24 + dy * r * 0.35, frame < 2 ? 'z' : '_'),
  );
  around(6, 0, (dx, dy) =>
    pix.put(frame < 3 ? 'lj ih' : 'j', 23 + dx * r * 0.8, 22 + dy * r * 0.5 - cycle([2, 6, 7, 4], frame)),
  );
  return pix;
}

function hit(frame: number): Pix {
  const pix = new Pix(24, 24);
  around(8, 0, (dx, dy, n) => {
    const [near, far] = [frame * 3, (6 + frame * 1.6) * (n % 2 ? 0.75 : 1)];
    pix.line(
      12 + dx * Math.min(near, far),
      12 + dy * Math.min(near, far),
      12 + dx * far,
      12 + dy * far,
      shade('wzyq', frame),
    );
  });
  return frame < 2 ? pix.oval(12.5, 12.5, 4 - frame, 4 - frame, 'z').oval(12.5, 12.5, 3 - frame, 3 - frame, 'w') : pix;
}

function poof(frame: number): Pix {
  const pix = new Pix(32, 32);
  const r = cycle([4, 5.5, 4.5, 3, 1.5], frame);
  around(6, 0.5, (dx, dy, n) =>
    pix.ball(
      16 + dx * (3 + frame * 2.6),
      17 - frame + dy * (2 + frame * 2),
      r - (n % 2) * 0.7,
      r - (n % 2) * 0.7,
      '345ww',
    ),
  );
  return pix;
}

function leaves(frame: number): Pix {
  const pix = new Pix(32, 32);
  around(6, 0.3, (dx, dy, n) => {
    const reach = (4 + frame * 2.4) * (0.6 + noise(n, 1) * 0.4);
    pix.put(
      cycle(['.fF fe. c..', 'Ffe .dc', 'f. ee .c'], n + frame),
      15 + dx * reach,
      11 + dy * reach * 0.6 + frame ** 2 * 0.7,
    );
  });
  return pix;
}

const SPARKLES = [
  'z',
  '.z. zwz .z.',
  '...z... ...z... ..zwz.. zzwwwzz ..zwz.. ...z... ...z...',
  '..y.. ..... y.w.y ..... ..y..',
];

export function addEffects(sheet: Sheet): void {
  sheet.animate('fx/slash', times(4, slash), 24);
  sheet.animate('fx/thrust', times(4, thrust), 8, 0);
  sheet.animate('fx/smash', times(4, smash), 24);
  sheet.animate('fx/hit', times(4, hit), 12);
  sheet.animate('fx/poof', times(5, poof), 16);
  sheet.animate('fx/leaf', times(5, leaves), 16);
  sheet.animate(
    'fx/sparkle',
    SPARKLES.map(grid).map((star) => star.padded((9 - star.w) / 2)),
    4,
  );
  sheet.add('fx/shadow', new Pix(16, 6).shadow(8, 3, 7.5, 3), 3);
}
