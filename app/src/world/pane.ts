// A canvas that covers the view at the scale of the art, for shapes that must have the same pixels as the sprites.
import type Phaser from 'phaser';
import { paint } from '../art/canvas.ts';

export class Pane {
  readonly #texture: Phaser.Textures.CanvasTexture;
  readonly #image: Phaser.GameObjects.Image;
  /** Pixels of art to one of its own. */
  readonly #grain: number;
  #open = false;

  constructor(scene: Phaser.Scene, key: string, depth: number, grain = 1) {
    const texture = scene.textures.createCanvas(key, 1, 1);
    if (!texture) throw new Error('This browser cannot draw on a canvas.');
    this.#texture = texture;
    this.#grain = grain;
    this.#image = scene.add.image(0, 0, key).setDepth(depth).setScale(grain).setVisible(false);
  }

  /** Its context, in the map's pixels. The first call of a frame clears it. */
  open(view: Phaser.Geom.Rectangle) {
    const [texture, grain] = [this.#texture, this.#grain];
    const { context } = texture;
    if (this.#open) return context;
    this.#open = true;
    const [width, height] = [Math.ceil(view.width / grain) + 1, Math.ceil(view.height / grain) + 1];
    if (width !== texture.width || height !== texture.height) {
      texture.setSize(width, height);
      this.#image.setTexture(texture.key);
    }
    const [left, top] = [Math.floor(view.x / grain), Math.floor(view.y / grain)];
    this.#image.setOrigin(0, 0).setPosition(left * grain, top * grain);
    context.resetTransform();
    context.clearRect(0, 0, width, height);
    context.setTransform(1 / grain, 0, 0, 1 / grain, -left, -top);
    context.imageSmoothingEnabled = false;
    return context;
  }

  /** Ends the frame. A pane that was not opened costs nothing. */
  close() {
    this.#image.visible = this.#open;
    if (this.#open) this.#texture.refresh();
    this.#open = false;
  }
}

const patterns = new Map<string, CanvasPattern | null>();

/** A picture as a fill, made once. */
export function pattern(context: CanvasRenderingContext2D, key: string, picture: () => HTMLCanvasElement) {
  if (!patterns.has(key)) patterns.set(key, context.createPattern(picture(), 'repeat'));
  return patterns.get(key) ?? 'transparent';
}

/** Slanting stripes. They mean danger wherever they lie, so that colour is never the only sign of it. */
export const stripes = (context: CanvasRenderingContext2D, color: string) =>
  pattern(context, color, () =>
    paint(8, 8, (tile) => {
      tile.fillStyle = color;
      for (let x = 0; x < 8; x++) for (let y = 0; y < 8; y++) if ((x + y) % 8 < 2) tile.fillRect(x, y, 1, 1);
    }),
  );
