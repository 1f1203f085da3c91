// The player's settings, which this browser keeps.
import { signal } from '@preact/signals';
import { readBindings } from '../input/bindings.ts';
import { stored } from '../net/stored.ts';

export const VOLUMES = ['master', 'music', 'effects'] as const;
const MOTIONS = ['device', 'reduced', 'full'] as const;

const percent = (kept: unknown, usual: number) =>
  typeof kept === 'number' && kept >= 0 && kept <= 100 ? Math.round(kept) : usual;

/** Storage can hold anything. Each setting that is missing or damaged takes its default. */
export function readPreferences(kept: unknown) {
  const { master, music, effects, muted, motion, shake, keys } = (kept ?? {}) as Record<string, unknown>;
  return {
    master: percent(master, 90),
    music: percent(music, 60),
    effects: percent(effects, 90),
    muted: muted === true,
    motion: MOTIONS.find((known) => known === motion) ?? 'device',
    shake: shake !== false,
    keys: readBindings(keys),
  };
}

export type Preferences = ReturnType<typeof readPreferences>;

const saved = stored<unknown>('localStorage', 'selda.settings');

export const preferences = signal(readPreferences(saved.read()));

export function prefer(change: Partial<Preferences>) {
  preferences.value = { ...preferences.peek(), ...change };
  saved.write(preferences.peek());
}

/** Or a second tab would write its older settings back over these. */
export function followOtherTabs() {
  addEventListener('storage', ({ key }) => {
    if (key === 'selda.settings') preferences.value = readPreferences(saved.read());
  });
}
