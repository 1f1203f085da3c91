// What other players wait for an answer to: a trade, or a friendship. And the trade that this player has asked for.
import { signal } from '@preact/signals';
import { on, send } from '../net/connection.ts';
import { toastFailure } from '../ui/toasts.tsx';
import { perform } from './actions.ts';
import { Name } from './name.tsx';
import { contacts, trade, tradeRequests } from './state.ts';

/** The last to ask for friendship. The Friends window keeps every request. */
const suitor = signal<string | undefined>(undefined);

on('friend:requested', ({ from }) => (suitor.value = from));

interface CallProps {
  label: string;
  name: string;
  words: string;
  /** By label. The first of two is the main one. */
  answers: Record<string, () => void>;
}

function Call({ label, name, words, answers }: CallProps) {
  return (
    <section class="call" aria-label={label}>
      <p class="grow" role="alert">
        <Name name={name} /> {words}
      </p>
      {Object.entries(answers).map(([answer, give], place, all) => (
        <button key={answer} class={place < all.length - 1 ? 'primary' : ''} onClick={give}>
          {answer}
        </button>
      ))}
    </section>
  );
}

export function SocialCalls() {
  const [asked, name] = [trade.value, suitor.value];
  const cancel = (id: string) => () => send({ type: 'trade:cancel', id });
  return (
    <>
      {tradeRequests.value.map(({ id, from }) => (
        <Call
          key={id}
          label="Trade request"
          name={from}
          words="wants to trade."
          answers={{ Trade: () => send({ type: 'trade:accept', id }), Decline: cancel(id) }}
        />
      ))}
      {asked && !asked.open && (
        <Call
          label="Your trade request"
          name={asked.theirs.name}
          words="has been asked to trade."
          answers={{ Cancel: cancel(asked.id) }}
        />
      )}
      {name && contacts.value.some((contact) => contact.name === name && contact.tie === 'received') && (
        <Call
          label="Friend request"
          name={name}
          words="asks to be your friend."
          answers={{
            Accept: () => void perform({ type: 'friend:accept', name }).catch(toastFailure),
            Later: () => (suitor.value = undefined),
          }}
        />
      )}
    </>
  );
}
