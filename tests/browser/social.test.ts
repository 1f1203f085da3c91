// Between players, in two browsers: one at a desk and one on a phone.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inspector } from './inspect.ts';
import type { Player } from './player.ts';
import { PHONE, setTable } from './table.ts';
import { TestWallet } from './wallet.ts';

const { stack, seat } = await setTable();

const log = (player: Player) => player.page.getByRole('log');

/** A log that has been quiet fades and lets clicks through, unless it has the focus. */
async function nameInLog(player: Player, name: string) {
  await player.window.waitFor({ state: 'detached' });
  await log(player).focus();
  return log(player).getByRole('button', { name }).last();
}

test('two players whisper, emote, make friends, trade, and then one reports and blocks the other', async (t) => {
  const wallets = [await TestWallet.create(), await TestWallet.create()] as const;
  const [al, bo] = [await seat(t, { wallet: wallets[0] }), await seat(t, { wallet: wallets[1], device: PHONE })];
  const [inspectDesk, inspectPhone] = [await inspector(al), await inspector(bo)];
  await al.signUp(wallets[0], 'Al <i>');
  await bo.signUp(wallets[1], 'Bo the Bold');
  await stack.run('admin', 'give', wallets[0].address, 'thorn_blade');
  await stack.run('admin', 'grant', wallets[1].address, '10');
  await al.plate('Bo the Bold').waitFor({ state: 'attached' });

  await al.say('/w bo the bold <b>psst</b>');
  await bo.sees('[From] Al <i>: <b>psst</b>', log(bo));
  await bo.say('/r what?');
  await al.sees('[From] Bo the Bold: what?', log(al));
  await bo.open('Friends');
  await bo.sees('No friends yet');
  await bo.choose('Emotes');
  await inspectPhone('emotes');
  await bo.click('/wave');
  await al.glimpse('Bo the Bold gesture: wave');
  await inspectDesk('wave');

  await (await nameInLog(bo, 'Al <i>')).tap();
  await inspectPhone('menu');
  await bo.click('Add friend');
  await al.click('Accept');
  await bo.open('Friends');
  await bo.sees('Online in Marketplace', bo.window);
  await inspectPhone('friends');
  await bo.click('Leaderboards');
  await bo.sees('Nobody is on this board yet');
  await bo.click('Close');

  const plate = await al.plate('Bo the Bold').locator('.name').boundingBox();
  assert.ok(plate);
  await al.page.mouse.click(plate.x + plate.width / 2, plate.y + 30);
  await al.click('Trade');
  await bo.click('Trade');
  await al.click('Offer Thorn Blade');
  const price = bo.page.getByLabel('SELDA to give');
  const offer = async (typed: string) => {
    await price.fill(typed);
    await price.press('Enter');
  };
  await offer('11');
  await bo.sees('That takes 11 SELDA, and you have 10.');
  await offer('9');
  await al.sees('9', al.page.getByRole('region', { name: 'Their offer' }));
  await al.click('Confirm');
  await bo.page.getByText('Confirmed', { exact: true }).waitFor();
  await inspectDesk('trade');
  await inspectPhone('trade-phone');
  await offer(' 2.50 ');
  await al.page.getByText('Confirmed', { exact: true }).waitFor({ state: 'detached' });
  await al.click('Confirm');
  await bo.click('Confirm');
  await al.hasBalance('2.5');
  await bo.hasBalance('7.5');
  await bo.click('Inventory');
  await bo.window.getByRole('button', { name: 'Thorn Blade, 1' }).waitFor();
  await bo.click('Close');
  await stack.run('audit');

  await bo.say('/trade al <i>');
  await al.click('Trade');
  await bo.window.waitFor();
  await al.sees('Not confirmed', al.window);
  await al.dismiss();
  await bo.sees('Al <i> called the trade off.', log(bo));

  await bo.say('/report Al <i>');
  await bo.choose('A scam');
  await inspectPhone('report');
  await bo.click('Send report');
  await bo.sees('Al <i> has been reported.', log(bo));
  await bo.say('/block Al <i>');
  await bo.sees('Al <i> is blocked.', log(bo));
  await (await nameInLog(al, 'Bo the Bold')).click();
  await al.click('Whisper');
  await al.page.locator('.chat input:focus').waitFor();
  await al.page.keyboard.type('wait\n');
  await al.sees('Bo the Bold does not want to hear from you.');
});
