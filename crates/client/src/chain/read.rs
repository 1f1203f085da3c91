//! Reads accounts.
use super::{AtSlot, Chain};
use crate::{
    Account, Bid, ClaimRecord, Config, Deployment, Error, Filter, Listing, Nft, Plot, ProgramAccount, Pubkey, Result,
    TOKEN, Tokens, decode, decode_tokens,
};
use anchor_lang::prelude::Clock;
use serde::Deserialize;
use serde_json::json;
use solana_account_decoder_client_types::UiAccount;
use solana_program::sysvar::clock::ID as CLOCK;

const ACCOUNTS_PER_REQUEST: usize = 100;

/// The treasury and its books, at one slot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    pub slot: u64,
    /// The cluster's clock, by which vouchers and orders expire.
    pub now: i64,
    pub config: Config,
    pub treasury: u64,
    /// Gathered, and not yet swept.
    pub fees: u64,
}

/// What has become of an item voucher, in finalized state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MintStatus {
    Minted(Nft),
    /// It may still be used.
    Open,
    /// It expired unused, and can never mint.
    Lapsed,
}

#[derive(Deserialize)]
struct Keyed {
    pubkey: String,
    account: UiAccount,
}

impl Chain {
    /// The accounts in the order asked for. Each hundred come from one slot.
    pub async fn accounts(&self, addresses: &[Pubkey]) -> Result<Vec<Option<Account>>> {
        let mut accounts = Vec::with_capacity(addresses.len());
        for chunk in addresses.chunks(ACCOUNTS_PER_REQUEST) {
            accounts.extend(self.accounts_at_one_slot(chunk).await?.1);
        }
        Ok(accounts)
    }

    /// At most a hundred accounts, and the slot that they are from.
    pub async fn accounts_at_one_slot(&self, addresses: &[Pubkey]) -> Result<(u64, Vec<Option<Account>>)> {
        let keys: Vec<String> = addresses.iter().map(Pubkey::to_string).collect();
        let params = json!([keys, { "encoding": "base64", "commitment": self.commitment }]);
        let answer: AtSlot<Vec<Option<UiAccount>>> = self.call("getMultipleAccounts", params).await?;
        if answer.value.len() != addresses.len() {
            return Err(malformed());
        }
        let accounts = answer.value.iter().map(|account| account.as_ref().map(from_ui).transpose());
        Ok((answer.context.slot, accounts.collect::<Result<_>>()?))
    }

    pub async fn account(&self, address: &Pubkey) -> Result<Option<Account>> {
        Ok(self.accounts(&[*address]).await?.pop().flatten())
    }

    /// One of the program's accounts, if it exists.
    pub async fn read<T: ProgramAccount>(&self, address: &Pubkey) -> Result<Option<T>> {
        self.decoded(&self.account(address).await?)
    }

    pub async fn read_many<T: ProgramAccount>(&self, addresses: &[Pubkey]) -> Result<Vec<Option<T>>> {
        self.accounts(addresses).await?.iter().map(|account| self.decoded(account)).collect()
    }

    /// Every account of one type that passes the filters, with its address.
    pub async fn find<T: ProgramAccount>(&self, filters: &[Filter]) -> Result<Vec<(Pubkey, T)>> {
        let filters: Vec<_> = std::iter::once((0, T::DISCRIMINATOR))
            .chain(filters.iter().map(Filter::memcmp))
            .map(
                |(offset, bytes)| json!({ "memcmp": { "offset": offset, "bytes": bs58::encode(bytes).into_string() } }),
            )
            .collect();
        let options = json!({ "encoding": "base64", "commitment": self.commitment, "filters": filters });
        let found: Vec<Keyed> =
            self.call("getProgramAccounts", json!([self.addresses.program.to_string(), options])).await?;
        let mut accounts = Vec::with_capacity(found.len());
        for Keyed { pubkey, account } in found {
            let address = parse(&pubkey)?;
            accounts.extend(self.decoded(&Some(from_ui(&account)?))?.map(|account| (address, account)));
        }
        Ok(accounts)
    }

    pub async fn config(&self) -> Result<Config> {
        self.read(&self.addresses.config).await?.ok_or(Error::NotInitialized)
    }

    pub async fn deployment(&self) -> Result<Deployment> {
        Ok(Deployment::new(self.addresses, &self.config().await?))
    }

    pub async fn snapshot(&self) -> Result<Snapshot> {
        let at = &self.addresses;
        let (slot, accounts) = self.accounts_at_one_slot(&[at.config, at.treasury, at.fees, CLOCK]).await?;
        let config = self.decoded(&accounts[0])?.ok_or(Error::NotInitialized)?;
        let balance = |index: usize| accounts[index].as_ref().and_then(decode_tokens).ok_or_else(malformed);
        Ok(Snapshot { slot, now: time(&accounts[3])?, config, treasury: balance(1)?.amount, fees: balance(2)?.amount })
    }

    /// The cluster's clock.
    pub async fn now(&self) -> Result<i64> {
        time(&self.account(&CLOCK).await?)
    }

    /// All that a wallet has been paid by claims.
    pub async fn paid(&self, wallet: &Pubkey) -> Result<u64> {
        let record: Option<ClaimRecord> = self.read(&self.addresses.claim_record(wallet)).await?;
        Ok(record.map_or(0, |record| record.paid))
    }

    /// `expires_at` is the latest expiry of any voucher signed for this id.
    ///
    /// The clock and the record come from one finalized slot. The clock never goes back and the record is never closed,
    /// so a voucher that has expired there without a record has not minted and will not.
    pub async fn mint_status(&self, id: &[u8; 16], expires_at: i64) -> Result<MintStatus> {
        let record = self.addresses.nft(&self.addresses.item(id));
        let (_, accounts) = self.finalized().accounts_at_one_slot(&[record, CLOCK]).await?;
        Ok(match self.decoded(&accounts[0])? {
            Some(nft) => MintStatus::Minted(nft),
            None if time(&accounts[1])? >= expires_at => MintStatus::Lapsed,
            None => MintStatus::Open,
        })
    }

    pub async fn nft(&self, mint: &Pubkey) -> Result<Option<Nft>> {
        self.read(&self.addresses.nft(mint)).await
    }

    pub async fn listing(&self, mint: &Pubkey) -> Result<Option<Listing>> {
        self.read(&self.addresses.listing(mint)).await
    }

    pub async fn plot(&self, number: u32) -> Result<Option<Plot>> {
        self.read(&self.addresses.plot(number)).await
    }

    /// Expired ones included.
    pub async fn listings(&self, filters: &[Filter]) -> Result<Vec<(Pubkey, Listing)>> {
        self.find(filters).await
    }

    /// Expired ones included.
    pub async fn bids(&self, filters: &[Filter]) -> Result<Vec<(Pubkey, Bid)>> {
        self.find(filters).await
    }

    /// Burned ones included.
    pub async fn nfts(&self, filters: &[Filter]) -> Result<Vec<(Pubkey, Nft)>> {
        self.find(filters).await
    }

    pub async fn plots(&self) -> Result<Vec<(Pubkey, Plot)>> {
        self.find(&[]).await
    }

    pub async fn claim_records(&self) -> Result<Vec<(Pubkey, ClaimRecord)>> {
        self.find(&[]).await
    }

    pub async fn lamports(&self, address: &Pubkey) -> Result<u64> {
        Ok(self.account(address).await?.map_or(0, |account| account.lamports))
    }

    pub async fn tokens(&self, token_account: &Pubkey) -> Result<Option<Tokens>> {
        Ok(self.account(token_account).await?.as_ref().and_then(decode_tokens))
    }

    /// The rent that this cluster asks for an account of `bytes`.
    pub async fn rent(&self, bytes: usize) -> Result<u64> {
        self.call("getMinimumBalanceForRentExemption", json!([bytes])).await
    }

    /// The token account that holds an NFT; none if it was burned. A listed NFT's owner is its listing.
    pub async fn holder(&self, mint: &Pubkey) -> Result<Option<(Pubkey, Tokens)>> {
        #[derive(Deserialize)]
        struct Balance {
            address: String,
            amount: String,
        }
        const TRIES: usize = 3;
        for _ in 0..TRIES {
            let params = json!([mint.to_string(), { "commitment": self.commitment }]);
            let largest: AtSlot<Vec<Balance>> = self.call("getTokenLargestAccounts", params).await?;
            let Some(balance) = largest.value.iter().find(|balance| balance.amount != "0") else { return Ok(None) };
            let address = parse(&balance.address)?;
            if let Some(tokens) = self.tokens(&address).await?.filter(|tokens| tokens.amount > 0) {
                return Ok(Some((address, tokens)));
            }
        }
        Err(Error::Rpc(format!("{mint} moved each time that it was read")))
    }

    /// The genuine items and deeds in a wallet, each with the token account that it is in.
    pub async fn holdings(&self, wallet: &Pubkey) -> Result<Vec<(Pubkey, Nft)>> {
        let options = json!({ "encoding": "base64", "commitment": self.commitment });
        let params = json!([wallet.to_string(), { "programId": TOKEN.to_string() }, options]);
        let owned: AtSlot<Vec<Keyed>> = self.call("getTokenAccountsByOwner", params).await?;
        let (mut held, mut records) = (Vec::new(), Vec::new());
        for Keyed { pubkey, account } in owned.value {
            if let Some(tokens) = decode_tokens(&from_ui(&account)?).filter(|tokens| tokens.amount == 1) {
                held.push(parse(&pubkey)?);
                records.push(self.addresses.nft(&tokens.mint));
            }
        }
        let nfts = self.read_many(&records).await?;
        Ok(held.into_iter().zip(nfts).filter_map(|(account, nft)| Some((account, nft?))).collect())
    }

    pub(crate) fn decoded<T: ProgramAccount>(&self, account: &Option<Account>) -> Result<Option<T>> {
        account.as_ref().map_or(Ok(None), |account| decode(&self.addresses.program, account))
    }
}

fn malformed() -> Error {
    Error::Rpc("an account in the answer is missing or malformed".into())
}

fn parse(address: &str) -> Result<Pubkey> {
    address.parse().map_err(|_| malformed())
}

fn from_ui(account: &UiAccount) -> Result<Account> {
    let &UiAccount { lamports, executable, rent_epoch, .. } = account;
    let data = account.data.decode().ok_or_else(malformed)?;
    Ok(Account { lamports, data, owner: parse(&account.owner)?, executable, rent_epoch })
}

pub(crate) fn time(clock: &Option<Account>) -> Result<i64> {
    let clock = clock.as_ref().and_then(|account| bincode::deserialize::<Clock>(&account.data).ok());
    Ok(clock.ok_or_else(malformed)?.unix_timestamp)
}
