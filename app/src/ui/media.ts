// What the player's device and settings ask for.
import { computed, signal } from '@preact/signals';
import { preferences } from '../settings/preferences.ts';

function watch(query: string) {
  const media = matchMedia(query);
  const matches = signal(media.matches);
  media.addEventListener('change', () => (matches.value = media.matches));
  return matches;
}

const deviceReducesMotion = watch('(prefers-reduced-motion: reduce)');

export const reducedMotion = computed(() => {
  const { motion } = preferences.value;
  return motion === 'device' ? deviceReducesMotion.value : motion === 'reduced';
});
// Style sheets go by this class, since a media query cannot know the player's setting.
reducedMotion.subscribe((is) => document.documentElement.classList.toggle('reduced-motion', is));

export const touch = watch('(pointer: coarse)');
