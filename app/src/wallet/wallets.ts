// Finds Wallet Standard wallets, keeps up with their accounts, and asks them to sign.
import { signal } from '@preact/signals';
import type {
  SolanaSignInFeature,
  SolanaSignMessageFeature,
  SolanaSignTransactionFeature,
} from '@solana/wallet-standard-features';
import { getWallets } from '@wallet-standard/app';
import type { IdentifierString, Wallet, WalletAccount } from '@wallet-standard/base';
import type { StandardConnectFeature, StandardEventsFeature } from '@wallet-standard/features';
import { shortAddress } from '../money/amount.ts';
import { config } from '../net/content.ts';
import { walletAddress } from '../net/session.ts';
import { DEVELOPMENT_WALLET, developmentWallet } from './development.ts';
import { chosenWallet, switchedTo } from './load.ts';

export interface SolanaWallet extends Wallet {
  readonly features: StandardConnectFeature &
    SolanaSignTransactionFeature &
    Partial<StandardEventsFeature & SolanaSignInFeature & SolanaSignMessageFeature>;
}

const USER_REJECTED = 4001;

const registry = getWallets();
const watched = new WeakSet<Wallet>();
const isUsable = (wallet: Wallet): wallet is SolanaWallet =>
  'standard:connect' in wallet.features && 'solana:signTransaction' in wallet.features;
const rank = ({ name }: Wallet) => Number(name === DEVELOPMENT_WALLET) - Number(name === 'Phantom');

/** Phantom first. */
export const wallets = signal<SolanaWallet[]>([]);

function noticeAccounts(wallet: Wallet, accounts: readonly WalletAccount[]) {
  const playing = walletAddress.value;
  if (!playing || wallet.name !== chosenWallet.read()) return;
  // A locked wallet shows no account. Play goes on, and the next signature asks to unlock it.
  switchedTo.value = accounts.some(({ address }) => address === playing) ? undefined : accounts[0]?.address;
}

function survey() {
  wallets.value = registry
    .get()
    .filter(isUsable)
    .sort((a, b) => rank(a) - rank(b));
  for (const wallet of wallets.value.filter((found) => !watched.has(found))) {
    watched.add(wallet);
    wallet.features['standard:events']?.on('change', ({ accounts }) => {
      if (accounts) noticeAccounts(wallet, accounts);
    });
  }
}

registry.on('register', survey);
registry.on('unregister', survey);
// Its keys need Web Crypto, which browsers keep to https and loopback.
if (config.faucet && isSecureContext) registry.register(developmentWallet());
survey();

/** Waits for a wallet's prompt, and puts its failure in plain words. */
export async function prompted<Answer>(wallet: Wallet, prompt: () => Promise<readonly Answer[]>) {
  let answers;
  try {
    answers = await prompt();
  } catch (cause) {
    const { code, message = 'no reason given' } = Object(cause) as { code?: number; message?: string };
    const declined = code === USER_REJECTED || /reject|declin|denied|cancel/i.test(message);
    throw new Error(
      declined ? `You declined in ${wallet.name}. Nothing was signed.` : `${wallet.name} could not do that: ${message}`,
      { cause },
    );
  }
  const [answer] = answers;
  if (!answer) throw new Error(`${wallet.name} gave no answer. Unlock it and try again.`);
  return answer;
}

/** The account that the wallet shows; `wanted`, if that is among several. */
export function connect(wallet: SolanaWallet, wanted?: string) {
  return prompted(wallet, async () => {
    const { accounts } = await wallet.features['standard:connect'].connect();
    const found = accounts.find(({ address }) => address === wanted);
    return found ? [found] : accounts;
  });
}

export async function signTransaction(wallet: SolanaWallet, account: WalletAccount, transaction: Uint8Array) {
  const ours: IdentifierString = `solana:${config.cluster.replace('-beta', '')}`;
  const chain = wallet.chains.includes(ours) ? ours : undefined;
  const { signedTransaction } = await prompted(wallet, () =>
    wallet.features['solana:signTransaction'].signTransaction({ account, transaction, chain }),
  );
  return signedTransaction;
}

/** Has the wallet that is playing sign. What comes back may hold instructions that the wallet added. */
export async function signAsPlayer(transaction: Uint8Array) {
  const playing = walletAddress.value;
  const wallet = wallets.value.find(({ name }) => name === chosenWallet.read());
  if (!playing || !wallet)
    throw new Error('The wallet that you signed in with is not in this browser. Sign out, then connect it again.');
  const account = wallet.accounts.find(({ address }) => address === playing) ?? (await connect(wallet, playing));
  if (account.address !== playing) {
    throw new Error(
      `${wallet.name} shows ${shortAddress(account.address)}, but you are playing as ${shortAddress(playing)}. Switch back to that account.`,
    );
  }
  return signTransaction(wallet, account, transaction);
}
