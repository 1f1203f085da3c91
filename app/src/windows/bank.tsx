// The bank: SELDA in the game beside SELDA in the wallet, and the ways between them.
import { useState } from 'preact/hooks';
import { brief, fromUnits, shortAddress, toUnits } from '../money/amount.ts';
import { claims } from '../money/claims.ts';
import { Waiting } from '../money/waiting.tsx';
import { ask } from '../net/connection.ts';
import { config } from '../net/content.ts';
import { purse, walletAddress } from '../net/session.ts';
import { Choice, Coins } from '../ui/parts.tsx';
import { Status, useLoading, useTask } from '../ui/task.tsx';
import { loadWallets } from '../wallet/load.ts';
import { Claiming } from './bank-claim.tsx';
import { Depositing } from './bank-deposit.tsx';
import { ConnectWallet } from './wallet.tsx';

function Faucet({ done }: { done: () => void }) {
  const task = useTask();
  const draw = async () => {
    const { amount } = await ask({ type: 'faucet' }, 'faucet:result');
    done();
    return `The faucet sent ${amount} SELDA and some SOL to your wallet.`;
  };
  return (
    <>
      <p>This is a test chain, where nothing has value. The faucet puts SELDA and SOL straight into your wallet.</p>
      <button class="primary" onClick={() => task.run(draw)}>
        Get test SELDA and SOL
      </button>
      <Status of={task} />
    </>
  );
}

const SolvencyLink = () => (
  <a class="dim" href="/solvency" target="_blank">
    See what the treasury holds and owes
  </a>
);

function Accounts({ wallet }: { wallet: string }) {
  const [tab, setTab] = useState('Claim');
  const confirmed = claims.value.filter(({ status }) => status === 'confirmed').length;
  const held = useLoading(async () => (await loadWallets()).holdings(), [confirmed]);
  const { balance, waiting } = purse.value;
  const reviewed = claims.value.reduce((sum, one) => sum + (one.status === 'held' ? toUnits(one.amount) : 0n), 0n);
  const tabs = ['Claim', 'Deposit', ...(config.faucet ? ['Faucet'] : [])];
  return (
    <>
      <div class="balances">
        <section class="well" aria-label="In the game">
          <p class="dim">In the game</p>
          <Coins amount={balance} />
          {toUnits(waiting) > 0n && <p class="dim">{brief(waiting)} more is waiting</p>}
          {reviewed > 0n && <p class="gold">{brief(fromUnits(reviewed))} under review</p>}
        </section>
        <section class="well" aria-label="In your wallet">
          <p class="dim" title={wallet}>
            Wallet {shortAddress(wallet)}
          </p>
          {held.value && <Coins amount={held.value.selda} />}
          <p class={held.failure ? 'bad' : 'dim'}>
            {held.value ? `${held.value.sol} SOL` : (held.failure ?? 'Loading…')}
          </p>
          {held.failure && <button onClick={held.reload}>Try again</button>}
        </section>
      </div>
      <Waiting />
      <Choice
        legend="Business"
        kind="tabs"
        options={tabs.map((value) => ({ value, label: value }))}
        chosen={tab}
        choose={setTab}
      />
      {tab === 'Claim' && <Claiming />}
      {tab === 'Deposit' && <Depositing held={held.value?.selda} done={held.reload} />}
      {tab === 'Faucet' && <Faucet done={held.reload} />}
      <SolvencyLink />
    </>
  );
}

export function Bank() {
  if (walletAddress.value) return <Accounts wallet={walletAddress.value} />;
  return (
    <>
      <p class="well">
        You have <Coins amount={brief(purse.value.balance)} /> as a guest. Connect a Solana wallet to claim what you
        earn. You need no SOL, and there is no hurry: it keeps while you play on.
      </p>
      <ConnectWallet />
      <SolvencyLink />
    </>
  );
}
