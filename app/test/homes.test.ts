// A home's walls in the relay's own movement, against its picture.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import type { Sheet } from '../src/art/sheets.ts';
import type { TiledMap } from '../src/sim/area.ts';
import { type Point, UNITS_PER_PIXEL } from '../src/sim/engine.ts';
import { engine } from './link.ts';

/** Half the width and height of a hero's feet, in pixels. */
const FEET = { x: 5, y: 3 };
/** Outlines and the ends of logs. */
const TRIM = 2;

const content = (path: string) => readFileSync(new URL(`../../content/${path}`, import.meta.url));
const picture = PNG.sync.read(content('sprites/heroes.png'));
const { frames } = JSON.parse(content('sprites/heroes.json').toString()) as Sheet;
const { layers } = JSON.parse(content('maps/marketplace.json').toString()) as TiledMap;
const plot = layers.flatMap(({ objects }) => objects ?? []).find(({ type }) => type === 'plot');

/** Where a hero who sets out this way comes to a stop, in pixels. */
function stop(from: Point, way: Point) {
  let at = { x: from.x * UNITS_PER_PIXEL, y: from.y * UNITS_PER_PIXEL };
  for (let tick = 0; tick < 20; tick++) at = engine.step(at, engine.walk(way));
  return { x: at.x / UNITS_PER_PIXEL, y: at.y / UNITS_PER_PIXEL };
}

for (const tier of [1, 2, 3])
  test(`a hero stops at the drawn wall of a tier ${tier} home`, () => {
    const drawn = frames[`home/${tier}`];
    assert.ok(plot && drawn);
    const { frame, pivot } = drawn;
    const door = { x: plot.x + plot.width / 2, y: plot.y + plot.height - 16 };
    const row = frame.y + Math.round(pivot.y * frame.h) - 8;
    const isSolid = (x: number) => picture.data[(row * picture.width + frame.x + x) * 4 + 3] === 255;
    const halfWidth = Array.from({ length: frame.w }, (_, x) => x).filter(isSolid).length / 2;

    engine.setHome(Number(plot.name), tier);
    for (const side of [-1, 1]) {
      const { x } = stop({ x: door.x + side * (plot.width / 2 + FEET.x + 2), y: door.y - 8 }, { x: -side, y: 0 });
      assert.ok(Math.abs(Math.abs(x - door.x) - FEET.x - halfWidth) <= TRIM, `${x - door.x} against ${halfWidth}`);
    }
    assert.equal(stop({ x: door.x, y: door.y + 10 }, { x: 0, y: -1 }).y - FEET.y, door.y);
  });
