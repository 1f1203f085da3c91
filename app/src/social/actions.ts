// Carries out what a chat command or a button asks.
import type { ChatScope, Notice, Request } from '../generated/protocol.ts';
import { ask } from '../net/connection.ts';
import { character } from '../net/session.ts';
import { HELP, parse } from './commands.ts';
import { lines, log, whisperer } from './log.ts';
import { contacts, nearby, showPlayer } from './state.ts';

/** The notice that answers each request, and what the log then says of the name. */
const ANSWERS: Partial<Record<Request['type'], [Notice['type'], string?]>> = {
  chat: ['chat:message'],
  whisper: ['whisper'],
  emote: ['emote'],
  'friend:request': ['friend:list', 'has your friend request.'],
  'friend:accept': ['friend:list', 'is now your friend.'],
  'friend:decline': ['friend:list'],
  'friend:remove': ['friend:list', 'is off your list.'],
  block: ['friend:list', 'is blocked.'],
  unblock: ['friend:list', 'is no longer blocked.'],
  report: ['report:filed', 'has been reported.'],
  'party:invite': ['party:update', 'is invited to your party.'],
  'vault:challenge': ['vault:challenging', 'is challenged to a duel in the Vault.'],
  'trade:request': ['trade:update'],
};

export async function perform(request: Request) {
  const [reply, note] = ANSWERS[request.type] ?? [];
  if (!reply) throw new Error(`Nothing is known to answer ${request.type}.`);
  await ask(request, reply, (notice) => !('from' in notice && 'id' in notice) || notice.id === character.value?.id);
  if (note && 'name' in request) log({ kind: 'note', name: request.name, text: note });
}

export async function speak(typed: string, scope: ChatScope) {
  const names = [...contacts.value, ...nearby(), ...lines.value].flatMap(({ name }) => name ?? []);
  const command = parse(typed, { scope, names, whisperer: whisperer.value });
  if (command.type === 'help') for (const text of HELP) log({ kind: 'note', text });
  else if (command.type === 'open report') showPlayer(command.name, true);
  else await perform(command);
}
