// Prints, as JSON, what a guest downloads and how long the app's scripts take in each frame of a full hub.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { loadavg } from 'node:os';
import { SELDA, Stack } from '../browser/stack.ts';
import { launchChromium, visit } from '../browser/table.ts';

const FRAMES = 300;
/** A client is shown at most 32 others, so more would only take CPU from the browser. */
const BOTS = ['--area', 'marketplace', '--count', '100', '--moving', '30', '--seconds', '600'];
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

const stack = await Stack.start();
const bots = spawn(SELDA, ['bots', '--port', new URL(stack.url).port, ...BOTS], { stdio: ['ignore', 'ignore', 'pipe'] });
try {
  assert.match(String(await once(bots.stderr, 'data')), /have arrived/);
  const browser = await launchChromium({ webgl: true });
  try {
    const player = await visit(browser, stack.url);
    await player.playAsGuest();
    const bytes = (await player.downloads()).reduce((sum, [, size]) => sum + size, 0);
    const passFrames = (count: number) =>
      player.page.evaluate(async (left) => {
        while (left--) await new Promise(requestAnimationFrame);
      }, count);
    await passFrames(FRAMES / 3);
    const heroes = await player.page.locator('.plate.player').count();
    assert.ok(heroes > 30, `only ${heroes} heroes are shown`);

    await browser.startTracing(player.page, { categories: CATEGORIES });
    const started = performance.now();
    await passFrames(FRAMES);
    const fps = (FRAMES * 1000) / (performance.now() - started);
    const trace = JSON.parse((await browser.stopTracing()).toString()) as { traceEvents: Slice[] };
    const times = scriptTimes(trace.traceEvents);
    const [median, p95] = [0.5, 0.95].map((share) => times[Math.floor(times.length * share)]);
    assert.ok(times.length > FRAMES / 2 && median, `the trace has ${times.length} frames, of ${median ?? 0} ms`);
    const [load] = loadavg();
    console.log(JSON.stringify({ bytes, heroes, fps, script_median_ms: median, script_p95_ms: p95, load_average: load }));
  } finally {
    await browser.close();
  }
} finally {
  bots.kill();
  await stack.remove();
}
