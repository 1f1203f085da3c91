//! Face-to-face trade. Both players are in one room, and the table is in the lead's memory; nothing is held until the swap.

mod swap;

use std::{collections::HashMap, sync::Arc, time::Duration};

use anyhow::{Result, bail};
use parking_lot::Mutex;
use selda_protocol::{Code, Notice, Refusal, Selda, TradeEnd, TradeSide, TradeView, WareChoice};
use selda_world::TILE;
use tokio::time::{Instant, sleep};
use uuid::Uuid;

use super::{Person, blocks};
use crate::{Relay, rooms::travel, session::Session};

const REACH_TILES: u32 = 6;
const INVITATION_LASTS: Duration = Duration::from_secs(60);
/// From the last change of an offer.
const TABLE_LASTS: Duration = Duration::from_secs(10 * 60);
const WATCH_EVERY: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Asked,
    Open,
    /// Both have confirmed. From here only the swap ends it.
    Swapping,
}

#[derive(Clone)]
struct Side {
    who: Person,
    offer: TradeSide,
}

#[derive(Clone)]
struct Trade {
    id: Uuid,
    stage: Stage,
    version: u32,
    /// The asker's first.
    sides: [Side; 2],
    expires: Instant,
}

#[derive(Default)]
struct Tables {
    trades: HashMap<Uuid, Trade>,
    /// Each player's one trade. Being asked does not count, so that nobody can keep another from trading.
    of: HashMap<Uuid, Uuid>,
}

/// Sessions are locked under this lock, never the other way round.
#[derive(Default)]
pub struct Trades(Mutex<Tables>);

impl Trades {
    pub fn clear(&self) {
        *self.0.lock() = Tables::default();
    }
}

impl Side {
    fn new(who: Person) -> Self {
        Self { offer: TradeSide { name: who.name.clone(), items: vec![], selda: Selda::ZERO, confirmed: false }, who }
    }
}

impl Trade {
    fn show(&self, relay: &Relay) {
        let ([asker, asked], open) = (&self.sides, self.stage != Stage::Asked);
        for (own, other) in [(asker, asked), (asked, asker)].into_iter().take(if open { 2 } else { 1 }) {
            let (yours, theirs) = (own.offer.clone(), other.offer.clone());
            let view = TradeView { id: self.id, open, version: self.version, yours, theirs };
            relay.sessions.tell(own.who.player, &Notice::Trade(view));
        }
    }
}

impl Tables {
    /// A trade that the player may still change, and which side is theirs.
    fn seat(&mut self, id: Uuid, player: Uuid) -> Result<(&mut Trade, usize), Refusal> {
        let over = || Code::NotFound.because("That trade is over.");
        let trade = self.trades.get_mut(&id).ok_or_else(over)?;
        let side = trade.sides.iter().position(|side| side.who.player == player).ok_or_else(over)?;
        if trade.stage == Stage::Swapping {
            return Err(Code::NotReady.because("Both of you have confirmed, and the swap is under way."));
        }
        Ok((trade, side))
    }

    fn open_seat(&mut self, id: Uuid, player: Uuid) -> Result<(&mut Trade, usize), Refusal> {
        Some(self.seat(id, player)?)
            .filter(|(trade, _)| trade.stage == Stage::Open)
            .ok_or_else(|| Code::NotReady.because("That trade has not been accepted yet."))
    }

    fn close(&mut self, relay: &Relay, id: Uuid, reason: TradeEnd, message: String) {
        let Some(trade) = self.trades.remove(&id) else { return };
        let closed = Notice::TradeClosed { id, reason, message };
        for Side { who, .. } in &trade.sides {
            if self.of.get(&who.player) == Some(&id) {
                self.of.remove(&who.player);
            }
            relay.sessions.tell(who.player, &closed);
        }
    }

    fn call_off(&mut self, relay: &Relay, id: Uuid, player: Uuid) -> Result<(), Refusal> {
        let (trade, side) = self.seat(id, player)?;
        let message = format!("{} called the trade off.", trade.sides[side].who.name);
        self.close(relay, id, TradeEnd::Cancelled, message);
        Ok(())
    }

    /// Makes this the player's trade, in place of any invitation that they have out.
    fn sit(&mut self, relay: &Relay, id: Uuid, player: Uuid) -> Result<(), Refusal> {
        match self.of.get(&player).and_then(|old| self.trades.get(old)).map(|old| (old.id, old.stage)) {
            Some((old, Stage::Asked)) => self.call_off(relay, old, player)?,
            Some(_) => return Err(Code::NotReady.because("Finish or cancel your trade first.")),
            None => {}
        }
        self.of.insert(player, id);
        Ok(())
    }
}

/// Refuses unless both are wallets' characters, online, within reach in one room, and out of any fight.
async fn together(relay: &Relay, sides: &[Side; 2]) -> Result<(), Refusal> {
    let stand = async |Side { who: Person { player, character, name }, .. }: &Side| {
        let session = relay.sessions.playing(*player, *character).filter(|session| session.is_online());
        let session = session.ok_or_else(|| Code::NotHere.because(format!("{name} is not here.")))?;
        if session.player.wallet.is_none() {
            return Err(Code::WalletNeeded.because(format!("{name} is a guest, and guests cannot trade.")));
        }
        let standing = travel::locate(&session, true).await.map_err(|refusal| match refusal.error {
            Code::NotSafe => Code::NotSafe.because(format!("{name} is in a fight.")),
            _ => Code::NotHere.because(format!("{name} is not here.")),
        })?;
        Ok((session.room_number().ok(), standing.at))
    };
    let ((room, at), (other_room, other_at)) = (stand(&sides[0]).await?, stand(&sides[1]).await?);
    if room.is_none() || room != other_room || at.distance(other_at) > REACH_TILES * u32::from(TILE) {
        return Err(Code::TooFar.because(format!("To trade, stand within {REACH_TILES} tiles of each other.")));
    }
    Ok(())
}

/// Ends a trade once its players have parted or its time is up.
async fn watch(relay: Arc<Relay>, id: Uuid) {
    loop {
        sleep(WATCH_EVERY).await;
        let Some(trade) = relay.trades.0.lock().trades.get(&id).cloned() else { return };
        let (reason, message) = match together(&relay, &trade.sides).await {
            Err(refusal) => (TradeEnd::Parted, format!("The trade is off. {refusal}")),
            Ok(()) if Instant::now() >= trade.expires => (TradeEnd::Expired, "The trade has lapsed.".into()),
            Ok(()) => continue,
        };
        let mut tables = relay.trades.0.lock();
        if tables.seat(id, trade.sides[0].who.player).is_ok() {
            tables.close(&relay, id, reason, message);
        }
    }
}

/// Asking someone who has asked you accepts them.
pub async fn request(relay: &Arc<Relay>, session: &Session, typed: &str) -> Result<()> {
    session.wallet("trade")?;
    let (me, other) = (Person::playing(session)?, Person::named(relay, session, typed).await?);
    blocks::admit(&relay.db, me.player, other.player, &other.name).await?;
    let sides = [me.clone(), other.clone()].map(Side::new);
    together(relay, &sides).await?;

    let mut tables = relay.trades.0.lock();
    match tables.of.get(&other.player).and_then(|id| tables.trades.get(id)) {
        Some(theirs) if theirs.stage != Stage::Asked => {
            bail!(Code::NotReady.because(format!("{} is in the middle of a trade.", other.name)))
        }
        Some(theirs) if theirs.sides[1].who.character == me.character => {
            let id = theirs.id;
            return open(relay, &mut tables, id, me.player);
        }
        _ => session.invitations.lock().admit("invitations")?,
    }
    let id = Uuid::new_v4();
    tables.sit(relay, id, me.player)?;
    let trade = Trade { id, stage: Stage::Asked, version: 0, sides, expires: Instant::now() + INVITATION_LASTS };
    relay.sessions.tell(other.player, &Notice::TradeRequested { id, from: me.name });
    trade.show(relay);
    tables.trades.insert(id, trade);
    relay.spawn(watch(relay.clone(), id));
    Ok(())
}

fn open(relay: &Relay, tables: &mut Tables, id: Uuid, player: Uuid) -> Result<()> {
    if !matches!(tables.seat(id, player)?, (Trade { stage: Stage::Asked, .. }, 1)) {
        bail!(Code::NotAllowed.because("Only the player who was asked accepts a trade, and only once."));
    }
    tables.sit(relay, id, player)?;
    let (trade, _) = tables.seat(id, player)?;
    (trade.stage, trade.expires) = (Stage::Open, Instant::now() + TABLE_LASTS);
    trade.show(relay);
    Ok(())
}

pub fn accept(relay: &Relay, session: &Session, id: Uuid) -> Result<()> {
    open(relay, &mut relay.trades.0.lock(), id, session.player.id)
}

/// Replaces the player's whole offer, and withdraws both confirmations.
pub async fn offer(relay: &Relay, session: &Session, id: Uuid, chosen: Vec<WareChoice>, selda: Selda) -> Result<()> {
    let player = session.player.id;
    let who = relay.trades.0.lock().open_seat(id, player).map(|(trade, side)| trade.sides[side].who.clone())?;
    let items = swap::rehearse(relay, &who, &chosen, selda).await?;

    let mut tables = relay.trades.0.lock();
    let (trade, side) = tables.open_seat(id, player)?;
    (trade.sides[side].offer.items, trade.sides[side].offer.selda) = (items, selda);
    trade.sides.iter_mut().for_each(|side| side.offer.confirmed = false);
    (trade.version, trade.expires) = (trade.version + 1, Instant::now() + TABLE_LASTS);
    trade.show(relay);
    Ok(())
}

/// The second confirmation of one version makes the swap.
pub async fn confirm(relay: &Relay, session: &Session, id: Uuid, version: u32) -> Result<()> {
    let trade = {
        let mut tables = relay.trades.0.lock();
        let (trade, side) = tables.open_seat(id, session.player.id)?;
        if version != trade.version {
            bail!(Code::OfferChanged.because("An offer has changed. Look it over, and confirm again."));
        }
        if trade.sides.iter().all(|side| side.offer.items.is_empty() && side.offer.selda == Selda::ZERO) {
            bail!(Code::NotReady.because("Nothing is on offer yet."));
        }
        trade.sides[side].offer.confirmed = true;
        trade.show(relay);
        if !trade.sides[1 - side].offer.confirmed {
            return Ok(());
        }
        trade.stage = Stage::Swapping;
        trade.clone()
    };
    let (reason, message) = match together(relay, &trade.sides).await {
        Err(refusal) => (TradeEnd::Parted, format!("The trade is off. {refusal}")),
        Ok(()) => match swap::make(relay, id, &trade.sides).await {
            Ok(()) => (TradeEnd::Done, "The trade is done.".into()),
            Err(error) => (TradeEnd::Failed, crate::refusal(error).message),
        },
    };
    relay.trades.0.lock().close(relay, id, reason, message);
    Ok(())
}

/// Also declines an invitation, or takes one back.
pub fn cancel(relay: &Relay, session: &Session, id: Uuid) -> Result<()> {
    Ok(relay.trades.0.lock().call_off(relay, id, session.player.id)?)
}

/// Calls off the player's trade, if it is with `partner` or that is `None`.
pub fn walk_away(relay: &Relay, player: Uuid, partner: Option<Uuid>) {
    let mut tables = relay.trades.0.lock();
    let is_meant = |trade: &&Trade| trade.sides.iter().any(|side| side.who.player == partner.unwrap_or(player));
    if let Some(id) = tables.of.get(&player).and_then(|id| tables.trades.get(id)).filter(is_meant).map(|it| it.id) {
        let _too_late = tables.call_off(relay, id, player);
    }
}
