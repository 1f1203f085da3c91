// Rebinding keys, naming them, and reading settings back from storage.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  COMMANDS,
  DEFAULT_BINDINGS,
  isBindable,
  keyLabel,
  readBindings,
  rebind,
  unbind,
} from '../src/input/bindings.ts';
import { readPreferences } from '../src/settings/preferences.ts';

test('a free key replaces the one in its slot, or fills an empty one', () => {
  assert.deepEqual(rebind(DEFAULT_BINDINGS, 'up', 0, 'KeyK'), {
    bindings: { ...DEFAULT_BINDINGS, up: ['KeyK', 'ArrowUp'] },
  });
  assert.deepEqual(rebind(DEFAULT_BINDINGS, 'attack', 1, 'KeyK').bindings?.attack, ['Space', 'KeyK']);
});

test('a key in use is taken, swapped or refused, so that its owner keeps one', () => {
  assert.deepEqual(rebind(DEFAULT_BINDINGS, 'attack', 0, 'KeyW'), {
    bindings: { ...DEFAULT_BINDINGS, attack: ['KeyW'], up: ['ArrowUp'] },
    rival: 'up',
  });
  assert.deepEqual(rebind(DEFAULT_BINDINGS, 'attack', 0, 'KeyI'), {
    bindings: { ...DEFAULT_BINDINGS, attack: ['KeyI'], inventory: ['Space'] },
    rival: 'inventory',
  });
  assert.deepEqual(rebind(DEFAULT_BINDINGS, 'attack', 1, 'KeyI'), { bindings: undefined, rival: 'inventory' });
});

test('a command’s own key changes slot, and its last key stays', () => {
  assert.deepEqual(rebind(DEFAULT_BINDINGS, 'up', 0, 'ArrowUp').bindings?.up, ['ArrowUp', 'KeyW']);
  assert.deepEqual(rebind(DEFAULT_BINDINGS, 'attack', 1, 'Space').bindings?.attack, ['Space']);
  assert.deepEqual(unbind(DEFAULT_BINDINGS, 'up', 0)?.up, ['ArrowUp']);
  assert.equal(unbind(DEFAULT_BINDINGS, 'attack', 0), undefined);
});

test('no run of changes leaves a command without a key, or a key with two uses', () => {
  let bindings = DEFAULT_BINDINGS;
  for (const code of [...Object.values(DEFAULT_BINDINGS).flat(), 'KeyK', 'Comma'])
    for (const command of COMMANDS)
      for (const slot of [1, 0]) {
        bindings = rebind(bindings, command, slot, code).bindings ?? bindings;
        assert.deepEqual(readBindings(bindings), bindings);
      }
  assert.notDeepEqual(bindings, DEFAULT_BINDINGS);
});

test('the browser’s keys cannot be bound', () => {
  for (const code of ['Escape', 'Tab', 'F5', 'ControlLeft', 'MetaLeft', 'AltRight', '', 'constructor', 7])
    assert.equal(isBindable(code), false, String(code));
});

test('a key is named by what the layout prints on it', () => {
  const cases = [
    ['KeyW', undefined, 'W'],
    ['KeyW', 'z', 'Z'],
    ['KeyW', 'ц', 'Ц'],
    ['Minus', 'ß', 'ß'],
    ['Digit1', '&', '1'],
    ['Space', ' ', 'Space'],
    ['Semicolon', undefined, ';'],
    ['Numpad4', '4', 'Num 4'],
    ['ArrowUp', undefined, 'Up'],
  ] as const;
  for (const [code, printed, label] of cases) assert.equal(keyLabel(code, printed), label);
});

test('damaged settings fall back one by one', () => {
  const usual = readPreferences(undefined);
  const wrong = { master: '9', music: -1, effects: 1e9, muted: 'no', motion: 3, shake: null, keys: 'x' };
  for (const kept of [null, 7, 'text', [], wrong]) assert.deepEqual(readPreferences(kept), usual);
  const keys = {
    attack: ['KeyK'],
    up: [],
    left: ['Escape'],
    down: 'KeyS',
    right: ['KeyD', 'KeyF', 'KeyG'],
    fly: ['KeyL'],
  };
  assert.deepEqual(readPreferences({ music: 0, master: NaN, keys }), {
    ...usual,
    music: 0,
    keys: { ...DEFAULT_BINDINGS, attack: ['KeyK'] },
  });
  assert.deepEqual(readBindings({ attack: ['KeyW'] }), DEFAULT_BINDINGS);
});
