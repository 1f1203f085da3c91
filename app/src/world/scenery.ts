// Draws what an area's map holds: tiles, props, townsfolk, signs and the things to gather.
import Phaser from 'phaser';
import { framesOf, looped } from '../art/sheets.ts';
import { areaInfo } from '../net/content.ts';
import { npcName } from '../quests/log.ts';
import { type Area, type MapObject, centre, thingsOf, toPixels } from '../sim/area.ts';
import type { Point } from '../sim/engine.ts';
import { isFull } from '../sim/nodes.ts';
import type { Room } from '../sim/room.ts';
import { Ground } from './ground.ts';
import type { Kit } from './kit.ts';
import type { NameKind } from './names.ts';
import { DEPTH, addSheet, setFrame } from './textures.ts';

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
  readonly #ground: Ground;
  readonly #pieces: Piece[] = [];
  readonly #nodes = new Map<number, Piece>();
  readonly #signs: [HTMLElement, Point][] = [];

  constructor(kit: Kit, area: Area) {
    const { scene } = kit;
    this.area = area;
    this.#kit = kit;
    if (area.sheet) addSheet(scene, 'world', area.sheet);
    this.#ground = new Ground(scene, area);

    for (const prop of area.props) this.#add(`prop/${prop.name}`, prop);
    for (const npc of thingsOf(area, 'npc')) {
      this.#add('fx/shadow', npc).image.setDepth(DEPTH.shadows);
      this.#sign('npc', npcName(npc.name), npc, this.#add(`npc/${npc.name}`, npc).image.height);
    }
    for (const gate of thingsOf(area, 'gate')) {
      const beyond = areaInfo(gate.name)?.name;
      this.#sign('gate', beyond ? `To ${beyond}` : 'Way out', gate, 0);
    }
  }

  get width() {
    return this.#ground.width;
  }

  get height() {
    return this.#ground.height;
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

  #sign(kind: NameKind, text: string, thing: MapObject, lift: number) {
    const { x, y } = toPixels(centre(thing));
    const sign = this.#kit.overlay.add(`plate ${kind}`, text);
    this.#kit.overlay.names.add(kind, sign);
    this.#signs.push([sign, { x, y: y - lift }]);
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
    this.#ground.draw(now, view);
    if (here) this.#drawNodes(here);
    for (const { image, bounds, animation, frameMs } of this.#pieces) {
      image.visible = Phaser.Geom.Rectangle.Overlaps(view, bounds);
      if (!image.visible) continue;
      if (frameMs) setFrame(image, looped(animation, now / frameMs + Math.abs(image.x)));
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
    const { textures } = this.#kit.scene;
    this.#ground.destroy();
    for (const { image } of this.#pieces) image.destroy();
    for (const [sign] of this.#signs) sign.remove();
    if (this.area.sheet) textures.remove('world');
  }
}
