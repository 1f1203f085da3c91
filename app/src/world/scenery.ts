// Draws what an area's map holds: tiles, props, townsfolk, signs and the things to gather.
import Phaser from 'phaser';
import { framesOf, looped } from '../art/sheets.ts';
import { areaInfo } from '../net/content.ts';
import { npcName } from '../quests/log.ts';
import { type Area, type MapObject, centre, thingsOf, toPixels } from '../sim/area.ts';
import type { Point } from '../sim/engine.ts';
import { isFull } from '../sim/nodes.ts';
import type { Room } from '../sim/room.ts';
import type { Kit } from './kit.ts';
import { DEPTH, addSheet } from './textures.ts';

interface Piece {
  image: Phaser.GameObjects.Image;
  bounds: Phaser.Geom.Rectangle;
  animation: string;
  frameMs: number;
}

/** Anything taller turns see-through while the hero is behind it. */
const HIDES_A_HERO = 44;
const FADE_MS = 250;
const LOOP_MS = 900;
const HERO_HEAD = 18;

export class Scenery {
  readonly area: Area;
  readonly #kit: Kit;
  readonly #map: Phaser.Tilemaps.Tilemap;
  readonly #pieces: Piece[] = [];
  readonly #nodes = new Map<number, Piece>();
  readonly #signs: [HTMLElement, Point][] = [];

  constructor(kit: Kit, area: Area) {
    const { scene } = kit;
    this.area = area;
    this.#kit = kit;
    scene.textures.addImage('tiles', area.tiles);
    if (area.sheet) addSheet(scene, 'world', area.sheet);
    const layers = area.tiled.layers.filter(({ type, visible }) => type === 'tilelayer' && visible);
    scene.cache.tilemap.add(area.key, { format: Phaser.Tilemaps.Formats.TILED_JSON, data: { ...area.tiled, layers } });
    this.#map = scene.make.tilemap({ key: area.key, insertNull: true });
    const tiles = this.#map.addTilesetImage(area.tiled.tilesets[0]?.name ?? '', 'tiles');
    if (tiles) for (const { name } of layers) this.#map.createLayer(name, tiles).setDepth(DEPTH.tiles);

    for (const prop of area.props) this.#add(`prop/${prop.name}`, prop);
    for (const npc of thingsOf(area, 'npc')) {
      this.#add('fx/shadow', npc).image.setDepth(DEPTH.shadows);
      this.#sign('npc', npcName(npc.name), npc, this.#add(`npc/${npc.name}`, npc).image.height);
    }
    for (const gate of thingsOf(area, 'gate'))
      this.#sign('gate', `To ${areaInfo(gate.name)?.name ?? `the ${gate.name}`}`, gate, 0);
  }

  get width() {
    return this.#map.widthInPixels;
  }

  get height() {
    return this.#map.heightInPixels;
  }

  #add(animation: string, { x, y }: Point) {
    const [frames, first] = [framesOf(animation).length, looped(animation, 0)];
    const image = this.#kit.scene.add
      .image(x, y, this.area.sheet?.frames[first] ? 'world' : 'atlas', first)
      .setDepth(y);
    const piece = { image, bounds: image.getBounds(), animation, frameMs: frames > 1 ? LOOP_MS / frames : 0 };
    this.#pieces.push(piece);
    return piece;
  }

  #sign(kind: string, text: string, thing: MapObject, lift: number) {
    const { x, y } = toPixels(centre(thing));
    this.#signs.push([this.#kit.overlay.add(`plate ${kind}`, text), { x, y: y - lift }]);
  }

  #drawNodes(here: Room) {
    for (const node of here.nodes) {
      const animation = `node/${node.key}/${isFull(here, node) ? 'full' : 'spent'}`;
      const known = this.#nodes.get(node.node);
      if (known?.animation === animation) continue;
      if (known) {
        this.#kit.effects.play('poof', { x: known.bounds.centerX, y: known.bounds.centerY }, { duration: 420 });
        this.#pieces.splice(this.#pieces.indexOf(known), 1);
        known.image.destroy();
      }
      this.#nodes.set(node.node, this.#add(animation, toPixels(node)));
    }
  }

  /** `hero` is in pixels. */
  draw(now: number, hero: Point | undefined, here: Room | undefined) {
    const { scene, overlay, view } = this.#kit;
    const fade = scene.game.loop.delta / FADE_MS;
    if (here) this.#drawNodes(here);
    for (const { image, bounds, animation, frameMs } of this.#pieces) {
      image.visible = Phaser.Geom.Rectangle.Overlaps(view, bounds);
      if (!image.visible) continue;
      if (frameMs) image.setFrame(looped(animation, now / frameMs + Math.abs(image.x)));
      const hides =
        hero &&
        image.height > HIDES_A_HERO &&
        hero.y < image.y &&
        Math.abs(hero.x - image.x) < image.width * 0.4 &&
        hero.y - HERO_HEAD / 2 > bounds.top;
      image.alpha = Phaser.Math.Clamp(image.alpha + (hides ? -fade : fade), 0.4, 1);
    }
    for (const [sign, at] of this.#signs) overlay.place(sign, at);
  }

  destroy() {
    const { textures, cache } = this.#kit.scene;
    this.#map.destroy();
    for (const { image } of this.#pieces) image.destroy();
    for (const [sign] of this.#signs) sign.remove();
    cache.tilemap.remove(this.area.key);
    for (const key of ['tiles', 'world']) if (textures.exists(key)) textures.remove(key);
  }
}
