// The art of the Azure Reef, and its people.
import { addFigures } from '../../npcs';
import { body, face } from '../../outfits';
import type { Sheet } from '../../sheet';
import { addHarbour } from './harbour';
import { addShore } from './shore';

export { tiles } from './tiles';

const FOLK = {
  reef_guide: {
    head: `
      ..z...ssrr...y..
      ..szz.swwr.yyr..
      ..tsszzw5yyrrr..
      ...tsssyyrrrr...
      ....rrrrrrrr....
      ${face('braided', 'op', 'UT')}`,
    body: body('tunic', 'rst', 'yz', 'UT'),
  },
  reef_vendor: {
    head: `
      .......ml.......
      .....mmlllO.pq..
      ...mmmllllOpzp..
      .mmmlllllllOpOj.
      ..jjjjjjjjjjjj..
      ${face('braided', 'A1', 'UT')}`,
    body: body('apron', '#%^', '5w', 'UT'),
  },
  reef_wanderer: {
    head: `
      .....qqpppo.....
      ....qwppwppo....
      ...qppppppwoo.p.
      ...ooooooooonpo.
      ${face('bearded', 'xy')}`,
    body: body('tunic', '45w', 'st'),
  },
  reef_dweller: {
    head: `
      .....221111.....
      ...2221ww1111...
      .222211w511111k.
      .zzy11w11w11yyx.
      ...zzyyyyyyxx...
      ${face('bearded', '45')}`,
    body: body('robe', 'nop', 'yz'),
  },
};

export function addSprites(sheet: Sheet): void {
  addFigures(sheet, FOLK);
  addShore(sheet);
  addHarbour(sheet);
}
