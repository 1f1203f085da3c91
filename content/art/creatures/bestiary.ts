// The monsters of the far worlds, and the four bosses.
import type { Sheet } from '../sheet';
import { brambleKing } from './bramble-king';
import { glassEmperor } from './glass-emperor';
import { GLASSDUNE } from './glassdune';
import { motherUndertow } from './mother-undertow';
import { addCreatures } from './poses';
import { REEF } from './reef';
import { stormRoc } from './storm-roc';
import { STORMPEAK } from './stormpeak';

export function addBestiary(sheet: Sheet): void {
  addCreatures(sheet, {
    ...REEF,
    ...STORMPEAK,
    ...GLASSDUNE,
    bramble_king: brambleKing,
    mother_undertow: motherUndertow,
    storm_roc: stormRoc,
    glass_emperor: glassEmperor,
  });
}
