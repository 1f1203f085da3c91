// An NPC's counter: selling to the Merchant, buying a vendor's wares, and crafting.
import { useState } from 'preact/hooks';
import { Selling } from '../items/selling.tsx';
import { Buying, Crafting } from '../items/shelf.tsx';
import { brief } from '../money/amount.ts';
import { ask } from '../net/connection.ts';
import { areaInfo, catalog, npcInfo } from '../net/content.ts';
import { character, purse } from '../net/session.ts';
import { Greeting } from '../quests/face.tsx';
import { speaker } from '../quests/talk.ts';
import { room, travel } from '../sim/presence.ts';
import { Choice, Coins, Renown } from '../ui/parts.tsx';
import { Loaded, Status, useLoading, useTask } from '../ui/task.tsx';

function Counter({ npc, buys = false }: { npc: string; buys?: boolean }) {
  const { wares = [], crafts } = npcInfo(npc) ?? {};
  const tabs = [buys && 'Sell', wares.length > 0 && 'Buy', crafts && 'Craft'].filter((tab) => typeof tab === 'string');
  const [tab, setTab] = useState(tabs[0]);
  const prices = useLoading(() => ask({ type: 'shop:prices' }, 'shop:prices'));
  const hero = character.value;
  if (!hero) return null;
  const options = tabs.map((value) => ({ value, label: value }));
  return (
    <>
      <div class="counter">
        <Greeting npc={npc} />
        <p class="means">
          <Coins amount={brief(purse.value.balance)} />
          <Renown of={hero.renown} />
        </p>
      </div>
      {tabs.length > 1 && <Choice legend="Trade" kind="tabs" options={options} chosen={tab} choose={setTab} />}
      {tab === 'Craft' ? (
        <Crafting hero={hero} />
      ) : (
        <Loaded from={prices}>
          {({ pays, charges, budgetLeft }) =>
            tab === 'Buy' ? (
              <Buying hero={hero} charges={charges.filter(({ item }) => wares.includes(item))} />
            ) : (
              <>
                <Selling hero={hero} pays={pays} reprice={prices.reload} />
                <p class="dim">You can earn {brief(budgetLeft)} more today.</p>
              </>
            )
          }
        </Loaded>
      )}
    </>
  );
}

export const Stall = () => <Counter npc={speaker.value.npc} />;

export function Merchant() {
  const task = useTask();
  const hub = catalog.areas.find(({ kind }) => kind === 'hub');
  if (!hub || areaInfo(room.value?.area.key) === hub) return <Counter npc="merchant" buys />;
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
