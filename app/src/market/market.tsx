// The market window: the Exchange and the Bazaar, what the player can sell, their orders, and past sales.
import './market.css';
import { useState } from 'preact/hooks';
import { itemName } from '../net/content.ts';
import { walletAddress } from '../net/session.ts';
import { Choice } from '../ui/parts.tsx';
import { reference } from '../windows/inventory.tsx';
import { tradable } from './bazaar.tsx';
import { Browse } from './browse.tsx';
import { Till, WalletOnly } from './checkout.tsx';
import { GoodsPage } from './goods.tsx';
import { type Goods, Lot, type Open, readLots } from './lots.tsx';
import { Covered, Paged, ROWS } from './pages.tsx';
import { readHoldings } from './reads.ts';

const TABS = ['Exchange', 'Bazaar', 'Bids', 'Sell', 'Orders', 'Sales'] as const;

function Selling({ open }: { open: Open }) {
  const bag = tradable();
  const load = async (after: string | undefined) => {
    const nfts = (await readHoldings(walletAddress.value)).filter(({ listed }) => !listed);
    const all = [
      ...nfts.map((nft) => <Lot key={nft.mint} goods={nft} notes={['NFT in your wallet']} open={open} />),
      ...bag.map((one) => {
        const goods = { kind: one.item, name: itemName(one.item), carried: reference(one) };
        const notes = ['In your bag', one.equipped && 'equipped', one.minting && 'being minted'];
        return <Lot key={goods.carried} goods={goods} quantity={one.quantity} notes={notes} open={open} />;
      }),
    ];
    const end = Number(after ?? 0) + ROWS;
    return { rows: all.slice(end - ROWS, end), next: end < all.length ? String(end) : null };
  };
  const empty = 'You have nothing to sell. Bound gear cannot be traded, but what you find in the wild can.';
  return (
    <>
      <p class="dim">Choose what to sell, and then set its price.</p>
      <Paged label="Your goods" empty={empty} load={load} query={JSON.stringify(bag)} />
    </>
  );
}

function Orders({ open }: { open: Open }) {
  const wallet = walletAddress.value;
  const books = [
    ['listings', 'Your listings', 'You have nothing listed on the Exchange.', { seller: wallet }],
    ['offers', 'Your offers', 'You offer nothing on the Bazaar.', { seller: wallet }],
    ['bids', 'Your bids', 'You have no bids.', { bidder: wallet }],
  ] as const;
  return books.map(([book, label, empty, own]) => (
    <section key={book} class="stack tight orders">
      <h3 class="gold">{label}</h3>
      <Paged label={label} empty={empty} load={(after) => readLots(book, { ...own, sort: 'newest', after }, open)} />
    </section>
  ));
}

function History({ open }: { open: Open }) {
  const [ownOnly, setOwnOnly] = useState(false);
  const wallet = ownOnly ? walletAddress.value : null;
  return (
    <>
      {walletAddress.value && (
        <label class="check">
          <input type="checkbox" checked={ownOnly} onChange={() => setOwnOnly(!ownOnly)} />
          Only what I bought or sold
        </label>
      )}
      <Paged
        label="Sales"
        empty="Nothing has been sold yet."
        load={(after) => readLots('sales', { wallet, after }, open)}
        query={wallet ?? ''}
      />
    </>
  );
}

export function Market() {
  const [tab, setTab] = useState<(typeof TABS)[number]>('Exchange');
  const [goods, open] = useState<Goods | undefined>(undefined);
  const options = TABS.map((value) => ({ value, label: value }));
  return (
    <div class="stack market">
      <Till>
        <Covered by={goods && <GoodsPage goods={goods} open={open} back={() => open(undefined)} />}>
          <Choice legend="Market" kind="tabs" options={options} chosen={tab} choose={setTab} />
          {tab === 'Exchange' && <Browse book="listings" open={open} />}
          {tab === 'Bazaar' && <Browse book="offers" open={open} />}
          {tab === 'Bids' && <Browse book="bids" open={open} />}
          {tab === 'Sales' && <History open={open} />}
          {(tab === 'Sell' || tab === 'Orders') && (
            <WalletOnly>{tab === 'Sell' ? <Selling open={open} /> : <Orders open={open} />}</WalletOnly>
          )}
        </Covered>
      </Till>
    </div>
  );
}
