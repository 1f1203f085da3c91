// Says when the connection is lost, the game is open elsewhere, the wallet has changed account, or an admin speaks.
import { effect, signal } from '@preact/signals';
import { shortAddress } from '../money/amount.ts';
import { on } from '../net/connection.ts';
import { account, leave, link, playHere, walletAddress } from '../net/session.ts';
import { Status, useTask } from '../ui/task.tsx';
import { toastFailure } from '../ui/toasts.tsx';
import { loadWallets, switchedTo } from '../wallet/load.ts';
import { closeWindow, openWindow } from '../windows/registry.ts';

// After a reload nothing else would be watching the wallet's account.
effect(() => {
  if (walletAddress.value) loadWallets().catch(toastFailure);
});
// An open window would cover the banner's buttons.
effect(() => {
  if (!account.value || link.value === 'displaced' || switchedTo.value) closeWindow();
});

/** The chat keeps it for longer. */
const ANNOUNCED_MS = 45_000;

const announcement = signal('');
on('announcement', ({ text }) => (announcement.value = text));
effect(() => {
  const timer = announcement.value ? setTimeout(() => (announcement.value = ''), ANNOUNCED_MS) : undefined;
  return () => clearTimeout(timer);
});

const Announcement = () => (
  <div class="banner announcement" role="alert">
    <p>
      <span class="gold">Announcement:</span> <bdi>{announcement.value}</bdi>
    </p>
    <button onClick={() => (announcement.value = '')}>Got it</button>
  </div>
);

function switchAccount() {
  leave();
  openWindow('wallet');
}

function Displaced() {
  const task = useTask();
  return (
    <div class="screen over">
      <div class="panel stack" role="alert">
        <p>You are playing in another window, or on another device.</p>
        <button class="primary" onClick={() => task.run(playHere)}>
          Play here instead
        </button>
        <button onClick={() => leave()}>Back to the title</button>
        <Status of={task} />
      </div>
    </div>
  );
}

export function Banner() {
  if (link.value === 'displaced') return <Displaced />;
  if (link.value === 'mending') {
    return (
      <div class="banner" role="alert">
        <p class="status busy">Connection lost. Reconnecting…</p>
      </div>
    );
  }
  if (!switchedTo.value) return announcement.value ? <Announcement /> : null;
  return (
    <div class="banner" role="alert">
      <p>Your wallet has switched to {shortAddress(switchedTo.value)}.</p>
      <button class="primary" onClick={switchAccount}>
        Sign in with it
      </button>
      <button onClick={() => (switchedTo.value = undefined)}>Stay as I am</button>
    </div>
  );
}
