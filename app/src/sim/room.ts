// The room as this client knows it: who is in sight, where they are and how they fare.
import { type Signal, batch, signal } from '@preact/signals';
import type {
  Event,
  FixtureView,
  Home,
  MonsterView,
  Motion,
  NodeView,
  PlayerView,
  Snapshot,
  Status,
  Threat,
  Tick,
} from '../generated/protocol.ts';
import type { Area } from './area.ts';
import { Dangers } from './dangers.ts';
import { type Engine, TICK_MS } from './engine.ts';
import { type Reactions, announce, react } from './events.ts';
import { Glide, RoomClock } from './glide.ts';
import { Plight } from './plight.ts';
import { Prediction, type SendMove } from './prediction.ts';

export type Look = Omit<PlayerView, keyof Motion | 'id' | 'hp'>;

interface Body {
  entity: number;
  hp: Signal<number>;
  mover: Prediction | Glide;
  /** When each ends. */
  statuses: Partial<Record<Status, number>>;
}

export interface Player extends Body {
  id: string;
  look: Look;
}

export interface Monster extends Body {
  key: string;
  might: Signal<{ maxHp: number; phase: number }>;
  hidden: boolean;
}

export type Actor = Player | Monster;

export interface Fixture extends FixtureView {
  /** When it was last turned on or off, and when `ticks` was counted from. */
  changedAt: number;
  toldAt: number;
}

export const has = (actor: Actor, status: Status, now: number) => now < (actor.statuses[status] ?? 0);

export class Room {
  readonly area: Area;
  readonly me: Player & { mover: Prediction };
  readonly plight = new Plight();
  readonly actors = new Map<number, Actor>();
  readonly nodes: NodeView[];
  readonly fixtures: Fixture[];
  readonly dangers = new Dangers();
  /** Those that stand in the area, or the one that this room is inside. */
  readonly homes = signal<Home[]>([]);
  /** While a monster's `swing` is announced, the marked ground that it strikes. */
  struck: Threat[] = [];
  /** Whether some of its players are out of sight. */
  isCrowded: boolean;
  readonly #engine: Engine;
  readonly #clock: RoomClock;

  constructor(engine: Engine, area: Area, snapshot: Snapshot, now: number, sendMove: SendMove) {
    const { tick, players, monsters } = snapshot;
    const own = players.find(({ id }) => id === snapshot.you);
    if (!own) throw new Error('The room does not list your hero.');
    engine.loadMap(area.bytes);
    this.area = area;
    this.isCrowded = snapshot.others > 0;
    this.nodes = snapshot.nodes;
    this.fixtures = snapshot.fixtures.map((view) => ({ ...view, changedAt: -Infinity, toldAt: now }));
    for (const { fixture, on } of this.fixtures) engine.setFixture(fixture, on);
    for (const threat of snapshot.threats) this.dangers.threaten(threat, now);
    for (const bolt of snapshot.bolts) this.dangers.fire(bolt, now);
    this.#engine = engine;
    this.#clock = new RoomClock(tick, now);
    this.me = {
      entity: own.entity,
      id: own.id,
      look: own,
      hp: signal(own.hp),
      statuses: {},
      mover: new Prediction(engine, own, tick, now, sendMove),
    };
    this.actors.set(own.entity, this.me);
    for (const view of [...players, ...monsters]) this.admit(view, tick);
  }

  admit(view: PlayerView | MonsterView, tick: number) {
    const { entity } = view;
    if (entity === this.me.entity) return;
    const mover = new Glide(this.#engine, this.#clock, view, tick, this.isCrowded);
    const body = { entity, hp: signal(view.hp), statuses: {}, mover };
    this.actors.set(
      entity,
      'id' in view
        ? { ...body, id: view.id, look: view }
        : { ...body, key: view.key, hidden: view.hidden, might: signal({ maxHp: view.maxHp, phase: view.phase }) },
    );
  }

  raise(homes: Home[]) {
    for (const { plot } of this.homes.peek()) this.#engine.setHome(plot, 0);
    for (const { plot, tier } of homes) this.#engine.setHome(plot, tier);
    this.homes.value = homes;
  }

  /** The tick at which others are being drawn. */
  shownTick(now: number) {
    return Math.max(0, Math.round(this.#clock.playback(now)));
  }

  monster(entity: number) {
    const actor = this.actors.get(entity);
    return actor && 'key' in actor ? actor : undefined;
  }

  /** Those that can be hit. */
  monsters() {
    return [...this.actors.values()].filter(
      (actor): actor is Monster => 'key' in actor && actor.hp.peek() > 0 && !actor.hidden,
    );
  }

  apply({ tick, motions, events }: Tick, now: number) {
    const wasHeld = this.#clock.observe(tick, now) > TICK_MS / 2 && this.isCrowded;
    this.dangers.expire(now);
    // The tick's motions were made on the ground as it has just become.
    for (const event of events)
      if ('fixture' in event) this.#engine.setFixture(event.fixture.fixture, event.fixture.on);
    for (const motion of motions) {
      const mover = this.actors.get(motion.entity)?.mover;
      if (mover instanceof Glide) mover.report(motion, tick, now, wasHeld);
      else mover?.report(motion, tick, now);
    }
    batch(() => events.forEach((event) => this.#take(event, now)));
  }

  #take(event: Event, now: number) {
    react(this.#changes, event, now);
    const own = Object.values<object>(event).some((body) => 'entity' in body && body.entity === this.me.entity);
    if (own) react(this.plight.changes, event, now);
    if (!(own && ('swing' in event || 'dodge' in event))) announce(event, now);
  }

  readonly #changes: Reactions = {
    hit: (event) => this.#setHp(event),
    health: (event) => this.#setHp(event),
    threat: (threat, now) => this.dangers.threaten(threat, now),
    swing: ({ entity }) => (this.struck = this.dangers.lift(entity)),
    bolt: (bolt, now) => this.dangers.fire(bolt, now),
    boltEnd: ({ bolt }) => this.dangers.stop(bolt),
    status: ({ entity, status, ticks }, now) => {
      const actor = this.actors.get(entity);
      if (actor) actor.statuses[status] = now + ticks * TICK_MS;
      if (status === 'stunned') this.dangers.lift(entity);
      if (status === 'slowed' && actor === this.me) this.me.mover.slow(ticks, now);
    },
    hide: ({ entity, hidden }) => {
      const monster = this.monster(entity);
      if (monster) monster.hidden = hidden;
    },
    might: ({ entity, hp, maxHp, phase }) => {
      const monster = this.monster(entity);
      if (monster) [monster.might.value, monster.hp.value] = [{ maxHp, phase }, hp];
    },
    node: ({ node, ready }) => {
      const view = this.nodes[node];
      if (view) view.ready = ready;
    },
    fixture: ({ fixture: number, on, ticks }, now) => {
      const fixture = this.fixtures[number];
      if (fixture) Object.assign(fixture, { on, ticks, toldAt: now }, fixture.on !== on && { changedAt: now });
    },
  };

  #setHp({ entity, hp }: { entity: number; hp: number }) {
    const actor = this.actors.get(entity);
    if (!actor) return;
    if (actor.hp.peek() === 0 && actor.mover instanceof Glide) actor.mover.catchUp();
    actor.hp.value = hp;
    if (hp > 0) return;
    actor.statuses = {};
    this.dangers.lift(entity);
    if (actor === this.me) this.me.mover.slow(0, -Infinity);
  }
}
