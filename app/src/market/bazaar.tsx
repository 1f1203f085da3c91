// The Bazaar, which needs no signature: buying from an offer, taking one down, and offering or minting from the bag.
import { useState } from 'preact/hooks';
import type { Carried, Offer } from '../generated/protocol.ts';
import { fromUnits, toUnits } from '../money/amount.ts';
import { ask } from '../net/connection.ts';
import { config, itemInfo, itemName } from '../net/content.ts';
import { character, purse, walletAddress } from '../net/session.ts';
import { Coins, Facts, Form } from '../ui/parts.tsx';
import { Loaded, Status, type Task, useTask } from '../ui/task.tsx';
import { reference } from '../windows/inventory.tsx';
import { WalletOnly, useReview } from './checkout.tsx';
import { TextField } from './fields.tsx';
import { readMarket, useLive } from './reads.ts';
import { toPrice, toQuantity, traderName } from './words.ts';

/** What is in the bag, unminted, and free to be traded. */
export const tradable = () => (character.value?.inventory ?? []).filter(({ bound, mint }) => !bound && !mint);

function total({ price, quantity }: Offer, typed: string) {
  try {
    return <Coins amount={fromUnits(toUnits(price) * BigInt(toQuantity(typed, quantity)))} />;
  } catch {
    return undefined;
  }
}

function Buying({ offer, task }: { offer: Offer; task: Task }) {
  const [count, setCount] = useState('1');
  const buy = async () => {
    const request = { type: 'market:buy', id: offer.id, quantity: toQuantity(count, offer.quantity) } as const;
    const { item, quantity, amount } = await ask(request, 'market:bought');
    return `Bought ${quantity} × ${itemName(item)} for ${amount} SELDA.`;
  };
  return (
    <Form submit={() => task.run(buy)}>
      {(offer.quantity > 1 || count !== '1') && (
        <TextField label="How many" mode="numeric" value={count} change={setCount} />
      )}
      <Facts of={{ 'You pay': total(offer, count), 'Your balance': <Coins amount={purse.value.balance} /> }} />
      <button class="primary" aria-disabled={task.busy}>
        Buy
      </button>
    </Form>
  );
}

export function OfferDealings({ offer: { id, item, wallet } }: { offer: Offer }) {
  const task = useTask();
  const sellers = useLive(() => readMarket('offers', { kind: item, seller: wallet }), [id]);
  const cancel = async () => {
    await ask({ type: 'market:cancel', id }, 'market:cancelled');
    return 'It is back with the character who offered it.';
  };
  const dealings = (offer: Offer | undefined) =>
    offer ? (
      <>
        <Facts
          of={{
            'Offered by': <bdi>{traderName(wallet, offer.seller)}</bdi>,
            'Price for one': <Coins amount={offer.price} />,
            Left: offer.quantity,
          }}
        />
        <WalletOnly>
          {wallet === walletAddress.value ? (
            <button onClick={() => task.run(cancel)}>Take it down</button>
          ) : (
            <Buying offer={offer} task={task} />
          )}
        </WalletOnly>
      </>
    ) : (
      <p class="dim">This offer has been sold or taken down.</p>
    );
  return (
    <>
      <Loaded from={sellers}>{({ offers }) => dealings(offers.find((offer) => offer.id === id))}</Loaded>
      <Status of={task} />
    </>
  );
}

function Offering({ carried, task }: { carried: Carried; task: Task }) {
  const [[typed, setTyped], [count, setCount]] = [useState(''), useState('1')];
  const list = async () => {
    const terms = { price: fromUnits(toPrice(typed)), quantity: toQuantity(count, carried.quantity) };
    const { listing } = await ask({ type: 'market:list', item: reference(carried), ...terms }, 'market:listed');
    return `${listing.quantity} × ${itemName(listing.item)} is on the Bazaar at ${listing.price} SELDA.`;
  };
  return (
    <Form class="stack action" submit={() => task.run(list)}>
      <div class="row end">
        <TextField label="Price for one" mode="decimal" hint="SELDA" value={typed} change={setTyped} />
        {!carried.id && (
          <TextField label={`How many of ${carried.quantity}`} mode="numeric" value={count} change={setCount} />
        )}
      </div>
      <p class="dim">
        It costs nothing now. A sale pays into your balance, less the Bazaar's fee of {config.bazaarFeeBps / 100}%, even
        while you are away.
      </p>
      <button class="primary" aria-disabled={task.busy}>
        Offer on the Bazaar
      </button>
    </Form>
  );
}

export function BagDealings({ chosen, minted }: { chosen: string; minted: (mint: string) => void }) {
  const [task, review] = [useTask(), useReview()];
  const carried = tradable().find((one) => reference(one) === chosen);
  const mint = (name: string) =>
    review({
      title: `Mint ${name}`,
      plan: ({ exchange }) => exchange.mint(chosen, minted),
      outcome: `${name} is now an NFT in your wallet.`,
    });
  return (
    <>
      {!carried && <p class="dim">It is no longer in your bag.</p>}
      {carried && itemInfo(carried.item)?.mintable && (
        <>
          <p class="dim">
            {carried.minting
              ? 'A mint was begun. Finish it, or the piece unlocks by itself once its voucher has expired.'
              : 'As an NFT it can be sold on the Exchange, or kept in any Solana wallet.'}
          </p>
          <button class="primary" onClick={() => mint(itemName(carried.item))}>
            Mint as an NFT
          </button>
        </>
      )}
      {carried && !carried.minting && <Offering carried={carried} task={task} />}
      <Status of={task} />
    </>
  );
}
