// Keeps a figure on screen for each actor in the room, and shows what happens to them.
import { spriteUrl } from '../art/sheets.ts';
import { type NoticeOf, on } from '../net/connection.ts';
import { itemArt, itemInfo, itemName } from '../net/content.ts';
import { toPixels } from '../sim/area.ts';
import type { Point } from '../sim/engine.ts';
import { onEvents } from '../sim/events.ts';
import type { Actor, Room } from '../sim/room.ts';
import { COLORS } from './effects.ts';
import { HeroFigure } from './hero-figure.ts';
import type { Kit } from './kit.ts';
import { MonsterFigure } from './monster-figure.ts';
import type { Overlay } from './overlay.ts';
import { spectacle } from './spectacle.ts';

const LOOT_GAP_MS = 380;
const LONGEST_LOOT_WAIT_MS = 3000;

export class Cast {
  readonly room: Room;
  readonly #kit: Kit;
  readonly #overlay: Overlay;
  readonly #figures = new Map<Actor, HeroFigure | MonsterFigure>();
  readonly #listening: (() => void)[];
  /** When the next label of loot may rise, clear of the last. */
  #lootAt = 0;

  constructor(kit: Kit, room: Room) {
    this.room = room;
    this.#kit = kit;
    this.#overlay = kit.overlay;
    this.#listening = [
      onEvents(spectacle(kit, room, (entity) => this.#figure(entity))),
      room.plight.work.subscribe((work) => {
        if (work?.fishing && !work.biting) this.#own?.toil?.pull();
      }),
      on('loot:drop', (loot) => this.#showLoot(loot)),
      on('chat:message', (message) => this.#showSpeech(message)),
      on('emote', (gesture) => this.#showEmote(gesture)),
    ];
  }

  #figure(entity: number) {
    const actor = this.room.actors.get(entity);
    return actor && this.#figures.get(actor);
  }

  get #own() {
    const figure = this.#figure(this.room.me.entity);
    return figure instanceof HeroFigure ? figure : undefined;
  }

  #lootWait() {
    const now = performance.now();
    const wait = Math.min(Math.max(0, this.#lootAt - now), LONGEST_LOOT_WAIT_MS);
    this.#lootAt = now + wait + LOOT_GAP_MS;
    return wait;
  }

  #showLoot(loot: NoticeOf<'loot:drop'>) {
    const { x, y } = toPixels(loot);
    const at = { x, y: y - 12 };
    if (loot.items.length > 0) this.#kit.effects.spray(at, COLORS.gold, { count: 8, speed: 26, floats: true });
    if (loot.xp) this.#overlay.pop('loot xp', `+${loot.xp} XP`, at, this.#lootWait());
    loot.items.forEach(({ item, quantity }) => {
      const label = this.#overlay.pop(
        `loot ${itemInfo(item)?.rarity ?? ''}`,
        `+${quantity} ${itemName(item)}`,
        at,
        this.#lootWait(),
      );
      label.prepend(Object.assign(new Image(), { src: spriteUrl(`icons/${itemArt(item)}.png`), className: 'icon' }));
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

  draw(now: number, hero: Point) {
    for (const [actor, figure] of this.#figures) {
      if (this.room.actors.get(actor.entity) === actor) continue;
      figure.destroy();
      this.#figures.delete(actor);
    }
    for (const actor of this.room.actors.values()) {
      const figure =
        this.#figures.get(actor) ??
        ('look' in actor
          ? new HeroFigure(this.#kit, actor, actor === this.room.me)
          : new MonsterFigure(this.#kit, actor));
      this.#figures.set(actor, figure);
      figure.draw(now, hero);
    }
  }

  destroy() {
    for (const stop of this.#listening) stop();
    for (const figure of this.#figures.values()) figure.destroy();
  }
}
