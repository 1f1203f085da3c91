// The art of Greenwood beyond its field.
import { broadleaf } from '../../nature';
import { RAMP } from '../../palette';
import type { Sheet } from '../../sheet';
import { tiles as fieldTiles } from '../../tiles';
import type { Runs } from '../../tileset';

export function addSprites(sheet: Sheet): void {
  sheet.add('prop/tree_amber', broadleaf(RAMP.amber), 6);
}

export function tiles(): Runs {
  return { ...fieldTiles() };
}
