//! Every refusal, in words for a player. Codes count from 6000 and are public, so a new one goes last.
use anchor_lang::prelude::*;

macro_rules! errors {
    ($($name:ident => $message:tt,)*) => {
        #[error_code]
        #[derive(PartialEq, Eq)]
        pub enum SeldaError {
            $(#[msg($message)] $name,)*
        }

        impl SeldaError {
            pub const ALL: &'static [Self] = &[$(Self::$name),*];
        }
    };
}

errors! {
    NotUpgradeAuthority => "Only the program's upgrade authority can initialize it",
    NotAdmin => "Only the admin can do this",
    NotSuccessor => "The admin's role has not been offered to this key",
    Paused => "Selda is paused; listings and bids can still be taken back",
    Token2022Mint => "A Token-2022 mint cannot be SELDA; use a classic SPL token",
    UnsuitableMint => "SELDA must be a classic SPL token with 6 decimals",
    InvalidSupply => "The supply must be above zero and cover the allocation",
    MissingAccount => "An optional account that this call needs was left out",
    InvalidSettings => "The fee is at most 10%, the refill period at least a second and the delay at most 90 days",
    EmptyKey => "A key or deployment id cannot be all zeros",
    InvalidBaseUri => "The base URI must be a URL of at most 128 ASCII characters, without spaces or a final slash",
    InvalidContentKey => "A kind or area is 1 to 24 ASCII letters, digits, underscores or hyphens",
    InvalidName => "A name is 1 to 32 bytes of text, without control characters",
    InvalidRarity => "Rarity runs from 0 to 4",
    ReservedKind => "An item cannot be of the kind that deeds have",
    ZeroAmount => "An amount, price or quantity must be above zero",
    Overflow => "The amount is too large",
    VoucherNotSigned => "The transaction holds no signature by the relay for this voucher",
    VoucherExpired => "The voucher has expired; ask for a new one",
    PayoutAllowanceSpent => "Payouts have reached their limit for now; the rest can be claimed shortly",
    MintAllowanceSpent => "Minting has reached its limit for now; try again shortly",
    TreasuryShort => "The treasury does not hold enough SELDA",
    InsufficientSelda => "The wallet does not hold enough SELDA",
    WrongTokenAccount => "The token account is not this wallet's account for this token",
    TokenAccountUnusable => "The wallet's token account is frozen or has a new owner; name another that the wallet owns",
    WithdrawalPending => "A withdrawal is already announced; cancel it first",
    NoWithdrawal => "No withdrawal is announced",
    DelayNotOver => "The public delay has not passed yet",
    NotSeldaNft => "This is not a Selda item or deed",
    NotHolder => "The wallet does not hold this NFT",
    DeedNotBurnable => "A deed cannot go into an inventory",
    ExpiryInPast => "The expiry is in the past",
    OrderExpired => "The listing or bid has expired",
    NotOrderOwner => "Only its owner can change a listing or bid, or close one that has not expired",
    PrivateListing => "This listing is reserved for another wallet",
    PriceAboveMaximum => "The price is above your maximum",
    ProceedsBelowMinimum => "The bid pays less than your minimum",
    BidMismatch => "The bid is not for this NFT",
    ItemTooFresh => "This NFT was minted too recently to fill a bid on its kind",
    PlotTaken => "This plot already has an owner",
    PlotAreaFixed => "A plot that has been sold cannot move to another area",
    HomeExists => "This plot already has a home",
    NoHome => "This plot has no home yet",
    InvalidTier => "A home can only go up, to tier 3 at most",
}
