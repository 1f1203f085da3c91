// What hangs on a dungeon's walls. Each is placed at the foot of its wall, so it blocks nothing.
import { flame } from './market';
import { Pix, times } from './pix';
import type { Sheet } from './sheet';

function torch(frame: number): Pix {
  const bracket = new Pix(20, 26).put('432221 .3221. ..ji.. .4321. ..ji.. ..ih.. ..21..', 7, 11).outlined();
  const pix = bracket.put(flame(frame), 6, 4);
  return pix.oval(10, 9, 8 + (frame % 2), 8, (x, y) => (pix.get(x, y) ? '' : '~'));
}

/** An arch with the night behind it. */
function casement(): Pix {
  const pix = new Pix(16, 28).ball(8, 8, 8, 8, '0789').columns(0, 8, 14, '8877777777777700');
  const night = (_: number, y: number) => (y < 10 ? 'A' : y < 16 ? 'r' : 's');
  pix.oval(8, 8, 5, 5.5, night).rect(3, 8, 10, 12, night);
  pix.dot(5, 7, 'w').dot(11, 11, 'v').put('.77.. 78877', 3, 17).columns(7, 3, 17, '61');
  return pix.rows(0, 20, 16, '970').padded(1).outlined();
}

/** A recess with the bones of someone who was not worth a sarcophagus. */
function niche(): Pix {
  const pix = new Pix(18, 17).block(0, 0, 18, 13, 'ilm').rect(2, 2, 14, 9, 'g').rows(2, 2, 14, 'kk');
  return pix.put('.www5. wwww55 wkw5k5 ww5555 .w.54.', 3, 6).put('5...4 .554. w5.44', 10, 8);
}

export function addHangings(sheet: Sheet): void {
  sheet.animate('prop/wall_torch', times(3, torch), 0);
  sheet.add('prop/casement', casement(), 0);
  sheet.add('prop/niche', niche(), 0);
}
