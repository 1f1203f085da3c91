// What waits for the player's answer: the ready check, and invitations.
import { useEffect, useState } from 'preact/hooks';
import { send } from '../net/connection.ts';
import { SocialCalls } from '../social/calls.tsx';
import { toastFailure } from '../ui/toasts.tsx';
import { amend, areaName, check, forgetInvitation, invitations, isReady, party } from './state.ts';

function ReadyCheck({ area, endsAt }: { area: string; endsAt: number }) {
  const [, setBeat] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setBeat((beat) => beat + 1), 1000);
    return () => clearInterval(timer);
  }, []);
  const there = party.value?.members.filter(({ online }) => online) ?? [];
  return (
    <section class="call" aria-label="Ready check">
      <p class="grow">
        <span role="alert">
          Enter <span class="gold">{areaName(area)}</span>?
        </span>
        <br />
        <small>
          {there.filter(({ ready }) => ready).length} of {there.length} ready,{' '}
          {Math.max(0, Math.ceil((endsAt - performance.now()) / 1000))} s left
        </small>
      </p>
      {!isReady.value && (
        <button class="primary" onClick={() => send({ type: 'party:ready', ready: true })}>
          Ready
        </button>
      )}
      <button onClick={() => send({ type: 'party:ready', ready: false })}>
        {isReady.value ? 'Cancel' : 'Not now'}
      </button>
    </section>
  );
}

function Invitation({ partyId, from }: { partyId: string; from: string }) {
  const join = () => {
    forgetInvitation(partyId);
    amend({ type: 'party:join', partyId }).catch(toastFailure);
  };
  const decline = () => {
    forgetInvitation(partyId);
    send({ type: 'party:decline', partyId });
  };
  return (
    <section class="call" aria-label="Invitation">
      <p class="grow" role="alert">
        <bdi class="gold">{from}</bdi> invites you to a party.
        {(party.value?.members.length ?? 0) > 1 && <small> You would leave yours.</small>}
      </p>
      <button class="primary" onClick={join}>
        Join
      </button>
      <button onClick={decline}>Decline</button>
    </section>
  );
}

export function Calls() {
  return (
    <div class="calls stack">
      {check.value && <ReadyCheck {...check.value} />}
      {invitations.value.map((invitation) => (
        <Invitation key={invitation.partyId} {...invitation} />
      ))}
      <SocialCalls />
    </div>
  );
}
