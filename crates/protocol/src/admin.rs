//! What an admin asks and is shown, and the public statement of solvency. Times are Unix seconds.

use uuid::Uuid;

use crate::Selda;

wire! {
    /// `player` is a character's name, a wallet or a player's id. A `duration` reads like `30m`, `12h` or `7 days`.
    #[serde(tag = "action")]
    pub enum AdminAction {
        Grant { wallet: String, amount: Selda },
        Give { wallet: String, item: String, quantity: u32 },
        #[serde(rename = "end-season")]
        EndSeason { season: i32 },
        Release { id: Uuid },
        Forfeit { id: Uuid },
        Resolve { id: Uuid },
        Mute { player: String, duration: String },
        Unmute { player: String },
        /// Without a `duration` it is for good.
        Ban { player: String, duration: Option<String> },
        Unban { player: String },
        Announce { text: String },
    }

    /// `POST /api/admin/act`
    pub struct AdminOrder {
        /// New for each order. One that is on the record is refused.
        pub key: Uuid,
        pub why: String,
        #[serde(flatten)]
        pub action: AdminAction,
    }

    /// `POST /api/admin/view`
    #[serde(tag = "view")]
    pub enum AdminView {
        /// `find` is part of a name or of a wallet.
        Online { find: Option<String> },
        Held,
        Reports { resolved: Option<bool> },
        Sanctions,
        History { days: u16 },
        /// `before` is an entry's id.
        Record { before: Option<i64> },
    }

    pub struct AdminSession {
        pub token: String,
        pub wallet: String,
        pub expires_at: i64,
    }

    pub struct Roll {
        /// Of all who were found; `players` may hold fewer.
        pub total: u32,
        pub players: Vec<OnlinePlayer>,
    }

    pub struct OnlinePlayer {
        pub player: Uuid,
        pub wallet: Option<String>,
        /// Null, like `level` and `area`, while they choose a character.
        pub name: Option<String>,
        pub level: Option<u8>,
        pub area: Option<String>,
        pub node: u32,
        pub muted: bool,
    }

    pub struct HeldClaim {
        pub id: Uuid,
        pub at: i64,
        pub wallet: String,
        pub amount: Selda,
        pub reason: String,
        pub evidence: String,
    }

    pub struct FiledReport {
        pub id: Uuid,
        pub at: i64,
        /// The reporter's first character.
        pub reporter: Option<String>,
        pub player: Uuid,
        /// What the reported character was called then.
        pub name: String,
        pub offence: String,
        pub note: String,
        pub lines: Vec<ReportedLine>,
        pub resolution: Option<String>,
    }

    pub struct ReportedLine {
        pub at: i64,
        pub name: String,
        pub scope: String,
        pub text: String,
    }

    pub struct Sanction {
        pub player: Uuid,
        pub wallet: Option<String>,
        /// Their first character.
        pub name: Option<String>,
        /// `mute` or `ban`.
        pub kind: String,
        pub why: String,
        pub at: i64,
        pub expires_at: Option<i64>,
    }

    /// An hour or a day, from `at`. The other two are its last reading, if one was taken.
    pub struct Period {
        pub at: i64,
        pub emitted: Selda,
        pub treasury: Option<Selda>,
        pub owed: Option<Selda>,
    }

    pub struct RecordEntry {
        pub id: i64,
        pub at: i64,
        pub who: String,
        pub action: String,
        pub what: String,
        pub why: String,
    }

    /// `GET /api/solvency`. `treasury` + `shortfall` = `owed` + `surplus`.
    pub struct Solvency {
        /// The finalized slot that the treasury was read at.
        pub slot: u64,
        /// When the relay took this reading.
        pub at: i64,
        pub cluster: String,
        pub program_id: String,
        pub selda_mint: String,
        /// The token account.
        pub treasury_address: String,
        pub treasury: Selda,
        pub books: Owed,
        pub owed: Selda,
        pub surplus: Selda,
        pub shortfall: Selda,
        /// What the admin has announced that they will take out of the treasury.
        pub withdrawal: Selda,
        /// Guests' earnings and prizes, which are not owed until the budgets release them.
        pub waiting: Selda,
    }

    pub struct Owed {
        pub balances: Selda,
        pub held: Selda,
        pub unpaid_vouchers: Selda,
        pub uncredited_deposits: Selda,
    }
}
