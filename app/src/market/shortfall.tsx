// When the wallet holds too little for a deal: fills it from the balance in the game.
import { useState } from 'preact/hooks';
import type { ClaimTerms } from '../generated/protocol.ts';
import { SOL_DECIMALS, fromUnits, toUnits } from '../money/amount.ts';
import { claim, claims } from '../money/claims.ts';
import { SOL_LOT, buySol } from '../money/sol.ts';
import { ask } from '../net/connection.ts';
import { purse } from '../net/session.ts';
import { Loaded, Status, useLoading, useTask } from '../ui/task.tsx';

const ONE_SOL = toUnits('1', SOL_DECIMALS);

const divideUp = (amount: bigint, by: bigint) => (amount + by - 1n) / by;
export const inSol = (lamports: bigint) => `${fromUnits(lamports, SOL_DECIMALS)} SOL`;

function Unaffordable({ cost }: { cost: bigint }) {
  return (
    <p class="dim">
      Making that up takes {fromUnits(cost)} SELDA from your balance in the game, which is {purse.value.balance}.
    </p>
  );
}

function SolOffer({ short, terms, done }: { short: bigint; terms: ClaimTerms; done: () => void }) {
  const task = useTask();
  const lamports = divideUp(short, SOL_LOT) * SOL_LOT;
  const cost = divideUp(lamports * toUnits(terms.solPrice), ONE_SOL);
  const buy = () =>
    task.run(async (progress) => {
      progress('The SOL is on its way…');
      await buySol(lamports);
      done();
    });
  return (
    <div class="well stack">
      <p>Your wallet needs {inSol(short)} more, with the little that Solana makes it keep.</p>
      {lamports > toUnits(terms.solLeft, SOL_DECIMALS) ? (
        <p class="dim">The game can sell you only {terms.solLeft} SOL more today.</p>
      ) : cost > toUnits(purse.value.balance) && !task.status ? (
        <Unaffordable cost={cost} />
      ) : (
        <button aria-disabled={task.busy} onClick={buy}>
          Get {inSol(lamports)} {cost ? `for ${fromUnits(cost)} SELDA from my balance` : 'for free'}
        </button>
      )}
      <Status of={task} />
    </div>
  );
}

function ClaimOffer({ short, terms }: { short: bigint; terms: ClaimTerms }) {
  const task = useTask();
  const [key, setKey] = useState('');
  const [wanted, least] = [short + toUnits(terms.fee), toUnits(terms.minimum)];
  const amount = wanted > least ? wanted : least;
  const made = claims.value.find((one) => one.key === key);
  const send = () => task.run(async () => setKey((await claim(amount, 'relay')).key));
  const waits = made && ['voucher', 'held', 'forfeited'].includes(made.status) ? 'See the Bank.' : 'The SELDA is on its way…';
  return (
    <div class="well stack">
      <p>Your wallet needs {fromUnits(short)} SELDA more.</p>
      {made ? null : amount > toUnits(purse.value.balance) && !task.status ? (
        <Unaffordable cost={amount} />
      ) : (
        <button aria-disabled={task.busy} onClick={send}>
          Claim {fromUnits(amount)} SELDA from my balance
          {toUnits(terms.fee) > 0n && `, with a fee of ${terms.fee}`}
        </button>
      )}
      <Status of={made ? { status: { tone: 'busy', text: `${made.reason ?? ''} ${waits}` } } : task} />
    </div>
  );
}

export function Shortfall({ selda, sol, done }: { selda: bigint; sol: bigint; done: () => void }) {
  const terms = useLoading(() => ask({ type: 'claim:terms' }, 'claim:terms'));
  return (
    <Loaded from={terms}>
      {(now) => (
        <>
          {selda > 0n && <ClaimOffer key={String(selda)} short={selda} terms={now} />}
          {sol > 0n && <SolOffer short={sol} terms={now} done={done} />}
        </>
      )}
    </Loaded>
  );
}
