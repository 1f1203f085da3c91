// What the app knows of other players: the ties to them, the trade in hand, and what waits for an answer.
import { effect, signal } from '@preact/signals';
import type { Contact, TradeView } from '../generated/protocol.ts';
import { on, send } from '../net/connection.ts';
import { account } from '../net/session.ts';
import { room } from '../sim/presence.ts';
import { toast } from '../ui/toasts.tsx';
import { closeWindow, openWindow, shownWindow } from '../windows/registry.ts';
import { log } from './log.ts';

const TRADE_REQUESTS_SHOWN = 2;

export const contacts = signal<Contact[]>([]);
export const trade = signal<TradeView | undefined>(undefined);
export const tradeRequests = signal<{ id: string; from: string }[]>([]);
/** Whom the player window is about. */
export const subject = signal({ name: '', reporting: false });

export function showPlayer(name: string, reporting = false) {
  subject.value = { name, reporting };
  openWindow('player');
}

/** The others in sight. */
export const nearby = () =>
  [...(room.value?.actors.values() ?? [])].flatMap((actor) =>
    'look' in actor && actor !== room.value?.me ? [actor.look] : [],
  );

const forgetRequest = (id: string) => (tradeRequests.value = tradeRequests.value.filter((asked) => asked.id !== id));

function clearTable() {
  trade.value = undefined;
  if (shownWindow.value === 'trade') closeWindow();
}

on('auth:success', () => send({ type: 'friend:list' }));
on('friend:list', (list) => (contacts.value = list.contacts));
on('trade:requested', ({ id, from }) => {
  tradeRequests.value = [...tradeRequests.value, { id, from }].slice(-TRADE_REQUESTS_SHOWN);
});
on('trade:update', (view) => {
  trade.value = view;
  forgetRequest(view.id);
  if (view.open) openWindow('trade');
});
on('trade:closed', ({ id, reason, message }) => {
  forgetRequest(id);
  if (id !== trade.value?.id) return;
  clearTable();
  toast(message, reason === 'done' ? 'good' : 'bad');
  log({ kind: 'note', text: message });
});
// A trade does not outlive its socket.
on('closed', () => {
  tradeRequests.value = [];
  clearTable();
});
effect(() => {
  if (!account.value) contacts.value = [];
});
