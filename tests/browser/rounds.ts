// Opens every window of the game, and every tab of each, for whoever wants to look at them.
import type { WindowName } from '../../app/src/windows/registry.ts';
import type { Player } from './player.ts';
import type { Stack } from './stack.ts';
import type { TestWallet } from './wallet.ts';

const GIFTS = ['thorn_blade', 'moonlit_saber', 'wisp_lantern', 'healing_draught', 'boar_tusk'];

/** A new guest in the Marketplace, who connects `wallet` on the way. One with no `look` is only there to trade with. */
export interface Visitor {
  hero: Player;
  wallet: TestWallet;
  look?: (what: string) => Promise<unknown>;
}

/** Fills the leaderboards past their first page, with names up to the longest allowed. */
export const fillBoards = (stack: Stack) =>
  stack.sql(`
    with owner as (insert into players (id, wallet_address) values (gen_random_uuid(), repeat('1', 32)) returning id),
    rivals as (
      insert into characters (id, player_id, name, name_key, hero_key, primary_color, accent_color, starting_weapon,
        equipped_weapon, level, xp, renown, hp, max_hp, current_area, position_x, position_y)
      select gen_random_uuid(), owner.id, name, lower(name), 'knight', '#962f3a', '#eeab32', 'training_sword',
        'training_sword', 20, 40000 - 1111 * n, 900 - 31 * n, 1, 1, 'marketplace', 0, 0
      from owner, generate_series(1, 22) n, concat(left('Wandering Warden', 6 + n % 8), n) name
      returning id, renown
    )
    insert into clears select area, id, 400000 - 377 * renown, 1 + renown % 5
    from rivals, unnest('{greenwood_dungeon,greenwood_arena}'::text[]) area`);

async function enrich(stack: Stack, { hero, wallet }: Visitor) {
  await hero.open('Menu');
  await hero.connect(wallet);
  await hero.window.waitFor({ state: 'detached' });
  await Promise.all(GIFTS.map((item) => stack.run('admin', 'give', wallet.address, item)));
  await stack.run('admin', 'grant', wallet.address, '42.5');
  await hero.hasBalance('42.5');
}

async function through(hero: Player, window: string, button: string) {
  await hero.open(window);
  await hero.click(button);
}

/** The type makes this list grow with the game's. Those for guests come first, and those that take a walk last. */
const WAYS: Record<WindowName, (hero: Player, other: Player) => Promise<unknown>> = {
  handover: (hero) => through(hero, 'Menu', 'Play on another device'),
  wallet: (hero) => through(hero, 'Menu', 'Connect wallet'),
  bank: (hero) => hero.open('Bank'),
  inventory: (hero) => through(hero, 'Inventory', 'Moonlit Saber, 1'),
  merchant: (hero) => hero.open('Merchant'),
  journal: (hero) => hero.open('Journal'),
  market: (hero) => hero.open('Market'),
  land: (hero) => through(hero, 'Menu', 'Land map'),
  party: (hero) => hero.open('Party'),
  finder: (hero) => through(hero, 'Party', 'Party finder'),
  friends: (hero) => hero.open('Friends'),
  player: async (hero, other) => {
    await hero.open('Friends');
    await hero.choose('Nearby');
    await hero.click(await other.name());
  },
  trade: async (hero, other) => {
    await hero.say(`/trade ${await other.name()}`);
    await other.click('Trade');
    await hero.click('Offer Boar Tusk');
  },
  leaderboards: (hero) => through(hero, 'Menu', 'Leaderboards'),
  vault: (hero) => hero.open('The Vault'),
  travel: (hero) => hero.open('Travel'),
  menu: (hero) => hero.open('Menu'),
  settings: (hero) => through(hero, 'Menu', 'Settings'),
  characters: (hero) => through(hero, 'Menu', 'Characters'),
  dialogue: (hero) => hero.approach('marketplace', 'npc', 'warden'),
  stall: (hero) => hero.approach('marketplace', 'npc', 'smith'),
};

async function browse(name: WindowName, { hero, look }: Visitor, other: Player) {
  if (!look) return;
  const shown = hero.page.locator(`dialog[data-window=${name}]`);
  const lookOnceLoaded = async (what: string) => {
    await shown.locator('.status.busy').first().waitFor({ state: 'detached' });
    await look(what);
  };
  await WAYS[name](hero, other);
  await shown.waitFor();
  await lookOnceLoaded(name);
  for (const tab of await shown.locator('.choice.tabs').first().locator('label:not(:has(:checked))').allInnerTexts()) {
    await hero.choose(tab);
    await lookOnceLoaded(`${name}-${tab.toLowerCase().replace(/\W+/g, '-')}`);
  }
  if (name === 'characters') {
    await hero.click('New character');
    await look('characters-new');
  }
  await hero.click('Close');
  for (const { window } of [hero, other]) await window.waitFor({ state: 'detached' });
}

export async function openEveryWindow(stack: Stack, first: Visitor, second: Visitor) {
  for (const name of Object.keys(WAYS) as WindowName[]) {
    await browse(name, first, second.hero);
    await browse(name, second, first.hero);
    if (name === 'wallet') await Promise.all([enrich(stack, first), enrich(stack, second)]);
  }
}
