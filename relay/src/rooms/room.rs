//! A room's task: it owns a world, ticks it, and takes orders between ticks. It waits for nothing else.

use std::{collections::HashMap, sync::Arc, time::Duration};

use selda_protocol::{Code, Deed, Entity, Home, Notice, Refusal};
use selda_world::{Intent, Point, Standing, TICKS_PER_SECOND, World};
use tokio::{
    sync::mpsc,
    time::{Instant, sleep_until},
};
use uuid::Uuid;

use super::{Avatar, Errand, Order, Place, audience::Audience, host, travel::find_plot};
use crate::{
    Relay,
    characters::scribe::{Record, Whereabouts},
    chat,
    rate::Bucket,
    session::Session,
    social::leaderboards::Clear,
};

const TICK: Duration = Duration::from_millis(1000 / TICKS_PER_SECOND as u64);
/// A room that has fallen further behind than this lets the lost time go.
const CATCH_UP: u32 = 10;
/// Rooms tick in groups, at this many moments of a tick: the runtime wakes once for a group, and reads input between two.
const PHASES: u32 = 10;
const GROUP: u32 = 16;
const SAVE_EVERY: u32 = 15 * TICKS_PER_SECOND;

struct Member {
    entity: Entity,
    avatar: Arc<Avatar>,
    session: Arc<Session>,
    saved: Option<Standing>,
}

pub struct Room {
    relay: Arc<Relay>,
    place: Place,
    number: u64,
    world: World,
    members: HashMap<Uuid, Member>,
    audience: Audience,
    chat: Bucket,
    /// Sight and the head count may still change until this tick, though nobody moves.
    settles_at: u32,
}

impl Room {
    pub fn new(relay: Arc<Relay>, place: Place, number: u64, capacity: Option<u32>) -> Self {
        let area = relay.content.areas[place.area].info.key.clone();
        let name =
            capacity.map_or_else(|| format!("hub:{area}"), |_| format!("{area}:{}-{}", host(number), number >> 32));
        let (world, audience) = (
            World::new(relay.content.clone(), place.area, rand::random()),
            Audience::new(name, area, capacity, place.instance.is_some()),
        );
        let chat = Bucket::new(chat::CHANNEL);
        Self { relay, place, number, world, members: HashMap::new(), audience, chat, settles_at: 0 }
    }

    pub async fn run(mut self, mut orders: mpsc::Receiver<Errand>) {
        self.relay.metrics.rooms.inc();
        let mut homes = self.relay.rooms.homes.subscribe();
        self.build(&homes.borrow_and_update());
        // The high half of a number counts the rooms that have been opened.
        let mut due = self.relay.rooms.epoch + TICK * ((self.number >> 32) as u32 / GROUP % PHASES) / PHASES;
        pass(&mut due);
        let timer = sleep_until(due);
        tokio::pin!(timer);
        // An idle room sets no timer, and so costs nothing.
        let mut parked = false;
        loop {
            let order = tokio::select! {
                biased;
                () = &mut timer, if !parked => {
                    // What arrived before the tick was due belongs in it.
                    for _ in 0..orders.len() {
                        let Ok(errand) = orders.try_recv() else { break };
                        self.take(errand);
                    }
                    let ticks = pass(&mut due);
                    self.relay.metrics.ticks.inc_by(ticks.into());
                    self.relay.metrics.late_ticks.inc_by(ticks.saturating_sub(1).into());
                    let began = std::time::Instant::now();
                    (0..ticks.min(CATCH_UP)).for_each(|_| self.tick());
                    self.relay.metrics.tick_seconds.observe(began.elapsed());
                    timer.as_mut().reset(due);
                    parked = self.world.tick() >= self.settles_at && !self.audience.has_stragglers();
                    if parked {
                        self.save_all();
                    }
                    continue;
                }
                order = orders.recv() => if order.is_some() { order } else { break },
                Ok(()) = homes.changed() => None,
            };
            if std::mem::take(&mut parked) {
                self.world.skip(pass(&mut due));
                timer.as_mut().reset(due);
            }
            match order {
                Some(errand) => self.take(errand),
                None => self.build(&homes.borrow_and_update()),
            }
        }
    }

    fn stir(&mut self) {
        self.settles_at = self.world.tick() + 10 * TICKS_PER_SECOND;
    }

    fn tick(&mut self) {
        let mut rewards = vec![];
        let tick = self.world.step(&mut rewards);
        if !self.world.is_idle() {
            self.stir();
        }
        self.audience.publish(&self.world, &tick);
        if let Some(number) = self.place.instance.filter(|_| self.world.is_cleared()) {
            self.audience.announce_cleared(|| self.relay.rooms.set_cleared(number));
        }
        for reward in rewards {
            let Some(member) = self.members.get(&reward.character) else { continue };
            if reward.deed == Deed::Clear {
                let (character, area, players) = (reward.character, reward.source.clone(), self.members.len());
                let clear = Clear { character, area, ticks: tick.tick, players };
                member.session.record(&self.relay, self.number, Record::Clear(clear));
            }
            if !member.session.record(&self.relay, self.number, Record::Reward(reward)) {
                let refusal = Code::Unavailable.because("Rewards cannot be saved just now, so there are none.");
                self.audience.tell(member.entity, &Notice::Error(refusal));
            }
        }
        if tick.tick.is_multiple_of(SAVE_EVERY) {
            self.save_all();
        }
    }

    fn save_all(&mut self) {
        self.members.values_mut().for_each(|member| member.save(&self.relay, self.place, self.number, &self.world));
    }

    fn build(&mut self, homes: &[Home]) {
        let plots: Vec<u32> = self.world.map().plots.iter().map(|plot| plot.number).collect();
        for &plot in &plots {
            self.world.set_home(plot, homes.iter().find(|home| home.plot == plot).map_or(0, |home| home.tier));
        }
        let shown = homes.iter().filter(|home| plots.contains(&home.plot) || self.place.plot == Some(home.plot));
        self.audience.set_homes(shown.cloned().collect());
    }

    fn take(&mut self, Errand { avatar, order, reply }: Errand) {
        let character = avatar.character;
        if let Order::Enter { hp, at } = order
            && !self.members.contains_key(&character)
        {
            return self.admit(avatar, hp, at);
        }
        let Some(entity) = self.members.get(&character).map(|member| member.entity) else {
            if matches!(order, Order::Rewire) {
                // The session believes in a seat that was given up while its node was out of reach.
                self.relay.sessions.get(avatar.player).inspect(|session| session.lose_room(&self.relay, self.number));
            }
            return;
        };
        if matches!(order, Order::Enter { .. }) {
            self.members.entry(character).and_modify(|member| member.avatar = avatar);
        }
        let Some(reply) = reply else {
            let refused = self.obey(character, order).err();
            return refused.into_iter().for_each(|refusal| self.audience.tell(entity, &Notice::Error(refusal)));
        };
        if let Some(standing) = self.world.standing(entity) {
            let _asker_is_gone = reply.send(self.obey(character, order).map(|()| standing));
        }
    }

    fn admit(&mut self, avatar: Arc<Avatar>, hp: u16, at: Option<Point>) {
        let Some(session) = self.relay.sessions.get(avatar.player) else { return };
        if self.members.is_empty()
            && let Some(world) = self.relay.rooms.fallow.take(avatar.player, self.place)
        {
            self.world = world;
            self.build(&self.relay.clone().rooms.homes.borrow());
        }
        let spreads = self.place.instance.is_none() && at.is_none_or(|at| at == self.world.map().arrival);
        let (character, at) = (avatar.character, if spreads { Some(self.world.next_arrival()) } else { at });
        let (entity, wire) = (self.world.enter(character, avatar.sheet(), hp, at), session.wire());
        let mut member = Member { entity, avatar, session, saved: None };
        member.save(&self.relay, self.place, self.number, &self.world);
        self.members.insert(character, member);
        self.audience.enter(&self.world, entity, wire, self.relay.rooms.party_of(character));
        self.stir();
    }

    fn dismiss(&mut self, character: Uuid) {
        let Some(Member { entity, avatar, .. }) = self.members.remove(&character) else { return };
        self.world.leave(entity);
        self.audience.leave(&self.world, entity, character);
        if self.members.is_empty() && self.world.is_regrowing() {
            let fresh = World::new(self.relay.content.clone(), self.place.area, rand::random());
            self.relay.rooms.fallow.keep(avatar.player, self.place, std::mem::replace(&mut self.world, fresh));
            self.build(&self.relay.clone().rooms.homes.borrow());
        }
        self.stir();
    }

    fn obey(&mut self, character: Uuid, order: Order) -> Result<(), Refusal> {
        let Some(member) = self.members.get_mut(&character) else { return Ok(()) };
        let (entity, world) = (member.entity, &mut self.world);
        match order {
            Order::Locate { must_be_safe: true } | Order::Leave { must_be_safe: true } if !world.is_safe(entity) => {
                return Err(Code::NotSafe.because("Not in the middle of a fight."));
            }
            Order::Locate { .. } => {}
            Order::Leave { .. } => {
                member.save(&self.relay, self.place, self.number, world);
                self.dismiss(character);
            }
            Order::Evict => self.dismiss(character),
            Order::Save => member.save(&self.relay, self.place, self.number, world),
            Order::Enter { .. } | Order::Rewire => {
                // The player may be on another node now, which has not been given what was last saved.
                member.saved = None;
                self.audience.rewire(world, entity, member.session.wire());
                world.intend(entity, Intent::LetGo)?;
            }
            Order::Snapshot => self.audience.send_snapshot(world, entity),
            Order::Intend(intent) => {
                let request = if matches!(intent, Intent::Scroll(_)) { "combat:scroll" } else { "earn" };
                world.intend(entity, intent).map_err(|refusal| Refusal { request: Some(request.into()), ..refusal })?;
            }
            Order::Refit => {
                if world.refit(entity, member.avatar.sheet()) {
                    member.saved = None;
                    self.audience.show_look(world, entity);
                }
            }
            Order::Rally => self.audience.set_party(world, entity, self.relay.rooms.party_of(character)),
            Order::MayDrink => world.may_drink(entity)?,
            Order::Drink(heals) => world.drink(entity, heals),
            Order::Say(line) => {
                self.chat.admit("people are talking")?;
                self.audience.broadcast(&line);
            }
            Order::Emote(gesture) => self.audience.show_to_onlookers(entity, &gesture),
        }
        Ok(())
    }
}

/// A room ends with players in it only if its rules have panicked, or the relay has stopped.
impl Drop for Room {
    fn drop(&mut self) {
        self.relay.metrics.rooms.dec();
        self.relay.rooms.directory.lock().mark_failed(self.number);
        self.members.values().for_each(|member| member.session.lose_room(&self.relay, self.number));
    }
}

/// Moves a deadline on into the future, and says how many ticks fell due.
fn pass(due: &mut Instant) -> u32 {
    let late = Instant::now().checked_duration_since(*due);
    let ticks = late.map_or(0, |late| (late.as_millis() / TICK.as_millis()) as u32 + 1);
    *due += TICK * ticks;
    ticks
}

impl Member {
    /// Someone inside a home is saved as standing at its door.
    fn save(&mut self, relay: &Relay, place: Place, room: u64, world: &World) {
        let Some(standing) = world.standing(self.entity).filter(|standing| self.saved != Some(*standing)) else {
            return;
        };
        let plot = place.plot.and_then(|number| find_plot(&relay.content, number));
        let (area, at) = plot.map_or((place.area, standing.at), |(area, plot)| (area, plot.door()));
        let (character, max_hp) = (self.avatar.character, self.avatar.sheet.lock().look.max_hp);
        let whereabouts = Whereabouts { character, area, at, hp: standing.hp, max_hp };
        if self.session.record(relay, room, Record::Whereabouts(whereabouts)) {
            self.saved = Some(standing);
        }
    }
}
