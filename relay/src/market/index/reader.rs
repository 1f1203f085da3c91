//! Reads what has become of NFTs, bids and plots, a hundred accounts to a request.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use futures_util::{StreamExt, TryStreamExt, stream};
use selda_client::{
    Account, Bid, Config, Listing, Nft, Plot, ProgramAccount, Pubkey, decode, decode_mint_supply, decode_tokens,
    token_address,
};

use super::{Index, events::Subjects};

/// The hundredth is the program's config.
pub const ACCOUNTS_PER_REQUEST: usize = 99;
const CONCURRENT_READS: usize = 4;

pub enum Place {
    Held {
        holder: Pubkey,
        account: Pubkey,
    },
    Listed(Listing),
    Burned,
    /// It exists, in none of the token accounts that were tried.
    Lost,
}

/// What the database had for a mint.
#[derive(Default, sqlx::FromRow)]
pub struct Known {
    mint: String,
    pub state: Option<String>,
    pub holder: Option<String>,
    account: Option<String>,
    slot: Option<i64>,
    pub seller: Option<String>,
    pub wearer: Option<String>,
}

pub struct Sighting {
    pub mint: Pubkey,
    pub before: Known,
    /// None unless the program has a record of it, so a look-alike never gets further.
    pub found: Option<(Nft, Place)>,
    pub slot: u64,
}

pub struct Reading {
    pub nfts: Vec<Sighting>,
    pub bids: Vec<(Pubkey, Option<Bid>)>,
    pub plots: Vec<(u32, Option<Plot>)>,
}

/// Accounts from one slot.
type Group = (u64, Vec<Option<Account>>);

impl Index {
    fn decoded<T: ProgramAccount>(&self, account: &Option<Account>) -> Option<T> {
        decode(&self.chain.addresses().program, account.as_ref()?).ok()?
    }

    /// Reads each group within one request, from `slot` or later, and only from the deployment that the database belongs to.
    pub(super) async fn read_groups(&self, groups: &[Vec<Pubkey>], slot: u64) -> Result<Vec<Group>> {
        let ours: Option<Vec<u8>> =
            sqlx::query_scalar("select deployment_id from deployment").fetch_optional(&self.db).await?;
        let mut requests: Vec<Vec<Pubkey>> = vec![];
        for group in groups {
            match requests.last_mut().filter(|request| request.len() + group.len() <= ACCOUNTS_PER_REQUEST) {
                Some(request) => request.extend(group),
                None => requests.push(group.clone()),
            }
        }
        let ours = &ours;
        let answers = stream::iter(requests).map(|mut request| async move {
            request.push(self.chain.addresses().config);
            let (read_at, mut accounts) = self.chain.accounts_at_one_slot(&request).await?;
            let config: Option<Config> = self.decoded(&accounts.pop().flatten());
            let is_ours = config.is_some_and(|config| ours.as_deref() == Some(&config.deployment));
            ensure!(is_ours, "the database belongs to another deployment or chain");
            ensure!(read_at >= slot, "the RPC answers from an older slot than the index has seen");
            Ok((read_at, accounts))
        });
        let answers: Vec<Group> = answers.buffered(CONCURRENT_READS).try_collect().await?;
        let mut accounts =
            answers.into_iter().flat_map(|(slot, all)| all.into_iter().map(move |account| (slot, account)));
        let regroup = |group: &Vec<Pubkey>| {
            let (slots, accounts): (Vec<u64>, _) = accounts.by_ref().take(group.len()).unzip();
            (slots.first().copied().unwrap_or(slot), accounts)
        };
        Ok(groups.iter().map(regroup).collect())
    }

    pub(super) async fn read(&self, subjects: &Subjects) -> Result<Reading> {
        let sql = "select mint, n.state, n.holder, n.account, n.slot, l.seller, p.wallet_address as wearer
                   from unnest($1::text[]) mint left join nfts n using (mint) left join listings l using (mint)
                   left join worn_nfts w using (mint) left join characters c on c.id = w.character_id left join players p on p.id = c.player_id";
        let mints: Vec<String> = subjects.nfts.keys().map(Pubkey::to_string).collect();
        let known: Vec<Known> = sqlx::query_as(sql).bind(&mints).fetch_all(&self.db).await?;
        let slot = known.iter().filter_map(|known| known.slot).map(i64::unsigned_abs).fold(subjects.slot, u64::max);
        let mut known: HashMap<_, _> = known.into_iter().map(|known| (known.mint.clone(), known)).collect();
        let known: Vec<Known> = mints.iter().map(|mint| known.remove(mint).unwrap_or_default()).collect();

        let at = self.chain.addresses();
        let nft_groups = subjects.nfts.iter().zip(&known).map(|((mint, clues), known)| {
            let key = |text: &Option<String>| text.as_deref()?.parse::<Pubkey>().ok();
            let wearers = key(&known.wearer).map(|wallet| token_address(&wallet, mint));
            let mut group = vec![at.nft(mint), at.listing(mint), *mint];
            group.extend([key(&known.account), wearers, clues.account].into_iter().flatten());
            group.dedup();
            group
        });
        let singles = subjects.bids.keys().copied().chain(subjects.plots.keys().map(|&number| at.plot(number)));
        let groups: Vec<Vec<Pubkey>> = nft_groups.chain(singles.map(|address| vec![address])).collect();
        let read = self.read_groups(&groups, slot).await?;
        let (nfts, singles) = read.split_at(known.len());
        let (bids, plots) = singles.split_at(subjects.bids.len());

        let sighting = |((group, (slot, accounts)), before): ((&Vec<Pubkey>, &Group), Known)| {
            let found = self.decoded(&accounts[0]).map(|nft| (nft, self.place(group, accounts)));
            Sighting { mint: group[2], before, found, slot: *slot }
        };
        Ok(Reading {
            nfts: groups.iter().zip(nfts).zip(known).map(sighting).collect(),
            bids: subjects
                .bids
                .keys()
                .zip(bids)
                .map(|(&address, (_, read))| (address, self.decoded(&read[0])))
                .collect(),
            plots: subjects
                .plots
                .keys()
                .zip(plots)
                .map(|(&number, (_, read))| (number, self.decoded(&read[0])))
                .collect(),
        })
    }

    /// A group is the NFT's record, its listing, its mint, then token accounts.
    fn place(&self, group: &[Pubkey], accounts: &[Option<Account>]) -> Place {
        if let Some(listing) = self.decoded(&accounts[1]) {
            return Place::Listed(listing);
        }
        if accounts[2].as_ref().and_then(decode_mint_supply).unwrap_or(0) == 0 {
            return Place::Burned;
        }
        let held = |(&account, read)| Some(Place::Held { holder: holder_of(&group[2], read)?, account });
        group.iter().zip(accounts).skip(3).find_map(held).unwrap_or(Place::Lost)
    }
}

/// The owner of a token account, if the NFT is in it.
pub fn holder_of(mint: &Pubkey, account: &Option<Account>) -> Option<Pubkey> {
    decode_tokens(account.as_ref()?)
        .filter(|tokens| tokens.mint == *mint && tokens.amount > 0)
        .map(|tokens| tokens.owner)
}
