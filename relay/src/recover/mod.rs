//! Brings a database up to what the chain has paid and minted, after a restore or a stolen key.
//!
//! It changes only what the follower would refuse. The follower's cursor stays, so the next relay replays the rest.

mod items;
mod money;

use anyhow::{Result, bail};
use selda_client::{Chain, Keypair, Pubkey, Signer};
use selda_protocol::Sol;
use selda_world::Content;
use serde::Serialize;
use sqlx::{PgConnection, PgPool, types::Json};

pub use self::{items::Piece, money::Raised};
use crate::{chain::guard, db, payouts::transfer_sol};

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    /// Why signing had stopped, if a relay had noticed.
    pub halted: Option<String>,
    pub deposits_credited: u64,
    pub totals_raised: Vec<Raised>,
    /// Pieces that characters still had, although their NFTs exist.
    pub items_removed: Vec<Piece>,
    /// NFTs whose pieces the database never had: found after the backup, or forged.
    pub items_unknown: Vec<Piece>,
}

/// While one exists, no relay has the database.
pub struct Recovery {
    db: PgPool,
    chain: Chain,
    _alone: PgConnection,
}

impl Recovery {
    pub async fn begin(db: &PgPool, chain: &Chain) -> Result<Self> {
        let _alone = db::without_relays(db).await?;
        if let Some(reason) = guard::foreign(db, chain, &chain.snapshot().await?).await? {
            bail!("{reason}, so there is nothing to reconcile it with");
        }
        Ok(Self { db: db.clone(), chain: chain.finalized(), _alone })
    }

    /// What [`Self::reconcile`] would do if the chain stayed as it is.
    pub async fn preview(&self, content: &Content) -> Result<Report> {
        self.apply(&mut self.db.begin().await?, content).await
    }

    /// All or nothing. `relay` is a key that has signed nothing, and the rotation to it is finalized: so the chain
    /// cannot pay or mint more while this reads it.
    pub async fn reconcile(&self, content: &Content, relay: &Pubkey) -> Result<Report> {
        if self.chain.config().await?.relay != *relay {
            bail!("the rotation to {relay} is not finalized yet; run this again in a minute");
        }
        let mut tx = self.db.begin().await?;
        let report = self.apply(&mut tx, content).await?;
        let sql = "with lifted as (update deployment set halted = null) insert into recoveries (relay_key, report) values ($1, $2)";
        sqlx::query(sql).bind(relay.to_string()).bind(Json(&report)).execute(&mut *tx).await?;
        tx.commit().await?;
        Ok(report)
    }

    async fn apply(&self, tx: &mut db::Tx, content: &Content) -> Result<Report> {
        let halted = sqlx::query_scalar("select halted from deployment").fetch_one(&mut **tx).await?;
        // First, so that a deposit that has been claimed again is not taken for a loss and then credited as well.
        let deposits_credited = money::credit_deposits(tx, &self.chain).await?;
        let totals_raised = money::raise_totals(tx, &self.chain).await?;
        let (items_removed, items_unknown) = items::reconcile(tx, &self.chain, content).await?;
        Ok(Report { halted, deposits_credited, totals_raised, items_removed, items_unknown })
    }
}

/// Moves all of a retired key's SOL to its successor.
pub async fn move_sol(chain: &Chain, retired: &Keypair, successor: &Pubkey) -> Result<Sol> {
    let chain = chain.clone().with_priority_fee(0);
    let amount = Sol(chain.lamports(&retired.pubkey()).await?.saturating_sub(chain.fee(0)));
    if amount > Sol::ZERO {
        chain.send(&[transfer_sol(&retired.pubkey(), successor, amount)], retired).await?;
    }
    Ok(amount)
}
