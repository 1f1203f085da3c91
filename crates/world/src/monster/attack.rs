//! Each form of attack: what is shown while a monster winds up, and what happens when it lets go.

use selda_protocol::{Aim, Entity, Event, Shape, Threat};

use super::{Monster, State, TOP_SPEED};
use crate::{
    Point, TILE, Velocity,
    combat::Scene,
    content::{Attack, Form},
    dangers::{BOLT_RADIUS, Dangers},
    geometry::{aim, turned, vector},
};

/// How far from their mark the extra drops of a rain fall.
const SCATTER: u32 = 4 * TILE as u32;
/// How much of each bolt's path is marked beforehand: the part that it flies too soon to be seen and avoided.
const MUZZLE: u16 = 3 * TILE;

/// `count` directions spread evenly over an arc, the middle of which is the aim.
fn fan(aim: Aim, count: u8, arc: u16) -> impl Iterator<Item = (f32, f32)> {
    let apart = f32::from(arc) / f32::from(count);
    let first = if arc < 360 { apart * f32::from(count - 1) / -2.0 } else { 0.0 };
    (0..count).map(move |number| turned(vector(aim), first + apart * f32::from(number)))
}

/// A random place that could be walked to in a straight line, or the point itself.
fn somewhere_near(at: Point, distance: u16, scene: &mut Scene) -> Point {
    let mut tries = (0..6).map(|_| at.towards(scene.dice.direction(), distance.into()));
    tries.find(|&to| scene.map.fits(to) && scene.map.is_walkable(at, to) && !scene.map.is_safe(to)).unwrap_or(at)
}

impl Monster {
    /// It goes through the attacks of its phase in order.
    pub(super) fn next_attack<'a>(&self, scene: &Scene<'a>) -> (usize, &'a Attack) {
        let attacks = self.species(scene.content).attacks.iter().enumerate();
        let mut attacks = attacks.filter(|(_, attack)| attack.phases.contains(&self.phase));
        attacks.nth(self.turn % attacks.clone().count()).expect("each phase has an attack")
    }

    pub(super) fn wind_up(
        &mut self,
        prey: Entity,
        target: Point,
        quarry: impl Iterator<Item = Point>,
        dangers: &mut Dangers,
        scene: &mut Scene,
    ) {
        let ((number, attack), at, by, facing) = (self.next_attack(scene), self.body.at, self.body.entity, self.facing);
        let &Attack { reach, width, windup: ticks, element, count, .. } = attack;
        self.body.steer(Velocity::STILL);
        self.state = State::WindingUp { prey, aim: facing, until: scene.tick + u32::from(ticks) };
        self.winding = number;
        scene.events.push(Event::Windup { entity: by, aim: facing, ticks });
        let mark =
            |shape, Point { x, y }, aim, reach, width| Threat { by, shape, x, y, aim, reach, width, ticks, element };
        let line = |direction, reach: u16, width| {
            let is_open = |&far: &u16| scene.map.is_clear(at, at.towards(direction, far.into()));
            let reach = (0..=reach).step_by(64).take_while(is_open).last().unwrap_or(0);
            mark(Shape::Line, at, aim(direction).unwrap_or(facing), reach, width)
        };
        let marks = match attack.form {
            Form::Swipe => vec![mark(Shape::Cone, at, facing, reach, width)],
            Form::Nova | Form::Burst => vec![mark(Shape::Ring, at, facing, reach, width)],
            Form::Charge => vec![line(vector(facing), reach, width)],
            Form::Beam => fan(facing, count, 360).map(|way| line(way, reach, width)).collect(),
            Form::Volley => fan(facing, count, width).map(|way| line(way, MUZZLE, 2 * BOLT_RADIUS as u16)).collect(),
            Form::Rain => {
                let others = quarry.filter(|&other| other != target && at.distance(other) <= reach.into());
                let scattered = std::iter::repeat_with(|| {
                    let distance = u32::from(width) * 2 + scene.dice.below(SCATTER);
                    target.towards(scene.dice.direction(), distance as f32)
                });
                let drops = [target].into_iter().chain(others).chain(scattered).take(count.into());
                drops.map(|drop| mark(Shape::Ring, drop, facing, width, 0)).collect()
            }
            Form::Summon | Form::Mend | Form::Blink => vec![],
        };
        marks.into_iter().for_each(|threat| dangers.threaten(threat, attack, scene));
    }
}

pub(super) fn release(
    monsters: &mut [Monster],
    number: usize,
    prey: Entity,
    aim: Aim,
    dangers: &mut Dangers,
    scene: &mut Scene,
) {
    let monster = &mut monsters[number];
    let (attack, at, entity) =
        (&monster.species(scene.content).attacks[monster.winding], monster.body.at, monster.body.entity);
    let slide = if attack.form == Form::Charge { u32::from(attack.reach.div_ceil(TOP_SPEED)) } else { 0 };
    let slides_until = scene.tick + slide;
    monster.state = State::Spent { prey, slides_until, until: slides_until + u32::from(attack.rest) };
    monster.turn += 1;
    scene.events.push(Event::Swing { entity, aim, finisher: false });
    match attack.form {
        Form::Swipe | Form::Nova | Form::Beam | Form::Rain => {}
        Form::Charge => monster.body.steer(Velocity::along(vector(aim), TOP_SPEED)),
        Form::Burst => monster.body.set_hp(0, scene.events),
        Form::Blink => monster.body.teleport(somewhere_near(at, attack.width, scene)),
        Form::Volley => {
            fan(aim, attack.count, attack.width).for_each(|way| dangers.fire(entity, at, way, attack, scene))
        }
        Form::Summon => {
            let waiting = |minion: &&mut Monster| {
                let is_called = Some(&minion.species(scene.content).key) == attack.summons.as_ref();
                is_called && minion.master == Some(entity) && matches!(minion.state, State::Dead { .. })
            };
            for minion in monsters.iter_mut().filter(waiting).take(attack.count.into()).collect::<Vec<_>>() {
                let place = somewhere_near(at, 2 * TILE, scene);
                minion.summon(place, prey, scene);
            }
        }
        Form::Mend => {
            let tended = |other: &&mut Monster| other.body.hp > 0 && other.body.at.distance(at) <= attack.reach.into();
            for other in monsters.iter_mut().filter(tended) {
                let amount = if other.body.entity == entity { attack.damage / 3 } else { attack.damage };
                other.body.set_hp(other.body.hp.saturating_add(amount).min(other.max_hp), scene.events);
            }
        }
    }
}
