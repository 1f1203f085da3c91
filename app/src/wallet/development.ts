// A wallet inside the page, for a localnet: it signs without asking and keeps its key in the browser, unprotected.
import {
  createKeyPairSignerFromPrivateKeyBytes,
  getBase58Decoder,
  getBase58Encoder,
  getTransactionDecoder,
  getTransactionEncoder,
  partiallySignTransaction,
  signBytes,
} from '@solana/kit';
import type { WalletAccount } from '@wallet-standard/base';
import { stored } from '../net/stored.ts';
import type { SolanaWallet } from './wallets.ts';

export const DEVELOPMENT_WALLET = 'Development wallet';

const CHAINS = ['solana:localnet'] as const;
const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8" shape-rendering="crispEdges">
<path fill="#4f9d4a" d="M0 0h8v8H0z"/><path fill="#fff4d6" d="M1 2h1v1h1v1H2v1H1zM4 5h3v1H4z"/></svg>`;

const secret = stored<string>('localStorage', 'selda.development-wallet');

function signer() {
  const seed = secret.read() ?? getBase58Decoder().decode(crypto.getRandomValues(new Uint8Array(32)));
  secret.write(seed);
  return createKeyPairSignerFromPrivateKeyBytes(getBase58Encoder().encode(seed));
}

export function developmentWallet(): SolanaWallet {
  const accounts: WalletAccount[] = [];
  return {
    version: '1.0.0',
    name: DEVELOPMENT_WALLET,
    icon: `data:image/svg+xml;base64,${btoa(ICON)}`,
    chains: CHAINS,
    accounts,
    features: {
      'standard:connect': {
        version: '1.0.0',
        async connect() {
          const { address } = await signer();
          accounts[0] = {
            address,
            publicKey: getBase58Encoder().encode(address),
            chains: CHAINS,
            features: ['solana:signMessage', 'solana:signTransaction'],
          };
          return { accounts };
        },
      },
      'solana:signMessage': {
        version: '1.0.0',
        async signMessage(...inputs) {
          const { keyPair } = await signer();
          return Promise.all(
            inputs.map(async ({ message }) => ({
              signedMessage: message,
              signature: await signBytes(keyPair.privateKey, message),
            })),
          );
        },
      },
      'solana:signTransaction': {
        version: '1.0.0',
        supportedTransactionVersions: ['legacy', 0],
        async signTransaction(...inputs) {
          const { keyPair } = await signer();
          const signed = await Promise.all(
            inputs.map(({ transaction }) =>
              partiallySignTransaction([keyPair], getTransactionDecoder().decode(transaction)),
            ),
          );
          return signed.map((transaction) => ({
            signedTransaction: new Uint8Array(getTransactionEncoder().encode(transaction)),
          }));
        },
      },
    },
  };
}
