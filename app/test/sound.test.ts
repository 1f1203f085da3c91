// The scores, and the rules for what is heard.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import areas from '../../content/areas.json' with { type: 'json' };
import { THEMES } from '../../content/sound/themes.ts';
import type { AreaInfo } from '../src/generated/protocol.ts';
import { Din, MOST_AT_ONCE, loudnessAt, themeOf } from '../src/sound/programme.ts';
import { arrange, pitch, readBar, voicing } from '../src/sound/score.ts';

test('notes, chords and bars read as written', () => {
  assert.deepEqual(['c4', 'a4', 'f#5', 'bb4', 'b4'].map(pitch), [60, 69, 78, 70, 71]);
  assert.deepEqual(voicing('F#m', 53).x, [54, 57, 61]);
  assert.deepEqual(voicing('Eb', 53).x, [63, 67, 70]);
  assert.deepEqual(readBar(' c5-- .- e5 '), {
    signs: [
      { sign: 'c5', from: 0, lasts: 3 },
      { sign: 'e5', from: 5, lasts: 1 },
    ],
    steps: 6,
  });
});

test('a slip in a score is named', () => {
  const reading = (chords: string, tune: string) => () =>
    arrange({ ...THEMES.hub, strains: { a: { chords, tune } }, form: [['a', 'flute']] });
  assert.throws(reading('G', 'g4--'), /has 3 eighths, not 6/);
  assert.throws(reading('G', 'h4-----'), /"h4" is not a note/);
  assert.throws(reading('G9', 'g4-----'), /"G9" is not a chord/);
  assert.throws(reading('G C', 'g4-----'), /one chord to a bar/);
});

for (const [name, theme] of Object.entries(THEMES))
  test(`the ${name} theme lasts, has four parts, and its tune agrees with its chords`, () => {
    const { notes, seconds } = arrange(theme);
    assert.ok(seconds >= 85, `${seconds} s`);
    assert.equal(new Set(notes.map(({ part }) => part)).size, 4);
    assert.ok(notes.every(({ at }) => at >= 0 && at < seconds));
    for (const { chords, tune } of Object.values(theme.strains))
      chords.split(' ').forEach((chord, index) => {
        const { signs } = readBar(tune.split('|')[index] ?? '');
        const tones = voicing(chord, 0).x?.map((note) => note % 12) ?? [];
        const time = (some: typeof signs) => some.reduce((sum, { lasts }) => sum + lasts, 0);
        const agreeing = signs.filter(({ sign }) => tones.includes(pitch(sign) % 12));
        assert.ok(time(agreeing) >= time(signs) / 2, `bar ${index + 1} of ${chords}`);
      });
  });

test('each world has its own theme, which yields to a dungeon and to a living boss', () => {
  for (const area of areas as AreaInfo[])
    assert.equal(themeOf(area, false), area.kind === 'dungeon' ? 'dungeon' : (area.world ?? 'hub'), area.key);
  assert.equal(themeOf({ kind: 'arena', world: 'reef' }, true), 'boss');
  assert.equal(themeOf(undefined, false), 'title');
});

test('a sound fades with distance', () => {
  assert.deepEqual([0, 2, 8, 14, 100].map(loudnessAt), [1, 1, 0.25, 0, 0]);
});

test('a crowd’s sounds are bounded, and leave room for the player’s own', () => {
  const din = new Din();
  const heard = (count: number, name: (index: number) => string, isOwn: boolean, now: number) => {
    let played = 0;
    for (let index = 0; index < count; index++)
      din.admit(name(index), isOwn, now, () => {
        played++;
        return now + 1;
      });
    return played;
  };
  assert.equal(heard(200, String, false, 0), MOST_AT_ONCE.others);
  assert.equal(heard(200, String, true, 0), MOST_AT_ONCE.own - MOST_AT_ONCE.others);
  assert.equal(
    heard(200, () => 'slash', false, 2),
    1,
  );
});
