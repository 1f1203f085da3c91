// Bids on one NFT or on any copy of a kind: placing, repricing, cancelling and accepting them.
import { useState } from 'preact/hooks';
import type { BidView, Holding } from '../generated/protocol.ts';
import { fromUnits } from '../money/amount.ts';
import { walletAddress } from '../net/session.ts';
import { Coins } from '../ui/parts.tsx';
import { Loaded } from '../ui/task.tsx';
import { useReview } from './checkout.tsx';
import { Action, Lifetime, TextField } from './fields.tsx';
import type { Goods } from './lots.tsx';
import { readMarket, useLive } from './reads.ts';
import { RARITIES, toPrice, toQuantity, traderName } from './words.ts';

const BEST_SHOWN = 5;

/** With a `mint`, the bid is on that NFT alone. */
export function BidForm({ goods: { kind, name, mint } }: { goods: Goods }) {
  const review = useReview();
  const [[typed, setTyped], [count, setCount], [days, setDays]] = [useState(''), useState('1'), useState('0')];
  const submit = () => {
    const [price, quantity] = [toPrice(typed), toQuantity(count)];
    review({
      title: `Bid ${fromUnits(price)} SELDA ${mint ? `on this ${name}` : `each on ${quantity} × ${name}`}`,
      plan: ({ exchange }) => exchange.bid(mint ? { mint } : { kind, quantity }, price, Number(days)),
      outcome: 'Your bid is placed.',
    });
  };
  return (
    <Action label={mint ? 'Bid on this one' : 'Bid on any copy'} submit={submit}>
      <div class="row end">
        <TextField label="Your bid" mode="decimal" hint="SELDA" value={typed} change={setTyped} />
        {!mint && <TextField label="How many" mode="numeric" value={count} change={setCount} />}
        <Lifetime days={days} change={setDays} />
      </div>
    </Action>
  );
}

function OwnBid({ bid }: { bid: BidView }) {
  const review = useReview();
  const [typed, setTyped] = useState(bid.price);
  const reprice = () => {
    const price = toPrice(typed);
    review({
      title: `Change your bid to ${fromUnits(price)} SELDA`,
      plan: ({ exchange }) => exchange.repriceBid(bid, price),
      outcome: 'Your bid is changed.',
    });
  };
  const cancel = () =>
    review({
      title: `Cancel your bid on ${bid.name}`,
      plan: ({ exchange }) => exchange.cancelBid(bid),
      outcome: 'Your bid is cancelled.',
    });
  return (
    <div class="well stack">
      <p>
        You bid <Coins amount={bid.price} /> on {bid.mint ? 'one NFT' : `any copy, for ${bid.quantity}`}.
        {bid.expired && ' It has expired: cancel it to have your SELDA back.'}
      </p>
      {!bid.expired && (
        <Action label="Change bid" submit={reprice}>
          <TextField label="New bid" mode="decimal" value={typed} change={setTyped} />
        </Action>
      )}
      <button onClick={cancel}>Cancel bid</button>
    </div>
  );
}

/** The best bids that the goods can fill, and the player's own. `held` are the player's copies. */
export function BidList({ goods: { kind, mint }, held }: { goods: Goods; held: Holding[] }) {
  const review = useReview();
  const wallet = walletAddress.value;
  const on = mint ? { mint } : { kind };
  const bids = useLive(
    () =>
      Promise.all([
        readMarket('bids', { ...on, limit: BEST_SHOWN }),
        wallet ? readMarket('bids', { ...on, bidder: wallet }) : { bids: [] },
      ]),
    [kind, mint, wallet],
  );

  const row = (bid: BidView) => {
    const copies = held.filter((nft) =>
      bid.mint ? bid.mint === nft.mint : RARITIES.indexOf(nft.rarity) >= RARITIES.indexOf(bid.rarity),
    );
    const copy = copies.find(({ listed }) => !listed) ?? copies[0];
    const accept = (nft: Holding) =>
      review({
        title: `Sell ${nft.name} for ${bid.price} SELDA`,
        plan: ({ exchange }) => exchange.accept(bid, nft),
        outcome: `You sold ${nft.name}.`,
      });
    return (
      <li key={bid.address}>
        <span class="grow">
          <bdi>{traderName(bid.bidder, bid.bidderName)}</bdi> bids{bid.quantity > 1 && ` for ${bid.quantity}`}
        </span>
        <Coins amount={bid.price} />
        {copy && (
          <button aria-label={`Accept ${bid.price} SELDA`} onClick={() => accept(copy)}>
            Accept
          </button>
        )}
      </li>
    );
  };
  return (
    <Loaded from={bids}>
      {([best, own]) => (
        <>
          {best.bids.length + own.bids.length === 0 && <p class="dim">Nobody is bidding.</p>}
          <ul class="list" aria-label="Best bids">
            {best.bids.filter(({ bidder }) => bidder !== wallet).map(row)}
          </ul>
          {own.bids.map((bid) => (
            <OwnBid key={bid.address} bid={bid} />
          ))}
        </>
      )}
    </Loaded>
  );
}
