// Leaves a picture of every window, area and boss, at desktop and phone size, in test-results/screens.
// Run it with `npm run screenshots`, or name some parts: `npm run screenshots -- windows reef reef_arena`.
import assert from 'node:assert/strict';
import type { AreaInfo } from '../../app/src/generated/protocol.ts';
import { enter, formParty, propose } from './company.ts';
import type { Player } from './player.ts';
import { type Visitor, fillBoards, openEveryWindow } from './rounds.ts';
import { Stack } from './stack.ts';
import { PHONE, launchChromium, visit } from './table.ts';
import { type Career, catalogOf, returnAsVeteran } from './veteran.ts';
import { TestWallet } from './wallet.ts';

const WANTED = process.argv.slice(2);
const FIGHT_PICTURES = 3;
const DESKTOP = { viewport: { width: 1280, height: 720 } };
/** Weak weapons, so that a boss lasts for its pictures. */
const GEAR: Record<'desktop' | 'phone', Career['gear']> = {
  desktop: { weapon: 'thorn_blade', scroll: 'scroll_ember', companion: 'pet_fox' },
  phone: { weapon: 'boar_spear', scroll: 'scroll_spring', skin: 'skin_corsair' },
};

const stack = await Stack.start();
const browser = await launchChromium({ webgl: false });

const isWanted = (part: string) => WANTED.length === 0 || WANTED.includes(part);
const sizeOf = ({ page }: Player) => (page.viewportSize()?.width === PHONE.viewport.width ? 'phone' : 'desktop');
const shoot = (hero: Player, name: string) =>
  hero.page.screenshot({ path: `test-results/screens/${sizeOf(hero)}-${name}.png` });

const visitor = (hero: Player, wallet: TestWallet): Visitor => ({
  hero,
  wallet,
  look: (what) => shoot(hero, `window-${what}`),
});

/** Seats a party of two new guests, one at each size, for as long as `play` lasts. */
async function withParty(play: (desk: Player, phone: Player, wallets: [TestWallet, TestWallet]) => Promise<unknown>) {
  const wallets = await Promise.all([TestWallet.create(), TestWallet.create()]);
  const party = await Promise.all([
    visit(browser, stack.url, { device: DESKTOP, wallet: wallets[0] }),
    visit(browser, stack.url, { device: PHONE, wallet: wallets[1] }),
  ]);
  for (const hero of party) {
    await shoot(hero, 'title');
    await hero.playAsGuest();
    await shoot(hero, 'first-minute');
  }
  await formParty(...party);
  await play(...party, wallets);
  for (const hero of party) {
    assert.deepEqual(hero.complaints, []);
    await hero.context.close();
  }
}

async function tour(area: AreaInfo, town: AreaInfo | undefined, desk: Player, phone: Player) {
  const both = (act: (hero: Player) => Promise<unknown>) => Promise.all([desk, phone].map(act));
  const start = town && (area.kind === 'dungeon' || area.kind === 'arena') ? town : area;
  await both((hero) => returnAsVeteran(stack, hero, { area: start.key, level: 19, gear: GEAR[sizeOf(hero)] }));
  if (start !== area) {
    await propose(desk, area.name);
    await phone.sees('1 of 2 ready');
    await both((hero) => shoot(hero, 'ready-check'));
    await enter(area.name, desk, phone);
  }
  await both(async (hero) => {
    await hero.page.locator('.plate.own').waitFor({ state: 'attached' });
    await hero.page.waitForFunction(() => document.getElementById('stage')?.getAnimations().length === 0);
    await shoot(hero, `area-${area.key}`);
    if (area.kind !== 'arena') return;
    const blow = hero.page.locator('body:has(.boss-bar) .pop.damage');
    for (let picture = 1; picture <= FIGHT_PICTURES; picture++) {
      await hero.fightBoss(area.key, blow);
      await hero.page.keyboard.press('KeyR');
      await shoot(hero, `boss-${area.key}-${picture}`);
    }
  });
}

try {
  if (isWanted('windows')) {
    await fillBoards(stack);
    await withParty((desk, phone, [first, second]) => openEveryWindow(stack, visitor(desk, first), visitor(phone, second)));
  }
  const { areas } = await catalogOf(stack);
  const toured = areas.filter(({ key, kind }) => kind !== 'home' && isWanted(key));
  const townOf = (area: AreaInfo) => areas.find(({ world, kind }) => kind === 'plaza' && world === area.world);
  if (toured.length > 0)
    await withParty(async (desk, phone) => {
      for (const area of toured) await tour(area, townOf(area), desk, phone);
    });
} finally {
  await browser.close();
  await stack.remove();
}
