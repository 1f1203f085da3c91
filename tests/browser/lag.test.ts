// Playing over 150 ms of lag with jitter: the own hero answers at once, and another player glides.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { distance } from '../../app/src/sim/engine.ts';
import { until } from './player.ts';
import { slowLink } from './slow-link.ts';
import { setTable } from './table.ts';

const SMALL = { viewport: { width: 480, height: 480 } };
/** In so short a time the hero walks less than half a pixel of the canvas. */
const PIXEL_MS = 4;
/** In pixels of art a second. */
const PACE = 80;
const FRAMES = 40;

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
  await until('film enough of a walk', async () => {
    for (const key of ['KeyA', 'KeyD']) await bo.page.keyboard.press(key, { delay: 1000 });
    return (await film.jsonValue()).length > FRAMES;
  });
  const end = await bo.standStill();
  await until('see them stop', async () => distance(await ada.place(plate), end) < 1);
  const paces = (await film.jsonValue())
    .flatMap((to, index, all) =>
      all.slice(index + 1, index + 2).map((next) => (1000 * Math.abs(next.x - to.x)) / (next.ms - to.ms)),
    )
    .sort((a, b) => a - b);
  const median = paces[paces.length >> 1] ?? 0;
  assert.ok(Math.abs(median / PACE - 1) < 0.25, `${median} pixels a second`);
});
