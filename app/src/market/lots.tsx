// The rows of the market's lists. Each opens the page of its goods.
import type { BidView, ListingView, Offer, Sale } from '../generated/protocol.ts';
import { itemInfo, itemName } from '../net/content.ts';
import { walletAddress } from '../net/session.ts';
import { Coins, Icon } from '../ui/parts.tsx';
import { type Page, ROWS } from './pages.tsx';
import { type Filters, readMarket } from './reads.ts';
import { DEED, capitalized, traderName, when } from './words.ts';

/** What a page is about: a kind, and perhaps one NFT, one offer on the Bazaar, or something in the bag. */
export interface Goods {
  kind: string;
  name: string;
  mint?: string | null;
  /** Set for an NFT that the relay may not have seen yet. */
  fresh?: boolean;
  plot?: number | null;
  offer?: Offer;
  /** A piece's id, or a stack's key. */
  carried?: string;
}

export type Open = (goods: Goods) => void;

/** The chain may hold kinds that this game has no picture of. */
export const GoodsIcon = ({ kind }: { kind: string }) => (
  <Icon name={kind === DEED || itemInfo(kind) ? kind : 'collection'} />
);

interface LotProps {
  goods: Goods;
  quantity?: number;
  notes: (string | false | null)[];
  price?: string;
  open: Open;
}

export function Lot({ goods, quantity = 1, notes, price, open }: LotProps) {
  return (
    <li>
      <button class="lot" onClick={() => open(goods)}>
        <GoodsIcon kind={goods.kind} />
        <span class="grow">
          <span class={itemInfo(goods.kind)?.rarity}>{goods.name}</span>
          {quantity > 1 && ` ×${quantity}`}{' '}
          <small>{notes.filter(Boolean).map((note, index) => [index > 0 && ' · ', <bdi>{note}</bdi>])}</small>
        </span>{' '}
        {price && <Coins amount={price} />}
      </button>
    </li>
  );
}

const ending = ({ expired, expiresAt }: ListingView | BidView) =>
  expired ? 'expired' : expiresAt !== null && `until ${when(expiresAt)}`;

function listingLot(listing: ListingView, open: Open) {
  const { mint, seller, sellerName, buyer, price } = listing;
  const reserved = buyer && (buyer === walletAddress.value ? 'reserved for you' : 'private sale');
  const notes = [`From ${traderName(seller, sellerName)}`, reserved, ending(listing)];
  return <Lot key={mint} goods={listing} notes={notes} price={price} open={open} />;
}

function offerLot(offer: Offer, open: Open) {
  const { id, item, wallet, seller, quantity, price } = offer;
  const goods = { kind: item, name: itemName(item), offer };
  const notes = [`From ${traderName(wallet, seller)}`, quantity > 1 && 'price for one'];
  return <Lot key={id} goods={goods} quantity={quantity} notes={notes} price={price} open={open} />;
}

function bidLot(bid: BidView, open: Open) {
  const notes = [`Bid by ${traderName(bid.bidder, bid.bidderName)}`, bid.mint ? 'on one NFT' : 'any copy', ending(bid)];
  return <Lot key={bid.address} goods={bid} quantity={bid.quantity} notes={notes} price={bid.price} open={open} />;
}

function saleLot({ kind, name, venue, seller, buyer, at, quantity, price }: Sale, open: Open) {
  const notes = [`From ${traderName(seller)} to ${traderName(buyer)}`, capitalized(venue), when(at)];
  return <Lot goods={{ kind, name }} quantity={quantity} notes={notes} price={price} open={open} />;
}

export type Book = 'listings' | 'offers' | 'bids' | 'sales';

export async function readLots(book: Book, filters: Filters, open: Open): Promise<Page> {
  const page = await readMarket(book, { limit: ROWS, ...filters });
  const { next } = page;
  if ('listings' in page) return { next, rows: page.listings.map((one) => listingLot(one, open)) };
  if ('offers' in page) return { next, rows: page.offers.map((one) => offerLot(one, open)) };
  if ('bids' in page) return { next, rows: page.bids.map((one) => bidLot(one, open)) };
  return { next, rows: page.sales.map((one) => saleLot(one, open)) };
}
