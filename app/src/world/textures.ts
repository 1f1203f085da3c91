// Hands sprite sheets to Phaser, and plays short effects from the atlas.
import type Phaser from 'phaser';
import { type Sheet, once } from '../art/sheets.ts';
import type { Point } from '../sim/engine.ts';

/** Whatever stands on the ground has its y as its depth. These lie below and above all of that. */
export const DEPTH = { tiles: -3, markings: -2, shadows: -1, effects: 100_000 };

export function addSheet(
  scene: Phaser.Scene,
  key: string,
  { image, frames }: Sheet<HTMLImageElement | HTMLCanvasElement>,
) {
  const texture = scene.textures.create(key, image);
  if (texture) scene.textures.addAtlasJSONHash(key, texture, { frames });
}

/** Plays `fx/NAME` once at a place in pixels. */
export function playEffect(scene: Phaser.Scene, name: string, { x, y }: Point, duration = 260) {
  const image = scene.add.image(x, y, 'atlas', once(`fx/${name}`, 0)).setDepth(DEPTH.effects);
  scene.tweens.addCounter({
    duration,
    onUpdate: ({ progress }) => image.setFrame(once(`fx/${name}`, progress)),
    onComplete: () => image.destroy(),
  });
  return image;
}
