// Follows each of the wallet's claims to its confirmation, whichever window is open and however often the socket drops.
import { effect, signal } from '@preact/signals';
import type { Claim, Delivery, Request } from '../generated/protocol.ts';
import { Unanswered, ask, on, send } from '../net/connection.ts';
import { walletAddress } from '../net/session.ts';
import { toast } from '../ui/toasts.tsx';
import { fromUnits, toUnits } from './amount.ts';

type ClaimRequest = Extract<Request, { type: 'claim' }>;

/** Newest first. */
export const claims = signal<Claim[]>([]);

/** Sent, but not yet answered. The same key again cannot pay twice. */
const unanswered = new Map<string, ClaimRequest>();

export const received = ({ amount, fee }: Claim) => fromUnits(toUnits(amount) - toUnits(fee));

function record(claim: Claim) {
  const known = claims.value.find(({ key }) => key === claim.key);
  unanswered.delete(claim.key);
  if (known?.status === 'confirmed') return;
  if (known && claim.status === 'confirmed') toast(`${received(claim)} SELDA has arrived in your wallet.`, 'good');
  claims.value = known ? claims.value.map((old) => (old === known ? claim : old)) : [claim, ...claims.value];
}

on('claim:result', record);
on('claim:terms', (latest) => {
  latest.claims.toReversed().forEach(record);
});
on('auth:success', ({ wallet }) => {
  if (!wallet) return;
  unanswered.forEach(send);
  send({ type: 'claim:terms' });
});
effect(() => {
  if (walletAddress.value) return;
  claims.value = [];
  unanswered.clear();
});

const submit = (request: ClaimRequest) => ask(request, 'claim:result', ({ key }) => key === request.key);

/** `crypto.randomUUID` is missing where a phone reaches a development server over plain http. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join('-');

export async function claim(amount: bigint, delivery: Delivery) {
  const key = newKey();
  const request: ClaimRequest = { type: 'claim', key, amount: fromUnits(amount), delivery };
  unanswered.set(key, request);
  try {
    return await submit(request);
  } catch (cause) {
    if (cause instanceof Unanswered)
      throw new Error('The connection dropped. This claim goes on by itself once it is back.', { cause });
    unanswered.delete(key);
    throw cause;
  }
}

/** Asks again for a claim that waits on the player: for a fresh transaction, or for the relay to deliver it after all. */
export const renew = ({ key, amount }: Claim, delivery: Delivery) => submit({ type: 'claim', key, amount, delivery });
