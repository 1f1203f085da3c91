// A player's companion. The relay gives it no place: it trails its keeper here, and darts at whatever it acts on.
import type Phaser from 'phaser';
import { looped } from '../art/sheets.ts';
import { itemArt } from '../net/content.ts';
import { type Point, between, distance } from '../sim/engine.ts';
import type { Kit } from './kit.ts';
import { DEPTH, setDepth } from './textures.ts';

/** In pixels: how far to the side it keeps, and beyond what it is simply put there. */
const LEASH = { slack: 18, snaps: 120 };
const HALF_LIFE_MS = 150;
const DART_MS = 380;

export class Companion {
  readonly item: string;
  readonly #kit: Kit;
  readonly #body: Phaser.GameObjects.Image;
  readonly #shadow: Phaser.GameObjects.Image;
  #at: Point;
  #dart: { to: Point; began: number } | undefined;

  constructor(kit: Kit, item: string, keeper: Point) {
    this.item = item;
    this.#kit = kit;
    this.#at = { x: keeper.x - LEASH.slack, y: keeper.y - 2 };
    this.#shadow = kit.scene.add.image(0, 0, 'atlas', 'fx/shadow').setDepth(DEPTH.shadows).setScale(0.75);
    this.#body = kit.scene.add.image(0, 0, 'atlas', looped(`pet/${itemArt(item)}`, 0));
  }

  dart(to: Point, now: number) {
    this.#dart = { to, began: now };
  }

  draw(now: number, keeper: Point) {
    const { scene, overlay } = this.#kit;
    const heel = { x: keeper.x + (this.#at.x > keeper.x ? 1 : -1) * LEASH.slack, y: keeper.y - 2 };
    const gap = distance(this.#at, heel);
    const following = gap > 2;
    this.#at = gap > LEASH.snaps ? heel : between(heel, this.#at, 0.5 ** (scene.game.loop.delta / HALF_LIFE_MS));
    if (this.#dart && now > this.#dart.began + DART_MS) this.#dart = undefined;
    const out = this.#dart ? Math.sin((Math.max(0, now - this.#dart.began) / DART_MS) ** 0.6 * Math.PI) : 0;
    const towards = this.#dart?.to ?? keeper;
    const { x, y } = between(this.#at, towards, out * 0.85);
    if (Math.abs(towards.x - this.#at.x) > 2) this.#body.scaleX = Math.sign(towards.x - this.#at.x);
    this.#body.setFrame(looped(`pet/${itemArt(this.item)}`, now / (following || this.#dart ? 110 : 340)));
    this.#shadow.setPosition(overlay.snap(x), overlay.snap(y));
    this.#body.setPosition(this.#shadow.x, overlay.snap(y - out * 6));
    setDepth(this.#body, this.#shadow.y);
  }

  destroy() {
    this.#body.destroy();
    this.#shadow.destroy();
  }
}
