// The page of one plot: buying it, its home, and its deed on the Exchange.
import { useState } from 'preact/hooks';
import type { Home, PlotView } from '../generated/protocol.ts';
import { Prices } from '../market/chart.tsx';
import { WalletOnly, useReview } from '../market/checkout.tsx';
import { Action, TextField } from '../market/fields.tsx';
import { NftDealings } from '../market/nft.tsx';
import { PageTitle } from '../market/pages.tsx';
import { DEED, traderName } from '../market/words.ts';
import { fromUnits } from '../money/amount.ts';
import { areaInfo } from '../net/content.ts';
import { COLORS } from '../net/newcomer.ts';
import { character, walletAddress } from '../net/session.ts';
import { Choice, Coins, Facts, Icon } from '../ui/parts.tsx';
import { useLoading } from '../ui/task.tsx';
import { loadWallets } from '../wallet/load.ts';
import { ColorChoice } from '../windows/character-editor.tsx';
import type { Design } from './deeds.ts';
import { HomePicture } from './pictures.tsx';
import { TIERS } from './site.ts';

const NAME_BYTES = 32;

function checked(design: Design) {
  const name = design.name.normalize('NFC').trim().replace(/\s+/g, ' ');
  if (!name) throw new Error('Give your home a name.');
  if (new TextEncoder().encode(name).length > NAME_BYTES)
    throw new Error(`That name is too long: there is room for ${NAME_BYTES} plain letters, and fewer of others.`);
  return { ...design, name };
}

function Purchase({ plot }: { plot: PlotView }) {
  const review = useReview();
  const { number, price } = plot;
  const errand = { title: `Buy plot ${number} for ${price} SELDA`, outcome: `Plot ${number} is yours.` };
  return (
    <WalletOnly>
      <p>The plot is yours for good, and all your characters share it. Build a home on it, or sell its deed on.</p>
      <button class="primary" onClick={() => review({ ...errand, plan: ({ deeds }) => deeds.buyPlot(plot) })}>
        Buy for <Coins amount={price} />
      </button>
    </WalletOnly>
  );
}

interface WorkProps {
  plot: PlotView;
  design: Design;
  change: (design: Design) => void;
}

function Work({ plot: { number, home }, design, change }: WorkProps) {
  const review = useReview();
  const costs = useLoading(async () => (await loadWallets()).deeds.homeCosts());
  const [next, cost] = [TIERS[home?.tier ?? 0]?.toLowerCase(), costs.value?.[home?.tier ?? 0]];
  const price = cost === undefined ? '' : ` for ${fromUnits(cost)} SELDA`;
  const set = (field: keyof Design) => (value: string) => change({ ...design, [field]: value });

  const submit = () => {
    const wanted = checked(design);
    review({
      title: home ? `Change ${home.name}` : `Build ${wanted.name}`,
      plan: ({ deeds }) => (home ? deeds.restyle(home, wanted) : deeds.build(number, wanted)),
      outcome: `${wanted.name} stands on plot ${number}.`,
    });
  };
  const upgrade = (built: Home, tier: string) =>
    review({
      title: `Make ${built.name} a ${tier}`,
      plan: ({ deeds }) => deeds.upgrade(built),
      outcome: `${built.name} is now a ${tier}.`,
    });
  return (
    <>
      <Action label={home ? 'Save name and colours' : `Build a cottage${price}`} submit={submit}>
        <TextField label="Name of the home" value={design.name} change={set('name')} />
        <ColorChoice legend="Roof" chosen={design.primaryColor} choose={set('primaryColor')} />
        <ColorChoice legend="Door and shutters" chosen={design.accentColor} choose={set('accentColor')} />
      </Action>
      {home && next && (
        <button onClick={() => upgrade(home, next)}>
          Upgrade to a {next}
          {price}
        </button>
      )}
    </>
  );
}

export function PlotPage({ plot, back }: { plot: PlotView; back: () => void }) {
  const { number, area, deed, holder, holderName, home, listing } = plot;
  const [tab, setTab] = useState('Home');
  const [draft, setDraft] = useState<Design | undefined>(undefined);
  const { primaryColor = COLORS.Crimson, accentColor = COLORS.Gold } = character.value ?? {};
  const design = draft ?? home ?? { name: '', primaryColor, accentColor };
  const isOwn = holder !== null && holder === walletAddress.value;
  const isWorking = isOwn && tab === 'Home' && !listing;
  const tabs = ['Home', 'Deed'].map((value) => ({ value, label: value }));
  return (
    <>
      <PageTitle back={back}>
        <Icon name="land" />
        Plot {number}
      </PageTitle>
      <div class="spread">
        <section class="well stack" aria-label="About it">
          <HomePicture home={isWorking ? { ...design, tier: home?.tier ?? 1 } : home} />
          <Facts
            of={{
              Area: areaInfo(area)?.name ?? area,
              Owner: deed ? <bdi>{holder ? traderName(holder, holderName) : 'Unknown'}</bdi> : 'Nobody yet',
              Home: home ? <bdi>{home.name}</bdi> : 'None yet',
              Size: home ? TIERS[home.tier - 1] : undefined,
            }}
          />
          {deed && !isWorking && (
            <>
              <p class="gold">Prices of all deeds</p>
              <Prices kind={DEED} />
            </>
          )}
        </section>
        <section class="stack" aria-label="Trade">
          {isOwn && <Choice legend="Your plot" kind="tabs" options={tabs} chosen={tab} choose={setTab} />}
          {!deed ? (
            <Purchase plot={plot} />
          ) : isWorking ? (
            <Work plot={plot} design={design} change={setDraft} />
          ) : isOwn && tab === 'Home' ? (
            <p class="dim">The deed is listed on the Exchange. Delist it to change the home.</p>
          ) : (
            <NftDealings goods={{ kind: DEED, name: `Deed to plot ${number}`, mint: deed }} />
          )}
        </section>
      </div>
    </>
  );
}
