// Reads the events that the program announces by calling itself.
import { getBase16Decoder, type ReadonlyUint8Array } from '@solana/kit';

import { decodeEventFields, type SeldaEvent } from './generated/events.ts';

/** Anchor's mark on such a call. */
const EVENT_TAG = 'e445a52e51cb9a1d';

/** Trust the result only for an inner instruction of the Selda program, in a transaction that succeeded. */
export function decodeEvent(data: ReadonlyUint8Array): SeldaEvent | undefined {
  const hex = (from: number) => getBase16Decoder().decode(data.slice(from, from + 8));
  return hex(0) === EVENT_TAG ? decodeEventFields(hex(8), data.slice(16)) : undefined;
}
