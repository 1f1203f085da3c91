// An area's Tiled map, and the objects in it that the app acts on.
import { type Sheet, loadImage, loadWorldSheet } from '../art/sheets.ts';
import { areaInfo, download } from '../net/content.ts';
import { type Point, UNITS_PER_PIXEL } from './engine.ts';

/** In pixels, as Tiled has it. */
export interface MapObject extends Point {
  name: string;
  type: string;
  width: number;
  height: number;
  properties?: { name: string; value: unknown }[];
}

export interface TiledMap {
  /** In tiles. */
  width: number;
  height: number;
  layers: { name: string; type: string; visible: boolean; data?: number[]; objects?: MapObject[] }[];
  tilesets: { image: string; tiles?: { id: number; animation?: { tileid: number; duration: number }[] }[] }[];
}

export interface Area {
  key: string;
  bytes: Uint8Array;
  tiled: TiledMap;
  props: MapObject[];
  things: MapObject[];
  tiles: HTMLImageElement;
  /** Its world's props, townsfolk and nodes. What that lacks is in the atlas. */
  sheet: Sheet | undefined;
}

const loaded = new Map<string, Area>();

export async function loadArea(key: string) {
  const known = loaded.get(key);
  if (known) return known;
  const [url, world] = [new URL(`/content/maps/${key}.json`, location.href), areaInfo(key)?.world];
  const [response, sheet] = await Promise.all([download(url.pathname), world ? loadWorldSheet(world) : undefined]);
  const bytes = new Uint8Array(await response.arrayBuffer());
  const tiled = JSON.parse(new TextDecoder().decode(bytes)) as TiledMap;
  const tiles = await loadImage(new URL(tiled.tilesets[0]?.image ?? '', url).pathname);
  const objects = (layer: string) => tiled.layers.find(({ name }) => name === layer)?.objects ?? [];
  const area: Area = { key, bytes, tiled, props: objects('props'), things: objects('things'), tiles, sheet };
  loaded.set(key, area);
  return area;
}

export const thingsOf = (area: Area, type: string) => area.things.filter((thing) => thing.type === type);

export const property = ({ properties }: MapObject, name: string) =>
  properties?.find((candidate) => candidate.name === name)?.value;

export const toPixels = ({ x, y }: Point) => ({ x: x / UNITS_PER_PIXEL, y: y / UNITS_PER_PIXEL });

/** In units. */
export const centre = ({ x, y, width, height }: MapObject) => ({
  x: (x + width / 2) * UNITS_PER_PIXEL,
  y: (y + height / 2) * UNITS_PER_PIXEL,
});

export function covers(thing: MapObject, position: Point) {
  const { x, y } = toPixels(position);
  return x >= thing.x && x < thing.x + thing.width && y >= thing.y && y < thing.y + thing.height;
}
