//! The content, as `GET /api/content` describes it.

use crate::{Element, QuestInfo, Rarity, Selda, Slot, Stack};

wire! {
    pub struct Catalog {
        pub areas: Vec<AreaInfo>,
        pub items: Vec<ItemInfo>,
        pub heroes: Vec<HeroInfo>,
        pub monsters: Vec<MonsterInfo>,
        pub nodes: Vec<NodeInfo>,
        pub npcs: Vec<NpcInfo>,
        pub quests: Vec<QuestInfo>,
        /// Each NPC and landmark, and one place in each area for each kind of monster and node.
        pub marks: Vec<Mark>,
        /// The XP at which each level starts, from level 1.
        pub levels: Vec<u32>,
    }

    #[derive(Copy)]
    pub enum AreaKind {
        /// One room for everyone, without combat.
        Hub,
        /// A world's town: like the hub, one room without combat.
        Plaza,
        /// Rooms of five.
        Field,
        /// Rooms of five, entered by a gate.
        Interior,
        /// A party's own room, of several chambers.
        Dungeon,
        /// A party's own room, with a boss.
        Arena,
        /// The inside of a home: rooms of five for each plot.
        Home,
    }

    /// Its Tiled map is at `/content/maps/KEY.json`.
    #[serde(deny_unknown_fields)]
    pub struct AreaInfo {
        pub key: String,
        pub name: String,
        pub kind: AreaKind,
        /// The key of its world's field.
        pub world: Option<String>,
        /// The level that it is made for.
        pub level: Option<u8>,
        /// The quest that opens it.
        pub after: Option<String>,
    }

    pub struct ItemInfo {
        pub key: String,
        pub name: String,
        pub description: String,
        /// Null for what stacks.
        pub slot: Option<Slot>,
        pub rarity: Rarity,
        pub mintable: bool,
        /// A starting weapon.
        pub starter: bool,
        pub weapon: Option<Blow>,
        pub bonus: Bonus,
        /// Health restored by `item:use`.
        pub heals: u16,
        /// The most that the hub pays for one.
        pub value: Option<Selda>,
        /// What a scroll does when read, or a companion does by itself.
        pub spell: Option<Spell>,
        pub perk: Option<Perk>,
        pub recipe: Option<Recipe>,
        /// The renown that buying or crafting it takes.
        pub renown: u32,
        /// The monsters and nodes that drop it.
        pub sources: Vec<String>,
        /// The key that its pictures go by.
        pub art: String,
    }

    #[derive(Copy)]
    #[serde(deny_unknown_fields)]
    pub struct Spell {
        pub effect: Effect,
        /// Health, or for `control`, ticks.
        pub power: u16,
        /// A radius, in units.
        pub reach: u16,
        pub cooldown: u16,
        pub element: Option<Element>,
    }

    #[derive(Copy)]
    pub enum Effect { Damage, Heal, Shield, Control }

    /// How a relic bends the rules.
    #[derive(Copy)]
    pub enum Perk {
        /// While its wearer fights back, a monster takes the damage that it deals.
        Thorns,
        /// Each blow heals a twentieth of its damage.
        Leech,
        /// Dodges come twice as often, and the first blow after one is doubled.
        Nimble,
        /// Scrolls come twice as often.
        Haste,
        /// Blows are half as hard again below half health.
        Fury,
        /// Work takes half as long, and fish bite for twice as long.
        Angler,
    }

    #[serde(deny_unknown_fields)]
    pub struct Recipe {
        pub needs: Vec<Stack>,
        pub fee: Selda,
    }

    /// A weapon's attack.
    #[derive(Copy)]
    #[serde(deny_unknown_fields)]
    pub struct Blow {
        pub style: BlowStyle,
        pub damage: u16,
        /// In units, 256 to a tile.
        pub reach: u16,
        /// In degrees.
        pub arc: u16,
        /// In ticks.
        pub cooldown: u16,
    }

    #[derive(Copy)]
    pub enum BlowStyle {
        /// Every third swing in a row is a hard one, all round.
        Slash,
        /// Goes through a guard, and is hardest at the tip.
        Thrust,
        /// Knocks a monster back, and out of its attack.
        Smash,
    }

    #[derive(Copy, Default)]
    #[serde(default, deny_unknown_fields)]
    pub struct Bonus {
        pub damage: u16,
        pub max_hp: u16,
    }

    #[serde(deny_unknown_fields)]
    pub struct HeroInfo {
        pub key: String,
        pub name: String,
        pub description: String,
        pub max_hp: u16,
        /// Added to each blow.
        pub damage: u16,
    }

    pub struct MonsterInfo {
        pub key: String,
        pub name: String,
        pub level: u8,
        pub max_hp: u16,
        pub boss: bool,
        /// The key that its pictures go by.
        pub art: String,
    }

    pub struct NodeInfo {
        pub key: String,
        pub name: String,
        pub skill: Skill,
        /// How near a player must stand, in units.
        pub reach: u16,
    }

    #[derive(Copy)]
    pub enum Skill { Chop, Mine, Fish, Open }

    #[serde(deny_unknown_fields)]
    pub struct NpcInfo {
        pub key: String,
        pub name: String,
        pub greeting: String,
        /// What it sells.
        #[serde(default)]
        pub wares: Vec<String>,
        #[serde(default)]
        pub crafts: bool,
    }

    pub struct Mark {
        pub key: String,
        pub name: String,
        pub area: String,
        pub x: u16,
        pub y: u16,
        pub secret: bool,
    }
}

impl AreaKind {
    /// Whether everyone there is in one room, without a cap or combat.
    pub fn is_shared(self) -> bool {
        matches!(self, Self::Hub | Self::Plaza)
    }

    /// Whether each party gets a room of its own.
    pub fn is_instance(self) -> bool {
        matches!(self, Self::Dungeon | Self::Arena)
    }
}
