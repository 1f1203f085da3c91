// One person at a browser. It acts only by keys and clicks, and knows only what the page shows.
import { type BrowserContext, type Locator, type Page, errors } from 'playwright-core';
import { type Point, distance } from '../../app/src/sim/engine.ts';
import { Chart } from './route.ts';
import type { TestWallet } from './wallet.ts';

/** These bound a hang, and measure nothing. An errand, such as a walk or a fight, has time for the hero to fall and rise. */
export const PATIENCE_MS = 60_000;
export const ERRAND_MS = 4 * PATIENCE_MS;
/** After this long, what has had no effect is tried again. */
const RETRY_MS = 5000;
const OUTAGE = /^WebSocket connection|net::ERR_(CONNECTION|EMPTY_RESPONSE|SOCKET|INCOMPLETE)|status of 50[23]/;
/** A plate hangs this many pixels of art above a hero's feet. */
const HERO_HEIGHT = 28;
export const SLIME_HEIGHT = 24;
export const BOSS_HEIGHT = 68;
const AREAS = { marketplace: 'Marketplace', greenwood: 'Greenwood Expanse' };

type AreaKey = keyof typeof AREAS;

/** Repeats `attempt` until it answers true. It must itself wait on something, such as a frame. */
export async function until(what: string, attempt: () => Promise<boolean>, patience = PATIENCE_MS) {
  const deadline = Date.now() + patience;
  while (!(await attempt())) if (Date.now() > deadline) throw new Error(`Gave up waiting to ${what}.`);
}

export class Player {
  readonly context: BrowserContext;
  readonly page: Page;
  /** Errors on the console, and requests to anyone but the relay. */
  readonly complaints: string[] = [];
  readonly #held = new Set<string>();

  constructor(page: Page, origin: string) {
    this.page = page;
    this.context = page.context();
    page.on('pageerror', (error) => this.complaints.push(error.stack ?? error.message));
    page.on(
      'console',
      (message) => message.type() === 'error' && this.complaints.push(`${message.text()} ${message.location().url}`),
    );
    page.on(
      'request',
      (request) => new URL(request.url()).origin !== origin && this.complaints.push(`Asked for ${request.url()}`),
    );
  }

  /** The browser itself reports each attempt that found no relay, or one that was stopping. */
  forgiveOutage() {
    const others = this.complaints.filter((complaint) => !OUTAGE.test(complaint));
    this.complaints.splice(0, Infinity, ...others);
  }

  get window() {
    return this.page.getByRole('dialog');
  }

  /** Clicks a button: in the open window, if there is one. */
  async click(name: string | RegExp) {
    const within = this.page.locator('dialog[open], #app:not(:has(dialog[open]))');
    await within.getByRole('button', { name, exact: true }).click();
  }

  /** Opens a window by its HUD button or, where a phone has none, from the menu. */
  async open(title: string) {
    const dock = this.page.getByRole('navigation', { name: 'Windows' });
    await dock.waitFor();
    if (!(await dock.getByRole('button', { name: title, exact: true }).count())) await this.click('Menu');
    await this.click(title);
  }

  /** Closes the open window by a key. The world hears no key until a window has gone. */
  async dismiss(key = 'Escape') {
    await this.window.waitFor();
    await this.page.keyboard.press(key);
    await this.window.waitFor({ state: 'detached' });
  }

  choose(name: string | RegExp) {
    return this.page.getByRole('radio', { name }).first().check();
  }

  async sees(text: string | RegExp, within: Locator | Page = this.page) {
    await within.getByText(text).filter({ visible: true }).first().waitFor();
  }

  /** Whether it shows soon. For an attempt that can be made again. */
  async appears(sign: Locator) {
    try {
      await sign.first().waitFor({ timeout: RETRY_MS });
      return true;
    } catch (cause) {
      if (cause instanceof errors.TimeoutError) return false;
      throw cause;
    }
  }

  /** All that has shown for a moment since the page loaded, as of the next frame. */
  glimpses() {
    return this.page.evaluate(() => new Promise(requestAnimationFrame).then(() => glimpses));
  }

  /** Waits for one that fits, past the first `since` of them. */
  async glimpse(wanted: string | RegExp, since = 0) {
    const fits = (line: string) => (typeof wanted === 'string' ? line === wanted : wanted.test(line));
    let found: string | undefined;
    await until(`glimpse ${String(wanted)}`, async () => {
      found = (await this.glimpses()).slice(since).find(fits);
      return found !== undefined;
    });
    return found ?? '';
  }

  plate(name: string) {
    return this.page.locator('.plate.player').filter({ has: this.page.getByText(name, { exact: true }) });
  }

  name() {
    return this.page.locator('.vitals .name').innerText();
  }

  /** Within the present level. */
  async experience() {
    return Number(await this.page.getByRole('meter', { name: 'Experience' }).getAttribute('aria-valuenow'));
  }

  /** As the HUD shows it. */
  async hasBalance(amount: string) {
    await this.page.locator('.whereabouts').getByText(`${amount} SELDA`, { exact: true }).waitFor();
  }

  async arrives(area: AreaKey) {
    await this.sees(AREAS[area], this.page.locator('.whereabouts'));
    await this.page.locator('.plate.gate', { hasNotText: AREAS[area] }).first().waitFor({ state: 'attached' });
    await this.page.locator('.plate.own').waitFor({ state: 'attached' });
  }

  /** Each address that the page has fetched, with its bytes on the wire. */
  downloads() {
    return this.page.evaluate(() =>
      performance
        .getEntries()
        .flatMap((entry) =>
          entry instanceof PerformanceResourceTiming ? [[entry.name, entry.transferSize] as const] : [],
        ),
    );
  }

  async playAsGuest() {
    await this.click('Play');
    await this.page.locator('.plate.own').waitFor({ state: 'attached' });
  }

  async connect({ profile }: Pick<TestWallet, 'profile'>) {
    await this.click('Connect wallet');
    await this.click(new RegExp(`^${profile.name}`));
  }

  /** Signs in from the title screen with a wallet that has no character yet. */
  async signUp(wallet: TestWallet, name: string) {
    await this.connect(wallet);
    await this.create(name);
  }

  /** The name that the editor suggests is random, and may be taken. */
  async create(name: string) {
    await this.page.getByLabel('Name', { exact: true }).fill(name);
    await this.click('Create');
    await this.arrives('marketplace');
  }

  async say(text: string) {
    await this.window.waitFor({ state: 'detached' });
    await this.page.keyboard.press('Enter');
    await this.page.locator('.chat input:focus').waitFor();
    await this.page.keyboard.type(text);
    await this.page.keyboard.press('Enter');
  }

  /** Where the plates' owners stand as of the next frame, in pixels of art. */
  async places(plates: Locator, height = HERO_HEIGHT): Promise<Point[]> {
    const anchors = await plates.evaluateAll(async (found: HTMLElement[]) => {
      await new Promise(requestAnimationFrame);
      return found.map(({ style, parentElement }) =>
        style.translate.split(' ').map((part) => parseFloat(part) / Number(parentElement?.dataset.zoom)),
      );
    });
    return anchors.map(([x = NaN, y = 0]) => ({ x, y: y + height }));
  }

  async place(plate = this.page.locator('.plate.own')) {
    const [place = { x: NaN, y: NaN }] = await this.places(plate);
    return place;
  }

  /** Holds these keys, and lets go of any other. */
  async hold(keys: string[]) {
    for (const key of this.#held) if (!keys.includes(key) && this.#held.delete(key)) await this.page.keyboard.up(key);
    for (const key of keys.filter((wanted) => !this.#held.has(wanted))) {
      this.#held.add(key);
      await this.page.keyboard.down(key);
    }
  }

  /** Waits until the hero has not moved for a quarter of a second, and says where that is. */
  async standStill() {
    let place = await this.place();
    await until('stand still', async () => {
      const from = place;
      await this.page.waitForTimeout(250);
      place = await this.place();
      return distance(from, place) === 0;
    });
    return place;
  }

  /** Holds the keys that lead one tile nearer to `goal`. */
  async head(chart: Chart, from: Point, goal: Point, also: string[] = []) {
    const { x, y } = chart.next(from, goal);
    const keys = { KeyA: from.x - x, KeyD: x - from.x, KeyW: from.y - y, KeyS: y - from.y };
    await this.hold([...Object.entries(keys).flatMap(([key, gap]) => (gap > 3 ? [key] : [])), ...also]);
  }

  /** Repeats `step` until it answers true, and then lets go. A key pressed under a window would never count as held. */
  async #errand(what: string, step: () => Promise<boolean>) {
    await this.window.waitFor({ state: 'detached' });
    await until(what, step, ERRAND_MS);
    await this.hold([]);
  }

  /** Repeats `step` until `sign` shows, and still shows once the hero has stopped. */
  #reach(sign: Locator, step: () => Promise<void>) {
    return this.#errand(`reach ${String(sign)}`, async () => {
      if (!(await sign.count())) return step().then(() => false);
      await this.hold([]);
      await this.standStill();
      return (await sign.count()) > 0;
    });
  }

  /** Walks towards a thing on the map until `sign` shows. */
  walkTo(area: AreaKey, type: string, name: string, sign: Locator) {
    const chart = new Chart(area);
    return this.#reach(sign, async () => this.head(chart, await this.place(), chart.find(type, name)));
  }

  /** Walks where the quest's arrow points, with no map, until `sign` shows. With `fighting`, Space is held too. */
  followArrow(sign: Locator, fighting = false) {
    return this.#reach(sign, async () => {
      const angle = await this.page.evaluate(async () => {
        await new Promise(requestAnimationFrame);
        return parseFloat(document.querySelector<HTMLElement>('.arrow:not([hidden])')?.style.rotate ?? '');
      });
      const keys = { KeyA: -Math.cos(angle), KeyD: Math.cos(angle), KeyW: -Math.sin(angle), KeyS: Math.sin(angle) };
      const ways = Object.entries(keys).flatMap(([key, part]) => (part > 0.2 ? [key] : []));
      await this.hold(fighting ? [...ways, 'Space'] : ways);
    });
  }

  /** Goes by `walk` to a prompt and presses E, until `outcome` shows. A blow, or a correction by the relay, can spoil a try. */
  use(prompt: string, outcome: Locator, walk: (sign: Locator) => Promise<unknown>) {
    return this.#errand(`use "${prompt}"`, async () => {
      const isDone = async () => (await outcome.count()) > 0;
      if (!(await isDone())) await walk(this.page.locator('.prompt', { hasText: prompt }).or(outcome));
      if (!(await isDone())) await this.page.keyboard.press('KeyE');
      return this.appears(outcome);
    });
  }

  /** Presses E through an NPC's pages, until it has given the answer of that name. */
  async answer(name: string) {
    const chosen = this.page.locator('.answers button:focus');
    await until(`answer ${name}`, async () => {
      const label = await chosen.innerText();
      await this.page.keyboard.press(label === name || label === 'Next' ? 'KeyE' : 'KeyS');
      return label === name;
    });
  }

  async passGate(from: AreaKey, to: AreaKey) {
    await this.walkTo(from, 'gate', to, this.page.locator('.whereabouts').getByText(AREAS[to]));
    await this.arrives(to);
  }

  /** Walks up to a townsperson or a tree, and uses it. */
  approach(area: AreaKey, type: 'npc' | 'node', name: string, outcome = this.window) {
    return this.use(name, outcome, (sign) => this.walkTo(area, type, name, sign));
  }

  /** Chases the nearest slime with Space held, until its gel drops. Experience alone could come from a landmark. */
  async killSlime() {
    const chart = new Chart('greenwood');
    const slimes = this.page.locator('.plate.monster:not(.fallen)', { hasText: 'Moss Slime' });
    const gel = (lines: string[]) => lines.filter((line) => /^pop loot.*Slime Gel/.test(line)).length;
    const [xp, dropped] = [await this.experience(), gel(await this.glimpses())];
    await this.#errand('kill a slime', async () => {
      const [from, found, lines] = await Promise.all([this.place(), this.places(slimes, SLIME_HEIGHT), this.glimpses()]);
      const [prey] = found.sort((a, b) => distance(a, from) - distance(b, from));
      if (prey && distance(prey, from) > 22) await this.head(chart, from, prey, ['Space']);
      else await this.hold(['Space']);
      return gel(lines) > dropped && (await this.experience()) !== xp;
    });
  }

  /** Closes on the boss with Space held, drinks and reads when badly hurt, until `sign` shows. */
  async fightBoss(area: string, sign: Locator) {
    const chart = new Chart(area);
    const health = this.page.getByRole('meter', { name: 'Health', exact: true });
    const round = async () => {
      const [from, [plate], isHurt] = await Promise.all([
        this.place(),
        this.places(this.page.locator('.plate.boss'), BOSS_HEIGHT),
        health.evaluate(({ ariaValueNow, ariaValueMax }) => Number(ariaValueNow) < Number(ariaValueMax) / 2),
      ]);
      const boss = plate ?? chart.find('monster');
      if (isHurt) for (const key of ['KeyQ', 'KeyR']) await this.page.keyboard.press(key);
      const gap = distance(boss, from);
      if (gap > 30) await this.head(chart, from, boss, ['Space']);
      // The last of the way goes a frame at a time, or a slow machine would run past.
      if (gap < 90) await this.place().then(() => this.hold(['Space']));
      return (await sign.count()) > 0;
    };
    await this.#errand('fight the boss', round);
  }

  /** What a failure needs beside its error. */
  async describe() {
    const [place, lines] = await Promise.all([this.place(), this.glimpses()]);
    return [
      `The hero is at ${place.x}, ${place.y}, holding [${[...this.#held].join()}]. The page shows:`,
      await this.page.locator('body').ariaSnapshot(),
      'It showed for a moment:',
      ...lines.slice(-30),
      'It complained of:',
      ...this.complaints,
    ].join('\n');
  }
}
