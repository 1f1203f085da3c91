// What everything in the scene draws with.
import type Phaser from 'phaser';
import type { Effects } from './effects.ts';
import type { Overlay } from './overlay.ts';
import type { Pane } from './pane.ts';

export interface Kit {
  scene: Phaser.Scene;
  overlay: Overlay;
  effects: Effects;
  /** Lies over the tiles, and under all that stands on them. */
  ground: Pane;
  /** What the camera shows in this frame, in the map's pixels. */
  view: Phaser.Geom.Rectangle;
}
