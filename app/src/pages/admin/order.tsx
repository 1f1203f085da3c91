// The one dialog through which every action goes: what it will do, its particulars, and why.
import { signal } from '@preact/signals';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { AdminAction } from '../../generated/protocol.ts';
import { Form } from '../../ui/parts.tsx';
import { Status, useTask } from '../../ui/task.tsx';
import { act } from './desk.ts';

const FIELDS = {
  player: 'Character name or wallet',
  wallet: 'Wallet',
  duration: 'For how long, such as 30m, 12h or 7d',
  amount: 'SELDA',
  item: 'Item',
  quantity: 'Quantity',
  season: 'Season number',
  text: 'Announcement',
};

type Field = keyof typeof FIELDS;
type Values = Partial<Record<Field | 'id' | 'why', string>>;

const SHOWN = 'The player is shown the reason.';
const HARSH: AdminAction['action'][] = ['mute', 'ban', 'forfeit', 'end-season'];

const ORDERS: Record<AdminAction['action'], { label: string; effect: string; fields: Field[] }> = {
  announce: { label: 'Announce', effect: 'Everyone who is playing sees it at once.', fields: ['text'] },
  mute: { label: 'Mute', effect: `Stops chat, whispers and emotes. ${SHOWN}`, fields: ['player', 'duration'] },
  unmute: { label: 'Unmute', effect: 'They can speak again at once.', fields: ['player'] },
  ban: {
    label: 'Ban',
    effect: `Disconnects them and keeps them out. What they own stays theirs. ${SHOWN}`,
    fields: ['player', 'duration'],
  },
  unban: { label: 'Unban', effect: 'They can sign in again at once.', fields: ['player'] },
  resolve: { label: 'Resolve', effect: 'Closes the report. Nothing happens to the player.', fields: [] },
  release: { label: 'Release', effect: 'The claim is paid on chain. This cannot be undone.', fields: [] },
  forfeit: { label: 'Forfeit', effect: 'The player loses this SELDA, and the treasury keeps it.', fields: [] },
  grant: { label: 'Grant', effect: 'Credits a balance, which the treasury then owes.', fields: ['wallet', 'amount'] },
  give: {
    label: 'Give',
    effect: 'Puts an unbound item into the inventory of the wallet’s first character.',
    fields: ['wallet', 'item', 'quantity'],
  },
  'end-season': {
    label: 'End season',
    effect: 'Ends a season of the Vault now, and pays its prizes. This cannot be undone.',
    fields: ['season'],
  },
};

interface Wanted {
  action: AdminAction['action'];
  /** Whom or what it is about, where a list has already said. */
  about?: string;
  given?: Values;
}

const wanted = signal<Wanted | undefined>(undefined);

export function OrderButton(order: Wanted) {
  const { label } = ORDERS[order.action];
  return (
    <button aria-label={order.about && `${label} ${order.about}`} onClick={() => (wanted.value = order)}>
      {label}
    </button>
  );
}

/** `crypto.randomUUID` is missing from a page on plain HTTP. The relay takes a UUID without its hyphens. */
const newKey = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, '0')).join('');

function count(name: string, typed: string | undefined) {
  if (typed !== undefined && !/^\d{1,9}$/.test(typed.trim())) throw new Error(`The ${name} is a whole number.`);
  return typed === undefined ? undefined : Number(typed);
}

function Dialog({ action, about, given = {} }: Wanted) {
  const { label, effect, fields } = ORDERS[action];
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  // One key for all tries, so that a try whose answer was lost is not done again.
  const [key] = useState(newKey);
  const [values, setValues] = useState<Values>({ quantity: action === 'give' ? '1' : undefined, ...given });
  const [forGood, setForGood] = useState(false);
  const task = useTask();

  const submit = async () => {
    const numbers = { quantity: count('quantity', values.quantity), season: count('season', values.season) };
    const order = { ...values, ...numbers, ...(forGood && { duration: null }), action } as AdminAction;
    await act({ ...order, key, why: values.why ?? '' });
    dialog.current?.close();
  };
  const field = (name: keyof Values, title: string, required = true) => (
    <label key={name} class="field">
      {title}
      <input
        type="text"
        dir="auto"
        autocomplete="off"
        required={required}
        disabled={name === 'duration' && forGood}
        value={values[name] ?? ''}
        onInput={({ currentTarget: { value } }) => setValues((old) => ({ ...old, [name]: value }))}
      />
    </label>
  );
  return (
    <dialog ref={dialog} class="panel" aria-labelledby="order" onClose={() => (wanted.value = undefined)}>
      <Form submit={() => task.run(submit)}>
        <h2 id="order">
          {label} <bdi>{about}</bdi>
        </h2>
        <p>{effect}</p>
        {fields.filter((name) => !(name in given)).map((name) => field(name, FIELDS[name]))}
        {action === 'ban' && (
          <label class="check">
            <input type="checkbox" checked={forGood} onChange={() => setForGood(!forGood)} />
            For good
          </label>
        )}
        {field('why', action === 'announce' ? 'Why (optional)' : 'Why', action !== 'announce')}
        <Status of={task} />
        <div class="row">
          <button class={`grow ${HARSH.includes(action) ? 'harsh' : 'primary'}`} aria-disabled={task.busy}>
            {label}
          </button>
          <button type="button" onClick={() => dialog.current?.close()}>
            Cancel
          </button>
        </div>
      </Form>
    </dialog>
  );
}

export function OrderDialog() {
  useLayoutEffect(() => () => (wanted.value = undefined), []);
  return wanted.value ? <Dialog {...wanted.value} /> : null;
}
