// The windows that have no button on a phone, the controls, and the ways out: to another character, a wallet or the title screen.
import { unpinned } from '../hud/dock.tsx';
import { leave, walletAddress } from '../net/session.ts';
import { touch } from '../ui/media.ts';
import { Facts, Icon } from '../ui/parts.tsx';
import { WINDOWS, closeWindow, openWindow } from './registry.ts';

const KEYS = {
  Walk: 'W A S D or arrows',
  Attack: 'Space or click',
  Dodge: 'Shift or right click',
  'Read a scroll': 'R',
  'Talk, gather': 'E',
  'Drink a potion': 'Q',
  Chat: 'Enter',
  'Close a window': 'Esc',
};
const TOUCHES = {
  Walk: 'Drag the stick',
  Attack: 'Hold the weapon button',
  'Dodge, read a scroll': 'Tap its button',
  'Talk, gather': 'Tap the prompt',
  'Drink a potion': 'Tap the potion',
};

export function Menu() {
  const signOut = () => {
    closeWindow();
    leave();
  };
  return (
    <>
      <div class="doors">
        {unpinned().map((name) => (
          <button key={name} class="entry" onClick={() => openWindow(name)}>
            <Icon name={WINDOWS[name].icon} />
            {WINDOWS[name].title}
          </button>
        ))}
      </div>
      <div class="well">
        <Facts of={touch.value ? TOUCHES : KEYS} />
      </div>
      <div class="doors">
        <button onClick={() => openWindow('characters')}>Characters</button>
        <button onClick={() => openWindow('land')}>Land map</button>
        <button onClick={() => openWindow('leaderboards')}>Leaderboards</button>
        {!walletAddress.value && <button onClick={() => openWindow('wallet')}>Connect wallet</button>}
        {!walletAddress.value && <button onClick={() => openWindow('handover')}>Play on another device</button>}
        <button onClick={signOut}>{walletAddress.value ? 'Sign out' : 'Back to the title'}</button>
      </div>
      <p class="dim">
        {walletAddress.value ? (
          <>
            Signed in as <span class="address">{walletAddress.value}</span>.
          </>
        ) : (
          'You are a guest: this browser remembers you.'
        )}
      </p>
      <p class="dim">Font: Jersey 10, by the Soft Type Project Authors, under the SIL Open Font License.</p>
    </>
  );
}
