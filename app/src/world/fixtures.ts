// Draws a dungeon's moving parts. Tides, wind and sand each give warning before they come.
import Phaser from 'phaser';
import { paint } from '../art/canvas.ts';
import { looped, once, sheets } from '../art/sheets.ts';
import { areaInfo } from '../net/content.ts';
import { thingsOf, toPixels } from '../sim/area.ts';
import { type Point, TICK_MS, UNITS_PER_PIXEL, distance } from '../sim/engine.ts';
import { onEvents } from '../sim/events.ts';
import type { Fixture, Room } from '../sim/room.ts';
import { COLORS } from './effects.ts';
import type { Kit } from './kit.ts';
import { pattern, stripes } from './pane.ts';
import { DEPTH } from './textures.ts';

const TILE = 16;
const WARNING_MS = 1200;
const CHANGE_MS = 320;
/** A shut door says what opens it to a hero within this many pixels. */
const READ_FROM = 64;
/** For each that comes and goes: its bed while it is off, its edge, and its warning. */
const BEDS = {
  tide: ['#1f2f6338', '#5ab7dd70', '#b0ecf0'],
  wind: ['#dfeaf714', '#dfeaf750', '#fffbef'],
  sand: ['#eec87848', '#eec878b0', '#ffe070'],
} as const;

interface Part {
  fixture: Fixture;
  /** In pixels. */
  box: Phaser.Geom.Rectangle;
  middle: Point;
  images: Phaser.GameObjects.Image[];
  sign?: HTMLElement;
}

/** A frame of the atlas as a fill, turned by quarters. */
const tiling = (context: CanvasRenderingContext2D, name: string, quarters = 0) =>
  pattern(context, `${name} ${quarters}`, () =>
    paint(TILE, TILE, (tile) => {
      const { x = 0, y = 0 } = sheets.atlas.frames[name]?.frame ?? {};
      tile.translate(TILE / 2, TILE / 2);
      tile.rotate((quarters * Math.PI) / 2);
      tile.drawImage(sheets.atlas.image, x, y, TILE, TILE, -TILE / 2, -TILE / 2, TILE, TILE);
    }),
  );

export class Fixtures {
  readonly #kit: Kit;
  readonly #room: Room;
  readonly #parts: Part[];
  readonly #stop = onEvents({ fixture: ({ fixture }, now) => this.#changed(fixture, now) });

  constructor(kit: Kit, room: Room) {
    this.#kit = kit;
    this.#room = room;
    this.#parts = room.fixtures.map((fixture) => this.#build(fixture));
  }

  #build(fixture: Fixture): Part {
    const { scene, overlay } = this.#kit;
    const box = new Phaser.Geom.Rectangle(
      ...[fixture.x, fixture.y, fixture.width, fixture.height].map((units) => units / UNITS_PER_PIXEL),
    );
    const middle = { x: box.centerX, y: box.centerY };
    const part: Part = { fixture, box, middle, images: [] };
    const stand = (frame: string, x: number, y: number, depth = y) =>
      part.images.push(scene.add.image(x, y, 'atlas', frame).setDepth(depth));
    const wall = (frame: string) => {
      for (let y = box.y + TILE; y <= box.bottom; y += TILE)
        for (let x = box.x + TILE / 2; x < box.right; x += TILE) stand(frame, x, y);
    };
    if (fixture.kind === 'key') stand('fixture/key/0', middle.x, middle.y);
    else if (fixture.kind === 'switch') stand('fixture/switch/up', middle.x, middle.y, DEPTH.flat);
    else if (fixture.kind === 'sand') wall('fixture/sand/0');
    else if (fixture.kind === 'door') {
      const own = `fixture/door/${areaInfo(this.#room.area.key)?.world ?? ''}`;
      wall(own in sheets.atlas.frames ? own : 'fixture/door/greenwood');
      if (fixture.locked) stand('fixture/lock', middle.x, middle.y - 4, box.bottom + 1);
      part.sign = overlay.add('plate riddle', this.#riddle(fixture));
    }
    return part;
  }

  #riddle(door: Fixture) {
    const { area } = this.#room;
    const corner = toPixels(door);
    const group = thingsOf(area, 'door').find((thing) => distance(thing, corner) < 1)?.name;
    const count = (type: string) => thingsOf(area, type).filter(({ name }) => name === group).length;
    if (door.locked) {
      // The relay lists fixtures in the map's order.
      const keys = this.#room.fixtures.filter(({ kind }) => kind === 'key');
      const missing = thingsOf(area, 'key').filter(({ name }, index) => name === group && keys[index]?.on).length;
      if (missing === 0) return 'Walk up to unlock';
      if (missing > 1) return `Needs ${missing} keys`;
      return count('key') > 1 ? 'Needs one more key' : 'Needs a key';
    }
    if (count('switch') > 1) return `Needs ${count('switch')} switches down at once`;
    return count('switch') ? 'Needs a switch' : 'Defeat the guards';
  }

  #changed(number: number, now: number) {
    const part = this.#parts[number];
    if (part?.fixture.kind === 'key')
      for (const { fixture, sign } of this.#parts) sign?.replaceChildren(this.#riddle(fixture));
    if (part?.fixture.changedAt !== now || !Phaser.Geom.Rectangle.Overlaps(this.#kit.view, part.box)) return;
    const { effects } = this.#kit;
    const { kind, on } = part.fixture;
    if (kind === 'door' || (kind === 'sand' && on))
      for (const image of part.images.slice(0, 8)) effects.play('dust', image, { duration: 480 });
    if (kind === 'door') effects.shake(1.5);
    if (kind === 'key' || (kind === 'switch' && on))
      effects.spray(part.middle, COLORS.gold, { count: 14, speed: 34, floats: true });
  }

  /** The ground under a tide, a wind or sand. `shown` is how far it has come, and `left` the time until it turns. */
  #flood({ fixture, box }: Part, kind: keyof typeof BEDS, shown: number, left: number, now: number) {
    const context = this.#kit.ground.open(this.#kit.view);
    const [bed, edge, alarm] = BEDS[kind];
    const fill = (style: string | CanvasPattern, alpha: number) => {
      context.globalAlpha = alpha;
      context.fillStyle = style;
      context.fillRect(box.x, box.y, box.width, box.height);
    };
    const near = Math.max(0, 1 - left / WARNING_MS);
    const coming = !fixture.on && near > 0;
    fill(bed, 1);
    if (coming) fill(stripes(context, alarm), 0.2 + near * 0.5);
    const strength = fixture.on ? shown * (1 - near * 0.5) : Math.max(shown * 0.5, near * 0.4);
    if (strength > 0 && kind === 'tide') fill(tiling(context, looped('fixture/tide', now / 220)), strength);
    if (strength > 0 && kind === 'wind') {
      const quarters = Math.round(Math.atan2(fixture.dy, fixture.dx) / (Math.PI / 2));
      fill('#bbcdea38', strength);
      fill(tiling(context, looped('fixture/wind', now / 70), quarters), strength);
    }
    context.globalAlpha = 1;
    context.lineWidth = 1;
    context.strokeStyle = coming || (fixture.on && kind !== 'sand') ? alarm : edge;
    context.strokeRect(box.x + 0.5, box.y + 0.5, box.width - 1, box.height - 1);
  }

  /** A ring that runs out as a switch is about to pop up. */
  #dial({ middle }: Part, part: number) {
    const context = this.#kit.ground.open(this.#kit.view);
    for (const [style, width, share] of [
      ['#1e1626c0', 4, 1],
      [part < 0.3 ? '#ff7a66' : '#ffe070', 2, part],
    ] as const) {
      context.beginPath();
      context.arc(middle.x, middle.y, 13, -Math.PI / 2, (share * 2 - 0.5) * Math.PI);
      context.strokeStyle = style;
      context.lineWidth = width;
      context.stroke();
    }
  }

  /** `hero` is in pixels. */
  draw(now: number, hero: Point) {
    const { view, overlay } = this.#kit;
    const around = Phaser.Geom.Rectangle.Inflate(Phaser.Geom.Rectangle.Clone(view), TILE, TILE);
    for (const part of this.#parts) {
      const { fixture, images, sign, middle } = part;
      const { kind, on, ticks } = fixture;
      const change = Math.min(1, Math.max(0, now - fixture.changedAt) / CHANGE_MS);
      const shown = on ? change : 1 - change;
      const seen = Phaser.Geom.Rectangle.Overlaps(around, part.box);
      for (const image of images) image.visible = seen && (on || shown > 0 || kind === 'switch');
      if (sign) {
        const read = on && distance(hero, middle) < READ_FROM;
        if (sign.hidden === read) sign.hidden = !read;
        if (read) overlay.place(sign, { x: middle.x, y: part.box.y - 14 });
      }
      if (!seen) continue;
      const left = ticks ? Math.max(0, fixture.toldAt + ticks * TICK_MS - this.#room.me.mover.lag - now) : Infinity;
      if (kind === 'tide' || kind === 'wind' || kind === 'sand') this.#flood(part, kind, shown, left, now);
      if (kind === 'switch' && on && ticks) this.#dial(part, left / (ticks * TICK_MS));
      for (const image of images) {
        if (kind === 'door') image.scaleY = shown;
        else if (kind === 'sand') image.setFrame(once('fixture/sand', shown));
        else if (kind === 'switch') image.setFrame(`fixture/switch/${on ? 'down' : 'up'}`);
        else image.setFrame(looped('fixture/key', now / 160)).setPosition(middle.x, middle.y - (1 - shown) * 24);
      }
    }
  }

  destroy() {
    this.#stop();
    for (const { images, sign } of this.#parts) {
      for (const image of images) image.destroy();
      sign?.remove();
    }
  }
}
