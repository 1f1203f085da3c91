//! What a client may send. All of it is intent: no frame carries a position, a hit or a reward.

use uuid::Uuid;

use crate::*;

wire! {
    #[serde(tag = "type", rename_all_fields = "camelCase")]
    pub enum Request {
        #[serde(rename = "auth:challenge")]
        Challenge { wallet: String },
        #[serde(rename = "auth:verify")]
        Verify(Proof),
        /// Without a token it makes a new guest.
        #[serde(rename = "auth:guest")]
        #[cfg_attr(feature = "typescript", ts(optional_fields))]
        Guest { guest_token: Option<String> },
        #[serde(rename = "auth:resume")]
        Resume { resume_token: String },
        /// After `ALREADY_LOGGED_IN`: play here instead.
        #[serde(rename = "auth:takeover")]
        Takeover,
        /// A guest asks for a one-time link to play on in another browser.
        #[serde(rename = "auth:handover")]
        Handover,
        /// Signs in with the token of such a link.
        #[serde(rename = "auth:redeem")]
        Redeem { token: String },
        /// Revokes the resume token and closes the socket.
        #[serde(rename = "auth:logout")]
        Logout,
        #[serde(rename = "character:update")]
        UpdateCharacter(CharacterEdit),
        #[serde(rename = "character:select")]
        SelectCharacter { id: Uuid },
        Travel { area: String },
        /// Walks into the home on a plot, from its door. `travel` to the plot's area comes out there again.
        #[serde(rename = "home:enter")]
        EnterHome { plot: u32 },
        /// The direction held, each part from −1 to 1, until the next `move`.
        Move { seq: u64, dx: f32, dy: f32 },
        State,
        /// Aims at `target`, else along `dx, dy`, else at the nearest monster in reach, else straight ahead.
        #[serde(rename = "combat:attack")]
        #[cfg_attr(feature = "typescript", ts(optional_fields))]
        Attack {
            target: Option<Entity>,
            dx: Option<f32>,
            dy: Option<f32>,
            /// The tick that the player was looking at. Monsters also count where they stood then, up to six ticks ago.
            tick: Option<u32>,
        },
        /// A roll that way, or else straight ahead. It takes its turn among the moves.
        #[serde(rename = "combat:dodge")]
        Dodge { seq: u64, dx: f32, dy: f32 },
        /// Reads the scroll that is worn, aiming as an attack does.
        #[serde(rename = "combat:scroll")]
        #[cfg_attr(feature = "typescript", ts(optional_fields))]
        Scroll { target: Option<Entity>, dx: Option<f32>, dy: Option<f32> },
        /// Stops waiting for a friend's help.
        #[serde(rename = "combat:respawn")]
        Respawn,
        /// Starts on a node. While fishing, it pulls the line.
        Earn { node: u32 },
        #[serde(rename = "npc:talk")]
        Talk { npc: String },
        #[serde(rename = "quest:accept")]
        AcceptQuest { quest: String },
        #[serde(rename = "quest:complete")]
        CompleteQuest { quest: String },
        #[serde(rename = "quest:abandon")]
        AbandonQuest { quest: String },
        #[cfg_attr(feature = "typescript", ts(optional_fields))]
        Craft { item: String, quantity: Option<u32> },
        Chat { scope: ChatScope, text: String },
        Whisper { name: String, text: String },
        /// Either a picture, or a `text` that says what the character does.
        #[cfg_attr(feature = "typescript", ts(optional_fields))]
        Emote { emote: Option<Emote>, text: Option<String> },
        #[serde(rename = "friend:list")]
        ListFriends,
        #[serde(rename = "friend:request")]
        RequestFriend { name: String },
        #[serde(rename = "friend:accept")]
        AcceptFriend { name: String },
        #[serde(rename = "friend:decline")]
        DeclineFriend { name: String },
        /// Also takes a request back.
        #[serde(rename = "friend:remove")]
        RemoveFriend { name: String },
        Block { name: String },
        Unblock { name: String },
        #[cfg_attr(feature = "typescript", ts(optional_fields))]
        Report { name: String, offence: Offence, note: Option<String> },
        #[serde(rename = "trade:request")]
        RequestTrade { name: String },
        #[serde(rename = "trade:accept")]
        AcceptTrade { id: Uuid },
        /// The whole offer, in place of the last.
        #[serde(rename = "trade:offer")]
        #[cfg_attr(feature = "typescript", ts(optional_fields))]
        OfferTrade { id: Uuid, items: Option<Vec<WareChoice>>, selda: Option<Selda> },
        #[serde(rename = "trade:confirm")]
        ConfirmTrade { id: Uuid, version: u32 },
        /// Also declines.
        #[serde(rename = "trade:cancel")]
        CancelTrade { id: Uuid },
        /// `item` is a piece's id, an NFT's mint, or an item key for any copy.
        Equip { item: String },
        Unequip { slot: Slot },
        #[serde(rename = "item:use")]
        UseItem { item: String },
        #[serde(rename = "item:mint")]
        MintItem { item: String },
        #[serde(rename = "shop:prices")]
        Prices,
        /// Refused if the hub would pay less than `minimum` for the lot.
        #[serde(rename = "shop:sell")]
        #[cfg_attr(feature = "typescript", ts(optional_fields))]
        Sell { item: String, quantity: Option<u32>, minimum: Option<Selda> },
        #[serde(rename = "shop:buy")]
        #[cfg_attr(feature = "typescript", ts(optional_fields))]
        Buy { item: String, quantity: Option<u32> },
        #[cfg_attr(feature = "typescript", ts(optional_fields))]
        Claim { key: String, amount: Selda, delivery: Option<Delivery> },
        #[serde(rename = "claim:terms")]
        ClaimTerms,
        #[serde(rename = "sol:buy")]
        BuySol { key: String, sol: Sol },
        /// Localnet only: SOL and SELDA for the wallet.
        Faucet,
        /// Offers on the Bazaar, at `price` each.
        #[serde(rename = "market:list")]
        #[cfg_attr(feature = "typescript", ts(optional_fields))]
        List { item: String, quantity: Option<u32>, price: Selda },
        /// Without `quantity` it buys all that is left.
        #[serde(rename = "market:buy")]
        #[cfg_attr(feature = "typescript", ts(optional_fields))]
        BuyListing { id: Uuid, quantity: Option<u32> },
        #[serde(rename = "market:cancel")]
        CancelListing { id: Uuid },
        #[serde(rename = "party:create")]
        CreateParty,
        /// Makes a party if there is none, as `party:link` and `party:list` do.
        #[serde(rename = "party:invite")]
        Invite { name: String },
        /// By invitation or from the finder, or else by an invite link's token, which also leads to the party's room.
        #[serde(rename = "party:join")]
        #[cfg_attr(feature = "typescript", ts(optional_fields))]
        JoinParty { party_id: Option<Uuid>, token: Option<String> },
        #[serde(rename = "party:decline")]
        Decline { party_id: Uuid },
        #[serde(rename = "party:leave")]
        LeaveParty,
        #[serde(rename = "party:kick")]
        Kick { id: Uuid },
        /// Hands the lead over.
        #[serde(rename = "party:promote")]
        Promote { id: Uuid },
        /// `false` also calls off a ready check.
        #[serde(rename = "party:ready")]
        #[cfg_attr(feature = "typescript", ts(optional_fields))]
        Ready { ready: Option<bool> },
        /// Goes to the leader's room.
        #[serde(rename = "party:follow")]
        Follow,
        #[serde(rename = "party:link")]
        Link,
        #[serde(rename = "party:unlink")]
        Unlink,
        /// Puts the party in the finder. `goal` is an area.
        #[serde(rename = "party:list")]
        #[cfg_attr(feature = "typescript", ts(optional_fields))]
        ListParty { goal: Option<String> },
        #[serde(rename = "party:unlist")]
        UnlistParty,
        #[serde(rename = "party:find")]
        FindParties,
        /// Joins the party's unfinished instance of the area, or else starts the ready check for a new one.
        #[serde(rename = "instance:enter")]
        EnterInstance { area: String },
        #[serde(rename = "matchmaking:join")]
        JoinQueue,
        /// Also withdraws a challenge.
        #[serde(rename = "matchmaking:leave")]
        LeaveQueue,
        #[serde(rename = "vault:challenge")]
        ChallengeToDuel { name: String },
        #[serde(rename = "vault:answer")]
        AnswerChallenge { id: Uuid, accept: bool },
        #[serde(rename = "game:action")]
        Act { room_id: Uuid, action: crate::DuelAction },
        /// Asks what has become of a duel.
        #[serde(rename = "game:recall")]
        RecallDuel { room_id: Uuid },
        Ping,
        #[serde(other)]
        #[cfg_attr(feature = "typescript", ts(skip))]
        Unknown,
    }

    #[cfg_attr(feature = "typescript", ts(optional_fields))]
    pub struct Proof {
        pub wallet: String,
        /// The Sign In With Solana text that was signed.
        pub message: String,
        /// Base58, over the text, the text as an off-chain message, or `transaction`.
        pub signature: String,
        /// For hardware wallets: a base64 transaction with an all-zero blockhash, whose memo is the text.
        pub transaction: Option<String>,
        /// A guest to adopt. A socket that is signed in as a guest need not name it.
        pub guest_token: Option<String>,
    }
}

/// The `type` of a frame, cut to a length that is safe to echo.
pub fn frame_type(frame: &str) -> Option<String> {
    #[derive(serde::Deserialize)]
    struct Typed {
        r#type: String,
    }
    serde_json::from_str::<Typed>(frame).ok().map(|typed| typed.r#type.chars().take(40).collect())
}

impl Request {
    pub fn parse(frame: &str) -> Result<Self, Refusal> {
        // Serde would also read an array as a tagged value.
        if !frame.trim_start().starts_with('{') {
            return Err(Code::BadMessage.because("A frame is a JSON object with a \"type\"."));
        }
        match serde_json::from_str(frame) {
            Ok(Self::Unknown) => Err(Code::UnknownType.because("There is no message of that type.")),
            Ok(request) => Ok(request),
            Err(cause) => {
                Err(Code::BadMessage
                    .because(format!("Cannot read that frame: {cause:.200}", cause = cause.to_string())))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fields_that_a_message_does_not_have_are_ignored() {
        assert_eq!(Request::parse(r#"{"type":"state","x":5,"xp":999}"#), Ok(Request::State));
        let moved = Request::parse(r#"{"type":"move","seq":1,"dx":1,"dy":-0.5,"x":0}"#);
        assert_eq!(moved, Ok(Request::Move { seq: 1, dx: 1.0, dy: -0.5 }));
    }

    #[test]
    fn a_bad_frame_names_its_cause() {
        let nested = format!(r#"{{"type":"state","a":{}"#, "[".repeat(2000));
        for (frame, code, cause) in [
            ("", Code::BadMessage, "JSON object"),
            (r#"["state"]"#, Code::BadMessage, "JSON object"),
            ("{}", Code::BadMessage, "missing field `type`"),
            (r#"{"type":"loot:drop"}"#, Code::UnknownType, "no message"),
            (r#"{"type":"travel"}"#, Code::BadMessage, "missing field `area`"),
            (r#"{"type":"claim","key":"a","amount":1.5}"#, Code::BadMessage, "in a string"),
            (r#"{"type":"claim","key":"a","amount":"-1"}"#, Code::BadMessage, "negative"),
            (&nested, Code::BadMessage, "recursion limit"),
        ] {
            let refusal = Request::parse(frame).unwrap_err();
            assert!(refusal.error == code && refusal.message.contains(cause), "{frame:.40}: {refusal:?}");
        }
    }
}
