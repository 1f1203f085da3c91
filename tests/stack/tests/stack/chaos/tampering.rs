//! Shows that a run's checks can fail, by spoiling the books that it left.

use sqlx::{Connection, Executor};

use super::{books::Books, journal::Journal, world::World};

/// Each loses something that was acknowledged, or copies something. With it, words of the complaint.
const TAMPERINGS: [(&str, &str); 13] = [
    ("update characters set xp = 0", "Reward"),
    ("update characters set xp = xp + 100000", "Reward"),
    ("update inventories set quantity = quantity + 1", "Timber of"),
    (
        "insert into gear (character_id, item_key, slot) select id, 'thorn_blade', 'weapon' from characters limit 1",
        "blades, ",
    ),
    ("update gear set state = 'carried' where state = 'burned'", "is burned, and its piece is"),
    ("update gear set state = 'listed' where state = 'carried'", "has 0 open listings"),
    ("insert into nfts values ('copy', 'thorn_blade', 1, null, 'someone', null, 'held', 1)", "The index has"),
    ("delete from trades", "Trade"),
    ("delete from sales where venue = 'exchange'", "Exchange"),
    ("update claims set status = 'pending'", "is still pending"),
    ("delete from sol_purchases", "SOL was bought"),
    (RAISE_BALANCES, "Balance of"),
    (ERASE_DEPOSITS, "Deposit"),
];
const RAISE_BALANCES: &str = "update balances set amount = amount + 1 where book = 'balance'";
const ERASE_DEPOSITS: &str = "set local session_replication_role = replica; delete from ledger where kind = 'deposit'";

/// It leaves the books spoiled.
pub async fn is_noticed(world: &World, books: &Books, journal: &Journal) {
    let mut db = world.database().await;
    for (tampering, complaint) in TAMPERINGS {
        let mut tx = db.begin().await.unwrap();
        tx.execute(tampering).await.unwrap();
        let problems = books.problems(world, &mut tx, journal).await;
        assert!(problems.iter().any(|problem| problem.contains(complaint)), "{tampering}: {problems:#?}");
        tx.rollback().await.unwrap();
    }
    for (tampering, complaint) in [(RAISE_BALANCES, "and its entries add up to"), (ERASE_DEPOSITS, "units of deposits")]
    {
        db.execute(tampering).await.unwrap();
        let audit = world.operator.command(&["audit"]).output().await.unwrap();
        let said = String::from_utf8_lossy(&audit.stdout);
        assert!(!audit.status.success() && said.contains(complaint), "{tampering}: {said}");
    }
}
