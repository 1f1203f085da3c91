// What a file of browser tests shares: one stack, one Chromium, and a way to seat players at them.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type TestContext, after } from 'node:test';
import { type Browser, type BrowserContextOptions, chromium } from 'playwright-core';
import { noteGlimpses } from './glimpses.ts';
import { PATIENCE_MS, Player } from './player.ts';
import { Stack } from './stack.ts';
import type { TestWallet } from './wallet.ts';

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
/** Small, because a machine with no graphics card draws every pixel on its processor. */
const DESKTOP = { viewport: { width: 720, height: 500 } };

/** A frame for each tick of the world, where a screen would ask for three. */
export const FRAME_MS = 50;
/** In characters. */
const LOG_SHOWN = 2000;

/** All who ask for a frame get the same one, so a test that waits for a frame knows that the game has had it too. */
function slowFrames(every: number) {
  const nextFrame = requestAnimationFrame;
  const waiting = new Map<number, FrameRequestCallback>();
  let asked = 0;
  const release = () => {
    for (const draw of waiting.values()) nextFrame(draw);
    waiting.clear();
  };
  window.setInterval(release, every);
  window.requestAnimationFrame = (draw) => {
    waiting.set(++asked, draw);
    return asked;
  };
  window.cancelAnimationFrame = (request) => void waiting.delete(request);
}

/** `flags` are more of Chromium's own. */
export function launchChromium({ webgl, flags = [] }: { webgl: boolean; flags?: string[] }) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const executablePath = ['chromium', 'chromium-browser', 'google-chrome']
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
  if (!executablePath) throw new Error('The browser tests need chromium or google-chrome on PATH.');
  // Without WebGL, Phaser draws on a 2D canvas, which costs a processor far less.
  return chromium.launch({
    executablePath,
    args: [...(webgl ? ['--enable-unsafe-swiftshader'] : ['--disable-gpu', '--disable-3d-apis']), ...flags],
  });
}

export interface Seat {
  wallet?: TestWallet;
  device?: BrowserContextOptions;
  /** What to open, if not the game's front page. */
  address?: string;
  /** Where the relay is reached, if not at its own port. */
  origin?: string;
  /** The time between frames. 0 leaves it to the screen. */
  frameMs?: number;
  /** Runs before the page loads. */
  prepare?: (player: Player) => Promise<unknown>;
}

/** Opens the title screen in a browser profile of its own. */
export async function visit(browser: Browser, url: string, seat: Seat = {}) {
  const { wallet, device = DESKTOP, address, frameMs = FRAME_MS, prepare } = seat;
  const context = await browser.newContext(device);
  context.setDefaultTimeout(PATIENCE_MS);
  // tsx wraps the functions that we send to the page in calls to this.
  await context.addInitScript('globalThis.__name = (named) => named');
  if (frameMs) await context.addInitScript(slowFrames, frameMs);
  await wallet?.install(context);
  const player = new Player(await context.newPage(), url);
  await prepare?.(player);
  await player.page.goto(address ?? url);
  await player.page.getByRole('button', { name: 'Play', exact: true }).waitFor();
  return player;
}

/** Node has this property, and its types lack it. */
const hasFailed = (test: TestContext) => Boolean(Reflect.get(test, 'error'));

export async function setTable(...devOptions: string[]) {
  const stack = await Stack.start(...devOptions);
  after(() => stack.remove());
  const browser = await launchChromium({ webgl: false });
  after(() => browser.close());

  /** The test fails if the page complains. One that fails says what the page showed, and leaves a picture in test-results. */
  async function seat(test: TestContext, options: Seat = {}, at = browser) {
    const prepare = async (seated: Player) => {
      await seated.context.addInitScript(noteGlimpses);
      await options.prepare?.(seated);
    };
    const player = await visit(at, options.origin ?? stack.url, { ...options, prepare });
    const picture = `test-results/${test.name.replace(/\W+/g, '-')}-${at.contexts().length}.png`;
    test.after(async () => {
      if (hasFailed(test) || player.complaints.length > 0) {
        const [shown] = await Promise.allSettled([player.describe(), player.page.screenshot({ path: picture })]);
        console.log(`${picture}\n${String(shown.status === 'fulfilled' ? shown.value : shown.reason)}`);
        console.log(`The stack's log ends:\n${stack.log.slice(-LOG_SHOWN)}`);
      }
      await player.context.close();
      assert.deepEqual(player.complaints, []);
    });
    return player;
  }
  return { stack, seat };
}
