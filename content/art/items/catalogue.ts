// Every picture that is both an icon and a wallet's image.
import { VAULT_ITEM_ICONS } from '../vault-icons';
import { ITEM_ICONS } from '../item-icons';
import { ARMS } from './arms';
import { CHARMS } from './charms';
import { MATERIALS } from './materials';
import { PROVISIONS } from './provisions';
import { WARDROBE } from './wardrobe';

export const CATALOGUE = { ...ITEM_ICONS, ...ARMS, ...CHARMS, ...WARDROBE, ...PROVISIONS, ...MATERIALS, ...VAULT_ITEM_ICONS };
