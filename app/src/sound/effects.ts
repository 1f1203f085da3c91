// Plays sound effects: the player's own in full, and others' from where they happen.
import { EFFECTS, type EffectName } from '../../../content/sound/effects.ts';
import type { Stroke } from '../../../content/sound/voices.ts';
import { type Point, UNITS_PER_TILE } from '../sim/engine.ts';
import { Din, loudnessAt } from './programme.ts';
import { desk, isAudible } from './speaker.ts';
import { sound } from './synth.ts';

const OTHERS_LEVEL = 0.7;
/** A sound this many tiles to one side is as far over as any gets. */
const PAN = { tiles: 10, most: 0.7 };
/** Blows and steps vary in pitch by this share, or a run of them would drone. Longer effects are tunes. */
const VARIETY = { share: 0.08, strokes: 2 };
/** In seconds. A stroke that began in the past would lose its attack. */
const LEAD = 0.01;
/** In seconds: more than any stroke lingers. */
const TAIL = 0.1;

const din = new Din();
const recordings = new Map<EffectName, AudioBuffer | undefined>();

function record(name: EffectName, sampleRate: number) {
  const strokes: Stroke[] = EFFECTS[name];
  const seconds = Math.max(...strokes.map(({ delay = 0, length }) => delay + length)) + TAIL;
  const studio = new OfflineAudioContext(1, Math.ceil(seconds * sampleRate), sampleRate);
  for (const stroke of strokes) sound(studio.destination, stroke, 0);
  recordings.set(name, undefined);
  void studio.startRendering().then((buffer) => recordings.set(name, buffer));
}

/** Returns when it ends. Building an effect's nodes is dear in a fight, so it is recorded as it is first played. */
function perform(out: AudioNode, name: EffectName, when: number, detune: number) {
  const buffer = recordings.get(name);
  if (!recordings.has(name)) record(name, out.context.sampleRate);
  if (!buffer) return Math.max(...EFFECTS[name].map((stroke) => sound(out, stroke, when, detune)));
  const source = new AudioBufferSourceNode(out.context, { buffer, playbackRate: detune });
  source.connect(out);
  source.start(when);
  return when + buffer.duration - TAIL;
}

/** `from` is where it happens, in units from the hero. Without one, it is the player's own. */
export function play(name: EffectName, from?: Point) {
  const out = desk.peek()?.effects;
  const gain = from ? OTHERS_LEVEL * loudnessAt(Math.hypot(from.x, from.y) / UNITS_PER_TILE) : 1;
  if (!out || !isAudible() || gain === 0) return;
  const { context } = out;
  const now = context.currentTime;
  din.admit(name, !from, now, () => {
    const pan = PAN.most * Math.max(-1, Math.min(1, (from?.x ?? 0) / UNITS_PER_TILE / PAN.tiles));
    const place = new GainNode(context, { gain });
    const panner = place.connect(new StereoPannerNode(context, { pan }));
    panner.connect(out);
    const detune = EFFECTS[name].length > VARIETY.strokes ? 1 : 1 + (Math.random() - 0.5) * VARIETY.share;
    const ends = perform(place, name, now + LEAD, detune);
    setTimeout(() => panner.disconnect(), (ends - now + 1) * 1000);
    return ends;
  });
}
