//! Picks the token accounts that a trade uses. The client's builders assume the associated ones, which may not do.

use std::fmt;

use anyhow::{Result, bail};
use selda_client::{Instruction, Pubkey, Tokens, decode_tokens, deliver_elsewhere, spend_from, token_address};
use selda_protocol::Selda;
use serde::Deserialize;
use serde_json::json;

use super::trader::Trader;

/// What a transaction needs of one wallet's account for one token.
#[derive(Clone, Copy)]
pub enum Leg {
    /// The trader pays this much SELDA.
    Pay(u64),
    /// The trader gives up or shows this NFT.
    Hold(Pubkey),
    /// This wallet gets SELDA.
    Earn(Pubkey),
    Receive {
        wallet: Pubkey,
        mint: Pubkey,
    },
}

/// The wallet has no account for the token that can be used.
#[derive(Debug)]
pub struct Undeliverable {
    pub wallet: Pubkey,
    mint: Pubkey,
}

impl fmt::Display for Undeliverable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { wallet, mint } = self;
        write!(f, "the account of {wallet} for {mint} is frozen or has a new owner, and the wallet has no other")
    }
}

impl Trader {
    /// Every account that `wallet` has for `mint`.
    pub async fn token_accounts(&self, wallet: &Pubkey, mint: &Pubkey) -> Result<Vec<(Pubkey, Tokens)>> {
        #[derive(Deserialize)]
        struct Owned {
            value: Vec<Named>,
        }
        #[derive(Deserialize)]
        struct Named {
            pubkey: String,
        }
        let options = json!({ "encoding": "base64", "commitment": "confirmed" });
        let params = json!([wallet.to_string(), { "mint": mint.to_string() }, options]);
        let owned: Owned = self.chain.call("getTokenAccountsByOwner", params).await?;
        let addresses = owned.value.iter().map(|named| named.pubkey.parse()).collect::<Result<Vec<Pubkey>, _>>()?;
        let accounts = self.chain.accounts(&addresses).await?;
        Ok(addresses
            .into_iter()
            .zip(accounts)
            .filter_map(|(at, account)| Some((at, decode_tokens(&account?)?)))
            .collect())
    }

    /// Points the instructions at accounts that can serve each leg. When the associated ones can, it makes one request.
    pub async fn route(&self, mut instructions: Vec<Instruction>, legs: &[Leg]) -> Result<Vec<Instruction>> {
        let (me, selda) = (self.wallet()?, self.selda.selda_mint);
        let needs = legs.iter().map(|&leg| match leg {
            Leg::Pay(amount) => (me, selda, amount),
            Leg::Hold(mint) => (me, mint, 1),
            Leg::Earn(wallet) => (wallet, selda, 0),
            Leg::Receive { wallet, mint } => (wallet, mint, 0),
        });
        let usual: Vec<Pubkey> = needs.clone().map(|(wallet, mint, _)| token_address(&wallet, &mint)).collect();
        let found = self.chain.accounts(&usual).await?;
        for (((wallet, mint, amount), usual), account) in needs.zip(usual).zip(found) {
            let serves = |tokens: &Tokens| tokens.owner == wallet && !tokens.frozen && tokens.amount >= amount;
            // The program opens a missing account for whoever receives.
            if account.as_ref().and_then(decode_tokens).map_or(amount == 0, |tokens| serves(&tokens)) {
                continue;
            }
            let others = self.token_accounts(&wallet, &mint).await?;
            let Some((other, _)) = others.iter().find(|(_, tokens)| serves(tokens)) else {
                return self.explain(&wallet, &mint, amount, &others).await;
            };
            let redirect = if wallet == me { spend_from } else { deliver_elsewhere };
            for instruction in &mut instructions {
                if instruction.accounts.iter().any(|meta| meta.pubkey == usual) {
                    *instruction = redirect(instruction.clone(), &wallet, &mint, other);
                }
            }
        }
        Ok(instructions)
    }

    async fn explain<T>(
        &self,
        wallet: &Pubkey,
        mint: &Pubkey,
        amount: u64,
        accounts: &[(Pubkey, Tokens)],
    ) -> Result<T> {
        let amounts = accounts.iter().map(|(_, tokens)| tokens.amount);
        if amount == 0 || amounts.clone().any(|held| held >= amount) {
            bail!(Undeliverable { wallet: *wallet, mint: *mint });
        }
        if *mint == self.selda.selda_mint {
            let (held, needed) = (Selda(amounts.sum()), Selda(amount));
            if held >= needed {
                bail!(
                    "this needs {needed} SELDA in one token account, and the wallet's {held} are spread over several"
                );
            }
            bail!("the wallet {wallet} does not hold enough SELDA: it has {held}, and this needs {needed}");
        }
        match self.chain.listing(mint).await? {
            Some(listing) if listing.seller == *wallet => bail!("{mint} is listed; reprice it, or delist it first"),
            _ => bail!("the wallet {wallet} does not hold {mint}"),
        }
    }
}
