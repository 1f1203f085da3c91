// Draws an area's tiles. They are flattened into one picture on arrival, and only those that move are drawn one by one.
import type Phaser from 'phaser';
import { blank, paint } from '../art/canvas.ts';
import { areaInfo } from '../net/content.ts';
import type { Area } from '../sim/area.ts';
import { DEPTH } from './textures.ts';

const TILE = 16;
/** In tiles. The view may pass a map's edge, so the edge goes on this far as it fades into the dark. */
const FRINGE = 8;
const DARK = '30 22 38';
/** Flattened frames to a row of the picture of moving tiles. */
const ACROSS = 32;

/** A place where some layer moves. `first` is its first flattened frame. */
interface Ripple {
  x: number;
  y: number;
  first: number;
  frames: number;
  frameMs: number;
}

/** A map's picture with a margin, into which the tiles at its edges are repeated. */
function fringed(map: HTMLCanvasElement, margin: number) {
  const [width, height] = [map.width + 2 * margin, map.height + 2 * margin];
  return paint(width, height, (context) => {
    const { canvas } = context;
    context.drawImage(map, margin, margin);
    for (let out = 0; out < margin; out += TILE) {
      context.drawImage(map, 0, 0, map.width, TILE, margin, out, map.width, TILE);
      context.drawImage(map, 0, map.height - TILE, map.width, TILE, margin, height - TILE - out, map.width, TILE);
    }
    const [west, east] = [margin, width - margin - TILE].map((x) =>
      paint(TILE, height, (column) => column.drawImage(canvas, -x, 0)),
    ) as [HTMLCanvasElement, HTMLCanvasElement];
    context.lineWidth = TILE / 2;
    for (let out = 0; out < margin; out += TILE) {
      context.drawImage(west, out, 0);
      context.drawImage(east, width - TILE - out, 0);
    }
    for (let out = TILE / 4; out < margin; out += TILE / 2) {
      context.strokeStyle = `rgb(${DARK} / ${1 - out / margin})`;
      context.strokeRect(out, out, width - 2 * out, height - 2 * out);
    }
  });
}

export class Ground {
  /** In pixels. */
  readonly width: number;
  readonly height: number;
  readonly #still: Phaser.GameObjects.Image;
  readonly #moving: Phaser.GameObjects.Blitter;
  readonly #ripples: (Ripple & { bob: Phaser.GameObjects.Bob })[];
  readonly #textures: Phaser.Textures.TextureManager;

  constructor({ textures, add, renderer }: Phaser.Scene, { key, tiled, tiles }: Area) {
    [this.width, this.height] = [tiled.width * TILE, tiled.height * TILE];
    this.#textures = textures;
    const layers = tiled.layers.flatMap(({ data, visible }) => (data && visible ? [data] : []));
    const motions = new Map(tiled.tilesets[0]?.tiles?.map(({ id, animation }) => [id, animation]));
    const corner = (number: number, across: number) => [(number % across) * TILE, Math.floor(number / across) * TILE] as const;
    const stamp = (context: CanvasRenderingContext2D, pile: number[], x: number, y: number) => {
      for (const tile of pile) context.drawImage(tiles, ...corner(tile, tiles.width / TILE), TILE, TILE, x, y, TILE, TILE);
    };

    const [still, ripples, flattened] = [blank(this.width, this.height), [] as Ripple[], [] as number[][]];
    const firsts = new Map<string, number>();
    for (let cell = 0; cell < tiled.width * tiled.height; cell++) {
      const [x, y] = corner(cell, tiled.width);
      const pile = layers.map((data) => (data[cell] ?? 0) - 1).filter((tile) => tile >= 0);
      stamp(still, pile, x, y);
      // Where several layers move, all keep to the pace of the topmost.
      const motion = pile.map((tile) => motions.get(tile)).findLast(Boolean);
      if (!motion?.[0]) continue;
      const first = firsts.get(pile.join()) ?? flattened.length;
      firsts.set(pile.join(), first);
      const at = (step: number) => (tile: number) => motions.get(tile)?.[step]?.tileid ?? tile;
      if (first === flattened.length) flattened.push(...motion.map((_, step) => pile.map(at(step))));
      ripples.push({ x, y, first, frames: motion.length, frameMs: motion[0].duration });
    }

    const sheet = paint(ACROSS * TILE, (Math.floor(flattened.length / ACROSS) + 1) * TILE, (context) =>
      flattened.forEach((pile, frame) => stamp(context, pile, ...corner(frame, ACROSS))),
    );
    // A room's edge is its wall.
    const margin = ['home', 'interior'].includes(areaInfo(key)?.kind ?? '') ? 0 : FRINGE * TILE;
    const whole = fringed(still.canvas, margin);
    textures.create('still', whole)?.add('__BASE', 0, 0, 0, whole.width, whole.height);
    const moving = textures.create('moving', sheet);
    moving?.add('__BASE', 0, 0, 0, sheet.width, sheet.height);
    flattened.forEach((_, frame) => moving?.add(frame, 0, ...corner(frame, ACROSS), TILE, TILE));
    this.#still = add.image(-margin, -margin, 'still').setOrigin(0, 0).setDepth(DEPTH.tiles);
    this.#moving = add.blitter(0, 0, 'moving').setDepth(DEPTH.tiles + 0.5);
    // Without WebGL, Phaser 4.3 scrolls a blitter twice.
    if (!('gl' in renderer)) this.#moving.setScrollFactor(0);
    this.#ripples = ripples.map((ripple) => ({ ...ripple, bob: this.#moving.create(ripple.x, ripple.y, ripple.first) }));
  }

  draw(now: number, { left, right, top, bottom }: Phaser.Geom.Rectangle) {
    for (const { x, y, first, frames, frameMs, bob } of this.#ripples) {
      const step = Math.floor(now / frameMs) % frames;
      // The still picture holds the first frame.
      const isShown = step > 0 && x + TILE > left && x < right && y + TILE > top && y < bottom;
      if (bob.visible !== isShown) bob.setVisible(isShown);
      if (isShown) bob.setFrame(first + step);
    }
  }

  destroy() {
    this.#still.destroy();
    this.#moving.destroy();
    for (const key of ['still', 'moving']) this.#textures.remove(key);
  }
}
