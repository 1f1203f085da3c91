// The windows that have no button on a phone, the controls, and the ways out: to another character, a wallet or the title screen.
import { unpinned } from '../hud/dock.tsx';
import { onPad, shortcut, walkingKeys } from '../input/keys.ts';
import { leave, walletAddress } from '../net/session.ts';
import { PAD_CONTROLS } from '../settings/window.tsx';
import { touch } from '../ui/media.ts';
import { Facts, Icon } from '../ui/parts.tsx';
import { WINDOWS, closeWindow, openWindow } from './registry.ts';

const OTHERS = ['land', 'leaderboards', 'characters', 'settings'] as const;

const keys = () => ({
  Walk: walkingKeys(),
  Attack: `${shortcut('attack')} or click`,
  Dodge: `${shortcut('dodge')} or right click`,
  'Read a scroll': shortcut('scroll'),
  'Talk, gather': shortcut('interact'),
  'Drink a potion': shortcut('potion'),
  Chat: shortcut('chat'),
  'Close a window': 'Esc',
});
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
        {[...unpinned(), ...OTHERS].map((name) => (
          <button key={name} class="entry" onClick={() => openWindow(name)}>
            <Icon name={WINDOWS[name].icon} />
            {name === 'land' ? 'Land map' : WINDOWS[name].title}
          </button>
        ))}
      </div>
      <div class="well">
        <Facts of={onPad.value ? PAD_CONTROLS : touch.value ? TOUCHES : keys()} />
      </div>
      <div class="doors">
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
