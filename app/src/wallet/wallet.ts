// All that the interface needs of wallets and the chain. It is a chunk of its own: reach it through `loadWallets`.
export * as deeds from '../land/deeds.ts';
export * as exchange from '../market/exchange.ts';
export { DEVELOPMENT_WALLET } from './development.ts';
export { holdings, deposit } from './treasury.ts';
export { proveOwnership } from './sign-in.ts';
export { sendInstructions, sendPrepared } from './transact.ts';
export { wallets } from './wallets.ts';
