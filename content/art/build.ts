// Writes content/sprites from these sources. With --check it compares instead, and fails on any difference.
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { PNG } from 'pngjs';
import { addBuildings, addHomes } from './buildings';
import { addBestiary } from './creatures/bestiary';
import { addPets } from './creatures/pets';
import { addEffects } from './effects';
import { EMOTES } from './emotes';
import { addFixtures } from './fixtures';
import { addFurniture } from './furniture';
import { addGuilds } from './guilds';
import { addHangings } from './hangings';
import { addHeroes } from './hero-poses';
import { INTERFACE_ICONS } from './interface-icons';
import { CATALOGUE } from './items/catalogue';
import { addLandmarks } from './landmarks';
import { logo } from './logo';
import { addMarket } from './market';
import { addMonsters } from './monsters';
import { addNature } from './nature';
import { nftImage } from './nft';
import { addNpcs } from './npcs';
import { ACCENT, PRIMARY, rgba } from './palette';
import { addParlours } from './parlours';
import { Pix } from './pix';
import { addRuins } from './ruins';
import { Sheet } from './sheet';
import { addSkins } from './skins';
import { addSpells } from './spells';
import { tiles } from './tiles';
import { layOut, type Runs } from './tileset';
import { addTokens } from './tokens';
import { addTownsfolk } from './townsfolk';
import { vaultPictures } from './vault';
import { VAULT_ICONS } from './vault-icons';
import { addWeapons } from './weapons';
import { worldMap } from './world-map';
import { addGreenwoodField } from './worlds/greenwood/field';

const SPRITES = fileURLToPath(new URL('../sprites', import.meta.url));
const WORLDS = new URL('worlds/', import.meta.url);

/** What each `worlds/<world>/index.ts` exports. */
interface WorldArt {
  addSprites: (sheet: Sheet) => void;
  tiles: () => Runs;
}

async function worldOutputs(): Promise<Map<string, Pix | object>> {
  const files = new Map<string, Pix | object>();
  for (const world of readdirSync(WORLDS)) {
    const art = (await import(new URL(`${world}/index.ts`, WORLDS).href)) as WorldArt;
    const sheet = new Sheet();
    art.addSprites(sheet);
    const { pix, json } = sheet.pack(`${world}.png`, 512);
    files.set(`worlds/${world}.png`, pix).set(`worlds/${world}.json`, json);
    files.set(`worlds/${world}-tiles.png`, layOut(art.tiles()));
  }
  return files;
}

function outputs(): Map<string, Pix | object> {
  const files = new Map<string, Pix | object>();
  const rgb = (ramp: string) => ramp.split('').map((colour) => rgba(colour).slice(0, 3));
  const meta = { ramps: { primary: rgb(PRIMARY), accent: rgb(ACCENT) } };
  const sheets = {
    atlas: [
      addMonsters,
      addBestiary,
      addPets,
      addSkins,
      addNpcs,
      addWeapons,
      addNature,
      addRuins,
      addBuildings,
      addLandmarks,
      addMarket,
      addTownsfolk,
      addGuilds,
      addGreenwoodField,
      addFurniture,
      addHangings,
      addEffects,
      addSpells,
      addTokens,
      addFixtures,
    ],
    heroes: [addHeroes, addHomes, addParlours],
  };
  for (const [name, painters] of Object.entries(sheets)) {
    const sheet = new Sheet();
    for (const paint of painters) paint(sheet);
    const { pix, json } = sheet.pack(`${name}.png`, 512, meta);
    files.set(`${name}.png`, pix).set(`${name}.json`, json);
  }
  for (const [key, icon] of Object.entries({ ...CATALOGUE, ...INTERFACE_ICONS })) files.set(`icons/${key}.png`, icon);
  for (const [key, icon] of Object.entries(CATALOGUE)) files.set(`nft/${key}.png`, nftImage(key, icon));
  for (const [key, bubble] of Object.entries(EMOTES)) files.set(`emotes/${key}.png`, bubble);
  for (const [key, icon] of Object.entries(VAULT_ICONS)) files.set(`icons/${key}.png`, icon);
  for (const [name, picture] of Object.entries(vaultPictures())) files.set(`vault/${name}.png`, picture);
  files.set('world-map.png', worldMap());
  return files.set('logo.png', logo()).set('tiles.png', layOut(tiles()));
}

function toPng(pix: Pix): PNG {
  const png = new PNG({ width: pix.w, height: pix.h });
  for (let y = 0; y < pix.h; y++)
    for (let x = 0; x < pix.w; x++) {
      const colour = pix.get(x, y);
      png.data.set(colour ? rgba(colour) : [0, 0, 0, 0], (y * pix.w + x) * 4);
    }
  return png;
}

/** Compares pixels and values, since the bytes depend on the version of zlib. */
function isCurrent(path: string, output: Pix | object): boolean {
  if (!existsSync(path)) return false;
  const stored = readFileSync(path);
  if (!(output instanceof Pix)) return JSON.stringify(JSON.parse(stored.toString())) === JSON.stringify(output);
  const png = PNG.sync.read(stored);
  return png.width === output.w && png.data.equals(toPng(output).data);
}

const args = process.argv.slice(2);
if (args.some((arg) => arg !== '--check')) {
  console.error('Usage: npx tsx content/art/build.ts [--check]');
  process.exit(2);
}
const files = new Map([...outputs(), ...(await worldOutputs())]);
const problems: string[] = [];
for (const [name, output] of files) {
  const path = join(SPRITES, name);
  if (args.length > 0) {
    if (!isCurrent(path, output)) problems.push(`${name} differs from its sources: run npx tsx content/art/build.ts`);
    continue;
  }
  // The wallet pictures repeat their rows, which PNG's "up" filter removes.
  const filterType = name.startsWith('nft/') ? 2 : 0;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(
    path,
    output instanceof Pix
      ? PNG.sync.write(toPng(output), { filterType, deflateStrategy: 0 })
      : `${JSON.stringify(output)}\n`,
  );
}
for (const entry of readdirSync(SPRITES, { recursive: true, withFileTypes: true })) {
  const name = relative(SPRITES, join(entry.parentPath, entry.name));
  if (/\.(png|json)$/.test(name) && !files.has(name)) problems.push(`${name} has no source: delete it`);
}
for (const problem of problems) console.error(`content/sprites/${problem}`);
process.exitCode = problems.length > 0 ? 1 : 0;
