// What the character carries: looking, comparing, equipping and using.
import { useState } from 'preact/hooks';
import type { Carried, Character, ItemInfo, Request } from '../generated/protocol.ts';
import { ask } from '../net/connection.ts';
import { heroInfo, itemInfo, itemName } from '../net/content.ts';
import { character } from '../net/session.ts';
import { TICK_MS, UNITS_PER_TILE } from '../sim/engine.ts';
import { Coins, Facts, Icon, ItemName } from '../ui/parts.tsx';
import { Portrait } from '../ui/portrait.tsx';
import { Status, useTask } from '../ui/task.tsx';

const LEAST_CELLS = 18;

/** How the relay is told which piece is meant. */
export const reference = ({ id, mint, item }: Carried) => mint ?? id ?? item;

const identity = (carried: Carried) => `${reference(carried)} ${String(carried.bound)}`;

const STATS: Record<string, (info: ItemInfo) => number> = {
  Damage: ({ weapon, bonus }) => (weapon?.damage ?? 0) + bonus.damage,
  'Blows a second': ({ weapon }) => (weapon ? 1000 / (weapon.cooldown * TICK_MS) : 0),
  'Reach in tiles': ({ weapon }) => (weapon?.reach ?? 0) / UNITS_PER_TILE,
  Health: ({ bonus }) => bonus.maxHp,
  Heals: ({ heals }) => heals,
};

/** An item's numbers, each beside its gain or loss against `worn`. */
export function ItemStats({ info, worn }: { info: ItemInfo; worn?: ItemInfo }) {
  const tenths = (value: number) => Math.round(value * 10);
  const rows = Object.entries(STATS).map(([name, of]) => {
    const [own, other] = [tenths(of(info)), tenths(of(worn ?? info))];
    const gain = (own - other) / 10;
    const shown = [
      own / 10,
      gain !== 0 && <span class={gain > 0 ? 'good' : 'bad'}> ({gain > 0 ? `+${gain}` : gain})</span>,
    ];
    return [name, own || other ? shown : undefined] as const;
  });
  return (
    <Facts
      of={{
        ...Object.fromEntries(rows),
        'Merchant pays up to': info.value ? <Coins amount={info.value} /> : undefined,
      }}
    />
  );
}

function Details({ carried, owner }: { carried: Carried; owner: Character }) {
  const task = useTask();
  const info = itemInfo(carried.item);
  if (!info) return null;
  const { slot } = info;
  const worn = slot && !carried.equipped ? itemInfo(owner[slot] ?? '') : undefined;
  const action = (label: string, request: Request) => (
    <button class="primary" onClick={() => task.run(() => ask(request, 'character:saved'))}>
      {label}
    </button>
  );
  const notes = [
    info.rarity,
    slot ?? (info.heals ? 'potion' : 'material'),
    carried.equipped && 'equipped',
    carried.bound && 'bound',
    carried.mint && 'NFT',
  ];
  return (
    <>
      <div class="row">
        <Icon name={info.key} />
        <div>
          <h3>
            <ItemName item={info.key} />
          </h3>
          <p class="dim notes">{notes.filter(Boolean).join(' · ')}</p>
        </div>
      </div>
      <p>{info.description}</p>
      <ItemStats info={info} worn={worn} />
      {worn && <p class="dim">Compared with your {worn.name}.</p>}
      {slot && !carried.equipped && action('Equip', { type: 'equip', item: reference(carried) })}
      {slot && carried.equipped && !info.starter && action('Take off', { type: 'unequip', slot })}
      {info.heals > 0 && action('Use', { type: 'item:use', item: carried.item })}
      <Status of={task} />
    </>
  );
}

export function Inventory() {
  const [picked, setPicked] = useState('');
  const owner = character.value;
  if (!owner) return null;
  const worn = owner.inventory.filter(({ equipped }) => equipped);
  const packed = owner.inventory.filter(({ equipped }) => !equipped);
  const chosen = owner.inventory.find((carried) => identity(carried) === picked) ?? packed[0] ?? worn[0];

  const cell = (carried: Carried) => (
    <button
      key={identity(carried)}
      class={`cell ${itemInfo(carried.item)?.rarity ?? ''}`}
      title={itemName(carried.item)}
      aria-label={`${itemName(carried.item)}, ${carried.equipped ? 'equipped' : carried.quantity}`}
      aria-pressed={carried === chosen}
      onClick={() => setPicked(identity(carried))}
    >
      <Icon name={carried.item} />
      {carried.quantity > 1 && <span class="count">{carried.quantity}</span>}
    </button>
  );

  return (
    <div class="inventory">
      <div class="stack">
        <div class="row">
          <Portrait look={owner} scale={3} />
          <div class="stack tight grow">
            <bdi class="gold">{owner.name}</bdi>
            <p class="dim">
              Level {owner.level} {heroInfo(owner.hero)?.name}, {owner.maxHp} health
            </p>
            <div class="cells" role="group" aria-label="Equipped">
              {worn.map(cell)}
            </div>
          </div>
        </div>
        <div class="cells" role="group" aria-label="Bag">
          {packed.map(cell)}
          {Array.from({ length: LEAST_CELLS - packed.length }, () => (
            <span class="cell" />
          ))}
        </div>
        {packed.length === 0 && <p class="dim">Your bag is empty. Greenwood's monsters and trees will fill it.</p>}
      </div>
      <section class="well stack" aria-label="Item">
        {chosen && <Details key={identity(chosen)} carried={chosen} owner={owner} />}
      </section>
    </div>
  );
}
