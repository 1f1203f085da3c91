// Visits every area and boss at desktop and phone size, and leaves a picture of each in test-results/screens.
// Run it with `npm run screenshots`, or name some areas: `npx tsx tests/browser/tour.ts reef reef_arena`.
import assert from 'node:assert/strict';
import type { AreaInfo, Catalog } from '../../app/src/generated/protocol.ts';
import { type Player, until } from './player.ts';
import { Stack } from './stack.ts';
import { PHONE, launchChromium, visit } from './table.ts';

const DEVICES = { desktop: { viewport: { width: 1280, height: 720 } }, phone: PHONE };
const WANTED = process.argv.slice(2);

const stack = await Stack.start();
const browser = await launchChromium({ webgl: false });

/** Makes the guest a veteran of every quest, signed out in an area, and signs in again. */
async function begin(hero: Player, catalog: Catalog, { key, name }: AreaInfo) {
  await until(`begin in ${name}`, async () => {
    await hero.open('Menu');
    await hero.click('Back to the title');
    await stack.sql(`
      update characters set xp = ${catalog.levels.at(-1) ?? 0}, hp = 9999, current_area = '${key}', position_x = 0, position_y = 0;
      insert into quest_flags (character_id, flag_key, value)
      select id, unnest('{${catalog.quests.map((quest) => quest.key).join()}}'::text[]), true from characters
      on conflict do nothing`);
    await hero.playAsGuest();
    return (await hero.page.locator('.whereabouts').getByText(name).count()) > 0;
  });
}

try {
  const catalog = (await (await fetch(`${stack.url}/api/content`)).json()) as Catalog;
  const areas = catalog.areas.filter(({ key, kind }) => (WANTED.length ? WANTED.includes(key) : kind !== 'home'));
  for (const [size, device] of Object.entries(DEVICES)) {
    const hero = await visit(browser, stack.url, { device });
    const { page } = hero;
    const shoot = (name: string) => page.screenshot({ path: `test-results/screens/${size}-area-${name}.png` });
    await hero.playAsGuest();
    for (const area of areas) {
      const isInstance = area.kind === 'dungeon' || area.kind === 'arena';
      const town = catalog.areas.find(({ world, kind }) => kind === 'plaza' && world === area.world);
      await begin(hero, catalog, isInstance && town ? town : area);
      if (isInstance) {
        await hero.open('Travel');
        await hero.click(new RegExp(`^${area.name}`));
        await hero.sees(area.name, page.locator('.whereabouts'));
      }
      await page.locator('.plate.own').waitFor({ state: 'attached' });
      await page.waitForFunction(() => document.getElementById('stage')?.getAnimations().length === 0);
      await shoot(area.key);
      if (area.kind !== 'arena') continue;
      await page.keyboard.down('KeyW');
      await page.locator('.plate.boss.roused').waitFor({ state: 'attached' });
      await page.keyboard.up('KeyW');
      await shoot(`${area.key}-fight`);
    }
    assert.deepEqual(hero.complaints, []);
    await hero.context.close();
  }
} finally {
  await browser.close();
  await stack.remove();
}
