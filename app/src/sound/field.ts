// What each of the room's events sounds like.
import { computed, effect } from '@preact/signals';
import type { EffectName } from '../../../content/sound/effects.ts';
import { direction } from '../input/intent.ts';
import { canAct } from '../input/legs.ts';
import { itemInfo, monsterInfo, nodeInfo } from '../net/content.ts';
import { introduction } from '../sim/boss.ts';
import { type Point, UNITS_PER_TILE, isStill } from '../sim/engine.ts';
import { type Reactions, onEvents } from '../sim/events.ts';
import { room } from '../sim/presence.ts';
import type { Room } from '../sim/room.ts';
import { play } from './effects.ts';

const STEP_MS = 290;
/** A blow that reaches further shakes the ground. */
const QUAKE_REACH = 3 * UNITS_PER_TILE;
const FORCES = { plain: 'hit', strong: 'strongHit', blocked: 'block' } as const;

/** Plays an effect from a place in the room, in units. */
export function playAt(name: EffectName, { x, y }: Point) {
  const hero = room.peek()?.me.mover.at(performance.now());
  if (hero) play(name, { x: x - hero.x, y: y - hero.y });
}

function cues(here: Room): Reactions {
  const isOwn = (entity: number) => entity === here.me.entity;
  const phases = new Map(here.monsters().map(({ entity, might }) => [entity, might.peek().phase]));
  const fallen = new Set(here.me.hp.peek() ? [] : [here.me.entity]);
  const from = (entity: number, name: EffectName) => {
    const actor = here.actors.get(entity);
    if (isOwn(entity)) play(name);
    else if (actor) playAt(name, actor.mover.at(performance.now()));
  };
  const ownOnly = (name: EffectName) => (event: { entity: number }) => isOwn(event.entity) && play(name);

  return {
    swing: ({ entity, finisher }) => {
      const actor = here.actors.get(entity);
      if (actor && 'look' in actor)
        from(entity, finisher ? 'finisher' : (itemInfo(actor.look.weapon)?.weapon?.style ?? 'slash'));
      else from(entity, here.struck.some(({ reach }) => reach > QUAKE_REACH) ? 'quake' : 'maul');
    },
    hit: ({ entity, by, hp, force }) => {
      const heardAt = isOwn(by) ? by : entity;
      from(heardAt, isOwn(entity) && force !== 'blocked' ? 'hurt' : FORCES[force]);
      const slain = hp === 0 && here.monster(entity);
      if (slain) from(heardAt, monsterInfo(slain.key)?.boss ? 'roar' : 'slay');
    },
    fall: ({ entity }) => {
      if (!fallen.has(entity)) from(entity, 'fall');
      fallen.add(entity);
    },
    health: ({ entity, hp }) => hp > 0 && fallen.delete(entity) && from(entity, 'rise'),
    revive: ({ entity, ticks }) => ticks > 0 && from(entity, 'reviving'),
    windup: ({ entity }) => from(entity, 'telegraph'),
    threat: (threat) => playAt('telegraph', threat),
    bolt: (bolt) => playAt('bolt', bolt),
    dodge: ({ entity }) => from(entity, 'dodge'),
    evade: ownOnly('evade'),
    cast: ({ entity, effect: kind }) => from(entity, `${kind}Scroll`),
    aid: ({ target }) => from(target, 'aid'),
    status: ({ entity, status, ticks }) => ticks > 0 && (isOwn(entity) || status === 'stunned') && from(entity, status),
    drink: ({ entity }) => from(entity, 'drink'),
    hide: ({ entity }) => from(entity, 'burrow'),
    might: ({ entity, phase }) => {
      if (phase > (phases.get(entity) ?? phase)) play('roar');
      phases.set(entity, phase);
    },
    // Each stroke of an axe or a pick sounds as it is drawn.
    work: ({ entity, node }) => {
      const skill = nodeInfo(here.nodes[node]?.key ?? '')?.skill;
      if (skill === 'fish' || skill === 'open') from(entity, skill);
    },
    nibble: ownOnly('nibble'),
    bite: ownOnly('bite'),
    slip: ownOnly('slip'),
    node: ({ node, ready }) => {
      const view = here.nodes[node];
      if (view && !ready) playAt('spent', view);
    },
    fixture: ({ fixture: number }, now) => {
      const fixture = here.fixtures[number];
      if (fixture?.changedAt !== now) return;
      const { kind, on, x, y, width, height } = fixture;
      // A door that opens across the dungeon is news to the whole party.
      if (kind === 'door' || kind === 'key') play(kind);
      else if (on || kind === 'switch') playAt(kind, { x: x + width / 2, y: y + height / 2 });
    },
    cleared: () => play('victory'),
  };
}

export function soundTheField() {
  room.subscribe((here) => here && play('gate'));
  introduction.subscribe((boss) => boss && play('roar'));
  effect(() => room.value && onEvents(cues(room.value)));
  const isWalking = computed(() => room.value !== undefined && canAct(room.value) && !isStill(direction.value));
  effect(() => {
    const timer = isWalking.value ? setInterval(play, STEP_MS, 'step') : undefined;
    return () => clearInterval(timer);
  });
}
