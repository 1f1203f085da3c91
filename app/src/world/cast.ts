// Keeps a figure on screen for each actor in the room, and shows what happens to them.
import type Phaser from 'phaser';
import { spriteUrl } from '../art/sheets.ts';
import type { Event } from '../generated/protocol.ts';
import { hint } from '../hud/hint.tsx';
import { type NoticeOf, on } from '../net/connection.ts';
import { itemInfo, itemName } from '../net/content.ts';
import { toPixels } from '../sim/area.ts';
import { TICK_MS, distance } from '../sim/engine.ts';
import type { Actor, Room } from '../sim/room.ts';
import { reducedMotion } from '../ui/media.ts';
import { HeroFigure } from './hero-figure.ts';
import { MonsterFigure } from './monster-figure.ts';
import type { Overlay } from './overlay.ts';
import { playEffect } from './textures.ts';

const LOOT_GAP_MS = 380;
/** In pixels. Blows that land together would otherwise read as one number. */
const DAMAGE_LANE = 13;
/** In pixels: the arrow circles the hero until its goal is near, hangs over the goal, and goes once it is reached. */
const ARROW = { orbit: 32, near: 70, reached: 40 };

export class Cast {
  readonly room: Room;
  readonly #scene: Phaser.Scene;
  readonly #overlay: Overlay;
  readonly #figures = new Map<Actor, HeroFigure | MonsterFigure>();
  readonly #arrow: HTMLElement;
  readonly #listening: (() => void)[];
  #hits = 0;

  constructor(scene: Phaser.Scene, overlay: Overlay, room: Room) {
    this.room = room;
    this.#scene = scene;
    this.#overlay = overlay;
    this.#arrow = overlay.add('arrow');
    // A hidden tab draws no frames, so effects would only pile up.
    room.onEvent = (event) => {
      if (!document.hidden || 'rest' in event) this.#show(event, performance.now());
    };
    this.#listening = [
      on('loot:drop', (loot) => this.#showLoot(loot)),
      on('chat:message', (message) => this.#showSpeech(message)),
      on('emote', (gesture) => this.#showEmote(gesture)),
    ];
  }

  #figure(entity: number) {
    const actor = this.room.actors.get(entity);
    return actor && this.#figures.get(actor);
  }

  #hero(entity: number) {
    const figure = this.#figure(entity);
    return figure instanceof HeroFigure ? figure : undefined;
  }

  #show(event: Event, now: number) {
    if ('swing' in event) this.#figure(event.swing.entity)?.swing(event.swing.aim, now);
    else if ('hit' in event) this.#showHit(event.hit, now);
    else if ('rest' in event) this.#hero(event.rest.entity)?.rest();
    else if ('windup' in event) {
      const figure = this.#figure(event.windup.entity);
      if (figure instanceof MonsterFigure) figure.windUp(event.windup.aim, event.windup.ticks * TICK_MS, now);
    } else if ('work' in event) {
      const node = this.room.nodes.find(({ node }) => node === event.work.node);
      if (node) this.#hero(event.work.entity)?.work(toPixels(node), event.work.ticks * TICK_MS);
    } else if ('node' in event) {
      const node = this.room.nodes.find(({ node }) => node === event.node.node);
      if (node) playEffect(this.#scene, 'poof', { x: toPixels(node).x, y: toPixels(node).y - 16 }, 420);
    }
  }

  #showHit({ entity, by, damage }: { entity: number; by: number; damage: number }, now: number) {
    const figure = this.#figure(entity);
    if (!figure) return;
    const own = entity === this.room.me.entity;
    figure.flinch(this.#figure(by)?.at ?? figure.at, now);
    playEffect(this.#scene, 'hit', { x: figure.at.x, y: figure.at.y - 9 }, 200);
    this.#overlay.pop(own ? 'damage taken' : 'damage', own ? `-${damage}` : String(damage), {
      x: figure.at.x + ((this.#hits++ % 3) - 1) * DAMAGE_LANE,
      y: figure.at.y - 14,
    });
    if (own && !reducedMotion.value) this.#scene.cameras.main.shake(110, 0.0006);
  }

  #showLoot(loot: NoticeOf<'loot:drop'>) {
    const { x, y } = toPixels(loot);
    const at = { x, y: y - 12 };
    if (loot.xp) this.#overlay.pop('loot xp', `+${loot.xp} XP`, at);
    loot.items.forEach(({ item, quantity }, order) => {
      const label = this.#overlay.pop(
        `loot ${itemInfo(item)?.rarity ?? ''}`,
        `+${quantity} ${itemName(item)}`,
        at,
        (order + 1) * LOOT_GAP_MS,
      );
      label.prepend(Object.assign(new Image(), { src: spriteUrl(`icons/${item}.png`), className: 'icon' }));
    });
  }

  #showSpeech({ id, scope, text }: NoticeOf<'chat:message'>) {
    if (scope !== 'local') return;
    for (const figure of this.#figures.values())
      if (figure instanceof HeroFigure && figure.actor.id === id) figure.say(text);
  }

  #showEmote({ id, emote, text }: NoticeOf<'emote'>) {
    for (const figure of this.#figures.values()) {
      if (!(figure instanceof HeroFigure) || figure.actor.id !== id) continue;
      if (emote) figure.gesture(emote);
      else figure.say(`* ${text ?? ''} *`);
    }
  }

  #point(now: number) {
    const hero = this.room.me.mover.at(now);
    const [goal] = (hint.value?.goals(this.room, now) ?? [])
      .sort((a, b) => distance(a, hero) - distance(b, hero))
      .map(toPixels);
    const from = toPixels(hero);
    const shown = goal !== undefined && distance(from, goal) > ARROW.reached;
    if (this.#arrow.hidden === shown) this.#arrow.hidden = !shown;
    if (!shown) return;
    const near = distance(from, goal) < ARROW.near;
    const angle = near ? Math.PI / 2 : Math.atan2(goal.y - from.y, goal.x - from.x);
    this.#overlay.place(
      this.#arrow,
      near
        ? { x: goal.x, y: goal.y - 46 }
        : { x: from.x + Math.cos(angle) * ARROW.orbit, y: from.y - 18 + Math.sin(angle) * ARROW.orbit },
    );
    this.#arrow.style.rotate = `${angle.toFixed(2)}rad`;
  }

  draw(now: number) {
    for (const [actor, figure] of this.#figures) {
      if (this.room.actors.get(actor.entity) === actor) continue;
      figure.destroy();
      this.#figures.delete(actor);
    }
    for (const actor of this.room.actors.values()) {
      const figure =
        this.#figures.get(actor) ??
        ('look' in actor
          ? new HeroFigure(this.#scene, this.#overlay, actor, actor === this.room.me)
          : new MonsterFigure(this.#scene, this.#overlay, actor));
      this.#figures.set(actor, figure);
      figure.draw(now);
    }
    this.#point(now);
  }

  destroy() {
    this.room.onEvent = undefined;
    for (const stop of this.#listening) stop();
    for (const figure of this.#figures.values()) figure.destroy();
    this.#arrow.remove();
  }
}
