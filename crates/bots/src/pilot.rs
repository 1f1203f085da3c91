//! A bot's hands: walking a route, stepping out of harm's way, and striking.

use selda_protocol::{Blow, Effect, Entity, FixtureKind, Request, Spell};
use selda_world::{BOLT_RADIUS, Gait, Point, TILE, covers};

use crate::{Chore, View, chores::Target};

/// It answers no warning that it has seen for fewer ticks than this: 300 ms, as a person on a fair link would.
pub const REACTION: u32 = 6;
/// How many ticks ahead it weighs a direction.
const FORESIGHT: u32 = 22;
const REPLANS_EVERY: u32 = 4;
/// Turned aside by warnings for this many ticks, it walks through them.
const PATIENCE: u32 = 100;
const STILL: (f32, f32) = (0.0, 0.0);
const COMPASS: [(f32, f32); 8] =
    [(1.0, 0.0), (1.0, 1.0), (0.0, 1.0), (-1.0, 1.0), (-1.0, 0.0), (-1.0, -1.0), (0.0, -1.0), (1.0, -1.0)];

pub struct Pilot {
    pub blow: Blow,
    pub scroll: Option<Spell>,
    pub max_hp: u16,
    /// What it wants sent.
    pub requests: Vec<Request>,
    /// A pilot that is not wary walks where it is going, whatever is about to happen there.
    pub wary: bool,
    /// Its last chore, and what it picked to do for that.
    pub(crate) chore: Option<Chore>,
    pub(crate) target: Option<Target>,
    /// For how many ticks it has been turned aside since it last stood where it wanted.
    kept_off: u32,
    seq: u64,
    held: (f32, f32),
    waypoint: Option<Point>,
}

/// The ticks until a threat or a bolt would first hit someone who holds a direction.
fn first_harm(view: &View, direction: (f32, f32)) -> Option<u32> {
    let (velocity, mut at) = (Gait::Walk.velocity(direction), view.own().at);
    (1..=FORESIGHT).find(|ahead| {
        let (before, tick) = (at, view.tick + ahead);
        at = view.map.step(at, velocity);
        let noticed = |since: &u32| since + REACTION <= view.tick;
        let struck = view.threats.iter().any(|(since, threat)| {
            noticed(since) && since + u32::from(threat.ticks) == tick && (covers(threat, at) || covers(threat, before))
        });
        let shot = view.bolts.iter().any(|(since, bolt)| {
            let flown = |from: u16, speed: i16| (i32::from(from) + i32::from(speed) * (tick - since) as i32) as u16;
            let there = Point { x: flown(bolt.x, bolt.vx), y: flown(bolt.y, bolt.vy) };
            tick - since <= bolt.ticks.into() && there.distance(at) <= BOLT_RADIUS + 30
        });
        let buried = view.map.fixtures.iter().zip(&view.changes).any(|(sand, rises)| {
            sand.kind == FixtureKind::Sand && !sand.on && *rises == Some(tick) && sand.rect.grown(80).contains(at)
        });
        struck || shot || buried
    })
}

impl Pilot {
    pub fn new(blow: Blow, scroll: Option<Spell>, max_hp: u16) -> Self {
        Self {
            blow,
            scroll,
            max_hp,
            requests: vec![],
            wary: true,
            chore: None,
            target: None,
            kept_off: 0,
            seq: 0,
            held: STILL,
            waypoint: None,
        }
    }

    /// Call on entering a room, where nothing is held any more.
    pub fn let_go(&mut self) {
        (self.held, self.waypoint, self.chore, self.target) = (STILL, None, None, None);
    }

    /// Holds the wanted direction if that is safe, else the safest; and rolls if nothing is.
    fn steer(&mut self, view: &View, wanted: (f32, f32)) {
        let mut direction = wanted;
        if self.wary && self.kept_off < PATIENCE && first_harm(view, wanted).is_some() {
            let choices = [STILL, self.held].into_iter().chain(COMPASS);
            let harms = choices.map(|choice| (first_harm(view, choice).unwrap_or(u32::MAX), choice));
            let (ticks, (dx, dy)) = harms.rev().max_by_key(|(ticks, _)| *ticks).unwrap_or((0, STILL));
            (direction, self.kept_off) = ((dx, dy), self.kept_off + u32::from(wanted != STILL));
            if ticks <= 4 && view.tick >= view.dodges_at {
                self.seq += 1;
                self.requests.push(Request::Dodge { seq: self.seq, dx, dy });
            }
        }
        let has_stalled = direction != STILL && view.own().velocity == Gait::Walk.velocity(STILL);
        if direction != self.held || has_stalled {
            (self.seq, self.held) = (self.seq + 1, direction);
            self.requests.push(Request::Move { seq: self.seq, dx: direction.0, dy: direction.1 });
        }
    }

    pub fn stand(&mut self, view: &View) {
        (self.waypoint, self.kept_off) = (None, 0);
        self.steer(view, STILL);
    }

    /// Walks towards a place from which a point is within reach, and says whether it is there.
    pub fn approach(&mut self, view: &View, goal: Point, reach: u16) -> bool {
        let at = view.own().at;
        if at.distance(goal) <= reach.into() {
            self.stand(view);
            return true;
        }
        self.walk(view, || match view.plan.fits(goal) {
            true => Some(goal),
            false => Some(view.plan.flood(at, u16::MAX - 1, None).approach(goal, reach)?.1),
        });
        false
    }

    fn walk(&mut self, view: &View, goal: impl FnOnce() -> Option<Point>) {
        let at = view.own().at;
        if view.tick.is_multiple_of(REPLANS_EVERY) || self.waypoint.is_none_or(|next| at.distance(next) < 64) {
            self.waypoint = goal().and_then(|goal| view.plan.route(at, goal, u16::MAX - 1));
        }
        let (dx, dy) = at.offset_to(self.waypoint.unwrap_or(at));
        // In sixteenths, so that a steady course is not sent afresh each tick.
        let part = |part: f32| (part / dx.hypot(dy).max(64.0) * 16.0).round() / 16.0;
        self.steer(view, (part(dx), part(dy)));
    }

    pub fn fight(&mut self, view: &View, monster: Entity) {
        let (me, foe) = (view.own(), &view.monsters[monster as usize]);
        let (distance, in_sight) = (me.at.distance(foe.at), view.map.is_clear(me.at, foe.at));
        let in_reach = in_sight && distance <= u32::from(self.blow.reach) + 80 && !view.map.is_safe(me.at);
        if in_reach {
            self.stand(view)
        } else {
            self.walk(view, || Some(foe.at))
        }
        if foe.hidden || !in_sight {
            return;
        }
        if distance <= u32::from(self.blow.reach + TILE / 2) && view.tick.is_multiple_of(2) {
            self.requests.push(Request::Attack { target: Some(monster), dx: None, dy: None, tick: Some(view.tick) });
        }
        let is_of_use = |spell: Spell| match spell.effect {
            Effect::Heal => me.hp + spell.power <= self.max_hp,
            _ => distance <= u32::from(3 * TILE),
        };
        if self.wary && view.tick > view.casts_at && view.tick.is_multiple_of(4) && self.scroll.is_some_and(is_of_use) {
            self.requests.push(Request::Scroll { target: Some(monster), dx: None, dy: None });
        }
    }

    pub fn needs_a_drink(&self, view: &View) -> bool {
        self.wary && view.tick > view.drinks_at && (1..self.max_hp * 2 / 5).contains(&view.own().hp)
    }
}
