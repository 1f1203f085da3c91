//! A room's task: it owns a world, ticks it, and takes orders between ticks. It waits for nothing else.

use std::{collections::HashMap, sync::Arc, time::Duration};

use selda_protocol::{Code, Deed, Entity, Home, Notice, Refusal};
use selda_world::{Intent, Point, Standing, TICKS_PER_SECOND, World};
use tokio::{
    sync::{mpsc, oneshot},
    time::{Instant, sleep_until},
};
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use uuid::Uuid;

use super::{Avatar, Place, audience::Audience, travel::find_plot};
use crate::{
    Relay,
    characters::scribe::{Note, Whereabouts},
    chat,
    rate::Bucket,
    social::leaderboards::Clear,
    socket::{Frame, Wire},
};

const TICK: Duration = Duration::from_millis(1000 / TICKS_PER_SECOND as u64);
/// A room that has fallen further behind than this lets the lost time go.
const CATCH_UP: u32 = 10;
const SAVE_EVERY: u32 = 15 * TICKS_PER_SECOND;

pub enum Order {
    Enter {
        avatar: Arc<Avatar>,
        wire: Option<Arc<Wire>>,
        hp: u16,
        at: Option<Point>,
    },
    Locate {
        must_be_safe: bool,
        leave: bool,
        reply: oneshot::Sender<Result<Standing, Refusal>>,
    },
    /// The player's socket is now this one, which is sent the room afresh, or none.
    Rewire(Option<Arc<Wire>>),
    Snapshot,
    Intend(Intent),
    Refit,
    /// The character has joined or left a party.
    Rally,
    MayDrink(oneshot::Sender<Result<(), Refusal>>),
    Drink(u16),
    Say(Frame),
    /// For those who see the character.
    Emote(Frame),
}

struct Member {
    entity: Entity,
    avatar: Arc<Avatar>,
    saved: Option<Standing>,
}

pub struct Room {
    relay: Arc<Relay>,
    place: Place,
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
        let name = if capacity.is_some() { format!("{area}:{number}") } else { format!("hub:{area}") };
        let (world, audience) = (
            World::new(relay.content.clone(), place.area, rand::random()),
            Audience::new(name, area, capacity, place.instance.is_some()),
        );
        Self { relay, place, world, members: HashMap::new(), audience, chat: Bucket::new(chat::CHANNEL), settles_at: 0 }
    }

    pub async fn run(mut self, mut orders: mpsc::Receiver<(Uuid, Order)>) {
        self.relay.metrics.rooms.inc();
        let mut homes = self.relay.rooms.homes.subscribe();
        self.build(&homes.borrow_and_update());
        let mut due = self.relay.rooms.epoch;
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
                        let Ok((character, order)) = orders.try_recv() else { break };
                        self.obey(character, order);
                    }
                    let ticks = pass(&mut due);
                    self.relay.metrics.ticks.inc_by(ticks.into());
                    self.relay.metrics.late_ticks.inc_by(ticks.saturating_sub(1).into());
                    (0..ticks.min(CATCH_UP)).for_each(|_| self.tick());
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
                Some((character, order)) => self.obey(character, order),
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
            self.audience.announce_cleared(|| self.relay.rooms.directory.lock().mark_cleared(number));
        }
        for reward in rewards {
            let Some(member) = self.members.get(&reward.character) else { continue };
            if reward.deed == Deed::Clear {
                let (character, area, players) = (reward.character, reward.source.clone(), self.members.len());
                self.relay
                    .scribe
                    .note(Note::Clear(member.avatar.player, Clear { character, area, ticks: tick.tick, players }));
            }
            if !self.relay.scribe.note(Note::Reward(member.avatar.player, reward)) {
                let refusal = Code::Unavailable.because("Rewards cannot be saved just now, so there are none.");
                self.audience.tell(member.entity, &Notice::Error(refusal));
            }
        }
        if tick.tick.is_multiple_of(SAVE_EVERY) {
            self.save_all();
        }
    }

    fn save_all(&mut self) {
        self.members.values_mut().for_each(|member| save(&self.relay, self.place, &self.world, member));
    }

    fn build(&mut self, homes: &[Home]) {
        let plots: Vec<u32> = self.world.map().plots.iter().map(|plot| plot.number).collect();
        for &plot in &plots {
            self.world.set_home(plot, homes.iter().find(|home| home.plot == plot).map_or(0, |home| home.tier));
        }
        let shown = homes.iter().filter(|home| plots.contains(&home.plot) || self.place.plot == Some(home.plot));
        self.audience.set_homes(shown.cloned().collect());
    }

    fn obey(&mut self, character: Uuid, order: Order) {
        if let Order::Enter { avatar, wire, hp, at } = order {
            if self.members.is_empty()
                && let Some(world) = self.relay.rooms.fallow.take(avatar.player, self.place)
            {
                self.world = world;
                self.build(&self.relay.clone().rooms.homes.borrow());
            }
            let spreads = self.place.instance.is_none() && at.is_none_or(|at| at == self.world.map().arrival);
            let at = if spreads { Some(self.world.next_arrival()) } else { at };
            let entity = self.world.enter(character, avatar.sheet(), hp, at);
            let member = self.members.entry(character).insert_entry(Member { entity, avatar, saved: None }).into_mut();
            save(&self.relay, self.place, &self.world, member);
            self.audience.enter(&self.world, entity, wire, self.relay.parties.of(character));
            return self.stir();
        }
        let Some(member) = self.members.get_mut(&character) else { return };
        let (entity, world) = (member.entity, &mut self.world);
        let outcome = match order {
            Order::Enter { .. } => Ok(()),
            Order::Locate { must_be_safe, leave, reply } => {
                let standing = world.standing(entity).filter(|_| !must_be_safe || world.is_safe(entity));
                if leave && standing.is_some() {
                    save(&self.relay, self.place, world, member);
                    let player = member.avatar.player;
                    self.members.remove(&character);
                    world.leave(entity);
                    self.audience.leave(world, entity, character);
                    if self.members.is_empty() && world.is_regrowing() {
                        let fresh = World::new(self.relay.content.clone(), self.place.area, rand::random());
                        self.relay.rooms.fallow.keep(player, self.place, std::mem::replace(world, fresh));
                        self.build(&self.relay.clone().rooms.homes.borrow());
                    }
                    self.stir();
                }
                let _asker_is_gone =
                    reply.send(standing.ok_or_else(|| Code::NotSafe.because("Not in the middle of a fight.")));
                Ok(())
            }
            Order::Rewire(wire) => {
                self.audience.rewire(world, entity, wire);
                world.intend(entity, Intent::LetGo)
            }
            Order::Snapshot => return self.audience.send_snapshot(world, entity),
            Order::Intend(intent) => {
                let request = if matches!(intent, Intent::Scroll(_)) { "combat:scroll" } else { "earn" };
                world.intend(entity, intent).map_err(|refusal| Refusal { request: Some(request.into()), ..refusal })
            }
            Order::Refit => {
                if world.refit(entity, member.avatar.sheet()) {
                    member.saved = None;
                    self.audience.show_look(world, entity);
                }
                Ok(())
            }
            Order::Rally => return self.audience.set_party(world, entity, self.relay.parties.of(character)),
            Order::MayDrink(reply) => {
                let _asker_is_gone = reply.send(world.may_drink(entity));
                Ok(())
            }
            Order::Drink(heals) => return world.drink(entity, heals),
            Order::Say(line) => self.chat.admit("people are talking").map(|()| self.audience.broadcast(&line)),
            Order::Emote(gesture) => return self.audience.show_to_onlookers(entity, &gesture),
        };
        if let Err(refusal) = outcome {
            self.audience.tell(entity, &Notice::Error(refusal));
        }
    }
}

/// A room ends with players in it only if its rules have panicked. They reconnect, to where they were last saved.
impl Drop for Room {
    fn drop(&mut self) {
        self.relay.metrics.rooms.dec();
        for session in self.members.values().filter_map(|member| self.relay.sessions.get(member.avatar.player)) {
            session.sit(None);
            session.wire().inspect(|wire| wire.close(CloseCode::Error.into(), "the room has failed"));
        }
    }
}

/// Moves a deadline on into the future, and says how many ticks fell due.
fn pass(due: &mut Instant) -> u32 {
    let late = Instant::now().checked_duration_since(*due);
    let ticks = late.map_or(0, |late| (late.as_millis() / TICK.as_millis()) as u32 + 1);
    *due += TICK * ticks;
    ticks
}

/// Someone inside a home is saved as standing at its door.
fn save(relay: &Relay, place: Place, world: &World, member: &mut Member) {
    let Some(standing) = world.standing(member.entity).filter(|standing| member.saved != Some(*standing)) else {
        return;
    };
    let plot = place.plot.and_then(|number| find_plot(&relay.content, number));
    let (area, at) = plot.map_or((place.area, standing.at), |(area, plot)| (area, plot.door()));
    let (Avatar { player, character, .. }, max_hp) = (&*member.avatar, member.avatar.sheet.lock().look.max_hp);
    if relay
        .scribe
        .note(Note::Whereabouts(*player, Whereabouts { character: *character, area, at, hp: standing.hp, max_hp }))
    {
        member.saved = Some(standing);
    }
}
