// What a kind of goods costs now, and a chart of what it has sold for.
import type { Sale } from '../generated/protocol.ts';
import { Coins, Facts } from '../ui/parts.tsx';
import { Loaded } from '../ui/task.tsx';
import { readMarket, useLive } from './reads.ts';
import { when } from './words.ts';

const SALES_SHOWN = 60;

/** How far `value` lies between two ends, in percent, leaving a margin for the dots. */
const along = (value: number, from: number, to: number) => (from === to ? 50 : 4 + (92 * (value - from)) / (to - from));

/** `sales` are oldest first. Prices become floats only to be drawn. */
function Chart({ sales }: { sales: Sale[] }) {
  const byPrice = sales.toSorted((a, b) => Number(a.price) - Number(b.price));
  const [first, last, low, high] = [sales[0], sales.at(-1), byPrice[0], byPrice.at(-1)];
  if (!first || !last || !low || !high) return <p class="dim">None has been sold yet.</p>;
  const points = sales.map((sale) => ({
    sale,
    x: along(sale.at, first.at, last.at),
    y: along(Number(sale.price), Number(high.price), Number(low.price)),
  }));
  const summary =
    sales.length === 1
      ? `one sale, at ${last.price} SELDA`
      : `${sales.length} sales between ${low.price} and ${high.price} SELDA, the latest at ${last.price}`;
  return (
    <div class="chart" role="img" aria-label={`Price history: ${summary}`}>
      <div class="prices">
        <span>{high.price}</span>
        {low.price !== high.price && <span>{low.price}</span>}
      </div>
      <svg>
        <svg viewBox="0 0 100 100" preserveAspectRatio="none">
          <polyline points={points.map(({ x, y }) => `${x},${y}`).join(' ')} />
        </svg>
        {points.map(({ sale, x, y }) => (
          <rect class={sale.venue} x={`${x}%`} y={`${y}%`} width="6" height="6">
            <title>{`${sale.price} SELDA, ${when(sale.at)}`}</title>
          </rect>
        ))}
      </svg>
      <p class="legend">
        <span class="grow">
          Since {new Date(first.at * 1000).toLocaleDateString(undefined, { dateStyle: 'medium' })}
        </span>
        <span class="exchange">Exchange</span>
        <span class="bazaar">Bazaar</span>
      </p>
    </div>
  );
}

export function Prices({ kind }: { kind: string }) {
  const prices = useLive(
    () => Promise.all([readMarket('floors', { kind }), readMarket('sales', { kind, limit: SALES_SHOWN })]),
    [kind],
  );
  const coins = (amount: string | null | undefined) => (amount ? <Coins amount={amount} /> : undefined);
  return (
    <Loaded from={prices}>
      {([{ floors }, { sales }]) => (
        <>
          <Facts
            of={{
              'Cheapest, Exchange': coins(floors[0]?.exchange),
              'Cheapest, Bazaar': coins(floors[0]?.bazaar),
              'Best bid': coins(floors[0]?.bid),
              'Last sale': coins(floors[0]?.lastSale),
            }}
          />
          <Chart sales={sales.toReversed()} />
        </>
      )}
    </Loaded>
  );
}
