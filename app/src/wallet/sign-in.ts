// Sign In With Solana: turns the relay's challenge into a proof, in whichever way the wallet can sign.
import { LEGACY_MEMO_PROGRAM_ADDRESS_V3, getAddMemoInstruction } from '@solana-program/memo';
import { address, blockhash, getBase58Decoder, getBase64Decoder, getTransactionDecoder } from '@solana/kit';
import type { Proof } from '../generated/protocol.ts';
import type { Challenger } from './choice.tsx';
import { assemble } from './transact.ts';
import { type SolanaWallet, connect, prompted, signTransaction } from './wallets.ts';

/** No block has this hash, so a transaction that names it can never land. */
const NEVER = { blockhash: blockhash('1'.repeat(32)), lastValidBlockHeight: 0n };

const base58 = getBase58Decoder();

/** A hardware wallet cannot sign plain text, so with `hardware` it signs a memo of that text. */
export async function proveOwnership(wallet: SolanaWallet, hardware: boolean, challenge: Challenger): Promise<Proof> {
  const account = await connect(wallet);
  const { message, input } = await challenge(account.address);
  const { 'solana:signIn': signIn, 'solana:signMessage': signMessage } = wallet.features;

  if (signIn && !hardware) {
    const signed = await prompted(wallet, () => signIn.signIn(input));
    if (signed.account.address !== account.address)
      throw new Error(`The account in ${wallet.name} changed while you were signing in. Try again.`);
    return { wallet: account.address, message, signature: base58.decode(signed.signature) };
  }
  if (signMessage && !hardware) {
    const signed = await prompted(wallet, () =>
      signMessage.signMessage({ account, message: new TextEncoder().encode(message) }),
    );
    return { wallet: account.address, message, signature: base58.decode(signed.signature) };
  }
  const signer = address(account.address);
  // The version of the Memo program that hardware wallets know by name.
  const memo = getAddMemoInstruction({ memo: message }, { programAddress: LEGACY_MEMO_PROGRAM_ADDRESS_V3 });
  const signed = await signTransaction(wallet, account, assemble(signer, NEVER, [memo]));
  const signature = getTransactionDecoder().decode(signed).signatures[signer];
  if (!signature) throw new Error(`${wallet.name} did not sign with the account that it showed.`);
  return {
    wallet: account.address,
    message,
    signature: base58.decode(signature),
    transaction: getBase64Decoder().decode(signed),
  };
}
