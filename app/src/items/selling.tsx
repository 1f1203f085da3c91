// Selling loot to the Merchant, one lot at a time or all that no quest needs.
import type { Carried, Character, Price } from '../generated/protocol.ts';
import { brief, fromUnits, toUnits } from '../money/amount.ts';
import { ask } from '../net/connection.ts';
import { itemInfo, itemName } from '../net/content.ts';
import { needed } from '../quests/log.ts';
import { Coins, Icon, ItemName } from '../ui/parts.tsx';
import { Status, useTask } from '../ui/task.tsx';
import { reference } from '../windows/inventory.tsx';
import { tipFor } from './tooltip.tsx';

/** Prices drift while others sell. A sale is refused if they have fallen further than this since they were shown. */
const LEAST_PERCENT = 95n;

interface Lot {
  carried: Carried;
  price: string;
  quantity: number;
}

const worth = ({ price, quantity }: Lot) => toUnits(price) * BigInt(quantity);

export function Selling({ hero, pays, reprice }: { hero: Character; pays: Price[]; reprice: () => void }) {
  const task = useTask();
  const lots = hero.inventory.flatMap((carried) => {
    const price = pays.find(({ item }) => item === carried.item)?.price;
    const quantity = Math.max(0, carried.quantity - needed(hero, carried.item));
    return price && !carried.equipped && !carried.mint && !carried.minting ? [{ carried, price, quantity }] : [];
  });
  const materials = lots.filter(({ carried, quantity }) => quantity && !carried.id && !itemInfo(carried.item)?.heals);

  const sell = (sold: Lot[]) =>
    task.run(async () => {
      let earned = 0n;
      try {
        for (const lot of sold) {
          const [item, minimum] = [reference(lot.carried), fromUnits((worth(lot) * LEAST_PERCENT) / 100n)];
          earned += toUnits(
            (await ask({ type: 'shop:sell', item, quantity: lot.quantity, minimum }, 'shop:sold')).amount,
          );
        }
      } finally {
        reprice();
      }
      return `Sold for ${fromUnits(earned)} SELDA.`;
    });

  return (
    <>
      {materials.length > 0 && (
        <button class="primary" onClick={() => sell(materials)}>
          Sell all materials for{' '}
          <Coins amount={brief(fromUnits(materials.reduce((sum, lot) => sum + worth(lot), 0n)))} />
        </button>
      )}
      <Status of={task} />
      {lots.length === 0 && (
        <p class="empty">You have nothing to sell. Bring timber, ore, fish, or what monsters drop.</p>
      )}
      <ul class="list">
        {lots.map((lot) => {
          const { item, quantity, bound } = lot.carried;
          return (
            <li key={`${reference(lot.carried)} ${String(bound)}`}>
              <div class="row grow">
                <span class="row" {...tipFor(item, lot.carried)}>
                  <Icon name={item} />
                  <span>
                    <ItemName item={item} /> <span class="dim">×{quantity}</span>{' '}
                    {lot.quantity < quantity && <span class="gold">{quantity - lot.quantity} kept for a quest</span>}
                  </span>
                </span>
              </div>
              <Coins amount={brief(lot.price)} />
              <button aria-label={`Sell one ${itemName(item)}`} onClick={() => sell([{ ...lot, quantity: 1 }])}>
                Sell
              </button>
              <button aria-label={`Sell all ${itemName(item)}`} disabled={lot.quantity < 2} onClick={() => sell([lot])}>
                All
              </button>
            </li>
          );
        })}
      </ul>
    </>
  );
}
