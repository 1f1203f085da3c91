// Checks that the Arbiter played the move that it sealed at the start.
import type { DuelResult } from '../generated/protocol.ts';

export async function sealHolds(commitment: string, { roomId, opponent, salt }: DuelResult) {
  if (!isSecureContext) throw new Error('This browser checks the seal only on an https page.');
  const opened = new TextEncoder().encode(`${roomId}:${opponent.action ?? ''}:${salt ?? ''}`);
  const hash = new Uint8Array(await crypto.subtle.digest('SHA-256', opened));
  return Array.from(hash, (byte) => byte.toString(16).padStart(2, '0')).join('') === commitment;
}
