// The Herald's list of parties that seek company.
import { Fragment } from 'preact';
import { useState } from 'preact/hooks';
import type { PartyView } from '../generated/protocol.ts';
import { ask } from '../net/connection.ts';
import { catalog } from '../net/content.ts';
import { Loaded, Status, type Task, useLoading, useTask } from '../ui/task.tsx';
import { closeWindow } from '../windows/registry.ts';
import { SEATS, amend, areaName, isLeader, party } from './state.ts';

const GOALS = ['field', 'dungeon', 'arena'];

const goalName = (goal: string | null) => (goal ? areaName(goal) : 'Any adventure');

function Listed({ view: { partyId, goal, members }, task }: { view: PartyView; task: Task }) {
  return (
    <li>
      <div class="grow">
        <p class="gold">{goalName(goal)}</p>
        <small>
          {members.map(({ id, name, level }, place) => (
            <Fragment key={id}>
              {place > 0 && ', '}
              <bdi>{name}</bdi> (Lv {level})
            </Fragment>
          ))}
        </small>
      </div>
      <span>
        {members.length}/{SEATS}
      </span>
      {partyId === party.value?.partyId ? (
        <small>Yours</small>
      ) : (
        <button
          class="primary"
          onClick={() => task.run(() => amend({ type: 'party:join', partyId }).then(closeWindow))}
        >
          Join
        </button>
      )}
    </li>
  );
}

function OwnListing({ task }: { task: Task }) {
  const [goal, setGoal] = useState('');
  if (party.value && !isLeader.value) return <p class="dim">Only your leader can list your party.</p>;
  if (party.value?.listed)
    return <button onClick={() => task.run(() => amend({ type: 'party:unlist' }))}>Take my party off the list</button>;
  return (
    <div class="row end">
      <label class="field grow">
        Seek company for
        <select value={goal} onChange={(event) => setGoal(event.currentTarget.value)}>
          <option value="">{goalName(null)}</option>
          {catalog.areas
            .filter(({ kind }) => GOALS.includes(kind))
            .map(({ key, name, level }) => (
              <option key={key} value={key}>
                {level ? `${name} (Lv ${level})` : name}
              </option>
            ))}
        </select>
      </label>
      <button onClick={() => task.run(() => amend({ type: 'party:list', goal: goal || undefined }))}>
        List my party
      </button>
    </div>
  );
}

export function Finder() {
  const task = useTask();
  const found = useLoading(
    () => ask({ type: 'party:find' }, 'party:found'),
    [party.value, task.status?.tone === 'bad'],
  );
  return (
    <>
      <Loaded from={found}>
        {({ parties }) => (
          <>
            {parties.length === 0 && (
              <p class="empty">No party seeks company now. List yours, and anyone may join it.</p>
            )}
            <ul class="list" aria-label="Parties">
              {parties.map((view) => (
                <Listed key={view.partyId} view={view} task={task} />
              ))}
            </ul>
            <button onClick={found.reload}>Refresh</button>
          </>
        )}
      </Loaded>
      <OwnListing task={task} />
      <Status of={task} />
    </>
  );
}
