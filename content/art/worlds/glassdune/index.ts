// The art of Glassdune Empire.
import { addFigures } from '../../npcs';
import type { Sheet } from '../../sheet';
import { addDesert } from './desert';
import { addEmpire } from './empire';
import { PEOPLE } from './people';

export { tiles } from './tiles';

export function addSprites(sheet: Sheet): void {
  addDesert(sheet);
  addEmpire(sheet);
  addFigures(sheet, PEOPLE);
}
