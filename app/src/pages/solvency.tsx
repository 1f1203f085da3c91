// The public page that sets what the ledger owes against what the treasury holds.
import { render } from 'preact';
import type { Solvency } from '../generated/protocol.ts';
import { toUnits } from '../money/amount.ts';
import { downloadJson } from '../net/content.ts';
import { Loaded } from '../ui/task.tsx';
import { Frame, Selda, When, grouped, useRefreshed } from './frame.tsx';

const STALE_SECONDS = 5 * 60;
const BOOKS = {
  balances: ['Balances', 'What wallets can spend or claim in the game'],
  held: ['Held claims', 'Set aside until the operator has reviewed them'],
  unpaidVouchers: ['Unpaid vouchers', 'Claimed, and not yet paid out on chain'],
  uncreditedDeposits: ['Uncredited deposits', 'In the treasury, and not yet in a balance'],
} as const;

const isSome = (amount: string) => toUnits(amount) > 0n;

function Books({ books, owed }: Solvency) {
  return (
    <dl class="books">
      {Object.entries(BOOKS).map(([key, [name, meaning]]) => (
        <div key={key}>
          <dt>
            {name} <small>{meaning}</small>
          </dt>
          <dd>{grouped(books[key as keyof typeof BOOKS])}</dd>
        </div>
      ))}
      <div class="gold">
        <dt>Owed in all</dt>
        <dd>{grouped(owed)}</dd>
      </div>
    </dl>
  );
}

function Proof({ cluster, programId, seldaMint, treasuryAddress }: Solvency) {
  const url = { mainnet: 'mainnet-beta', localnet: 'localhost' }[cluster] ?? cluster;
  return (
    <>
      <p>Ask Solana itself what the treasury holds:</p>
      <code class="well address">
        spl-token balance --address {treasuryAddress} --url {url}
      </code>
      <p class="dim">
        That account holds the token <span class="address">{seldaMint}</span>, and belongs to the program{' '}
        <span class="address">{programId}</span>.
      </p>
      <p>
        What is owed comes from the operator’s ledger, and the chain cannot confirm it. Your own balance, as the Bank
        shows it, is part of it. The figures are also at <a href="/api/solvency">/api/solvency</a>.
      </p>
    </>
  );
}

function Statement(statement: Solvency) {
  const { at, slot, treasury, owed, surplus, shortfall, withdrawal, waiting } = statement;
  const isShort = isSome(shortfall);
  const figures = [
    ['The treasury holds', treasury],
    ['The ledger owes', owed],
    isShort ? ['Shortfall', shortfall] : ['Surplus', surplus],
  ] as const;
  return (
    <>
      <p class={`verdict ${isShort ? 'bad' : 'good'}`}>
        {isShort ? 'The treasury holds less than is owed.' : 'The treasury covers all that is owed.'}
      </p>
      <p class="dim">
        At finalized slot {slot}, read <When at={at} />.
      </p>
      {Date.now() / 1000 - at > STALE_SECONDS && (
        <p class="bad">This reading is old: the server has not been able to take a newer one.</p>
      )}
      <div class="figures">
        {figures.map(([name, amount]) => (
          <section key={name} class="well" aria-label={name}>
            <p class="dim">{name}</p>
            <Selda amount={amount} />
          </section>
        ))}
      </div>
      {isSome(withdrawal) && (
        <p class="well gold">
          The operator has announced a withdrawal of {grouped(withdrawal)} SELDA from the treasury
          {toUnits(withdrawal) > toUnits(surplus) ? ', which is more than the surplus.' : ', within the surplus.'}
        </p>
      )}
      <h2>What is owed, in SELDA</h2>
      <Books {...statement} />
      {isSome(waiting) && (
        <p class="dim">
          Another {grouped(waiting)} SELDA of guests’ earnings and prizes is waiting. It is not owed until the budgets
          release it.
        </p>
      )}
      <h2>Check it yourself</h2>
      <Proof {...statement} />
    </>
  );
}

async function read() {
  try {
    return await downloadJson<Solvency>('/api/solvency');
  } catch (cause) {
    throw new Error('The server has no reading of the treasury to show just now.', { cause });
  }
}

function Page() {
  return (
    <Frame title="Solvency">
      <Loaded from={useRefreshed(read, 15)}>{(statement) => <Statement {...statement} />}</Loaded>
    </Frame>
  );
}

render(<Page />, document.body);
