//! Works through what the database says is owed on chain. It keeps nothing in memory that a restart would miss.

use std::{collections::HashMap, sync::Arc, time::Duration};

use anyhow::Result;
use tokio::{
    task::{Id, JoinSet},
    time::sleep,
};
use uuid::Uuid;

use super::{claims, delivery, sol};
use crate::Relay;

const AT_ONCE: usize = 32;
const POLL: Duration = Duration::from_secs(1);

/// One task for each player at a time.
#[derive(Default)]
struct Errands {
    tasks: JoinSet<Result<()>>,
    players: HashMap<Id, Uuid>,
}

pub async fn run(relay: Arc<Relay>) {
    let mut errands = Errands::default();
    loop {
        if let Err(error) = errands.start_due(&relay).await {
            tracing::warn!("cannot look for payouts: {error:#}");
        }
        tokio::select! {
            () = relay.courier.notified() => {}
            () = sleep(POLL) => {}
            Some(done) = errands.tasks.join_next_with_id() => {
                let (id, outcome) = done.unwrap_or_else(|panic| (panic.id(), Err(panic.into())));
                errands.players.remove(&id);
                if let Err(error) = outcome {
                    tracing::warn!("a payout waits: {error:#}");
                    sleep(POLL).await;
                }
            }
        }
    }
}

/// Makes one attempt at what is due, whatever other couriers are doing.
pub async fn once(relay: &Arc<Relay>) -> Result<()> {
    let mut errands = Errands::default();
    errands.start_due(relay).await?;
    errands.tasks.join_all().await.into_iter().collect()
}

impl Errands {
    async fn start_due(&mut self, relay: &Arc<Relay>) -> Result<()> {
        claims::report_decisions(relay).await?;
        // Only the head of each queue is read, since this runs after every errand.
        let sql = "select id, wallet_address,
                       (select max(total) filter (where next_attempt <= now()) from claims where player_id = p.id and status = 'pending'),
                       exists (select from sol_purchases where player_id = p.id and not confirmed and next_attempt <= now())
                   from players p where id = any(array(
                       select player_id from (
                           (select player_id, next_attempt from claims
                            where status = 'pending' and next_attempt <= now() and player_id <> all($1) order by 2 limit $2)
                           union all
                           (select player_id, next_attempt from sol_purchases
                            where not confirmed and next_attempt <= now() and player_id <> all($1) order by 2 limit $2)
                       ) due order by next_attempt limit $2
                   ))";
        let busy: Vec<Uuid> = self.players.values().copied().collect();
        let query = sqlx::query_as(sql).bind(&busy).bind((AT_ONCE - busy.len()) as i64);
        let due: Vec<(Uuid, String, Option<i64>, bool)> = query.fetch_all(&relay.db).await?;
        for (player, wallet, total, bought_sol) in due {
            let (relay, wallet) = (relay.clone(), wallet.parse()?);
            let task = self.tasks.spawn(async move {
                if bought_sol {
                    sol::attempt(&relay, player, wallet).await?;
                }
                match total {
                    Some(total) => delivery::attempt(&relay, player, wallet, total).await,
                    None => Ok(()),
                }
            });
            self.players.insert(task.id(), player);
        }
        Ok(())
    }
}
