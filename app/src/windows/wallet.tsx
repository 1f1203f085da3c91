// Choosing a wallet and signing in with it.
import type { Proof } from '../generated/protocol.ts';
import { ask } from '../net/connection.ts';
import { account, returning, signIn } from '../net/session.ts';
import { touch } from '../ui/media.ts';
import { Loaded } from '../ui/task.tsx';
import { WalletChoice } from '../wallet/choice.tsx';
import { chosenWallet } from '../wallet/load.ts';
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

const challenge = (wallet: string) => ask({ type: 'auth:challenge', wallet }, 'auth:challenge');

async function enter(proof: Proof, wallet: string) {
  chosenWallet.write(wallet);
  await signIn(proof);
  if (shownWindow.value === 'wallet') closeWindow();
}

export function ConnectWallet() {
  return (
    <>
      <p>
        Signing in is free and moves nothing.
        {(account.value ?? returning() === 'guest') && ' Your guest character and earnings come with you.'}
      </p>
      <WalletChoice challenge={challenge} signIn={enter}>
        <GetPhantom />
      </WalletChoice>
    </>
  );
}
