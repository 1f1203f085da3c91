// The page of some goods: what they are against the worn gear, what they fetch, and what can be done with them.
import { itemInfo } from '../net/content.ts';
import { character } from '../net/session.ts';
import { ItemStats } from '../items/card.tsx';
import { showPlot } from '../land/choice.ts';
import { BagDealings, OfferDealings } from './bazaar.tsx';
import { Prices } from './chart.tsx';
import { type Goods, GoodsIcon, type Open } from './lots.tsx';
import { NftDealings } from './nft.tsx';
import { PageTitle } from './pages.tsx';
import { DEED, capitalized } from './words.ts';

function Description({ goods: { kind, plot } }: { goods: Goods }) {
  const info = itemInfo(kind);
  if (kind === DEED) {
    return (
      <>
        <p>Whoever holds a deed owns its plot, and the home on it.</p>
        <button onClick={() => showPlot(plot ?? undefined)}>See the land map</button>
      </>
    );
  }
  if (!info) return <p class="dim">This world does not know this item, so it cannot be equipped.</p>;
  const worn = info.slot ? itemInfo(character.value?.[info.slot] ?? '') : undefined;
  return (
    <>
      <p>
        <span class="dim">{capitalized(`${info.rarity} ${info.slot ?? (info.heals ? 'potion' : 'material')}`)}.</span>{' '}
        {info.description}
      </p>
      <ItemStats info={info} worn={worn} />
      {info.slot && <p class="dim">{worn ? `Compared with your ${worn.name}.` : `You wear no ${info.slot}.`}</p>}
    </>
  );
}

export function GoodsPage({ goods, open, back }: { goods: Goods; open: Open; back: () => void }) {
  const { kind, name, offer, carried } = goods;
  return (
    <>
      <PageTitle back={back}>
        <GoodsIcon kind={kind} />
        <span class={itemInfo(kind)?.rarity}>{name}</span>
      </PageTitle>
      <div class="spread">
        <section class="well stack" aria-label="About it">
          <Description goods={goods} />
          <Prices kind={kind} />
        </section>
        <section class="stack" aria-label="Trade">
          {offer ? (
            <OfferDealings offer={offer} />
          ) : carried ? (
            <BagDealings chosen={carried} minted={(mint) => open({ kind, name, mint, fresh: true })} />
          ) : (
            <NftDealings goods={goods} />
          )}
        </section>
      </div>
    </>
  );
}
