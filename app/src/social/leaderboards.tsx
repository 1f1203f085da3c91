// The leaderboards: experience, renown, and the fastest clear of each dungeon and boss.
import { useState } from 'preact/hooks';
import type { Leader, Leaderboard } from '../generated/protocol.ts';
import { Paged, ROWS } from '../market/pages.tsx';
import { catalog, downloadJson } from '../net/content.ts';
import { character } from '../net/session.ts';
import { Choice } from '../ui/parts.tsx';
import { Name } from './name.tsx';

const TABS = [
  { value: 'xp', label: 'Level' },
  { value: 'renown', label: 'Renown' },
  { value: 'dungeon', label: 'Dungeons' },
  { value: 'arena', label: 'Bosses' },
];

const clock = (ms: number) => `${Math.floor(ms / 60_000)}:${((ms % 60_000) / 1000).toFixed(2).padStart(5, '0')}`;

function Row({ leader: { rank, id, name, level, score, players }, board }: { leader: Leader; board: string }) {
  return (
    <li class={id === character.value?.id ? 'leader own' : 'leader'}>
      <span class="rank" data-rank={rank}>
        {rank}
      </span>
      <span class="grow">
        <Name name={name} />
      </span>
      <small>{players ? (players === 1 ? 'alone' : `party of ${players}`) : `Lv ${level}`}</small>
      <span class="score">
        {players ? clock(score) : `${score.toLocaleString('en')}${board === 'xp' ? ' XP' : ''}`}
      </span>
    </li>
  );
}

export function Leaderboards() {
  const [[tab, setTab], [picked, setPicked]] = [useState('xp'), useState('')];
  const areas = catalog.areas.filter(({ kind }) => kind === tab).map(({ key, name }) => ({ value: key, label: name }));
  const board = (areas.find(({ value }) => value === picked) ?? areas[0])?.value ?? tab;
  const load = async (after: string | undefined) => {
    const page = await downloadJson<Leaderboard>(`/api/leaderboards/${board}?limit=${ROWS}&after=${after ?? ''}`);
    return {
      rows: page.leaders.map((leader) => <Row key={leader.id} leader={leader} board={board} />),
      next: page.next,
    };
  };
  return (
    <>
      <Choice legend="Board" kind="tabs" options={TABS} chosen={tab} choose={setTab} />
      {areas.length > 0 && (
        <Choice legend="Fastest clear of" kind="cards" options={areas} chosen={board} choose={setPicked} />
      )}
      <Paged key={board} label="Leaders" empty="Nobody is on this board yet. Be the first." load={load} />
    </>
  );
}
