// The world map: the four worlds, what is open in each, what has been found there, and travelling.
import { useState } from 'preact/hooks';
import { spriteUrl } from '../art/sheets.ts';
import type { AreaInfo, AreaKind, Character } from '../generated/protocol.ts';
import { areaInfo, catalog, questInfo } from '../net/content.ts';
import { character } from '../net/session.ts';
import { bearing } from '../quests/bearing.ts';
import { hasSeen } from '../quests/log.ts';
import { room, travel } from '../sim/presence.ts';
import { Choice, Icon } from '../ui/parts.tsx';
import { Status, type Task, useTask } from '../ui/task.tsx';
import { closeWindow } from '../windows/registry.ts';

/** In the order in which they are listed. */
const KINDS: Partial<Record<AreaKind, { icon: string; name: string }>> = {
  plaza: { icon: 'land', name: 'Town' },
  field: { icon: 'training_sword', name: 'Wilds' },
  dungeon: { icon: 'wisp_lantern', name: 'Dungeon' },
  arena: { icon: 'trophy', name: 'Boss' },
  hub: { icon: 'market', name: 'Trade, bank and meet' },
};

/** The quest that still keeps an area shut. A friend who was brought into a world may go about in it. */
function lockOn(hero: Character, { after, world, kind }: AreaInfo) {
  const isGuestHere = world === areaInfo(room.value?.area.key)?.world && kind !== 'dungeon' && kind !== 'arena';
  return after && !hero.questFlags[after] && !isGuestHere ? questInfo(after) : undefined;
}

function Destination({ hero, area, task }: { hero: Character; area: AreaInfo; task: Task }) {
  const { key, name, kind, level } = area;
  const [lock, isHere] = [lockOn(hero, area), key === room.value?.area.key];
  return (
    <button
      class="entry destination"
      aria-disabled={isHere || lock !== undefined}
      onClick={() => isHere || task.run(() => travel(key).then(closeWindow))}
    >
      <Icon name={KINDS[kind]?.icon ?? 'map'} />
      <span class="grow">
        {name} {bearing.value?.area === key && <span class="quest-mark gold">Quest</span>}
        <small class={lock ? 'locked' : ''}>
          {isHere ? 'You are here' : lock ? `After “${lock.name}”` : KINDS[kind]?.name}
          {!isHere && !lock && level && kind !== 'plaza' ? `, level ${level}` : ''}
        </small>
      </span>
    </button>
  );
}

function Landmarks({ hero, world }: { hero: Character; world: string }) {
  const others = [catalog.npcs, catalog.monsters, catalog.nodes].flat().map(({ key }) => key);
  const all = catalog.marks.filter(({ key, area }) => areaInfo(area)?.world === world && !others.includes(key));
  const found = all.filter(({ key }) => hasSeen(hero, key));
  return (
    <section class="well landmarks" aria-label="Landmarks">
      <h3 class="gold">
        Landmarks: {found.length} of {all.length}
      </h3>
      <p class="dim">
        {found.map(({ name, secret }) => (secret ? `${name} (secret)` : name)).join(', ') ||
          'None yet. Each gives XP and renown when you walk into it.'}
      </p>
    </section>
  );
}

export function WorldMap() {
  const task = useTask();
  const worlds = catalog.areas.filter(({ key, world }) => key === world);
  const [here, goal] = [areaInfo(room.value?.area.key), areaInfo(bearing.value?.area)];
  const [world = '', choose] = useState(goal?.world ?? here?.world ?? worlds[0]?.key);
  const hero = character.value;
  if (!hero) return null;

  const options = worlds.map((area, index) => ({
    value: area.key,
    label: (
      <span class={`pennant ${area.key}`}>
        {area.name}
        <small class={lockOn(hero, area) ? 'locked' : ''}>
          Lv {area.level}-{worlds[index + 1]?.level ?? catalog.levels.length}
          {lockOn(hero, area) && <span class="unseen">, locked</span>}
          {here?.world === area.key && <span class="good"> Here</span>}{' '}
          {goal?.world === area.key && <span class="quest-mark gold" aria-label="Quest" role="img" />}
        </small>
      </span>
    ),
  }));
  const places = Object.keys(KINDS).flatMap((kind) =>
    catalog.areas.filter((area) => area.kind === kind && (area.world ?? world) === world),
  );
  return (
    <>
      <div class="atlas" style={{ backgroundImage: `url(${spriteUrl('world-map.png')})` }}>
        <Choice legend="World" kind="lands" options={options} chosen={world} choose={choose} />
      </div>
      <Status of={task} />
      <div class="destinations">
        {places.map((area) => (
          <Destination key={area.key} hero={hero} area={area} task={task} />
        ))}
      </div>
      <Landmarks hero={hero} world={world} />
    </>
  );
}
