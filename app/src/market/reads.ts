// Reads the relay's market, and keeps what a window shows in step with `market:update`.
import { useEffect, useRef } from 'preact/hooks';
import type { Bids, Floors, Holding, Holdings, Land, Listings, Offers, Sales } from '../generated/protocol.ts';
import { on } from '../net/connection.ts';
import { downloadJson } from '../net/content.ts';
import { useLoading } from '../ui/task.tsx';

interface Answers {
  listings: Listings;
  bids: Bids;
  offers: Offers;
  floors: Floors;
  sales: Sales;
  land: Land;
}

export type Filters = Record<string, string | number | null | undefined>;

const LONGEST_PAGE = 200;
const HOLDINGS_PAGES = 10;
/** Keeps a window within the relay's limit on reads, however busy the market is. */
const REST_MS = 600;

function url(path: string, filters: Filters) {
  const given = Object.entries(filters).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return `/api/market/${path}?${new URLSearchParams(given).toString()}`;
}

export const readMarket = <Path extends keyof Answers>(path: Path, filters: Filters = {}) =>
  downloadJson<Answers[Path]>(url(path, filters));

/** The NFTs that a wallet holds or has listed, up to 2,000. A guest has none. */
export async function readHoldings(wallet: string | null) {
  const all: Holding[] = [];
  let after: string | null = null;
  for (let page = 0; wallet && page < HOLDINGS_PAGES; page++) {
    const answer: Holdings = await downloadJson(url(`holdings/${wallet}`, { limit: LONGEST_PAGE, after }));
    all.push(...answer.holdings);
    after = answer.next;
    if (!after) break;
  }
  return all;
}

/** Loads again after each `market:update`, but never over a load in flight, which on a slow link would starve. */
export function useLive<Value>(load: () => Promise<Value>, inputs: unknown[] = []) {
  const state = useRef({ loads: 0, stale: false }).current;
  const refresh = () => {
    state.stale = state.loads > 0;
    if (!state.stale) loading.reload();
  };
  const rested = () => {
    state.loads -= 1;
    if (state.stale) refresh();
  };
  const loading = useLoading(() => {
    state.loads += 1;
    return Promise.resolve()
      .then(load)
      .finally(() => setTimeout(rested, REST_MS));
  }, inputs);
  useEffect(() => on('market:update', refresh), []);
  return loading;
}
