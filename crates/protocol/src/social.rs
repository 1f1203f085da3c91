//! Between players: friends, emotes, reports, face-to-face trade and the leaderboards.

use uuid::Uuid;

use crate::Selda;

wire! {
    /// One player's side of what stands between two, whichever characters they use.
    #[derive(Copy)]
    pub enum Tie { Friend, Sent, Received, Blocked }

    pub struct Contact {
        /// The character that a friend is playing, or else the one through which the tie was made.
        pub name: String,
        pub level: u8,
        pub tie: Tie,
        /// Where a friend is. Null while they are offline, and for anyone who is not a friend.
        pub area: Option<String>,
    }

    #[derive(Copy)]
    pub enum Emote { Wave, Laugh, Love, Cheer, Yes, No, Alert, Think, Cry, Angry, Sleep, Dance }

    #[derive(Copy)]
    pub enum Offence { Abuse, Spam, Scam, Cheating, Name }

    /// `item` is a piece's id, or an item key for any copy.
    #[cfg_attr(feature = "typescript", ts(optional_fields))]
    pub struct WareChoice {
        pub item: String,
        pub quantity: Option<u32>,
    }

    /// Part of a stack, or the one piece of gear with this `id`.
    pub struct Ware {
        pub item: String,
        pub quantity: u32,
        pub id: Option<Uuid>,
    }

    pub struct TradeSide {
        pub name: String,
        pub items: Vec<Ware>,
        pub selda: Selda,
        pub confirmed: bool,
    }

    pub struct TradeView {
        pub id: Uuid,
        /// False until the player who was asked has accepted.
        pub open: bool,
        /// Rises with each change of either offer.
        pub version: u32,
        pub yours: TradeSide,
        pub theirs: TradeSide,
    }

    #[derive(Copy)]
    pub enum TradeEnd { Done, Cancelled, Parted, Expired, Failed }

    pub struct Leaderboard {
        pub leaders: Vec<Leader>,
        /// The `after` of the next page.
        pub next: Option<String>,
    }

    pub struct Leader {
        /// Equal scores share a rank.
        pub rank: u32,
        /// The character's id.
        pub id: Uuid,
        pub name: String,
        pub level: u8,
        /// XP, renown, or a clear's milliseconds.
        pub score: u32,
        /// How many were in the room at a clear.
        pub players: Option<u32>,
    }
}
