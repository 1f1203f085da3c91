// The controls, and the ways out: to another character, a wallet or the title screen.
import { leave, walletAddress } from '../net/session.ts';
import { touch } from '../ui/media.ts';
import { Facts } from '../ui/parts.tsx';
import { closeWindow, openWindow } from './registry.ts';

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
      <div class="well">
        <Facts of={touch.value ? TOUCHES : KEYS} />
      </div>
      <button onClick={() => openWindow('characters')}>Characters</button>
      <button onClick={() => openWindow('land')}>Land map</button>
      <button onClick={() => openWindow('leaderboards')}>Leaderboards</button>
      {!walletAddress.value && <button onClick={() => openWindow('wallet')}>Connect wallet</button>}
      <button onClick={signOut}>{walletAddress.value ? 'Sign out' : 'Back to the title'}</button>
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
