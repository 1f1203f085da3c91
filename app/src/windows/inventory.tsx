// The paper doll and the bag: looking, comparing, equipping and using.
import { useState } from 'preact/hooks';
import type { Carried, Character, Request, Slot } from '../generated/protocol.ts';
import { ItemCard } from '../items/card.tsx';
import { hideTip, tipFor } from '../items/tooltip.tsx';
import { ask } from '../net/connection.ts';
import { heroInfo, itemInfo, itemName } from '../net/content.ts';
import { character } from '../net/session.ts';
import { needed } from '../quests/log.ts';
import { Icon, Renown } from '../ui/parts.tsx';
import { Portrait } from '../ui/portrait.tsx';
import { Status, useTask } from '../ui/task.tsx';

const COLUMNS = 6;
const LEAST_ROWS = 2;

/** An empty slot shows the shadow of this icon. */
const SLOTS: Record<Slot, string> = {
  weapon: 'training_sword',
  scroll: 'scroll_ember',
  relic: 'acorn_charm',
  skin: 'skin_leafcloak',
  companion: 'pet_fox',
};

/** How the relay is told which piece is meant. */
export const reference = ({ id, mint, item }: Carried) => mint ?? id ?? item;

const identity = (carried: Carried) => `${reference(carried)} ${String(carried.bound)}`;

/** Gear, then what heals, then materials. */
const shelf = ({ item }: Carried) => (itemInfo(item)?.slot ? 0 : itemInfo(item)?.heals ? 1 : 2);

function actionFor(carried: Carried): { label: string; request: Request } | undefined {
  const { slot, starter, heals } = itemInfo(carried.item) ?? {};
  if (heals) return { label: 'Use', request: { type: 'item:use', item: carried.item } };
  if (!slot || carried.minting || (carried.equipped && starter)) return undefined;
  return carried.equipped
    ? { label: 'Take off', request: { type: 'unequip', slot } }
    : { label: 'Equip', request: { type: 'equip', item: reference(carried) } };
}

function Details({ carried }: { carried: Carried }) {
  const task = useTask();
  const action = actionFor(carried);
  return (
    <>
      <ItemCard item={carried.item} carried={carried} />
      {action && (
        <div class="stack tight terms">
          <button class="primary" onClick={() => task.run(() => ask(action.request, 'character:saved'))}>
            {action.label}
          </button>
          <Status of={task} />
        </div>
      )}
    </>
  );
}

function Cell({ owner, carried, isChosen, pick }: CellProps) {
  const { item, quantity, equipped } = carried;
  return (
    <button
      class={`cell ${itemInfo(item)?.rarity ?? ''}`}
      aria-label={`${itemName(item)}, ${equipped ? 'equipped' : quantity}`}
      aria-pressed={isChosen}
      {...tipFor(item, carried)}
      onClick={() => {
        hideTip();
        pick();
      }}
    >
      <Icon name={item} />
      {quantity > 1 && <span class="count">{quantity}</span>}
      {needed(owner, item) > 0 && <span class="count wanted">!</span>}
    </button>
  );
}

interface CellProps {
  owner: Character;
  carried: Carried;
  isChosen: boolean;
  pick: () => void;
}

export function Inventory() {
  const owner = character.value;
  const worn = owner?.inventory.filter(({ equipped }) => equipped) ?? [];
  const packed = owner?.inventory.filter(({ equipped }) => !equipped).sort((a, b) => shelf(a) - shelf(b)) ?? [];
  const first = packed[0] ?? worn[0];
  const [picked, setPicked] = useState(first && identity(first));
  if (!owner) return null;
  const chosen = owner.inventory.find((carried) => identity(carried) === picked) ?? first;
  const cells = COLUMNS * Math.max(LEAST_ROWS, Math.ceil(packed.length / COLUMNS));

  const cell = (carried: Carried) => (
    <Cell
      key={identity(carried)}
      owner={owner}
      carried={carried}
      isChosen={carried === chosen}
      pick={() => setPicked(identity(carried))}
    />
  );

  return (
    <div class="inventory">
      <div class="stack">
        <div class="doll" role="group" aria-label="Equipped">
          <div class="figure">
            <Portrait look={owner} scale={4} gear={owner} />
            <bdi class="gold">{owner.name}</bdi>
            <small>
              Level {owner.level} {heroInfo(owner.hero)?.name}
            </small>
          </div>
          {Object.entries(SLOTS).map(([slot, shadow]) => {
            const piece = worn.find(({ item }) => itemInfo(item)?.slot === slot);
            return (
              <div key={slot} class="socket" style={{ gridArea: slot }}>
                {piece ? (
                  cell(piece)
                ) : (
                  <span class="cell" role="img" aria-label="Empty">
                    <Icon name={shadow} />
                  </span>
                )}
                <small>{slot}</small>
              </div>
            );
          })}
          <p class="means">
            <span class="coins">
              <Icon name="heart" />
              {owner.maxHp}
              <span class="unseen"> health</span>
            </span>
            <Renown of={owner.renown} />
          </p>
        </div>
        <div class="cells bag" role="group" aria-label="Bag">
          {packed.map(cell)}
          {Array.from({ length: cells - packed.length }, () => (
            <span class="cell" />
          ))}
        </div>
        {packed.length === 0 && <p class="dim">Your bag is empty. Monsters, trees and chests will fill it.</p>}
      </div>
      <section class="well stack deal" aria-label="Item">
        {chosen && <Details key={identity(chosen)} carried={chosen} />}
      </section>
    </div>
  );
}
