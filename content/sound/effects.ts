// The sound effects, each a few strokes of the synthesiser.
import type { Stroke, Voice } from './voices.ts';

type Wave = Voice['wave'];

/** Slides from one pitch to another as it dies away. */
const sweep = (wave: Wave, from: number, to: number, length: number, level: number, delay = 0): Stroke => ({
  wave,
  hz: from,
  bend: to / from,
  length,
  level,
  delay,
  fade: length / 2.5,
  bright: wave === 'square' || wave === 'sawtooth' ? 6 : undefined,
});
const hiss = (from: number, to: number, length: number, level: number, delay = 0) =>
  sweep('noise', from, to, length, level, delay);
const whoosh = (from: number, to: number, length: number, level: number): Stroke => ({
  ...hiss(from, to, length, level),
  attack: length / 3,
});
const thud = (hz: number, length: number, level: number, delay = 0) => sweep('sine', hz, hz / 3, length, level, delay);
/** Struck metal, whose overtones are out of tune. */
const clang = (hz: number, length: number, level: number, delay = 0) =>
  [1, 2.76, 4.1].map((ratio) => sweep('sine', hz * ratio, hz * ratio, length / ratio, level / ratio, delay));
/** Notes in semitones from middle C, `gap` seconds apart. The last one rings. */
const jingle = (wave: Wave, notes: number[], gap: number, level: number, ring = 0.3) =>
  notes.map((note, index) => {
    const hz = 261.63 * 2 ** (note / 12);
    return sweep(wave, hz, hz, index === notes.length - 1 ? ring : gap * 1.8, level, index * gap);
  });

export const EFFECTS = {
  step: [hiss(600, 300, 0.05, 0.35)],
  slash: [whoosh(800, 2400, 0.14, 0.7)],
  finisher: [whoosh(700, 5000, 0.22, 0.7), ...clang(1400, 0.25, 0.07, 0.08)],
  thrust: [whoosh(2600, 1000, 0.09, 0.65), sweep('triangle', 500, 1100, 0.06, 0.12)],
  smash: [whoosh(900, 250, 0.18, 0.9), thud(120, 0.22, 0.4, 0.1)],
  hit: [hiss(1800, 500, 0.08, 0.7), thud(260, 0.1, 0.35)],
  strongHit: [hiss(2600, 400, 0.16, 0.7), thud(200, 0.2, 0.42), sweep('square', 660, 220, 0.1, 0.1)],
  hurt: [sweep('sawtooth', 380, 110, 0.2, 0.34), hiss(900, 300, 0.12, 0.7)],
  block: [...clang(820, 0.3, 0.22), hiss(5000, 3000, 0.04, 0.3)],
  dodge: [whoosh(400, 1500, 0.22, 0.8)],
  evade: jingle('sine', [24, 31], 0.05, 0.16, 0.12),
  slay: [sweep('square', 520, 70, 0.28, 0.16), hiss(1400, 200, 0.35, 0.6)],
  fall: [...jingle('triangle', [7, 3, 0, -1, -5], 0.17, 0.3, 0.8), thud(110, 0.4, 0.35)],
  rise: jingle('triangle', [0, 7, 12, 16, 19], 0.08, 0.22, 0.5),
  reviving: [{ ...sweep('triangle', 330, 660, 0.7, 0.14), attack: 0.2, vibrato: 40 }],
  telegraph: [{ ...sweep('square', 220, 440, 0.24, 0.23), attack: 0.08 }],
  maul: [whoosh(1100, 350, 0.15, 0.8)],
  quake: [thud(110, 0.45, 0.45), hiss(500, 90, 0.5, 1.1)],
  bolt: [sweep('square', 1100, 350, 0.13, 0.12), hiss(3000, 1500, 0.08, 0.2)],
  burrow: [whoosh(200, 600, 0.35, 1.2)],
  roar: [{ ...sweep('sawtooth', 130, 60, 1.1, 0.4), attack: 0.12, vibrato: 160 }, whoosh(700, 200, 1, 0.9)],
  damageScroll: [whoosh(400, 3000, 0.16, 0.5), hiss(1600, 120, 0.6, 1, 0.12), thud(150, 0.4, 0.35, 0.12)],
  controlScroll: [...jingle('sine', [36, 31, 30, 24, 19], 0.045, 0.16), whoosh(7000, 2500, 0.45, 0.25)],
  healScroll: jingle('sine', [12, 16, 19, 24, 28], 0.07, 0.2, 0.5),
  shieldScroll: [{ ...sweep('triangle', 196, 392, 0.45, 0.3), attack: 0.08 }, ...clang(784, 0.6, 0.12, 0.2)],
  aid: jingle('sine', [26, 31, 33], 0.04, 0.1, 0.12),
  slowed: [sweep('triangle', 600, 150, 0.4, 0.22)],
  poisoned: [0, 0.08, 0.19].map((delay) => sweep('sine', 190 + delay * 400, 420, 0.08, 0.22, delay)),
  stunned: jingle('triangle', [26, 22, 26, 22], 0.06, 0.13, 0.1),
  shielded: clang(587, 0.4, 0.13),
  drink: [0, 0.11, 0.22].map((delay) => sweep('sine', 260 + delay * 700, 760, 0.09, 0.3, delay)),
  chop: [hiss(1100, 600, 0.06, 0.8), sweep('triangle', 250, 150, 0.09, 0.36)],
  mine: [...clang(1500, 0.18, 0.18), hiss(2500, 900, 0.08, 0.45)],
  open: [{ ...sweep('sawtooth', 110, 190, 0.3, 0.16), vibrato: 220, attack: 0.04 }, thud(200, 0.08, 0.25, 0.28)],
  fish: [whoosh(1500, 4000, 0.2, 0.3), sweep('sine', 300, 900, 0.08, 0.25, 0.32)],
  nibble: [sweep('sine', 500, 800, 0.05, 0.16)],
  bite: [hiss(2400, 700, 0.28, 0.6), ...jingle('square', [24, 24], 0.09, 0.13, 0.12)],
  slip: [hiss(1500, 500, 0.2, 0.4), ...jingle('triangle', [7, 6, 2], 0.1, 0.2)],
  spent: [hiss(900, 200, 0.35, 0.7), thud(140, 0.2, 0.25, 0.12)],
  loot: jingle('triangle', [19, 24, 28], 0.05, 0.22, 0.16),
  treasure: jingle('triangle', [14, 19, 23, 26, 31, 35], 0.07, 0.22, 0.6),
  coins: [...clang(2100, 0.14, 0.11), ...clang(2640, 0.14, 0.1, 0.06), ...clang(2350, 0.3, 0.11, 0.13)],
  equip: [hiss(2500, 1200, 0.07, 0.4), ...clang(620, 0.16, 0.14, 0.04)],
  craft: [0, 0.18, 0.36].flatMap((delay) => clang(900 + delay * 300, 0.3, 0.18, delay)),
  level: [
    ...jingle('square', [7, 12, 16, 19, 16, 19, 24], 0.1, 0.14, 0.9),
    ...jingle('triangle', [-12, -5, 0], 0.3, 0.22, 0.9),
  ],
  questTaken: jingle('triangle', [9, 14, 21], 0.1, 0.26, 0.4),
  questDone: [
    ...jingle('square', [14, 14, 18, 21, 26], 0.11, 0.13, 0.7),
    ...jingle('triangle', [-10, -3, 2], 0.22, 0.2, 0.7),
  ],
  discovery: jingle('sine', [17, 24, 21, 28, 31], 0.12, 0.22, 0.8),
  victory: [
    ...jingle('sawtooth', [7, 12, 7, 12, 16, 14, 17, 23, 24], 0.15, 0.2, 1.4),
    ...jingle('triangle', [-12, -8, -7, -5, 0], 0.3, 0.26, 1.4),
  ],
  door: [whoosh(160, 320, 0.6, 1.6), thud(100, 0.3, 0.4, 0.5)],
  key: [...clang(1760, 0.2, 0.13), ...clang(2349, 0.45, 0.13, 0.1)],
  switch: [hiss(1500, 900, 0.03, 0.6), thud(330, 0.08, 0.3, 0.05)],
  tide: [whoosh(400, 1400, 1, 0.4)],
  wind: [whoosh(1100, 600, 1.1, 0.35)],
  sand: [whoosh(3500, 1500, 0.6, 0.22)],
  gate: [whoosh(300, 2400, 0.45, 0.4), ...jingle('sine', [7, 14, 19], 0.09, 0.12)],
  click: [sweep('triangle', 900, 700, 0.04, 0.16)],
  move: [sweep('triangle', 620, 620, 0.03, 0.1)],
  windowOpen: jingle('triangle', [7, 14], 0.05, 0.15, 0.1),
  windowClose: jingle('triangle', [12, 5], 0.05, 0.13, 0.1),
  refusal: jingle('square', [-10, -13], 0.1, 0.13, 0.16),
  chat: [sweep('sine', 740, 990, 0.07, 0.14)],
  whisper: jingle('sine', [21, 26], 0.08, 0.18, 0.2),
  summons: jingle('triangle', [19, 16, 19, 24], 0.11, 0.22, 0.4),
  gong: [...clang(147, 2, 0.26), ...clang(441, 1.4, 0.12), hiss(900, 300, 0.4, 0.4)],
  seal: [thud(220, 0.14, 0.4), hiss(1200, 600, 0.06, 0.5)],
  tick: [sweep('sine', 1300, 1200, 0.04, 0.18)],
  drumRoll: Array.from({ length: 14 }, (_, beat) => hiss(1800, 1400, 0.07, 0.15 + beat * 0.025, beat * 0.07)),
  duelWon: jingle('square', [9, 13, 16, 21, 25], 0.09, 0.14, 0.7),
  duelLost: jingle('sawtooth', [4, 3, 0, -3], 0.2, 0.2, 0.8),
  duelDrawn: jingle('triangle', [9, 7, 9], 0.15, 0.22, 0.5),
} satisfies Record<string, Stroke[]>;

export type EffectName = keyof typeof EFFECTS;
