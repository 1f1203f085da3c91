// The admin page: a wallet's sign-in, then the lists and the actions.
import { render } from 'preact';
import { useState } from 'preact/hooks';
import { shortAddress } from '../../money/amount.ts';
import { loadContent } from '../../net/content.ts';
import { Choice } from '../../ui/parts.tsx';
import { Loaded, Status, useLoading, useTask } from '../../ui/task.tsx';
import { WalletChoice } from '../../wallet/choice.tsx';
import { Frame } from '../frame.tsx';
import { Charts } from './charts.tsx';
import { challenge, done, farewell, session, signIn, signOut } from './desk.ts';
import { Held, Online, Record, Reports, Sanctions } from './lists.tsx';
import { OrderButton, OrderDialog } from './order.tsx';

const TABS = { Online, 'Held claims': Held, Reports, Sanctions, Charts, Record };
const ANYTIME = ['announce', 'mute', 'ban', 'grant', 'give', 'end-season'] as const;

type Tab = keyof typeof TABS;

function Door() {
  return (
    <Frame title="Admin">
      <p>Sign in with a wallet that is an admin of this world. Signing in is free and moves nothing.</p>
      <Status of={{ status: { tone: 'bad', text: farewell.value } }} />
      <Loaded from={useLoading(() => loadContent().then(() => true))}>
        {() => (
          <WalletChoice challenge={challenge} signIn={signIn}>
            <p class="dim">No wallet extension was found in this browser.</p>
          </WalletChoice>
        )}
      </Loaded>
    </Frame>
  );
}

function Desk({ wallet }: { wallet: string }) {
  const [tab, setTab] = useState<Tab>('Online');
  const task = useTask();
  const Shown = TABS[tab];
  const tabs = (Object.keys(TABS) as Tab[]).map((value) => ({ value, label: value }));
  const leave = (
    <button title={wallet} onClick={() => task.run(() => signOut().catch(() => undefined))}>
      Sign out {shortAddress(wallet)}
    </button>
  );
  return (
    <Frame title="Admin" aside={leave}>
      <div class="actions" role="group" aria-label="Actions">
        {ANYTIME.map((action) => (
          <OrderButton key={action} action={action} />
        ))}
      </div>
      <Status of={{ status: done.value && { tone: 'good', text: done.value.what } }} />
      <Choice legend="Section" kind="tabs" options={tabs} chosen={tab} choose={setTab} />
      <Shown />
      <OrderDialog />
    </Frame>
  );
}

const Page = () => (session.value ? <Desk wallet={session.value.wallet} /> : <Door />);

render(<Page />, document.body);
