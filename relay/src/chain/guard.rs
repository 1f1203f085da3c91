//! Notices a database that belongs to another chain, or that is behind this one.

use anyhow::Result;
use selda_client::{Chain, Event, Signer, Snapshot};
use selda_protocol::Selda;
use sqlx::PgPool;
use uuid::Uuid;

use crate::{Relay, ledger};

/// Why this database cannot be this deployment's. A new database takes on the first one that it sees.
pub async fn foreign(db: &PgPool, chain: &Chain, snapshot: &Snapshot) -> Result<Option<String>> {
    let (config, program) = (&snapshot.config, chain.addresses().program.to_string());
    let sql = "insert into deployment (program_id, deployment_id, selda_mint, backing) values ($1, $2, $3, $4)
               on conflict (only_row) do update set backing = $4 where (deployment.program_id, deployment.deployment_id) = ($1, $2)";
    let backing = i128::from(snapshot.treasury) + i128::from(config.totals.paid)
        - i128::from(config.totals.deposited)
        - i128::from(config.withdrawal.amount);
    let backing = backing.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
    let query =
        sqlx::query(sql).bind(program).bind(config.deployment).bind(config.selda_mint.to_string()).bind(backing);
    let ours = query.execute(db).await?.rows_affected() == 1;
    Ok((!ours).then(|| "the database belongs to another deployment or chain".into()))
}

/// Stops all signing, until a recovery, if the chain has done something that the database never allowed.
pub async fn inspect(relay: &Relay, event: &Event) -> Result<()> {
    let reason = match event {
        Event::Claimed(claim) => {
            let sql = "select amount from balances join players on id = player_id where wallet_address = $1 and book = 'claimed'";
            let total = sqlx::query_scalar(sql).bind(claim.wallet.to_string()).fetch_optional(&relay.db).await?;
            let (paid, total) = (Selda(claim.paid_total), ledger::selda(total.unwrap_or(0)));
            (paid > total)
                .then(|| format!("the chain has paid {} {paid} SELDA, and the ledger knows of {total}", claim.wallet))
        }
        Event::ItemMinted(item) => {
            let sql = "select exists (select from gear where id = $1 and state in ('minting', 'minted', 'burned'))";
            let known: bool = sqlx::query_scalar(sql).bind(Uuid::from_bytes(item.id)).fetch_one(&relay.db).await?;
            (!known).then(|| format!("the chain has minted {}, for which the database has no voucher", item.mint))
        }
        _ => None,
    };
    halt_for(relay, reason).await
}

/// The same for payouts as a whole, which holds even where the RPC has forgotten old transactions.
pub async fn inspect_totals(relay: &Relay, snapshot: &Snapshot) -> Result<()> {
    let sql = "select coalesce(sum(amount), 0)::int8 from balances where book = 'claimed'";
    let (paid, total) =
        (Selda(snapshot.config.totals.paid), ledger::selda(sqlx::query_scalar(sql).fetch_one(&relay.db).await?));
    halt_for(
        relay,
        (paid > total).then(|| format!("the chain has paid out {paid} SELDA, and the ledger knows of {total}")),
    )
    .await
}

async fn halt_for(relay: &Relay, reason: Option<String>) -> Result<()> {
    if let Some(reason) = reason {
        sqlx::query("update deployment set halted = coalesce(halted, $1)").bind(&reason).execute(&relay.db).await?;
        relay.chain.halt(reason);
    }
    Ok(())
}

/// Why nothing may be signed, although the deployment is ours.
pub async fn objection(relay: &Relay, snapshot: &Snapshot) -> Result<Option<String>> {
    let halted: Option<String> = sqlx::query_scalar("select halted from deployment").fetch_one(&relay.db).await?;
    let rotated = snapshot.config.relay != relay.config.signer.pubkey();
    Ok(halted.or_else(|| rotated.then(|| "the program no longer accepts this relay's key".into())))
}
