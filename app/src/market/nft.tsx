// What can be done on the Exchange with one NFT, or with any copy of a kind, by who holds it now.
import { useRef, useState } from 'preact/hooks';
import type { Holding, ListingView } from '../generated/protocol.ts';
import { fromUnits, shortAddress } from '../money/amount.ts';
import { itemInfo } from '../net/content.ts';
import { walletAddress } from '../net/session.ts';
import { Coins, Facts } from '../ui/parts.tsx';
import { Loaded, Status } from '../ui/task.tsx';
import { BidForm, BidList } from './bids.tsx';
import { WalletOnly, useReview } from './checkout.tsx';
import { Action, Lifetime, TextField } from './fields.tsx';
import type { Goods } from './lots.tsx';
import { readHoldings, readMarket, useLive } from './reads.ts';
import { DEED, toPrice, traderName, when } from './words.ts';

function Held({ nft }: { nft: Holding }) {
  const review = useReview();
  const [[typed, setTyped], [days, setDays], [buyer, setBuyer]] = [useState(''), useState('0'), useState('')];
  const list = () => {
    const [price, only] = [toPrice(typed), buyer.trim()];
    review({
      title: `List ${nft.name} for ${fromUnits(price)} SELDA${only && `, to ${shortAddress(only)} only`}`,
      plan: ({ exchange }) => exchange.list(nft, price, Number(days), only),
      outcome: `${nft.name} is listed.`,
    });
  };
  const burn = () =>
    review({
      title: `Burn ${nft.name} back into your bag`,
      plan: ({ exchange }) => exchange.burn(nft),
      outcome: `${nft.name} is burned, and on its way to your bag.`,
    });
  return (
    <>
      <p class="good">It is in your wallet.</p>
      <Action label="List on the Exchange" submit={list}>
        <div class="row end">
          <TextField label="Price" mode="decimal" hint="SELDA" value={typed} change={setTyped} />
          <Lifetime days={days} change={setDays} />
        </div>
        <TextField label="Only to this wallet" hint="Anyone" value={buyer} change={setBuyer} />
      </Action>
      {nft.kind !== DEED && <button onClick={burn}>Burn back into my bag</button>}
    </>
  );
}

function OwnListing({ listing }: { listing: ListingView }) {
  const review = useReview();
  const [typed, setTyped] = useState(listing.price);
  const reprice = () => {
    const price = toPrice(typed);
    review({
      title: `Ask ${fromUnits(price)} SELDA for ${listing.name}`,
      plan: ({ exchange }) => exchange.reprice(listing, price),
      outcome: 'The price is changed.',
    });
  };
  const delist = () =>
    review({
      title: `Delist ${listing.name}`,
      plan: ({ exchange }) => exchange.delist(listing),
      outcome: `${listing.name} is back in your wallet.`,
    });
  return (
    <>
      {!listing.expired && (
        <Action label="Change price" submit={reprice}>
          <TextField label="New price" mode="decimal" value={typed} change={setTyped} />
        </Action>
      )}
      <button onClick={delist}>Delist</button>
    </>
  );
}

function Purchase({ listing }: { listing: ListingView }) {
  const review = useReview();
  const { name, price, buyer } = listing;
  if (buyer && buyer !== walletAddress.value) return <p class="dim">It is reserved for another wallet.</p>;
  const errand = { title: `Buy ${name} for ${price} SELDA`, outcome: `${name} is yours.` };
  return (
    <button class="primary" onClick={() => review({ ...errand, plan: ({ exchange }) => exchange.buy(listing) })}>
      Buy for <Coins amount={price} />
    </button>
  );
}

function Terms({ listing: { seller, sellerName, price, buyer, expired, expiresAt } }: { listing: ListingView }) {
  return (
    <Facts
      of={{
        'Listed by': <bdi>{traderName(seller, sellerName)}</bdi>,
        Price: <Coins amount={price} />,
        'Only to': buyer ? traderName(buyer) : undefined,
        [expired ? 'Expired' : 'Until']: expiresAt ? when(expiresAt) : undefined,
      }}
    />
  );
}

export function NftDealings({ goods }: { goods: Goods }) {
  const { kind, mint } = goods;
  const wallet = walletAddress.value;
  const isKnown = useRef(!goods.fresh);
  const state = useLive(async () => {
    const held = (await readHoldings(wallet)).filter((nft) => (mint ? nft.mint === mint : nft.kind === kind));
    const own = mint ? held[0] : undefined;
    // Only its seller is shown an expired listing.
    const found = mint ? await readMarket('listings', { mint, seller: own && wallet }) : undefined;
    isKnown.current ||= own !== undefined;
    return { held, own, listing: found?.listings[0] };
  }, [kind, mint, wallet]);

  if (!mint && itemInfo(kind)?.mintable === false) return <p class="dim">This is traded on the Bazaar only.</p>;
  return (
    <Loaded from={state}>
      {({ held, own, listing }) =>
        !isKnown.current ? (
          <Status of={{ status: { tone: 'busy', text: 'Looking for it on Solana…' } }} />
        ) : (
          <>
            {listing && <Terms listing={listing} />}
            {mint && !listing && !own && <p class="dim">It is not listed, nor in your wallet.</p>}
            <WalletOnly>
              {own && (listing ? <OwnListing listing={listing} /> : <Held nft={own} />)}
              {!own && listing && <Purchase listing={listing} />}
              {!own && <BidForm goods={goods} />}
            </WalletOnly>
            <BidList goods={goods} held={held} />
          </>
        )
      }
    </Loaded>
  );
}
