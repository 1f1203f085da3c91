//! A bot that plays the main quest line, from a new character to the last boss.

use std::{collections::HashMap, sync::Arc};

use selda_protocol::{AreaKind, Catalog, Character, Deed, Goal, ItemInfo, Notice, QuestKind, Request, Slot, Tick};
use selda_world::{Map, Point, TALK_WITHIN, TILE};

use crate::{Chore, Pilot, View};

/// It makes a request of the database at most this often, in ticks.
const PAUSE: u32 = 12;
/// After two minutes of getting nowhere, it goes back to the hub and sets out afresh.
const GIVES_UP: u32 = 2400;
const POTIONS: u32 = 6;

/// What any client can download: `/api/content`, and each area's map.
pub struct Atlas {
    pub catalog: Catalog,
    pub maps: HashMap<String, Map>,
}

impl Atlas {
    fn item(&self, key: &str) -> Option<&ItemInfo> {
        self.catalog.items.iter().find(|item| item.key == key)
    }
}

pub struct Adventurer {
    atlas: Arc<Atlas>,
    /// Its place in its party.
    place: usize,
    pub character: Character,
    pub area: String,
    pub view: Option<View>,
    pilot: Pilot,
    paused_for: u32,
    pinned_for: u32,
    has_shopped: bool,
    /// Ticks since it last gained XP or changed room.
    stalled_for: u32,
}

enum Step {
    /// Once in the area, do the chore; once that has reached its spot, send the request.
    In(String, Chore, Option<Request>),
    Send(Request),
}

/// How good a piece is beside others for its slot.
fn worth(item: &ItemInfo) -> u32 {
    item.weapon.map_or(item.rarity as u32, |blow| u32::from(blow.damage) * 100 / u32::from(blow.cooldown))
}

impl Adventurer {
    pub fn new(atlas: Arc<Atlas>, character: Character, place: usize) -> Self {
        let blow = atlas.item(&character.weapon).and_then(|item| item.weapon).expect("it holds a weapon");
        let pilot = Pilot::new(blow, None, character.max_hp);
        Self {
            atlas,
            place,
            character,
            area: String::new(),
            view: None,
            pilot,
            paused_for: 0,
            pinned_for: 0,
            has_shopped: false,
            stalled_for: 0,
        }
    }

    pub fn hear(&mut self, notice: Notice) {
        match (notice, &mut self.view) {
            (Notice::RoomAssigned { area, .. }, _) => (self.area, self.view, self.has_shopped) = (area, None, false),
            (Notice::Snapshot(snapshot), _) => {
                self.view = Some(View::new(&self.atlas.maps[&self.area], snapshot));
                self.pilot.let_go();
                self.stalled_for = 0;
            }
            (Notice::Join { player, .. }, Some(view)) => view.join(player.motion, player.hp),
            (Notice::Leave { entity, .. }, Some(view)) => drop(view.players.remove(&entity)),
            (Notice::CharacterSaved { character }, _) => {
                self.pilot.blow =
                    self.atlas.item(&character.weapon).and_then(|it| it.weapon).unwrap_or(self.pilot.blow);
                self.pilot.scroll = character.scroll.as_ref().and_then(|key| self.atlas.item(key)?.spell);
                self.stalled_for = if character.xp > self.character.xp { 0 } else { self.stalled_for };
                (self.pilot.max_hp, self.character) = (character.max_hp, *character);
            }
            _ => {}
        }
    }

    pub fn see(&mut self, tick: &Tick) {
        self.view.iter_mut().for_each(|view| view.apply(tick));
    }

    /// Whether no main quest is left.
    pub fn has_finished(&self) -> bool {
        self.next_step().is_none()
    }

    fn visit(&self, key: &str, reach: u16, then: Option<Request>) -> Option<Step> {
        let mark = self.atlas.catalog.marks.iter().find(|mark| mark.key == key)?;
        let map = &self.atlas.maps[&mark.area];
        let inside = map.landmarks.iter().find(|landmark| landmark.key == key);
        let at = inside.and_then(|landmark| map.flood(map.arrival, u16::MAX - 1, None).inside(landmark.rect));
        Some(Step::In(mark.area.clone(), Chore::Reach(at.unwrap_or(Point { x: mark.x, y: mark.y }), reach), then))
    }

    fn harvest(&self, kinds: Vec<String>) -> Option<Step> {
        let area = &self.atlas.catalog.marks.iter().find(|mark| kinds.contains(&mark.key))?.area;
        Some(Step::In(area.clone(), Chore::Harvest(kinds), None))
    }

    fn pursue(&self, Goal { deed, what, .. }: &Goal) -> Option<Step> {
        let carries = self.character.inventory.iter().any(|carried| carried.item == *what);
        match deed {
            Deed::Slay | Deed::Gather => self.harvest(vec![what.clone()]),
            Deed::Sell if carries && self.area == self.atlas.catalog.areas[0].key => {
                Some(Step::Send(Request::Sell { item: what.clone(), quantity: None, minimum: None }))
            }
            Deed::Sell if carries => self.visit("merchant", TALK_WITHIN, None),
            Deed::Bring | Deed::Sell => self.harvest(self.atlas.item(what)?.sources.clone()),
            Deed::Visit => self.visit(what, TILE / 4, None),
            Deed::Talk => self.visit(what, TALK_WITHIN - TILE / 2, Some(Request::Talk { npc: what.clone() })),
            Deed::Clear => Some(Step::In(what.clone(), Chore::Clear(self.place), None)),
            Deed::Craft => Some(Step::Send(Request::Craft { item: what.clone(), quantity: None })),
        }
    }

    fn next_step(&self) -> Option<Step> {
        let journal = &self.character.journal;
        self.atlas.catalog.quests.iter().filter(|quest| quest.kind == QuestKind::Main).find_map(|quest| {
            let (key, near) = (quest.key.clone(), TALK_WITHIN - TILE / 2);
            if journal.offered.contains(&key) {
                return self.visit(&quest.from, near, Some(Request::AcceptQuest { quest: key }));
            }
            let errand = journal.active.iter().find(|errand| errand.quest == key)?;
            match quest.goals.iter().zip(&errand.progress).find(|(goal, done)| **done < goal.count) {
                Some((goal, _)) => self.pursue(goal),
                None => self.visit(&quest.to, near, Some(Request::CompleteQuest { quest: key })),
            }
        })
    }

    /// The next step towards an area: an interior by its gate, a party's room by the ready check, the rest by travel.
    fn journey(&self, to: &str) -> Option<Step> {
        let area = self.atlas.catalog.areas.iter().find(|area| area.key == to)?;
        if area.kind.is_instance() {
            return Some(Step::Send(Request::EnterInstance { area: to.into() }));
        }
        let travel = Request::Travel { area: to.into() };
        if area.kind != AreaKind::Interior {
            return Some(Step::Send(travel));
        }
        let field = area.world.clone()?;
        let (_, gate) = self.atlas.maps[&field].gates.iter().find(|(key, _)| key == to)?;
        if self.area != field {
            return self.journey(&field);
        }
        Some(Step::In(field, Chore::Reach(gate.centre(), TILE), Some(travel)))
    }

    /// A potion if it needs one, or else any better piece of gear that it carries.
    fn upkeep(&self, view: &View) -> Option<Request> {
        let carried = || self.character.inventory.iter().filter_map(|it| Some((it, self.atlas.item(&it.item)?)));
        let potion = carried().filter(|(_, item)| item.heals > 0).max_by_key(|(_, item)| item.heals);
        if let Some((_, item)) = potion.filter(|_| self.pilot.needs_a_drink(view)) {
            return Some(Request::UseItem { item: item.key.clone() });
        }
        [Slot::Weapon, Slot::Scroll, Slot::Relic, Slot::Skin, Slot::Companion].into_iter().find_map(|slot| {
            let pieces = carried().filter(|(_, item)| item.slot == Some(slot));
            let (best, _) = pieces.max_by_key(|(piece, item)| (worth(item), piece.equipped))?;
            (!best.equipped).then(|| Request::Equip { item: best.item.clone() })
        })
    }

    /// Tops up its potions with the strongest that are sold here.
    fn shopping(&self) -> Option<Request> {
        let Catalog { npcs, marks, .. } = &self.atlas.catalog;
        let here = npcs.iter().filter(|npc| marks.iter().any(|mark| mark.key == npc.key && mark.area == self.area));
        let wares = here.flat_map(|npc| &npc.wares).filter_map(|key| self.atlas.item(key));
        let potion = wares.filter(|item| item.heals > 0).max_by_key(|item| item.heals)?;
        let carried = self.character.inventory.iter().find(|it| it.item == potion.key).map_or(0, |it| it.quantity);
        (carried < POTIONS).then(|| Request::Buy { item: potion.key.clone(), quantity: Some(2) })
    }

    /// Call once a tick, saying whether that tick came with a frame. Returns what to send.
    pub fn act(&mut self, heard_a_tick: bool) -> Vec<Request> {
        let Some(mut view) = self.view.take() else { return vec![] };
        view.advance_to(view.tick + u32::from(!heard_a_tick));
        self.stalled_for += 1;
        let step = match self.next_step() {
            Some(_) if self.stalled_for > GIVES_UP => self.journey(&self.atlas.catalog.areas[0].key),
            Some(Step::In(area, ..)) if area != self.area => self.journey(&area),
            step => step,
        };
        let (chore, request) = match step {
            Some(Step::In(_, chore, request)) => (chore, request),
            Some(Step::Send(request)) => (Chore::Reach(view.own().at, TILE), Some(request)),
            None => (Chore::Reach(view.own().at, TILE), None),
        };
        // Whatever shoots at it from afar keeps it from leaving, so it has to go and settle that.
        let is_pinned = matches!(request, Some(Request::Travel { .. } | Request::EnterInstance { .. }))
            && view.threats.len() + view.bolts.len() > 0;
        self.pinned_for = if is_pinned { 100 } else { self.pinned_for.saturating_sub(1) };
        let foes = || view.monsters.iter().map(|monster| monster.key.clone()).collect();
        let chore = if self.pinned_for > 0 { Chore::Harvest(foes()) } else { chore };
        let arrived = self.pilot.work(&view, &self.atlas.catalog, &chore);
        self.paused_for = self.paused_for.saturating_sub(1);
        if let Some(request) = self.upkeep(&view).or(request.filter(|_| arrived)).filter(|_| self.paused_for == 0) {
            self.paused_for = PAUSE;
            self.pilot.requests.push(request);
        }
        if !std::mem::replace(&mut self.has_shopped, true) {
            self.pilot.requests.extend(self.shopping());
        }
        self.view = Some(view);
        std::mem::take(&mut self.pilot.requests)
    }
}
