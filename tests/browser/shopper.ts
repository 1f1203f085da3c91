// What a player does in the market and land windows, and a trader who has both a terminal and a browser.
import assert from 'node:assert/strict';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestContext } from 'node:test';
import { createKeyPairSignerFromBytes } from '@solana/kit';
import { SOL_DECIMALS, toUnits } from '../../app/src/money/amount.ts';
import { Trader } from '../clients/trader.ts';
import type { Player } from './player.ts';
import type { Stack } from './stack.ts';
import { PRIORITY, TestWallet } from './wallet.ts';

const PRIORITY_FEE = BigInt((PRIORITY.microLamports * PRIORITY.units) / 1e6);

export async function traderWithWallet(test: TestContext, stack: Stack, selda: string) {
  const folder = await mkdtemp(join(tmpdir(), 'selda-trader-'));
  test.after(() => rm(folder, { recursive: true }));
  const [trader, wallet] = await Promise.all([Trader.funded(stack, folder, selda), TestWallet.create()]);
  wallet.key = await createKeyPairSignerFromBytes(trader.keypair.secretKey);
  return { trader, wallet };
}

export const fill = (player: Player, name: string, text: string) =>
  player.window.getByRole('textbox', { name, exact: true }).fill(text);

/** The buttons of a list in the window, by the list's name. */
export const lots = (player: Player, list: string) =>
  player.window.getByRole('list', { name: list, exact: true }).getByRole('button');

/** Confirms the open checkout, and holds its bill against what the wallet then paid and got on chain. */
export async function pay(stack: Stack, player: Player, { address }: TestWallet) {
  await player.window.locator('button[aria-disabled=false]', { hasText: 'Confirm' }).waitFor();
  const bill = await player.window.getByRole('region', { name: 'Cost' }).innerText();
  const line = (name: string, decimals?: number) =>
    toUnits(new RegExp(`${name}\\s+([\\d.]+)`).exec(bill)?.[1] ?? '0', decimals);
  const balances = () => Promise.all([stack.tokens(address), stack.lamports(address)]);

  const [selda, sol] = await balances();
  await player.click('Confirm');
  const outcome = player.window.locator('.checkout > .status:is(.good, .bad)');
  assert.match((await outcome.getAttribute('class')) ?? '', /good/, await outcome.innerText());
  const [seldaAfter, solAfter] = await balances();
  assert.equal(seldaAfter - selda, line('You get') - line('You pay'), bill);
  const [spent, held, freed] = ['Fees and rent', 'Held until it closes', 'Returned to you'].map((name) =>
    line(name, SOL_DECIMALS),
  ) as [bigint, bigint, bigint];
  const unbilled = sol - solAfter - (spent + held - freed);
  // Only Metaplex knows how much rent a burn returns.
  assert.ok(unbilled <= PRIORITY_FEE && (unbilled >= 0n || bill.includes('destroyed')), `${bill}: ${unbilled} more`);
  await player.click('Done');
}
