//! Chopping, mining, opening chests, and the timing game of fishing.

use selda_protocol::{Code, Deed, Event, NodeView, Perk, Prize, Refusal, Skill};

use super::{Gait, Player};
use crate::{Content, Point, Reward, TICKS_PER_SECOND, Velocity, combat::Scene, content::Resource, quests::daily_flag};

pub struct Node {
    pub number: u32,
    /// Its place in the content's nodes.
    pub resource: usize,
    pub at: Point,
    pub regrows_at: Option<u32>,
}

impl Node {
    pub fn view(&self, content: &Content) -> NodeView {
        let key = content.nodes[self.resource].key.clone();
        NodeView { node: self.number, key, x: self.at.x, y: self.at.y, ready: self.regrows_at.is_none() }
    }
}

#[derive(Clone, Copy)]
pub struct Work {
    node: u32,
    stage: Stage,
    /// What it still takes to land a fish.
    pulls: u8,
}

#[derive(Clone, Copy)]
enum Stage {
    Toiling {
        done_at: u32,
    },
    /// The line is out, and what the fish does next is undecided.
    Cast,
    Waiting {
        until: u32,
    },
    Biting {
        until: u32,
    },
    Lost,
}

impl Player {
    /// Starts on a node, or pulls the line that is out on it.
    pub fn earn(
        &mut self,
        node: &Node,
        resource: &Resource,
        tick: u32,
        events: &mut Vec<Event>,
    ) -> Result<(), Refusal> {
        if self.body.at.distance(node.at) > resource.reach.into() {
            return Err(Code::TooFar.because(format!("Stand closer to the {}.", resource.name)));
        }
        if node.regrows_at.is_some() {
            return Err(Code::NotReady.because(format!("This {} is spent for now.", resource.name)));
        }
        let last_move = self.moves.back().map(|stride| (stride.seq, stride.direction, stride.rolls));
        let (seq, heading, rolls) = last_move.unwrap_or((self.seq, self.held, false));
        if self.body.hp == 0 || rolls || Gait::Walk.velocity(heading) != Velocity::STILL {
            return Err(Code::NotReady.because("You must be standing still."));
        }
        if let Some(work) = self.work.as_mut().filter(|work| work.node == node.number) {
            work.stage = match work.stage {
                Stage::Biting { .. } if work.pulls <= 1 => Stage::Toiling { done_at: tick },
                Stage::Biting { .. } => {
                    work.pulls -= 1;
                    Stage::Cast
                }
                toiling @ Stage::Toiling { .. } => toiling,
                _ => Stage::Lost,
            };
            return Ok(());
        }
        // The moves still queued are applied at once, so that work starts from rest.
        (self.seq, self.body.swerved) = (seq, self.body.swerved || last_move.is_some());
        self.let_go();
        let (stage, ticks) = match resource.skill {
            Skill::Fish => (Stage::Cast, 0),
            _ => {
                let ticks = if self.has(Perk::Angler) { resource.work.div_ceil(2) } else { resource.work };
                (Stage::Toiling { done_at: tick + u32::from(ticks) }, ticks)
            }
        };
        self.work = Some(Work { node: node.number, stage, pulls: resource.pulls });
        events.push(Event::Work { entity: self.body.entity, node: node.number, ticks });
        Ok(())
    }

    pub(super) fn rest(&mut self, events: &mut Vec<Event>) {
        if self.work.take().is_some() {
            events.push(Event::Rest { entity: self.body.entity });
        }
    }

    pub fn toil(&mut self, nodes: &mut [Node], scene: &mut Scene) {
        let (entity, patience) = (self.body.entity, if self.has(Perk::Angler) { 2 } else { 1 });
        let Some(work) = &mut self.work else { return };
        let node = &mut nodes[work.node as usize];
        let resource = &scene.content.nodes[node.resource];
        match work.stage {
            Stage::Toiling { done_at: until } | Stage::Waiting { until } | Stage::Biting { until }
                if scene.tick < until => {}
            Stage::Cast => {
                let wait = TICKS_PER_SECOND * 3 / 4 + scene.dice.below(2 * TICKS_PER_SECOND);
                work.stage = Stage::Waiting { until: scene.tick + wait };
            }
            Stage::Waiting { .. } if scene.dice.below(3) == 0 => {
                work.stage = Stage::Cast;
                scene.events.push(Event::Nibble { entity });
            }
            Stage::Waiting { .. } => {
                let ticks = resource.work.saturating_mul(patience);
                work.stage = Stage::Biting { until: scene.tick + u32::from(ticks) };
                scene.events.push(Event::Bite { entity, ticks, pulls: work.pulls });
            }
            Stage::Biting { .. } | Stage::Lost => {
                scene.events.push(Event::Slip { entity });
                self.rest(scene.events);
            }
            Stage::Toiling { .. } => {
                self.rest(scene.events);
                // A chest is each character's own, once a day. The rest are used up for a while, for everyone.
                let once =
                    (resource.skill == Skill::Open).then(|| daily_flag(&format!("{}/{}", scene.area.key, node.number)));
                if once.is_none() {
                    node.regrows_at = Some(scene.tick + resource.respawn);
                    scene.events.push(Event::Node { node: node.number, ready: false });
                }
                let prize = Prize { xp: resource.xp, items: scene.dice.loot(&resource.loot), ..Prize::default() };
                let source = resource.key.clone();
                scene.rewards.push(Reward { character: self.id, deed: Deed::Gather, source, at: node.at, prize, once });
            }
        }
    }
}
