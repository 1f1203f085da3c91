// The scores. docs/art.md explains the notation.
import type { Drum, Instrument } from './voices.ts';

export interface Theme {
  /** Quarter notes to a minute. */
  tempo: number;
  /** Eighth notes to a bar. */
  metre: number;
  strains: Record<string, { chords: string; tune: string }>;
  /** Each strain in turn, with who plays its tune. A `hushed` one has no drums. */
  form: [strain: string, lead: Instrument, manner?: 'hushed'][];
  bass: [Instrument, figure: string];
  harmony: [Instrument, figure: string][];
  drums: Partial<Record<Drum, string>>;
}

const title: Theme = {
  tempo: 96,
  metre: 8,
  strains: {
    a: {
      chords: 'D A Bm G D G Em A',
      tune: `d4- a4- d5-- e5 | c#5-- b4 a4--- | b4- d5- f#5-- e5 | d5-- c#5 b4--- |
        a4- d5- f#5- a5- | g5-- f#5 e5- d5- | e5- g5- f#5 e5 d5- | e5----- .-`,
    },
    b: {
      chords: 'G A F#m Bm G D A D',
      tune: `b4- d5- g5--- | a5-- g5 e5--- | f#5-- e5 c#5- a4- | b4 c#5 d5- f#5--- |
        g5-- a5 b5- g5- | a5-- f#5 d5- f#5- | e5- a4- c#5- e5- | d5----- .-`,
    },
    c: {
      chords: 'Bm G D A Bm Em G A',
      tune: `f#5--- d5- b4- | d5----- b4- | a4-- d5 f#5- e5 d5 | e5----- .- |
        f#5--- b5- a5- | g5-- f#5 e5--- | d5- e5- g5- b4- | c#5--- a4- .-`,
    },
  },
  form: [
    ['a', 'flute', 'hushed'],
    ['b', 'horn'],
    ['c', 'bell', 'hushed'],
    ['a', 'horn'],
    ['b', 'flute'],
  ],
  bass: ['bass', '1-- 5 8- 5-'],
  harmony: [
    ['harp', '1 5 8 10 8 5 3 5'],
    ['strings', 'x'],
  ],
  drums: { timpani: 'x.....o.', snare: '....o.......o.oo' },
};

const hub: Theme = {
  tempo: 144,
  metre: 6,
  strains: {
    a: {
      chords: 'G C G D G C D G',
      tune: `d5- b4 g4 b4 d5 | e5- g5 e5- c5 | d5 e5 d5 b4- g4 | a4- b4 a4-- |
        d5- b4 g4 b4 d5 | e5 f#5 g5 a5- g5 | f#5 e5 d5 a4- f#5 | g5-- .--`,
    },
    b: {
      chords: 'Em Bm C G Am Em A D',
      tune: `g5- f#5 e5- b4 | d5- f#5 b4-- | c5 d5 e5 g5- e5 | d5-- b4-- |
        c5- e5 a5- g5 | g5 f#5 e5 b4-- | c#5- e5 a5 g5 e5 | f#5-- d5- .`,
    },
    c: {
      chords: 'C G Am Em C G D D',
      tune: `e5-- g5-- | d5---- b4 | c5-- e5- c5 | b4---- . |
        g4- c5 e5- g5 | b5-- g5- d5 | a5-- f#5- e5 | d5-- . a4 c5`,
    },
  },
  form: [
    ['a', 'pipe'],
    ['a', 'flute'],
    ['b', 'pipe'],
    ['a', 'marimba'],
    ['c', 'flute', 'hushed'],
    ['b', 'bell', 'hushed'],
    ['a', 'reed'],
    ['c', 'horn'],
    ['b', 'flute'],
  ],
  bass: ['bass', '1- . 5- .'],
  harmony: [['lute', '. x x . x x']],
  drums: { kick: 'x..o..', shaker: 'x.oxoo', block: '...x..' },
};

const greenwood: Theme = {
  tempo: 112,
  metre: 8,
  strains: {
    a: {
      chords: 'F Bb F C Dm Bb C F',
      tune: `c5- f5 g5 a5-- f5 | d5- f5- bb4--- | a4 c5 f5- e5 f5 a5- | g5----- .- |
        a5-- g5 f5- d5- | f5-- d5 bb4- d5- | c5 d5 e5- g5- e5- | f5----- .-`,
    },
    b: {
      chords: 'Dm Am Bb F Gm Dm Eb C',
      tune: `d5-- e5 f5- a5- | e5-- c5 a4--- | bb4 c5 d5- f5- d5- | c5----- a4- |
        bb4- d5- g5-- a5 | f5-- e5 d5--- | eb5- g5- bb5- g5- | g5--- e5- .-`,
    },
    c: {
      chords: 'Bb C Am Dm Bb F Gm C',
      tune: `f5 d5 f5- .--- | g5 e5 g5- .--- | a5- e5- c5- e5- | d5----- .- |
        d5 f5 bb5- .- a5 g5 | a5- f5- c5--- | d5- bb4- g4- bb4- | c5--- .---`,
    },
  },
  form: [
    ['a', 'flute'],
    ['b', 'flute'],
    ['a', 'pipe'],
    ['c', 'bell', 'hushed'],
    ['b', 'horn'],
    ['c', 'marimba'],
  ],
  bass: ['bass', '1- . 1 5- . 5'],
  harmony: [['harp', '1 5 3 5 8 5 3 5']],
  drums: { kick: 'x...o...', shaker: '..x...xo', bongo: '......o.....x..o' },
};

const reef: Theme = {
  tempo: 104,
  metre: 8,
  strains: {
    a: {
      chords: 'A D E A F#m D E A',
      tune: `e5-- c#5-- a4- | f#5-- d5-- f#5 a5 | g#5- e5 b4- e5 g#5- | a5-- e5-- .- |
        f#5-- a5-- c#5- | d5 f#5 . a5- f#5 d5- | b4-- e5-- g#4- | a4--- .---`,
    },
    b: {
      chords: 'D E C#m F#m Bm E D E',
      tune: `. a5- f#5 a5- b5- | g#5-- e5---- | . g#5- e5 g#5- e5- | f#5-- c#5---- |
        d5 f#5 b5- . a5 f#5- | e5-- g#5-- b5- | a5- f#5 d5- e5 f#5- | e5----- .-`,
    },
    c: {
      chords: 'F#m D A E F#m D Dm E',
      tune: `c#5----- a4- | d5--- f#5--- | e5----- c#5- | b4----- .- |
        c#5--- f#5--- | a5----- f#5- | f5--- d5--- | e5--- b4- .-`,
    },
  },
  form: [
    ['a', 'marimba'],
    ['b', 'marimba'],
    ['c', 'flute', 'hushed'],
    ['a', 'pipe'],
    ['b', 'flute'],
    ['c', 'bell'],
  ],
  bass: ['bass', '1-- 3-- 5-'],
  harmony: [['harp', '. x . x . . x .']],
  drums: { kick: 'x..o..o.', shaker: 'xoxoxoxo', bongo: '..x....o..x..oo.', block: 'x..x..x...x.x...' },
};

const stormpeak: Theme = {
  tempo: 108,
  metre: 8,
  strains: {
    a: {
      chords: 'Em Em C D Em G Am B',
      tune: `e4-- e4 b4--- | g4 a4 b4- e5--- | e5-- d5 c5- g4- | a4----- .- |
        b4-- b4 e5- f#5- | g5-- f#5 d5- b4- | c5- e5- a4- c5- | b4----- .-`,
    },
    b: {
      chords: 'C G D Em C G B Em',
      tune: `g5--- e5-- g5 | d5--- b4--- | a4- d5- f#5- a5- | g5-- f#5 e5--- |
        e5- g5- c5- e5- | d5-- b4 g5--- | f#5- d#5- b4- d#5- | e5----- .-`,
    },
    c: {
      chords: 'Am Em Am Em F C Am B',
      tune: `a4--- c5- e5- | b4----- .- | c5--- e5- a5- | g5----- .- |
        a5--- f5- c5- | e5--- g5--- | e5- c5- a4- e5- | d#5--- f#5- .-`,
    },
  },
  form: [
    ['a', 'horn'],
    ['b', 'horn'],
    ['c', 'flute', 'hushed'],
    ['a', 'pipe'],
    ['b', 'reed'],
    ['c', 'bell'],
  ],
  bass: ['bass', '1- 1 1 5- 1-'],
  harmony: [
    ['strings', 'x'],
    ['lute', '1 . 5 5 8 . 5 .'],
  ],
  drums: { timpani: 'x...o...', snare: '..o.x.oo..o.x...' },
};

const glassdune: Theme = {
  tempo: 98,
  metre: 8,
  strains: {
    a: {
      chords: 'D Eb D Cm D Gm Eb D',
      tune: `d5-- eb5 f#5- g5 f#5 | eb5-- d5 eb5- g5- | f#5 g5 a5- g5 f#5 eb5 d5 | c5----- .- |
        a4- d5- f#5- a5- | bb5-- a5 g5- d5- | eb5 f#5 g5- f#5 eb5 c5 eb5 | d5----- .-`,
    },
    b: {
      chords: 'Gm Gm Cm D Gm Eb Cm D',
      tune: `g5--- d5- g5 a5 | bb5 a5 g5- d5--- | eb5- g5- c5- d5 eb5 | d5-- f#5 a5--- |
        g5 a5 bb5- a5 g5 f#5 g5 | eb5--- bb4--- | c5 d5 eb5- g5- eb5- | d5----- .-`,
    },
    c: {
      chords: 'Cm D Cm D Eb Gm Eb D',
      tune: `g4--- c5--- | a4-- bb4 a4--- | c5--- eb5--- | d5-- eb5 d5--- |
        g5----- eb5- | d5--- bb4--- | bb4- g4- eb5- c5- | a4--- .---`,
    },
  },
  form: [
    ['a', 'reed'],
    ['b', 'reed'],
    ['c', 'bell', 'hushed'],
    ['a', 'marimba'],
    ['b', 'flute'],
    ['c', 'reed'],
  ],
  bass: ['bass', '1-- 1- . 5-'],
  harmony: [['lute', '1 5 8 1 5 8 5 3']],
  drums: { kick: 'x..o....', bongo: '..x.o...x...x.oo', shaker: '.o.o.o.x' },
};

const dungeon: Theme = {
  tempo: 84,
  metre: 6,
  strains: {
    a: {
      chords: 'Cm Cm Ab G Cm Fm Db G',
      tune: `g4- c5- eb5- | d5 eb5 c5--- | c5- eb5- ab5- | g5--- .- |
        g5-- f5 eb5- | f5- c5- ab4- | db5-- f5 ab4- | b4--- .-`,
    },
    b: {
      chords: 'Fm Cm Ddim G Ab Eb Fm G',
      tune: `ab5--- f5- | g5--- eb5- | f5- d5- ab4- | b4-- c5 d5- |
        eb5--- c5- | bb4- eb5- g5- | f5-- eb5 c5- | d5--- .-`,
    },
    c: {
      chords: 'Cm Abm Cm Abm Fm Db G G',
      tune: `c5----- | b4--- .- | eb5----- | eb5- b4- .- | c5--- f5- | f5--- db5- | d5----- | g4--- .-`,
    },
  },
  form: [
    ['a', 'bell', 'hushed'],
    ['b', 'flute'],
    ['c', 'bell'],
    ['a', 'horn'],
    ['b', 'marimba'],
    ['c', 'flute', 'hushed'],
  ],
  bass: ['bass', '1--- 5-'],
  harmony: [
    ['strings', 'x'],
    ['harp', '. 1 5 . 3 .'],
  ],
  drums: { kick: 'xo....', block: '.......o....' },
};

const boss: Theme = {
  tempo: 156,
  metre: 8,
  strains: {
    a: {
      chords: 'Am Am F E Am Am Bb E',
      tune: `a4 . a4 c5 e5- d5 c5 | e5-- a5-- g5 e5 | f5- c5 a4 f5- a5- | g#5-- e5-- b4- |
        a4 . a4 c5 e5- d5 c5 | a5-- e5-- c5- | d5- f5- bb5- f5- | e5--- g#5- .-`,
    },
    b: {
      chords: 'Dm Am Bb F Dm Am B E',
      tune: `f5--- d5- a5- | e5--- c5--- | d5 f5 bb5- a5- f5- | a5----- .- |
        a5-- f5-- d5- | c5-- e5-- a5- | f#5- d#5- b4- f#5- | g#5--- e5- .-`,
    },
    c: {
      chords: 'F G Am Am F G E E',
      tune: `c5----- f5- | d5----- g5- | e5------- | a4 b4 c5 d5 e5 c5 a4- |
        f5----- a5- | g5----- b5- | g#5--- b5--- | e5 f5 e5 d5 c5 b4 g#4-`,
    },
  },
  form: [
    ['a', 'pipe'],
    ['a', 'reed'],
    ['b', 'horn'],
    ['c', 'reed'],
    ['b', 'bell', 'hushed'],
    ['a', 'horn'],
    ['c', 'pipe'],
    ['b', 'reed'],
  ],
  bass: ['growl', '1 1 8 1 1 8 5 8'],
  harmony: [
    ['lute', 'x . . x . . x .'],
    ['strings', 'x'],
  ],
  drums: { kick: 'x..xx...', snare: '....x.......x..o', shaker: 'xoxoxoxo' },
};

export const THEMES = { title, hub, greenwood, reef, stormpeak, glassdune, dungeon, boss };
export type ThemeName = keyof typeof THEMES;
