// Decides what the screen shows: the hero, with a lean towards a boss, or a stroll through the town.
import Phaser from 'phaser';
import { type Area, centre, thingsOf, toPixels } from '../sim/area.ts';
import { bossOf, introduction } from '../sim/boss.ts';
import { type Point, STILL, between, distance } from '../sim/engine.ts';
import type { Room } from '../sim/room.ts';
import { reducedMotion, touch } from '../ui/media.ts';
import type { Kit } from './kit.ts';

/** Roughly how many pixels of art the shorter side of the screen shows. */
const VIEW_PIXELS = 250;
/** On a shorter side than this, in CSS pixels, a zoom of 2 would hide monsters that have the hero in range. */
const PHONE = { side: 480, zoom: 1.5 };
const HALF_LIFE_MS = { following: 70, panning: 220 };
/** After a boss's introduction it takes this long to be back at its usual pace. */
const PAN_BACK_MS = 500;
/** It cuts, rather than pans, when the hero jumps more pixels than this. */
const CUT = 120;
/** It leans this share of the way to a boss, but at most this share of the view. */
const LEAN = { share: 0.4, most: 0.2 };
/** In CSS pixels, what the HUD and the thumbs hide. The view may pass a map's edge by as much. */
const HIDDEN = { phone: { above: 190, below: 200 }, desk: { above: 0, below: 90 }, title: { above: 0, below: 0 } };
/** From the feet to the middle of a hero and of a boss, in pixels. */
export const WAIST = 10;
const BOSS_WAIST = 34;

export class Camera {
  readonly #kit: Kit;
  /** In CSS pixels. */
  #screen: { width: number; height: number };
  #focus = STILL;
  #subject = STILL;
  #pannedAt = -Infinity;

  constructor(kit: Kit, parent: HTMLElement) {
    const measure = () => ({ width: parent.clientWidth, height: parent.clientHeight });
    this.#kit = kit;
    this.#screen = measure();
    new ResizeObserver(() => (this.#screen = measure())).observe(parent);
  }

  /** CSS pixels to one of art. */
  get zoom() {
    const side = Math.min(this.#screen.width, this.#screen.height);
    return side < PHONE.side ? PHONE.zoom : Math.round(side / VIEW_PIXELS);
  }

  /** Art is drawn at a whole scale, or its pixels would be uneven. On a phone, the page then shrinks the canvas. */
  #fit() {
    const [{ scene, overlay }, { zoom }] = [this.#kit, this];
    const grain = Math.ceil(zoom);
    const across = (side: number) => Math.max(1, Math.round((side * grain) / zoom));
    const [width, height] = [across(this.#screen.width), across(this.#screen.height)];
    if (width !== scene.scale.width || height !== scene.scale.height) scene.scale.resize(width, height);
    scene.cameras.main.setZoom(grain);
    overlay.scale(zoom, grain);
  }

  #stroll(town: Area, now: number) {
    const [arrival] = thingsOf(town, 'arrival');
    const { x, y } = arrival ? toPixels(centre(arrival)) : STILL;
    const turn = reducedMotion.value ? 0 : now / 14_000;
    return { x: x + Math.sin(turn) * 110, y: y - 20 - Math.cos(turn) * 70 };
  }

  #wanted(here: Room | undefined, now: number): Point {
    const boss = here && bossOf(here);
    if (!boss?.hp.peek()) return this.#subject;
    const feet = toPixels(boss.mover.at(now));
    if (introduction.peek() && !reducedMotion.value) {
      this.#pannedAt = now;
      return { x: feet.x, y: feet.y - BOSS_WAIST / 2 };
    }
    const lean = (from: number, to: number, span: number) =>
      from + Phaser.Math.Clamp((to - from) * LEAN.share, -span * LEAN.most, span * LEAN.most);
    const [{ x, y }, { width, height }] = [this.#subject, this.#kit.view];
    return { x: lean(x, feet.x, width), y: lean(y, feet.y - BOSS_WAIST, height) };
  }

  /** Sets the kit's `view` for this frame. `size` is the map's, in pixels. */
  aim(here: Room | undefined, town: Area, size: { width: number; height: number }, now: number, elapsed: number) {
    const { scene, overlay, effects, view } = this.#kit;
    const camera = scene.cameras.main;
    const hero = here && toPixels(here.me.mover.at(now));
    const subject = hero ? { x: hero.x, y: hero.y - WAIST } : this.#stroll(town, now);
    if (distance(subject, this.#subject) > CUT) this.#focus = subject;
    this.#subject = subject;
    const wanted = this.#wanted(here, now);
    const halfLife = HALF_LIFE_MS[now - this.#pannedAt < PAN_BACK_MS ? 'panning' : 'following'];
    this.#focus = between(wanted, this.#focus, 0.5 ** (elapsed / halfLife));

    this.#fit();
    const corner = (middle: number, span: number, from: number, to: number) =>
      span > to - from ? (from + to - span) / 2 : Phaser.Math.Clamp(middle - span / 2, from, to - span);
    const [width, height, jolt] = [camera.width / camera.zoom, camera.height / camera.zoom, effects.jolt(now)];
    const { above, below } = HIDDEN[!here ? 'title' : touch.value && height > 1.5 * width ? 'phone' : 'desk'];
    // Whole pixels of the canvas, or tiles would show seams.
    view.setPosition(
      overlay.snap(jolt.x + corner(this.#focus.x, width, 0, size.width)),
      overlay.snap(jolt.y + corner(this.#focus.y, height, -above / this.zoom, size.height + below / this.zoom)),
    );
    view.setSize(width, height);
    camera.setScroll(view.x, view.y);
    overlay.scroll(view, here !== undefined);
  }
}
