// Everything that a player can ask for, by name. Each device only presses and releases these.
import { openChat } from '../hud/chat.tsx';
import { drink } from '../hud/potion.tsx';
import type { Point } from '../sim/engine.ts';
import type { Action } from './bindings.ts';
import { offered } from './hero.ts';
import { pressAttack, releaseAttack, steer, tap } from './intent.ts';

const DEEDS: Partial<Record<Action, (pointer?: Point) => void>> = {
  attack: pressAttack,
  dodge: (pointer) => tap('dodge', pointer),
  scroll: (pointer) => tap('scroll', pointer),
  potion: () => drink(),
  interact: () => offered.value?.take(),
  chat: () => openChat(),
};

const held = new Set<Action>();

function steerByHeld() {
  const axis = (less: Action, more: Action) => Number(held.has(more)) - Number(held.has(less));
  steer(axis('left', 'right'), axis('up', 'down'));
}

export const isWalking = (action: Action) => !DEEDS[action];

/** `pointer` is a place on the screen to aim at. */
export function press(action: Action, pointer?: Point) {
  DEEDS[action]?.(pointer);
  if (!isWalking(action)) return;
  held.add(action);
  steerByHeld();
}

export function release(action: Action) {
  if (action === 'attack') releaseAttack();
  if (held.delete(action)) steerByHeld();
}

export function releaseAll() {
  held.clear();
  steerByHeld();
  releaseAttack();
}
