// Moving SELDA from the wallet back into the game.
import { signal } from '@preact/signals';
import { useState } from 'preact/hooks';
import { toUnits } from '../money/amount.ts';
import { on } from '../net/connection.ts';
import { AmountField, Form } from '../ui/parts.tsx';
import { Status, type Task, useTask } from '../ui/task.tsx';
import { toast } from '../ui/toasts.tsx';
import { loadWallets } from '../wallet/load.ts';

/** The signature of the deposit that was credited last. */
const credited = signal('');

on('deposit:credited', ({ amount, signature }) => {
  credited.value = signature;
  toast(`Your deposit of ${amount} SELDA has arrived.`, 'good');
});

export function Depositing({ held, done }: { held: string | undefined; done: () => void }) {
  const task = useTask();
  const [typed, setTyped] = useState('');
  const [sent, setSent] = useState<string | undefined>(undefined);

  const submit = () =>
    task.run(async (progress) => {
      setSent(undefined);
      const amount = toUnits(typed);
      if (amount === 0n) throw new Error('Deposit more than nothing.');
      if (held !== undefined && amount > toUnits(held)) throw new Error(`Your wallet holds only ${held} SELDA.`);
      setSent(await (await loadWallets()).deposit(amount, progress));
      setTyped('');
      done();
    });

  const outcome: Task['status'] =
    sent === credited.value
      ? { tone: 'good', text: 'Deposited.' }
      : { tone: 'good', text: 'Sent. It joins your balance once Solana has finalized it, usually within a minute.' };
  return (
    <Form submit={submit}>
      <AmountField label="SELDA to deposit" value={typed} most={held ?? ''} change={setTyped} />
      <p class="dim">Your wallet signs one transaction and pays the network a little SOL.</p>
      <button class="primary" aria-disabled={task.busy}>
        Deposit into the game
      </button>
      <Status of={sent ? { status: outcome } : task} />
    </Form>
  );
}
