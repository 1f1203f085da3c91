// The reading of SPDX expressions, and what the policy refuses.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { isAllowed, satisfies } from './policy.ts';

test('an expression is met by one side of OR and both sides of AND, which binds tighter', () => {
  const met = ['MIT', 'GPL-3.0 OR MIT', 'GPL-3.0/MIT', 'ISC+', 'MIT AND (GPL-3.0 OR ISC)', 'MIT OR ISC AND GPL-3.0'];
  const unmet = ['GPL-3.0', 'MIT AND GPL-3.0', '(MIT OR ISC) AND GPL-3.0', 'MIT WITH Commons-Clause'];
  const malformed = ['', 'MIT OR', '(MIT', 'MIT)', 'MIT GPL-3.0', 'SEE LICENSE IN MIT'];
  assert.deepEqual(
    [...met, ...unmet, ...malformed].filter((expression) => satisfies(expression, ['MIT', 'ISC'])),
    met,
  );
});

test('copyleft is refused in what ships, and a missing licence anywhere', () => {
  const allows = (licence: string | undefined, isTool: boolean) =>
    isAllowed({ name: 'new', version: '1.0.0', folder: '', source: '', licence, isTool });
  assert.deepEqual(
    [allows('LGPL-3.0-only', true), allows('LGPL-3.0-only', false), allows('AGPL-3.0-only', true), allows(undefined, true)],
    [true, false, false, false],
  );
});
