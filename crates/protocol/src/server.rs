//! What the relay sends as JSON.

use uuid::Uuid;

use crate::*;

wire! {
    #[serde(tag = "type", rename_all_fields = "camelCase")]
    pub enum Notice {
        Error(Refusal),
        /// `message` is the text to sign; `input` is the same, as `solana:signIn` takes it.
        #[serde(rename = "auth:challenge")]
        Challenge { message: String, input: SignInInput },
        #[serde(rename = "auth:success")]
        Welcome(Welcome),
        #[serde(rename = "auth:error")]
        AuthError(Refusal),
        /// `expiresAt` is in Unix seconds.
        #[serde(rename = "auth:handover")]
        Handover { url: String, expires_at: i64 },
        /// Sent whenever a character or its inventory has changed.
        #[serde(rename = "character:saved")]
        CharacterSaved { character: Box<Character> },
        #[serde(rename = "room:assigned")]
        RoomAssigned { room: String, area: String },
        /// `others` of the `players` are out of sight. The hub has no `capacity`.
        #[serde(rename = "room:status")]
        RoomStatus { room: String, players: u32, others: u32, capacity: Option<u32> },
        #[serde(rename = "presence:snapshot")]
        Snapshot(Snapshot),
        /// A player comes into sight. The motion is as of `tick`.
        #[serde(rename = "presence:join")]
        Join {
            tick: u32,
            #[serde(flatten)]
            player: PlayerView,
        },
        /// A player in sight has a new name, level, colour or weapon.
        #[serde(rename = "presence:look")]
        Look {
            id: Uuid,
            entity: Entity,
            #[serde(flatten)]
            look: Look,
        },
        #[serde(rename = "presence:leave")]
        Leave { id: Uuid, entity: Entity },
        /// Under `selda.bin` this and `combat:result` travel as a binary `Tick` instead.
        #[serde(rename = "presence:update")]
        Update { tick: u32, players: Vec<PlayerMotion>, monsters: Vec<Motion> },
        #[serde(rename = "combat:result")]
        Combat { tick: u32, events: Vec<Event> },
        /// All the homes of the room's area, after each snapshot and whenever one changes.
        #[serde(rename = "land:homes")]
        Homes { homes: Vec<Home> },
        /// A reward that is already saved. `source` is a monster's or node's key; `x, y` is where it was.
        #[serde(rename = "loot:drop")]
        Loot {
            source: String,
            x: u16,
            y: u16,
            #[serde(flatten)]
            prize: Prize,
        },
        #[serde(rename = "landmark:found")]
        Landmark { landmark: String, xp: u32, renown: u32 },
        #[serde(rename = "npc:dialogue")]
        Dialogue { npc: String, text: String },
        /// Sent after the `character:saved` that shows the change. A completed quest has a `prize`.
        #[serde(rename = "quest:update")]
        Quest { quest: String, status: QuestStatus, prize: Option<Prize> },
        /// `amount` is the fee.
        #[serde(rename = "craft:result")]
        Crafted(Receipt),
        /// `from` is the speaker's name, and `id` their character.
        #[serde(rename = "chat:message")]
        Chat { scope: ChatScope, from: String, id: Uuid, text: String },
        /// To both the speaker and the one called `to`.
        Whisper { from: String, id: Uuid, to: String, text: String },
        Emote { from: String, id: Uuid, emote: Option<Emote>, text: Option<String> },
        /// From an admin, to everyone.
        Announcement { text: String },
        /// Friends, requests both ways, and the blocked. Sent when asked for and whenever a tie changes.
        #[serde(rename = "friend:list")]
        Contacts { contacts: Vec<Contact> },
        #[serde(rename = "friend:requested")]
        FriendRequested { from: String },
        #[serde(rename = "friend:accepted")]
        Befriended { name: String },
        #[serde(rename = "friend:online")]
        FriendOnline { name: String },
        #[serde(rename = "report:filed")]
        Reported { name: String },
        #[serde(rename = "trade:requested")]
        TradeRequested { id: Uuid, from: String },
        #[serde(rename = "trade:update")]
        Trade(TradeView),
        #[serde(rename = "trade:closed")]
        TradeClosed { id: Uuid, reason: TradeEnd, message: String },
        Balance(Balance),
        #[serde(rename = "shop:prices")]
        Prices(Prices),
        #[serde(rename = "shop:sold")]
        Sold(Receipt),
        #[serde(rename = "shop:bought")]
        Bought(Receipt),
        #[serde(rename = "claim:result")]
        Claim(Claim),
        #[serde(rename = "claim:terms")]
        ClaimTerms(ClaimTerms),
        #[serde(rename = "deposit:credited")]
        Deposited { amount: Selda, signature: String },
        #[serde(rename = "sol:result")]
        SolPurchase(SolPurchase),
        #[serde(rename = "faucet:result")]
        Faucet { amount: Selda, signature: String },
        /// `cost` is the rent and fees that the wallet will pay. `expiresAt` is in Unix seconds.
        #[serde(rename = "item:voucher")]
        ItemVoucher { mint: String, transaction: String, cost: Sol, expires_at: i64 },
        #[serde(rename = "market:listed")]
        Listed { listing: Offer },
        #[serde(rename = "market:bought")]
        ListingBought(Receipt),
        #[serde(rename = "market:cancelled")]
        ListingCancelled { id: Uuid },
        /// What has just happened on the Exchange, the Bazaar and the land, oldest first.
        #[serde(rename = "market:update")]
        Market { events: Vec<MarketEvent> },
        #[serde(rename = "party:update")]
        Party(PartyView),
        #[serde(rename = "party:left")]
        PartyLeft { party_id: Uuid, reason: Parting },
        /// `from` is the inviter's name.
        #[serde(rename = "party:invited")]
        Invited { party_id: Uuid, from: String, seconds_left: u32 },
        #[serde(rename = "party:declined")]
        Declined { name: String },
        /// `expiresAt` is in Unix seconds.
        #[serde(rename = "party:link")]
        Link { token: String, url: String, expires_at: i64, uses_left: u32 },
        #[serde(rename = "party:found")]
        PartiesFound { parties: Vec<PartyView> },
        #[serde(rename = "instance:state")]
        Instance(InstanceState),
        #[serde(rename = "matchmaking:waiting")]
        QueueWaiting { queue_count: u32 },
        #[serde(rename = "matchmaking:left")]
        QueueLeft,
        #[serde(rename = "matchmaking:matched")]
        Matched(Pairing),
        #[serde(rename = "vault:challenging")]
        Challenging(DuelChallenge),
        #[serde(rename = "vault:challenged")]
        Challenged(DuelChallenge),
        #[serde(rename = "vault:challenge_over")]
        ChallengeOver { id: Uuid, reason: ChallengeEnd },
        #[serde(rename = "game:timer_sync")]
        TimerSync(DuelClock),
        #[serde(rename = "game:timer_update")]
        TimerUpdate(DuelClock),
        /// Only to the player who chose.
        #[serde(rename = "game:chosen")]
        Chosen { room_id: Uuid, action: DuelAction },
        #[serde(rename = "game:opponent_ready")]
        OpponentReady { room_id: Uuid },
        #[serde(rename = "game:result")]
        DuelResult(Box<DuelResult>),
        /// The duel has no result, and has changed nothing.
        #[serde(rename = "game:void")]
        DuelVoid { room_id: Uuid },
        Pong,
    }

    pub struct SignInInput {
        pub domain: String,
        pub address: String,
        pub statement: String,
        pub uri: String,
        pub version: String,
        pub chain_id: String,
        pub nonce: String,
        pub issued_at: String,
    }

    pub struct Welcome {
        pub player_id: Uuid,
        /// Null for a guest.
        pub wallet: Option<String>,
        pub characters: Vec<Character>,
        #[serde(flatten)]
        pub balance: Balance,
        pub resume_token: String,
        /// A new guest's identity, sent this once.
        pub guest_token: Option<String>,
        /// The character whose room follows, after a resume or a takeover.
        pub playing: Option<Uuid>,
    }
}

/// WebSocket close codes of our own. Standard ones are used for size, encoding and shutdown.
pub mod close {
    pub const SIGNED_IN_ELSEWHERE: u16 = 4001;
    pub const TOO_FAST: u16 = 4002;
    pub const TIMED_OUT: u16 = 4003;
    pub const BANNED: u16 = 4004;
}
