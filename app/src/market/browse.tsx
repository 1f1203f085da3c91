// Searching the Exchange's listings, the Bazaar's offers and the bids.
import { useEffect, useState } from 'preact/hooks';
import { fromUnits, toUnits } from '../money/amount.ts';
import { catalog } from '../net/content.ts';
import { Select, TextField } from './fields.tsx';
import { type Open, readLots } from './lots.tsx';
import { Paged } from './pages.tsx';
import { DEED, RARITIES, capitalized, kindName } from './words.ts';

const TYPING_MS = 250;
const LONGEST_SEARCH = 60;
const MATERIAL = 'material';

const SORTS = {
  price: 'Cheapest',
  '-price': 'Dearest',
  newest: 'Newest',
  oldest: 'Oldest',
  '-rarity': 'Rarest',
};
const BOOKS = {
  listings: {
    label: 'Listings',
    about: 'NFTs and deeds on Solana, paid for from your wallet.',
    empty: 'Nothing is listed on the Exchange yet. Be the first, under Sell.',
  },
  offers: {
    label: 'Offers',
    about: 'Materials and unminted gear, paid for from your balance in the game.',
    empty: 'Nothing is offered on the Bazaar yet. Be the first, under Sell.',
  },
  bids: { label: 'Bids', about: 'What buyers will pay for an NFT at once.', empty: 'Nobody has placed a bid yet.' },
};

const anyOf = (words: string[]) => [['', 'Any'] as const, ...words.map((word) => [word, capitalized(word)] as const)];

function ofType(type: string) {
  if (type === DEED) return { kind: DEED };
  if (type !== MATERIAL) return { slot: type };
  return { kind: catalog.items.flatMap(({ key, slot }) => (slot ? [] : [key])).join() };
}

function NewBid({ open }: { open: Open }) {
  const kinds = [...catalog.items.flatMap(({ key, mintable }) => (mintable ? [key] : [])), DEED];
  const [kind, setKind] = useState(kinds[0] ?? DEED);
  return (
    <div class="row end">
      <Select label="Bid on any" value={kind} change={setKind} options={kinds.map((key) => [key, kindName(key)])} />
      <button onClick={() => open({ kind, name: kindName(kind) })}>New bid</button>
    </div>
  );
}

export function Browse({ book, open }: { book: keyof typeof BOOKS; open: Open }) {
  const [draft, setDraft] = useState({
    q: '',
    type: '',
    rarity: '',
    most: '',
    sort: book === 'bids' ? '-price' : 'price',
  });
  const [search, setSearch] = useState(draft);
  useEffect(() => {
    const timer = setTimeout(() => setSearch(draft), TYPING_MS);
    return () => clearTimeout(timer);
  }, [draft]);
  const field = (name: keyof typeof draft) => ({
    value: draft[name],
    change: (value: string) => setDraft((last) => ({ ...last, [name]: value })),
  });

  const { label, about, empty } = BOOKS[book];
  const { q, type, rarity, most, sort } = search;
  const slots = [...new Set(catalog.items.flatMap(({ slot }) => slot ?? []))];
  const load = (after: string | undefined) => {
    const maxPrice = most.trim() && fromUnits(toUnits(most));
    return readLots(book, { q: q.slice(0, LONGEST_SEARCH), ...ofType(type), rarity, maxPrice, sort, after }, open);
  };
  return (
    <>
      <p class="dim">{about}</p>
      <div class="filters" role="search">
        <TextField label="Search" mode="search" hint="Name" {...field('q')} />
        <Select label="Type" options={anyOf([...slots, book === 'offers' ? MATERIAL : DEED])} {...field('type')} />
        <Select label="Rarity" options={anyOf(RARITIES)} {...field('rarity')} />
        <TextField label="Top price" mode="decimal" hint="Any" {...field('most')} />
        <Select label="Sort" options={Object.entries(SORTS)} {...field('sort')} />
      </div>
      <Paged
        label={label}
        empty={q || type || rarity || most ? 'Nothing matches. Try fewer filters.' : empty}
        load={load}
        query={JSON.stringify(search)}
      />
      {book === 'bids' && <NewBid open={open} />}
    </>
  );
}
