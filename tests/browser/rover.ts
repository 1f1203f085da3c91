// Takes a veteran from world to world, and fights what is met there.
import type { Catalog } from '../../app/src/generated/protocol.ts';
import { distance } from '../../app/src/sim/engine.ts';
import { BOSS_HEIGHT, PATIENCE_MS, type Player, SLIME_HEIGHT, until } from './player.ts';
import { Chart } from './route.ts';

/** In pixels of art, how near the hero goes. */
const REACH = 22;
/** Time to win several fights first. */
const TRAVEL_MS = 5 * PATIENCE_MS;

export class Rover {
  readonly #hero: Player;
  readonly #catalog: Catalog;
  #here: string;

  constructor(hero: Player, catalog: Catalog, here: string) {
    this.#hero = hero;
    this.#catalog = catalog;
    this.#here = here;
  }

  /** Chases the nearest monster whose plate has that class, with Space held. Says whether one fell in time. */
  async hunt(kind: '.monster' | '.roused' | '.boss') {
    const [hero, chart, deadline] = [this.#hero, new Chart(this.#here), Date.now() + PATIENCE_MS];
    const living = hero.page.locator(`.plate${kind}:not(.fallen, .lurking)`);
    const height = kind === '.boss' ? BOSS_HEIGHT : SLIME_HEIGHT;
    let [before, hasWon] = [0, false];
    while (!hasWon && Date.now() < deadline) {
      const [from, found] = await Promise.all([hero.place(), hero.places(living, height)]);
      const [prey] = found.sort((a, b) => distance(a, from) - distance(b, from));
      [before, hasWon] = [found.length, found.length < before];
      if (!prey) break;
      await (distance(prey, from) > REACH ? hero.head(chart, from, prey, ['Space']) : hero.hold(['Space']));
    }
    await hero.hold([]);
    return hasWon;
  }

  /** Goes by the world map. That is refused during a fight, so it fights on and asks again. */
  async travel(key: string) {
    const [hero, area] = [this.#hero, this.#catalog.areas.find((one) => one.key === key)];
    if (!area) throw new Error(`There is no area ${key}.`);
    const { page } = hero;
    const arrived = page.locator('.whereabouts').getByText(area.name);
    const ask = async () => {
      await page.keyboard.press('KeyM');
      if (area.world) await page.locator(`.lands label:has(.pennant.${area.world}) input`).check({ force: true });
      await hero.click(new RegExp(`^${area.name}`));
      await arrived.or(hero.window.locator('.status.bad')).first().waitFor();
      if (await arrived.count()) return true;
      await page.keyboard.press('Escape');
      await this.hunt('.roused');
      return false;
    };
    await until(`travel to ${key}`, ask, TRAVEL_MS);
    this.#here = key;
    await hero.window.waitFor({ state: 'detached' });
    await page.locator('.plate.own').waitFor({ state: 'attached' });
  }
}
