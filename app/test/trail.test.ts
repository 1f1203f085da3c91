// The pointer's way to a goal.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { lead } from '../src/quests/trail.ts';
import type { TiledMap } from '../src/sim/area.ts';

const at = (x: number, y: number) => ({ x: (x + 0.5) * 256, y: (y + 0.5) * 256 });

function mapOf(...rows: string[]) {
  const data = rows.flatMap((row) => row.split('').map((tile) => Number(tile === '#')));
  const layers = [{ name: 'solid', type: 'tilelayer', visible: false, data }];
  return { width: data.length / rows.length, height: rows.length, layers } as TiledMap;
}

const RIVER = mapOf('....###....', '....###....', '....###....', '....###....', '...........');

test('over open ground it points straight at the goal', () => {
  assert.deepEqual(lead(RIVER, at(0, 0), [at(3, 3)]), { goal: at(3, 3), next: at(3, 3) });
});

test('it leads to the ford, not into the river', () => {
  assert.deepEqual(lead(RIVER, at(3, 0), [at(8, 0)])?.next, at(3, 4));
});

test('a hero caught on a corner is led off it', () => {
  const caught = { x: 250, y: 208 };
  assert.deepEqual(lead(mapOf('...', '.##', '...', '...', '...'), caught, [at(0, 4)])?.next, at(0, 0));
});

test('a shut door is a wall', () => {
  assert.equal(lead(RIVER, at(3, 0), [at(8, 0)], [{ x: 5 * 256, y: 4 * 256, width: 256, height: 256 }]), undefined);
});

test('the nearest goal is the nearest on foot', () => {
  assert.deepEqual(lead(RIVER, at(3, 0), [at(7, 0), at(0, 4)])?.goal, at(0, 4));
});

test('a solid goal is reached from beside it, and a walled-off one is not pointed at', () => {
  assert.deepEqual(lead(RIVER, at(0, 0), [at(4, 1)])?.goal, at(4, 1));
  assert.equal(lead(mapOf('..###...', '..###...'), at(0, 0), [at(6, 0)]), undefined);
});
