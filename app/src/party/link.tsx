// Invite links: handing one out, and arriving by one.
import { effect, signal } from '@preact/signals';
import { useRef, useState } from 'preact/hooks';
import { Unanswered, ask } from '../net/connection.ts';
import { link } from '../net/session.ts';
import type { Task } from '../ui/task.tsx';
import { toast, toastFailure } from '../ui/toasts.tsx';
import { amend, isLeader, ownId, party } from './state.ts';

const tokenInAddress = () => new URLSearchParams(location.hash.slice(1)).get('invite');

/** The token of the link that opened the page, until it has been used. */
export const invitedBy = signal(tokenInAddress());

addEventListener('hashchange', () => (invitedBy.value = tokenInAddress()));

async function arrive(token: string) {
  try {
    const { leader, members } = await amend({ type: 'party:join', token });
    toast(`You are in ${members.find(({ id }) => id === leader)?.name ?? 'a friend'}’s party.`, 'good');
  } catch (cause) {
    toastFailure(cause);
    // It is tried again after the next reconnection.
    if (cause instanceof Unanswered) return;
  }
  invitedBy.value = null;
  history.replaceState(null, '', location.pathname + location.search);
}

effect(() => {
  if (invitedBy.value && ownId.value && link.value === 'online') void arrive(invitedBy.value);
});

export function InviteLink({ task }: { task: Task }) {
  const [made, setMade] = useState<{ url: string; partyId: string | undefined }>();
  const field = useRef<HTMLInputElement>(null);
  const linked = party.value?.linked ?? false;
  const url = linked && made?.partyId === party.value?.partyId ? made?.url : undefined;

  const copy = async () => {
    const { url, usesLeft, expiresAt } = await ask({ type: 'party:link' }, 'party:link');
    setMade({ url, partyId: party.value?.partyId });
    const until = new Date(expiresAt * 1000).toLocaleTimeString([], { timeStyle: 'short' });
    const terms = `It works ${usesLeft === 1 ? 'once more' : `${usesLeft} more times`}, until ${until}.`;
    try {
      await navigator.clipboard.writeText(url);
      return `Copied. ${terms}`;
    } catch {
      // There is no clipboard over plain http, and a browser may refuse it.
      requestAnimationFrame(() => field.current?.focus());
      return `Copy the link from the field. ${terms}`;
    }
  };

  return (
    <>
      <div class="row">
        <button class="grow" onClick={() => task.run(copy)}>
          Copy invite link
        </button>
        {linked && isLeader.value && (
          <button onClick={() => task.run(() => amend({ type: 'party:unlink' }).then(() => 'The link is withdrawn.'))}>
            Withdraw link
          </button>
        )}
      </div>
      {url && (
        <input
          ref={field}
          type="text"
          readOnly
          aria-label="Invite link"
          value={url}
          onFocus={({ currentTarget }) => currentTarget.select()}
        />
      )}
    </>
  );
}
