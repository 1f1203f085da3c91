// The synthesiser: strokes into sound, a band that plays a theme round and round, and the desk that mixes them.
import type { Theme } from '../../../content/sound/themes.ts';
import type { Stroke } from '../../../content/sound/voices.ts';
import { type Note, arrange } from './score.ts';

/** In seconds. A sharper edge would click. */
const EDGE = { attack: 0.004, release: 0.03 };
const VIBRATO_HZ = 5.5;
const HIGHEST_HZ = 12_000;
/** Only the tune and the harmony echo, an eighth note later. Drums that did would blur the beat. */
const ECHO = { level: 0.28, hz: 2200 };
const PANS: Record<Note['part'], number> = { tune: 0.15, bass: 0, harmony: -0.35, drums: 0.25 };

let noise: AudioBuffer | undefined;

function whiteNoise({ sampleRate }: BaseAudioContext) {
  if (!noise) {
    noise = new AudioBuffer({ length: 2 * sampleRate, sampleRate });
    noise.copyToChannel(
      Float32Array.from({ length: noise.length }, () => Math.random() * 2 - 1),
      0,
    );
  }
  return noise;
}

/** Sounds a stroke from the context's time `when`, and returns when it ends. `detune` multiplies its pitch. */
export function sound(out: AudioNode, stroke: Stroke, when: number, detune = 1) {
  const { context } = out;
  const { wave, level, fade, bend, bright, vibrato, attack = EDGE.attack, release = EDGE.release } = stroke;
  const hz = stroke.hz * (stroke.ratio ?? 1) * detune;
  const start = when + (stroke.delay ?? 0);
  const lifted = start + Math.max(stroke.length, attack);
  const end = lifted + release;

  const source =
    wave === 'noise'
      ? new AudioBufferSourceNode(context, { buffer: whiteNoise(context), loop: true })
      : new OscillatorNode(context, { type: wave, frequency: hz });
  const tuned =
    source instanceof OscillatorNode
      ? source
      : source.connect(new BiquadFilterNode(context, { type: 'bandpass', frequency: hz }));
  const { frequency, detune: cents } = tuned as OscillatorNode | BiquadFilterNode;
  if (bend && bend !== 1) frequency.setValueAtTime(hz, start).exponentialRampToValueAtTime(hz * bend, lifted);
  if (vibrato) {
    const wobble = new OscillatorNode(context, { frequency: VIBRATO_HZ });
    wobble.connect(new GainNode(context, { gain: vibrato })).connect(cents);
    // Once a block is smooth enough, and costs far less than once a sample.
    cents.automationRate = 'k-rate';
    wobble.start(start);
    wobble.stop(end);
  }

  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain
    .setValueAtTime(0, start)
    .linearRampToValueAtTime(level, start + attack)
    .exponentialRampToValueAtTime(fade ? level * Math.exp((start + attack - lifted) / fade) : level, lifted)
    .linearRampToValueAtTime(0, end);
  const dulled = bright
    ? tuned.connect(new BiquadFilterNode(context, { frequency: Math.min(HIGHEST_HZ, hz * bright) }))
    : tuned;
  dulled.connect(envelope).connect(out);
  source.onended = () => envelope.disconnect();
  if (source instanceof OscillatorNode) source.start(start);
  else source.start(start, Math.random());
  source.stop(end);
  return end;
}

export class Band {
  readonly fader: GainNode;
  readonly #score: ReturnType<typeof arrange>;
  readonly #seats: Record<string, AudioNode>;
  #roundBegan: number;
  #next = 0;

  constructor(out: AudioNode, theme: Theme, when: number) {
    const { context } = out;
    this.fader = new GainNode(context);
    this.fader.connect(out);
    this.#score = arrange(theme);
    this.#seats = Object.fromEntries(
      Object.entries(PANS).map(([part, pan]) => [part, new StereoPannerNode(context, { pan })]),
    );
    for (const seat of Object.values(this.#seats)) seat.connect(this.fader);
    const echo = new DelayNode(context, { delayTime: 30 / theme.tempo });
    for (const part of ['tune', 'harmony']) this.#seats[part]?.connect(echo);
    echo
      .connect(new BiquadFilterNode(context, { frequency: ECHO.hz }))
      .connect(new GainNode(context, { gain: ECHO.level }))
      .connect(this.fader);
    this.#roundBegan = when;
  }

  /** Schedules the notes that begin before `time`. Those that a stalled page has missed are dropped. */
  playUntil(time: number) {
    const { notes, seconds } = this.#score;
    for (let note = notes[this.#next]; note && this.#roundBegan + note.at < time; note = notes[this.#next]) {
      const when = this.#roundBegan + note.at;
      if (when >= this.fader.context.currentTime)
        for (const stroke of note.strokes) sound(this.#seats[note.part] ?? this.fader, stroke, when);
      this.#next = (this.#next + 1) % notes.length;
      if (this.#next === 0) this.#roundBegan += seconds;
    }
  }
}

/** Music and effects meet in `master`. A limiter then keeps a pile of them from clipping. */
export function mixingDesk(context: BaseAudioContext) {
  const [master, music, effects] = [new GainNode(context), new GainNode(context), new GainNode(context)];
  for (const bus of [music, effects]) bus.connect(master);
  master
    .connect(new DynamicsCompressorNode(context, { threshold: -6, knee: 0, ratio: 20, attack: 0.001, release: 0.15 }))
    // The limiter makes up its own loss, which would leave no headroom.
    .connect(new GainNode(context, { gain: 0.8 }))
    .connect(context.destination);
  return { master, music, effects };
}
