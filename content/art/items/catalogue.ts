// Every picture that is both an icon and a wallet's image.
import { ITEM_ICONS } from '../item-icons';
import { ARMS } from './arms';
import { CHARMS } from './charms';
import { MATERIALS } from './materials';
import { PROVISIONS } from './provisions';
import { WARDROBE } from './wardrobe';

export const CATALOGUE = { ...ITEM_ICONS, ...ARMS, ...CHARMS, ...WARDROBE, ...PROVISIONS, ...MATERIALS };
