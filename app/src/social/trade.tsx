// The trade window: both offers, the bag to offer from, and the confirmation. Closing it calls the trade off.
import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Carried, TradeSide, TradeView, Ware } from '../generated/protocol.ts';
import { fromUnits, toUnits } from '../money/amount.ts';
import { ask, send } from '../net/connection.ts';
import { itemInfo, itemName } from '../net/content.ts';
import { character, purse } from '../net/session.ts';
import { Coins, Icon, ItemName } from '../ui/parts.tsx';
import { Status } from '../ui/task.tsx';
import { inWords } from '../ui/toasts.tsx';
import { closeWindow } from '../windows/registry.ts';
import { trade } from './state.ts';

/** After the other's offer changes, Confirm waits this long, so that a click meant for the old one cannot land on the new. */
const LOOK_MS = 2000;
const LOT = 10_000;

type Offer = Pick<TradeSide, 'items' | 'selda'>;

const same = (a: Pick<Ware, 'id' | 'item'>, b: Pick<Ware, 'id' | 'item'>) => (a.id ?? a.item) === (b.id ?? b.item);
const contents = ({ items, selda }: Offer) => JSON.stringify([items, selda]);
const isEmpty = ({ items, selda }: Offer) => items.length === 0 && selda === '0';

/** Shows `value`, and hands over what was typed on Enter or on leaving the field. */
function Figure({ label, value, change }: { label: string; value: string; change: (typed: string) => Promise<void> }) {
  const [typed, setTyped] = useState<string | undefined>(undefined);
  return (
    <input
      type="text"
      class="figure"
      inputMode="decimal"
      autocomplete="off"
      aria-label={label}
      value={typed ?? value}
      onFocus={({ currentTarget }) => currentTarget.select()}
      onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      onChange={({ currentTarget: { value: entered } }) =>
        void change(entered).then(() => setTyped((now) => (now === entered ? undefined : now)))
      }
    />
  );
}

interface SideProps {
  label: string;
  title: ComponentChildren;
  side: TradeSide;
  amount: (ware: Ware) => ComponentChildren;
  selda: ComponentChildren;
}

function Side({ label, title, side, amount, selda }: SideProps) {
  return (
    <section class={`well stack tight side ${side.confirmed ? 'confirmed' : ''}`} aria-label={label}>
      <h3 class="row">
        <span class="grow">{title}</span>
        <span class={side.confirmed ? 'good' : 'dim'}>{side.confirmed ? 'Confirmed' : 'Not confirmed'}</span>
      </h3>
      <ul class="list">
        {side.items.map((ware) => (
          <li key={ware.id ?? ware.item} title={itemInfo(ware.item)?.description}>
            <Icon name={ware.item} />
            <span class="grow">
              <ItemName item={ware.item} />
            </span>
            {amount(ware)}
          </li>
        ))}
        <li>
          <Icon name="selda" />
          <span class="grow">SELDA</span>
          {selda}
        </li>
      </ul>
    </section>
  );
}

function Table({ view: { id, version, yours, theirs } }: { view: TradeView }) {
  const [[failure, setFailure], [edits, setEdits]] = [useState(''), useState(0)];
  const [looked, setLooked] = useState(contents(theirs));
  const queue = useRef(Promise.resolve());
  const leave = () => {
    if (trade.peek()?.id === id) send({ type: 'trade:cancel', id });
  };
  useLayoutEffect(() => leave, []);
  useEffect(() => {
    const timer = setTimeout(() => setLooked(contents(theirs)), LOOK_MS);
    return () => clearTimeout(timer);
  }, [contents(theirs)]);

  /** Edits go one at a time, each made to the offer as the one before left it. */
  const edit = (change: (offer: Offer) => Partial<Offer>) => {
    setEdits((count) => count + 1);
    return (queue.current = queue.current
      .then(async () => {
        setFailure('');
        const old = trade.peek()?.yours ?? yours;
        const offer = { ...old, ...change(old) };
        if (contents(offer) === contents(old)) return;
        const items = offer.items.map(({ id: piece, item, quantity }) => ({ item: piece ?? item, quantity }));
        const request = { type: 'trade:offer', id, items, selda: offer.selda } as const;
        await ask(request, 'trade:update', (update) => contents(update.yours) !== contents(old));
      })
      .catch((cause: unknown) => setFailure(inWords(cause)))
      .finally(() => setEdits((count) => count - 1)));
  };
  const add = ({ id: piece, item, quantity }: Carried) => {
    const ware = { id: piece, item, quantity: Math.min(quantity, LOT) };
    void edit(({ items }) => ({ items: items.some((old) => same(old, ware)) ? items : [...items, ware] }));
  };
  const remove = (ware: Ware) => void edit(({ items }) => ({ items: items.filter((old) => !same(old, ware)) }));
  const recount = (ware: Ware) => (typed: string) =>
    edit(({ items }) => {
      const digits = typed.normalize('NFKC').trim();
      if (!/^\d{1,9}$/.test(digits)) throw new Error('Type a whole number, such as 5.');
      return { items: items.map((old) => (same(old, ware) ? { ...old, quantity: Number(digits) } : old)) };
    });
  const pay = (typed: string) => edit(() => ({ selda: fromUnits(toUnits(typed.trim() || '0')) }));

  const hasChanged = looked !== contents(theirs);
  const mayConfirm = !yours.confirmed && !hasChanged && edits === 0 && !(isEmpty(yours) && isEmpty(theirs));
  const confirm = () => {
    if (!mayConfirm) return;
    setFailure('');
    ask({ type: 'trade:confirm', id, version }, 'trade:update', (update) => update.yours.confirmed).catch(
      (cause: unknown) => setFailure(inWords(cause)),
    );
  };
  const bag = (character.value?.inventory ?? []).filter(
    (carried) =>
      !carried.bound && !carried.mint && !carried.minting && !yours.items.some((ware) => same(ware, carried)),
  );
  const news = hasChanged
    ? 'Their offer has changed. Look it over.'
    : yours.confirmed && 'Waiting for them to confirm…';

  return (
    <>
      <div class="sides">
        <Side
          label="Your offer"
          title="You give"
          side={yours}
          amount={(ware) => [
            !ware.id && (
              <Figure label={`How many ${itemName(ware.item)}`} value={String(ware.quantity)} change={recount(ware)} />
            ),
            <button class="close" aria-label={`Take back ${itemName(ware.item)}`} onClick={() => remove(ware)} />,
          ]}
          selda={<Figure label="SELDA to give" value={yours.selda} change={pay} />}
        />
        <Side
          label="Their offer"
          title={[<bdi class="gold">{theirs.name}</bdi>, ' gives']}
          side={theirs}
          amount={({ quantity }) => `× ${quantity}`}
          selda={<span class="gold">{theirs.selda}</span>}
        />
      </div>
      <p class="row">
        <span class="grow dim">
          {bag.length ? 'Choose what to offer.' : 'You carry nothing more that can be traded.'}
        </span>
        <Coins amount={purse.value.balance} />
      </p>
      <div class="cells" role="group" aria-label="Bag">
        {bag.map((carried) => (
          <button
            key={carried.id ?? carried.item}
            class={`cell ${itemInfo(carried.item)?.rarity ?? ''}`}
            title={itemName(carried.item)}
            aria-label={`Offer ${itemName(carried.item)}${carried.equipped ? ', equipped' : ''}`}
            onClick={() => add(carried)}
          >
            <Icon name={carried.item} />
            <span class="count">{carried.equipped ? 'worn' : carried.quantity > 1 && carried.quantity}</span>
          </button>
        ))}
      </div>
      <small>Bound gear and NFTs cannot be traded here. Any change withdraws both confirmations.</small>
      <div class="row footer">
        <Status
          of={{ status: failure ? { tone: 'bad', text: failure } : news ? { tone: 'busy', text: news } : undefined }}
        />
        <button onClick={closeWindow}>Cancel</button>
        <button class="primary" aria-disabled={!mayConfirm} onClick={confirm}>
          Confirm
        </button>
      </div>
    </>
  );
}

export function Trade() {
  const view = trade.value;
  return view?.open ? <Table key={view.id} view={view} /> : <p class="empty">Click a player near you to trade.</p>;
}
