// What the relay publishes over HTTP: its settings and the catalogue of the game.
import type { Catalog, PublicConfig } from '../generated/protocol.ts';

export async function download(url: string) {
  const response = await fetch(url).catch(() => {
    throw new Error('The game server cannot be reached. Check your connection and try again.');
  });
  if (!response.ok) throw new Error(`The game server answered ${response.status} for ${url}.`);
  return response;
}

export const downloadJson = async <Value>(url: string) => (await (await download(url)).json()) as Value;

/** Both are set before the first screen is drawn. */
export let config: PublicConfig;
export let catalog: Catalog;

export async function loadContent() {
  [config, catalog] = await Promise.all([
    downloadJson<PublicConfig>('/api/config'),
    downloadJson<Catalog>('/api/content'),
  ]);
}

const byKey = <Entry extends { key: string }>(entries: Entry[], key: string | undefined) =>
  entries.find((entry) => entry.key === key);

export const itemInfo = (key: string) => byKey(catalog.items, key);
export const itemName = (key: string) => itemInfo(key)?.name ?? key;
export const itemArt = (key: string) => itemInfo(key)?.art ?? key;
export const areaInfo = (key: string | undefined) => byKey(catalog.areas, key);
export const heroInfo = (key: string) => byKey(catalog.heroes, key);
export const monsterInfo = (key: string) => byKey(catalog.monsters, key);
export const nodeInfo = (key: string) => byKey(catalog.nodes, key);
export const npcInfo = (key: string) => byKey(catalog.npcs, key);
export const questInfo = (key: string) => byKey(catalog.quests, key);
