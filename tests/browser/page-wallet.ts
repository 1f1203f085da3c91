// The half of the test wallet that runs in the page: it registers through Wallet Standard, and passes each request on.
import type { SolanaSignInInput } from '@solana/wallet-standard-features';

export interface Profile {
  name: string;
  /** The features that it has beyond connecting and signing transactions. */
  signs: ('solana:signIn' | 'solana:signMessage')[];
}

export type WalletCall =
  | { method: 'connect' }
  | { method: 'signIn'; input: SolanaSignInInput }
  | { method: 'signMessage' | 'signTransaction'; bytes: number[] };

export type WalletAnswer =
  { declined: true } | { address: string; publicKey: number[]; signed: number[]; signature: number[] };

declare global {
  function askTestWallet(call: WalletCall): Promise<WalletAnswer>;
}

/** Its source is sent to the page, so it can use nothing outside itself. */
export function registerInPage({ name, signs }: Profile) {
  const chains = ['solana:mainnet', 'solana:localnet'];
  const listeners = new Set<(change: object) => void>();
  const accounts: object[] = [];

  const call = async (request: WalletCall) => {
    const answer = await askTestWallet(request);
    if ('declined' in answer) throw Object.assign(new Error('User rejected the request.'), { code: 4001 });
    const account = { address: answer.address, publicKey: Uint8Array.from(answer.publicKey), chains, features: [] };
    const signed = Uint8Array.from(answer.signed);
    return { account, signedMessage: signed, signedTransaction: signed, signature: Uint8Array.from(answer.signature) };
  };
  const show = (...shown: object[]) => {
    accounts.splice(0, 1, ...shown);
    listeners.forEach((listener) => listener({ accounts }));
    return { accounts };
  };
  const connect = async () => show((await call({ method: 'connect' })).account);
  const optional = {
    'solana:signIn': { signIn: async (input: SolanaSignInInput) => [await call({ method: 'signIn', input })] },
    'solana:signMessage': {
      signMessage: async ({ message }: { message: Uint8Array }) => [
        await call({ method: 'signMessage', bytes: [...message] }),
      ],
    },
  };
  const features = {
    'standard:connect': { connect },
    'standard:events': { on: (_: string, listener: (change: object) => void) => listeners.add(listener) },
    'solana:signTransaction': {
      signTransaction: async ({ transaction }: { transaction: Uint8Array }) => [
        await call({ method: 'signTransaction', bytes: [...transaction] }),
      ],
    },
    ...Object.fromEntries(signs.map((feature) => [feature, optional[feature]])),
  };
  const icon = `data:image/svg+xml;base64,${btoa('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1" fill="#ab9ff2"/></svg>')}`;

  addEventListener('test-wallet:switch', () => void connect());
  addEventListener('test-wallet:lock', () => show());
  addEventListener('wallet-standard:app-ready', (event) => {
    (event as CustomEvent<{ register(wallet: object): void }>).detail.register({
      version: '1.0.0',
      name,
      icon,
      chains,
      accounts,
      features,
    });
  });
}
