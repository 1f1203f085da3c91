// The wallets of this browser, each a button that signs in with it.
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { Proof } from '../generated/protocol.ts';
import type { NoticeOf } from '../net/connection.ts';
import { Loaded, Status, useLoading, useTask } from '../ui/task.tsx';
import { loadWallets } from './load.ts';

export type Challenger = (address: string) => Promise<NoticeOf<'auth:challenge'>>;

interface Props {
  challenge: Challenger;
  /** `wallet` is the name of the one that signed. */
  signIn: (proof: Proof, wallet: string) => Promise<unknown>;
  /** What shows when no wallet is installed. */
  children: ComponentChildren;
}

export function WalletChoice({ challenge, signIn, children }: Props) {
  const chain = useLoading(loadWallets);
  const task = useTask();
  const [hardware, setHardware] = useState(false);
  return (
    <>
      <Loaded from={chain}>
        {({ wallets, proveOwnership, DEVELOPMENT_WALLET }) => (
          <>
            {wallets.value.map((wallet) => (
              <button
                key={wallet.name}
                class="entry"
                aria-disabled={task.busy}
                onClick={() =>
                  task.run(async (progress) => {
                    progress(`Approve the request in ${wallet.name}…`);
                    await signIn(await proveOwnership(wallet, hardware, challenge), wallet.name);
                  })
                }
              >
                <img class="icon smooth" src={wallet.icon} alt="" />
                <span class="grow">
                  {wallet.name} {wallet.name === DEVELOPMENT_WALLET && <small>Built in, for this test chain</small>}
                </span>
              </button>
            ))}
            {wallets.value.every(({ name }) => name === DEVELOPMENT_WALLET) ? (
              children
            ) : (
              <label class="check">
                <input type="checkbox" checked={hardware} onChange={() => setHardware(!hardware)} />
                My account is on a hardware wallet
              </label>
            )}
            {hardware && (
              <p class="dim">
                You will sign a memo transaction that can never be sent and costs nothing. Your wallet may warn that it
                cannot simulate it.
              </p>
            )}
          </>
        )}
      </Loaded>
      <Status of={task} />
    </>
  );
}
