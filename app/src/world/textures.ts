// Hands sprite sheets to Phaser, and says what lies above what.
import type Phaser from 'phaser';
import type { Sheet } from '../art/sheets.ts';

/** Whatever stands on the ground has its y as its depth. These lie below and above all of that. */
export const DEPTH = { tiles: -4, flat: -3, markings: -2, shadows: -1, light: 90_000, effects: 100_000 };

export function addSheet(
  scene: Phaser.Scene,
  key: string,
  { image, frames }: Sheet<HTMLImageElement | HTMLCanvasElement>,
) {
  const texture = scene.textures.create(key, image);
  texture?.add('__BASE', 0, 0, 0, image.width, image.height);
  for (const [name, { frame, pivot }] of Object.entries(frames)) {
    const added = texture?.add(name, 0, frame.x, frame.y, frame.w, frame.h);
    if (added) Object.assign(added, { customPivot: true, pivotX: pivot.x, pivotY: pivot.y });
  }
}

/** Each change of depth has the whole scene sorted again. */
export function setDepth(image: Phaser.GameObjects.Image, depth: number) {
  if (image.depth !== depth) image.setDepth(depth);
}

/** Phaser works out a frame's size and origin again even if it is the same one. */
export const setFrame = (image: Phaser.GameObjects.Image, frame: string) =>
  image.frame.name === frame ? image : image.setFrame(frame);
