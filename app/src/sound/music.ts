// Plays the theme of where the player is, and cross-fades when that changes.
import { computed, effect } from '@preact/signals';
import { THEMES } from '../../../content/sound/themes.ts';
import { areaInfo } from '../net/content.ts';
import { preferences } from '../settings/preferences.ts';
import { bossOf } from '../sim/boss.ts';
import { room } from '../sim/presence.ts';
import { themeOf } from './programme.ts';
import { desk } from './speaker.ts';
import { Band } from './synth.ts';

/** The time constant of a cross-fade, in seconds. After six of them a band is too faint to hear. */
const FADE = 0.5;
/** Notes are scheduled this many seconds ahead, which carries the music over the loading of a map. */
const AHEAD = 1.2;
/** Often, so that no frame has many notes to build. */
const TOP_UP_MS = 80;

export function startMusic() {
  const wanted = computed(() => {
    const [here, { music, master }] = [room.value, preferences.value];
    if (music === 0 || master === 0) return undefined;
    return themeOf(areaInfo(here?.area.key), Boolean(here && bossOf(here)?.hp.value));
  });
  effect(() => {
    const [out, name] = [desk.value?.music, wanted.value];
    if (!out || !name) return;
    const { context } = out;
    const band = new Band(out, THEMES[name], context.currentTime + FADE / 2);
    const { gain } = band.fader;
    gain.value = 0;
    gain.setTargetAtTime(1, context.currentTime, FADE);
    const timer = setInterval(() => band.playUntil(context.currentTime + AHEAD), TOP_UP_MS);
    band.playUntil(context.currentTime + AHEAD);
    return () => {
      gain.setTargetAtTime(0, context.currentTime, FADE);
      setTimeout(
        () => {
          clearInterval(timer);
          band.fader.disconnect();
        },
        6 * FADE * 1000,
      );
    };
  });
}
