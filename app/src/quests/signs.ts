// Draws the markers over NPCs, and the pointer towards the tracked goal.
import { effect } from '@preact/signals';
import type Phaser from 'phaser';
import { passing } from '../input/hero.ts';
import { character } from '../net/session.ts';
import { thingsOf, toPixels } from '../sim/area.ts';
import { bossOf } from '../sim/boss.ts';
import { distance } from '../sim/engine.ts';
import type { Room } from '../sim/room.ts';
import { reducedMotion } from '../ui/media.ts';
import type { Kit } from '../world/kit.ts';
import type { Overlay } from '../world/overlay.ts';
import { DEPTH } from '../world/textures.ts';
import { bearing, wayIn } from './bearing.ts';
import { markerOf } from './log.ts';
import type { Lead } from './trail.ts';

/** In pixels above an NPC's feet, which clears its name. */
const MARKER_LIFT = 37;
const HIDES_A_HERO = 20;
const BOB_MS = 420;
/** In pixels: the pointer circles the hero, draws in near its goal, and goes once that is reached. */
const POINTER = { orbit: 30, waist: 12, near: 56, reached: 28, atBoss: 120 };
const SEARCH_MS = 150;

export class Signs {
  readonly room: Room;
  readonly #overlay: Overlay;
  readonly #markers: { image: Phaser.GameObjects.Image; y: number }[];
  readonly #target: Phaser.GameObjects.Image;
  readonly #pointer: HTMLElement;
  readonly #stop: () => void;
  #lead: Lead | undefined;
  #searchAt = 0;

  constructor({ scene, overlay }: Kit, room: Room) {
    const sign = (x: number) => scene.add.image(x, 0, 'atlas', 'fx/quest/goal').setDepth(DEPTH.effects);
    const markers = thingsOf(room.area, 'npc').map(({ name, x, y }) => ({ name, image: sign(x), y: y - MARKER_LIFT }));
    this.room = room;
    this.#overlay = overlay;
    this.#markers = markers;
    this.#target = sign(0);
    this.#pointer = overlay.add('arrow');
    this.#stop = effect(() => {
      for (const { name, image } of markers) {
        const marker = character.value && markerOf(character.value, name);
        image.setVisible(marker !== undefined).setFrame(`fx/quest/${marker ?? 'goal'}`);
      }
    });
  }

  draw(now: number) {
    const bob = reducedMotion.value ? 0 : Math.floor(now / BOB_MS) % 2;
    const hero = this.room.me.mover.at(now);
    for (const { image, y } of this.#markers)
      image.setY(y - bob).setAlpha(distance(toPixels(hero), { x: image.x, y }) < HIDES_A_HERO ? 0.35 : 1);

    if (now >= this.#searchAt) {
      this.#lead = wayIn(this.room, now);
      this.#searchAt = now + SEARCH_MS;
    }
    const [from, goal, next] = [toPixels(hero), toPixels(this.#lead?.goal ?? hero), toPixels(this.#lead?.next ?? hero)];
    const gap = distance(from, goal);
    const isGate = bearing.peek()?.area !== this.room.area.key;
    const isMarked = isGate || bearing.peek()?.deed === 'talk' || bossOf(this.room) !== undefined;
    this.#target.setVisible(this.#lead !== undefined && !isMarked).setPosition(goal.x, goal.y - MARKER_LIFT - bob);

    // A gate, a key or a switch has to be stepped on.
    const reached = isGate || bearing.peek()?.deed === 'clear' ? 0 : POINTER.reached;
    // It would only clutter a boss fight.
    const isFighting = Boolean(bossOf(this.room)?.hp.peek()) && (isGate || gap < POINTER.atBoss);
    const shown = !passing.peek() && !isFighting && gap > reached;
    if (this.#pointer.hidden === shown) this.#pointer.hidden = !shown;
    if (!shown) return;
    const angle = Math.atan2(next.y - from.y, next.x - from.x);
    const orbit = gap < POINTER.near ? POINTER.orbit * 0.7 : POINTER.orbit;
    this.#overlay.place(this.#pointer, {
      x: from.x + Math.cos(angle) * orbit,
      y: from.y - POINTER.waist + Math.sin(angle) * orbit,
    });
    this.#pointer.style.rotate = `${angle.toFixed(2)}rad`;
  }

  destroy() {
    this.#stop();
    for (const { image } of this.#markers) image.destroy();
    this.#target.destroy();
    this.#pointer.remove();
  }
}
