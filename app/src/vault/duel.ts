// Where the player stands in the Vault, as the relay tells it: waiting, duelling or looking at a result.
import { effect, signal } from '@preact/signals';
import type { ChallengeEnd, DuelAction, DuelChallenge, DuelClock, DuelResult, Pairing } from '../generated/protocol.ts';
import { ask, on, send } from '../net/connection.ts';
import { account } from '../net/session.ts';
import { stored } from '../net/stored.ts';
import { toast } from '../ui/toasts.tsx';
import { openWindow } from '../windows/registry.ts';

export interface Duel extends Pairing {
  opponentReady: boolean;
  result?: DuelResult;
}

export type Stage =
  | { is: 'lobby' }
  | { is: 'queue'; count: number }
  | { is: 'challenging'; challenge: DuelChallenge }
  | ({ is: 'duel' } & Duel)
  | { is: 'void' };

const LOBBY: Stage = { is: 'lobby' };
const ENDINGS: Partial<Record<ChallengeEnd, string>> = { declined: 'declined the duel', expired: 'did not answer' };

export const stage = signal<Stage>(LOBBY);
export const invitation = signal<DuelChallenge | undefined>(undefined);
/** The whole seconds that the duel has left. */
export const secondsLeft = signal(0);

/** The unfinished duel as it began. A reload then still finds its result, and holds the Arbiter to its first seal. */
const begun = stored<Pairing & { player: string }>('sessionStorage', 'selda.duel');
/** On this page's own clock, so that the time of day does not matter. */
let deadline = Infinity;
let nextSecond: number | undefined;
let player = '';

function tick() {
  clearTimeout(nextSecond);
  const left = Math.max(0, deadline - performance.now());
  secondsLeft.value = Math.ceil(left / 1000);
  if (left > 0) nextSecond = window.setTimeout(tick, Math.ceil(left % 1000));
}

/** A message can only be late, so the earliest deadline that any implies is the truest. */
function setClock({ remainingMs }: DuelClock) {
  deadline = Math.min(deadline, performance.now() + remainingMs);
  tick();
}

function update(roomId: string, change: Partial<Duel>) {
  if (stage.value.is === 'duel' && stage.value.roomId === roomId) stage.value = { ...stage.value, ...change };
}

function conclude(roomId: string, ending: (pairing: Pairing) => Stage) {
  const pairing = begun.read();
  if (pairing?.roomId !== roomId) return;
  begun.clear();
  clearTimeout(nextSecond);
  stage.value = ending(pairing);
  openWindow('vault');
}

export const toLobby = () => void (stage.value = LOBBY);

function stopWaiting() {
  if (stage.value.is === 'queue' || stage.value.is === 'challenging') toLobby();
}

on('matchmaking:waiting', ({ queueCount }) => (stage.value = { is: 'queue', count: queueCount }));
on('matchmaking:left', stopWaiting);
on('matchmaking:matched', (pairing) => {
  if (begun.read()?.roomId !== pairing.roomId) begun.write({ ...pairing, player });
  deadline = Infinity;
  secondsLeft.value = Math.ceil(pairing.durationMs / 1000);
  stage.value = { is: 'duel', ...pairing, opponentReady: false };
  openWindow('vault');
});
on('game:timer_sync', setClock);
on('game:timer_update', setClock);
on('game:chosen', ({ roomId, action }) => update(roomId, { chosen: action }));
on('game:opponent_ready', ({ roomId }) => update(roomId, { opponentReady: true }));
on('game:result', (result) =>
  conclude(result.roomId, (pairing) => ({ is: 'duel', ...pairing, opponentReady: true, result })),
);
on('game:void', ({ roomId }) => conclude(roomId, () => ({ is: 'void' })));

on('vault:challenging', (challenge) => (stage.value = { is: 'challenging', challenge }));
on('vault:challenged', (challenge) => (invitation.value = challenge));
on('vault:challenge_over', ({ id, reason }) => {
  if (invitation.value?.id === id) invitation.value = undefined;
  if (stage.value.is !== 'challenging' || stage.value.challenge.id !== id || reason === 'accepted') return;
  if (ENDINGS[reason]) toast(`\u2068${stage.value.challenge.to}\u2069 ${ENDINGS[reason]}.`);
  toLobby();
});

// The relay follows this with whatever still stands.
on('auth:success', ({ playerId }) => {
  player = playerId;
  stopWaiting();
  invitation.value = undefined;
  const unfinished = begun.read();
  if (unfinished?.player === player) send({ type: 'game:recall', roomId: unfinished.roomId });
});
effect(() => {
  if (!account.value) toLobby();
});

export const joinQueue = () => ask({ type: 'matchmaking:join' }, 'matchmaking:waiting');
export const leaveQueue = () => ask({ type: 'matchmaking:leave' }, 'matchmaking:left');
export const challenge = (name: string) => ask({ type: 'vault:challenge', name }, 'vault:challenging');
export const answer = (id: string, accept: boolean) => ask({ type: 'vault:answer', id, accept }, 'vault:challenge_over');
export const choose = (roomId: string, action: DuelAction) => ask({ type: 'game:action', roomId, action }, 'game:chosen');
