//! The answers of the HTTP API, other than the market's.

use crate::{Rarity, Selda, Slot};

wire! {
    /// `GET /api/config`
    pub struct PublicConfig {
        pub cluster: String,
        pub rpc_url: String,
        pub program_id: String,
        pub selda_mint: String,
        pub collection: Option<String>,
        /// Whether `faucet` works, and so whether the development wallet is offered.
        pub faucet: bool,
        /// The Bazaar's share of a sale, in hundredths of a percent.
        pub bazaar_fee_bps: u16,
    }

    /// `GET /api/players/by-wallet/ADDRESS` answers `{ player }`.
    pub struct PlayerProfile {
        pub wallet: String,
        pub username: Option<String>,
        pub vault_score: Option<u32>,
        pub reputation: Option<u32>,
        pub faction: Option<String>,
        pub is_online: bool,
    }

    /// `GET /api/content`
    pub struct Catalog {
        pub areas: Vec<AreaInfo>,
        pub items: Vec<ItemInfo>,
        pub heroes: Vec<HeroInfo>,
        pub monsters: Vec<MonsterInfo>,
        pub nodes: Vec<NodeInfo>,
        pub quests: Vec<String>,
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
    }

    /// A weapon's or a monster's attack.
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
    pub enum BlowStyle { Slash, Thrust, Smash }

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
        pub blow: Blow,
    }

    pub struct NodeInfo {
        pub key: String,
        pub name: String,
        /// How near a player must stand, in units.
        pub reach: u16,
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
