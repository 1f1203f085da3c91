// What a transaction will cost, worked out before any wallet is asked. Part of the wallet chunk.
import { TOKEN_PROGRAM_ADDRESS, findAssociatedTokenPda, getMintSize, getTokenSize } from '@solana-program/token';
import { type Address, type Instruction, address, createNoopSigner } from '@solana/kit';
import { fetchConfig, findConfigPda, getNftSize } from '../../../clients/typescript/src/index.ts';
import { config } from '../net/content.ts';
import { type Progress, player, read, rpc, sendInstructions } from '../wallet/transact.ts';

/** SELDA is in millionths, and SOL in lamports. */
interface Terms {
  /** SELDA that leaves the wallet. */
  pay: bigint;
  /** SELDA that reaches it. */
  get: bigint;
  /** SOL for fees, and for the rent of accounts that stay. */
  spent: bigint;
  /** SOL that an order holds while it is open. */
  held: bigint;
  /** SOL that a closing order gives back. */
  freed: bigint;
  /** SOL that is advanced for the other side, and repaid within the transaction. */
  advanced: bigint;
  note: string;
}

export interface Deal extends Terms {
  /** The SOL that the wallet must hold beforehand. */
  needs: bigint;
  /** Resolves with the confirmed signature. */
  send(progress: Progress): Promise<string>;
}

export const SIGNATURE_FEE = 5000n;
/** A wallet may add a priority fee. */
const PRIORITY_ROOM = 200_000n;
/** Metaplex's metadata and master edition, and its charge for them. */
const METAPLEX = { bytes: [607, 20], fee: 10_000_000n };

const rents = new Map<number, bigint>();

export const program = () => ({ programAddress: address(config.programId) });
export const seldaMint = () => address(config.seldaMint);
export const signer = () => createNoopSigner(player());

export async function settings() {
  const [at] = await findConfigPda(program());
  return (await read({ send: () => fetchConfig(rpc, at) })).data.settings;
}

/** The rent of accounts of these sizes, together. */
export async function rent(...sizes: number[]) {
  const each = sizes.map(async (size) => {
    const lamports = rents.get(size) ?? (await read(rpc.getMinimumBalanceForRentExemption(BigInt(size))));
    rents.set(size, lamports);
    return lamports;
  });
  return (await Promise.all(each)).reduce((sum, lamports) => sum + lamports, 0n);
}

export const nftCost = async () =>
  METAPLEX.fee + (await rent(getMintSize(), getTokenSize(), getNftSize(), ...METAPLEX.bytes));

/** The rent of a wallet's account for a token, unless it has one already. */
export async function opening(owner: Address, mint: Address) {
  const [account] = await findAssociatedTokenPda({ owner, mint, tokenProgram: TOKEN_PROGRAM_ADDRESS });
  const { value } = await read(rpc.getAccountInfo(account, { encoding: 'base64' }));
  return value?.owner === TOKEN_PROGRAM_ADDRESS ? 0n : rent(getTokenSize());
}

export async function deal(given: Partial<Terms>, work: Instruction[] | Deal['send']): Promise<Deal> {
  const terms = { pay: 0n, get: 0n, held: 0n, freed: 0n, advanced: 0n, note: '', ...given };
  const spent = (given.spent ?? 0n) + SIGNATURE_FEE;
  return {
    ...terms,
    spent,
    // Solana refuses to leave a wallet with less than an empty account's rent.
    needs: spent + terms.held + terms.advanced + PRIORITY_ROOM + (await rent(0)),
    send: Array.isArray(work) ? (progress) => sendInstructions(work, progress) : work,
  };
}
