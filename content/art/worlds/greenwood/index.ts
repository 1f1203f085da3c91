// The art of Greenwood beyond its field.
import { caveMouth } from '../../caverns';
import { brazier } from '../../finds';
import { standing } from '../../market';
import { broadleaf, foliage } from '../../nature';
import { addFigures } from '../../npcs';
import { body, face } from '../../outfits';
import { RAMP } from '../../palette';
import { Pix, cycle, noise, times } from '../../pix';
import type { Sheet } from '../../sheet';
import { bole, cap, giantTree, hang, toadstoolHouse } from './giants';

export { tiles } from './tiles';

const PAPERS = ['xyz', 'pqz', 'CDE', 'HIv'];

const FOLK = {
  green_guide: {
    head: `
      ..m..........l..
      ..ml.m....l.lO..
      ...mml....llO...
      ....liiiihhO....
      ...feEefezedd...
      ${face('braided', 'hi')}`,
    body: body('robe', 'cde', 'yz'),
  },
  green_vendor: {
    head: `
      .......ih.......
      .....Ojjjii.....
      ...OjOjijiihh...
      ..OjOjijijihih..
      ..iiiiihhhhhhh..
      ${face('plain', 'pq')}`,
    body: body('apron', 'xyz', 'Lm'),
  },
  green_dweller: {
    head: `
      .....qqpppo.....
      ...qwwqppwmoo...
      ..qqwmppppppoo..
      .qpppppwmppomLn.
      .ooooooooonnnnn.
      ${face('bearded', '5w')}`,
    body: body('robe', 'hij', '5w'),
  },
};

function lanternTree(frame: number): Pix {
  const pix = giantTree(RAMP.amber).outlined().shadow(68, 122, 58, 10);
  for (const [n, x] of [12, 26, 38, 94, 106, 120].entries()) {
    const y = cycle([68, 88, 81, 84, 90, 66], n);
    hang(pix.rect(x, y - 14, 1, 14, (i, j) => (pix.get(i, j) ? '' : 'g')), x, y, cycle(PAPERS, n), frame + n);
  }
  for (let n = 0; n < 7; n++) hang(pix, 24 + n * 14, cycle([44, 24, 54, 30, 58, 26, 46], n), cycle(PAPERS.slice(1), n), frame + n);
  return pix;
}

/** Its poles stand six tiles apart. */
function lanternLine(frame: number): Pix {
  const pix = new Pix(104, 50).columns(3, 2, 44, 'jh').columns(99, 2, 44, 'jh').outlined();
  const sag = (x: number) => Math.round(12 - ((x - 52) / 48) ** 2 * 8);
  for (let x = 5; x < 99; x++) pix.dot(x, sag(x), 'g');
  for (let n = 0; n < 5; n++) hang(pix, 18 + n * 17, sag(18 + n * 17) + 1, cycle(PAPERS, n), frame + n);
  return pix.shadow(4, 46, 4, 2).shadow(100, 46, 4, 2);
}

function giantCap(ramp: string): Pix {
  const pix = new Pix(36, 38).columns(14, 16, 20, '5ww55443').ball(18, 35, 6, 3, '345').dim(0, 18, 36, 7);
  return standing(cap(pix, 18, 17, 14, ramp));
}

/** A snapped trunk with a glowing sap wound. */
function snag(): Pix {
  const pix = bole(new Pix(36, 48), 0, 47, 9, 8);
  for (let x = 0; x < 36; x++) {
    const top = Math.floor(noise(x >> 1, 3) * 7 + Math.abs(x - 14) / 3);
    pix.rect(x, 0, 1, top, '.').rect(x, top, 1, 2, (i, j) => (pix.get(i, j) ? 'l' : ''));
  }
  return standing(pix.put('.gg. gxyg gyzg gxyg .gx. ..x.', 16, 20).put('.feeN. eNNddd Nd.dc. d..c..', 8, 33));
}

function thorns(): Pix {
  const pix = new Pix(34, 28);
  for (const [cx, rx, ry] of [
    [17, 9, 22],
    [9, 7, 14],
    [24, 8, 16],
  ] as const) {
    const cane = new Pix(34, 28);
    for (let n = 0; n <= 36; n++) {
      const [x, y] = [cx + Math.cos(n / 11.5) * rx, 26 - Math.sin(n / 11.5) * ry];
      cane.put('Uo on', x - 1, y);
      if (n % 5 === 2) cane.put('m U', x + Math.cos(n / 11.5) * 2, y - 2);
    }
    pix.put(cane.outlined('k'), 0, 0);
  }
  return pix.put('.qp. qwpo .po.', 10, 10).put('.qp. qwpo .po.', 24, 14).shadow(17, 25, 16, 3);
}

/** Roots that hang down a wall's face and spread on the floor, with lights caught in them. */
function taproot(frame: number): Pix {
  const pix = bole(new Pix(44, 54), 0, 52, 7, 13);
  const crown = [
    [14, 5, 8, 3],
    [29, 5, 8, 3],
  ] as const;
  const done = foliage(pix, crown, 'kabbc').outlined('k').shadow(22, 49, 21, 4);
  return hang(hang(done, 11, 16, 'HIv', frame), 32, 23, 'HIv', frame + 1);
}

function cauldron(frame: number): Pix {
  const pix = new Pix(20, 24).ball(10, 15, 10, 7, 'k123').oval(10, 10, 9, 3.5, '3').oval(10, 10, 7.5, 2.4, 'e');
  pix.put('.F. FfF', 4 + frame * 4, 8).put(cycle(['q.y..q.y.q yzqyyzqzyq', '.y.q.y..q. qyzyqzyyzq'], frame), 5, 22);
  return standing(pix).put('.f. f.f .f.', 14 - frame * 3, 5 - frame * 2);
}

function herbRack(): Pix {
  const pix = new Pix(28, 26).columns(0, 0, 26, 'jh').columns(26, 0, 26, 'jh').rows(0, 2, 28, 'li').rows(0, 21, 28, 'lih');
  for (const [n, leaves] of ['cde', 'BCD', 'xyz', 'GHI'].entries()) {
    const bunch = new Pix(5, 8).put('..m.. ..m.. .cba. ccbba cbbaa cbaba .b.a.', 0, 0);
    const jar = new Pix(4, 5).put('.ll. .vv. cwba cbba bbaa', 0, 0);
    pix.put(bunch.swapped('abc', leaves), 3 + n * 6, 4).put(jar.swapped('abc', leaves), 21 - n * 6, 16);
  }
  return standing(pix);
}

export function addSprites(sheet: Sheet): void {
  addFigures(sheet, FOLK);
  sheet.add('prop/tree_amber', broadleaf('ghxxyz'), 6);
  sheet.add('prop/tree_blighted', broadleaf('kAAnop'), 6);
  const props = {
    toadstool_house_violet: toadstoolHouse('ABCDD'),
    toadstool_house_teal: toadstoolHouse('aGHII'),
    giant_cap_teal: giantCap('aGHIv'),
    giant_cap_violet: giantCap('ABCDE'),
    snag: snag(),
    thorns: thorns(),
    herb_rack: herbRack(),
    hollow_stairs: caveMouth('ghij', 'mlOj'),
    heartwood_stairs: caveMouth('ghij', 'qpon'),
  };
  for (const [name, pix] of Object.entries(props)) sheet.add(`prop/${name}`, pix, 4);
  sheet.animate('prop/lantern_tree', times(2, lanternTree), 8);
  sheet.animate('prop/lantern_line', times(2, lanternLine), 4);
  sheet.animate('prop/taproot', times(2, taproot), 6);
  sheet.animate(
    'prop/brazier',
    times(3, (frame) => brazier(frame, '1234')),
    4,
  );
  sheet.animate('prop/cauldron', times(3, cauldron), 4);
}
