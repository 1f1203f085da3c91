//! A character and what it carries.

use std::collections::BTreeMap;

use uuid::Uuid;

use crate::Journal;

wire! {
    #[derive(Default)]
    pub struct Character {
        pub id: Uuid,
        pub name: String,
        pub hero: String,
        pub primary_color: String,
        pub accent_color: String,
        /// The bound weapon that it falls back on.
        pub starting_weapon: String,
        pub weapon: String,
        pub scroll: Option<String>,
        pub relic: Option<String>,
        pub skin: Option<String>,
        pub companion: Option<String>,
        pub level: u8,
        pub xp: u32,
        pub hp: u16,
        pub max_hp: u16,
        pub renown: u32,
        /// The player's, in the Vault.
        pub reputation: u8,
        pub land_plots: u32,
        pub area: String,
        /// Finished quests by their keys, `seen/LANDMARK`, and until midnight UTC, `today/BOUNTY` and `today/AREA/NODE`.
        pub quest_flags: BTreeMap<String, bool>,
        pub journal: Journal,
        pub inventory: Vec<Carried>,
    }

    /// A stack, one piece of gear, or an item NFT in the player's wallet.
    pub struct Carried {
        pub item: String,
        pub quantity: u32,
        pub bound: bool,
        pub equipped: bool,
        /// Set for a piece of gear.
        pub id: Option<Uuid>,
        /// Set for an NFT.
        pub mint: Option<String>,
        /// A voucher is out for this piece; it is locked until it is minted or the voucher has expired.
        pub minting: bool,
    }

    pub struct Stack {
        pub item: String,
        pub quantity: u32,
    }

    /// Fields left out keep their value, or take a default in a new character.
    #[derive(Default)]
    #[cfg_attr(feature = "typescript", ts(optional_fields))]
    pub struct CharacterEdit {
        pub id: Option<Uuid>,
        pub name: Option<String>,
        pub hero: Option<String>,
        pub primary_color: Option<String>,
        pub accent_color: Option<String>,
        /// One of the starting weapons.
        pub weapon: Option<String>,
    }

    #[derive(Copy, Eq, Hash)]
    pub enum Slot { Weapon, Scroll, Relic, Skin, Companion }

    #[derive(Copy, Eq, PartialOrd, Ord)]
    pub enum Rarity { Common, Uncommon, Rare, Epic, Legendary }
}

impl Slot {
    pub fn name(self) -> &'static str {
        ["weapon", "scroll", "relic", "skin", "companion"][self as usize]
    }
}

impl Rarity {
    /// The inverse of `rarity as u8`, which is what the chain stores.
    pub fn from_rank(rank: u8) -> Option<Self> {
        [Self::Common, Self::Uncommon, Self::Rare, Self::Epic, Self::Legendary].get(usize::from(rank)).copied()
    }
}
