//! Checks the ledger against itself and against the chain. It is safe to run while the game is.

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;
use selda_client::Chain;
use selda_protocol::Selda;
use serde::Serialize;
use sqlx::PgPool;

use super::{
    selda,
    solvency::{Cover, Sums, shown},
};
use crate::db::Tx;

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    /// Whether `problems` is empty.
    pub ok: bool,
    /// The finalized slot that the treasury was read at.
    pub slot: u64,
    pub treasury: Selda,
    pub balances: Selda,
    /// Claims that wait for review.
    pub held: Selda,
    pub unpaid_vouchers: Selda,
    pub uncredited_deposits: Selda,
    pub surplus: Selda,
    pub wallets: Vec<Statement>,
    pub problems: Vec<String>,
}

/// One wallet's money: what came in, less what went out, is its balance.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Statement {
    pub wallet: String,
    /// By kind of entry.
    pub credits: BTreeMap<String, Selda>,
    pub debits: BTreeMap<String, Selda>,
    pub balance: Selda,
    /// Of its `hold` debits, what still waits for review and what was refused. The rest was released.
    pub held: Selda,
    pub forfeited: Selda,
    /// Its lifetime total, and how much of that the chain has paid.
    pub claimed: Selda,
    pub paid: Selda,
}

/// Each query returns one sentence for each thing that is wrong.
const CHECKS: [&str; 6] = [
    "select format('The %s book of %s holds %s units, and its entries add up to %s.', book, coalesce(wallet_address, id::text), held, posted)
     from (
         select player_id, book, sum(held) as held, sum(posted) as posted from (
             select player_id, book, amount as held, 0 as posted from balances
             union all select to_player, to_book, 0, amount from ledger where to_player is not null
             union all select from_player, from_book, 0, -amount from ledger where from_player is not null
         ) sides group by 1, 2
     ) books join players on id = player_id where held <> posted",
    "select format('The total of %s is %s units, and its claims add up to %s.', wallet_address, coalesce(amount, 0), coalesce(claimed, 0))
     from (select player_id, amount from balances where book = 'claimed') totals
     full join (select player_id, sum(amount - fee) as claimed, max(total) as highest from claims group by 1) made using (player_id)
     join players on id = player_id where amount is distinct from claimed or amount is distinct from highest",
    "select format('%s has earned %s units, and its budgets account for %s.', coalesce(wallet_address, id::text), coalesce(posted, 0), coalesce(counted, 0))
     from (select to_player as player_id, sum(amount) as posted from ledger where from_book = 'emission' or kind = 'release' group by 1) earned
     full join (select player_id, sum(amount) as counted from earnings group by 1) budgets using (player_id)
     join players on id = player_id where coalesce(posted, 0) <> coalesce(counted, 0)",
    "select format('%s has been credited %s units of deposits, and the record of the chain shows %s.', wallet_address, coalesce(posted, 0), coalesce(seen, 0))
     from (select wallet_address, sum(amount) as posted from ledger join players p on p.id = to_player where from_book = 'chain' group by 1) credited
     full join (select wallet_address, (sum(amount_selda) * 1000000)::int8 as seen from treasury_events where event_type = 'deposit' group by 1) events
     using (wallet_address) where posted is distinct from seen",
    "select format('The %s book has %s units of %s, and its holds add up to %s.', book, coalesce(posted, 0), wallet_address, coalesce(holds, 0))
     from (select player_id, book, amount as posted from balances where book = 'held'
           union all select from_player, to_book, sum(amount) from ledger where to_book = 'forfeits' group by 1, 2) books
     full join (select player_id, case state when 'held' then state else 'forfeits' end as book, sum(amount) as holds
                from holds where state <> 'released' group by 1, 2) reviews using (player_id, book)
     join players on id = player_id where coalesce(posted, 0) <> coalesce(holds, 0)",
    "select format('Signing has stopped: %s.', halted) from deployment where halted is not null",
];

/// Payouts are read before the books and deposits after them. So what happens meanwhile can never look like a fault.
pub async fn run(db: &PgPool, chain: &Chain) -> Result<Report> {
    let finalized = chain.finalized();
    let snapshot = finalized.snapshot().await?;
    let records = finalized.claim_records().await?;
    let paid: HashMap<String, u64> =
        records.iter().map(|(_, record)| (record.wallet.to_string(), record.paid)).collect();

    let mut tx = db.begin_with("begin isolation level repeatable read, read only").await?;
    let mut problems = vec![];
    for check in CHECKS {
        problems.extend(sqlx::query_scalar::<_, String>(check).fetch_all(&mut *tx).await?);
    }
    let ours =
        sqlx::query_scalar("select exists (select from deployment where (program_id, deployment_id) <> ($1, $2))");
    if ours.bind(chain.addresses().program.to_string()).bind(snapshot.config.deployment).fetch_one(&mut *tx).await? {
        problems.push("The database belongs to another deployment or chain.".into());
    }
    let wallets = statements(&mut tx, paid).await?;
    let sums = Sums::read(&mut *tx).await?;
    drop(tx);

    let overpaid = wallets.iter().filter(|wallet| wallet.paid > wallet.claimed);
    problems.extend(
        overpaid
            .map(|it| format!("The chain has paid {} {} SELDA, and its total is {}.", it.wallet, it.paid, it.claimed)),
    );
    let credited = sums.credited;
    let deposited = chain.snapshot().await?.config.totals.deposited;
    if credited > deposited.into() {
        problems.push(format!(
            "{} SELDA of deposits are credited, and the chain has taken {}.",
            shown(credited),
            Selda(deposited)
        ));
    }

    let Cover { books, surplus, shortfall, .. } = sums.against(&snapshot);
    if shortfall > Selda::ZERO {
        problems.push(format!("The treasury is {shortfall} SELDA short of what the ledger owes."));
    }
    Ok(Report {
        ok: problems.is_empty(),
        slot: snapshot.slot,
        treasury: Selda(snapshot.treasury),
        balances: books.balances,
        held: books.held,
        unpaid_vouchers: books.unpaid_vouchers,
        uncredited_deposits: books.uncredited_deposits,
        surplus,
        wallets,
        problems,
    })
}

async fn statements(tx: &mut Tx, paid: HashMap<String, u64>) -> Result<Vec<Statement>> {
    let sql = "select wallet_address, line, kind, amount from (
                   select to_player as id, 'credit' as line, kind, sum(amount)::int8 as amount from ledger where to_book = 'balance' group by 1, 3
                   union all select from_player, 'debit', kind, sum(amount)::int8 from ledger where from_book = 'balance' group by 1, 3
                   union all select player_id, state, '', sum(amount)::int8 from holds where state = 'forfeited' group by 1, 2
                   union all select player_id, book, '', amount from balances where book <> 'waiting'
               ) lines join players using (id)";
    let mut wallets: BTreeMap<String, Statement> = paid
        .into_iter()
        .map(|(wallet, paid)| (wallet, Statement { paid: Selda(paid), ..Statement::default() }))
        .collect();
    for (wallet, line, kind, amount) in
        sqlx::query_as::<_, (String, String, String, i64)>(sql).fetch_all(&mut **tx).await?
    {
        let statement = wallets.entry(wallet).or_default();
        *match &*line {
            "credit" => statement.credits.entry(kind).or_default(),
            "debit" => statement.debits.entry(kind).or_default(),
            "balance" => &mut statement.balance,
            "held" => &mut statement.held,
            "forfeited" => &mut statement.forfeited,
            _ => &mut statement.claimed,
        } = selda(amount);
    }
    Ok(wallets.into_iter().map(|(wallet, statement)| Statement { wallet, ..statement }).collect())
}
