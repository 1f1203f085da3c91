// One person at a browser. It acts only by keys and clicks, and knows only what the page shows.
import { type BrowserContext, type Locator, type Page } from 'playwright-core';
import { type Point, distance } from '../../app/src/sim/engine.ts';
import { Chart } from './route.ts';
import type { TestWallet } from './wallet.ts';

export const PATIENCE_MS = 60_000;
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

  /** The browser itself reports each attempt that found no relay. */
  forgiveOutage() {
    const others = this.complaints.filter((complaint) => !/^WebSocket connection|ERR_CONNECTION/.test(complaint));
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

  choose(name: string | RegExp) {
    return this.page.getByRole('radio', { name }).first().check();
  }

  async sees(text: string | RegExp, within: Locator | Page = this.page) {
    await within.getByText(text).first().waitFor();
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
    await this.page.getByLabel('Name', { exact: true }).fill(name);
    await this.click('Create');
    await this.arrives('marketplace');
  }

  async say(text: string) {
    await this.page.keyboard.press('Enter');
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

  /** Walks towards a thing on the map until `sign` shows, and still shows once the hero has stopped. */
  async walkTo(area: AreaKey, type: string, name: string, sign: Locator) {
    const chart = new Chart(area);
    await until(`reach the ${name}`, async () => {
      const from = await this.place();
      if (!(await sign.count())) {
        await this.head(chart, from, chart.find(type, name));
        return false;
      }
      await this.hold([]);
      return (
        distance(from, await this.place()) === 0 && distance(from, await this.place()) === 0 && (await sign.count()) > 0
      );
    });
  }

  /** Walks where the quest's arrow points, with no map, until `sign` shows. With `fighting`, Space is held too. */
  async followArrow(sign: Locator, fighting = false) {
    await until(`follow the arrow to ${String(sign)}`, async () => {
      const angle = await this.page.evaluate(async () => {
        await new Promise(requestAnimationFrame);
        return parseFloat(document.querySelector<HTMLElement>('.arrow:not([hidden])')?.style.rotate ?? '');
      });
      if (await sign.count()) {
        await this.hold([]);
        const from = await this.place();
        return distance(from, await this.place()) === 0 && (await sign.count()) > 0;
      }
      const keys = { KeyA: -Math.cos(angle), KeyD: Math.cos(angle), KeyW: -Math.sin(angle), KeyS: Math.sin(angle) };
      const ways = Object.entries(keys).flatMap(([key, part]) => (part > 0.2 ? [key] : []));
      await this.hold(fighting ? [...ways, 'Space'] : ways);
      return false;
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

  /** Walks up to a townsperson or a tree, and presses E. */
  async approach(area: AreaKey, type: 'npc' | 'node', name: string) {
    await this.walkTo(area, type, name, this.page.locator('.prompt', { hasText: name }));
    await this.page.keyboard.press('KeyE');
  }

  /** Chases the nearest slime with Space held, until experience is gained. */
  async killSlime() {
    const chart = new Chart('greenwood');
    const slimes = this.page.locator('.plate.monster:not(.fallen)', { hasText: 'Moss Slime' });
    const before = await this.experience();
    await until('kill a slime', async () => {
      const [from, found] = await Promise.all([this.place(), this.places(slimes, SLIME_HEIGHT)]);
      const [prey] = found.sort((a, b) => distance(a, from) - distance(b, from));
      if (prey && distance(prey, from) > 22) await this.head(chart, from, prey);
      else await this.hold(['Space']);
      return (await this.experience()) !== before;
    });
    await this.hold([]);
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
    await until('fight the boss', round, 4 * PATIENCE_MS);
    await this.hold([]);
  }
}
