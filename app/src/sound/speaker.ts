// The page's audio: off until the first gesture, and stopped while muted or hidden.
import { effect, signal } from '@preact/signals';
import { VOLUMES, preferences } from '../settings/preferences.ts';
import { mixingDesk } from './synth.ts';

/** In seconds. A sudden change of volume would click. */
const GLIDE = 0.03;

let context: AudioContext | undefined;
export const desk = signal<ReturnType<typeof mixingDesk> | undefined>(undefined);

const isWanted = () => !preferences.peek().muted && !document.hidden;
export const isAudible = () => context?.state === 'running' && isWanted();

function settle() {
  // A refusal leaves it as it was, and the next gesture asks again.
  (isWanted() ? context?.resume() : context?.suspend())?.catch(() => undefined);
}

/** Call on a gesture. Some, such as Escape, do not count as one with the browser. */
export function wakeSound() {
  const isAllowed = !('userActivation' in navigator) || navigator.userActivation.hasBeenActive;
  if (!isAllowed || !isWanted() || isAudible() || !('AudioContext' in window)) return;
  if (!context) desk.value = mixingDesk((context = new AudioContext()));
  settle();
}

export function connectSpeaker() {
  for (const gesture of ['click', 'pointerup', 'keydown']) addEventListener(gesture, wakeSound, { capture: true });
  document.addEventListener('visibilitychange', settle);
  let isFirst = true;
  let { muted } = preferences.peek();
  effect(() => {
    const [buses, chosen] = [desk.value, preferences.value];
    if (chosen.muted !== muted) queueMicrotask(chosen.muted ? settle : wakeSound);
    muted = chosen.muted;
    if (!buses) return;
    for (const name of VOLUMES) {
      // Squared, so that each step of a slider sounds about as large as the last.
      const [{ gain }, level] = [buses[name], (chosen[name] / 100) ** 2];
      if (isFirst) gain.value = level;
      else gain.setTargetAtTime(level, buses.master.context.currentTime, GLIDE);
    }
    isFirst = false;
  });
}
