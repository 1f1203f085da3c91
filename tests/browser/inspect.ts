// Checks what a page shows for accessibility, and that its window needs no sideways scrolling.
import assert from 'node:assert/strict';
import axe from 'axe-core';
import type { Player } from './player.ts';

/** Text that begins to fade in during a look has too little contrast. A real fault is there at every look. */
const LOOKS = 3;

async function faultsIn(part: string | undefined) {
  for (const animation of document.getAnimations())
    if (animation.effect?.getComputedTiming().endTime !== Infinity) animation.finish();
  const { violations } = await (globalThis as unknown as { axe: typeof axe }).axe.run(part ?? document);
  const counted = violations.filter(({ impact }) => part !== undefined || impact === 'serious' || impact === 'critical');
  const wide = [...document.querySelectorAll('.window > .body')].filter((body) => body.scrollWidth > body.clientWidth);
  return [
    ...counted.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
    ...wide.map(() => 'It is wider than the screen.'),
  ];
}

/** Over the whole page, serious faults count. Within a `part` of it, every fault does. */
export async function inspector({ page }: Player, part?: string) {
  await page.evaluate(axe.source);
  return async (what: string) => {
    let faults = await page.evaluate(faultsIn, part);
    for (let look = 1; look < LOOKS && faults.length > 0; look++) faults = await page.evaluate(faultsIn, part);
    assert.deepEqual(faults, [], `${what}: ${faults.join('\n')}`);
  };
}
