// What a character's quests ask for, in words and in items.
import type { Character, Errand, Goal, QuestInfo } from '../generated/protocol.ts';
import { areaInfo, catalog, itemInfo, itemName, monsterInfo, nodeInfo, npcInfo, questInfo } from '../net/content.ts';

/** A quest under way. */
export interface Undertaking extends Errand {
  info: QuestInfo;
}

export const KINDS = { main: 'Main quest', side: 'Side quest', bounty: 'Bounty' };

const WORK = { chop: 'Chop', mine: 'Mine', fish: 'Fish at', open: 'Open' };

export const undertakings = ({ journal }: Character): Undertaking[] =>
  journal.active.flatMap((errand) => {
    const info = questInfo(errand.quest);
    return info ? [{ ...errand, info }] : [];
  });

export const offers = ({ journal }: Character) => catalog.quests.filter(({ key }) => journal.offered.includes(key));

export const hasDone = ({ questFlags }: Character, { key, kind }: QuestInfo) =>
  questFlags[kind === 'bounty' ? `today/${key}` : key] === true;

export const hasSeen = ({ questFlags }: Character, landmark: string) => questFlags[`seen/${landmark}`] === true;

export const openGoals = ({ info, progress }: Undertaking) =>
  info.goals.filter(({ count }, index) => (progress[index] ?? 0) < count);

export const markOf = (key: string) => catalog.marks.find((mark) => mark.key === key);

export const npcName = (key: string) => npcInfo(key)?.name ?? key;

const midSentence = (name: string) => name.replace(/^The /, 'the ');

/** For the middle of a sentence. */
export const theNpc = (key: string) => `the ${npcName(key).replace(/^The /, '')}`;

export function goalText({ deed, what }: Goal) {
  const node = nodeInfo(what);
  return {
    slay: `Defeat ${midSentence(monsterInfo(what)?.name ?? what)}`,
    gather: node ? `${WORK[node.skill]} ${node.name}` : what,
    bring: `Collect ${itemName(what)}`,
    visit: `Find ${midSentence(markOf(what)?.name ?? what)}`,
    talk: `Talk to ${theNpc(what)}`,
    clear: `Clear ${areaInfo(what)?.name ?? what}`,
    craft: `Craft ${itemName(what)}`,
    sell: `Sell ${itemName(what)}`,
  }[deed];
}

export const handIn = ({ from, to }: QuestInfo) => `${from === to ? 'Return' : 'Go'} to ${theNpc(to)}`;

export const held = ({ inventory }: Character, item: string) =>
  inventory.reduce((sum, carried) => sum + (carried.item === item ? carried.quantity : 0), 0);

/** How many of an item the quests under way will take, to hand over or to craft with. */
export function needed(hero: Character, item: string) {
  const taken = undertakings(hero).flatMap(({ info, progress }) =>
    info.goals.map(({ deed, what, count }, index) => {
      if (deed === 'bring') return what === item ? count : 0;
      const need = deed === 'craft' ? itemInfo(what)?.recipe?.needs.find((stack) => stack.item === item) : undefined;
      return (need?.quantity ?? 0) * (count - (progress[index] ?? 0));
    }),
  );
  return taken.reduce((sum, quantity) => sum + quantity, 0);
}

/** What hangs over an NPC's head. */
export function markerOf(hero: Character, npc: string) {
  const active = undertakings(hero);
  if (active.some(({ info, ready }) => ready && info.to === npc)) return 'ready';
  if (active.flatMap(openGoals).some(({ deed, what }) => deed === 'talk' && what === npc)) return 'goal';
  return offers(hero).some(({ from }) => from === npc) ? 'offer' : undefined;
}

/** Whether an item would fill an empty slot, or is a weapon that hits harder over time than the one in hand. */
export function isUpgrade(hero: Character, item: string) {
  const { slot } = itemInfo(item) ?? {};
  const force = (key: string) => (itemInfo(key)?.weapon?.damage ?? 0) / (itemInfo(key)?.weapon?.cooldown ?? 1);
  return slot ? !hero[slot] || (slot === 'weapon' && force(item) > force(hero.weapon)) : false;
}
