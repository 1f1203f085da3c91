// Reads a line of chat: plain words, or a command such as `/w Name words`.
import type { ChatScope, Emote, Request } from '../generated/protocol.ts';

export const EMOTES: Emote[] = [
  'wave',
  'laugh',
  'love',
  'cheer',
  'yes',
  'no',
  'alert',
  'think',
  'cry',
  'angry',
  'sleep',
  'dance',
];

export const HELP = [
  '/w NAME words, /r words, /p words, /s words, /g words',
  `/me does something, /${EMOTES.join(', /')}`,
  '/friend, /unfriend, /invite, /trade, /duel, /block, /unblock or /report, then a name',
];

export type Command = Request | { type: 'help' } | { type: 'open report'; name: string };

export interface Setting {
  /** Where plain words go. */
  scope: ChatScope;
  /** Names that the player has come across, which is how a name with spaces is told from the words after it. */
  names: string[];
  /** Who whispered last. */
  whisperer: string | undefined;
}

const SCOPES = new Map<string, ChatScope>([
  ['s', 'local'],
  ['say', 'local'],
  ['p', 'party'],
  ['party', 'party'],
  ['g', 'global'],
  ['world', 'global'],
]);
const WHISPERS = ['w', 'whisper', 't', 'tell', 'msg'];
const ABOUT_A_NAME = new Map(
  Object.entries({
    friend: 'friend:request',
    unfriend: 'friend:remove',
    invite: 'party:invite',
    trade: 'trade:request',
    duel: 'vault:challenge',
    block: 'block',
    ignore: 'block',
    unblock: 'unblock',
    unignore: 'unblock',
    report: 'open report',
  } as const),
);

const fold = (text: string) => text.normalize('NFKC').toLowerCase();

/** The longest known name that the text starts with, else what is in quotes, else its first word. Then the rest. */
function splitName(text: string, names: string[]): [string, string] {
  const [words, known] = [text.split(' '), new Set(names.map(fold))];
  const count = words.findLastIndex((_, last) => known.has(fold(words.slice(0, last + 1).join(' ')))) + 1;
  const [, quoted, rest = ''] = /^["“]([^"”]+)["”] ?(.*)$/u.exec(text) ?? [];
  if (quoted && !count) return [quoted, rest];
  return [words.slice(0, count || 1).join(' '), words.slice(count || 1).join(' ')];
}

/** Throws what to tell the player. A mistyped command is never said aloud. */
export function parse(typed: string, { scope, names, whisperer }: Setting): Command {
  const line = typed.trim().replace(/\s+/g, ' ');
  const [, word, rest = ''] = /^[/／](\S*) ?(.*)$/u.exec(line) ?? [];
  if (word === undefined) return { type: 'chat', scope, text: line };
  const command = fold(word);
  const needed = (text: string, usage: string) => {
    if (!text) throw new Error(`Type /${command} ${usage}.`);
    return text;
  };

  const [named, about, emote] = [SCOPES.get(command), ABOUT_A_NAME.get(command), EMOTES.find((it) => it === command)];
  if (named) return { type: 'chat', scope: named, text: needed(rest, 'and your words') };
  if (emote) return { type: 'emote', emote };
  if (about) {
    const [name, more] = splitName(needed(rest, 'and a name'), names);
    return { type: about, name: more ? rest : name };
  }
  if (WHISPERS.includes(command)) {
    const [name, text] = splitName(rest, names);
    return { type: 'whisper', name, text: needed(text, 'NAME and your words') };
  }
  if (command === 'r' || command === 'reply') {
    if (!whisperer) throw new Error('Nobody has whispered to you yet.');
    return { type: 'whisper', name: whisperer, text: needed(rest, 'and your words') };
  }
  if (command === 'me') return { type: 'emote', text: needed(rest, 'and what you do') };
  if (command === 'help' || command === '?') return { type: 'help' };
  throw new Error('There is no such command. Type /help for the list.');
}
