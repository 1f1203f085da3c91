// The room as this client knows it: who is in sight, where they are and how they fare.
import { type Signal, signal } from '@preact/signals';
import type { Event, Home, MonsterView, NodeView, PlayerView, Snapshot, Tick } from '../generated/protocol.ts';
import type { Area } from './area.ts';
import type { Engine, Point } from './engine.ts';
import { Glide, RoomClock } from './glide.ts';
import { Prediction } from './prediction.ts';

export type Look = Pick<PlayerView, 'name' | 'level' | 'hero' | 'primaryColor' | 'accentColor' | 'weapon' | 'maxHp' | 'faction'>;

interface Body {
  entity: number;
  hp: Signal<number>;
  mover: Prediction | Glide;
}

export interface Player extends Body {
  id: string;
  look: Look;
}

export interface Monster extends Body {
  key: string;
  maxHp: number;
}

export type Actor = Player | Monster;

export class Room {
  readonly area: Area;
  readonly me: Player & { mover: Prediction };
  readonly actors = new Map<number, Actor>();
  readonly nodes: NodeView[];
  /** Those that stand in the area, or the one that this room is inside. */
  readonly homes = signal<Home[]>([]);
  /** Whether the own hero is at work on a node. */
  working = false;
  /** Told of each event once it has been applied. */
  onEvent: ((event: Event) => void) | undefined;
  readonly #engine: Engine;
  readonly #clock: RoomClock;

  constructor(
    engine: Engine,
    area: Area,
    snapshot: Snapshot,
    now: number,
    sendMove: (seq: number, direction: Point) => void,
  ) {
    const { tick, players, monsters } = snapshot;
    const own = players.find(({ id }) => id === snapshot.you);
    if (!own) throw new Error('The room does not list your hero.');
    engine.loadMap(area.bytes);
    this.area = area;
    this.nodes = snapshot.nodes;
    this.#engine = engine;
    this.#clock = new RoomClock(tick, now);
    this.me = {
      entity: own.entity,
      id: own.id,
      look: own,
      hp: signal(own.hp),
      mover: new Prediction(engine, own, tick, now, sendMove),
    };
    this.actors.set(own.entity, this.me);
    for (const view of [...players, ...monsters]) this.admit(view, tick);
  }

  admit(view: PlayerView | MonsterView, tick: number) {
    if (view.entity === this.me.entity) return;
    const body = { entity: view.entity, hp: signal(view.hp), mover: new Glide(this.#engine, this.#clock, view, tick) };
    this.actors.set(
      view.entity,
      'id' in view ? { ...body, id: view.id, look: view } : { ...body, key: view.key, maxHp: view.maxHp },
    );
  }

  raise(homes: Home[]) {
    for (const { plot } of this.homes.peek()) this.#engine.setHome(plot, 0);
    for (const { plot, tier } of homes) this.#engine.setHome(plot, tier);
    this.homes.value = homes;
  }

  apply({ tick, motions, events }: Tick, now: number) {
    this.#clock.observe(tick, now);
    for (const motion of motions) this.actors.get(motion.entity)?.mover.report(motion, tick, now);
    for (const event of events) {
      if ('hit' in event) this.#setHp(event.hit);
      else if ('health' in event) this.#setHp(event.health);
      else if ('work' in event) this.working ||= event.work.entity === this.me.entity;
      else if ('rest' in event) this.working &&= event.rest.entity !== this.me.entity;
      else if ('node' in event)
        for (const node of this.nodes.filter(({ node }) => node === event.node.node)) node.ready = event.node.ready;
      // The own hero's swing was shown when its key was pressed.
      if (!('swing' in event && event.swing.entity === this.me.entity)) this.onEvent?.(event);
    }
  }

  #setHp({ entity, hp }: { entity: number; hp: number }) {
    const actor = this.actors.get(entity);
    if (!actor) return;
    if (actor.hp.value === 0 && actor.mover instanceof Glide) actor.mover.catchUp();
    actor.hp.value = hp;
  }

  monsters() {
    return [...this.actors.values()].filter((actor): actor is Monster => 'key' in actor && actor.hp.peek() > 0);
  }
}
