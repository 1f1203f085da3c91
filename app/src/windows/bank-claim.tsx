// Claiming SELDA to the wallet, and how each claim stands.
import { useState } from 'preact/hooks';
import type { Claim, ClaimTerms, Delivery } from '../generated/protocol.ts';
import { brief, shortAddress, toUnits } from '../money/amount.ts';
import { claim, claims, received, renew } from '../money/claims.ts';
import { renewal } from '../money/waiting.tsx';
import { ask } from '../net/connection.ts';
import { purse } from '../net/session.ts';
import { AmountField, Choice, Coins, Facts, Form } from '../ui/parts.tsx';
import { Loaded, Status, type Task, useLoading, useTask } from '../ui/task.tsx';
import { loadWallets } from '../wallet/load.ts';

const CONFIRMED_SHOWN = 3;

const DELIVERIES: { value: Delivery; label: string }[] = [
  { value: 'relay', label: 'Deliver it to me (needs no SOL)' },
  { value: 'player', label: 'Send it myself (costs a little SOL)' },
];

const STANDING = {
  pending: 'On its way…',
  voucher: 'Not sent yet',
  confirmed: 'Confirmed',
  held: 'Under review',
  forfeited: 'Refused',
};

async function sendMyself({ transaction }: Claim, progress: (doing: string) => void) {
  if (transaction) await (await loadWallets()).sendPrepared(transaction, progress);
}

function History({ task }: { task: Task }) {
  const confirmed = claims.value.filter(({ status }) => status === 'confirmed');
  const shown = [...claims.value.filter((one) => !confirmed.includes(one)), ...confirmed.slice(0, CONFIRMED_SHOWN)];
  return (
    <ul class="list" aria-label="Claims" aria-live="polite">
      {shown.map((one) => (
        <li key={one.key}>
          <Coins amount={received(one)} />
          <div class="grow">
            <p class={`status ${one.status === 'confirmed' ? 'good' : one.status === 'pending' ? 'busy' : ''}`}>
              {STANDING[one.status]}
            </p>
            {one.reason && <p class="dim">{one.reason}</p>}
          </div>
          {one.status === 'voucher' && (
            <>
              <button onClick={() => task.run(async (progress) => sendMyself(await renew(one, 'player'), progress))}>
                Send
              </button>
              <button onClick={() => task.run(() => renew(one, 'relay'))}>Deliver it</button>
            </>
          )}
          {one.signature && (
            <span class="dim" title={`Transaction ${one.signature}`}>
              {shortAddress(one.signature)}
            </span>
          )}
        </li>
      ))}
    </ul>
  );
}

function ClaimForm({ terms }: { terms: ClaimTerms }) {
  const task = useTask();
  const [typed, setTyped] = useState<string | undefined>(undefined);
  const [delivery, setDelivery] = useState<Delivery>('relay');
  const { balance } = purse.value;
  const amount = typed ?? (toUnits(balance) ? balance : '');
  const fee = delivery === 'relay' && toUnits(terms.fee) > 0n ? `${terms.fee} SELDA, for account rent` : 'None';

  const submit = () =>
    task.run(async (progress) => {
      const made = await claim(toUnits(amount), delivery);
      setTyped('');
      if (delivery === 'player') await sendMyself(made, progress);
    });

  return (
    <>
      <Form submit={submit}>
        <AmountField label="SELDA to claim" value={amount} most={balance} change={setTyped} />
        <Choice legend="Delivery" kind="options" options={DELIVERIES} chosen={delivery} choose={setDelivery} />
        <Facts
          of={{
            'Smallest claim': `${terms.minimum} SELDA`,
            Fee: fee,
            'Left to earn today': `${brief(terms.budgetLeft)} SELDA`,
            'That budget renews at': renewal(),
          }}
        />
        <button class="primary" aria-disabled={task.busy}>
          Claim to my wallet
        </button>
      </Form>
      <Status of={task} />
      <History task={task} />
    </>
  );
}

export function Claiming() {
  const confirmed = claims.value.filter(({ status }) => status === 'confirmed').length;
  const terms = useLoading(() => ask({ type: 'claim:terms' }, 'claim:terms'), [confirmed]);
  return <Loaded from={terms}>{(now) => <ClaimForm terms={now} />}</Loaded>;
}
