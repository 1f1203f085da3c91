// What a file of browser tests shares: one stack, one Chromium, and a way to seat players at them.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type TestContext, after } from 'node:test';
import { type Browser, type BrowserContextOptions, chromium } from 'playwright-core';
import { PATIENCE_MS, Player } from './player.ts';
import { Stack } from './stack.ts';
import type { TestWallet } from './wallet.ts';

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
/** Small, because a machine with no graphics card draws every pixel on its processor. */
const DESKTOP = { viewport: { width: 720, height: 500 } };

/** A frame for each tick of the world, where a screen would ask for three. */
const FRAME_MS = 50;

function slowFrames(every: number) {
  const nextFrame = requestAnimationFrame;
  window.requestAnimationFrame = (draw) => window.setTimeout(() => nextFrame(draw), every - (performance.now() % every));
  window.cancelAnimationFrame = (timer) => window.clearTimeout(timer);
}

export function launchChromium({ webgl }: { webgl: boolean }) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const executablePath = ['chromium', 'chromium-browser', 'google-chrome']
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
  if (!executablePath) throw new Error('The browser tests need chromium or google-chrome on PATH.');
  // Without WebGL, Phaser draws on a 2D canvas, which costs a processor far less.
  return chromium.launch({
    executablePath,
    args: webgl ? ['--enable-unsafe-swiftshader'] : ['--disable-gpu', '--disable-3d-apis'],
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

export async function setTable(...devOptions: string[]) {
  const stack = await Stack.start(...devOptions);
  after(() => stack.remove());
  const browser = await launchChromium({ webgl: false });
  after(() => browser.close());

  /** The test fails if the page complains. Its last look is kept in test-results. */
  async function seat(test: TestContext, options: Seat = {}, at = browser) {
    const player = await visit(at, options.origin ?? stack.url, options);
    const picture = `test-results/${test.name.replace(/\W+/g, '-')}-${at.contexts().length}.png`;
    test.after(async () => {
      await player.page.screenshot({ path: picture });
      await player.context.close();
      assert.deepEqual(player.complaints, []);
    });
    return player;
  }
  return { stack, seat };
}
