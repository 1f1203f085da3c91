// The nine poses of every monster. An attack is a wind-up, a strike and a recovery.
import { Pix, cycle, times } from '../pix';
import type { Sheet } from '../sheet';

/** Forward shift, downward shift (or squash), and the step of the gait from 0 to 3 (-1 stands). */
export type Pose = readonly [lean: number, crouch: number, step: number];

const POSES: Record<string, Pose[]> = {
  idle: [
    [0, 0, -1],
    [0, 1, -1],
  ],
  walk: [
    [0, 1, 0],
    [0, 0, 1],
    [0, -1, 2],
    [0, 0, 3],
  ],
  attack: [
    [-2, 2, -1],
    [3, -2, 0],
    [1, 1, -1],
  ],
};

export type Creatures = Record<string, (pose: Pose) => Pix>;

/** 1, 0, -1, 0 through a walk, and 0 when standing. */
export const stride = ([, , step]: Pose, offset = 0) => (step < 0 ? 0 : cycle([1, 0, -1, 0], step + offset));

/** An angle that makes one turn through a walk, for whatever waves. */
export const phase = ([, crouch, step]: Pose) => (step < 0 ? crouch * 1.4 : (step * Math.PI) / 2);

/** The value for a wind-up, a strike or a recovery, or else the one at rest. */
export function acting<T>([lean]: Pose, rest: T, windUp: T, strike: T, recovery = rest): T {
  return lean < 0 ? windUp : lean > 2 ? strike : lean > 0 ? recovery : rest;
}

/** Cuts the margin that every frame leaves empty, keeping the feet in the middle of the bottom edge. */
function cropper(frames: Pix[]): (pix: Pix) => Pix {
  const { w, h } = cycle(frames, 0);
  const used = (x: number, y: number) => frames.some((pix) => pix.get(x, y) || pix.get(w - 1 - x, y));
  const top = times(h, (y) => times(w, (x) => used(x, y)).includes(true)).indexOf(true);
  const left = times(w, (x) => times(h, (y) => used(x, y)).includes(true)).indexOf(true);
  return (pix) => new Pix(w - left * 2, h - top).put(pix, -left, -top);
}

export function addCreatures(sheet: Sheet, creatures: Creatures): void {
  for (const [key, draw] of Object.entries(creatures)) {
    const actions = Object.entries(POSES).map(([action, poses]) => ({ action, frames: poses.map(draw) }));
    const crop = cropper(actions.flatMap(({ frames }) => frames));
    for (const { action, frames } of actions) sheet.animate(`monster/${key}/${action}`, frames.map(crop));
  }
}
