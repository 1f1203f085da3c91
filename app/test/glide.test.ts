// Other players, drawn from the few Motions that the relay sends.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { type Point, STILL, TICK_MS, distance } from '../src/sim/engine.ts';
import { Glide, RoomClock } from '../src/sim/glide.ts';
import { Link, START, anyDirection, dice, engine, loadMap } from './link.ts';

const STEP = engine.walk({ x: 1, y: 0 }).x;

function watch(link: Link, lag: number) {
  const clock = new RoomClock(0, lag);
  const other = new Glide(engine, clock, START, 0);
  link.hear = (motion, tick) => {
    clock.observe(tick, link.now);
    other.report(motion, tick, link.now);
  };
  const seen = { at: other.at(0), fastest: 0 };
  let seq = 0;
  const walk = (direction: Point, duration: number) => {
    link.send(++seq, direction);
    link.run(duration, () => {
      const at = other.at(link.now);
      seen.fastest = Math.max(seen.fastest, distance(at, seen.at) * TICK_MS);
      seen.at = at;
    });
  };
  return { other, walk, seen };
}

function wander(lag: number, jitter: number, seed: number) {
  const random = dice(seed);
  const link = new Link(lag, jitter, random);
  const { walk, seen } = watch(link, lag);
  for (let turn = 0; turn < 40; turn++) walk(anyDirection(random), 100 + Math.floor(random() * 900));
  walk(STILL, 3000);
  assert.ok(distance(seen.at, link.motion) < 0.01, `it ends elsewhere with seed ${seed}`);
  return seen.fastest / STEP;
}

test('at 150 ms of lag with jitter, another player keeps within a tenth of walking pace', () => {
  for (let seed = 1; seed <= 10; seed++) assert.ok(wander(150, 50, seed) <= 1.11, `seed ${seed}`);
});

test('news that comes after it was due is smoothed over', () => {
  for (let seed = 1; seed <= 10; seed++) assert.ok(wander(150, 160, seed) < 4, `seed ${seed}`);
});

test('in a crowd, turns that were held are drawn without a slide, and a neighbour is drawn sooner', () => {
  const lastPlace = (heldFor: number) => {
    const clock = new RoomClock(0, 0);
    const other = new Glide(engine, clock, { ...START, vx: STEP }, 0, true);
    let at = other.at(0);
    for (let now = 0; now <= 6000; now += 10) {
      const tick = now / TICK_MS - heldFor;
      if (tick > 0 && tick % 10 === 0) {
        const turned = tick % 20 ? { x: START.x + 10 * STEP, vx: -STEP } : { vx: STEP };
        other.report({ ...START, ...turned }, tick, now, heldFor > 0);
      }
      const next = other.at(now);
      assert.ok(distance(at, next) <= (1.26 * STEP * 10) / TICK_MS, `it slides at ${now} ms`);
      assert.ok(next.x >= START.x && next.x <= START.x + 10 * STEP, `it overshoots at ${now} ms`);
      at = next;
    }
    return Math.round((at.x - START.x) / STEP);
  };
  assert.deepEqual([lastPlace(0), lastPlace(5)], [2, 7]);
});

test('a teleport is a cut, with no place drawn in between', () => {
  const link = new Link(150);
  const { other } = watch(link, 150);
  const far = { x: START.x, y: START.y + 1200 };
  link.force(far);
  const places = new Set<number>();
  link.run(1000, () => places.add(other.at(link.now).y));
  assert.deepEqual([...places], [START.y, far.y]);
});

test('a tab that drew nothing for an hour finds everyone where they are', () => {
  const link = new Link(150);
  const { other } = watch(link, 150);
  link.send(1, { x: 1, y: 1 });
  link.run(4000, () => undefined);
  link.send(2, STILL);
  link.run(1000, () => undefined);
  assert.ok(distance(other.at(3_600_000), link.motion) < 0.01);
});

test('a binary frame is decoded, and a cut one is not', () => {
  const frame = Uint8Array.from([0x88, 0x27, 1, 9, 0xa8, 0x46, 0xd8, 0x36, 89, 90, 100, 0]);
  assert.deepEqual(engine.decode(frame), {
    tick: 5000,
    motions: [{ entity: 9, x: 9000, y: 7000, vx: -45, vy: 45, seq: 100 }],
    events: [],
  });
  assert.equal(engine.decode(frame.subarray(0, 7)), undefined);
});

test('wind carries another player who stands still', (t) => {
  const things = loadMap('stormpeak_dungeon');
  t.after(() => void loadMap('marketplace'));
  const wind = things.find(({ type }) => type === 'wind');
  assert.ok(wind);
  for (const fixture of things.keys()) engine.setFixture(fixture, true);
  const link = new Link(150);
  const { other } = watch(link, 150);
  link.force({ x: (wind.x + 8) * 16, y: (wind.y + 24) * 16 });
  link.run(8000, () => other.at(link.now));
  assert.ok(link.motion.x >= (wind.x + wind.width) * 16);
  assert.ok(distance(other.at(link.now), link.motion) < 0.01);
});
