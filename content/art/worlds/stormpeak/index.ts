// The art of Stormpeak Kingdom.
import { addFigures } from '../../npcs';
import type { Sheet } from '../../sheet';
import { addHold } from './hold';
import { PEOPLE } from './people';
import { addWilds } from './wilds';

export { tiles } from './tiles';

export function addSprites(sheet: Sheet): void {
  addWilds(sheet);
  addHold(sheet);
  addFigures(sheet, PEOPLE);
}
