// The hero in the world: rolling, a monster's mark, landmarks, fishing, and another world's art.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { UNITS_PER_PIXEL, distance } from '../../app/src/sim/engine.ts';
import monsters from '../../content/monsters.json' with { type: 'json' };
import { type Player, until } from './player.ts';
import { PHONE, setTable } from './table.ts';

/** In pixels of art: five ticks at twice the walking pace. */
const ROLL = 40;

const { seat } = await setTable();

async function rolls(hero: Player, dodge: () => Promise<void>) {
  const ready = hero.page.locator('.ability.dodge[aria-disabled=false]');
  await ready.waitFor();
  const from = await hero.place();
  await dodge();
  await until('roll', async () => Math.abs(distance(from, await hero.place()) - ROLL) < 1);
  await ready.waitFor();
  assert.ok(Math.abs(distance(from, await hero.place()) - ROLL) < 1);
  return { from, to: await hero.place() };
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
  const { page } = hero;
  const prompt = (text: string) => page.locator('.prompt', { hasText: text });
  await hero.playAsGuest();
  await hero.passGate('marketplace', 'greenwood');

  /** Casts, and pulls on `cue`, until `outcome` shows. Slimes that come to interrupt are struck. */
  const fish = (cue: string, outcome: string) =>
    until(`see "${outcome}"`, async () => {
      await hero.place();
      if (await page.getByText(outcome).count()) return true;
      if (await prompt(cue).or(prompt('Fish the')).count()) await page.keyboard.press('KeyE');
      if (await page.locator('.plate.roused:not(.fallen)').count()) await page.keyboard.press('Space');
      return false;
    });
  await hero.walkTo('greenwood', 'node', 'pond_shoal', prompt('Fish the Perch Shoal'));
  await fish('Wait for the bite', 'Too soon!');
  await fish('Pull!', 'Pond Perch');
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
    await hero.sees('You wear no scroll');
    await page.keyboard.press('KeyI');
    await hero.window.waitFor();
    const isShown = await hero.window.getByRole('status').getByText('You wear no scroll').isVisible();
    await hero.click('Close');
    return isShown;
  });
});
