//! Holds the database and the chain against the bots' journal.
//!
//! Each request must be on record at least as often as it was acknowledged, and at most as often as it was made. That
//! settles the doubtful ones, and so what everyone must hold, to the unit.

use std::collections::{BTreeMap, BTreeSet};

use selda_client::{Chain, Pubkey, Signer};
use selda_stack_tests::PATIENCE;
use sqlx::{Connection, PgConnection};
use tokio::time::{Duration, Instant, sleep};
use uuid::Uuid;

use super::{
    errands::{BLADE, TIMBER},
    journal::{Asset, Journal},
    world::{OAK_XP, World},
};

/// By wallet, or by token account for the program's two.
pub type Holdings = BTreeMap<(Pubkey, Asset), i64>;

/// The requests that took effect, by their work and name. A reward leaves only its experience.
const RECORD: &str = "
    with wallets as (select p.id as player, c.id as character, wallet_address as wallet, xp from players p join characters c on player_id = p.id)
    select work, name, count(*) from (
        select 'Reward' as work, wallet as name from wallets, generate_series(1, xp / $1)
        union all select 'Sale', wallet || ' ' || amount from ledger join wallets on player = to_player where kind = 'sale'
        union all select 'Listing', wallet || ' ' || (price_selda * 1000000)::int8
            from market_listings join wallets w on w.character = seller_character_id
        union all select 'Purchase', wallet || ' ' || split_part(key, ':', 2) from ledger join wallets on player = from_player where kind = 'trade'
        union all select 'Cancellation', id::text from market_listings where status = 'cancelled'
        union all select 'Trade', id::text from trades where amount > 0
        union all select 'Claim', wallet || ' ' || key from claims join wallets on player = player_id
        union all select 'Sol', wallet || ' ' || key from sol_purchases join wallets on player = player_id
        union all select 'Deposit', note from ledger where kind = 'deposit'
        union all select 'Mint', mint from gear where state in ('minted', 'burned')
        union all select 'Exchange', signature from sales where venue = 'exchange'
        union all select 'Burn', mint from gear where state = 'burned'
    ) record group by 1, 2";

/// A wallet's balance, experience, timber and blades; the rent that was taken from its claims, and all the rent it paid.
const HELD: &str = "
    select array[
        (select sum(amount) from balances where player_id = p.id and book = 'balance'),
        xp,
        (select sum(quantity) from inventories where character_id = c.id and item_key = $2),
        (select count(*) from gear where character_id = c.id and item_key = $3 and state in ('carried', 'worn', 'minting')),
        (select sum(fee) from claims where player_id = p.id),
        (select sum(case kind when 'rent' then amount else -amount end) from ledger
         where kind in ('rent', 'rent_refund') and p.id in (from_player, to_player))
    ]::int8[] from players p join characters c on player_id = p.id where wallet_address = $1";

/// Each query returns one sentence for each thing that is wrong.
const CHECKS: [&str; 5] = [
    "select format('Purchase %s of SOL is unpaid.', key) from sol_purchases where not confirmed",
    "select format('Claim %s is still %s: %s', key, status, reason) from claims where status <> 'confirmed'",
    "select format('Piece %s is %s, and has %s open listings.', g.id, state, count(l.id))
     from gear g left join market_listings l on piece = g.id and status = 'open'
     group by g.id having count(l.id) <> (state = 'listed')::int",
    "select format('Piece %s is still a parcel.', piece) from parcels",
    "select format('Signing has stopped: %s.', halted) from deployment where halted is not null",
];

pub struct Books {
    wallets: Vec<Pubkey>,
    opening: Holdings,
    transfers_before: usize,
}

impl Books {
    pub async fn open(world: &World, wallets: Vec<Pubkey>) -> Self {
        let opening = holdings(world, &mut world.database().await, &wallets).await;
        Self { opening, wallets, transfers_before: transfers(world).await }
    }

    /// Waits for claims, deposits and the index to catch up, and fails with what is wrong if they never do.
    pub async fn await_balanced(&self, world: &World, journal: &Journal) {
        await_none(world, async |db| self.problems(world, db, journal).await).await;
    }

    /// The same for what holds even in a database that has lost its latest work.
    pub async fn await_nothing_twice(&self, world: &World, journal: &Journal) {
        await_none(world, async |db| self.copies(world, db, journal).await).await;
    }

    pub async fn problems(&self, world: &World, db: &mut PgConnection, journal: &Journal) -> Vec<String> {
        let record: Vec<(String, String, i64)> = sqlx::query_as(RECORD).bind(OAK_XP).fetch_all(&mut *db).await.unwrap();
        let mut record: BTreeMap<_, _> = record.into_iter().map(|(work, name, times)| ((work, name), times)).collect();
        let (mut problems, mut expected) = (vec![], self.opening.clone());
        for ((work, name), tally) in journal.tallies.borrow().iter() {
            let (times, least, most) =
                (record.remove(&(format!("{work:?}"), name.clone())).unwrap_or(0), tally.acknowledged, tally.asked);
            if !(least.into()..=most.into()).contains(&times) {
                problems.push(format!("{work:?} {name} is on record {times} times, not {least} to {most}."));
            }
            for &(holder, asset, change) in &tally.changes {
                *expected.get_mut(&(holder, asset)).unwrap() += times * change;
            }
        }
        problems.extend(record.keys().map(|(work, name)| format!("Nobody asked for {work} {name}.")));
        for ((holder, asset), held) in holdings(world, db, &self.wallets).await {
            let due = expected[&(holder, asset)];
            problems.extend((held != due).then(|| format!("{asset:?} of {holder}: {held}, not {due}.")));
        }
        let bought: i64 = sqlx::query_scalar("select count(*) from sol_purchases").fetch_one(&mut *db).await.unwrap();
        let paid = (transfers(world).await - self.transfers_before) as i64;
        problems.extend((paid != bought).then(|| format!("SOL was bought {bought} times, and sent {paid} times.")));
        problems.extend(self.copies(world, db, journal).await);
        problems
    }

    /// Every blade is in one place: with a character, on the Bazaar, or an NFT with the holder that the journal names.
    async fn copies(&self, world: &World, db: &mut PgConnection, journal: &Journal) -> Vec<String> {
        let (rpc, mut problems) = (&world.chain.rpc, vec![]);
        for check in CHECKS {
            problems.extend(sqlx::query_scalar::<_, String>(check).fetch_all(&mut *db).await.unwrap());
        }
        let query = sqlx::query_as("select id, state from gear where item_key = $1").bind(BLADE);
        let mut pieces: BTreeMap<Uuid, String> = query.fetch_all(&mut *db).await.unwrap().into_iter().collect();
        let mut on_chain = BTreeSet::new();
        for (_, nft) in rpc.nfts(&[]).await.unwrap().into_iter().filter(|(_, nft)| nft.kind() == BLADE) {
            let (state, due) =
                (pieces.remove(&Uuid::from_bytes(nft.id)), if nft.redeemed { "burned" } else { "minted" });
            if state.as_deref() != Some(due) {
                problems.push(format!("NFT {} is {due}, and its piece is {state:?}.", nft.mint));
            }
            on_chain.extend((!nft.redeemed).then_some(nft.mint));
        }
        let in_game = pieces.values().filter(|state| !["minted", "burned"].contains(&state.as_str())).count();
        let given: i64 = self.opening.iter().filter(|((_, asset), _)| *asset == Asset::Blades).map(|(_, it)| it).sum();
        if (in_game + on_chain.len()) as i64 != given {
            problems.push(format!("Of {given} blades, {in_game} are in the game and {} on chain.", on_chain.len()));
        }

        let sql = "select mint, coalesce(holder, seller, state) from nfts n left join listings using (mint)
                   where n.kind = $1 and state <> 'burned'";
        let indexed: BTreeMap<String, String> =
            sqlx::query_as(sql).bind(BLADE).fetch_all(&mut *db).await.unwrap().into_iter().collect();
        let nfts = journal.nfts.borrow();
        let due: BTreeMap<_, _> = nfts.iter().map(|(mint, holder)| (mint.to_string(), holder.to_string())).collect();
        if indexed != due || !on_chain.iter().eq(nfts.keys()) {
            problems.push(format!("The NFTs are {due:?}. The index has {indexed:?}, and the chain {on_chain:?}."));
        }
        problems
    }
}

async fn await_none(world: &World, problems: impl AsyncFn(&mut PgConnection) -> Vec<String>) {
    let (mut db, deadline) = (world.database().await, Instant::now() + PATIENCE);
    loop {
        let mut tx = db.begin_with("begin isolation level repeatable read, read only").await.unwrap();
        let problems = problems(&mut tx).await;
        tx.rollback().await.unwrap();
        if problems.is_empty() {
            return;
        }
        assert!(Instant::now() < deadline, "{problems:#?}");
        sleep(Duration::from_millis(500)).await;
    }
}

/// How many transactions name the relay's key and not the program.
async fn transfers(world: &World) -> usize {
    let naming = async |address| {
        let listed = Chain::new(world.chain.url(), address).signatures_after(None).await.unwrap();
        listed.into_iter().filter(|info| !info.failed).map(|info| info.signature).collect::<BTreeSet<_>>()
    };
    let of_relay = naming(world.operator.relay_key().pubkey()).await;
    of_relay.difference(&naming(world.chain.deployment.addresses.program).await).count()
}

/// With the rent of claim records put back, since a bot is not told of all of it.
async fn holdings(world: &World, db: &mut PgConnection, wallets: &[Pubkey]) -> Holdings {
    let (selda, mut holdings, mut withheld) = (&world.chain.deployment, Holdings::new(), 0);
    let tokens = async |account| world.chain.rpc.tokens(&account).await.unwrap().unwrap().amount.cast_signed();
    for &wallet in wallets {
        let query = sqlx::query_scalar(HELD).bind(wallet.to_string()).bind(TIMBER).bind(BLADE);
        let held: [Option<i64>; 6] = query.fetch_one(&mut *db).await.unwrap();
        let [balance, xp, timber, blades, fees, rent] = held.map(Option::unwrap_or_default);
        let assets = [
            (Asset::Balance, balance + rent - fees),
            (Asset::Tokens, tokens(selda.purse(&wallet)).await + fees),
            (Asset::Xp, xp),
            (Asset::Timber, timber),
            (Asset::Blades, blades),
        ];
        holdings.extend(assets.map(|(asset, held)| ((wallet, asset), held)));
        withheld += fees;
    }
    let (treasury, fees) = (selda.addresses.treasury, selda.addresses.fees);
    holdings.insert((treasury, Asset::Tokens), tokens(treasury).await - withheld);
    holdings.insert((fees, Asset::Tokens), tokens(fees).await);
    holdings
}
