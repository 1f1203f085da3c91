// Checks what a page shows for accessibility, and that its window needs no sideways scrolling.
import assert from 'node:assert/strict';
import axe from 'axe-core';
import type { Player } from './player.ts';

export async function inspector({ page }: Player) {
  await page.evaluate(axe.source);
  return async (what: string) => {
    const { violations } = await page.evaluate(() => (globalThis as unknown as { axe: typeof axe }).axe.run());
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    assert.deepEqual(
      serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
      [],
      what,
    );
    assert.ok(
      await page
        .locator('.window > .body')
        .evaluateAll((bodies) => bodies.every((body) => body.scrollWidth <= body.clientWidth)),
      what,
    );
  };
}
