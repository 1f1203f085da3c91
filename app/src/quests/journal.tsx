// The journal: quests under way, on offer and done, and the story of each.
import { useState } from 'preact/hooks';
import type { Character, QuestInfo } from '../generated/protocol.ts';
import { renewal } from '../money/waiting.tsx';
import { ask } from '../net/connection.ts';
import { areaInfo, catalog } from '../net/content.ts';
import { character } from '../net/session.ts';
import { Choice } from '../ui/parts.tsx';
import { Status, useTask } from '../ui/task.tsx';
import { bearing, pinned } from './bearing.ts';
import { hasDone, markOf, npcName, offers, theNpc, undertakings } from './log.ts';
import { Goals, Prizes } from './parts.tsx';

const TABS = { main: 'Main', side: 'Side', bounty: 'Bounties', done: 'Done' };

type Tab = keyof typeof TABS;

const nothing = (tab: Tab) =>
  ({
    main: 'The four beacons burn again. The story is told.',
    side: 'Nobody needs you just now. Look for a ! over people’s heads.',
    bounty: `The Crier in the Marketplace posts three a day for those who have done their first quest. The next come at ${renewal()}.`,
    done: 'Nothing yet. Finished quests are kept here.',
  })[tab];

function entries(hero: Character, tab: Tab) {
  if (tab === 'done') return catalog.quests.filter((quest) => hasDone(hero, quest));
  const isReachable = ({ from }: QuestInfo) => {
    const after = areaInfo(markOf(from)?.area)?.after;
    return !after || hero.questFlags[after];
  };
  const known = [...undertakings(hero).map(({ info }) => info), ...offers(hero).filter(isReachable)];
  return known.filter(({ kind }) => kind === tab);
}

function standing(hero: Character, quest: QuestInfo) {
  const undertaking = undertakings(hero).find(({ info }) => info === quest);
  if (undertaking) return undertaking.ready ? 'Ready' : 'Under way';
  return hasDone(hero, quest) ? 'Done' : 'On offer';
}

function Abandon({ quest }: { quest: QuestInfo }) {
  const task = useTask();
  const [asking, setAsking] = useState(false);
  const abandon = () => task.run(() => ask({ type: 'quest:abandon', quest: quest.key }, 'quest:update'));
  return (
    <>
      <button onClick={() => setAsking(!asking)}>{asking ? 'Keep it' : 'Abandon'}</button>
      {asking && (
        <div class="row warning">
          <p class="grow" role="alert">
            Its progress is lost, but {theNpc(quest.from)} will offer it again.
          </p>
          <button onClick={abandon}>Yes, abandon</button>
        </div>
      )}
      <Status of={task} />
    </>
  );
}

function Page({ hero, quest }: { hero: Character; quest: QuestInfo }) {
  const undertaking = undertakings(hero).find(({ info }) => info === quest);
  const [done, tracked] = [hasDone(hero, quest), bearing.value?.quest === quest];
  const story = done ? `${quest.offer}\n${quest.thanks}` : undertaking && quest.offer;
  return (
    <section class="parchment stack" aria-label={quest.name}>
      <div>
        <h3>{quest.name}</h3>
        <small>
          {npcName(quest.from)}, {areaInfo(markOf(quest.from)?.area)?.name}
        </small>
      </div>
      {story ? story.split('\n').map((words) => <p>{words}</p>) : <p>Talk to {theNpc(quest.from)} to take this on.</p>}
      <div class="well stack tight">
        {!done && <Goals quest={quest} undertaking={undertaking} />}
        <Prizes prize={quest.prize} />
      </div>
      {!done && (
        <div class="row wrap">
          <button class="primary" aria-disabled={tracked} onClick={() => (pinned.value = quest.key)}>
            {tracked ? 'Tracked' : 'Track'}
          </button>
          {undertaking && <Abandon quest={quest} />}
        </div>
      )}
    </section>
  );
}

export function Journal() {
  const [tab, setTab] = useState<Tab>(bearing.value?.quest.kind ?? 'main');
  const [picked, pick] = useState(bearing.value?.quest.key);
  const hero = character.value;
  if (!hero) return null;
  const quests = entries(hero, tab);
  const chosen = quests.find(({ key }) => key === picked) ?? quests[0];
  const tabs = Object.entries(TABS).map(([value, label]) => ({ value: value as Tab, label }));
  const options = quests.map((quest) => ({
    value: quest.key,
    label: [<span class="grow">{quest.name}</span>, tab !== 'done' && <small>{standing(hero, quest)}</small>],
  }));
  return (
    <>
      <Choice legend="Kind of quest" kind="tabs" options={tabs} chosen={tab} choose={setTab} />
      {chosen ? (
        <div class="leaves journal">
          <Choice legend="Quests" kind="rows" options={options} chosen={chosen.key} choose={pick} />
          <Page key={chosen.key} hero={hero} quest={chosen} />
        </div>
      ) : (
        <p class="empty journal">{nothing(tab)}</p>
      )}
    </>
  );
}
