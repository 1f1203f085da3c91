// Announces a character's progress: goals, prizes, renown and levels.
import { effect } from '@preact/signals';
import type { Character } from '../generated/protocol.ts';
import { brief, toUnits } from '../money/amount.ts';
import { on } from '../net/connection.ts';
import { catalog, questInfo } from '../net/content.ts';
import { character, purse } from '../net/session.ts';
import { toast } from '../ui/toasts.tsx';
import { pinned } from './bearing.ts';
import { goalText, openGoals, undertakings } from './log.ts';

function compare(before: Character, now: Character) {
  for (const was of undertakings(before)) {
    const is = undertakings(now).find(({ quest }) => quest === was.quest);
    const reached = is ? openGoals(was).filter((goal) => !openGoals(is).includes(goal)) : [];
    for (const goal of reached) toast(`${goalText(goal)}: done`, 'good', 'journal');
  }
  if (now.level > before.level) toast(`Level ${now.level}! Your health is now ${now.maxHp}.`, 'gold', 'heart');
  const unlocked = catalog.items.filter(({ renown }) => renown > before.renown && renown <= now.renown);
  if (unlocked.length > 0)
    toast(`Renown ${now.renown} unlocks ${unlocked.map(({ name }) => name).join(', ')}.`, 'gold', 'renown');
}

let last: Character | undefined;

effect(() => {
  const now = character.value;
  if (now && last?.id === now.id) compare(last, now);
  last = now;
});

on('quest:update', ({ quest, status }) => {
  const [hero, { kind, name } = { kind: 'side', name: quest }] = [character.value, questInfo(quest)];
  if (status !== 'accepted' || !hero) return;
  // An errand picked up on the way must not turn the pointer from the story.
  const isAside = kind !== 'main' && undertakings(hero).some(({ info }) => info.kind === 'main');
  if (!isAside) pinned.value = quest;
  toast(isAside ? `${name} is in your journal. Track it from there.` : `New quest: ${name}`, 'gold', 'journal');
});
on('loot:drop', ({ selda, renown }) => {
  if (renown > 0) toast(`+${renown} renown`, 'gold', 'renown');
  if (toUnits(selda) > 0n) toast(`You win ${brief(selda)} SELDA.`, 'gold', 'selda');
});

let waited = 0n;

on('auth:success', () => (waited = toUnits(purse.value.waiting)));
on('balance', ({ waiting }) => {
  if (toUnits(waiting) > waited)
    toast(`${brief(waiting)} SELDA waits for the budget to renew. The Bank explains.`, 'plain', 'wallet');
  waited = toUnits(waiting);
});
