// Striking, rolling and reading a scroll, each as soon as its cooldown allows.
import { send } from '../net/connection.ts';
import { itemInfo, monsterInfo } from '../net/content.ts';
import { character } from '../net/session.ts';
import { type Point, TICK_MS, UNITS_PER_TILE, distance } from '../sim/engine.ts';
import { announce } from '../sim/events.ts';
import type { Monster, Room } from '../sim/room.ts';
import { toast } from '../ui/toasts.tsx';
import { pull } from './gathering.ts';
import { aimStick, attack, taps } from './intent.ts';
import { face, facing, roll } from './legs.ts';

/** A little past a weapon's reach, the hero still turns to a monster. A boss is about this much wider again. */
const AIM_SLACK = UNITS_PER_TILE;
/** How far off a scroll finds its mark. */
const CAST_RANGE = 7 * UNITS_PER_TILE;
/** A press counts for this long, so that one made a little early is not lost. */
const TAP_MEMORY_MS = 200;
/** A swing this soon after the last one's cooldown continues a combination. */
const COMBO_MS = 8 * TICK_MS;

let readyAt = 0;

/** Turns to the pointer, or else to the nearest monster in reach, and says so as the relay takes it. */
function takeAim(here: Room, at: Point, pointer: Point | undefined, reach: number, now: number) {
  const gap = ({ key, mover }: Monster) => distance(at, mover.at(now)) - (monsterInfo(key)?.boss ? AIM_SLACK : 0);
  const inReach = pointer ? [] : here.monsters().filter((monster) => gap(monster) <= reach);
  const [target] = inReach.sort((a, b) => gap(a) - gap(b));
  face(at, pointer ?? target?.mover.at(now));
  return target ? { target: target.entity } : { dx: facing.x, dy: facing.y };
}

function strike(here: Room, at: Point, pointer: Point | undefined, now: number) {
  const { me, plight } = here;
  const blow = itemInfo(me.look.weapon)?.weapon;
  if (!blow) return;
  send({
    type: 'combat:attack',
    ...takeAim(here, at, pointer, blow.reach + AIM_SLACK, now),
    tick: here.shownTick(now),
  });
  plight.combo = now <= readyAt + COMBO_MS ? (plight.combo % 3) + 1 : 1;
  const finisher = blow.style === 'slash' && plight.combo === 3;
  announce({ swing: { entity: me.entity, aim: [facing.x, facing.y], finisher } }, now);
  readyAt = now + blow.cooldown * TICK_MS;
}

/** Takes a press, if its cooldown is over and did not outlast it by much. */
function take({ plight }: Room, action: keyof typeof taps, now: number) {
  const pressed = taps[action];
  if (!pressed || !plight.isReady(action, now)) return undefined;
  taps[action] = undefined;
  return pressed.at >= plight.cooldowns[action].peek().to - TAP_MEMORY_MS ? pressed : undefined;
}

/** Forgets what was pressed while the hero could not act. */
export function lowerArms() {
  taps.dodge = taps.scroll = undefined;
  attack.pressedAt = -Infinity;
}

/** Runs once a frame. `toWorld` turns a place on the screen into units. */
export function fight(here: Room, at: Point, now: number, toWorld: (screen: Point) => Point) {
  const { way } = aimStick;
  const ahead = way && { x: at.x + way.x * CAST_RANGE, y: at.y + way.y * CAST_RANGE };
  const aimed = ({ pointer }: { pointer: Point | undefined }) => (pointer ? toWorld(pointer) : ahead);
  const dodge = take(here, 'dodge', now);
  if (dodge) roll(here, at, aimed(dodge), now);
  if (here.me.mover.isRolling) return;

  const scroll = take(here, 'scroll', now);
  if (scroll && !character.peek()?.scroll) toast('You wear no scroll. Equip one from your inventory.');
  else if (scroll) send({ type: 'combat:scroll', ...takeAim(here, at, aimed(scroll), CAST_RANGE, now) });

  if (now < readyAt) return;
  const tapped = attack.pressedAt >= readyAt - TAP_MEMORY_MS;
  if (here.plight.work.peek()?.fishing) {
    if (tapped) pull(here);
    attack.held = false;
  } else if (attack.held || tapped) strike(here, at, aimed(attack), now);
  attack.pressedAt = -Infinity;
}
