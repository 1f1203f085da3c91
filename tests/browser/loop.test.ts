// The whole loop in a real browser: meet, fight, chop, sell, claim and deposit.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { toUnits } from '../../app/src/money/amount.ts';
import { until } from './player.ts';
import { setTable } from './table.ts';
import { GUARD_PROGRAM, TestWallet } from './wallet.ts';

const { stack, seat } = await setTable();

test('two players meet, and one earns and claims with no SOL', async (t) => {
  const [adaWallet, boWallet] = await Promise.all([
    TestWallet.create(),
    TestWallet.create({ name: 'Plain', signs: ['solana:signMessage'] }),
  ]);
  const [ada, bo] = [await seat(t, { wallet: adaWallet }), await seat(t, { wallet: boWallet })];
  await ada.signUp(adaWallet, 'Ada');
  await bo.signUp(boWallet, 'Bo');

  for (const [walker, watcher, name, key, way] of [
    [ada, bo, 'Ada', 'KeyD', 1],
    [bo, ada, 'Bo', 'ArrowLeft', -1],
  ] as const) {
    await watcher.sees('Lv 1', watcher.plate(name));
    const start = await watcher.place(watcher.plate(name));
    await walker.page.keyboard.down(key);
    await until(`see ${name} walk`, async () => ((await watcher.place(watcher.plate(name))).x - start.x) * way > 16);
    await walker.page.keyboard.up(key);
    await until(
      `agree where ${name} stopped`,
      async () => (await watcher.place(watcher.plate(name))).x === (await walker.place()).x,
    );
    await walker.say(`Hello from ${name}`);
    await watcher.sees(`${name}: Hello from ${name}`, watcher.page.getByRole('log'));
  }
  await bo.page.goto('about:blank');

  await ada.passGate('marketplace', 'greenwood');
  const gain = ada.page.locator('.vitals [aria-label=Experience]:not([aria-valuenow="0"])');
  await ada.approach('greenwood', 'node', 'oak', gain);
  await ada.killSlime();
  await ada.passGate('greenwood', 'marketplace');

  await ada.approach('marketplace', 'npc', 'merchant');
  await ada.sees('Slime Gel', ada.window);
  await ada.sees('Oak Timber', ada.window);
  await ada.click(/^Sell all materials/);
  const [earned = ''] = /[\d.]+(?= SELDA)/.exec(await ada.window.getByText(/^Sold for/).innerText()) ?? [];
  assert.ok(toUnits(earned) >= toUnits('1'));
  await ada.dismiss();

  await ada.approach('marketplace', 'npc', 'banker');
  await ada.click('Claim to my wallet');
  await ada.sees('Confirmed', ada.window);
  await ada.sees(`${earned} SELDA`, ada.window.getByRole('region', { name: 'In your wallet' }));
  await ada.hasBalance('0');

  assert.equal(await stack.tokens(adaWallet.address), toUnits(earned));
  assert.equal(await stack.lamports(adaWallet.address), 0n);
  assert.deepEqual([adaWallet.prompts, boWallet.prompts], [['signIn'], ['signMessage']]);
  await stack.run('audit');
});

test('a wallet that rewrites transactions sends its own claim, and deposits', async (t) => {
  const wallet = await TestWallet.create();
  const cy = await seat(t, { wallet });
  await cy.signUp(wallet, 'Cy');
  await stack.run('admin', 'grant', wallet.address, '20');
  await cy.hasBalance('20');

  await cy.click('Bank');
  await cy.page.getByLabel('SELDA to claim').fill('1,5');
  await cy.click('Claim to my wallet');
  await cy.sees('no commas');
  await cy.page.getByLabel('SELDA to claim').fill(' 12.5 ');
  await cy.choose('Send it myself');
  await cy.click('Claim to my wallet');
  await cy.sees('too little SOL');
  await stack.run('faucet', wallet.address, '1');
  wallet.declines = true;
  await cy.click('Send');
  await cy.sees('You declined in Phantom');
  wallet.declines = false;
  await cy.click('Send');
  await cy.sees('Confirmed', cy.window);
  assert.equal(await stack.tokens(wallet.address), toUnits('13.5'));

  await cy.choose('Deposit');
  await cy.sees('13.5 SELDA', cy.window.getByRole('region', { name: 'In your wallet' }));
  await cy.page.getByLabel('SELDA to deposit').fill('3.25');
  await cy.click('Deposit into the game');
  await cy.sees('Deposited.');
  await cy.hasBalance('10.75');
  assert.equal(await stack.tokens(wallet.address), toUnits('10.25'));

  const guarded = await stack.rpc.getSignaturesForAddress(GUARD_PROGRAM).send();
  assert.deepEqual(
    guarded.map(({ err }) => err),
    [null, null],
  );
  await stack.run('audit');
});

test('a claim that the player cannot send is handed to the relay', async (t) => {
  const wallet = await TestWallet.create();
  const player = await seat(t, { wallet });
  await player.signUp(wallet, 'Penniless');
  await stack.run('admin', 'grant', wallet.address, '6');
  await player.hasBalance('6');
  await player.click('Bank');
  await player.choose('Send it myself');
  await player.click('Claim to my wallet');
  await player.sees('too little SOL');
  await player.click('Deliver it');
  await player.sees('Confirmed', player.window);
  assert.equal(await stack.tokens(wallet.address), toUnits('6'));
});

test('a claim whose answer is lost with the socket is followed to confirmation, and paid once', async (t) => {
  const wallet = await TestWallet.create();
  let cuts = 0;
  const di = await seat(t, {
    wallet,
    prepare: ({ page }) =>
      page.routeWebSocket('**/ws', (socket) => {
        const relay = socket.connectToServer();
        relay.onMessage((frame) => {
          if (!frame.includes('"claim:result"') || cuts++ > 0) socket.send(frame);
          else void Promise.all([socket.close({ code: 1011 }), relay.close()]);
        });
      }),
  });
  await di.signUp(wallet, 'Di');
  await stack.run('admin', 'grant', wallet.address, '9');
  await di.hasBalance('9');
  await di.page.keyboard.press('KeyB');
  await di.page.getByLabel('SELDA to claim').fill('4');
  await di.page.keyboard.press('Enter');
  await di.sees('Confirmed', di.window);
  await di.hasBalance('5');
  await until('hear of the claim again', () => di.place().then(() => cuts > 1));
  assert.equal(await stack.tokens(wallet.address), toUnits('4'));
  assert.deepEqual(wallet.prompts, ['signIn']);
});

test('gear is compared and equipped, and potions are bought', async (t) => {
  const wallet = await TestWallet.create();
  const eve = await seat(t, { wallet });
  await eve.signUp(wallet, 'Eve');
  await stack.run('admin', 'give', wallet.address, 'thorn_blade');
  await stack.run('admin', 'grant', wallet.address, '3');

  await eve.page.keyboard.press('KeyI');
  await eve.click('Thorn Blade, 1');
  await eve.sees('12 (+4)');
  await eve.click('Equip');
  await eve.window.getByRole('button', { name: 'Thorn Blade, equipped' }).waitFor();
  await eve.dismiss('KeyI');

  await eve.click('Merchant');
  await eve.choose('Buy');
  await eve.hasBalance('3');
  await eve.click('Buy one Healing Draught');
  await eve.hasBalance('1');
  await eve.sees('Bought one');
  await eve.click('Buy one Healing Draught');
  await eve.window.locator('.status.bad').waitFor();
  await eve.click('Close');
  await eve.page.getByRole('button', { name: 'Drink a Healing Draught' }).waitFor();
});
