// Playing over 150 ms of lag with jitter: the own hero answers at once, another player glides, and blows land.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { UNITS_PER_PIXEL, distance } from '../../app/src/sim/engine.ts';
import atlas from '../../content/sprites/atlas.json' with { type: 'json' };
import { ERRAND_MS, until } from './player.ts';
import { strikeAtTheEdge } from './parting-blow.ts';
import { slowLink } from './slow-link.ts';
import { FRAME_MS, setTable } from './table.ts';
import { catalogOf, returnAsVeteran } from './veteran.ts';

const SMALL = { viewport: { width: 480, height: 480 } };
/** The hero takes this long to walk one pixel of the canvas. */
const PIXEL_MS = 6.25;
/** In pixels of art a second. */
const PACE = 80;
const FRAMES = 40;
/** Beside the lair of a capling, which strolls about and minds nobody. */
const GLADE = { x: 861, y: 232 };
/** In units, how far from its middle an ordinary monster can be hit. */
const GIRTH = 96;

const link = await slowLink((): string => stack.url);
after(() => link.close());
const { stack, seat } = await setTable('--public-url', link.url);
const distant = { origin: link.url, device: SMALL };

test('the hero moves on the frame after a key press, before the relay has heard of it', async (t) => {
  const hero = await seat(t, { ...distant, frameMs: 0 });
  await hero.playAsGuest();
  for (const key of ['KeyA', 'KeyD']) {
    await hero.standStill();
    const watch = await hero.page.locator('.plate.own').evaluateHandle((plate: HTMLElement) => ({
      /** How long after the key each frame began that left the hero where it was. */
      idle: new Promise((resolve) => addEventListener('keydown', resolve, { once: true })).then(async () => {
        const [pressed, from, idle] = [performance.now(), plate.style.translate, [] as number[]];
        for (;;) {
          const began = await new Promise<number>(requestAnimationFrame);
          if (plate.style.translate !== from) return idle;
          idle.push(began - pressed);
        }
      }),
    }));
    const idle = await link.stall(async () => {
      await hero.page.keyboard.down(key);
      return watch.evaluate((seen) => seen.idle);
    });
    await hero.page.keyboard.up(key);
    assert.deepEqual(
      idle.filter((ms) => ms > PIXEL_MS),
      [],
    );
  }
});

test('another player is drawn walking at their own pace, and stops where they did', async (t) => {
  const [ada, bo] = [await seat(t, distant), await seat(t, distant)];
  for (const hero of [ada, bo]) await hero.playAsGuest();
  const plate = ada.plate(await bo.name());
  const film = await plate.evaluateHandle((shown: HTMLElement) => {
    const frames: { ms: number; x: number }[] = [];
    const zoom = Number(shown.parentElement?.dataset.zoom);
    const note = () => frames.push({ ms: performance.now(), x: parseFloat(shown.style.translate) / zoom });
    new MutationObserver(note).observe(shown, { attributeFilter: ['style'] });
    return frames;
  });
  // The relay tells only of turns, so each frame between two of them is the page's own work.
  // A busy machine spoils some frames, so the film goes on until their median is right.
  await until("film a walk at the hero's pace", async () => {
    for (const key of ['KeyA', 'KeyD']) await bo.page.keyboard.press(key, { delay: 1000 });
    const paces = (await film.jsonValue())
      .flatMap((to, index, all) =>
        all.slice(index + 1, index + 2).map((next) => (1000 * Math.abs(next.x - to.x)) / (next.ms - to.ms)),
      )
      .sort((a, b) => a - b);
    const median = paces[paces.length >> 1] ?? 0;
    t.diagnostic(`${median.toFixed(1)} pixels a second over ${paces.length} frames`);
    return paces.length >= FRAMES && Math.abs(median / PACE - 1) < 0.25;
  });
  await bo.standStill();
  await until('see them stop', async () => distance(await ada.place(plate), await bo.place()) < 1);
});

test('a blow lands on a moving monster where it was drawn, though it has left the reach since', async (t) => {
  const hero = await seat(t, distant);
  await hero.playAsGuest();
  // One blow of it kills, where a wounded capling would stop strolling.
  const weapon = 'obelisk_maul';
  await returnAsVeteran(stack, hero, { area: 'greenwood', at: GLADE, level: 19, gear: { weapon } });
  const blow = (await catalogOf(stack)).items.find(({ key }) => key === weapon)?.weapon;
  assert.ok(blow);
  const stance = {
    at: await hero.standStill(),
    reach: (blow.reach + GIRTH) / UNITS_PER_PIXEL,
    height: atlas.frames['monster/capling/idle/0'].frame.h,
    frameMs: FRAME_MS,
  };
  assert.deepEqual(stance.at, GLADE);

  // A blow proves nothing if the capling stops just then, and a busy machine adds more lag than is made up for.
  const landsFromAfar = async () => {
    const landedAt = await hero.page.evaluate(strikeAtTheEdge, stance);
    if (landedAt === 'no chance') return false;
    t.diagnostic(landedAt === 'missed' ? 'Missed.' : `Landed at ${landedAt.toFixed(1)} pixels, of ${stance.reach}.`);
    return landedAt !== 'missed' && landedAt > stance.reach + 0.5;
  };
  await until('land a blow', landsFromAfar, 2 * ERRAND_MS);
  await hero.glimpse(/^pop loot.*Glow/);
});
