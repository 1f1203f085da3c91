//! The entries of the content files that clients are not shown whole.

use selda_protocol::{Blow, Bonus, Element, Perk, Rarity, Recipe, Selda, Skill, Slot, Spell};
use serde::Deserialize;

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Item {
    pub key: String,
    pub name: String,
    pub description: String,
    pub rarity: Rarity,
    pub slot: Option<Slot>,
    #[serde(default)]
    pub starter: bool,
    /// Every copy is bound to whoever gets it.
    #[serde(default)]
    pub bound: bool,
    /// It is not found in the world, but handed out, as at a season's end.
    #[serde(default)]
    pub awarded: bool,
    pub weapon: Option<Blow>,
    pub spell: Option<Spell>,
    pub perk: Option<Perk>,
    #[serde(default)]
    pub bonus: Bonus,
    #[serde(default)]
    pub heals: u16,
    /// What the hub pays while the world's budget is ample.
    pub value: Option<Selda>,
    /// What vendors charge.
    pub price: Option<Selda>,
    pub recipe: Option<Recipe>,
    /// What it takes to buy or craft it.
    #[serde(default)]
    pub renown: u32,
    /// Another item, whose pictures it borrows.
    art: Option<String>,
}

impl Item {
    pub fn art(&self) -> &str {
        self.art.as_ref().unwrap_or(&self.key)
    }

    pub fn is_mintable(&self) -> bool {
        self.slot.is_some() && !self.starter && !self.bound
    }
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Species {
    pub key: String,
    pub name: String,
    pub level: u8,
    pub max_hp: u16,
    /// Units per tick.
    pub speed: u16,
    /// How near a player must come to be attacked, in units; at 0 it only strikes back.
    pub notices: u16,
    /// How far its body extends, for blows.
    #[serde(default = "ordinary_girth")]
    pub girth: u16,
    /// It backs off from anyone nearer than this.
    #[serde(default)]
    pub keeps_away: u16,
    /// Blows from the front do a quarter of their damage, unless they are thrusts or it has just attacked.
    #[serde(default)]
    pub guards: bool,
    /// It cannot be hit until it notices someone.
    #[serde(default)]
    pub hides: bool,
    /// Others of its kind join its hunt.
    #[serde(default)]
    pub packs: bool,
    pub boss: Option<Boss>,
    /// Used in turn.
    pub attacks: Vec<Attack>,
    /// Ticks from its death until it is back, outside dungeons and arenas.
    #[serde(default = "ordinary_respawn")]
    pub respawn: u32,
    pub xp: u32,
    pub loot: Vec<Drop>,
    /// Another monster, whose pictures it borrows.
    art: Option<String>,
}

impl Species {
    pub fn art(&self) -> &str {
        self.art.as_ref().unwrap_or(&self.key)
    }
}

fn ordinary_girth() -> u16 {
    96
}

fn ordinary_respawn() -> u32 {
    500
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Boss {
    /// Paid to a player once a day.
    pub selda: Selda,
    pub renown: u32,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    pub form: Form,
    #[serde(default)]
    pub damage: u16,
    /// In units.
    pub reach: u16,
    /// Its meaning depends on the form.
    #[serde(default)]
    pub width: u16,
    #[serde(default = "one")]
    pub count: u8,
    /// Ticks of warning before it, and of standing open after it.
    pub windup: u16,
    pub rest: u16,
    pub element: Option<Element>,
    pub ailment: Option<Ailment>,
    pub summons: Option<String>,
    /// A boss uses it only in these.
    #[serde(default = "every_phase")]
    pub phases: Vec<u8>,
}

fn one() -> u8 {
    1
}

fn every_phase() -> Vec<u8> {
    vec![1, 2, 3]
}

impl Attack {
    /// How near its prey a monster comes to use it: well within its reach, so that one step is no escape.
    pub fn range(&self) -> u16 {
        self.reach / 4 * 3
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Form {
    /// A cone of `width` degrees.
    Swipe,
    /// All round it, sparing the inner `width` units.
    Nova,
    /// A nova that kills it.
    Burst,
    /// A line `width` units across, which it then runs along.
    Charge,
    /// `count` lines, `width` units across, spread all round.
    Beam,
    /// `count` circles of radius `width`, under players first.
    Rain,
    /// `count` bolts over `width` degrees.
    Volley,
    /// Raises up to `count` minions.
    Summon,
    /// Heals the monsters within its reach by `damage`.
    Mend,
    /// Jumps `width` units.
    Blink,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Ailment {
    Slow,
    Venom,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Resource {
    pub key: String,
    pub name: String,
    pub skill: Skill,
    pub reach: u16,
    /// Ticks of work; in fishing, how long a bite lasts.
    pub work: u16,
    /// The bites that it takes to land a fish.
    #[serde(default = "one")]
    pub pulls: u8,
    #[serde(default)]
    pub respawn: u32,
    pub xp: u32,
    pub loot: Vec<Drop>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Drop {
    pub item: String,
    pub percent: u8,
    /// The least and the most.
    pub quantity: (u8, u8),
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Levels {
    /// The XP at which each level starts.
    pub xp: Vec<u32>,
    pub per_level: Bonus,
}

impl Levels {
    pub fn level(&self, xp: u32) -> u8 {
        self.xp.partition_point(|&start| start <= xp) as u8
    }
}
