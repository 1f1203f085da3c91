// The hero in the world: rolling, a monster's mark, landmarks, fishing, and another world's art.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { UNITS_PER_PIXEL, distance } from '../../app/src/sim/engine.ts';
import monsters from '../../content/monsters.json' with { type: 'json' };
import { ERRAND_MS, type Player, until } from './player.ts';
import { PHONE, setTable } from './table.ts';
import { returnAsVeteran } from './veteran.ts';

/** In pixels of art: five ticks at twice the walking pace. */
const ROLL = 40;

/** The bank by a shoal, farther from every slime's lair than a slime hunts. */
const BANK = { x: 742, y: 248 };

const { stack, seat } = await setTable();

/** A relay that has been held up counts the cooldown more slowly than the page, and may refuse a roll. */
async function rolls(hero: Player, dodge: () => Promise<void>) {
  const from = await hero.standStill();
  let to = from;
  await until('roll', async () => {
    await dodge();
    await hero.standStill();
    await hero.page.locator('.ability.dodge[aria-disabled=false]').waitFor();
    to = await hero.standStill();
    return distance(from, to) > 0;
  });
  assert.ok(Math.abs(distance(from, to) - ROLL) < 1, `${distance(from, to)} pixels`);
  return { from, to };
}

/** Casts once, and says how it ended. A bite lasts a second, so the page itself pulls when the prompt says `cue`. */
async function fish(hero: Player, cue: string) {
  const { page } = hero;
  await page.locator('.prompt', { hasText: 'Fish the Perch Shoal' }).waitFor();
  const { length: since } = await hero.glimpses();
  const reflex = await page.evaluateHandle((words) => {
    const watcher = new MutationObserver(() => {
      if (!document.querySelector('.prompt')?.textContent.includes(words)) return;
      watcher.disconnect();
      for (const type of ['keydown', 'keyup']) dispatchEvent(new KeyboardEvent(type, { code: 'KeyE' }));
    });
    watcher.observe(document, { subtree: true, childList: true, characterData: true });
    return watcher;
  }, cue);
  // The prompt offers the shoal until the relay answers, and a second press would pull the line.
  await page.keyboard.press('KeyE');
  const ending = await hero.glimpse(/Too soon!|It got away!|Pond Perch/, since);
  await reflex.evaluate((watcher) => watcher.disconnect());
  return ending;
}

test('a roll by key, mouse or touch goes its length, and others see it end there', async (t) => {
  const [ada, bo] = [await seat(t), await seat(t, { device: PHONE })];
  await ada.playAsGuest();
  await bo.playAsGuest();
  await rolls(ada, () => ada.page.keyboard.press('ShiftLeft'));
  const { from, to } = await rolls(ada, () => ada.page.mouse.click(360, 120, { button: 'right' }));
  assert.ok(to.y < from.y - ROLL / 2);
  await rolls(bo, () => bo.page.getByRole('button', { name: 'Dodge' }).tap());
  const name = await bo.name();
  await until('see the roll', async () => distance(await ada.place(ada.plate(name)), await bo.place()) < 1);
});

test('a pull before the bite loses the fish, and one on the bite lands it', async (t) => {
  const hero = await seat(t);
  await hero.playAsGuest();
  await returnAsVeteran(stack, hero, { area: 'greenwood', at: BANK, level: 2, gear: { weapon: 'training_sword' } });
  const endsIn = (cue: string, ending: string) =>
    until(`see "${ending}"`, async () => (await fish(hero, cue)).includes(ending), ERRAND_MS);
  await endsIn('Wait for the bite', 'Too soon!');
  await endsIn('Pull!', 'Pond Perch');
  await hero.open('Inventory');
  await hero.window.getByRole('button', { name: 'Pond Perch' }).waitFor();
});

test('a phone shows as far to each side as a monster shoots, and its toasts lie over a window', async (t) => {
  const hero = await seat(t, { device: PHONE });
  const { page } = hero;
  await hero.playAsGuest();
  const shots = monsters.flatMap((monster) =>
    'boss' in monster ? [] : monster.attacks.filter(({ form }) => form === 'volley'),
  );
  const zoom = Number(await page.locator('.overlay').getAttribute('data-zoom'));
  assert.ok(PHONE.viewport.width / 2 / zoom > Math.max(...shots.map(({ reach }) => reach)) / UNITS_PER_PIXEL);

  await until('see a toast over the inventory', async () => {
    await page.keyboard.press('KeyR');
    if (!(await hero.appears(page.getByText('You wear no scroll')))) return false;
    await page.keyboard.press('KeyI');
    await hero.window.waitFor();
    const isShown = await hero.window.getByRole('status').getByText('You wear no scroll').isVisible();
    await hero.dismiss();
    return isShown;
  });
});
