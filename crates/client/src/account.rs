//! Decodes accounts, and describes them to `getProgramAccounts`.
use crate::{Account, Bid, ClaimRecord, Config, Error, Listing, Nft, Plot, Pubkey, Result, TOKEN};
use anchor_lang::solana_program::program_pack::Pack;
use anchor_lang::{AccountDeserialize, Discriminator};
use anchor_spl::token::spl_token::state;

/// One of the program's account types.
pub trait ProgramAccount: AccountDeserialize + Discriminator {}
impl ProgramAccount for Config {}
impl ProgramAccount for ClaimRecord {}
impl ProgramAccount for Nft {}
impl ProgramAccount for Listing {}
impl ProgramAccount for Bid {}
impl ProgramAccount for Plot {}

/// None if the program does not own the account: anyone can send lamports to an address that it has yet to use.
pub fn decode<T: ProgramAccount>(program: &Pubkey, account: &Account) -> Result<Option<T>> {
    if account.owner != *program {
        return Ok(None);
    }
    let name = std::any::type_name::<T>().rsplit("::").next().unwrap_or_default();
    let decoded = T::try_deserialize(&mut &account.data[..]);
    decoded.map(Some).map_err(|_| Error::Invalid(format!("The account is not a Selda {name}")))
}

/// What a token account holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tokens {
    pub mint: Pubkey,
    pub owner: Pubkey,
    pub amount: u64,
    pub frozen: bool,
}

pub fn decode_tokens(account: &Account) -> Option<Tokens> {
    let tokens = state::Account::unpack(&account.data).ok().filter(|_| account.owner == TOKEN)?;
    Some(Tokens { mint: tokens.mint, owner: tokens.owner, amount: tokens.amount, frozen: tokens.is_frozen() })
}

/// An NFT whose supply is 0 has been burned, by whatever route.
pub fn decode_mint_supply(account: &Account) -> Option<u64> {
    state::Mint::unpack(&account.data).ok().filter(|_| account.owner == TOKEN).map(|mint| mint.supply)
}

/// Narrows a search of listings, bids, NFT records or plots, which share these offsets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter {
    /// For a plot, its deed. Bids on a kind have the default key here.
    Mint(Pubkey),
    /// The seller, the bidder, or whoever paid the rent of a record or plot.
    Owner(Pubkey),
    /// For a plot, its area.
    Kind([u8; 24]),
    /// Not for plots.
    Rarity(u8),
}

impl Filter {
    /// The offset and bytes of its `memcmp`.
    pub fn memcmp(&self) -> (usize, &[u8]) {
        match self {
            Self::Mint(mint) => (2, mint.as_ref()),
            Self::Owner(owner) => (34, owner.as_ref()),
            Self::Kind(kind) => (66, kind),
            Self::Rarity(rarity) => (90, std::slice::from_ref(rarity)),
        }
    }
}
