// Prices, quantities, times and traders, from what is typed and to what is shown.
import type { Rarity } from '../generated/protocol.ts';
import { shortAddress, toUnits } from '../money/amount.ts';
import { itemName } from '../net/content.ts';
import { walletAddress } from '../net/session.ts';

export const DEED = 'deed';
/** From the lowest. */
export const RARITIES: Rarity[] = ['common', 'uncommon', 'rare', 'epic', 'legendary'];

const HIGHEST_PRICE = 1_000_000_000;
const LARGEST_QUANTITY = 10_000;

export const kindName = (kind: string) => (kind === DEED ? 'Land Deed' : itemName(kind));

export const capitalized = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

export const traderName = (wallet: string, name?: string | null) =>
  wallet === walletAddress.value ? 'you' : (name ?? shortAddress(wallet));

export const when = (seconds: number) =>
  new Date(seconds * 1000).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function toPrice(typed: string) {
  const price = toUnits(typed);
  if (price === 0n) throw new Error('A price must be more than nothing.');
  if (price > toUnits(String(HIGHEST_PRICE))) throw new Error('That is more SELDA than there is.');
  return price;
}

export function toQuantity(typed: string, available = LARGEST_QUANTITY) {
  const [digits, most] = [typed.normalize('NFKC').trim(), Math.min(available, LARGEST_QUANTITY)];
  const quantity = /^\d+$/.test(digits) ? Number(digits) : 0;
  if (quantity < 1 || quantity > most) throw new Error(`A quantity is a whole number from 1 to ${most}.`);
  return quantity;
}
