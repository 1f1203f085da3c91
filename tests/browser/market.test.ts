// The market and the land in a real browser, against traders at the command line.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Listings } from '../../app/src/generated/protocol.ts';
import { toUnits } from '../../app/src/money/amount.ts';
import { inspector } from './inspect.ts';
import type { Player } from './player.ts';
import { fill, lots, pay, traderWithWallet } from './shopper.ts';
import { PHONE, setTable } from './table.ts';
import { TestWallet } from './wallet.ts';

const { stack, seat } = await setTable();

/** Buys a wallet's one listing from the command line, while no relay runs. */
async function buyWithoutRelay(buyer: Awaited<ReturnType<typeof traderWithWallet>>, seller: TestWallet, price: string) {
  const { listings } = (await (
    await fetch(`${stack.url}/api/market/listings?seller=${seller.address}`)
  ).json()) as Listings;
  const [listing] = listings;
  assert.ok(listing);
  await stack.withoutRelay(async () => {
    await assert.rejects(fetch(`${stack.url}/healthz`));
    await buyer.trader.market('buy', listing.mint, '--max-price', price);
  });
}

const lot = (player: Player, list: string, text: string | RegExp) => lots(player, list).filter({ hasText: text });

test('a player with no SOL mints and lists, and a trader buys with the relay stopped, then equips it', async (t) => {
  const [wallet, buyer] = await Promise.all([TestWallet.create(), traderWithWallet(t, stack, '50')]);
  const ada = await seat(t, { wallet });
  await ada.signUp(wallet, 'Ada');
  await stack.run('admin', 'give', wallet.address, 'thorn_blade');
  assert.equal(await stack.lamports(wallet.address), 0n);

  await ada.approach('marketplace', 'npc', 'broker');
  await ada.sees('Nothing is listed on the Exchange yet');
  await ada.choose('Sell');
  await lot(ada, 'Your goods', 'Thorn Blade').click();
  await ada.sees('12 (+4)');
  await ada.click('Mint as an NFT');
  await ada.click(/^Get [\d.]+ SOL/);
  wallet.declines = true;
  await ada.click('Confirm');
  await ada.sees('You declined in Phantom');
  wallet.declines = false;
  await pay(stack, ada, wallet);

  await fill(ada, 'Price', '0');
  await ada.click('List on the Exchange');
  await ada.sees('more than nothing');
  await fill(ada, 'Price', ' 20 ');
  await ada.click('List on the Exchange');
  await ada.sees('you get 19.5 SELDA');
  await ada.click(/^Get [\d.]+ SOL/);
  await pay(stack, ada, wallet);
  await ada.sees('Listed by');
  await ada.click('Back');
  await ada.choose('Sales');
  await ada.sees('Nothing has been sold yet');

  await buyWithoutRelay(buyer, wallet, '20');
  await lot(ada, 'Sales', /Thorn Blade.*From you.*20/).click();
  await ada.window.getByRole('img', { name: 'Price history: one sale, at 20 SELDA' }).waitFor();
  assert.equal(await stack.tokens(wallet.address), toUnits('19.5'));
  ada.forgiveOutage();

  const bo = await seat(t, { wallet: buyer.wallet });
  await bo.signUp(buyer.wallet, 'Bo');
  await bo.click('Inventory');
  await bo.click('Thorn Blade, 1');
  await bo.click('Equip');
  await bo.window.getByRole('button', { name: 'Thorn Blade, equipped' }).waitFor();
  await stack.run('audit');
});

test('a plot with a home is sold with the relay stopped, and its new owner changes it and walks in', async (t) => {
  const [wallet, buyer] = await Promise.all([TestWallet.create(), traderWithWallet(t, stack, '900')]);
  const cy = await seat(t, { wallet, device: PHONE });
  const inspect = await inspector(cy);
  await cy.signUp(wallet, 'Cy');
  await stack.run('admin', 'grant', wallet.address, '700');
  await cy.hasBalance('700');

  await cy.approach('marketplace', 'npc', 'surveyor');
  await cy.window.getByLabel('Area').selectOption('greenwood');
  await lot(cy, 'Plots', 'Plot 13').waitFor();
  await cy.window.getByLabel('Area').selectOption('marketplace');
  await inspect('land map');
  await cy.window.locator('.mark').getByText('4', { exact: true }).click();
  await cy.click(/^Buy for/);
  await cy.click('Claim 600 SELDA from my balance');
  await inspect('checkout');
  await cy.click(/^Get [\d.]+ SOL/);
  await pay(stack, cy, wallet);

  await fill(cy, 'Name of the home', '李'.repeat(11));
  await cy.click(/^Build a cottage/);
  await cy.sees('too long');
  await fill(cy, 'Name of the home', ' <b>Zoë</b>  Hall ');
  await cy.choose('Teal');
  await inspect('building');
  await cy.click(/^Build a cottage/);
  await cy.click('Claim 100 SELDA from my balance');
  await pay(stack, cy, wallet);
  await cy.page.locator('.plate.home', { hasText: '<b>Zoë</b> Hall' }).waitFor({ state: 'attached' });

  await cy.choose('Deed');
  await fill(cy, 'Price', '450');
  await cy.click('List on the Exchange');
  await cy.click(/^Get [\d.]+ SOL/);
  await pay(stack, cy, wallet);
  await cy.sees('Listed by');

  await buyWithoutRelay(buyer, wallet, '450');
  await cy.sees(buyer.wallet.address.slice(0, 4), cy.window.getByRole('region', { name: 'About it' }));
  await cy.window.getByRole('img', { name: 'Price history: one sale, at 450 SELDA' }).waitFor();
  assert.equal(await stack.tokens(wallet.address), toUnits('438.75'));
  await cy.click('Close');
  cy.forgiveOutage();

  const di = await seat(t, { wallet: buyer.wallet });
  await di.signUp(buyer.wallet, 'Di');
  await di.click('Menu');
  await di.click('Land map');
  await lot(di, 'Plots', /Plot 4.*Zoë.*Owned by you/).click();
  await fill(di, 'Name of the home', 'Fernhill');
  await di.choose('Violet');
  await di.click('Save name and colours');
  await pay(stack, di, buyer.wallet);
  await di.click('Upgrade to a house for 400 SELDA');
  await pay(stack, di, buyer.wallet);
  await di.window.getByRole('button', { name: /^Upgrade to a manor/ }).waitFor();
  await di.click('Close');

  for (const walker of [di, cy]) {
    const inside = walker.page.locator('.whereabouts').getByText('Fernhill');
    await walker.use('Enter Fernhill', inside, (sign) => walker.walkTo('marketplace', 'plot', '4', sign));
  }
  await cy.plate('Di').waitFor({ state: 'attached' });
  await di.page.reload();
  await di.click('Play');
  await di.plate('Cy').waitFor({ state: 'attached' });
  await di.page.keyboard.down('KeyS');
  await di.arrives('marketplace');
  await di.page.keyboard.up('KeyS');
  assert.ok((await di.place()).x < 260, 'the way out leads to the door');
});

test('the Exchange is searched and traded on, live, from a phone', async (t) => {
  const [own, other] = await Promise.all([traderWithWallet(t, stack, '100'), traderWithWallet(t, stack, '100')]);
  const [saber, charm] = await other.trader.mint('moonlit_saber', 'acorn_charm');
  assert.ok(saber && charm);
  const eve = await seat(t, { wallet: own.wallet, device: PHONE });
  const [inspect, confirm] = [await inspector(eve), () => pay(stack, eve, own.wallet)];
  await eve.signUp(own.wallet, 'Eve');
  await eve.open('Market');
  await other.trader.market('list', saber, '30');
  await other.trader.market('list', charm, '5');
  await lots(eve, 'Listings').first().filter({ hasText: 'Acorn Charm' }).waitFor();
  await inspect('listings');
  await eve.window.getByLabel('Sort').selectOption('Dearest');
  await lots(eve, 'Listings').first().filter({ hasText: 'Moonlit Saber' }).waitFor();
  await eve.window.getByLabel('Type').selectOption('Relic');
  await lots(eve, 'Listings').first().filter({ hasText: 'Acorn Charm' }).waitFor();
  await fill(eve, 'Search', ' SABER ');
  await eve.sees('Nothing matches');
  await eve.window.getByLabel('Type').selectOption('Any');

  await lot(eve, 'Listings', 'Moonlit Saber').press('Enter');
  await eve.window.locator('h3:focus', { hasText: 'Moonlit Saber' }).waitFor();
  await eve.sees('Compared with your Training Sword');
  await inspect('an NFT');
  await eve.click(/^Buy for/);
  await eve.window.getByRole('button', { name: 'Confirm', disabled: false }).waitFor();
  await other.trader.market('reprice', saber, '31');
  await eve.click('Confirm');
  await eve.sees('The price is above your maximum');
  await eve.click('Back');
  await eve.window.locator('button:focus', { hasText: 'Buy for 31' }).press('Enter');
  await confirm();

  await fill(eve, 'Price', '60');
  await eve.click('List on the Exchange');
  await confirm();
  await fill(eve, 'New price', '55');
  await eve.click('Change price');
  await confirm();
  await other.trader.market('bid', 'Moonlit Saber', '40');
  await eve.click('Accept 40 SELDA');
  await confirm();
  await eve.window.getByRole('img', { name: '2 sales between 31 and 40 SELDA, the latest at 40' }).waitFor();
  await inspect('price history');
  await eve.click('Back');

  await fill(eve, 'Search', '');
  await lot(eve, 'Listings', 'Acorn Charm').click();
  await fill(eve, 'Your bid', '2');
  await eve.click('Bid on this one');
  await confirm();
  await fill(eve, 'New bid', '3');
  await eve.click('Change bid');
  await confirm();
  await eve.sees('You bid 3');
  await eve.click('Cancel bid');
  await confirm();
  await eve.click('Back');

  await eve.choose('Bids');
  await eve.window.getByLabel('Bid on any').selectOption('Acorn Charm');
  await eve.click('New bid');
  await fill(eve, 'Your bid', '4');
  await fill(eve, 'How many', '2');
  await eve.click('Bid on any copy');
  await confirm();
  await eve.click('Back');
  await eve.choose('Orders');
  await lot(eve, 'Your bids', 'Acorn Charm ×2').waitFor();
  await inspect('orders');
  await other.trader.market('accept', charm, '--min-proceeds', '3');
  await eve.choose('Sell');
  await lot(eve, 'Your goods', 'Acorn Charm').click();
  await fill(eve, 'Price', '9');
  await eve.window.getByLabel('Lasts').selectOption('30 days');
  await fill(eve, 'Only to this wallet', other.trader.address);
  await eve.click('List on the Exchange');
  await confirm();
  await eve.click('Delist');
  await confirm();
  await eve.click('Burn back into my bag');
  await confirm();
  await eve.click('Back');
  await lot(eve, 'Your goods', /Acorn Charm.*In your bag/).waitFor();
});

test('the Bazaar is paged, sells part of a stack and takes offers down, with no signature', async (t) => {
  const wallets = await Promise.all([TestWallet.create(), TestWallet.create()]);
  const [fay, gus] = [await seat(t, { wallet: wallets[0] }), await seat(t, { wallet: wallets[1] })];
  await fay.signUp(wallets[0], 'Fay');
  await gus.playAsGuest();
  for (let count = 0; count < 11; count++) await stack.run('admin', 'give', wallets[0].address, 'oak_timber');

  await fay.page.keyboard.press('KeyX');
  await fay.choose('Sell');
  await lot(fay, 'Your goods', 'Oak Timber ×11').click();
  await fay.sees('fee of 2.5%');
  for (let price = 1; price <= 9; price++) {
    await fill(fay, 'Price for one', String(price));
    await fay.window.getByLabel('How many').fill(price === 9 ? '3' : '1');
    await fay.click('Offer on the Bazaar');
    await fay.sees(`on the Bazaar at ${price} SELDA`);
  }
  await fay.click('Back');
  await fay.choose('Orders');

  await gus.click('Market');
  // Any news of the market loads the list again, so the reads fail until the button itself is pressed.
  const pressed = gus.window.locator('button:focus', { hasText: 'Try again' });
  let isMended = false;
  await gus.page.route('**/api/market/offers?*', async (route) => {
    isMended ||= (await pressed.count()) > 0;
    await (isMended ? route.continue() : route.abort('connectionrefused'));
  });
  await gus.choose('Bazaar');
  await gus.sees('cannot be reached');
  await gus.click('Try again');
  await gus.click('Next');
  gus.forgiveOutage();
  await lot(gus, 'Offers', 'Oak Timber ×3').click();
  await gus.sees('Guests can look');
  await gus.connect(wallets[1]);
  await gus.window.waitFor({ state: 'detached' });
  await stack.run('admin', 'grant', wallets[1].address, '20');
  await gus.hasBalance('20');
  await gus.click('Market');
  await gus.choose('Bazaar');
  await gus.window.getByLabel('Sort').selectOption('Dearest');
  await lot(gus, 'Offers', 'Oak Timber ×3').click();
  await fill(gus, 'How many', '3');
  await gus.click('Buy');
  await gus.window.locator('.status.bad').waitFor();
  await fill(gus, 'How many', '2');
  await gus.click('Buy');
  await gus.sees('Bought 2 × Oak Timber for 18 SELDA');
  await gus.hasBalance('2');
  await fay.hasBalance('17.55');

  await fay.click('Close');
  await fay.click('Market');
  await fay.choose('Bazaar');
  await fay.window.getByLabel('Sort').selectOption('Dearest');
  await lot(fay, 'Offers', /9 SELDA/).click();
  await fay.click('Take it down');
  await gus.sees('This offer has been sold or taken down');
  assert.deepEqual(
    wallets.map(({ prompts }) => prompts),
    [['signIn'], ['signIn']],
  );
});
