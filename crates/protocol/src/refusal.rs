//! Why a request was refused: a code for programs and a sentence for people.

wire! {
    pub struct Refusal {
        pub error: Code,
        pub message: String,
        /// The `type` of the frame that was refused.
        pub request: Option<String>,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Code {
    BadMessage,
    UnknownType,
    RateLimited,
    NotSignedIn,
    AlreadySignedIn,
    AlreadyLoggedIn,
    SignedInElsewhere,
    BadWallet,
    BadChallenge,
    BadSignature,
    BadToken,
    WalletNeeded,
    BadName,
    NameTaken,
    LimitReached,
    NoCharacter,
    NoParty,
    PartyFull,
    NotFound,
    NotSafe,
    NotHere,
    TooFar,
    NotReady,
    NotOwned,
    NotAllowed,
    Blocked,
    Muted,
    Banned,
    OfferChanged,
    Bound,
    BadAmount,
    InsufficientBalance,
    BudgetSpent,
    PriceChanged,
    Unavailable,
}

impl Code {
    pub fn because(self, message: impl Into<String>) -> Refusal {
        Refusal { error: self, message: message.into(), request: None }
    }
}

impl std::fmt::Display for Refusal {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Refusal {}
