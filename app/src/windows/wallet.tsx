// Choosing a wallet and signing in with it.
import { useState } from 'preact/hooks';
import { account, returning, signIn } from '../net/session.ts';
import { touch } from '../ui/media.ts';
import { Loaded, Status, useLoading, useTask } from '../ui/task.tsx';
import { loadWallets } from '../wallet/load.ts';
import { inPhantom, useHandover } from './handover.tsx';
import { closeWindow, openWindow, shownWindow } from './registry.ts';

const Leave = ({ to, children }: { to: string; children: string }) => (
  <a class="button" href={to} target="_blank" rel="noreferrer">
    {children}
  </a>
);

const GuestIntoPhantom = () => (
  <Loaded from={useHandover()}>{({ url }) => <Leave to={inPhantom(url)}>Open in Phantom</Leave>}</Loaded>
);

function GetPhantom() {
  const isGuest = account.value?.wallet === null;
  return (
    <div class="well stack">
      <p>
        No wallet yet? A wallet is a free app that holds your SELDA. Install Phantom and create one, then{' '}
        {touch.value ? 'open the game inside it.' : 'reload this page.'} {isGuest && 'Your guest will be there.'}
      </p>
      <Leave to="https://phantom.com/download">Get Phantom</Leave>
      {touch.value && (isGuest ? <GuestIntoPhantom /> : <Leave to={inPhantom(location.href)}>Open in Phantom</Leave>)}
      {!touch.value && isGuest && <button onClick={() => openWindow('handover')}>My wallet is on my phone</button>}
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
                <span class="grow">
                  {wallet.name} {wallet.name === DEVELOPMENT_WALLET && <small>Built in, for this test chain</small>}
                </span>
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
