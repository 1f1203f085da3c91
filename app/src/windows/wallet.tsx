// Choosing a wallet and signing in with it.
import { useState } from 'preact/hooks';
import { account, returning, signIn } from '../net/session.ts';
import { touch } from '../ui/media.ts';
import { Loaded, Status, useLoading, useTask } from '../ui/task.tsx';
import { loadWallets } from '../wallet/load.ts';
import { closeWindow, shownWindow } from './registry.ts';

function GetPhantom() {
  const inPhantom = `https://phantom.app/ul/browse/${encodeURIComponent(location.href)}?ref=${encodeURIComponent(location.origin)}`;
  return (
    <div class="well stack">
      <p>
        {touch.value
          ? "On a phone, wallets work inside their own app's browser. A guest that you played here stays in this browser."
          : 'No wallet extension was found. Phantom is free: install it, create a wallet, then reload this page.'}
      </p>
      <a
        class="button"
        href={touch.value ? inPhantom : 'https://phantom.com/download'}
        target="_blank"
        rel="noreferrer"
      >
        {touch.value ? 'Open in Phantom' : 'Get Phantom'}
      </a>
    </div>
  );
}

export function ConnectWallet() {
  const chain = useLoading(loadWallets);
  const task = useTask();
  const [hardware, setHardware] = useState(false);
  return (
    <>
      <p>
        Signing in is free and moves nothing.
        {(account.value ?? returning() === 'guest') && ' Your guest character and earnings come with you.'}
      </p>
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
                    await signIn(await proveOwnership(wallet, hardware));
                    if (shownWindow.value === 'wallet') closeWindow();
                  })
                }
              >
                <img class="icon smooth" src={wallet.icon} alt="" />
                <span class="grow">{wallet.name}</span>
                {wallet.name === DEVELOPMENT_WALLET && <small>Built in, for this test chain</small>}
              </button>
            ))}
            {wallets.value.every(({ name }) => name === DEVELOPMENT_WALLET) ? (
              <GetPhantom />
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
