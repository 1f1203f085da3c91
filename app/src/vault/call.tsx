// Calls the player to the Vault from outside its window: a challenge, a wait or a running clock.
import { Icon } from '../ui/parts.tsx';
import { toastFailure } from '../ui/toasts.tsx';
import { openWindow, shownWindow } from '../windows/registry.ts';
import { answer, invitation, secondsLeft, stage } from './duel.ts';

export function Invitation() {
  const challenge = invitation.value;
  if (!challenge) return null;
  const reply = (accept: boolean) => () => void answer(challenge.id, accept).catch(toastFailure);
  return (
    <div class="well row vault-invitation" role="alert">
      <Icon name="vault" />
      <p class="grow">
        <bdi class="gold">{challenge.from}</bdi> challenges you to a duel.
      </p>
      <button class="primary" onClick={reply(true)}>
        Accept
      </button>
      <button onClick={reply(false)}>Decline</button>
    </div>
  );
}

export function VaultCall() {
  const now = stage.value;
  if (shownWindow.value === 'vault') return null;
  const isWaiting = now.is === 'queue' || now.is === 'challenging';
  const isChoosing = now.is === 'duel' && !now.result;
  return (
    <div class="vault-call stack tight">
      <Invitation />
      {(isWaiting || isChoosing) && (
        <button class="row" onClick={() => openWindow('vault')}>
          <Icon name="vault" />
          {isWaiting ? 'Waiting for a duel' : `Back to your duel: ${secondsLeft.value} s`}
        </button>
      )}
    </div>
  );
}
