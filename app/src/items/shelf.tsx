// Buying and crafting: a shelf of items to pick from, beside the card and the terms of the one picked.
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { Character, ItemInfo, Price, Recipe } from '../generated/protocol.ts';
import { toUnits } from '../money/amount.ts';
import { ask } from '../net/connection.ts';
import { catalog, itemInfo, itemName } from '../net/content.ts';
import { purse } from '../net/session.ts';
import { held, openGoals, undertakings } from '../quests/log.ts';
import { Choice, Coins, Icon, ItemName } from '../ui/parts.tsx';
import { Status, useTask } from '../ui/task.tsx';
import { ItemCard, sourcesOf } from './card.tsx';

interface Ware {
  info: ItemInfo;
  price: string;
  /** In place of the price, on the shelf. */
  note?: ComponentChildren;
  terms?: ComponentChildren;
  isLacking?: boolean;
}

interface Props {
  hero: Character;
  wares: Ware[];
  verb: 'Buy' | 'Craft';
  /** Resolves with the outcome, in words. */
  get: (item: string) => Promise<string>;
}

function Deal({ hero, ware: { info, price, terms, isLacking }, verb, get }: Omit<Props, 'wares'> & { ware: Ware }) {
  const task = useTask();
  const isLocked = hero.renown < info.renown;
  const isBarred = isLocked || isLacking === true || toUnits(purse.value.balance) < toUnits(price);
  return (
    <section class="well stack deal" aria-label={info.name}>
      <ItemCard item={info.key} />
      {terms}
      {isLocked && (
        <p class="bad">
          Needs {info.renown} renown, and you have {hero.renown}. Quests, bounties, landmarks and bosses give it.
        </p>
      )}
      <div class="stack tight terms">
        <div class="row">
          <small class="grow">You have {held(hero, info.key)}</small>
          {toUnits(price) > 0n && <Coins amount={price} />}
          <button class={isBarred ? '' : 'primary'} onClick={() => task.run(() => get(info.key))}>
            {verb} one<span class="unseen"> {info.name}</span>
          </button>
        </div>
        <Status of={task} />
      </div>
    </section>
  );
}

function Shelf({ hero, wares, verb, get }: Props) {
  const [picked, pick] = useState(wares[0]?.info.key);
  const chosen = wares.find(({ info }) => info.key === picked) ?? wares[0];
  if (!chosen) return <p class="empty">The shelves are bare today.</p>;
  const options = wares.map(({ info: { key, renown }, price, note }) => ({
    value: key,
    label: [
      <Icon name={key} />,
      <span class="grow">
        <ItemName item={key} />
      </span>,
      hero.renown < renown ? <small class="locked">{renown} renown</small> : (note ?? <Coins amount={price} />),
    ],
  }));
  return (
    <div class="leaves">
      <Choice legend="Items" kind="rows" options={options} chosen={chosen.info.key} choose={pick} />
      <Deal key={chosen.info.key} hero={hero} ware={chosen} verb={verb} get={get} />
    </div>
  );
}

export function Buying({ hero, charges }: { hero: Character; charges: Price[] }) {
  const wares = charges.flatMap(({ item, price }) => [itemInfo(item)].flatMap((info) => (info ? { info, price } : [])));
  const buy = async (item: string) =>
    `Bought one ${itemName(item)} for ${(await ask({ type: 'shop:buy', item }, 'shop:bought')).amount} SELDA.`;
  return <Shelf hero={hero} wares={wares.sort((a, b) => a.info.renown - b.info.renown)} verb="Buy" get={buy} />;
}

function Makings({ hero, recipe }: { hero: Character; recipe: Recipe }) {
  return (
    <ul class="makings" aria-label="Materials">
      {recipe.needs.map(({ item, quantity }) => {
        const isShort = held(hero, item) < quantity;
        return (
          <li key={item} class="row">
            <Icon name={item} />
            <p class="grow">
              {itemName(item)} {isShort && <small>from {sourcesOf(item)}</small>}
            </p>
            <span class={isShort ? 'bad' : 'good'}>
              {held(hero, item)}/{quantity}
            </span>
          </li>
        );
      })}
    </ul>
  );
}

export function Crafting({ hero }: { hero: Character }) {
  const asked = undertakings(hero).flatMap(openGoals);
  const wares = catalog.items.flatMap((info) => {
    const { recipe, key } = info;
    if (!recipe) return [];
    const parts = recipe.needs.map(({ item, quantity }) => Math.min(1, held(hero, item) / quantity));
    const share = parts.reduce((sum, part) => sum + part, 0) / parts.length;
    const isAsked = asked.some(({ deed, what }) => deed === 'craft' && what === key);
    const note = share === 1 ? <span class="good">Ready</span> : isAsked ? <span class="gold">Quest</span> : '';
    const terms = <Makings hero={hero} recipe={recipe} />;
    return { info, price: recipe.fee, note, terms, isLacking: share < 1, rank: share + Number(isAsked) };
  });
  // Settled on opening, so that the shelf does not shuffle under the player's hand.
  const [order] = useState(() => wares.toSorted((a, b) => b.rank - a.rank).map(({ info }) => info));
  wares.sort((a, b) => order.indexOf(a.info) - order.indexOf(b.info));
  const craft = async (item: string) =>
    `Crafted one ${itemName((await ask({ type: 'craft', item }, 'craft:result')).item)}.`;
  return <Shelf hero={hero} wares={wares} verb="Craft" get={craft} />;
}
