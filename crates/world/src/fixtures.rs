//! A dungeon's moving parts: doors and what opens them, tides, wind and sand.

use selda_protocol::{Event, FixtureKind, FixtureView};

use crate::{Fixture, Map, Point, TILE};

/// How near its bearer a key opens its door.
const KEY_REACH: u16 = TILE * 3 / 2;

/// For each fixture, the tick at which it will change by itself.
pub struct Clockwork(Vec<Option<u32>>);

fn ticks_until(change: Option<u32>, tick: u32) -> u16 {
    change.map_or(0, |at| at.saturating_sub(tick) as u16)
}

fn parts<'a>(map: &'a Map, door: &'a Fixture, kind: FixtureKind) -> impl Iterator<Item = &'a Fixture> {
    map.fixtures.iter().filter(move |part| part.kind == kind && part.group == door.group)
}

impl Clockwork {
    pub fn new(map: &Map) -> Self {
        Self(vec![None; map.fixtures.len()])
    }

    /// Says whether anything changed. `feet` are the standing players'; `guarded` says whether a group has a monster left.
    pub fn step(
        &mut self,
        map: &mut Map,
        tick: u32,
        feet: impl Iterator<Item = Point> + Clone,
        guarded: impl Fn(&str) -> bool,
        events: &mut Vec<Event>,
    ) -> bool {
        let mut changed = false;
        for (number, change) in self.0.iter_mut().enumerate() {
            let fixture = &map.fixtures[number];
            let trodden = |reach| feet.clone().any(|at| fixture.rect.grown(reach).contains(at));
            let (period, group) = (u32::from(fixture.period), &fixture.group);
            let opened = || map.fixtures.iter().any(|it| it.kind == FixtureKind::Door && it.group == *group && !it.on);
            let next = match fixture.kind {
                FixtureKind::Key => (fixture.on && !trodden(0), None),
                FixtureKind::Switch if trodden(0) || opened() => (true, None),
                FixtureKind::Switch if !fixture.on || period == 0 => (fixture.on, None),
                FixtureKind::Switch => Some(change.unwrap_or(tick + period))
                    .filter(|&pops_at| tick < pops_at)
                    .map_or((false, None), |pops_at| (true, Some(pops_at))),
                FixtureKind::Door => {
                    let keys = || parts(map, fixture, FixtureKind::Key);
                    let unlocked = keys().all(|key| !key.on) && (keys().next().is_none() || trodden(KEY_REACH));
                    let pressed = parts(map, fixture, FixtureKind::Switch).all(|switch| switch.on);
                    (fixture.on && !(unlocked && pressed && !guarded(group)), None)
                }
                FixtureKind::Tide | FixtureKind::Wind | FixtureKind::Sand => {
                    let (into, half) = ((tick + u32::from(fixture.phase)) % period, period / 2);
                    (into < half, Some(tick + if into < half { half } else { period } - into))
                }
            };
            if next != (fixture.on, *change) {
                let on;
                (on, *change) = next;
                map.set_fixture(number, on);
                events.push(Event::Fixture { fixture: number as u32, on, ticks: ticks_until(*change, tick) });
                changed = true;
            }
        }
        changed
    }

    pub fn views(&self, map: &Map, tick: u32) -> Vec<FixtureView> {
        let view = |(number, fixture): (usize, &Fixture)| FixtureView {
            fixture: number as u32,
            kind: fixture.kind,
            x: fixture.rect.from.x,
            y: fixture.rect.from.y,
            width: fixture.rect.to.x - fixture.rect.from.x,
            height: fixture.rect.to.y - fixture.rect.from.y,
            dx: fixture.push.x,
            dy: fixture.push.y,
            locked: fixture.kind == FixtureKind::Door && parts(map, fixture, FixtureKind::Key).next().is_some(),
            on: fixture.on,
            ticks: ticks_until(self.0[number], tick),
        };
        map.fixtures.iter().enumerate().map(view).collect()
    }
}
