// Leads a newcomer through the loop, one line at a time: fight, chop, sell, claim.
import { computed, signal } from '@preact/signals';
import { toUnits } from '../money/amount.ts';
import { claims } from '../money/claims.ts';
import { on } from '../net/connection.ts';
import { areaInfo, itemInfo, monsterInfo } from '../net/content.ts';
import { character, purse, walletAddress } from '../net/session.ts';
import { centre, thingsOf } from '../sim/area.ts';
import type { Point } from '../sim/engine.ts';
import { room } from '../sim/presence.ts';
import type { Room } from '../sim/room.ts';
import { touch } from '../ui/media.ts';

interface Hint {
  text: string;
  /** Where it can be done, in units. The arrow points to the nearest. */
  goals(here: Room, now: number): Point[];
}

const SEASONED_LEVEL = 5;

const dismissed = signal(false);
const done = signal({ fought: false, chopped: false });

on('loot:drop', ({ source }) => (done.value = { ...done.value, [monsterInfo(source) ? 'fought' : 'chopped']: true }));

const gates = ({ area }: Room) => thingsOf(area, 'gate').map(centre);
const npc = (name: string) => (here: Room) =>
  thingsOf(here.area, 'npc')
    .filter((thing) => thing.name === name)
    .map(centre);
const trees = ({ nodes }: Room) => nodes.filter(({ ready }) => ready);
const easyPrey = (here: Room, now: number) =>
  here
    .monsters()
    .filter(({ key }) => monsterInfo(key)?.level === 1)
    .map(({ mover }) => mover.at(now));

export const hint = computed((): Hint | undefined => {
  const hero = character.value;
  if (!hero || dismissed.value || hero.level >= SEASONED_LEVEL || claims.value.length > 0) return undefined;
  const inHub = areaInfo(room.value?.area.key)?.kind === 'hub';
  const hasLoot = hero.inventory.some(({ item }) => itemInfo(item)?.slot === null && !itemInfo(item)?.heals);
  const [walk, strike, use] = touch.value
    ? ['Drag the stick', 'Hold the weapon button', 'tap the prompt']
    : ['Use W A S D or the arrows', 'Press Space', 'press E'];

  if (toUnits(purse.value.balance) > 0n) {
    const text = walletAddress.value
      ? 'The Banker pays your SELDA out to your wallet.'
      : 'Your first SELDA! See the Banker to make it your own.';
    return inHub ? { text, goals: npc('banker') } : undefined;
  }
  if (inHub) {
    return hasLoot
      ? { text: `Sell your loot: walk up to the Merchant and ${use}.`, goals: npc('merchant') }
      : { text: `${walk} to walk south to Greenwood.`, goals: gates };
  }
  // A character that comes back with loot has done both before.
  const { fought, chopped } = done.value;
  if (hasLoot && fought === chopped)
    return { text: 'Take your loot through the gate to the Marketplace.', goals: gates };
  if (!fought) return { text: `Hunt a slime. ${strike} to strike, and step out of the red.`, goals: easyPrey };
  return { text: `Chop a tree with a red ribbon: stand by it and ${use}.`, goals: trees };
});

export function HintLine() {
  return (
    <div class="hint" role="status" aria-label="Hint">
      {hint.value && (
        <p class="row">
          {hint.value.text}
          <button class="close" aria-label="Hide hints" onClick={() => (dismissed.value = true)} />
        </p>
      )}
    </div>
  );
}
