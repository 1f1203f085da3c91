// The other members in the HUD: their health if they are in the room, and otherwise where they are.
import './party.css';
import type { PartyMember } from '../generated/protocol.ts';
import { ask } from '../net/connection.ts';
import { inSight } from '../sim/presence.ts';
import { Gauge } from '../ui/parts.tsx';
import { toastFailure } from '../ui/toasts.tsx';
import { areaName, ownId, party } from './state.ts';

/** A party is always in sight of itself, so a member who is not is in another room. */
export const inRoom = ({ id }: PartyMember) => inSight.value.find((player) => player.id === id);

export const whereabouts = ({ online, area }: PartyMember) => (online ? areaName(area) : 'Away');

export const follow = () => ask({ type: 'party:follow' }, 'room:assigned');

export function MemberName({ member: { id, name }, leader }: { member: PartyMember; leader: string }) {
  return (
    <span class="member-name grow">
      {id === leader && <span class="crown" role="img" aria-label="Leader" />}
      <bdi>{name}</bdi>
    </span>
  );
}

function Frame({ member, leader }: { member: PartyMember; leader: string }) {
  const actor = inRoom(member);
  return (
    <li class={member.online ? '' : 'dim'}>
      <div class="grow">
        <p class="row">
          <MemberName member={member} leader={leader} />
          {member.ready ? <span class="good">Ready</span> : <small>Lv {member.level}</small>}
        </p>
        {actor ? (
          <Gauge kind="health" label={`${member.name}’s health`} value={actor.hp.value} most={member.maxHp} />
        ) : (
          <small class="place">{whereabouts(member)}</small>
        )}
      </div>
      {!actor && member.online && member.id === leader && (
        <button onClick={() => void follow().catch(toastFailure)}>Follow</button>
      )}
    </li>
  );
}

export function Frames() {
  const { members = [], leader = '' } = party.value ?? {};
  const others = members.filter(({ id }) => id !== ownId.value);
  if (others.length === 0) return null;
  return (
    <ul class="party-frames" aria-label="Party members">
      {others.map((member) => (
        <Frame key={member.id} member={member} leader={leader} />
      ))}
    </ul>
  );
}
