// Plays sound effects: the player's own in full, and others' from where they happen.
import { EFFECTS, type EffectName } from '../../../content/sound/effects.ts';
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

const din = new Din();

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
    const strokes = EFFECTS[name];
    const detune = strokes.length > VARIETY.strokes ? 1 : 1 + (Math.random() - 0.5) * VARIETY.share;
    const ends = Math.max(...strokes.map((stroke) => sound(place, stroke, now + LEAD, detune)));
    setTimeout(() => panner.disconnect(), (ends - now + 1) * 1000);
    return ends;
  });
}
