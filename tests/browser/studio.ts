// Runs in a page: renders a theme or a pile of effects through the game's own synthesiser and desk, at full volume.
import { EFFECTS, type EffectName } from '../../content/sound/effects.ts';
import { THEMES, type ThemeName } from '../../content/sound/themes.ts';
import { arrange } from '../../app/src/sound/score.ts';
import { Band, mixingDesk, sound } from '../../app/src/sound/synth.ts';

const RATE = 32_000;
/** Enough to hear the theme begin again. */
const ENCORE_SECONDS = 4;
const EFFECT_SECONDS = 3;
/** The limiter starts closed, and has opened by now. */
const SETTLED = 0.5;

/** The sound is 16-bit stereo, in base 64. */
async function record(context: OfflineAudioContext) {
  const buffer = await context.startRendering();
  const samples = new Int16Array(2 * buffer.length);
  let [peak, energy] = [0, 0];
  for (const channel of [0, 1])
    buffer.getChannelData(channel).forEach((sample, index) => {
      peak = Math.max(peak, Math.abs(sample));
      energy += sample ** 2;
      samples[2 * index + channel] = Math.max(-1, Math.min(1, sample)) * 32_767;
    });
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([samples]));
  await new Promise((resolve) => (reader.onload = resolve));
  const pcm = (reader.result as string).split(',')[1] ?? '';
  return { peak, rms: Math.sqrt(energy / samples.length), rate: RATE, pcm };
}

export function theme(name: ThemeName) {
  const seconds = Math.ceil(arrange(THEMES[name]).seconds) + ENCORE_SECONDS;
  const context = new OfflineAudioContext(2, seconds * RATE, RATE);
  const band = new Band(mixingDesk(context).music, THEMES[name], SETTLED);
  for (let second = 0; second < seconds; second++)
    void context.suspend(second).then(() => {
      band.playUntil(second + 1.1);
      return context.resume();
    });
  return record(context);
}

export function effects(names: EffectName[]) {
  const context = new OfflineAudioContext(2, EFFECT_SECONDS * RATE, RATE);
  // As in play, where the panner shares a sound between the two sides.
  const middle = new StereoPannerNode(context);
  middle.connect(mixingDesk(context).effects);
  for (const name of names) for (const stroke of EFFECTS[name]) sound(middle, stroke, SETTLED);
  return record(context);
}
