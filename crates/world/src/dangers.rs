//! Monsters' attacks on their way: marked ground that is about to be struck, and bolts in flight.

use selda_protocol::{Bolt, Entity, Event, Force, Perk, Shape, Threat};

use crate::{
    Point, Velocity,
    combat::Scene,
    content::{Ailment, Attack, Form},
    geometry::{degrees_between, vector},
    monster::Monster,
    player::Player,
};

/// Units a tick: a little faster than a player walks.
const BOLT_SPEED: u16 = 76;
/// How near its centre a bolt hits.
pub const BOLT_RADIUS: u32 = 100;

/// Whether someone standing at a point is struck. The marked ground is exact: only the feet count.
pub fn covers(threat: &Threat, at: Point) -> bool {
    let origin = Point { x: threat.x, y: threat.y };
    let (distance, width) = (origin.distance(at) as f32, f32::from(threat.width));
    let (off_aim, reach) = (degrees_between(vector(threat.aim), origin.offset_to(at)), f32::from(threat.reach));
    match threat.shape {
        Shape::Cone => distance <= reach && off_aim * 2.0 <= width,
        Shape::Ring => (width..=reach).contains(&distance),
        Shape::Line => {
            let (across, along) = off_aim.to_radians().sin_cos();
            (0.0..=reach).contains(&(along * distance)) && across * distance * 2.0 <= width
        }
    }
}

#[derive(Clone, Copy)]
struct Harm {
    by: Entity,
    damage: u16,
    ailment: Option<Ailment>,
}

impl Harm {
    fn of(by: Entity, attack: &Attack) -> Self {
        Self { by, damage: attack.damage, ailment: attack.ailment }
    }

    /// False if the player rolled through it.
    fn befall(self, player: &mut Player, monsters: &mut [Monster], scene: &mut Scene) -> bool {
        if player.evades(scene.tick) {
            return false;
        }
        let damage = scene.dice.vary(self.damage);
        player.hurt(self.by, damage, self.ailment, scene);
        if player.sheet.perk == Some(Perk::Thorns) && player.has_just_swung(scene.tick) {
            monsters[self.by as usize].hurt(player, damage, Force::Plain, scene);
        }
        true
    }
}

/// In both, `ticks` counts down.
#[derive(Default)]
pub struct Dangers {
    /// The marks of a volley do no harm themselves.
    threats: Vec<(Threat, Option<Harm>)>,
    bolts: Vec<(Bolt, Harm)>,
    fired: u32,
}

impl Dangers {
    pub fn threats(&self) -> Vec<Threat> {
        self.threats.iter().map(|(threat, _)| *threat).collect()
    }

    pub fn bolts(&self) -> Vec<Bolt> {
        self.bolts.iter().map(|(bolt, _)| *bolt).collect()
    }

    pub fn threaten(&mut self, threat: Threat, attack: &Attack, scene: &mut Scene) {
        scene.events.push(Event::Threat(threat));
        self.threats.push((threat, (attack.form != Form::Volley).then(|| Harm::of(threat.by, attack))));
    }

    pub fn fire(&mut self, by: Entity, from: Point, direction: (f32, f32), attack: &Attack, scene: &mut Scene) {
        let Velocity { x: vx, y: vy } = Velocity::along(direction, BOLT_SPEED);
        let after = |ticks: u16| from.towards(direction, f32::from(ticks * BOLT_SPEED));
        let flies = |&ticks: &u16| scene.map.is_clear(after(ticks - 1), after(ticks + 1));
        let ticks = (1..=attack.reach / BOLT_SPEED).take_while(flies).count() as u16;
        self.fired += 1;
        let bolt = Bolt { bolt: self.fired, x: from.x, y: from.y, vx, vy, ticks, element: attack.element };
        scene.events.push(Event::Bolt(bolt));
        self.bolts.push((bolt, Harm::of(by, attack)));
    }

    pub fn step(&mut self, players: &mut [Option<Player>], monsters: &mut [Monster], scene: &mut Scene) {
        self.threats.retain(|(threat, _)| monsters[threat.by as usize].is_winding_up());
        self.threats.iter_mut().for_each(|(threat, _)| threat.ticks = threat.ticks.saturating_sub(1));
        let landed: Vec<_> = self.threats.extract_if(.., |(threat, _)| threat.ticks == 0).collect();
        for player in players.iter_mut().flatten() {
            let at = player.body.at;
            if player.body.hp == 0 || scene.map.is_safe(at) {
                continue;
            }
            // Where the marks of one attack overlap, it still hurts once.
            for one_attack in landed.chunk_by(|(a, _), (b, _)| a.by == b.by) {
                let strikes = |(threat, _): &&(Threat, Option<Harm>)| covers(threat, at);
                let Some((_, Some(harm))) = one_attack.iter().find(strikes) else { continue };
                if !harm.befall(player, monsters, scene) {
                    scene.events.push(Event::Evade { entity: player.body.entity });
                }
            }
        }
        self.bolts.retain_mut(|(bolt, harm)| {
            let Some(ticks) = bolt.ticks.checked_sub(1) else { return false };
            let at = Point { x: bolt.x.saturating_add_signed(bolt.vx), y: bolt.y.saturating_add_signed(bolt.vy) };
            (bolt.x, bolt.y, bolt.ticks) = (at.x, at.y, ticks);
            let touched = |player: &&mut Player| player.body.hp > 0 && player.body.at.distance(at) <= BOLT_RADIUS;
            let mut touched = players.iter_mut().flatten().filter(touched);
            let hit = !scene.map.is_safe(at) && touched.any(|player| harm.befall(player, monsters, scene));
            if hit {
                scene.events.push(Event::BoltEnd { bolt: bolt.bolt });
            }
            !hit
        });
    }
}
