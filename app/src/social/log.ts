// The lines of the chat log: what players say and do, and the game's own notes.
import { effect, signal } from '@preact/signals';
import type { ChatScope, Emote } from '../generated/protocol.ts';
import { on } from '../net/connection.ts';
import { account, character } from '../net/session.ts';

const LINES_KEPT = 80;
/** The log then fades, until someone speaks or the player reaches for it. */
const QUIET_MS = 25_000;

const DOINGS: Record<Emote, string> = {
  wave: 'waves.',
  laugh: 'laughs.',
  love: 'sends love.',
  cheer: 'cheers!',
  yes: 'agrees.',
  no: 'disagrees.',
  alert: 'calls for attention!',
  think: 'wonders.',
  cry: 'cries.',
  angry: 'fumes.',
  sleep: 'dozes off.',
  dance: 'dances.',
};

export interface Line {
  kind: ChatScope | 'whisper' | 'whispered' | 'emote' | 'note' | 'announcement';
  /** The speaker, or for the player's own whisper the one whom it went to. */
  name?: string;
  text: string;
}

export const lines = signal<(Line & { number: number })[]>([]);
export const quiet = signal(false);
/** What the player is typing. */
export const draft = signal('');
let heard = 0;
let hush: number | undefined;

export function log(line: Line) {
  lines.value = [...lines.peek(), { ...line, number: heard++ }].slice(-LINES_KEPT);
  quiet.value = false;
  clearTimeout(hush);
  hush = window.setTimeout(() => (quiet.value = true), QUIET_MS);
}

/** Who whispered to the player last. */
export const whisperer = signal<string | undefined>(undefined);

on('chat:message', ({ scope, from, text }) => log({ kind: scope, name: from, text }));
on('whisper', ({ id, from, to, text }) => {
  const isOwn = id === character.value?.id;
  if (!isOwn) whisperer.value = from;
  log(isOwn ? { kind: 'whispered', name: to, text } : { kind: 'whisper', name: from, text });
});
on('emote', ({ from, emote, text }) => log({ kind: 'emote', name: from, text: emote ? DOINGS[emote] : (text ?? '') }));
on('announcement', ({ text }) => log({ kind: 'announcement', text }));
on('friend:online', ({ name }) => log({ kind: 'note', name, text: 'is online.' }));
on('friend:accepted', ({ name }) => log({ kind: 'note', name, text: 'is now your friend.' }));
// The next person at this browser must not read the last one's whispers.
effect(() => {
  if (account.value) return;
  lines.value = [];
  whisperer.value = undefined;
  draft.value = '';
});
