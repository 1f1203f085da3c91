// The one way into the wallet chunk, and the little wallet state that the interface shows before it has loaded.
import { effect, signal } from '@preact/signals';
import { walletAddress } from '../net/session.ts';
import { stored } from '../net/stored.ts';

/** The name of the wallet that this tab signed in with. */
export const chosenWallet = stored<string>('sessionStorage', 'selda.wallet');

/** Set while the wallet shows another account than the one that is playing. */
export const switchedTo = signal<string | undefined>(undefined);

effect(() => {
  if (!walletAddress.value) switchedTo.value = undefined;
});

export const loadWallets = () =>
  import('./wallet.ts').catch((cause: unknown) => {
    throw new Error('The wallet part of the game did not load. Check your connection, then reload the page.', {
      cause,
    });
  });
