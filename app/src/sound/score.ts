// Reads a theme's notation into timed notes.
import type { Theme } from '../../../content/sound/themes.ts';
import { DRUMS, type Drum, INSTRUMENTS, type Instrument, type Stroke } from '../../../content/sound/voices.ts';

/** `at` is in seconds from the start of the theme. */
export interface Note {
  at: number;
  part: 'tune' | 'bass' | 'harmony' | 'drums';
  strokes: Stroke[];
}

const SEMITONES = 'c d ef g a b';
const TRIADS: Partial<Record<string, [third: number, fifth: number]>> = { '': [4, 7], m: [3, 7], dim: [3, 6] };
/** The lowest root of each part, as a MIDI note. */
const LOWEST = { bass: 38, harmony: 53 };
/** A note sounds for this share of its time, so that repeated ones are told apart. */
const LEGATO = 0.92;
const SOFT = 0.5;

/** A MIDI note from a name such as `f#5`. */
export function pitch(name: string) {
  const [, letter, accidental, octave] = /^([a-g])([#b]?)(\d)$/.exec(name) ?? [];
  if (!letter) throw new Error(`"${name}" is not a note.`);
  return (
    12 * (Number(octave) + 1) + SEMITONES.indexOf(letter) + Number(accidental === '#') - Number(accidental === 'b')
  );
}

/** The MIDI notes that each sign of a figure stands for, with the chord's root in the octave from `lowest`. */
export function voicing(chord: string, lowest: number): Partial<Record<string, number[]>> {
  const [, name, quality = ''] = /^([A-G][#b]?)(.*)$/.exec(chord) ?? [];
  const triad = TRIADS[quality];
  if (!name || !triad) throw new Error(`"${chord}" is not a chord.`);
  const root = lowest + ((pitch(`${name.toLowerCase()}8`) - lowest) % 12);
  const [third, fifth] = [root + triad[0], root + triad[1]];
  return { 1: [root], 3: [third], 5: [fifth], 8: [root + 12], 10: [third + 12], x: [root, third, fifth] };
}

/** A bar's signs other than rests, each with its first step and how many it lasts. */
export function readBar(bar: string) {
  let steps = 0;
  const signs = bar
    .trim()
    .split(/\s+/)
    .map((word) => {
      const sign = word.replace(/-+$/, '');
      const [from, lasts] = [steps, 1 + word.length - sign.length];
      steps += lasts;
      return { sign, from, lasts };
    });
  return { signs: signs.filter(({ sign }) => sign !== '.'), steps };
}

export function arrange({ tempo, metre, strains, form, bass, harmony, drums }: Theme) {
  const barSeconds = (metre * 30) / tempo;
  const notes: Note[] = [];
  let start = 0;

  function play(part: Note['part'], instrument: Instrument, bar: string, read: (sign: string) => number[] | undefined) {
    const { signs, steps } = readBar(bar);
    if (part === 'tune' && steps !== metre) throw new Error(`"${bar.trim()}" has ${steps} eighths, not ${metre}.`);
    for (const { sign, from, lasts } of signs) {
      const pitches = read(sign);
      if (!pitches) throw new Error(`"${sign}" is not a part of a chord.`);
      const length = (lasts / steps) * barSeconds * LEGATO;
      const strokes = pitches.flatMap((midi) =>
        INSTRUMENTS[instrument].map((voice) => ({ ...voice, hz: 440 * 2 ** ((midi - 69) / 12), length })),
      );
      notes.push({ at: start + (from / steps) * barSeconds, part, strokes });
    }
  }

  function beat(drum: Drum, pattern: string) {
    for (const { 0: sign, index } of pattern.matchAll(/[xo]/g)) {
      const strokes = DRUMS[drum].map((stroke) => ({ ...stroke, level: stroke.level * (sign === 'o' ? SOFT : 1) }));
      notes.push({ at: start + (index / pattern.length) * barSeconds, part: 'drums', strokes });
    }
  }

  for (const [name, lead, manner] of form) {
    const strain = strains[name];
    if (!strain) throw new Error(`There is no strain "${name}".`);
    const [chords, bars] = [strain.chords.split(' '), strain.tune.split('|')];
    if (chords.length !== bars.length) throw new Error(`Strain "${name}" needs one chord to a bar.`);
    chords.forEach((chord, index) => {
      play('tune', lead, bars[index] ?? '', (sign) => [pitch(sign)]);
      play('bass', ...bass, (sign) => voicing(chord, LOWEST.bass)[sign]);
      for (const figure of harmony) play('harmony', ...figure, (sign) => voicing(chord, LOWEST.harmony)[sign]);
      if (manner !== 'hushed') for (const [drum, pattern] of Object.entries(drums)) beat(drum as Drum, pattern);
      start += barSeconds;
    });
  }
  return { notes: notes.sort((a, b) => a.at - b.at), seconds: start };
}
