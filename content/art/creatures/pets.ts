// Companions, facing right. Four frames serve both for following and for waiting.
import { Pix, cycle, times } from '../pix';
import type { Sheet } from '../sheet';
import { over } from '../strokes';

const blank = () => new Pix(22, 22);

function feet(pix: Pix, frame: number, hips: readonly number[], foot: string): Pix {
  for (const [n, hip] of hips.entries()) pix.put(foot, hip + cycle([1, 0, -1, 0], frame + n * 2), 18);
  return pix;
}

const FOX_HEAD = `
  h....h...
  qh...ph..
  qSq..pp..
  qqqqqqqp.
  qqqqkqqk.
  wqqqkqqkq
  .wwqqwwwk
  ..5wwww5.`;

function fox(frame: number): Pix {
  const y = 14 - (frame % 2);
  const pix = feet(blank(), frame, [7, 12], 'pp pp hh');
  pix.put('ww... wwwq. wSqqp qqqqp .qqpp ..ppo', 1, y - 4 + cycle([0, 1, 1, 0], frame));
  over(pix, (body) => body.put('.qqqqqqq. qqqqqqqww pqqqqqpww ppppppp55 .oo55oo..', 6, y));
  return pix.put(FOX_HEAD, 11, y - 6).outlined('k');
}

function turtle(frame: number): Pix {
  const pix = feet(blank(), frame, [5, 11], 'fe. fe. edf');
  pix.put('.FFf. FFFkf Fffkf ffffe .eee.', 15 + (frame >> 1), 13).put('e. de', 2, 16);
  over(pix, (shell) =>
    shell.put(
      '....IIII.... ..IvIGIIHH.. .IvIIGIHHGH. .IGGGIGGGHG. IIGIIHHGHHHG HGHIHHHGHHGG mmmllllllOOj',
      4,
      12 - (frame % 2),
    ),
  );
  return pix.put('q.S .q. .p.', 8, 9 - (frame % 2)).outlined('k');
}

const OWL = `
  w.......5
  wwwwwww55
  w8zzw8zz5
  w8zkw8zk5
  9wwwyyw58
  9wwwwxw88
  89w7ww798
  .8ww7w98.
  ..88988..
  ..y..y...`;

function owl(frame: number): Pix {
  const y = 6 + cycle([1, 0, 0, 1], frame);
  const level = '.... .... w99w 7899 .778';
  const spread = cycle(['w... 9w.. 79w. .799 ..78', level, '.... .... ..w9 .w99 w987 97..', level], frame);
  const pix = blank().put(spread, 3, y + 2);
  return pix.put(pix.flipped(), 1, 0).put(OWL, 7, y).outlined('k');
}

function wisp(frame: number): Pix {
  const y = 12 + cycle([0, -1, -1, 0], frame);
  const pix = blank().ball(11.5, y, 4.5, 4.5, 'uvvww');
  const flicker = ['..u... ..uu.. .uvvu.', '.u.... .uu..u .uvuu.', '...u.. u.uu.. .uvvu.', '....u. ...uu. .uuvu.'];
  pix.put(`${cycle(flicker, frame)} uvvvvu`, 8, y - 7);
  const done = pix.put('.r..r .r..r E...E', 10, y - 1).outlined('s');
  return done.dot(5 - frame, y + 3 - frame, 'v').oval(11.5, y, 8, 8, (i, j) => (done.get(i, j) ? '' : '~'));
}

function scarab(frame: number): Pix {
  const y = 13 - (frame % 2);
  const pix = feet(blank(), frame, [6, 11], 'x x y');
  pix.put(frame % 2 ? 'vw.... uvww.. .uvvw. ...uv.' : '...... ...... vwww.. .uvvww', 3, y - 4);
  pix.put('..zzzzy... .zwwzyyyx. zzwzyIyyyx zyyyIHHyxx yyyyyHyxxx .xxxxxxxh.', 4, y);
  return over(pix, (head) => head.put('....z ...zy .uuy. uuwkt uttts .sss.', 13, y)).outlined('k');
}

const PETS = { pet_fox: fox, pet_turtle: turtle, pet_owl: owl, pet_wisp: wisp, pet_scarab: scarab };

export function addPets(sheet: Sheet): void {
  for (const [key, draw] of Object.entries(PETS)) sheet.animate(`pet/${key}`, times(4, draw));
}
