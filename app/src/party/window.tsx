// The party window: who is in it, what its leader can do, and inviting more.
import type { PartyMember, PartyView } from '../generated/protocol.ts';
import { ask } from '../net/connection.ts';
import { NameForm } from '../ui/parts.tsx';
import { Portrait } from '../ui/portrait.tsx';
import { Status, type Task, useTask } from '../ui/task.tsx';
import { closeWindow, openWindow } from '../windows/registry.ts';
import { Calls } from './calls.tsx';
import { MemberName, follow, inRoom, whereabouts } from './frames.tsx';
import { InviteLink } from './link.tsx';
import { SEATS, amend, isLeader, isReady, ownId, party } from './state.ts';

function Member({ member, leader, task }: { member: PartyMember; leader: string; task: Task }) {
  const { id, name, level, online, ready } = member;
  const isOther = id !== ownId.value;
  return (
    <li>
      <Portrait look={member} scale={1} />
      <div class="grow">
        <MemberName member={member} leader={leader} />
        <small>
          Lv {level}, {whereabouts(member)}
          {ready && <span class="good"> Ready</span>}
        </small>
      </div>
      {isOther && id === leader && online && !inRoom(member) && (
        <button onClick={() => task.run(() => follow().then(closeWindow))}>Follow</button>
      )}
      {isOther && isLeader.value && (
        <>
          <button
            aria-label={`Promote ${name}`}
            disabled={!online}
            onClick={() => task.run(() => amend({ type: 'party:promote', id }))}
          >
            Promote
          </button>
          <button aria-label={`Kick ${name}`} onClick={() => task.run(() => amend({ type: 'party:kick', id }))}>
            Kick
          </button>
        </>
      )}
    </li>
  );
}

function Roster({ view: { members, leader }, task }: { view: PartyView; task: Task }) {
  return (
    <>
      <ul class="list" aria-label="Members">
        {members.map((member) => (
          <Member key={member.id} member={member} leader={leader} task={task} />
        ))}
      </ul>
      <div class="row">
        <label class="check grow">
          <input
            type="checkbox"
            checked={isReady.value}
            onChange={({ currentTarget: { checked } }) =>
              task.run(() => amend({ type: 'party:ready', ready: checked }))
            }
          />
          I am ready
        </label>
        <small>
          {members.length} of {SEATS}
        </small>
        <button onClick={() => task.run(() => ask({ type: 'party:leave' }, 'party:left'))}>Leave party</button>
      </div>
    </>
  );
}

async function invite(name: string) {
  await amend({ type: 'party:invite', name });
  return `${name.trim()} is invited.`;
}

export function Party() {
  const task = useTask();
  return (
    <>
      <Calls />
      {party.value ? (
        <Roster view={party.value} task={task} />
      ) : (
        <p class="dim">Up to five share a room, and enter dungeons together. Invite someone to start a party.</p>
      )}
      <NameForm label="Invite by name" task={task} submit={invite}>
        <button class="primary">Invite</button>
      </NameForm>
      <InviteLink task={task} />
      <button onClick={() => openWindow('finder')}>Party finder</button>
      <Status of={task} />
    </>
  );
}
