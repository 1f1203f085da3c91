// The land window: a map and a list of the plots in each area that has any.
import './land.css';
import { useEffect, useState } from 'preact/hooks';
import type { PlotView } from '../generated/protocol.ts';
import { Till } from '../market/checkout.tsx';
import { Select } from '../market/fields.tsx';
import { Covered } from '../market/pages.tsx';
import { readMarket, useLive } from '../market/reads.ts';
import { traderName } from '../market/words.ts';
import { areaInfo } from '../net/content.ts';
import { walletAddress } from '../net/session.ts';
import { type Area, loadArea, thingsOf } from '../sim/area.ts';
import { room } from '../sim/presence.ts';
import { Coins } from '../ui/parts.tsx';
import { Loaded, useLoading } from '../ui/task.tsx';
import { chosenPlot } from './choice.ts';
import { AreaPicture } from './pictures.tsx';
import { PlotPage } from './plot.tsx';
import { TILE } from './site.ts';

function asking({ forSale, price, listing }: PlotView) {
  if (forSale) return price;
  const isOpen = listing && !listing.expired && (listing.buyer ?? walletAddress.value) === walletAddress.value;
  return isOpen ? listing.price : undefined;
}

const standing = (plot: PlotView) =>
  plot.holder && plot.holder === walletAddress.value ? 'own' : asking(plot) ? 'open' : 'taken';

/** Its marks are for a pointer; the list beside it serves keys and screen readers. */
function AreaMap({ area, plots }: { area: Area; plots: PlotView[] }) {
  const [across, down] = [area.tiled.width * TILE, area.tiled.height * TILE];
  const percent = (part: number, whole: number) => `${(100 * part) / whole}%`;
  return (
    <div class="survey" aria-hidden="true">
      <AreaPicture area={area} homes={plots.flatMap(({ home }) => home ?? [])} />
      {thingsOf(area, 'plot').map(({ name, x, y, width, height }) => {
        const plot = plots.find(({ number }) => number === Number(name));
        const [left, top] = [percent(x, across), percent(y, down)];
        const style = { left, top, width: percent(width, across), height: percent(height, down) };
        return (
          plot && (
            <span
              key={name}
              class={`mark ${standing(plot)}`}
              style={style}
              onClick={() => (chosenPlot.value = plot.number)}
            >
              {name}
            </span>
          )
        );
      })}
    </div>
  );
}

function PlotRow({ plot }: { plot: PlotView }) {
  const { number, holder, holderName, home } = plot;
  const price = asking(plot);
  return (
    <li>
      <button class="lot" onClick={() => (chosenPlot.value = number)}>
        <span class="grow">
          <span class={standing(plot)}>Plot {number}</span> <bdi>{home?.name}</bdi>{' '}
          {holder && (
            <small>
              Owned by <bdi>{traderName(holder, holderName)}</bdi>
            </small>
          )}
        </span>{' '}
        {price && <Coins amount={price} />}
      </button>
    </li>
  );
}

function Survey({ plots }: { plots: PlotView[] }) {
  const areas = [...new Set(plots.map(({ area }) => area))];
  const [picked, pick] = useState(
    plots.find(({ number }) => number === chosenPlot.value)?.area ?? room.value?.area.key,
  );
  const key = areas.find((area) => area === picked) ?? areas[0];
  const map = useLoading(async () => (key && areaInfo(key) ? loadArea(key) : null), [key]);
  if (!key) return <p class="empty">No land has been surveyed yet.</p>;

  const here = plots.filter(({ area }) => area === key);
  const option = (area: string) => {
    const open = plots.filter((plot) => plot.area === area && asking(plot)).length;
    return [area, `${areaInfo(area)?.name ?? area}: ${open} for sale`] as const;
  };
  return (
    <div class="spread land">
      <div class="stack">
        <Select label="Area" value={key} change={pick} options={areas.map(option)} />
        <Loaded from={map}>
          {(area) => (area ? <AreaMap area={area} plots={here} /> : <p class="empty">This area is not open yet.</p>)}
        </Loaded>
        <p class="row legend" aria-hidden="true">
          <span class="open">For sale</span>
          <span class="own">Yours</span>
          <span class="taken">Taken</span>
        </p>
      </div>
      <ul class="list lots" aria-label="Plots">
        {here.map((plot) => (
          <PlotRow key={plot.number} plot={plot} />
        ))}
      </ul>
    </div>
  );
}

export function Land() {
  const land = useLive(() => readMarket('land'));
  const back = () => void (chosenPlot.value = undefined);
  useEffect(() => back, []);
  const chosen = land.value?.plots.find(({ number }) => number === chosenPlot.value);
  return (
    <div class="stack market">
      <Till>
        <Covered by={chosen && <PlotPage plot={chosen} back={back} />}>
          <Loaded from={land}>{({ plots }) => <Survey plots={plots} />}</Loaded>
        </Covered>
      </Till>
    </div>
  );
}
