// The tracked quest in the HUD, and the line that teaches a newcomer how to take its next step.
import { signal } from '@preact/signals';
import type { Character } from '../generated/protocol.ts';
import { potion } from '../hud/potion.tsx';
import { keyName, walkingKeys } from '../input/keys.ts';
import { offered } from '../input/hero.ts';
import { areaInfo, itemInfo, itemName } from '../net/content.ts';
import { type Point, UNITS_PER_TILE } from '../sim/engine.ts';
import type { Room } from '../sim/room.ts';
import { touch } from '../ui/media.ts';
import { shownWindow } from '../windows/registry.ts';
import { type Bearing, bearing, gateTowards } from './bearing.ts';
import { isUpgrade, markOf, theNpc } from './log.ts';
import { Goals } from './parts.tsx';

/** From this level on, a player needs no telling of the way. */
const SEASONED_LEVEL = 5;
/** Potions are suggested for longer: a careful hero may reach the first dungeon without needing one. */
const HARDENED_LEVEL = 8;
/** The share of health at which a potion is suggested. */
const WOUNDED = 0.4;

const dismissed = signal(false);

function quarter({ area: { tiled } }: Room, { x, y }: Point) {
  const third = (units: number, tiles: number) => Math.floor((3 * units) / UNITS_PER_TILE / tiles);
  const parts = [['north', '', 'south'][third(y, tiled.height)], ['west', '', 'east'][third(x, tiled.width)]];
  return parts.filter(Boolean).join('-') || 'middle';
}

function directions(room: Room, { area, keys }: Bearing) {
  const { key = '', name = '', level } = areaInfo(area) ?? {};
  const secret = keys.map(markOf).find((mark) => mark?.secret);
  if (area === room.area.key) return secret && `Hidden in the ${quarter(room, secret)}`;
  const place = keys.includes(key) ? `For level ${level ?? 1}` : `In ${name}`;
  return gateTowards(room, area) ? place : `${place}: travel by the map${touch.value ? '' : ` (${keyName('travel')})`}`;
}

export function Tracker({ room }: { room: Room }) {
  const now = bearing.value;
  if (!now) return null;
  const { quest, undertaking } = now;
  const way = directions(room, now);
  return (
    <section class="tracker" aria-label="Tracked quest">
      <h2 class="gold">{quest.name}</h2>
      {undertaking ? (
        <Goals quest={quest} undertaking={undertaking} />
      ) : (
        <ul class="goals">
          <li class="open">Talk to {theNpc(quest.from)}</li>
        </ul>
      )}
      {way && <p class="dim">{way}</p>}
    </section>
  );
}

function lesson(room: Room, hero: Character, { quest, undertaking, deed, keys, area }: Bearing) {
  const [walk, strike, use, bag] = touch.value
    ? ['Drag the stick to walk', 'hold the weapon button', 'tap the prompt', 'Tap the bag']
    : [
        `Walk with ${walkingKeys()}`,
        `hold ${keyName('attack')}`,
        `press ${keyName('interact')}`,
        `Press ${keyName('inventory')}`,
      ];
  if (room.me.hp.value <= hero.maxHp * WOUNDED && potion())
    return `${touch.value ? 'Tap the potion' : `Press ${keyName('potion')}`} to drink, and heal.`;
  if (hero.level >= SEASONED_LEVEL) return undefined;
  if (quest.kind !== 'main' || quest.after) {
    const [dodge, read] = touch.value
      ? ['Tap the boot', 'the scroll']
      : [`Press ${keyName('dodge')}`, keyName('scroll')];
    if (deed === 'slay' && area === room.area.key && !undertaking?.progress.some(Boolean))
      return `${dodge} to roll through a blow${hero.scroll ? `, and ${read} to cast` : ''}.`;
    const better = hero.inventory.find(({ item }) => isUpgrade(hero, item) && !itemInfo(item)?.starter);
    if (better) return `${bag} and equip your ${itemName(better.item)}.`;
    const map = touch.value ? 'tap the map' : `press ${keyName('travel')}`;
    const isTownAway = area !== room.area.key && areaInfo(area)?.kind === 'plaza';
    return isTownAway && `Walk there, or ${map} to travel when you are not fighting.`;
  }
  const npc = theNpc(keys[0] ?? '');
  if (area !== room.area.key) return gateTowards(room, area) && 'Follow the arrow, and walk through the gate.';
  if (deed === 'slay') return `Walk up to a slime and ${strike}. Step off any red ground.`;
  if (deed === 'gather' || deed === 'bring') return `Stand by a tree with a red ribbon, ${use}, and keep still.`;
  if (deed === 'sell') return `Walk up to ${npc} and ${use} to sell.`;
  if (undertaking) return `Well done! Tell ${npc}, who has your reward.`;
  return offered.value?.key === quest.from ? `Now ${use} to talk.` : `${walk}, and follow the arrow to ${npc}.`;
}

export function Coach({ room, hero }: { room: Room; hero: Character }) {
  const isWanted = !dismissed.value && hero.level < HARDENED_LEVEL && !shownWindow.value;
  const text = isWanted && bearing.value && lesson(room, hero, bearing.value);
  return (
    <div class="hint" role="status" aria-label="Hint">
      {text && (
        <p class="row">
          {text}
          <button class="close" aria-label="Hide hints" onClick={() => (dismissed.value = true)} />
        </p>
      )}
    </div>
  );
}
