// What the player's wallet holds, and depositing SELDA from it into the treasury.
import { TOKEN_PROGRAM_ADDRESS, fetchMaybeToken, findAssociatedTokenPda } from '@solana-program/token';
import { address, createNoopSigner } from '@solana/kit';
import { getDepositInstructionAsync } from '../../../clients/typescript/src/index.ts';
import { SOL_DECIMALS, fromUnits } from '../money/amount.ts';
import { config } from '../net/content.ts';
import { type Progress, player, read, rpc, sendInstructions } from './transact.ts';

export async function holdings() {
  const [purse] = await findAssociatedTokenPda({
    owner: player(),
    mint: address(config.seldaMint),
    tokenProgram: TOKEN_PROGRAM_ADDRESS,
  });
  const [token, lamports] = await Promise.all([
    read({ send: () => fetchMaybeToken(rpc, purse) }),
    read(rpc.getBalance(player())),
  ]);
  return { selda: fromUnits(token.exists ? token.data.amount : 0n), sol: fromUnits(lamports.value, SOL_DECIMALS) };
}

export async function deposit(amount: bigint, progress: Progress) {
  const accounts = { wallet: createNoopSigner(player()), seldaMint: address(config.seldaMint) };
  return sendInstructions(
    [await getDepositInstructionAsync({ ...accounts, amount }, { programAddress: address(config.programId) })],
    progress,
  );
}
