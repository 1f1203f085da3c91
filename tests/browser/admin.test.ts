// The admin page and the solvency page, beside a guest who is playing.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inspector } from './inspect.ts';
import { Player, until } from './player.ts';
import { PHONE, setTable } from './table.ts';

const { stack, seat } = await setTable();

/** Checks the page for accessibility and width, at a desk and on a phone, and keeps a picture of each. */
async function examine(reader: Player, what: string) {
  const { page } = reader;
  for (const [device, viewport] of Object.entries({ phone: PHONE.viewport, desk: { width: 960, height: 640 } })) {
    await page.setViewportSize(viewport);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), what);
    await page.screenshot({ path: `test-results/admin-${what}-${device}.png`, fullPage: true });
  }
  await (
    await inspector(reader)
  )(what);
}

test('an admin signs in, announces, reads a report and bans; anyone reads the solvency page', async (t) => {
  const guest = await seat(t);
  await guest.playAsGuest();
  const name = await guest.name();
  await guest.say('<b>cheap gold</b>');
  await guest.sees('<b>cheap gold</b>', guest.page.getByRole('log'));
  await stack.sql(`insert into reports (reporter_id, character_id, name, offence, note, lines)
    select player_id, id, name, 'spam', '<i>all day</i>',
      '[{"at": 1700000000000000, "name": "Al", "scope": "local", "text": "<b>cheap gold</b>"}]' from characters`);

  const admin = new Player(await guest.context.newPage(), stack.url);
  const { page } = admin;
  const press = (label: string) => page.getByRole('button', { name: label, exact: true }).click();
  const order = async (button: string, fields: Record<string, string>) => {
    await press(button);
    for (const [label, text] of Object.entries(fields)) await admin.window.getByLabel(label).fill(text);
  };
  await page.goto(`${stack.url}/admin`);
  await page.getByRole('button', { name: 'Development wallet' }).click();
  const wallet = (await page.getByText('is not an admin').innerText()).split(' ').at(-1) ?? '';
  assert.match(admin.complaints.splice(0).join(), /403/);
  await examine(admin, 'door');
  await stack.run('admin', 'appoint', wallet);
  await page.getByRole('button', { name: 'Development wallet' }).click();
  await admin.sees(name);
  await examine(admin, 'online');

  await order('Announce', { Announcement: 'Back in <i>five</i>' });
  await page.keyboard.press('Enter');
  await guest.sees('Announcement: Back in <i>five</i>');
  await guest.page.screenshot({ path: 'test-results/admin-announcement.png' });
  await order('Grant', { Wallet: wallet, SELDA: '1234.5', Why: 'A prize' });
  await page.keyboard.press('Enter');
  await admin.sees('Granted 1234.5 SELDA');

  await admin.choose('Held claims');
  await admin.sees('No claim is waiting');
  await stack.sql(`insert into ledger (key, kind, from_book, from_player, to_book, to_player, amount, note)
      select 'hold', 'hold', 'balance', player_id, 'held', player_id, 200000000, '' from balances where book = 'balance';
    insert into holds (player_id, key, amount, fee, by_player, reason, evidence)
      select player_id, 'a', amount, 0, true, 'this is a lot for so new a wallet', 'It is 0 h old.' from balances where book = 'held'`);
  await page.reload();
  await admin.choose('Held claims');
  await admin.sees('It is 0 h old.');
  await examine(admin, 'held');
  await order(`Release 200 SELDA of ${wallet}`, { Why: 'A known player' });
  await page.keyboard.press('Enter');
  await admin.sees('No claim is waiting');
  await admin.choose('Reports');
  await admin.sees('<i>all day</i>');
  await page.getByText('What they said').click();
  await admin.sees('<b>cheap gold</b>');
  await examine(admin, 'reports');
  await order(`Ban ${name}`, { 'For how long': '2 days', Why: 'Selling <gold>' });
  await examine(admin, 'ban');
  await admin.window.getByRole('button', { name: 'Ban' }).click();
  await guest.sees(/You are banned until .* The reason: Selling <gold>/, guest.page.locator('.title'));
  await admin.choose('Sanctions');
  await admin.sees('Selling <gold>');
  await admin.choose('Record');
  await admin.sees('Why: Selling <gold>');
  await examine(admin, 'record');

  await until('see the relay read the books again', async () => {
    await page.waitForTimeout(500);
    return (await (await fetch(`${stack.url}/api/solvency`)).text()).includes('"owed":"1234.5"');
  });
  await page.goto(`${stack.url}/solvency`);
  await admin.sees('1,234.5', page.getByRole('region', { name: 'The ledger owes' }));
  await admin.sees('The treasury covers all that is owed.');
  await examine(admin, 'solvency');

  await page.goto(`${stack.url}/admin`);
  await admin.choose('Charts');
  await admin.sees('now 1,234.5 SELDA');
  await examine(admin, 'charts');
  assert.deepEqual(admin.complaints, []);
  await stack.run('admin', 'dismiss', wallet);
  await page.reload();
  await admin.sees('That wallet is not an admin');
});
