// Buys SOL for ledger SELDA, and sees the purchase through.
import type { Request } from '../generated/protocol.ts';
import { Refused, ask } from '../net/connection.ts';
import { walletAddress } from '../net/session.ts';
import { SOL_DECIMALS, fromUnits } from './amount.ts';
import { newKey } from './claims.ts';

/** The least that the relay sells, in lamports. */
export const SOL_LOT = 2_000_000n;
const POLL_MS = 800;
const POLLS = 90;

/** Not yet confirmed. The next try sends it again, and the same key cannot be charged twice. */
let open: Extract<Request, { type: 'sol:buy' }> | undefined;

walletAddress.subscribe(() => (open = undefined));

export async function buySol(lamports: bigint) {
  const request = (open ??= { type: 'sol:buy', key: newKey(), sol: fromUnits(lamports, SOL_DECIMALS) });
  for (let poll = 0; poll < POLLS; poll++) {
    const { status } = await ask(request, 'sol:result', ({ key }) => key === request.key).catch((cause: unknown) => {
      if (cause instanceof Refused && cause.code !== 'RATE_LIMITED' && cause.code !== 'UNAVAILABLE') open = undefined;
      throw cause;
    });
    if (status === 'confirmed') {
      open = undefined;
      return;
    }
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  throw new Error('Your SOL is paid for, but Solana is slow. Press again to keep waiting; it costs nothing more.');
}
