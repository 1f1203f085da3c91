//! What the bots asked for and what they were told, kept apart from the relays so that it can be held against them.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    fmt,
};

use selda_client::Pubkey;
use selda_stack_tests::eventually;
use tokio::sync::Notify;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Work {
    Reward,
    Sale,
    Listing,
    Purchase,
    Cancellation,
    Trade,
    Claim,
    Sol,
    Deposit,
    Mint,
    Exchange,
    Burn,
}

impl Work {
    const ALL: [Self; 12] = [
        Self::Reward,
        Self::Sale,
        Self::Listing,
        Self::Purchase,
        Self::Cancellation,
        Self::Trade,
        Self::Claim,
        Self::Sol,
        Self::Deposit,
        Self::Mint,
        Self::Exchange,
        Self::Burn,
    ];

    /// The chain acknowledges these, whatever the relays are doing.
    fn is_on_chain(self) -> bool {
        self >= Self::Deposit
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Asset {
    /// In the ledger.
    Balance,
    /// SELDA on chain.
    Tokens,
    Xp,
    Timber,
    /// Carried, and so neither on the Bazaar nor minted.
    Blades,
}

pub type Change = (Pubkey, Asset, i64);
/// Names a request as the database would show it. Requests of one name have the same changes.
pub type Name = (Work, String);

#[derive(Default)]
pub struct Tally {
    pub changes: Vec<Change>,
    /// Those that were not refused.
    pub asked: u32,
    pub acknowledged: u32,
}

#[derive(Default)]
pub struct Journal {
    pub tallies: RefCell<BTreeMap<Name, Tally>>,
    /// By mint, the wallet that holds or has listed each NFT that is not burned.
    pub nfts: RefCell<BTreeMap<Pubkey, Pubkey>>,
    pub request_sent: Notify,
    /// Only for the report.
    refusals: RefCell<BTreeMap<String, u32>>,
    serial: Cell<i64>,
}

impl Journal {
    /// Tells apart two requests that would be alike.
    pub fn serial(&self) -> i64 {
        self.serial.replace(self.serial.get() + 1)
    }

    /// Call before the request leaves.
    pub fn ask(&self, name: &Name, changes: Vec<Change>) {
        let mut tallies = self.tallies.borrow_mut();
        let tally = tallies.entry(name.clone()).or_default();
        (tally.changes, tally.asked) = (changes, tally.asked + 1);
        if !name.0.is_on_chain() {
            self.request_sent.notify_waiters();
        }
    }

    pub fn acknowledge(&self, name: &Name) {
        self.tallies.borrow_mut().entry(name.clone()).or_default().acknowledged += 1;
    }

    pub fn refuse(&self, name: &Name) {
        self.tallies.borrow_mut().get_mut(name).unwrap().asked -= 1;
    }

    pub fn note_refusal(&self, cause: String) {
        *self.refusals.borrow_mut().entry(cause).or_default() += 1;
    }

    fn sum(&self, of: impl Fn(Work) -> bool, read: fn(&Tally) -> u32) -> u32 {
        self.tallies.borrow().iter().filter(|((work, _), _)| of(*work)).map(|(_, tally)| read(tally)).sum()
    }

    fn acknowledged(&self, of: impl Fn(Work) -> bool) -> u32 {
        self.sum(of, |tally| tally.acknowledged)
    }

    /// Waits until the relays have acknowledged this many more requests.
    pub async fn await_more(&self, count: u32) {
        let by_relays = || self.acknowledged(|work| !work.is_on_chain());
        let goal = by_relays() + count;
        eventually("the bots get work done", async || (by_relays() >= goal).then_some(())).await;
    }

    /// Waits until each kind of work has been acknowledged once more.
    pub async fn await_every_kind(&self) {
        let count = |work| self.acknowledged(|it| it == work);
        for (work, before) in Work::ALL.map(|work| (work, count(work))) {
            eventually(&format!("another {work:?} is acknowledged"), async || (count(work) > before).then_some(()))
                .await;
        }
    }
}

impl fmt::Display for Journal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Work::ALL.into_iter().try_for_each(|work| {
            let (asked, acknowledged) = (self.sum(|it| it == work, |it| it.asked), self.acknowledged(|it| it == work));
            writeln!(f, "{work:?}: {acknowledged} acknowledged, {} left in doubt", asked.saturating_sub(acknowledged))
        })?;
        writeln!(f, "Refused: {:#?}", self.refusals.borrow())
    }
}
