// The own hero, predicted and reconciled across lag.
import assert from 'node:assert/strict';
import { type TestContext, test } from 'node:test';
import { type Point, ROLL_TICKS, STILL, TICK_MS, distance } from '../src/sim/engine.ts';
import { Prediction } from '../src/sim/prediction.ts';
import { Link, START, anyDirection, dice, engine, loadMap } from './link.ts';

const EAST = { x: 1, y: 0 };
const STEP = engine.walk(EAST).x;

function play(link: Link, start = START) {
  link.motion = start;
  const sent: Point[] = [];
  const hero = new Prediction(engine, start, 0, 0, (seq, direction, rolls) => {
    sent.push(direction);
    link.send(seq, direction, rolls);
  });
  link.hear = (motion, tick) => hero.report(motion, tick, link.now);
  const seen = { at: hero.at(0), fastest: 0, sent };
  const hold = (direction: Point, duration: number) => {
    hero.hold(direction, link.now);
    link.run(duration, () => {
      const at = hero.at(link.now);
      seen.fastest = Math.max(seen.fastest, distance(at, seen.at) * TICK_MS);
      seen.at = at;
    });
  };
  return { hero, hold, seen };
}

const agrees = (at: Point, link: Link) =>
  assert.ok(distance(at, link.motion) < 0.01, `${JSON.stringify(at)} is not ${JSON.stringify(link.motion)}`);

test('the hero moves on the frame after a key press, at any lag', () => {
  for (const lag of [0, 150, 2000]) {
    const { hold, seen } = play(new Link(lag));
    hold(STILL, 137);
    hold(EAST, 16);
    assert.ok(Math.abs(seen.at.x - START.x - (STEP * 16) / TICK_MS) < 0.01);
  }
});

test('a held key is sent once', () => {
  const { hold, seen } = play(new Link(75));
  for (let repeat = 0; repeat < 30; repeat++) hold({ ...EAST }, 33);
  hold(STILL, 500);
  assert.deepEqual(seen.sent, [EAST, STILL]);
});

test('a tap shorter than a tick is one step', () => {
  const link = new Link(75);
  const { hold, seen } = play(link);
  hold(EAST, 5);
  hold(STILL, 1500);
  assert.equal(link.motion.x, START.x + STEP);
  agrees(seen.at, link);
});

test('a hero slips round a corner that is barely in the way, and is stopped by one met squarely', (t) => {
  loadMap('greenwood');
  t.after(() => loadMap('marketplace'));
  // Lone reeds fill the tile at 47, 15.
  const reeds = { middle: 47.5 * 256, foot: 16 * 256 };
  for (const [aside, passes] of [[190, true], [-150, true], [0, false], [60, false]] as const) {
    const link = new Link(75);
    const { hold, seen } = play(link, { ...START, x: reeds.middle + aside, y: reeds.foot + 200 });
    hold({ x: 0, y: -1 }, 700);
    hold(STILL, 1000);
    assert.equal(link.motion.y < reeds.foot - 256, passes, `${aside} aside`);
    assert.ok(Math.abs(link.motion.x - reeds.middle - aside) <= (passes ? 2 * STEP : 0));
    agrees(seen.at, link);
  }
});

test('over a steady link, turning and sliding along walls is never corrected', () => {
  for (const lag of [1, 20, 75, 300]) {
    const [link, random] = [new Link(lag), dice(lag)];
    const { hold, seen } = play(link);
    let hitWall = false;
    for (let turn = 0; turn < 60; turn++) {
      const before = seen.at;
      const direction = anyDirection(random);
      const duration = 120 + Math.floor(random() * 1200);
      hold(direction, duration);
      hitWall ||= distance(direction, STILL) > 0 && distance(before, seen.at) < (STEP * duration) / TICK_MS / 2;
    }
    hold(STILL, 2000);
    assert.ok(hitWall);
    assert.ok(seen.fastest <= STEP + 0.01, `${seen.fastest} units a tick at ${lag} ms`);
    agrees(seen.at, link);
  }
});

test('under jitter the hero never jumps, and comes to rest where the relay has it', () => {
  for (let seed = 1; seed <= 20; seed++) {
    const random = dice(seed);
    const link = new Link(75, 80, random);
    const { hold, seen } = play(link);
    for (let turn = 0; turn < 40; turn++) hold(anyDirection(random), 20 + Math.floor(random() * 600));
    hold(STILL, 2500);
    assert.ok(seen.fastest < 4 * STEP, `${seen.fastest} units a tick with seed ${seed}`);
    agrees(seen.at, link);
  }
});

test('a hero that the relay stops and teleports is shown there, and walks on from there', () => {
  const link = new Link(75);
  const { hold, seen } = play(link);
  hold({ x: 0, y: 1 }, 1200);
  link.force({ vx: 0, vy: 0 });
  hold({ x: 0, y: 1 }, 1500);
  agrees(seen.at, link);

  hold(STILL, 500);
  link.force({ x: START.x, y: START.y });
  hold(STILL, 130);
  agrees(seen.at, link);
  hold(EAST, 190);
  hold(STILL, 1500);
  assert.equal(link.motion.x, START.x + 4 * STEP);
  agrees(seen.at, link);
});

test('a hero that resumes in mid-walk is stopped, under the next seq', () => {
  const link = new Link(75);
  const { hold, seen } = play(link, { ...START, vx: STEP, seq: 41 });
  hold(STILL, 2000);
  assert.deepEqual([link.motion.seq, link.motion.vx], [42, 0]);
  agrees(seen.at, link);
});

const ROLL = engine.walk(EAST, 'roll').x * ROLL_TICKS;

test('a roll starts on the next frame, goes its length, and ends in what is held by then', () => {
  for (const lag of [1, 75, 300]) {
    const link = new Link(lag);
    const { hero, hold, seen } = play(link);
    hold(STILL, 137);
    hero.dodge(EAST, link.now);
    hold(STILL, 16);
    assert.ok(Math.abs(seen.at.x - START.x - (2 * STEP * 16) / TICK_MS) < 0.01);
    hold({ x: -1, y: 0 }, ROLL_TICKS * TICK_MS - 16);
    assert.equal(seen.at.x, START.x + ROLL);
    hold({ x: -1, y: 0 }, 90);
    hold(STILL, 2000);
    assert.deepEqual(seen.sent, [EAST, { x: -1, y: 0 }, STILL]);
    assert.equal(link.motion.x, START.x + ROLL - 2 * STEP);
    agrees(seen.at, link);
  }
});

test('over a steady link, rolls among turns are never corrected', () => {
  for (const lag of [1, 75, 300]) {
    const [link, random] = [new Link(lag), dice(lag)];
    const { hero, hold, seen } = play(link);
    for (let turn = 0; turn < 60; turn++) {
      if (turn % 2) hero.dodge({ x: random() - 0.5, y: random() - 0.5 }, link.now);
      hold(anyDirection(random), 120 + Math.floor(random() * 600));
    }
    hold(STILL, 2000);
    assert.ok(
      seen.fastest > 1.9 * STEP && seen.fastest <= 2 * STEP + 0.01,
      `${seen.fastest} units a tick at ${lag} ms`,
    );
    agrees(seen.at, link);
  }
});

test('a roll that the relay refuses is taken back', () => {
  const link = new Link(75);
  const { hero, hold, seen } = play(link);
  link.mayRoll = false;
  hero.dodge(EAST, link.now);
  hold(STILL, 2000);
  assert.equal(link.motion.x, START.x);
  agrees(seen.at, link);
});

test('a frame that comes long after a roll does not lengthen it', () => {
  const link = new Link(75);
  const { hero } = play(link);
  hero.dodge(EAST, 0);
  assert.equal(hero.at(1000).x, START.x + ROLL);
});

test('a slowed hero turns at the slowed pace', () => {
  const [link, random] = [new Link(75), dice(3)];
  const { hero, hold, seen } = play(link);
  link.gait = 'slowed';
  hero.slow(200, link.now);
  for (let turn = 0; turn < 20; turn++) hold(anyDirection(random), 120 + Math.floor(random() * 300));
  hold(STILL, 1500);
  assert.ok(Math.abs(seen.fastest - engine.walk(EAST, 'slowed').x) < 0.01, `${seen.fastest} units a tick`);
  agrees(seen.at, link);
});

/** Stands a hero at the upwind end of the Gale Spire's first wind. */
function inTheGale(t: TestContext, link: Link) {
  const kinds = ['door', 'key', 'switch', 'tide', 'wind', 'sand'];
  const fixtures = loadMap('stormpeak_dungeon').filter(({ type }) => kinds.includes(type));
  t.after(() => void loadMap('marketplace'));
  const wind = fixtures.find(({ type }) => type === 'wind');
  assert.ok(wind);
  const start = { ...START, x: (wind.x + 8) * 16, y: (wind.y + wind.height / 2) * 16 };
  const blow = (on: boolean) => {
    engine.setFixture(fixtures.indexOf(wind), on);
    link.force({});
  };
  return { start, blow, end: (wind.x + wind.width) * 16, ...play(link, start) };
}

test('wind carries a hero who stands still, to where the relay has it', (t) => {
  const link = new Link(75);
  const { start, end, blow, hold, seen } = inTheGale(t, link);
  hold(STILL, 1000);
  blow(true);
  hold(STILL, 1000);
  assert.ok(seen.at.x > start.x + 700 && distance(seen.at, link.motion) < 3 * STEP);
  hold(STILL, 4000);
  assert.deepEqual(seen.sent, []);
  assert.ok(link.motion.x >= end);
  agrees(seen.at, link);
});

test('walking and rolling against a wind that comes and goes, the hero never jumps', (t) => {
  const [link, random] = [new Link(75), dice(5)];
  const { hero, blow, hold, seen } = inTheGale(t, link);
  for (let turn = 0; turn < 40; turn++) {
    if (turn % 4 === 0) blow(turn % 8 === 0);
    if (turn % 10 === 9) hero.dodge({ x: -1, y: 0 }, link.now);
    hold(turn % 3 ? STILL : anyDirection(random), 150 + Math.floor(random() * 300));
  }
  hold(STILL, 2000);
  assert.ok(seen.fastest < 3 * STEP, `${seen.fastest} units a tick`);
  agrees(seen.at, link);
});
