// What Greenwood's field adds to the atlas: its ways onward, its wanderer and its finds.
import { addChest, addShoal, addVein } from '../../nodes';
import { foliage } from '../../nature';
import { addFigures } from '../../npcs';
import { body, face } from '../../outfits';
import { Pix, cycle, times } from '../../pix';
import type { Sheet } from '../../sheet';
import { bole, giantTree, hang, toadstoolHouse } from './giants';

function hollowTree(): Pix {
  const pix = giantTree('aabcdN');
  pix.oval(66, 108, 20, 21, 'j').rect(46, 108, 40, 20, 'j').oval(66, 108, 18, 19, 'g').rect(48, 108, 36, 20, 'g');
  pix.oval(66, 110, 16, 18, 'k').rect(50, 110, 32, 18, 'k');
  for (let n = 0; n < 4; n++) pix.rect(58 - n * 2, 113 + n * 4, 16 + n * 4, 3, 'a123'.charAt(n));
  for (const x of [54, 60, 71, 77]) for (let y = 0; y < 5 + (x % 7); y += 2) pix.put('ed .c', x + (y % 4) / 2, 89 + y);
  for (const [x, y] of [
    [34, 112],
    [40, 96],
    [88, 102],
    [93, 116],
  ] as const)
    pix.put('.vII.. vIIIHH .GGGG.', x, y);
  return pix.outlined().shadow(68, 122, 58, 10);
}

/** Two living trunks bent together, with three open tiles between them. */
function lanternArch(frame: number): Pix {
  const post = bole(new Pix(24, 48), 0, 47, 5, 6);
  const pix = new Pix(96, 72).put(post, 4, 21).put(post, 68, 21);
  const lobes = [1, 5, 0, 6, 2, 4, 3].map((n) => [15 + n * 11, 25 - Math.sin((n / 6) * Math.PI) * 14, 10, 7] as const);
  const done = foliage(pix, lobes, 'bcdefF').outlined().shadow(17, 67, 12, 4).shadow(81, 67, 12, 4);
  for (const [n, x] of [32, 48, 64].entries()) hang(done, x, n === 1 ? 20 : 24, cycle(['xyz', 'pqz'], n), frame + n);
  return done;
}

function lanternPost(frame: number): Pix {
  const pix = new Pix(30, 38).columns(13, 5, 30, 'jih').rows(13, 4, 10, 'jh').line(16, 10, 19, 6, 'i').put('ed. .ec', 11, 18);
  return hang(pix.outlined().shadow(15, 34, 6, 3), 21, 7, 'xyz', frame);
}

export function addGreenwoodField(sheet: Sheet): void {
  sheet.add('prop/hollow_tree', hollowTree(), 8);
  sheet.add('prop/toadstool_house', toadstoolHouse('nopqq'), 4);
  sheet.animate('prop/lantern_arch', times(2, lanternArch), 4);
  sheet.animate('prop/lantern_post', times(2, lanternPost), 4);
  addShoal(sheet, 'pond_shoal', 'xz');
  addVein(sheet, 'copper_vein', '12334', 'UpqS');
  addChest(sheet, 'wood_chest', 'hij', 'xyz');
  const head = `
    ..........pq....
    ......jji.po....
    .....jjiiip.....
    ....jddcccbh....
    .Ojjjjiiiiiihhh.
    ${face('bearded', 'hi')}`;
  addFigures(sheet, { green_wanderer: { head, body: body('tunic', 'ijO', 'cd') } });
}
