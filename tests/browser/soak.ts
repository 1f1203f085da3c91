// Plays round after round with the sound on, and prints what the page holds after each. Fails if that keeps growing.
// `npm run soak` plays for half an hour; `npm run soak -- 10 --snapshots` for ten minutes, with heap snapshots.
import assert from 'node:assert/strict';
import { mkdir, writeFile } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { Rover } from './rover.ts';
import { Stack } from './stack.ts';
import { launchChromium, visit } from './table.ts';
import { catalogOf, returnAsVeteran } from './veteran.ts';

const { values, positionals } = parseArgs({ allowPositionals: true, options: { snapshots: { type: 'boolean' } } });
const MINUTES = Number(positionals[0] ?? 30);
if (!(MINUTES > 0)) throw new Error('Give the number of minutes to play.');
/** WebGL, as players have it, but few pixels and few frames: a processor may have to draw them. */
const DEVICE = { viewport: { width: 360, height: 400 } };
const FRAME_MS = 125;
const CAREER = { area: 'marketplace', level: 20, gear: { weapon: 'obelisk_maul' } };
const WORLDS = ['greenwood', 'reef', 'stormpeak', 'glassdune'];
const WINDOW_KEYS = ['KeyI', 'KeyJ', 'KeyP', 'KeyU', 'KeyT', 'KeyB', 'KeyX', 'KeyV', 'KeyO'];
/** Longer than a toast, a speech bubble or a cross-fade lasts. */
const SETTLE_MS = 5000;
/** What the last round may hold over the middle one. */
const MOST_GROWTH = { heapKb: 500, nodes: 200, listeners: 20, audioNodes: 60 };

const stack = await Stack.start();
const browser = await launchChromium({ webgl: true });
try {
  const hero = await visit(browser, stack.url, { device: DEVICE, frameMs: FRAME_MS });
  const { page } = hero;
  const devtools = await hero.context.newCDPSession(page);
  await hero.playAsGuest();
  await returnAsVeteran(stack, hero, CAREER);
  const rover = new Rover(hero, await catalogOf(stack), CAREER.area);

  const kills = { monsters: 0, bosses: 0 };
  async function playRound(world: string, number: number) {
    await rover.travel(`${world}_dungeon`);
    await rover.travel(world);
    await page.keyboard.press('ShiftLeft');
    if (await rover.hunt('.monster')) kills.monsters++;
    await rover.travel('greenwood_arena');
    await hero.fightBoss('greenwood_arena', page.locator('.plate.boss.fallen'));
    kills.bosses++;
    await rover.travel('marketplace');
    for (const key of WINDOW_KEYS) {
      await page.keyboard.press(key);
      await hero.window.waitFor();
      await page.keyboard.press('Escape');
      await hero.window.waitFor({ state: 'detached' });
    }
    await hero.say(`Round ${number} is won`);
  }

  async function countAudioNodes() {
    const objectGroup = 'soak';
    const { result } = await devtools.send('Runtime.evaluate', { expression: 'AudioNode.prototype', objectGroup });
    const { objects } = await devtools.send('Runtime.queryObjects', {
      prototypeObjectId: result.objectId ?? '',
      objectGroup,
    });
    await devtools.send('Runtime.releaseObjectGroup', { objectGroup });
    return Number(/\d+/.exec(objects.description ?? '')?.[0]);
  }

  async function measure() {
    await page.waitForTimeout(SETTLE_MS);
    const audioNodes = await countAudioNodes();
    await devtools.send('HeapProfiler.collectGarbage');
    const { usedSize } = await devtools.send('Runtime.getHeapUsage');
    const { nodes, jsEventListeners } = await devtools.send('Memory.getDOMCounters');
    return { heapKb: Math.round(usedSize / 1000), nodes, listeners: jsEventListeners, audioNodes };
  }

  async function snapshot(name: string) {
    const chunks: string[] = [];
    const keep = ({ chunk }: { chunk: string }) => chunks.push(chunk);
    devtools.on('HeapProfiler.addHeapSnapshotChunk', keep);
    await devtools.send('HeapProfiler.takeHeapSnapshot');
    devtools.off('HeapProfiler.addHeapSnapshotChunk', keep);
    await mkdir('test-results', { recursive: true });
    await writeFile(`test-results/${name}.heapsnapshot`, chunks);
  }

  const began = Date.now();
  const minutes = () => (Date.now() - began) / 60_000;
  const samples = [];
  console.log(['round', 'minute', ...Object.keys(MOST_GROWTH)].join('\t'));
  // A first visit to a world loads its maps and art for good, so growth counts only once all have been seen.
  while (minutes() < MINUTES || samples.length <= WORLDS.length) {
    const round = samples.length + 1;
    await playRound(WORLDS[samples.length % WORLDS.length] ?? '', round);
    const sample = await measure();
    samples.push(sample);
    console.log([round, minutes().toFixed(1), ...Object.values(sample)].join('\t'));
    if (values.snapshots && round % WORLDS.length === 0) await snapshot(`round-${round}`);
  }

  console.log(`Won ${kills.monsters} fights and killed ${kills.bosses} bosses.`);
  assert.ok(kills.monsters > 0, 'No fight was won.');
  assert.deepEqual(hero.complaints, []);
  const [middle, last] = [samples[Math.max(samples.length >> 1, WORLDS.length - 1)], samples.at(-1)];
  assert.ok(middle && last && last.audioNodes > 0, 'The sound never started.');
  for (const [name, most] of Object.entries(MOST_GROWTH) as [keyof typeof last, number][])
    assert.ok(last[name] - middle[name] <= most, `${name} grew by ${last[name] - middle[name]} in the second half.`);
} finally {
  await browser.close();
  await stack.remove();
}
