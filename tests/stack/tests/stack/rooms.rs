//! Seats, presence, movement and chat.

use std::{collections::HashMap, time::Duration};

use futures_util::future::join_all;
use selda_client::Keypair;
use selda_stack_tests::{Bot, Stack, eventually, position};
use selda_world::{IN_SIGHT, NEIGHBOURS, Point, Velocity, WALK_SPEED};
use serde_json::{Value, json};

async fn guests(stack: &Stack, count: usize) -> Vec<Bot> {
    join_all((0..count).map(async |number| stack.guest(&format!("Guest {number}")).await)).await
}

fn players(snapshot: &Value) -> &Vec<Value> {
    snapshot["players"].as_array().unwrap()
}

#[tokio::test]
async fn many_asking_at_once_never_make_six_in_a_room() {
    let stack = Stack::start().await;
    let mut bots = guests(&stack, 23).await;
    assert!(bots.iter().all(|bot| bot.room == "hub:marketplace"));
    for _ in 0..3 {
        join_all(bots.iter_mut().map(|bot| bot.travel("marketplace"))).await;
        let arrivals = join_all(bots.iter_mut().map(|bot| bot.travel(" Greenwood "))).await;
        assert!(arrivals.iter().all(|snapshot| players(snapshot).len() <= 5));
        let mut sizes = HashMap::new();
        bots.iter().for_each(|bot| *sizes.entry(&bot.room).or_insert(0) += 1);
        let mut sizes: Vec<_> = sizes.into_values().collect();
        sizes.sort_unstable();
        assert_eq!(sizes, [3, 5, 5, 5, 5]);
    }
    let room = bots[0].room.clone();
    assert_eq!(bots[0].ask(json!({ "type": "travel", "area": "greenwood" }), "room:assigned").await["room"], room);
    assert_eq!(bots[0].refused(json!({ "type": "travel", "area": "atlantis" })).await, "NOT_FOUND");
    assert_eq!(bots[0].refused(json!({ "type": "travel", "area": "home" })).await, "NOT_ALLOWED");
}

#[tokio::test]
async fn a_crowded_hub_shows_the_nearest_and_counts_the_rest() {
    let stack = Stack::start().await;
    let mut bots = guests(&stack, 45).await;
    let state = bots[0].state().await;
    assert_eq!((players(&state).len(), &state["others"]), (IN_SIGHT + 1, &json!(45 - 33)));
    assert_eq!(stack.metric("rooms").await, 1);

    // Two who walk off together come to see each other, whoever they saw before.
    let (x, y) = position(&bots[0].me().await);
    let [.., one, other] = &mut bots[..] else { unreachable!() };
    tokio::join!(one.walk_to((x, y + 2500.0), 200.0), other.walk_to((x, y + 2500.0), 200.0));
    let id = other.character["id"].clone();
    if !players(&one.state().await).iter().any(|player| player["id"] == id) {
        one.find("its neighbour to appear", |message| message["type"] == "presence:join" && message["id"] == id).await;
    }
    let seq = other.hold(1.0, 0.0).await["seq"].clone();
    one.find("its neighbour's move", |update| {
        update["players"].as_array().is_some_and(|all| all.iter().any(|it| it["seq"] == seq))
    })
    .await;
}

#[tokio::test]
async fn everyone_who_sees_a_turn_in_a_crowd_is_told_though_nothing_else_happens() {
    let stack = Stack::start().await;
    let mut watchers = vec![];
    for number in 0..=2 * NEIGHBOURS {
        let mut watcher = Bot::connect_with(stack.port, &[("sec-websocket-protocol", "selda.bin")]).await.unwrap();
        watcher.sign_in(&Keypair::new()).await;
        watcher.play_new(&format!("Watcher {number}")).await;
        watchers.push(watcher);
    }
    let mut mover = stack.guest("Mover").await;
    let _crowd = guests(&stack, IN_SIGHT).await;
    let seq = mover.hold(0.0, 0.0).await["seq"].clone();
    let mut waits = vec![];
    for watcher in &mut watchers {
        let turn = watcher.find("the turn", |tick| tick["motions"][0]["seq"] == seq).await["tick"].as_u64().unwrap();
        watcher.state().await;
        let stamp = watcher.heard.iter().find(|message| message["type"] == "tick");
        waits.push(stamp.map_or(0, |stamp| stamp["tick"].as_u64().unwrap() - turn));
    }
    assert!(waits.iter().all(|&ticks| ticks <= 5), "{waits:?}");
}

/// Works out everyone's position from a snapshot and the changes after it, as the app does.
#[derive(Default)]
struct Mirror {
    tick: u64,
    bodies: HashMap<u64, (Point, Velocity)>,
}

impl Mirror {
    fn place(&mut self, motion: &Value) {
        let number = |name: &str| motion[name].as_i64().unwrap();
        let body = (
            Point { x: number("x") as u16, y: number("y") as u16 },
            Velocity { x: number("vx") as i16, y: number("vy") as i16 },
        );
        self.bodies.insert(number("entity") as u64, body);
    }

    fn of(snapshot: &Value) -> Self {
        let mut mirror = Self { tick: snapshot["tick"].as_u64().unwrap(), ..Self::default() };
        players(snapshot).iter().chain(snapshot["monsters"].as_array().unwrap()).for_each(|body| mirror.place(body));
        mirror
    }

    fn follow(&mut self, message: &Value, map: &selda_world::Map) {
        while self.tick < message["tick"].as_u64().unwrap_or(0) {
            self.bodies.values_mut().for_each(|(at, velocity)| *at = map.step(*at, *velocity));
            self.tick += 1;
        }
        let knows = |body: &Value| self.bodies.contains_key(&body["entity"].as_u64().unwrap());
        match message["type"].as_str().unwrap() {
            "presence:join" => {
                assert!(!knows(message), "it joins twice: {message}");
                self.place(message);
            }
            "presence:leave" => assert!(self.bodies.remove(&message["entity"].as_u64().unwrap()).is_some()),
            "tick" => {
                assert!(message["motions"].as_array().unwrap().iter().all(knows), "a stranger moves: {message}");
                message["motions"].as_array().unwrap().iter().for_each(|motion| self.place(motion));
            }
            "presence:snapshot" => assert_eq!(self.bodies, Self::of(message).bodies, "at tick {}", self.tick),
            _ => {}
        }
    }
}

#[tokio::test]
async fn snapshots_and_binary_changes_agree_while_players_come_and_go() {
    let stack = Stack::start().await;
    let mut watcher = Bot::connect_with(stack.port, &[("sec-websocket-protocol", "selda.bin")]).await.unwrap();
    watcher.sign_in(&Keypair::new()).await;
    watcher.play_new("Watcher").await;
    let mut bots = guests(&stack, 40).await;

    // The field, and then the hub as it passes in and out of being crowded.
    for (area, place, movers) in [("greenwood", 1, 4), ("marketplace", 0, 14)] {
        watcher.heard.clear();
        watcher.send(json!({ "type": "travel", "area": area })).await;
        watcher.expect("room:assigned").await;
        let churn = bots.iter_mut().take(movers).enumerate().map(async |(number, bot)| {
            for round in 0..4 {
                bot.travel(["greenwood", "marketplace"][(round + usize::from(area == "greenwood")) % 2]).await;
                for turn in 0..4 {
                    let angle = (number * 7 + round * 3 + turn) as f64;
                    // Never east, where a slime would keep it from leaving.
                    bot.hold(-angle.cos().abs(), angle.sin()).await;
                }
            }
        });
        let asking = async {
            for _ in 0..12 {
                watcher.send(json!({ "type": "state" })).await;
                tokio::time::sleep(Duration::from_millis(70)).await;
            }
        };
        tokio::join!(join_all(churn), asking);
        watcher.send(json!({ "type": "state" })).await;
        watcher
            .until("every snapshot", |bot| {
                bot.heard.iter().filter(|it| it["type"] == "presence:snapshot").count() == 14
            })
            .await;

        let mut heard = watcher.heard.iter().skip_while(|message| message["type"] != "presence:snapshot");
        let mut mirror = Mirror::of(heard.next().unwrap());
        heard.for_each(|message| mirror.follow(message, &stack.chain.content.areas[place].map));
        for kind in ["tick", "presence:join", "presence:leave"] {
            assert!(watcher.heard.iter().any(|message| message["type"] == kind), "no {kind} in {area}");
        }
        assert!(watcher.heard.iter().all(|message| message["type"] != "presence:update"));
        join_all(bots.iter_mut().take(movers).map(|bot| bot.travel("marketplace"))).await;
    }
}

#[tokio::test]
async fn a_burst_of_inputs_is_taken_and_moves_nobody_faster() {
    let stack = Stack::start().await;
    let mut bot = stack.player("Laggy").await;
    let before = bot.state().await;
    for seq in 1..=150 {
        bot.send(json!({ "type": "move", "seq": seq, "dx": 0, "dy": 1 })).await;
    }
    bot.find("the last move", |update| update["type"] == "presence:update" && update["players"][0]["seq"] == 150).await;
    assert!(bot.heard.iter().all(|message| message["type"] != "error"));
    let after = bot.state().await;
    let ticks = after["tick"].as_f64().unwrap() - before["tick"].as_f64().unwrap();
    let moved = position(&after["players"][0]).1 - position(&before["players"][0]).1;
    assert!(moved > 0.0 && moved <= ticks * f64::from(WALK_SPEED), "{moved} in {ticks}");
    assert_eq!(bot.refused(json!({ "type": "move", "seq": 151, "dx": 50, "dy": 0 })).await, "BAD_MESSAGE");
}

#[tokio::test]
async fn no_message_grants_a_reward_or_a_position() {
    let stack = Stack::start().await;
    let mut bot = stack.player("Cheat").await;
    bot.travel("greenwood").await;
    let (before, character) = (bot.me().await, bot.character.clone());
    let wishes = json!({
        "x": 1, "y": 1, "position": [1, 1], "hp": 999, "xp": 999, "level": 20, "balance": "999", "amount": "999", "damage": 999,
        "inventory": [{ "item": "moonlit_saber", "quantity": 9 }], "items": [{ "item": "wolf_pelt", "quantity": 9 }],
        "id": character["id"], "seq": 1, "dx": 0, "dy": 0, "node": 13, "target": 7, "item": "wolf_pelt", "key": "k",
    });
    let kinds =
        ["state", "move", "earn", "combat:attack", "character:update", "equip", "shop:sell", "claim", "item:use"];
    for kind in kinds.into_iter().chain(["loot:drop", "combat:result", "presence:update", "character:saved", "balance"])
    {
        let mut request = wishes.clone();
        request["type"] = kind.into();
        bot.send(request).await;
    }
    bot.hold(0.0, 0.0).await;
    bot.settle().await;
    assert!(bot.heard.iter().all(|message| message["type"] != "loot:drop"));
    let (after, state) = (bot.me().await, bot.state().await);
    assert!(["x", "y", "hp", "level"].iter().all(|field| after[field] == before[field]), "{after}");
    assert!(state["monsters"].as_array().unwrap().iter().all(|monster| monster["hp"] == monster["maxHp"]));
    assert_eq!(
        (&bot.character["inventory"], &bot.character["xp"], &*bot.balance),
        (&character["inventory"], &json!(0), "0")
    );
}

#[tokio::test]
async fn sockets_that_die_at_any_step_leave_no_ghost_seat_or_session() {
    let stack = Stack::with(|config| config.seat_grace = Duration::ZERO).await;
    let mut witness = stack.player("Witness").await;
    join_all((0..48).map(async |number| {
        let (mut bot, wallet) = (Bot::connect(stack.port).await, Keypair::new());
        if number % 4 == 0 {
            let proof = bot.proof(&wallet).await;
            return bot.send(proof).await;
        }
        bot.sign_in(&wallet).await;
        bot.ask(json!({ "type": "character:update", "name": format!("Ghost {number}") }), "character:saved").await;
        bot.send(json!({ "type": "character:select", "id": bot.character["id"] })).await;
        for area in ["greenwood", "marketplace"].into_iter().take(number % 4 - 1) {
            bot.send(json!({ "type": "travel", "area": area })).await;
        }
    }))
    .await;
    for name in ["sockets", "sessions", "rooms"] {
        stack.await_metric(name, 1).await;
    }
    assert_eq!(players(&witness.state().await).len(), 1);
    assert_eq!(players(&witness.travel("greenwood").await).len(), 1);
}

#[tokio::test]
async fn dropping_out_is_no_escape_from_a_fight() {
    let stack = Stack::start().await;
    let mut bot = stack.player("Coward").await;
    bot.travel("greenwood").await;
    bot.provoke().await;
    let (wallet, hurt) = (bot.key().insecure_clone(), bot.me().await);
    drop(bot);
    stack.await_metric("sockets", 0).await;
    let mut bot = Bot::signed_in(stack.port, &wallet).await;
    assert_eq!(bot.welcome["playing"], hurt["id"]);
    bot.expect("presence:snapshot").await;
    let other = bot.ask(json!({ "type": "character:update", "name": "Stand-in" }), "character:saved").await;
    assert_eq!(bot.refused(json!({ "type": "character:select", "id": other["character"]["id"] })).await, "NOT_SAFE");
    eventually("the slime strikes again", async || {
        tokio::time::sleep(Duration::from_millis(100)).await;
        (bot.me().await["hp"].as_u64() < hurt["hp"].as_u64()).then_some(())
    })
    .await;
}

#[tokio::test]
async fn local_chat_stays_in_the_room_and_global_chat_reaches_everyone() {
    let stack = Stack::start().await;
    let (mut speaker, mut near, mut far) =
        (stack.player("Speaker").await, stack.guest("Near").await, stack.guest("Far").await);
    far.travel("greenwood").await;
    let local = speaker
        .ask(json!({ "type": "chat", "scope": "local", "text": " <b>héllo</b>\r\n世界 " }), "chat:message")
        .await;
    assert_eq!(
        (&local["from"], &local["text"], &local["scope"]),
        (&json!("Speaker"), &json!("<b>héllo</b> 世界"), &json!("local"))
    );
    assert_eq!(near.expect("chat:message").await, local);
    let global = speaker.ask(json!({ "type": "chat", "scope": "global", "text": "all" }), "chat:message").await;
    assert_eq!(far.expect("chat:message").await, global);

    assert_eq!(
        speaker.refused(json!({ "type": "chat", "scope": "local", "text": "x".repeat(281) })).await,
        "BAD_MESSAGE"
    );
    for _ in 0..30 {
        speaker.send(json!({ "type": "chat", "scope": "local", "text": "spam" })).await;
    }
    assert_eq!(speaker.expect("error").await["error"], "RATE_LIMITED");
}
