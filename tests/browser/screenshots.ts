// Leaves a picture of every window, area and boss, at desktop and phone size, in test-results/screens.
// Run it with `npm run screenshots`, or name some parts: `npm run screenshots -- windows home reef reef_arena`.
import assert from 'node:assert/strict';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { AreaInfo } from '../../app/src/generated/protocol.ts';
import { Trader } from '../clients/trader.ts';
import { formParty, propose } from './company.ts';
import type { Player } from './player.ts';
import { fillBoards, openEveryWindow } from './rounds.ts';
import { Chart } from './route.ts';
import { musterSquires } from './squires.ts';
import { Stack } from './stack.ts';
import { PHONE, launchChromium, visit } from './table.ts';
import { type Career, catalogOf, returnAsVeteran } from './veteran.ts';
import { TestWallet } from './wallet.ts';

const WANTED = process.argv.slice(2);
/** One page takes each size in turn. It is played at the last, which has the fewest pixels to draw. */
const SIZES = {
  desktop: { viewport: { width: 1280, height: 720 }, hasTouch: false },
  phone: PHONE,
  small: { viewport: { width: 720, height: 500 }, hasTouch: false },
};
const FRAME_MS = 100;
const FIGHT_PICTURES = 3;
const VETERAN = { level: 20, gear: { weapon: 'thorn_blade', scroll: 'scroll_ember', companion: 'pet_fox' } };
/** A home of each tier, in the Marketplace. */
const HOMES = [
  { plot: '3', name: 'Fernhill', tier: 1, primary: '#4f9d4a' },
  { plot: '9', name: 'Bluegate', tier: 2, primary: '#3f6fd1' },
  { plot: '4', name: 'Ember Hall', tier: 3, primary: '#c23b4b' },
];
const LISTED = { coral_cutlass: '35', thunder_lance: '120', pet_owl: '64.5' };

const keys = await mkdtemp(join(tmpdir(), 'selda-trader-'));
const stack = await Stack.start();
const browser = await launchChromium({ webgl: false });

const isWanted = (part: string) => WANTED.length === 0 || WANTED.includes(part);

type Shoot = (name: string) => Promise<void>;

/** Seats a new guest for as long as `play` lasts. */
async function withGuest(play: (hero: Player, shoot: Shoot, wallet: TestWallet) => Promise<unknown>) {
  const wallet = await TestWallet.create();
  const hero = await visit(browser, stack.url, { device: SIZES.small, wallet, frameMs: FRAME_MS });
  const { page, context } = hero;
  const devtools = await context.newCDPSession(page);
  const shoot: Shoot = async (name) => {
    await page.mouse.move(0, 0);
    for (const [size, { viewport, hasTouch }] of Object.entries(SIZES)) {
      await devtools.send('Emulation.setTouchEmulationEnabled', { enabled: hasTouch });
      await page.setViewportSize(viewport);
      await page.evaluate(async () => {
        for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
      });
      await page.screenshot({ path: `test-results/screens/${size}-${name}.png` });
    }
    console.log(name);
  };
  try {
    await play(hero, shoot, wallet);
  } finally {
    await context.close();
    assert.deepEqual(hero.complaints, []);
  }
}

async function stockExchange() {
  const seller = await Trader.funded(stack, keys, '100');
  const mints = await seller.mint(...Object.keys(LISTED));
  for (const [index, price] of Object.values(LISTED).entries()) await seller.market('list', mints[index] ?? '', price);
}

async function showWindows(hero: Player, shoot: Shoot, wallet: TestWallet) {
  await Promise.all([fillBoards(stack), stockExchange()]);
  await hero.page.locator('#stage canvas').waitFor();
  await reveal(hero);
  await shoot('title');
  await hero.playAsGuest();
  await settle(hero);
  await shoot('first-minute');
  await withGuest(async (friend, _, friendsWallet) => {
    await friend.playAsGuest();
    await formParty(hero, friend);
    const look = (what: string) => shoot(`window-${what}`);
    await openEveryWindow(stack, { hero, wallet, look }, { hero: friend, wallet: friendsWallet });
  });
}

/** Ends the opening out of an area, and its title. */
const reveal = ({ page }: Player) =>
  page.evaluate(async () => {
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    for (const shown of document.querySelectorAll('#stage, .arrival'))
      for (const animation of shown.getAnimations()) animation.finish();
  });

async function settle(hero: Player) {
  await hero.page.locator('.plate.own').waitFor({ state: 'attached' });
  await reveal(hero);
}

async function showHomes(hero: Player, shoot: Shoot) {
  for (const { plot, name, tier, primary } of HOMES) {
    const owner = await Trader.funded(stack, keys, '3000');
    await owner.market('buy-plot', plot, '--max-price', '1000');
    await owner.market('home', 'build', plot, name, '--primary', primary, '--max-cost', '2000');
    for (let built = 1; built < tier; built++) await owner.market('home', 'upgrade', plot, '--max-cost', '2000');
  }
  for (const { plot, name, tier } of HOMES) {
    const at = new Chart('marketplace').find('plot', plot);
    await returnAsVeteran(stack, hero, { ...VETERAN, area: 'marketplace', at });
    const prompt = hero.page.locator('.prompt', { hasText: `Enter ${name}` });
    await prompt.waitFor();
    await settle(hero);
    await shoot(`home-${tier}-outside`);
    await prompt.click();
    await hero.sees(name, hero.page.locator('.whereabouts'));
    await settle(hero);
    await shoot(`home-${tier}-inside`);
  }
}

async function showBoss(hero: Player, shoot: Shoot, arena: AreaInfo, town: string) {
  const squires = await musterSquires(stack, hero, town, arena.key);
  try {
    if (arena.world === 'greenwood') await shoot('ready-check');
    await hero.click('Ready');
    await hero.sees(arena.name, hero.page.locator('.whereabouts'));
    await settle(hero);
    await shoot(`area-${arena.key}`);
    squires.fight();
    for (let picture = 1; picture <= FIGHT_PICTURES; picture++) {
      await hero.fightBoss(arena.key, hero.page.locator('body:has(.boss-bar) .pop.damage:not(.other)'));
      await hero.page.keyboard.press('KeyR');
      await shoot(`boss-${arena.key}-${picture}`);
    }
  } finally {
    await squires.dismiss();
  }
}

async function showArea(hero: Player, shoot: Shoot, area: AreaInfo) {
  const town = `${area.world ?? ''}_plaza`;
  const career: Career = { ...VETERAN, area: area.kind === 'dungeon' || area.kind === 'arena' ? town : area.key };
  await returnAsVeteran(stack, hero, career);
  if (area.kind === 'arena') return showBoss(hero, shoot, area, town);
  if (area.kind === 'dungeon') await propose(hero, area.name);
  await hero.sees(area.name, hero.page.locator('.whereabouts'));
  await settle(hero);
  await shoot(`area-${area.key}`);
}

/** On a busy machine a fight can be lost, or won too soon. A new guest then tries that area once more. */
async function tour(areas: AreaInfo[], failed?: AreaInfo): Promise<void> {
  if (areas.length === 0) return;
  let shown = 0;
  try {
    await withGuest(async (hero, shoot) => {
      await hero.playAsGuest();
      for (const area of areas) {
        await (area.kind === 'home' ? showHomes(hero, shoot) : showArea(hero, shoot, area));
        shown++;
      }
    });
  } catch (cause) {
    if (cause instanceof assert.AssertionError || areas[shown] === failed) throw cause;
    console.error(`Trying again after: ${String(cause)}`);
    await tour(areas.slice(shown), areas[shown]);
  }
}

try {
  const { areas } = await catalogOf(stack);
  const parts = ['windows', ...areas.map(({ key }) => key)];
  const unknown = WANTED.filter((part) => !parts.includes(part));
  if (unknown.length > 0) throw new Error(`There is no ${unknown.join(' or ')}. The parts are ${parts.join(', ')}.`);
  if (isWanted('windows')) await withGuest(showWindows);
  await tour(areas.filter(({ key }) => isWanted(key)));
} finally {
  await browser.close();
  await stack.remove();
  await rm(keys, { recursive: true });
}
