// What each of the room's events looks like.
import type { Element, Status } from '../generated/protocol.ts';
import { nodeInfo } from '../net/content.ts';
import { toPixels } from '../sim/area.ts';
import { type Point, TICK_MS, UNITS_PER_PIXEL } from '../sim/engine.ts';
import type { EventOf, Reactions } from '../sim/events.ts';
import type { Room } from '../sim/room.ts';
import { COLORS } from './effects.ts';
import type { Figure } from './figure.ts';
import { HeroFigure } from './hero-figure.ts';
import type { Kit } from './kit.ts';
import { MonsterFigure } from './monster-figure.ts';

/** In pixels. Blows that land together would otherwise read as one number. */
const DAMAGE_LANE = 13;
/** For each force: how far a body is thrown, in pixels, and how many specks fly. */
const IMPACT = { plain: [4, 6], strong: [8, 14], blocked: [1, 4] } as const;
/** Resting mends one part in this many each second, which needs no number. */
const MENDING = 25;
const STATUS_WORDS: Partial<Record<Status, string>> = { shielded: 'Shielded' };
const SPELL_LOOKS = { damage: 'ember', control: 'frost', heal: 'heal', shield: 'frost' } as const;

export function spectacle({ overlay, effects }: Kit, room: Room, figureOf: (entity: number) => Figure | undefined) {
  let popped = 0;
  const isOwn = (entity: number) => entity === room.me.entity;
  const hero = (entity: number) => {
    const figure = figureOf(entity);
    return figure instanceof HeroFigure ? figure : undefined;
  };
  const monster = (entity: number) => {
    const figure = figureOf(entity);
    return figure instanceof MonsterFigure ? figure : undefined;
  };
  const pop = (entity: number, kind: string, text: string) => {
    const { x, y } = figureOf(entity)?.middle ?? {};
    if (x !== undefined && y !== undefined)
      overlay.pop(kind, text, { x: x + ((popped++ % 3) - 1) * DAMAGE_LANE, y: y - 10 });
  };
  /** Calls `draw` at points round a circle. */
  const round = ({ x, y }: Point, radius: number, apart: number, draw: (at: Point) => void) => {
    const count = Math.ceil((2 * Math.PI * radius) / apart);
    for (let step = 0; step < count; step++) {
      const angle = (step / count) * 2 * Math.PI;
      draw({ x: x + Math.cos(angle) * radius, y: y + Math.sin(angle) * radius });
    }
  };
  const blast = (element: Element, at: Point, delay = 0, scale = 1) =>
    effects.play(`blast/${element}`, at, { duration: 380, delay, scale });

  function hit({ entity, by, damage, force }: EventOf<'hit'>, now: number) {
    const figure = figureOf(entity);
    if (!figure) return;
    const from = figureOf(by)?.at ?? figure.at;
    const [pixels, count] = IMPACT[force];
    const heading = by === entity ? undefined : Math.atan2(figure.at.y - from.y, figure.at.x - from.x);
    const color = force === 'blocked' ? 'frost' : hero(entity) ? 'hurt' : force === 'strong' ? 'gold' : 'plain';
    figure.flinch(from, monster(entity)?.isBoss ? pixels / 4 : pixels, now);
    effects.play(force === 'blocked' ? 'sparkle' : 'hit', figure.middle, { scale: force === 'plain' ? 1 : 2 });
    effects.spray(figure.middle, COLORS[color], { count, heading, speed: 90 });
    // Friends' blows are smaller, so that one's own can be told apart.
    const whose = isOwn(entity) ? 'taken' : isOwn(by) ? '' : 'other';
    const words = force !== 'blocked' ? '' : damage ? 'Blocked ' : 'Blocked';
    const number = damage ? `${hero(entity) ? '-' : ''}${damage}${force === 'strong' ? '!' : ''}` : '';
    // A party's worth of "Blocked" would hide the fight.
    if (!words || whose !== 'other') pop(entity, `damage ${force} ${whose}`, words + number);
    if (isOwn(entity) && damage > 0) effects.shake(by === entity ? 1 : 2.5);
    else if (isOwn(by) && force === 'strong') effects.shake(1.2);
  }

  function health({ entity, hp }: EventOf<'health'>) {
    const figure = figureOf(entity);
    if (!figure) return;
    const gain = hp - figure.drawnHp;
    hero(entity)?.revive(0);
    if (gain <= Math.ceil(figure.maxHp() / MENDING) || (figure.drawnHp === 0 && !hero(entity))) return;
    effects.play('heal', figure.at, { duration: 600 });
    if (figure.drawnHp > 0) pop(entity, 'damage healed', `+${gain}`);
  }

  function cast({ entity, effect, element, reach, ...place }: EventOf<'cast'>) {
    const [centre, radius] = [toPixels(place), reach / UNITS_PER_PIXEL];
    const color = COLORS[element ?? SPELL_LOOKS[effect]];
    effects.spray(figureOf(entity)?.middle ?? centre, color, { count: 14, speed: 30, floats: true });
    if (effect === 'heal' || effect === 'shield') {
      for (const part of [0.35, 0.7, 1])
        round(centre, radius * part, 22, (at) => effects.play('sparkle', at, { duration: 420, delay: part * 260 }));
      return;
    }
    const look = element ?? SPELL_LOOKS[effect];
    if (effect === 'damage') blast(look, centre, 0, 2);
    for (let out = radius - 8; out > 12; out -= 28) round(centre, out, 26, (at) => blast(look, at, out * 2.5));
    effects.spray(centre, color, { count: 24, speed: radius * 3 });
    if (isOwn(entity)) effects.shake(2);
  }

  return {
    hit,
    health,
    cast,
    swing: ({ entity, aim, finisher }, now) => {
      hero(entity)?.swing(aim, now, finisher);
      monster(entity)?.swing(aim, now);
    },
    windup: ({ entity, aim, ticks }, now) => monster(entity)?.windUp(aim, ticks * TICK_MS, now),
    dodge: ({ entity }, now) => hero(entity)?.roll(now),
    evade: ({ entity }) => pop(entity, 'word', 'Dodged'),
    status: ({ entity, status, ticks }) => {
      const word = STATUS_WORDS[status];
      if (word && ticks && isOwn(entity)) pop(entity, 'word', word);
    },
    aid: ({ entity, effect, target }, now) => {
      const figure = figureOf(target);
      if (!figure) return;
      hero(entity)?.companion?.dart(figure.at, now);
      effects.spray(figure.middle, COLORS[SPELL_LOOKS[effect]], { count: 8, speed: 24, floats: true });
    },
    revive: ({ entity, ticks }) => hero(entity)?.revive(ticks * TICK_MS),
    work: ({ entity, node, ticks }, now) => {
      const view = room.nodes[node];
      if (view) hero(entity)?.work(nodeInfo(view.key)?.skill ?? 'chop', toPixels(view), ticks * TICK_MS, now);
    },
    nibble: ({ entity }, now) => hero(entity)?.toil?.nibble(now),
    bite: ({ entity, ticks, pulls }, now) => hero(entity)?.toil?.bite(ticks * TICK_MS, pulls, now),
    slip: ({ entity }) =>
      pop(entity, 'word slow', isOwn(entity) && room.plight.pulledEarly ? 'Too soon!' : 'It got away!'),
    cleared: () => {
      const at = figureOf(room.me.entity)?.middle;
      if (!at) return;
      effects.spray(at, COLORS.gold, { count: 40, speed: 70, floats: true });
      for (const ring of [1, 2, 3])
        round(at, ring * 22, 18, (spot) =>
          effects.play('sparkle', spot, { duration: 520, delay: ring * 180, scale: 2 }),
        );
    },
    rest: ({ entity }) => hero(entity)?.rest(),
  } satisfies Reactions;
}
