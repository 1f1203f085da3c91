// Buys the cheapest listing of a kind, and prints the signature.
// tsx buy-floor.ts RPC_URL WEBSOCKET_URL KEYPAIR_FILE KIND MAXIMUM_IN_WHOLE_SELDA
import { readFile } from 'node:fs/promises';
import * as kit from '@solana/kit';
import { fetchConfig, findConfigPda, findListings, getListingBuyInstructionAsync } from '../src/index.ts';

const [rpcUrl, websocketUrl, keypairFile, kind, maximum] = process.argv.slice(2);
if (!rpcUrl || !websocketUrl || !keypairFile || !kind || !maximum) throw new Error('Five arguments are needed');
const rpc = kit.createSolanaRpc(rpcUrl);
const secret = Uint8Array.from(JSON.parse(await readFile(keypairFile, 'utf8')) as number[]);
const buyer = await kit.createKeyPairSignerFromBytes(secret);
const maxPrice = BigInt(maximum) * 1_000_000n;

const now = Date.now() / 1000;
const [floor] = (await findListings(rpc, { kind }))
  .map(({ data }) => data)
  .filter(({ expiresAt }) => expiresAt === 0n || expiresAt > now)
  .filter((listing) => listing.buyer === '11111111111111111111111111111111' && listing.price <= maxPrice)
  .sort((a, b) => Number(a.price - b.price));
if (!floor) throw new Error(`No ${kind} is listed at ${maximum} SELDA or less`);

const { seldaMint } = (await fetchConfig(rpc, (await findConfigPda())[0])).data;
const buy = await getListingBuyInstructionAsync({ buyer, seller: floor.seller, mint: floor.mint, seldaMint, maxPrice });

const { value: blockhash } = await rpc.getLatestBlockhash().send();
const transaction = await kit.pipe(
  kit.createTransactionMessage({ version: 0 }),
  (message) => kit.setTransactionMessageFeePayerSigner(buyer, message),
  (message) => kit.setTransactionMessageLifetimeUsingBlockhash(blockhash, message),
  (message) => kit.appendTransactionMessageInstruction(buy, message),
  (message) => kit.signTransactionMessageWithSigners(message),
);
kit.assertIsTransactionWithBlockhashLifetime(transaction);
const rpcSubscriptions = kit.createSolanaRpcSubscriptions(websocketUrl);
await kit.sendAndConfirmTransactionFactory({ rpc, rpcSubscriptions })(transaction, { commitment: 'confirmed' });
console.log(kit.getSignatureFromTransaction(transaction));
