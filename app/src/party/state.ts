// The player's party, the invitations that wait for an answer, and the ready check.
import { computed, effect, signal } from '@preact/signals';
import type { PartyMember, PartyView, Request } from '../generated/protocol.ts';
import { ask, on } from '../net/connection.ts';
import { areaInfo } from '../net/content.ts';
import { character } from '../net/session.ts';
import { toast } from '../ui/toasts.tsx';

export const SEATS = 5;
/** Older invitations make way. */
const INVITATIONS_SHOWN = 3;

export const party = signal<PartyView | undefined>(undefined);
export const invitations = signal<{ partyId: string; from: string }[]>([]);
/** `endsAt` is on the page's clock. */
export const check = signal<{ area: string; endsAt: number } | undefined>(undefined);

export const ownId = computed(() => character.value?.id);
export const isLeader = computed(() => party.value !== undefined && party.value.leader === ownId.value);
export const isReady = computed(() => party.value?.members.some(({ id, ready }) => ready && id === ownId.value));

export const areaName = (key: string) => areaInfo(key)?.name ?? key;

/** Sends a request that the relay answers with the party as it then is. */
export const amend = (request: Request) => ask(request, 'party:update');

export function forgetInvitation(partyId: string) {
  invitations.value = invitations.value.filter((invitation) => invitation.partyId !== partyId);
}

function forgetParty() {
  party.value = check.value = undefined;
}

const missingFrom = (others: PartyMember[], members: PartyMember[]) =>
  members.filter(({ id }) => !others.some((other) => other.id === id));

function announce(before: PartyView, now: PartyView) {
  for (const { name } of missingFrom(before.members, now.members)) toast(`${name} has joined the party.`, 'good');
  for (const { name } of missingFrom(now.members, before.members)) toast(`${name} has left the party.`);
  if (now.leader !== before.leader && now.leader === ownId.value) toast('You now lead the party.');
}

on('party:update', (view) => {
  if (party.value?.partyId === view.partyId) announce(party.value, view);
  party.value = view;
  forgetInvitation(view.partyId);
  // However a ready check ends, it leaves nobody ready.
  if (!view.members.some(({ ready }) => ready)) check.value = undefined;
});
on('party:left', ({ reason }) => {
  forgetParty();
  if (reason === 'kicked') toast('The leader has removed you from the party.', 'bad');
});
on('party:invited', ({ partyId, from, secondsLeft }) => {
  const invitation = { partyId, from };
  forgetInvitation(partyId);
  invitations.value = [...invitations.value, invitation].slice(-INVITATIONS_SHOWN);
  setTimeout(() => invitations.value.includes(invitation) && forgetInvitation(partyId), secondsLeft * 1000);
});
on('party:declined', ({ name }) => toast(`${name} has declined the invitation.`));
on('instance:state', ({ area, status, secondsLeft }) => {
  if (status === 'gathering') check.value = { area, endsAt: performance.now() + (secondsLeft ?? 0) * 1000 };
  if (status === 'cancelled') toast(`The party is not entering ${areaName(area)}.`);
});
// If there still is a party, the relay tells of it again.
on('auth:success', forgetParty);
effect(() => {
  const playing = ownId.value;
  invitations.value = [];
  if (!party.peek()?.members.some(({ id }) => id === playing)) forgetParty();
});
