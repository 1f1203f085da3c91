// What a room keeps of monsters' attacks, and when it lets them go.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import type { Event, Snapshot, Threat } from '../src/generated/protocol.ts';
import type { Area } from '../src/sim/area.ts';
import { flight, ripeness } from '../src/sim/dangers.ts';
import { onEvents } from '../src/sim/events.ts';
import { Room } from '../src/sim/room.ts';
import { spots } from '../src/world/threat-shapes.ts';
import { START, engine } from './link.ts';

const OWN = 9;
const THREAT: Threat = {
  by: 0,
  shape: 'ring',
  x: 3200,
  y: 3200,
  aim: [64, 0],
  reach: 3200,
  width: 900,
  ticks: 20,
  element: null,
};

function open() {
  const bytes = readFileSync(new URL('../../content/maps/marketplace.json', import.meta.url));
  const monsters = [0, 1].map((entity) => ({
    ...START,
    entity,
    key: 'capling',
    hp: 9,
    maxHp: 9,
    phase: 1,
    hidden: false,
  }));
  const players = [{ ...START, entity: OWN, id: 'me', hp: 9 }];
  const threats = [THREAT, { ...THREAT, by: 1 }];
  const snapshot = { you: 'me', tick: 0, players, monsters, threats, nodes: [], fixtures: [], bolts: [], others: 0 };
  const room = new Room(engine, { bytes } as unknown as Area, snapshot as unknown as Snapshot, 0, () => undefined);
  const tell = (now: number, ...events: Event[]) => room.apply({ tick: now / 50, motions: [], events }, now);
  return { room, tell };
}

test("a monster's marks go when it strikes, dies or is stunned, and another's stay", () => {
  const endings: Event[] = [
    { swing: { entity: 0, aim: [64, 0], finisher: false } },
    { hit: { entity: 0, by: OWN, damage: 9, hp: 0, force: 'plain' } },
    { health: { entity: 0, hp: 0 } },
    { status: { entity: 0, status: 'stunned', ticks: 10 } },
  ];
  for (const ending of endings) {
    const { room, tell } = open();
    tell(50, { hit: { entity: 0, by: OWN, damage: 1, hp: 8, force: 'plain' } });
    assert.equal(room.dangers.threats.length, 2);
    tell(100, ending);
    assert.deepEqual(
      room.dangers.threats.map(({ by }) => by),
      [1],
    );
    assert.equal(room.struck.length, 'swing' in ending ? 1 : 0);
    tell(2000);
    assert.deepEqual(room.dangers.threats, []);
  }
});

test("the relay's word of the own hero's roll sets its cooldown, and is not shown a second time", (t) => {
  const { room, tell } = open();
  const heard: number[] = [];
  t.after(onEvents({ dodge: ({ entity }) => heard.push(entity) }));
  room.plight.cooldowns.dodge.value = { from: 100, to: 1300 };
  tell(250, { dodge: { entity: OWN, cooldown: 12 } }, { dodge: { entity: 8, cooldown: 24 } });
  assert.deepEqual(room.plight.cooldowns.dodge.value, { from: 100, to: 700 });
  assert.deepEqual(heard, [8]);
});

test('a mark is full when stepping out would come too late, and lag never takes most of its warning', () => {
  const mark = { ...THREAT, began: 0 };
  assert.deepEqual(
    [0, 500, 1000].map((now) => ripeness(mark, now, 0)),
    [0, 0.5, 1],
  );
  assert.deepEqual(
    [425, 850].map((now) => ripeness(mark, now, 150)),
    [0.5, 1],
  );
  assert.equal(ripeness(mark, 350, 5000), 0.5);
});

test('a bolt leaves its monster, catches up by the lag, and ends where the relay ends it', () => {
  const bolt = { bolt: 1, x: 1000, y: 0, vx: 76, vy: 0, ticks: 20, element: null, began: 0 };
  assert.deepEqual(
    [0, 500, 850, 851].map((now) => flight(bolt, now, 150)?.x),
    [1000, 1000 + 13 * 76, 1000 + 20 * 76, undefined],
  );
});

test("a ring's blasts leave its safe middle alone", () => {
  const blasts = spots(THREAT).map(({ x, y }) => Math.hypot(x * 16 - THREAT.x, y * 16 - THREAT.y));
  assert.ok(blasts.length > 20 && blasts.length < 100);
  assert.ok(blasts.every((out) => out > THREAT.width && out < THREAT.reach));
});
