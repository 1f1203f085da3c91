// Which quest the player follows, what its next step is, and where that can be done.
import { computed, signal } from '@preact/signals';
import type { Character, Deed, FixtureView, Goal, QuestInfo } from '../generated/protocol.ts';
import { areaInfo, catalog, itemInfo } from '../net/content.ts';
import { character } from '../net/session.ts';
import { centre, thingsOf } from '../sim/area.ts';
import type { Point } from '../sim/engine.ts';
import { isFull } from '../sim/nodes.ts';
import { room } from '../sim/presence.ts';
import type { Room } from '../sim/room.ts';
import { type Undertaking, held, offers, openGoals, undertakings } from './log.ts';
import { lead } from './trail.ts';

export interface Bearing {
  quest: QuestInfo;
  /** Undefined until the quest is accepted. */
  undertaking: Undertaking | undefined;
  deed: Deed;
  /** The NPCs, monsters, nodes or landmark to head for. */
  keys: string[];
  area: string | undefined;
}

/** The player's choice. Without one, the main line is followed. */
export const pinned = signal<string | undefined>(undefined);

function seek(hero: Character, { deed, what }: Goal): Pick<Bearing, 'deed' | 'keys'> {
  const collect = (item: string) => ({ deed: 'bring' as const, keys: itemInfo(item)?.sources ?? [] });
  if (deed === 'bring') return collect(what);
  if (deed === 'sell') return held(hero, what) ? { deed, keys: ['merchant'] } : collect(what);
  if (deed !== 'craft') return { deed, keys: [what] };
  const lacking = itemInfo(what)?.recipe?.needs.find(({ item, quantity }) => held(hero, item) < quantity);
  return lacking
    ? collect(lacking.item)
    : { deed, keys: catalog.npcs.filter((npc) => npc.crafts).map(({ key }) => key) };
}

/** Here if possible, else the first that is open to the hero. A field comes before the dungeon under it. */
function areaFor(hero: Character, keys: string[], here: string | undefined) {
  const holds = (area: string) =>
    keys.includes(area) || catalog.marks.some((mark) => mark.area === area && keys.includes(mark.key));
  const areas = catalog.areas.filter(({ key }) => holds(key));
  const open = areas.find(({ after }) => !after || hero.questFlags[after]);
  return (areas.find(({ key }) => key === here) ?? open ?? areas[0])?.key;
}

export function bearingOf(hero: Character, quest: QuestInfo, here: string | undefined): Bearing {
  const undertaking = undertakings(hero).find(({ info }) => info === quest);
  const steps = undertaking ? openGoals(undertaking).map((goal) => seek(hero, goal)) : [];
  const step = steps.find(({ keys }) => areaFor(hero, keys, here) === here) ??
    steps[0] ?? { deed: 'talk' as const, keys: [undertaking ? quest.to : quest.from] };
  return { quest, undertaking, ...step, area: areaFor(hero, step.keys, here) };
}

export const bearing = computed(() => {
  const hero = character.value;
  if (!hero) return undefined;
  const active = undertakings(hero).map(({ info }) => info);
  const known = [...active, ...offers(hero)];
  const quest = known.find(({ key }) => key === pinned.value) ?? known.find(({ kind }) => kind === 'main') ?? active[0];
  return quest && bearingOf(hero, quest, room.value?.area.key);
});

/** The gate that leads to an area, or to the field that it opens off. Without one, the way is by the world map. */
export function gateTowards({ area }: Room, goal: string | undefined) {
  const gates = thingsOf(area, 'gate');
  const { world, kind } = areaInfo(goal) ?? {};
  const direct = gates.find(({ name }) => name === goal);
  // Walking back through a dungeon is dull.
  if (areaInfo(area.key)?.kind === 'dungeon') return kind === 'arena' ? direct : undefined;
  if (kind === 'arena') return undefined;
  return direct ?? gates.find(({ name }) => name === world);
}

const middleOf = ({ x, y, width, height }: FixtureView) => ({ x: x + width / 2, y: y + height / 2 });

/** Where in this room the next step can be taken, in units. A secret is left for the player to find. */
export function goalsIn(here: Room, now: number): Point[] {
  const { keys = [], area, deed } = bearing.peek() ?? {};
  if (!area) return [];
  if (area !== here.area.key) return [gateTowards(here, area)].flatMap((gate) => (gate ? [centre(gate)] : []));
  const riddles = here.fixtures.filter(({ kind, on }) => (kind === 'key' && on) || (kind === 'switch' && !on));
  const wanted = ({ key }: { key: string }) => keys.includes(key);
  const monsters = here.monsters().filter((monster) => deed === 'clear' || wanted(monster));
  const live = [
    ...monsters.map(({ mover }) => mover.at(now)),
    ...(deed === 'clear' ? riddles.map(middleOf) : []),
    ...here.nodes.filter((node) => wanted(node) && isFull(here, node)),
  ];
  return live.length > 0 ? live : catalog.marks.filter((mark) => mark.area === area && wanted(mark) && !mark.secret);
}

/** The way to the nearest goal. If all lie behind shut doors, it is to one of those, a locked one first. */
export function wayIn(here: Room, now: number) {
  const goals = goalsIn(here, now);
  const doors = here.fixtures.filter(({ kind, on }) => kind === 'door' && on);
  const to = (places: Point[]) =>
    places.length > 0 ? lead(here.area.tiled, here.me.mover.at(now), places, doors) : undefined;
  if (goals.length === 0) return undefined;
  return to(goals) ?? to(doors.filter(({ locked }) => locked).map(middleOf)) ?? to(doors.map(middleOf));
}
