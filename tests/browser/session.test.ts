// Guests, wallets, and staying signed in through whatever happens.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { generateKeyPairSigner } from '@solana/kit';
import { toUnits } from '../../app/src/money/amount.ts';
import { Player, until } from './player.ts';
import { setTable } from './table.ts';
import { TestWallet } from './wallet.ts';

const { stack, seat } = await setTable();

const storage = ({ page }: Player) => page.evaluate(() => Object.keys(localStorage));

async function walks(player: Player) {
  const start = await player.standStill();
  // It repeats as a held key does, since the game lets go of every key when the focus moves.
  await until('walk', async () => {
    await player.page.keyboard.down('KeyS');
    return (await player.place()).y > start.y + 8;
  });
  await player.page.keyboard.up('KeyS');
}

test('a guest plays with one click, comes back, and is adopted by a wallet', async (t) => {
  const guest = await seat(t);
  await guest.playAsGuest();
  await walks(guest);
  const name = await guest.name();
  assert.deepEqual(await storage(guest), ['selda.guest']);

  await guest.page.evaluate(() => sessionStorage.clear());
  await guest.page.reload();
  await guest.playAsGuest();
  assert.equal(await guest.name(), name);

  await guest.click('Bank');
  await guest.window.getByRole('link', { name: 'Get Phantom' }).waitFor();
  await guest.click(/^Development wallet/);
  await guest.choose('Faucet');
  await guest.click('Get test SELDA and SOL');
  await guest.sees('The faucet sent');
  await guest.choose('Deposit');
  await guest.page.getByLabel('SELDA to deposit').fill('2');
  await guest.click('Deposit into the game');
  await guest.hasBalance('2');
  assert.equal(await guest.name(), name);
  assert.deepEqual(await storage(guest), ['selda.development-wallet']);
  await guest.dismiss();
  await walks(guest);
});

test('a guest whom the relay does not know starts afresh', async (t) => {
  const guest = await seat(t);
  await guest.page.evaluate(() => localStorage.setItem('selda.guest', '{"version":1,"value":"forgotten"}'));
  await guest.playAsGuest();
  assert.doesNotMatch(await guest.page.evaluate(() => localStorage.getItem('selda.guest') ?? 'forgotten'), /forgotten/);
});

test('a second window is offered the game, and the first can take it back', async (t) => {
  const first = await seat(t);
  await first.playAsGuest();
  const second = new Player(await first.context.newPage(), stack.url);
  await second.page.goto(stack.url);
  await second.click('Play');
  await second.click('Play here instead');
  await second.arrives('marketplace');
  await first.click('Play here instead');
  await second.sees('You are playing in another window');
  await second.page.close();
  await walks(first);
  assert.deepEqual(second.complaints, []);
});

test('a wallet may decline, sign by memo, lock and switch account', async (t) => {
  const wallet = await TestWallet.create();
  const player = await seat(t, { wallet });
  wallet.declines = true;
  await player.connect(wallet);
  await player.sees('You declined in Phantom');
  wallet.declines = false;
  await player.page.getByLabel('hardware wallet').check();
  await player.click('Phantom');
  await player.create('Ledger');
  assert.deepEqual(wallet.prompts, ['signIn', 'signTransaction']);

  // Locked, and unlocked on another account: nothing is put to that account to sign.
  const first = wallet.address;
  await stack.run('faucet', first, '5');
  await player.page.evaluate(() => dispatchEvent(new Event('test-wallet:lock')));
  await walks(player);
  wallet.key = await generateKeyPairSigner();
  await player.click('Bank');
  await player.choose('Deposit');
  await player.page.getByLabel('SELDA to deposit').fill('1');
  await player.click('Deposit into the game');
  await player.click('Sign in with it');
  assert.equal(wallet.prompts.length, 2);
  assert.equal(await stack.tokens(first), toUnits('5'));

  await player.click('Phantom');
  await player.create('Second');
  await player.click('Menu');
  await player.sees(wallet.address);
});

test('a lost connection shows a banner, and mends itself when the relay is back', async (t) => {
  const wallet = await TestWallet.create();
  const player = await seat(t, { wallet });
  await player.signUp(wallet, 'Steadfast');
  await player.click('Travel');
  await player.click(/^Greenwood/);
  await player.arrives('greenwood');

  await stack.halt();
  await player.sees('Connection lost');
  await stack.resume();
  await player.page.getByText('Connection lost').waitFor({ state: 'detached' });
  await player.arrives('greenwood');
  await player.say('Back again');
  await player.sees('Steadfast: Back again');
  await walks(player);

  await player.page.reload();
  await player.click('Play');
  await player.arrives('greenwood');
  assert.deepEqual(wallet.prompts, ['signIn']);
  player.forgiveOutage();
});
