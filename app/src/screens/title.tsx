// The title screen: one click to play, or a wallet to sign in with.
import { spriteUrl } from '../art/sheets.ts';
import { shortAddress } from '../money/amount.ts';
import { account, dropHandover, farewell, handover, leave, play, returning } from '../net/session.ts';
import { invitedBy } from '../party/link.tsx';
import { Status, useTask } from '../ui/task.tsx';
import { openWindow } from '../windows/registry.ts';

export function Logo() {
  return (
    <h1>
      <img class="logo" src={spriteUrl('logo.png')} alt="Selda" />
    </h1>
  );
}

function welcome(who: string | undefined) {
  if (handover.value)
    return `Continue as the guest from your link${who === 'guest' ? '. This browser will forget the guest that it has now.' : ''}`;
  if (who === undefined) return 'No wallet or sign-up needed';
  return who === 'guest' ? 'Welcome back, guest' : `Continue as ${shortAddress(who)}`;
}

export function Title() {
  const task = useTask();
  const who = returning();

  const connect = () => {
    if (account.value) leave();
    openWindow('wallet');
  };

  return (
    <main class="screen title">
      <Logo />
      <p class="motto">Fight, gather and trade with friends. What you earn is yours.</p>
      <div class="panel stack">
        {invitedBy.value && <p class="gold">A friend’s party awaits you</p>}
        <button class="primary large" onClick={() => task.run(play)}>
          Play
        </button>
        <p class="dim">{welcome(who)}</p>
        {handover.value ? (
          who && <button onClick={dropHandover}>Ignore the link</button>
        ) : (
          <button onClick={connect}>Connect wallet</button>
        )}
        <button onClick={() => openWindow('settings')}>Settings</button>
        <Status of={task.status || !farewell.value ? task : { status: { tone: 'bad', text: farewell.value } }} />
      </div>
    </main>
  );
}
