// Small signs in the world: stun stars, dust, the fishing float, a burrow's ripple and quest marks.
import { Pix, cycle, grid, times } from './pix';
import type { Sheet } from './sheet';
import { around, part } from './strokes';

function stun(frame: number): Pix {
  const pix = new Pix(22, 12);
  around(3, (frame * Math.PI) / 6, (dx, dy) =>
    pix.put(dy > 0 ? '..z.. zzwzy .zzy. .y.x.' : '..... ..z.. .zwy. ..y..', 8.5 + dx * 7, 4 + dy * 2.5),
  );
  return pix.outlined('h');
}

function dust(frame: number): Pix {
  const pix = new Pix(16, 12);
  const r = cycle([2.2, 3.2, 2.4, 1.3], frame);
  for (const side of [-1, 1, 0])
    pix.ball(8 + side * (2 + frame * 1.5), 9 - frame * (side ? 0.7 : 1.8), r, r * 0.9, 'KM5w');
  return pix;
}

function ripple(pix: Pix, y: number, r: number, colour: string): Pix {
  const ring = new Pix(pix.w, pix.h).oval(pix.w / 2, y, r, r * 0.45, colour);
  return pix.put(ring.oval(pix.w / 2, y, r - 1.4, r * 0.45 - 0.9, '.'), 0, 0);
}

function bobber(frame: number): Pix {
  const pix = ripple(new Pix(16, 16), 11.5, 4.5 + frame, frame < 2 ? 'w' : 'v');
  const sunk = cycle([0, 1, 2, 1], frame);
  return part(pix, (float) => float.put('.z.. .y.. qqpo qppo www4 .54.', 6, 6 + sunk).rect(0, 12, 16, 4, '.'), 'k');
}

function mound(frame: number): Pix {
  const pix = ripple(new Pix(24, 14), 8.5, 8.5 + frame, '_');
  const swell = cycle([0, 0.6, 1.2, 0.6], frame);
  part(pix, (heap) => heap.ball(12, 9, 6 + swell, 3.6 + swell, 'ijOlm').rect(0, 11, 24, 3, '.'), 'h');
  pix.put('.i... i.ii. ....i', 9 + (frame % 2), 6);
  for (const side of [-1, 1]) pix.put('ml ji', 11 + side * (4 + frame * 1.6), cycle([4, 1, 2, 6], frame + side + 1));
  return pix;
}

const QUEST_MARKS = {
  offer: '.wzzy. wzzzyx wzzzyx .zzyx. .zzyx. .zzyx. ..yx.. ...... ...... ..wz.. .zzyx. ..yx..',
  ready: '.wFFFfe. wFfeeffd Ffd..Ffd .d...Ffd ....Ffed ...Ffed. ...fed.. ........ ........ ...wF... ..Ffed.. ...ed...',
  goal: '...wvvu... ...vvuu... ...vvuu... wvvvvuuuut .vvvuuuut. ..vvuuut.. ...vuut... ....ut....',
};

/** A dark ground, so that a mark stands out over a busy town. */
function badge(mark: Pix): Pix {
  const pix = new Pix(14, 20).rect(1, 0, 12, 18, 'z').rect(0, 1, 14, 16, 'z').put('zyyx .yx.', 5, 18);
  return pix.rect(2, 1, 10, 16, 'A').rect(1, 2, 12, 14, 'A').put(mark, 7 - mark.w / 2, 3);
}

export function addTokens(sheet: Sheet): void {
  sheet.animate('fx/stun', times(4, stun), 6);
  sheet.animate('fx/dust', times(4, dust), 2);
  sheet.animate('fx/bobber', times(4, bobber), 4);
  sheet.animate('fx/mound', times(4, mound), 5);
  for (const [name, rows] of Object.entries(QUEST_MARKS)) {
    const mark = grid(rows);
    sheet.add(`fx/quest/${name}`, (name === 'goal' ? mark : badge(mark)).padded(1).outlined('k'), 0);
  }
}
