// Selling loot to the hub, and buying from it.
import { useState } from 'preact/hooks';
import type { Carried, Price, Prices } from '../generated/protocol.ts';
import { brief, fromUnits, toUnits } from '../money/amount.ts';
import { ask } from '../net/connection.ts';
import { areaInfo, catalog, itemInfo, itemName } from '../net/content.ts';
import { character, purse } from '../net/session.ts';
import { room, travel } from '../sim/presence.ts';
import { Choice, Coins, Icon, ItemName } from '../ui/parts.tsx';
import { Loaded, Status, type Task, useLoading, useTask } from '../ui/task.tsx';
import { reference } from './inventory.tsx';

/** Prices drift while others sell. A sale is refused if they have fallen further than this since they were shown. */
const LEAST_PERCENT = 95n;

interface Lot {
  carried: Carried;
  price: string;
}

const worth = ({ price }: Lot, quantity: number) => toUnits(price) * BigInt(quantity);

function Goods({ item, note }: { item: string; note: string }) {
  return (
    <>
      <Icon name={item} />
      <div class="grow">
        <ItemName item={item} /> <span class="dim">{note}</span>
      </div>
    </>
  );
}

function Selling({ prices, task, reprice }: { prices: Prices; task: Task; reprice: () => void }) {
  const lots = (character.value?.inventory ?? []).flatMap((carried) => {
    const price = prices.pays.find(({ item }) => item === carried.item)?.price;
    return price && !carried.equipped && !carried.mint && !carried.minting ? [{ carried, price }] : [];
  });
  const materials = lots.filter(({ carried }) => !carried.id && !itemInfo(carried.item)?.heals);

  const sell = (sold: Lot[], most = Infinity) =>
    task.run(async () => {
      let earned = 0n;
      try {
        for (const lot of sold) {
          const quantity = Math.min(most, lot.carried.quantity);
          const minimum = fromUnits((worth(lot, quantity) * LEAST_PERCENT) / 100n);
          earned += toUnits(
            (await ask({ type: 'shop:sell', item: reference(lot.carried), quantity, minimum }, 'shop:sold')).amount,
          );
        }
      } finally {
        reprice();
      }
      return `Sold for ${fromUnits(earned)} SELDA.`;
    });

  if (lots.length === 0)
    return <p class="empty">"Nothing to sell? Bring me timber, or whatever the beasts of Greenwood drop."</p>;
  return (
    <>
      <ul class="list">
        {lots.map((lot) => {
          const { item, quantity } = lot.carried;
          return (
            <li key={`${reference(lot.carried)} ${String(lot.carried.bound)}`}>
              <Goods item={item} note={`×${quantity}`} />
              <Coins amount={brief(lot.price)} />
              <button aria-label={`Sell one ${itemName(item)}`} onClick={() => sell([lot], 1)}>
                Sell
              </button>
              <button aria-label={`Sell all ${itemName(item)}`} disabled={quantity === 1} onClick={() => sell([lot])}>
                All
              </button>
            </li>
          );
        })}
      </ul>
      {materials.length > 0 && (
        <button class="primary" onClick={() => sell(materials)}>
          Sell all materials for{' '}
          <Coins
            amount={brief(fromUnits(materials.reduce((sum, lot) => sum + worth(lot, lot.carried.quantity), 0n)))}
          />
        </button>
      )}
    </>
  );
}

function Buying({ charges, task }: { charges: Price[]; task: Task }) {
  const buy = (item: string) =>
    task.run(
      async () =>
        `Bought one ${itemName(item)} for ${(await ask({ type: 'shop:buy', item, quantity: 1 }, 'shop:bought')).amount} SELDA.`,
    );
  if (charges.length === 0) return <p class="empty">"My shelves are bare today."</p>;
  return (
    <ul class="list">
      {charges.map(({ item, price }) => (
        <li key={item}>
          <Goods item={item} note={itemInfo(item)?.description ?? ''} />
          <Coins amount={price} />
          <button aria-label={`Buy one ${itemName(item)}`} onClick={() => buy(item)}>
            Buy
          </button>
        </li>
      ))}
    </ul>
  );
}

function Counter() {
  const task = useTask();
  const [tab, setTab] = useState('Sell');
  const prices = useLoading(() => ask({ type: 'shop:prices' }, 'shop:prices'));
  return (
    <>
      <Choice
        legend="Trade"
        kind="tabs"
        options={['Sell', 'Buy'].map((value) => ({ value, label: value }))}
        chosen={tab}
        choose={setTab}
      />
      <Loaded from={prices}>
        {(now) => (
          <>
            {tab === 'Sell' ? (
              <Selling prices={now} task={task} reprice={prices.reload} />
            ) : (
              <Buying charges={now.charges} task={task} />
            )}
            <Status of={task} />
            <p class="row footer">
              <span class="grow dim">You can earn {brief(now.budgetLeft)} more today.</span>
              <Coins amount={brief(purse.value.balance)} />
            </p>
          </>
        )}
      </Loaded>
    </>
  );
}

export function Merchant() {
  const task = useTask();
  const hub = catalog.areas.find(({ kind }) => kind === 'hub');
  if (!hub || areaInfo(room.value?.area.key) === hub) return <Counter />;
  return (
    <div class="empty">
      <p>The merchant keeps a stall in the {hub.name}.</p>
      <button class="primary" onClick={() => task.run(() => travel(hub.key))}>
        Travel there
      </button>
      <Status of={task} />
    </div>
  );
}
