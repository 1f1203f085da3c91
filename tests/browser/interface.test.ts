// The interface itself: text, keys, touch, accessibility and size.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { formParty } from './company.ts';
import { inspector } from './inspect.ts';
import { until } from './player.ts';
import { fillBoards, openEveryWindow } from './rounds.ts';
import { PHONE, launchChromium, setTable } from './table.ts';
import { TestWallet } from './wallet.ts';

const { stack, seat } = await setTable();

test('markup in names and chat stays text, in any script', async (t) => {
  const wallet = await TestWallet.create();
  const [writer, reader] = [await seat(t, { wallet }), await seat(t)];
  const [name, message] = ['<b>李雷</b> Zoë', '<img src=x onerror=alert(1)> &amp; مرحبا'];
  await writer.signUp(wallet, name);
  await reader.playAsGuest();
  await writer.say(message);
  await reader.sees(`${name}: ${message}`, reader.page.getByRole('log'));
  await reader.glimpse(`${name} bubble: ${message}`);
  assert.equal(await reader.page.locator('b, img[src=x]').count(), 0);

  await reader.click('Travel');
  await reader.click(/^Greenwood/);
  await reader.arrives('greenwood');
  await writer.click('Room');
  await writer.say('to everyone');
  await reader.sees(`[World] ${name}: to everyone`);
});

test('characters are created, edited and chosen', async (t) => {
  const wallet = await TestWallet.create();
  const player = await seat(t, { wallet });
  await player.signUp(wallet, 'Elder');
  await player.click('Menu');
  await player.click('Characters');
  await player.click('New character');
  await player.page.getByLabel('Name', { exact: true }).fill(' ELDER ');
  await player.click('Create');
  await player.window.locator('.status.bad').waitFor();
  await player.page.getByLabel('Name', { exact: true }).fill('Younger');
  await player.choose('Knight');
  await player.choose('Training Maul');
  await player.click('Create');
  await player.sees('Level 1 Knight');

  await player.click('Edit Elder');
  await player.page.getByLabel('Name', { exact: true }).fill('Eldest');
  await player.click('Save');
  await player.plate('Eldest').waitFor({ state: 'attached' });
  await player.click('Play as Younger');
  await player.plate('Younger').waitFor({ state: 'attached' });
  await player.click('Inventory');
  await player.window.getByRole('button', { name: 'Training Maul, equipped' }).waitFor();
});

test('typing never moves the hero, and losing the focus stops it', async (t) => {
  const player = await seat(t);
  await player.playAsGuest();
  const start = await player.standStill();
  await player.say('wwww dddd i e b');
  await player.sees('wwww dddd i e b', player.page.getByRole('log'));
  assert.deepEqual(await player.standStill(), start);
  assert.equal(await player.window.count(), 0);

  // The page loses the focus at the hero's first step. From outside, it could come a whole walk later.
  const watch = await player.page.locator('.plate.own').evaluateHandle((plate) => ({
    blurred: new Promise((resolve) => new MutationObserver(resolve).observe(plate, { attributeFilter: ['style'] })).then(
      () => dispatchEvent(new Event('blur')),
    ),
  }));
  await player.page.keyboard.down('KeyS');
  await watch.evaluate(({ blurred }) => blurred);
  assert.ok((await player.standStill()).y < start.y + 160);
  await player.arrives('marketplace');
});

test('a phone walks by the stick, and its title, HUD and wallets pass axe', async (t) => {
  const player = await seat(t, { device: PHONE });
  const { page } = player;
  const inspect = await inspector(player);
  await inspect('title');
  await player.playAsGuest();
  await inspect('HUD');
  // A trial fails if another button lies over this one.
  for (const button of await page.locator('.dock button:visible, .speak').all()) await button.click({ trial: true });

  const start = await player.place();
  const { x = 0, y = 0, width = 0, height = 0 } = (await page.locator('.stick').boundingBox()) ?? {};
  const screen = await player.context.newCDPSession(page);
  await screen.send('Input.dispatchTouchEvent', {
    type: 'touchStart',
    touchPoints: [{ x: x + width - 10, y: y + height / 2 }],
  });
  await until('walk', async () => (await player.place()).x > start.x + 8);
  await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  assert.equal((await player.standStill()).y, start.y);

  await player.open('Bank');
  assert.match(
    (await player.window.getByRole('link', { name: 'Open in Phantom' }).getAttribute('href')) ?? '',
    /^https:\/\/phantom\.app\/ul\/browse\/http%3A/,
  );
  await inspect('wallets');
  await player.click(/^Development wallet/);
  await player.sees('Smallest claim');
  await inspect('bank');
});

test('every window and tab fits a phone and passes axe, with no error and no request to a third party', async (t) => {
  const [wallet, theirs] = [await TestWallet.create(), await TestWallet.create()];
  const [hero, other] = [await seat(t, { wallet, device: PHONE }), await seat(t, { wallet: theirs })];
  await fillBoards(stack);
  for (const player of [hero, other]) await player.playAsGuest();
  await formParty(other, hero);
  await openEveryWindow(stack, { hero, wallet, look: await inspector(hero) }, { hero: other, wallet: theirs });
  assert.deepEqual([...hero.complaints, ...other.complaints], []);
});

test('a guest can move after at most 1.2 MB, and WebGL draws the world', async (t) => {
  const browser = await launchChromium({ webgl: true });
  try {
    const player = await seat(t, { device: { viewport: { width: 420, height: 420 } } }, browser);
    await player.playAsGuest();
    const sizes = await player.downloads();
    const total = sizes.reduce((sum, [, size]) => sum + size, 0);
    t.diagnostic(`${total} bytes`);
    assert.ok(total > 100_000 && total <= 1_200_000, `${total} bytes`);
    assert.deepEqual(
      sizes.filter(([name]) => name.includes('/assets/wallet')),
      [],
    );
    assert.ok(
      await player.page
        .locator('#stage canvas')
        .evaluate((canvas: HTMLCanvasElement) => canvas.getContext('2d') === null),
    );
    await player.click('Travel');
    await player.click(/^Greenwood/);
    await player.arrives('greenwood');
    await player.killSlime();
  } finally {
    t.after(() => browser.close());
  }
});
