// The page before every wallet prompt: what will be paid, then the progress and the outcome.
import { type ComponentChildren, createContext } from 'preact';
import { useContext, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { SOL_DECIMALS, fromUnits, shortAddress, toUnits } from '../money/amount.ts';
import { claims } from '../money/claims.ts';
import { walletAddress } from '../net/session.ts';
import { Coins, Facts } from '../ui/parts.tsx';
import { Loaded, Status, useLoading, useTask } from '../ui/task.tsx';
import { toast } from '../ui/toasts.tsx';
import { loadWallets } from '../wallet/load.ts';
import { openWindow } from '../windows/registry.ts';
import type { Deal } from './deal.ts';
import { Covered, PageTitle } from './pages.tsx';
import { Shortfall, inSol } from './shortfall.tsx';

export interface Errand {
  title: string;
  plan: (chain: Awaited<ReturnType<typeof loadWallets>>) => Promise<Deal>;
  /** What to say once it is confirmed. */
  outcome: string;
}

const Review = createContext<(errand: Errand) => void>(() => undefined);

/** The way to put a transaction before the player, from anywhere within a `Till`. */
export const useReview = () => useContext(Review);

function Bill({ deal: { pay, get, spent, held, freed, note } }: { deal: Deal }) {
  return (
    <section class="well stack" aria-label="Cost">
      <Facts
        of={{
          'You pay': <Coins amount={fromUnits(pay)} />,
          'You get': get ? <Coins amount={fromUnits(get)} /> : undefined,
          'Fees and rent': inSol(spent),
          'Held until it closes': held ? inSol(held) : undefined,
          'Returned to you': freed ? inSol(freed) : undefined,
        }}
      />
      <p class="dim">{note} Your wallet may add a small priority fee.</p>
    </section>
  );
}

function Checkout({ errand: { title, plan, outcome }, close }: { errand: Errand; close: () => void }) {
  const task = useTask();
  const [signature, setSignature] = useState('');
  const claimed = claims.value.filter(({ status }) => status === 'confirmed').length;
  const planned = useLoading(async () => plan(await loadWallets()));
  const wallet = useLoading(async () => (await loadWallets()).holdings(), [claimed, signature]);
  const button = useRef<HTMLButtonElement>(null);
  const toppedUp = () => {
    wallet.reload();
    button.current?.focus();
  };
  const shown = useRef(true);
  useLayoutEffect(() => () => void (shown.current = false), []);

  const send = (deal: Deal) =>
    task.run(async (progress) => {
      setSignature(await deal.send(progress));
      if (!shown.current) toast(outcome, 'good');
      return outcome;
    });

  const payment = (deal: Deal, has: { selda: string; sol: string }) => {
    const [selda, sol] = [deal.pay - toUnits(has.selda), deal.needs - toUnits(has.sol, SOL_DECIMALS)];
    const isShort = !signature && !task.busy && (selda > 0n || sol > 0n);
    return (
      <>
        <p class="dim">
          Your wallet holds <Coins amount={has.selda} /> and {has.sol} SOL.
        </p>
        {isShort && <Shortfall selda={selda} sol={sol} done={toppedUp} />}
        <button
          ref={button}
          class="primary"
          aria-disabled={isShort || task.busy}
          onClick={() => (signature ? close() : !isShort && send(deal))}
        >
          {signature ? 'Done' : 'Confirm'}
        </button>
      </>
    );
  };

  return (
    <div class="stack checkout">
      <PageTitle back={signature ? undefined : close}>
        <bdi>{title}</bdi>
      </PageTitle>
      <Loaded from={planned}>
        {(deal) => (
          <>
            <Bill deal={deal} />
            <Loaded from={wallet}>{(has) => payment(deal, has)}</Loaded>
          </>
        )}
      </Loaded>
      <Status of={task} />
      {signature && (
        <p class="dim" title={signature}>
          Transaction {shortAddress(signature)}
        </p>
      )}
    </div>
  );
}

/** Wraps a window whose pages trade on chain. */
export function Till({ children }: { children: ComponentChildren }) {
  const [errand, setErrand] = useState<Errand | undefined>(undefined);
  return (
    <Review.Provider value={setErrand}>
      <Covered by={errand && <Checkout errand={errand} close={() => setErrand(undefined)} />}>{children}</Covered>
    </Review.Provider>
  );
}

/** Shows its children to a wallet, and to a guest the way to connect one. */
export function WalletOnly({ children }: { children: ComponentChildren }) {
  if (walletAddress.value) return <>{children}</>;
  return (
    <div class="empty">
      <p>Guests can look, but trading takes a wallet. You need no SOL to start.</p>
      <button class="primary" onClick={() => openWindow('wallet')}>
        Connect wallet
      </button>
    </div>
  );
}
