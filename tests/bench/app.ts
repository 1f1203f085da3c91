// Prints, as JSON, what a guest downloads and how long the app's scripts take in each frame of a full hub and a boss fight.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { loadavg } from 'node:os';
import type { Browser } from 'playwright-core';
import type { Player } from '../browser/player.ts';
import { musterSquires } from '../browser/squires.ts';
import { SELDA, Stack } from '../browser/stack.ts';
import { launchChromium, visit } from '../browser/table.ts';
import { returnAsVeteran } from '../browser/veteran.ts';

const FRAMES = 600;
/** A client is shown at most 32 others, so more would only take CPU from the browser. */
const BOTS = ['--area', 'marketplace', '--count', '100', '--moving', '30', '--seconds', '600'];
/**
 * The page makes every WebGL call, but Chromium fills no pixels. A processor that had to would draw a few frames a
 * second, and each would hold many ticks' messages.
 */
const UNDRAWN = '--disable-gl-drawing-for-tests';
const SCRIPTS = new Set(['FunctionCall', 'RunMicrotasks', 'EvaluateScript']);
const CATEGORIES = ['devtools.timeline', 'disabled-by-default-devtools.timeline.frame', 'v8.execute'];

interface Slice {
  name: string;
  pid: number;
  tid: number;
  ts: number;
  dur?: number;
  /** The thread's own time, which leaves out waiting for a core or for the drawing. */
  tdur?: number;
}

/** The milliseconds of script from the start of each frame to the start of the next, least first. */
function scriptTimes(slices: Slice[]) {
  const page = slices.find(({ name }) => name === 'FireAnimationFrame');
  const own = slices.filter(({ pid, tid }) => pid === page?.pid && tid === page.tid).sort((a, b) => a.ts - b.ts);
  const times: number[] = [];
  let [spent, countedUntil] = [0, 0];
  for (const { name, ts, dur = 0, tdur = 0 } of own) {
    if (name === 'BeginMainThreadFrame') {
      times.push(spent / 1000);
      spent = 0;
    } else if (SCRIPTS.has(name) && ts >= countedUntil) {
      spent += tdur;
      countedUntil = ts + dur;
    }
  }
  return times.slice(1).sort((a, b) => a - b);
}

/** Stops early if a boss falls, as it may where frames are slow. */
const passFrames = ({ page }: Player, count: number) =>
  page.evaluate(async (left) => {
    const boss = document.querySelector('.boss-bar');
    while (left-- && boss?.isConnected !== false) await new Promise(requestAnimationFrame);
  }, count);

async function trace(browser: Browser, player: Player) {
  await browser.startTracing(player.page, { categories: CATEGORIES });
  const started = performance.now();
  await passFrames(player, FRAMES);
  const seconds = (performance.now() - started) / 1000;
  const { traceEvents } = JSON.parse((await browser.stopTracing()).toString()) as { traceEvents: Slice[] };
  const times = scriptTimes(traceEvents);
  const [median = 0, p95 = 0] = [0.5, 0.95].map((share) => times[Math.floor(times.length * share)]);
  assert.ok(times.length > FRAMES / 2 && median, `the trace has ${times.length} frames, of ${median} ms`);
  return { frames: times.length, seconds, script_median_ms: median, script_p95_ms: p95 };
}

async function inHub(browser: Browser, player: Player) {
  const words = ['bots', '--port', new URL(stack.url).port, ...BOTS];
  const bots = spawn(SELDA, words, { stdio: ['ignore', 'ignore', 'pipe'] });
  try {
    assert.match(String(await once(bots.stderr, 'data')), /have arrived/);
    await passFrames(player, FRAMES / 3);
    const heroes = await player.page.locator('.plate.player').count();
    assert.ok(heroes > 30, `only ${heroes} heroes are shown`);
    return { heroes, ...(await trace(browser, player)) };
  } finally {
    bots.kill();
  }
}

async function atBoss(browser: Browser, player: Player) {
  const { page } = player;
  await returnAsVeteran(stack, player, { area: 'reef_plaza', level: 20, gear: { weapon: 'training_sword' } });
  const squires = await musterSquires(stack, player, 'reef_plaza', 'reef_arena');
  try {
    await player.click('Ready');
    await page.locator('.plate.boss').waitFor({ state: 'attached' });
    squires.fight();
    await player.fightBoss('reef_arena', page.locator('body:has(.boss-bar) .pop.damage:not(.other)'));
    await player.hold(['Space']);
    await page.locator('.boss-bar').waitFor();
    const times = await trace(browser, player);
    return { heroes: await page.locator('.plate.player').count(), ...times };
  } finally {
    await squires.dismiss();
  }
}

const stack = await Stack.start();
try {
  const browser = await launchChromium({ webgl: true, flags: [UNDRAWN] });
  try {
    const player = await visit(browser, stack.url, { frameMs: 0 });
    await player.playAsGuest();
    const bytes = (await player.downloads()).reduce((sum, [, size]) => sum + size, 0);
    const [hub, boss] = [await inHub(browser, player), await atBoss(browser, player)];
    const [worst, [load]] = [Math.max(hub.script_p95_ms, boss.script_p95_ms), loadavg()];
    console.log(JSON.stringify({ bytes, script_p95_ms: worst, hub, boss, load_average: load }));
  } finally {
    await browser.close();
  }
} finally {
  await stack.remove();
}
