// What the player's device and settings ask for.
import { signal } from '@preact/signals';

function watch(query: string) {
  const media = matchMedia(query);
  const matches = signal(media.matches);
  media.addEventListener('change', () => (matches.value = media.matches));
  return matches;
}

export const reducedMotion = watch('(prefers-reduced-motion: reduce)');
export const touch = watch('(pointer: coarse)');
