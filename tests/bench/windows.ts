// Prints, as JSON, how long the market and the leaderboards take to show their first rows in the world at the given URL.
import assert from 'node:assert/strict';
import type { Locator } from 'playwright-core';
import { lots } from '../browser/shopper.ts';
import { launchChromium, visit } from '../browser/table.ts';

const OPENINGS = 3;

const [url] = process.argv.slice(2);
assert.ok(url);
const browser = await launchChromium({ webgl: false });
try {
  const player = await visit(browser, url);
  await player.playAsGuest();

  /** The median, from the click until the first row is there. */
  const time = async (window: string, button: string | undefined, rows: Locator) => {
    const times = [];
    for (let opening = 0; opening < OPENINGS; opening++) {
      if (button) await player.open(window);
      const started = performance.now();
      await (button ? player.click(button) : player.open(window));
      await rows.first().waitFor();
      times.push(performance.now() - started);
      await player.click('Close');
    }
    return times.sort((a, b) => a - b)[Math.floor(OPENINGS / 2)];
  };
  const market = await time('Market', undefined, lots(player, 'Listings'));
  const leaderboards = await time('Friends', 'Leaderboards', player.page.locator('.leader'));
  console.log(JSON.stringify({ market, leaderboards }));
} finally {
  await browser.close();
}
