// What the player is asking of the hero, whichever device says so.
import { signal } from '@preact/signals';
import { type Point, STILL } from '../sim/engine.ts';

/** Each part is −1, 0 or 1. */
export const direction = signal(STILL);

export const attack = {
  held: false,
  /** So that a tap shorter than a frame, or just before the weapon is ready, still counts. */
  pressedAt: -Infinity,
  /** The place on the screen to aim at. Without one, the hero picks a target. */
  pointer: undefined as Point | undefined,
};

/** The way that a gamepad's right stick is tilted, of length 1. */
export const aimStick = { way: undefined as Point | undefined };

export function steer(x: number, y: number) {
  if (x !== direction.peek().x || y !== direction.peek().y) direction.value = { x, y };
}

export function pressAttack(pointer?: Point) {
  Object.assign(attack, { held: true, pressedAt: performance.now(), pointer });
}

export function releaseAttack() {
  attack.held = false;
}

/** The last press of each, until the hero acts on it or it is too old. */
export const taps: Partial<Record<'dodge' | 'scroll', { at: number; pointer: Point | undefined }>> = {};

export function tap(action: keyof typeof taps, pointer?: Point) {
  taps[action] = { at: performance.now(), pointer };
}
