//! The Vault: its duels, records and seasons.

use uuid::Uuid;

use crate::Selda;

wire! {
    #[derive(Copy, Eq)]
    pub enum DuelAction { Trust, Betray, Run }

    /// From the lowest reputation to the highest.
    #[derive(Copy, Eq)]
    pub enum Faction { Magpies, Ferryfolk, Hearthsworn }

    #[derive(Copy, Eq)]
    pub enum DuelKind { Queue, Challenge, Arbiter }

    /// Why a duel left the season's ratings alone.
    #[derive(Copy, Eq)]
    pub enum Unrated { Arbiter, Challenge, Guest, Novice, Repeat }

    pub struct Duellist {
        pub name: String,
        pub is_cpu: bool,
        /// Null for the Arbiter.
        pub character: Option<DuelCharacter>,
    }

    pub struct DuelCharacter {
        pub id: Uuid,
        pub hero: String,
        pub primary_color: String,
        pub accent_color: String,
        pub faction: Faction,
    }

    /// A duel as it stands for one of its two players.
    pub struct Pairing {
        pub room_id: Uuid,
        pub kind: DuelKind,
        pub opponent: Duellist,
        /// The Arbiter's move, as the SHA-256 of `ROOM:ACTION:SALT` in hex.
        pub commitment: Option<String>,
        /// Your own choice, if you made it before reconnecting.
        pub chosen: Option<DuelAction>,
        pub duration_ms: u32,
    }

    #[derive(Copy)]
    pub struct DuelClock {
        pub room_id: Uuid,
        /// In seconds, rounded up.
        pub time_remaining: u32,
        pub remaining_ms: u32,
    }

    /// How a duel ended for one side. The totals are those after it, and the changes are what the limits let through.
    pub struct DuelSide {
        #[serde(flatten)]
        pub who: Duellist,
        /// Null for a forfeit.
        pub action: Option<DuelAction>,
        /// What the table gives.
        pub payoff: i8,
        pub vault_score: u32,
        pub score_change: i8,
        pub reputation: u8,
        pub reputation_change: i8,
        pub faction: Faction,
        pub streak: u32,
        pub rating_change: i32,
    }

    pub struct DuelResult {
        pub room_id: Uuid,
        pub you: DuelSide,
        pub opponent: DuelSide,
        pub unrated: Option<Unrated>,
        /// Opens the Arbiter's commitment.
        pub salt: Option<String>,
        /// In Unix seconds.
        pub ended_at: i64,
    }

    pub struct DuelChallenge {
        pub id: Uuid,
        pub from: String,
        pub to: String,
    }

    #[derive(Copy, Eq)]
    pub enum ChallengeEnd { Accepted, Declined, Withdrawn, Expired }

    /// `GET /api/vault/profiles/CHARACTER`. All of a player's characters share one record.
    pub struct VaultProfile {
        pub name: String,
        pub character: DuelCharacter,
        pub vault_score: u32,
        pub reputation: u8,
        pub duels: u32,
        pub streak: u32,
        pub best_streak: u32,
        /// In the open season.
        pub rating: i32,
        pub rated_duels: u32,
        /// The latest, newest first.
        pub history: Vec<DuelResult>,
    }

    /// `GET /api/vault`
    pub struct VaultBoard {
        pub factions: Vec<FactionInfo>,
        /// Your score for each action, in the order trust, betray, run, against each of theirs.
        pub payoffs: [[i8; 3]; 3],
        /// The level from which a wallet's duels are rated.
        pub rated_level: u8,
        pub season: Season,
        pub last_season: Option<Season>,
        /// The highest Vault scores of all time.
        pub scores: Vec<VaultRank>,
    }

    pub struct FactionInfo {
        pub key: Faction,
        pub name: String,
        pub motto: String,
        pub lore: String,
        /// The least and the most reputation.
        pub reputation: (u8, u8),
    }

    pub struct Season {
        pub number: u32,
        /// In Unix seconds.
        pub ends_at: i64,
        pub purse: Selda,
        /// The rated duels that earn the keepsake, and a claim on the purse.
        pub qualifying_duels: u32,
        pub leaders: Vec<VaultRank>,
    }

    pub struct VaultRank {
        pub name: String,
        pub faction: Faction,
        /// A season's rating, or a Vault score.
        pub points: i32,
        pub duels: u32,
        /// What was paid, or would be if the season ended now.
        pub prize: Selda,
    }
}

impl DuelAction {
    pub const ALL: [Self; 3] = [Self::Trust, Self::Betray, Self::Run];

    pub fn name(self) -> &'static str {
        ["trust", "betray", "run"][self as usize]
    }
}

impl Faction {
    pub const ALL: [Self; 3] = [Self::Magpies, Self::Ferryfolk, Self::Hearthsworn];

    pub fn key(self) -> &'static str {
        ["magpies", "ferryfolk", "hearthsworn"][self as usize]
    }
}

impl DuelResult {
    /// The same duel as the opponent saw it.
    pub fn turned(self) -> Self {
        Self { you: self.opponent, opponent: self.you, ..self }
    }
}
