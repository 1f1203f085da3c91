//! Playing, by the public protocol alone.

use serde_json::{Value, json};

use crate::Bot;

pub fn position(thing: &Value) -> (f64, f64) {
    (thing["x"].as_f64().unwrap(), thing["y"].as_f64().unwrap())
}

pub fn distance(a: (f64, f64), b: (f64, f64)) -> f64 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

impl Bot {
    /// Creates a character and enters the hub with it.
    pub async fn play_new(&mut self, name: &str) {
        let id =
            self.ask(json!({ "type": "character:update", "name": name }), "character:saved").await["character"]["id"]
                .take();
        self.ask(json!({ "type": "character:select", "id": id }), "presence:snapshot").await;
    }

    /// Returns the new room's snapshot.
    pub async fn travel(&mut self, area: &str) -> Value {
        self.ask(json!({ "type": "travel", "area": area }), "presence:snapshot").await
    }

    pub async fn state(&mut self) -> Value {
        self.ask(json!({ "type": "state" }), "presence:snapshot").await
    }

    /// Its own entry in a fresh snapshot.
    pub async fn me(&mut self) -> Value {
        let state = self.state().await;
        state["players"].as_array().unwrap().iter().find(|player| player["id"] == state["you"]).unwrap().clone()
    }

    pub fn inventory(&self) -> &[Value] {
        self.character["inventory"].as_array().map_or(&[], Vec::as_slice)
    }

    /// How many of an item the last `character:saved` showed.
    pub fn carries(&self, item: &str) -> u64 {
        self.inventory()
            .iter()
            .filter(|carried| carried["item"] == item)
            .map(|carried| carried["quantity"].as_u64().unwrap())
            .sum()
    }

    /// Holds a direction, and returns its own motion from the tick in which that took effect.
    pub async fn hold(&mut self, dx: f64, dy: f64) -> Value {
        let seq = u64::from(rand::random::<u32>()) + 1;
        self.send(json!({ "type": "move", "seq": seq, "dx": dx, "dy": dy })).await;
        let own = |update: &Value| update["players"].as_array()?.iter().find(|player| player["seq"] == seq).cloned();
        let update = self.find("its move", |update| update["type"] == "presence:update" && own(update).is_some()).await;
        self.heard.retain(|message| message["type"] != "presence:update");
        own(&update).unwrap()
    }

    /// Walks in a straight line until it is within `near` units of a point, and stops.
    pub async fn walk_to(&mut self, goal: (f64, f64), near: f64) {
        let mut at = position(&self.hold(0.0, 0.0).await);
        for _ in 0..100 {
            let far = distance(at, goal);
            if far <= near {
                return;
            }
            // Slower when close, so that a late stop does not overshoot.
            let scale = (far / 900.0).min(1.0) / far;
            let motion = self.hold((goal.0 - at.0) * scale, (goal.1 - at.1) * scale).await;
            for _ in 0..(far / 600.0).max(1.0) as u32 {
                let fits = |update: &Value| {
                    update["players"].as_array().is_some_and(|all| all.iter().any(|it| it["id"] == motion["id"]))
                };
                self.find("its own motion", |update| update["type"] == "presence:update" && fits(update)).await;
            }
            at = position(&self.hold(0.0, 0.0).await);
        }
        panic!("it cannot walk from {at:?} to {goal:?}");
    }

    /// The nearest of a snapshot's `monsters` or `nodes`.
    pub async fn nearest(&mut self, list: &str) -> Value {
        let (at, state) = (position(&self.me().await), self.state().await);
        let by_distance = |a: &&Value, b: &&Value| distance(at, position(a)).total_cmp(&distance(at, position(b)));
        state[list].as_array().unwrap().iter().min_by(by_distance).unwrap().clone()
    }

    /// Chops the nearest tree, and returns the `loot:drop`.
    pub async fn chop(&mut self) -> Value {
        let tree = self.nearest("nodes").await;
        self.walk_to(position(&tree), 400.0).await;
        let loot = self.ask(json!({ "type": "earn", "node": tree["node"] }), "loot:drop").await;
        let item = loot["items"][0]["item"].as_str().unwrap();
        self.until("the timber shows", |bot| bot.carries(item) > 0).await;
        loot
    }

    /// Walks up to the nearest monster and waits for its first blow. Returns the monster's entity.
    pub async fn provoke(&mut self) -> Value {
        let (monster, me) = (self.nearest("monsters").await, self.me().await["entity"].take());
        self.walk_to(position(&monster), 200.0).await;
        let hurts = |message: &Value| {
            message["events"].as_array().is_some_and(|all| all.iter().any(|event| event["hit"]["entity"] == me))
        };
        self.find("a monster's blow", hurts).await;
        monster["entity"].clone()
    }

    /// Swings at a monster until it drops its loot, and returns the `loot:drop`.
    pub async fn slay(&mut self, monster: &Value) -> Value {
        self.heard.clear();
        loop {
            self.send(json!({ "type": "combat:attack", "target": monster })).await;
            let next = self
                .find("the fight to go on", |message| message["type"] == "loot:drop" || message["tick"].is_number())
                .await;
            if next["type"] == "loot:drop" {
                return next;
            }
        }
    }

    /// Invites another, who joins. Returns the party's id.
    pub async fn recruit(&mut self, other: &mut Bot) -> Value {
        self.send(json!({ "type": "party:invite", "name": other.character["name"] })).await;
        let id = other.expect("party:invited").await["partyId"].take();
        other.send(json!({ "type": "party:join", "partyId": id })).await;
        other.find("its new party", |message| message["type"] == "party:update" && message["partyId"] == id).await;
        id
    }

    /// Claims, and returns the first word on it.
    pub async fn claim(&mut self, key: &str, amount: &str) -> Value {
        self.ask(json!({ "type": "claim", "key": key, "amount": amount }), "claim:result").await
    }

    pub async fn await_claim(&mut self, key: &str, status: &str) -> Value {
        self.find(&format!("claim {key} to be {status}"), |it| {
            it["type"] == "claim:result" && it["key"] == key && it["status"] == status
        })
        .await
    }
}
