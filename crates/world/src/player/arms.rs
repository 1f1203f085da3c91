//! What a player fights with: the weapon, the scroll and the companion.

use selda_protocol::{Blow, BlowStyle, Code, Effect, Event, Force, Perk, Refusal, Spell};

use super::{EARLY, Player, ROLL_TICKS};
use crate::{
    Aiming, Point, TILE,
    combat::Scene,
    geometry::{aim, degrees_between, vector},
    monster::Monster,
};

/// A swing within this many ticks of the last one's cooldown continues a combination.
const COMBO_TICKS: u32 = 8;
/// How far off a scroll of damage can fall, and where it falls when aimed at nothing.
const CAST_RANGE: u32 = 7 * TILE as u32;
const CAST_AHEAD: u16 = 3 * TILE;

#[derive(Default)]
pub struct Arms {
    /// With the ticks of lag that it arrived with.
    swing: Option<(Aiming, u32)>,
    cast: Option<Aiming>,
    swings_at: u32,
    casts_at: u32,
    aids_at: u32,
    combo: u8,
    /// Its next blow is doubled.
    pub riposte: bool,
}

impl Arms {
    pub fn lower(&mut self) {
        (self.swing, self.cast) = (None, None);
    }

    pub fn is_lowered(&self) -> bool {
        self.swing.is_none() && self.cast.is_none()
    }
}

/// The nearest monster that can be hit from a point, within a range.
fn nearest<'a>(monsters: &'a mut [Monster], from: Point, range: u32, scene: &Scene) -> Option<&'a mut Monster> {
    let distance =
        |monster: &Monster| from.distance(monster.body.at).saturating_sub(monster.species(scene.content).girth.into());
    let open = |monster: &&mut Monster| {
        monster.can_be_hit() && distance(monster) <= range && scene.map.is_clear(from, monster.body.at)
    };
    monsters.iter_mut().filter(open).min_by_key(|monster| distance(monster))
}

impl Player {
    pub fn queue_swing(&mut self, aiming: Aiming, tick: u32) {
        if self.body.hp > 0 && tick + EARLY >= self.arms.swings_at {
            self.arms.swing = Some((aiming, aiming.seen.map_or(0, |seen| tick.saturating_sub(seen))));
        }
    }

    pub fn queue_cast(&mut self, aiming: Aiming, tick: u32) -> Result<(), Refusal> {
        if self.sheet.scroll.is_none() {
            return Err(Code::NotOwned.because("You are not wearing a scroll."));
        }
        if self.body.hp == 0 || tick + EARLY < self.arms.casts_at {
            return Err(Code::NotReady.because("Your scroll is not ready."));
        }
        self.arms.cast = Some(aiming);
        Ok(())
    }

    /// Returns a spell that is for its friends too, with where it was read.
    pub fn fight(&mut self, monsters: &mut [Monster], scene: &mut Scene) -> Option<(Spell, Point)> {
        if self.body.hp == 0 || self.has_rolled_within(ROLL_TICKS, scene.tick) {
            return None;
        }
        if let Some((aiming, lag)) = self.arms.swing.take_if(|_| scene.tick >= self.arms.swings_at) {
            self.swing(aiming, lag, monsters, scene);
        }
        if let Some(spell) = self.sheet.companion.filter(|_| scene.tick >= self.arms.aids_at) {
            self.be_aided(spell, monsters, scene);
        }
        let aiming = self.arms.cast.take_if(|_| scene.tick >= self.arms.casts_at)?;
        self.cast(self.sheet.scroll?, aiming, monsters, scene)
    }

    /// Turns as it is aimed. Returns where the monster that it picked stands, if it picked one.
    fn take_aim(&mut self, aiming: Aiming, range: u32, monsters: &mut [Monster], scene: &Scene) -> Option<Point> {
        let (at, pointed) = (self.body.at, aim(aiming.direction));
        let chosen = aiming.target.and_then(|entity| monsters.get(entity as usize)).map(|monster| monster.body.at);
        let picked =
            chosen.or_else(|| Some(nearest(monsters, at, range, scene).filter(|_| pointed.is_none())?.body.at));
        self.facing = picked.and_then(|there| aim(at.offset_to(there))).or(pointed).unwrap_or(self.facing);
        picked
    }

    fn swing(&mut self, aiming: Aiming, lag: u32, monsters: &mut [Monster], scene: &mut Scene) {
        let (Blow { style, damage, reach, arc, cooldown }, at) = (self.sheet.blow, self.body.at);
        self.rest(scene.events);
        self.take_aim(aiming, reach.into(), monsters, scene);
        self.arms.combo = if scene.tick <= self.arms.swings_at + COMBO_TICKS { self.arms.combo % 3 + 1 } else { 1 };
        self.arms.swings_at = scene.tick + u32::from(cooldown);
        let finisher = style == BlowStyle::Slash && self.arms.combo == 3;
        let riposte = std::mem::take(&mut self.arms.riposte);
        scene.events.push(Event::Swing { entity: self.body.entity, aim: self.facing, finisher });
        if scene.map.is_safe(at) {
            return;
        }
        for monster in monsters.iter_mut().filter(|monster| monster.can_be_hit()) {
            let girth = u32::from(monster.species(scene.content).girth);
            let touches = |there: &Point| {
                let off_aim = degrees_between(vector(self.facing), at.offset_to(*there));
                let in_arc = finisher || at.distance(*there) <= girth || off_aim * 2.0 <= f32::from(arc);
                in_arc && at.distance(*there) <= u32::from(reach) + girth && scene.map.is_clear(at, *there)
            };
            let Some(there) = [monster.stood(scene.tick, lag), monster.body.at].into_iter().find(touches) else {
                continue;
            };
            let at_tip = style == BlowStyle::Thrust && at.distance(there) >= u32::from(reach) * 2 / 3;
            let furious = self.has(Perk::Fury) && self.body.hp * 2 <= self.sheet.look.max_hp;
            let blocked = style != BlowStyle::Thrust && monster.guards_against(at, scene.content);
            let factors = [(finisher, 180), (at_tip, 150), (furious, 150), (riposte, 200), (blocked, 25)];
            let factors = factors.into_iter().filter(|(applies, _)| *applies);
            let dealt = factors.fold(u32::from(scene.dice.vary(damage)), |dealt, (_, percent)| dealt * percent / 100);
            let dealt = dealt.clamp(1, u16::MAX.into()) as u16;
            let force = match (blocked, finisher || at_tip || riposte) {
                (true, _) => Force::Blocked,
                (_, true) => Force::Strong,
                _ => Force::Plain,
            };
            monster.hurt(self, dealt, force, scene);
            if style == BlowStyle::Smash {
                monster.stagger(&self.body, scene);
            }
            if self.has(Perk::Leech) {
                self.heal(dealt.div_ceil(20), scene.events);
            }
        }
    }

    fn cast(
        &mut self,
        spell: Spell,
        aiming: Aiming,
        monsters: &mut [Monster],
        scene: &mut Scene,
    ) -> Option<(Spell, Point)> {
        let (Spell { effect, power, reach, element, .. }, mut centre) = (spell, self.body.at);
        let cooldown = if self.has(Perk::Haste) { spell.cooldown / 2 } else { spell.cooldown };
        self.arms.casts_at = scene.tick + u32::from(cooldown);
        self.rest(scene.events);
        if effect == Effect::Damage {
            let picked = self.take_aim(aiming, CAST_RANGE, monsters, scene);
            let picked = picked.filter(|&there| centre.distance(there) <= CAST_RANGE + u32::from(TILE));
            centre = picked.unwrap_or(centre.towards(vector(self.facing), CAST_AHEAD.into()));
        }
        let entity = self.body.entity;
        scene.events.push(Event::Cast { entity, effect, element, x: centre.x, y: centre.y, reach, cooldown });
        if matches!(effect, Effect::Heal | Effect::Shield) {
            return Some((spell, centre));
        }
        for monster in monsters.iter_mut().filter(|monster| monster.can_be_hit()) {
            let (from, there) = (self.body.at, monster.body.at);
            let caught = centre.distance(there) <= u32::from(reach) + u32::from(monster.species(scene.content).girth);
            if !caught || scene.map.is_safe(from) || !scene.map.is_clear(from, there) {
                continue;
            }
            if effect == Effect::Damage {
                let damage = scene.dice.vary(power.saturating_add(self.sheet.blow.damage));
                monster.hurt(self, damage, Force::Strong, scene);
            } else {
                self.join_fight(scene.tick);
                monster.stun(entity, power, scene);
            }
        }
        None
    }

    /// Takes the good of a spell of healing or shielding.
    pub fn be_blessed(&mut self, spell: Spell, scene: &mut Scene) {
        match spell.effect {
            Effect::Shield if self.body.hp > 0 => self.shield(spell.power, scene),
            _ => self.heal(spell.power, scene.events),
        }
    }

    fn be_aided(&mut self, spell: Spell, monsters: &mut [Monster], scene: &mut Scene) {
        let (Spell { effect, power, .. }, entity) = (spell, self.body.entity);
        let unhurt = effect == Effect::Heal && self.body.hp == self.sheet.look.max_hp;
        if !self.has_just_swung(scene.tick)
            || !self.has_just_struck(scene.tick)
            || unhurt
            || scene.map.is_safe(self.body.at)
        {
            return;
        }
        if matches!(effect, Effect::Heal | Effect::Shield) {
            scene.events.push(Event::Aid { entity, effect, target: entity });
            self.be_blessed(spell, scene);
        } else {
            let foe = nearest(monsters, self.body.at, spell.reach.into(), scene);
            let Some(foe) = foe.filter(|foe| foe.prey().is_some()) else { return };
            scene.events.push(Event::Aid { entity, effect, target: foe.body.entity });
            if effect == Effect::Damage {
                foe.hurt(self, power, Force::Plain, scene)
            } else {
                foe.stun(entity, power, scene)
            }
        }
        self.arms.aids_at = scene.tick + u32::from(spell.cooldown);
    }

    /// What acts by itself does so only then, so that nobody earns by standing about.
    pub fn has_just_swung(&self, tick: u32) -> bool {
        self.arms.combo > 0 && tick < self.arms.swings_at + 5 * crate::TICKS_PER_SECOND
    }
}
