// The instruments and drums of the band, as settings of the synthesiser.

export interface Voice {
  /** Noise is filtered to a band around its pitch. */
  wave: 'sine' | 'triangle' | 'square' | 'sawtooth' | 'noise';
  level: number;
  /** Seconds to reach that level. */
  attack?: number;
  /** Seconds in which it then falls to about a third. Without it, the note holds. */
  fade?: number;
  /** Seconds that it lingers after the note's end. */
  release?: number;
  /** Multiplies the pitch. */
  ratio?: number;
  /** The pitch has been multiplied by this at the note's end. */
  bend?: number;
  /** Overtones above this multiple of the pitch are dulled. */
  bright?: number;
  /** In cents. */
  vibrato?: number;
}

/** A voice at a fixed pitch. Times are in seconds. */
export interface Stroke extends Voice {
  hz: number;
  length: number;
  delay?: number;
}

export const INSTRUMENTS = {
  flute: [{ wave: 'triangle', level: 0.2, attack: 0.03, release: 0.1, vibrato: 12 }],
  pipe: [{ wave: 'square', level: 0.11, attack: 0.015, fade: 1.5, release: 0.06, bright: 4, vibrato: 8 }],
  horn: [
    { wave: 'sawtooth', level: 0.14, attack: 0.05, release: 0.12, bright: 3, vibrato: 7 },
    { wave: 'triangle', level: 0.08, attack: 0.04, release: 0.12, ratio: 0.5 },
  ],
  reed: [{ wave: 'sawtooth', level: 0.16, attack: 0.03, release: 0.08, bright: 5, vibrato: 20 }],
  bell: [
    { wave: 'sine', level: 0.24, fade: 0.6, release: 0.5 },
    { wave: 'sine', level: 0.04, fade: 0.2, release: 0.3, ratio: 3 },
  ],
  marimba: [
    { wave: 'sine', level: 0.32, fade: 0.25, release: 0.2 },
    { wave: 'sine', level: 0.07, fade: 0.04, ratio: 4 },
  ],
  harp: [{ wave: 'triangle', level: 0.1, fade: 0.3, release: 0.25 }],
  lute: [{ wave: 'sawtooth', level: 0.075, fade: 0.14, release: 0.08, bright: 5 }],
  strings: [{ wave: 'sawtooth', level: 0.036, attack: 0.25, release: 0.35, bright: 3 }],
  bass: [{ wave: 'sawtooth', level: 0.15, attack: 0.008, fade: 0.8, release: 0.05, bright: 4 }],
  growl: [{ wave: 'square', level: 0.13, fade: 0.25, release: 0.03, bright: 7 }],
} satisfies Record<string, Voice[]>;

export const DRUMS = {
  kick: [{ wave: 'sine', hz: 140, bend: 0.3, length: 0.14, level: 0.32, fade: 0.07 }],
  timpani: [
    { wave: 'sine', hz: 92, bend: 0.8, length: 0.45, level: 0.28, fade: 0.16 },
    { wave: 'noise', hz: 240, length: 0.1, level: 0.3, fade: 0.04 },
  ],
  snare: [
    { wave: 'noise', hz: 2200, length: 0.13, level: 0.3, fade: 0.045 },
    { wave: 'triangle', hz: 200, bend: 0.7, length: 0.07, level: 0.1, fade: 0.03 },
  ],
  shaker: [{ wave: 'noise', hz: 7000, length: 0.05, level: 0.09, fade: 0.02 }],
  bongo: [{ wave: 'sine', hz: 340, bend: 0.8, length: 0.1, level: 0.15, fade: 0.04 }],
  block: [{ wave: 'sine', hz: 1050, length: 0.05, level: 0.08, fade: 0.015 }],
} satisfies Record<string, Stroke[]>;

export type Instrument = keyof typeof INSTRUMENTS;
export type Drum = keyof typeof DRUMS;
