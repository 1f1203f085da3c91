// The first minute, by key presses, and what follows from it: the journal, trading and the link to a phone.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inspector } from './inspect.ts';
import { PHONE, setTable } from './table.ts';
import { TestWallet } from './wallet.ts';

const { stack, seat } = await setTable();

test('a guest finishes First Steps by following the arrow, and only then meets a wallet', async (t) => {
  const wallet = await TestWallet.create();
  const player = await seat(t, { wallet });
  const { page } = player;
  const inspect = await inspector(player);
  const [hint, tracker] = [page.getByRole('status', { name: 'Hint' }), page.locator('.tracker')];
  const done = (goal: string) => tracker.locator('.done', { hasText: goal });
  const use = (thing: string, outcome = player.window) =>
    player.use(thing, outcome, async (sign) => {
      // A slime that has come back would keep the hero from working.
      if (await page.locator('.plate.roused:not(.fallen)').count()) await player.killSlime();
      await player.followArrow(sign);
    });

  await player.playAsGuest();
  await player.sees('Walk with W A S D', hint);
  await use('Warden');
  await player.sees('New in town?', player.window);
  await player.answer('Accept');
  await player.sees('0/2', tracker);

  await player.followArrow(hint.getByText('hold Space'));
  await player.followArrow(done('Defeat Moss Slime'), true);
  await use('Oak', done('Chop Oak'));
  await use('Merchant');
  await player.sees('Sell all materials', player.window);
  await player.window.getByRole('button', { name: /^Sell all materials/ }).press('Enter');
  await player.sees('Sold for', player.window);
  await player.dismiss();

  await player.sees('Return to the Warden', tracker);
  await use('Warden');
  await player.sees('Fought, chopped and paid', player.window);
  await page.keyboard.press('KeyE');
  await player.sees('Healing Draught', player.window.getByRole('list', { name: 'Reward' }));
  await inspect('dialogue');
  assert.deepEqual(wallet.prompts, []);
  await player.answer('Claim my SELDA');
  await player.click(/^Phantom/);
  await player.sees('Left to earn today', player.window);
  await player.click('Claim to my wallet');
  await player.sees('Confirmed', player.window);
  assert.ok((await stack.tokens(wallet.address)) > 3_000_000n);
  await player.dismiss();

  await page.keyboard.press('KeyJ');
  await player.sees('The Lantern Grove', player.window);
  await player.choose('Done');
  await player.sees('Fought, chopped and paid', player.window);
  await player.dismiss('KeyJ');

  // The Smith's sword takes copper, which selling everything must leave alone.
  await player.approach('marketplace', 'npc', 'smith');
  await player.answer("A Blade of One's Own");
  await player.answer('Accept');
  await player.sees('Craft Copper Sword', tracker);
  await player.window.waitFor({ state: 'detached' });
  for (const item of [...Array<string>(5).fill('copper_ore'), 'boar_tusk'])
    await stack.run('admin', 'give', wallet.address, item);
  await page.keyboard.press('KeyT');
  await player.sees('Boar Tusk', player.window);
  await player.click(/^Sell all materials/);
  await player.sees('Sold for', player.window);
  await player.sees('Copper Ore ×4 4 kept for a quest', player.window);
  await player.window.getByRole('listitem').getByText('Boar Tusk').waitFor({ state: 'detached' });
  await player.dismiss();

  for (let count = 0; count < 2; count++) await stack.run('admin', 'give', wallet.address, 'oak_timber');
  await stack.run('admin', 'grant', wallet.address, '10');
  await player.approach('marketplace', 'npc', 'smith');
  await player.click('Craft one Copper Sword');
  await player.sees('Crafted one Copper Sword', player.window);
  await inspect('crafting');
  await player.dismiss();
  await done('Craft Copper Sword').waitFor();

  await page.keyboard.press('KeyJ');
  await player.click('Abandon');
  await player.click('Yes, abandon');
  await player.sees('Talk to the Smith to take this on', player.window);
});

test('a one-time link carries a guest to a phone, where the map says what is locked', async (t) => {
  const desk = await seat(t);
  await desk.playAsGuest();
  const name = await desk.name();
  await desk.open('Bank');
  await desk.sees('Install Phantom', desk.window);
  await desk.click('My wallet is on my phone');
  const url = await desk.window.getByLabel('One-time link').inputValue();

  const phone = await seat(t, { device: PHONE });
  await phone.page.goto(url);
  await phone.sees('the guest from your link');
  await phone.playAsGuest();
  assert.equal(await phone.name(), name);
  assert.equal(new URL(phone.page.url()).hash, '');
  await desk.sees('You are playing in another window');

  await phone.open('Travel');
  await phone.choose('Azure Reef');
  await phone.sees('After “The Bramble King”', phone.window.getByRole('button', { name: /^Pearl Quay/ }));
  await phone.click('Close');
  await phone.open('Bank');
  const intoPhantom = await phone.window.getByRole('link', { name: 'Open in Phantom' }).getAttribute('href');
  assert.match(intoPhantom ?? '', /%2F%23guest%3D\w{43}\?ref=/);

  await phone.page.goto('about:blank');
  await phone.page.goto(url);
  await phone.click('Play');
  await phone.sees('That link has been used');
});
