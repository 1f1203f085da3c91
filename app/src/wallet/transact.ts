// Takes a transaction from a trial run, through the wallet's signature, to its confirmation.
//
// Wallets cannot simulate or send on every cluster, so they are only ever asked to sign.
import {
  type Address,
  type Base64EncodedWireTransaction,
  type BlockhashLifetimeConstraint,
  type Instruction,
  type Signature,
  address,
  appendTransactionMessageInstructions,
  compileTransaction,
  createSolanaRpc,
  createTransactionMessage,
  getBase64Decoder,
  getBase64Encoder,
  getSignatureFromTransaction,
  getTransactionDecoder,
  getTransactionEncoder,
  pipe,
  setTransactionMessageFeePayer,
  setTransactionMessageLifetimeUsingBlockhash,
} from '@solana/kit';
import { walletAddress } from '../net/session.ts';
import { explainFailure } from './failure.ts';
import { signAsPlayer } from './wallets.ts';

/** Told what is happening, in words for the player. */
export type Progress = (doing: string) => void;

const POLL_MS = 700;
const POLLS_PER_SEND = 3;

export const rpc = createSolanaRpc(`${location.origin}/rpc`);

/** Waits for a read of the chain, and puts its failure in plain words. */
export const read = <Answer>(request: { send(): Promise<Answer> }) =>
  request.send().catch((cause: unknown) => {
    throw new Error('Solana cannot be reached just now. Try again in a moment.', { cause });
  });

export function player() {
  if (!walletAddress.value) throw new Error('Connect a wallet first.');
  return address(walletAddress.value);
}

export function assemble(payer: Address, lifetime: BlockhashLifetimeConstraint, instructions: Instruction[]) {
  return pipe(
    createTransactionMessage({ version: 'legacy' }),
    (message) => setTransactionMessageFeePayer(payer, message),
    (message) => setTransactionMessageLifetimeUsingBlockhash(lifetime, message),
    (message) => appendTransactionMessageInstructions(instructions, message),
    (message) => new Uint8Array(getTransactionEncoder().encode(compileTransaction(message))),
  );
}

const toWire = (transaction: Uint8Array) => getBase64Decoder().decode(transaction) as Base64EncodedWireTransaction;

async function rehearse(transaction: Uint8Array, signed: boolean) {
  const { value } = await read(
    signed
      ? rpc.simulateTransaction(toWire(transaction), { encoding: 'base64', sigVerify: true })
      : rpc.simulateTransaction(toWire(transaction), { encoding: 'base64', replaceRecentBlockhash: true }),
  );
  if (value.err) throw new Error(explainFailure(value.err, value.logs ?? []));
}

/** A send that failed may still land, so only the signature's status and the block height decide. */
async function land(transaction: Uint8Array, signature: Signature, lastValidBlockHeight: bigint, progress: Progress) {
  const unknown = () => undefined;
  for (let poll = 0; ; poll++) {
    if (poll % POLLS_PER_SEND === 0)
      await rpc.sendTransaction(toWire(transaction), { encoding: 'base64', skipPreflight: true }).send().catch(unknown);
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    // The height is read first: no status after it has passed means that there never will be one.
    const height = await rpc.getBlockHeight().send().catch(unknown);
    const expired = height !== undefined && height > lastValidBlockHeight;
    const statuses = await rpc
      .getSignatureStatuses([signature], { searchTransactionHistory: expired })
      .send()
      .catch(unknown);
    const status = statuses?.value[0];
    progress(statuses ? 'Waiting for Solana to confirm…' : 'Solana cannot be reached. Still trying…');
    if (status?.confirmationStatus === 'confirmed' || status?.confirmationStatus === 'finalized') {
      if (!status.err) return;
      // A status has no logs, so another trial run is what puts the cause in words.
      await rehearse(transaction, false);
      throw new Error(explainFailure(status.err, []));
    }
    if (expired && statuses && !status) throw new Error(explainFailure('BlockhashNotFound', []));
  }
}

async function transact(unsigned: Uint8Array, progress: Progress) {
  progress('Checking the transaction…');
  await rehearse(unsigned, false);
  progress('Approve it in your wallet…');
  const signed = await signAsPlayer(unsigned);
  progress('Sending…');
  await rehearse(signed, true);
  // Whoever chose the signed blockhash, it expires no later than the newest one.
  const { value: newest } = await read(rpc.getLatestBlockhash({ commitment: 'processed' }));
  const signature = getSignatureFromTransaction(getTransactionDecoder().decode(signed));
  await land(signed, signature, newest.lastValidBlockHeight, progress);
  return signature;
}

/** Sends instructions whose only signer is the player. Resolves with the confirmed signature. */
export async function sendInstructions(instructions: Instruction[], progress: Progress) {
  const { value: lifetime } = await read(rpc.getLatestBlockhash());
  return transact(assemble(player(), lifetime, instructions), progress);
}

/** The same for a base64 transaction that the relay has prepared. */
export const sendPrepared = (transaction: string, progress: Progress) =>
  transact(new Uint8Array(getBase64Encoder().encode(transaction)), progress);
