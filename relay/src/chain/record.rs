//! What a finalized event changes in the database. Recording one twice changes nothing more.

use anyhow::Result;
use selda_client::{Event, Pubkey, Signature, events::Deposited};
use selda_protocol::{Notice, Selda};
use serde_json::{Value, json};
use sqlx::PgExecutor;
use uuid::Uuid;

use crate::{
    Relay,
    auth::players,
    db::{self, Tx},
    ledger::{self, Book, Entry},
    market::minting,
};

struct Movement<'a> {
    kind: &'static str,
    wallet: &'a Pubkey,
    amount: Selda,
    metadata: Value,
}

impl Movement<'_> {
    async fn save(self, db: impl PgExecutor<'_>, signature: &Signature, index: usize) -> Result<()> {
        let sql = "insert into treasury_events (character_id, wallet_address, event_type, amount_selda, signature, event_index, metadata)
                   values ((select c.id from characters c join players p on p.id = c.player_id
                            where p.wallet_address = $1 order by c.created_at limit 1), $1, $2, $3::numeric, $4, $5, $6)
                   on conflict (signature, event_index) do nothing";
        let query = sqlx::query(sql).bind(self.wallet.to_string()).bind(self.kind).bind(self.amount.to_string());
        query.bind(signature.to_string()).bind(index as i32).bind(self.metadata).execute(db).await?;
        Ok(())
    }
}

/// False if this deposit was credited before.
pub async fn credit(
    tx: &mut Tx,
    player: Uuid,
    signature: &Signature,
    index: usize,
    deposit: &Deposited,
) -> Result<bool> {
    let (key, note, amount) = (deposit.sequence.to_string(), &signature.to_string(), Selda(deposit.amount));
    let metadata = json!({ "sequence": deposit.sequence });
    Movement { kind: "deposit", wallet: &deposit.wallet, amount, metadata }.save(&mut **tx, signature, index).await?;
    Entry { kind: "deposit", key, from: Book::Chain, to: Book::Balance(player), amount, note }.post(tx).await
}

pub async fn finalized(relay: &Relay, signature: &Signature, index: usize, event: &Event) -> Result<()> {
    let movement = |kind, wallet, amount, metadata| Movement { kind, wallet, amount: Selda(amount), metadata };
    let movement = match event {
        Event::Claimed(claim) => {
            movement("payout", &claim.wallet, claim.amount, json!({ "paidTotal": Selda(claim.paid_total) }))
        }
        Event::PlotBought(sale) => movement("plot", &sale.buyer, sale.price, json!({ "plot": sale.number })),
        Event::HomeChanged(work) if work.cost > 0 => {
            movement("home", &work.holder, work.cost, json!({ "plot": work.number }))
        }
        Event::Deposited(deposit) => {
            let (player, amount) = (players::of_wallet(&relay.db, &deposit.wallet).await?, Selda(deposit.amount));
            let mut tx = db::begin_for(&relay.db, &[player]).await?;
            let is_new = credit(&mut tx, player, signature, index, deposit).await?;
            tx.commit().await?;
            if is_new {
                ledger::show(relay, player).await;
                relay.sessions.tell(player, &Notice::Deposited { amount, signature: signature.to_string() });
            }
            return Ok(());
        }
        Event::ItemMinted(item) => return minting::minted(relay, item).await,
        Event::ItemBurned(item) => return minting::burned(relay, item).await,
        _ => return Ok(()),
    };
    movement.save(&relay.db, signature, index).await
}
