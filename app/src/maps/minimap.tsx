// The minimap: the ground round the hero at a few pixels to a tile, with gates, people and the tracked goal.
import { useEffect, useRef } from 'preact/hooks';
import { blank, paint } from '../art/canvas.ts';
import type { Character } from '../generated/protocol.ts';
import { catalog } from '../net/content.ts';
import { character } from '../net/session.ts';
import { goalsIn } from '../quests/bearing.ts';
import { hasSeen, markerOf } from '../quests/log.ts';
import { type Area, centre, covers, thingsOf } from '../sim/area.ts';
import { type Point, UNITS_PER_TILE, distance } from '../sim/engine.ts';
import type { Room } from '../sim/room.ts';
import { openWindow } from '../windows/registry.ts';

const TILE = 16;
/** Screen pixels to a tile, or more if a small room then still fits. */
const LEAST_SCALE = 3;
const REDRAW_MS = 200;
const INK = '#1e1626';
/** What cannot be walked on is shown this much darker. */
const SOLID = 0.55;

/** Each has a shape of its own, in rows of two-pixel dots. */
const SIGNS = {
  hero: { color: '#fffbef', rows: ['.##.', '####', '####', '.##.'] },
  player: { color: '#5ab7dd', rows: ['##', '##'] },
  monster: { color: '#ff7a66', rows: ['#.#', '.#.', '#.#'] },
  npc: { color: '#b0ecf0', rows: ['.#.', '###'] },
  quest: { color: '#ffe070', rows: ['#', '#', '#', '.', '#'] },
  gate: { color: '#d9a8f2', rows: ['###', '#.#', '#.#'] },
  goal: { color: '#ffe070', rows: ['#####', '.###.', '..#..'] },
};

const STAMPS = new Map(
  Object.entries(SIGNS).map(([sign, { color, rows }]) => [
    sign,
    paint(2 * (rows[0]?.length ?? 0) + 2, 2 * rows.length + 2, (context) => {
      for (const rim of [1, 0]) {
        context.fillStyle = rim ? INK : color;
        for (const [j, row] of rows.entries())
          for (let i = 0; i < row.length; i++)
            if (row[i] === '#') context.fillRect(1 + 2 * i - rim, 1 + 2 * j - rim, 2 + 2 * rim, 2 + 2 * rim);
      }
    }),
  ]),
);

/** The mean colour of a tile, and how much of it is covered. */
function meanOf(tileset: CanvasRenderingContext2D, tile: number) {
  const across = tileset.canvas.width / TILE;
  const { data } = tileset.getImageData((tile % across) * TILE, Math.floor(tile / across) * TILE, TILE, TILE);
  const total = (channel: number) =>
    data.reduce((sum, value, at) => (at % 4 === channel ? sum + value * (data[at - channel + 3] ?? 0) : sum), 0);
  const cover = data.reduce((sum, value, at) => (at % 4 === 3 ? sum + value : sum), 0);
  return `rgb(${[0, 1, 2].map((channel) => total(channel) / (cover || 1)).join(' ')} / ${cover / 255 / TILE ** 2})`;
}

/** One pixel to a tile. A secret that has not been found looks as solid as what is round it. */
function survey(area: Area, secrets: string[]) {
  const { width, height, layers } = area.tiled;
  const [map, tileset] = [blank(width, height), blank(area.tiles.width, area.tiles.height)];
  tileset.drawImage(area.tiles, 0, 0);
  const means = new Map<number, string>();
  const solid = layers.find(({ name }) => name === 'solid')?.data ?? [];
  const hidden = thingsOf(area, 'landmark').filter(({ name }) => secrets.includes(name));
  const dot = (index: number, color: string) => {
    map.fillStyle = color;
    map.fillRect(index % width, Math.floor(index / width), 1, 1);
  };
  for (const { data = [] } of layers.filter(({ visible }) => visible))
    for (const [index, tile] of data.entries()) {
      if (tile && !means.has(tile)) means.set(tile, meanOf(tileset, tile - 1));
      if (tile) dot(index, means.get(tile) ?? INK);
    }
  for (const [index, tile] of solid.entries()) {
    const at = { x: (index % width) * UNITS_PER_TILE, y: Math.floor(index / width) * UNITS_PER_TILE };
    if (tile || hidden.some((secret) => covers(secret, at))) dot(index, `rgb(30 22 38 / ${SOLID})`);
  }
  return map.canvas;
}

function draw(context: CanvasRenderingContext2D, ground: HTMLCanvasElement, room: Room, hero: Character) {
  const { width, height } = context.canvas;
  const scale = Math.max(LEAST_SCALE, Math.floor(Math.min(width / ground.width, height / ground.height)));
  const now = performance.now();
  const me = room.me.mover.at(now);
  const corner = (at: number, view: number, tiles: number) => {
    const spare = tiles * scale - view;
    return Math.round(spare < 0 ? spare / 2 : Math.max(0, Math.min(spare, (at / UNITS_PER_TILE) * scale - view / 2)));
  };
  const [left, top] = [corner(me.x, width, ground.width), corner(me.y, height, ground.height)];
  context.clearRect(0, 0, width, height);
  context.imageSmoothingEnabled = false;
  context.drawImage(ground, -left, -top, ground.width * scale, ground.height * scale);

  const put = (sign: keyof typeof SIGNS, at: Point) => {
    const stamp = STAMPS.get(sign);
    // The goal keeps to the edge when it is out of view.
    const place = (units: number, from: number, view: number) => {
      const pixels = Math.round((units / UNITS_PER_TILE) * scale) - from;
      return sign === 'goal' ? Math.max(6, Math.min(view - 6, pixels)) : pixels;
    };
    const [x, y] = [place(at.x, left, width), place(at.y, top, height)];
    if (stamp) context.drawImage(stamp, x - stamp.width / 2, y - stamp.height / 2);
  };
  for (const gate of thingsOf(room.area, 'gate')) put('gate', centre(gate));
  for (const npc of thingsOf(room.area, 'npc')) put(markerOf(hero, npc.name) ? 'quest' : 'npc', centre(npc));
  for (const { mover } of room.monsters()) put('monster', mover.at(now));
  for (const actor of room.actors.values()) if ('look' in actor) put('player', actor.mover.at(now));
  const [goal] = goalsIn(room, now).sort((a, b) => distance(a, me) - distance(b, me));
  if (goal) put('goal', goal);
  put('hero', me);
}

export function Minimap({ room, hero }: { room: Room; hero: Character }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const secrets = catalog.marks.filter(({ key, secret }) => secret && !hasSeen(hero, key)).map(({ key }) => key);
  useEffect(() => {
    const [context, ground] = [canvas.current?.getContext('2d'), survey(room.area, secrets)];
    const redraw = () => {
      if (context && character.peek() && !document.hidden) draw(context, ground, room, character.peek() ?? hero);
    };
    // Asking for the size at each drawing would force a layout.
    const sizes = new ResizeObserver((changes) => {
      for (const { target, contentRect } of changes)
        Object.assign(target, { width: contentRect.width, height: contentRect.height });
      redraw();
    });
    if (canvas.current) sizes.observe(canvas.current);
    const timer = setInterval(redraw, REDRAW_MS);
    return () => {
      sizes.disconnect();
      clearInterval(timer);
    };
  }, [room, secrets.length]);
  return (
    <button class="minimap" aria-label="Minimap. Opens the world map" onClick={() => openWindow('travel')}>
      <canvas ref={canvas} />
    </button>
  );
}
