// Emission and the treasury over time, as bars and as a table.
import { useState } from 'preact/hooks';
import type { Period } from '../../generated/protocol.ts';
import { brief } from '../../money/amount.ts';
import { Choice } from '../../ui/parts.tsx';
import { Loaded } from '../../ui/task.tsx';
import { grouped } from '../frame.tsx';
import { useView } from './desk.ts';

const SPANS = { 2: '48 hours', 30: '30 days', 180: '180 days' };
const SERIES = { emitted: 'Emitted', treasury: 'Treasury', owed: 'Owed' };
const REFRESH_SECONDS = 60;

type Series = keyof typeof SERIES;

const NAMES = Object.keys(SERIES) as Series[];
const shown = (amount: string | null) => (amount === null ? '–' : grouped(brief(amount)));
/** The relay's periods are UTC's. */
const start = ({ at }: Period, hourly: boolean) =>
  new Date(at * 1000)
    .toISOString()
    .slice(0, hourly ? 16 : 10)
    .replace('T', ' ');

/** Amounts become floats only to be drawn. */
function Chart({ periods, series, hourly }: { periods: Period[]; series: Series; hourly: boolean }) {
  const read = periods.flatMap((period) => period[series] ?? []);
  const sorted = read.toSorted((a, b) => Number(a) - Number(b));
  const [latest, least = '0', most = '0'] = [read.at(-1), sorted[0], sorted.at(-1)];
  // Beside its size, a treasury's changes would not show from zero.
  const floor = series === 'treasury' && least !== most ? least : '0';
  const height = (amount: string) => 2 + (98 * (Number(amount) - Number(floor))) / (Number(most) - Number(floor) || 1);
  const title = series === 'emitted' ? `Emitted each ${hourly ? 'hour' : 'day'}` : SERIES[series];
  const ends = [periods[0], periods.at(-1)].map((period) => period && start(period, hourly));
  return (
    <section class="well stack tight">
      <h2>
        {title} <span class="gold">{latest === undefined ? 'not read yet' : `now ${shown(latest)} SELDA`}</span>
      </h2>
      <p class="dim">
        {most === '0' ? 'None in this span' : `Bars from ${shown(floor)} to ${shown(most)}`}
      </p>
      <div class={`bars ${series}`} role="img" aria-label={`${title}: between ${least} and ${most} SELDA`}>
        {periods.map((period) => (
          <div
            key={period.at}
            title={`${start(period, hourly)}: ${shown(period[series])}`}
            style={{ '--height': `${period[series] === null ? 0 : height(period[series])}%` }}
          />
        ))}
      </div>
      <p class="row dim">
        <span class="grow">{ends[0]}</span>
        {ends[1]} UTC
      </p>
    </section>
  );
}

function History({ periods }: { periods: Period[] }) {
  const hourly = (periods[1]?.at ?? 0) - (periods[0]?.at ?? 0) === 3600;
  return (
    <>
      {NAMES.map((series) => (
        <Chart key={series} periods={periods} series={series} hourly={hourly} />
      ))}
      <details>
        <summary>As a table</summary>
        <table>
          <tr>
            {['From (UTC)', ...Object.values(SERIES)].map((name) => (
              <th scope="col">{name}</th>
            ))}
          </tr>
          {periods.toReversed().map((period) => (
            <tr key={period.at}>
              <th scope="row">{start(period, hourly)}</th>
              {NAMES.map((series) => (
                <td>{shown(period[series])}</td>
              ))}
            </tr>
          ))}
        </table>
      </details>
    </>
  );
}

export function Charts() {
  const [days, setDays] = useState('2');
  const spans = Object.entries(SPANS).map(([value, label]) => ({ value, label }));
  return (
    <>
      <Choice legend="Span" kind="options" options={spans} chosen={days} choose={setDays} />
      <Loaded from={useView({ view: 'history', days: Number(days) }, REFRESH_SECONDS)}>
        {({ periods }) => <History periods={periods} />}
      </Loaded>
    </>
  );
}
