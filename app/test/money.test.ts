// Amounts as people type them, and the chain's failures as people read them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { brief, fromUnits, toUnits } from '../src/money/amount.ts';
import { explainFailure } from '../src/wallet/failure.ts';

test('amounts are exact, however they are typed', () => {
  for (const typed of ['12.5', ' 12.50 ', '012.5000000', '１２．５']) assert.equal(toUnits(typed), 12_500_000n);
  assert.deepEqual(
    ['.5', '5.', '0.000001'].map((typed) => toUnits(typed)),
    [500_000n, 5_000_000n, 1n],
  );
  for (const amount of ['0', '10', '100.01', '18446744073709.551615']) assert.equal(fromUnits(toUnits(amount)), amount);
});

test('a bad amount names its cause', () => {
  const causes = {
    '': /Type an amount/,
    '.': /Type an amount/,
    '1e3': /Type an amount/,
    '-1': /negative/,
    '1,5': /no commas/,
    '0.0000001': /6 decimals/,
  };
  for (const [typed, cause] of Object.entries(causes)) assert.throws(() => toUnits(typed), cause);
});

test('a brief amount is never more than the real one, nor nothing', () => {
  assert.deepEqual(['1.999999', '0.004', '20'].map(brief), ['1.99', '0.004', '20']);
});

test('a failed transaction is explained', () => {
  assert.match(explainFailure('AccountNotFound', []), /too little SOL/);
  assert.match(
    explainFailure({ InstructionError: [0, { Custom: 1 }] }, ['Program log: Error: insufficient funds']),
    /too little SELDA/,
  );
  const anchor =
    'Program log: AnchorError caused by account: config. Error Code: Paused. Error Number: 6000. Error Message: The game is paused.';
  assert.equal(explainFailure({ InstructionError: [0, { Custom: 6000 }] }, [anchor]), 'The game is paused.');
  assert.match(explainFailure('AccountInUse', []), /AccountInUse/);
});
