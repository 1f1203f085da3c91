// Chat commands, as people type them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parse } from '../src/social/commands.ts';

const read = (typed: string, whisperer?: string) =>
  parse(typed, { scope: 'local', names: ['Bo', 'Bo the Bold', 'Zoë'], whisperer });

test('a whisper finds a name with spaces, whatever its case', () => {
  for (const [typed, name, text] of [
    ['/w bo  THE bold hello there', 'bo THE bold', 'hello there'],
    ['/W Bo the end', 'Bo', 'the end'],
    ['/tell “Far Stranger” hi', 'Far Stranger', 'hi'],
    [' ／w Stranger /p hi', 'Stranger', '/p hi'],
  ] as const)
    assert.deepEqual(read(typed), { type: 'whisper', name, text });
  assert.deepEqual(read('/r yes', 'Zoë'), { type: 'whisper', name: 'Zoë', text: 'yes' });
});

test('each command becomes its request', () => {
  assert.deepEqual(read('1/2 off'), { type: 'chat', scope: 'local', text: '1/2 off' });
  assert.deepEqual(read('/p go'), { type: 'chat', scope: 'party', text: 'go' });
  assert.deepEqual(read('/me bows'), { type: 'emote', text: 'bows' });
  assert.deepEqual(read('/Wave'), { type: 'emote', emote: 'wave' });
  assert.deepEqual(read('/block Bo Peep'), { type: 'block', name: 'Bo Peep' });
  assert.deepEqual(read('/trade "Bo Peep"'), { type: 'trade:request', name: 'Bo Peep' });
});

test('a mistyped command is explained, and never said aloud', () => {
  for (const typed of ['/wisper Bo secret', '/', '/constructor x', '/w', '/w Bo the Bold', '/r secret', '/block', '/p'])
    assert.throws(() => read(typed), /Type \/|Nobody has whispered/, typed);
});
