//! A party of bots plays the whole main quest line through real sockets and Postgres, on a clock that the test advances.

use std::{collections::HashMap, sync::Arc, time::Duration};

use futures_util::{FutureExt, SinkExt, StreamExt};
use selda_bots::{Adventurer, Atlas};
use selda_client::Keypair;
use selda_protocol::{BINARY_SUBPROTOCOL, Catalog, Notice, QuestKind, Request, Selda, Tick};
use selda_stack_tests::{Bot, PATIENCE, Stack};
use selda_world::{Intent, Map, TICKS_PER_SECOND};
use serde_json::json;
use tokio::{net::TcpStream, task::yield_now};
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream, connect_async_with_config,
    tungstenite::{Message, client::IntoClientRequest},
};

const PARTY: [(&str, &str, &str); 3] =
    [("Ash", "ranger", "training_sword"), ("Birch", "knight", "training_maul"), ("Cedar", "mystic", "training_spear")];
const TICKS_ALLOWED: u32 = 3 * 3600 * TICKS_PER_SECOND;

struct Member {
    socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    bot: Adventurer,
    heard_a_tick: bool,
    awaits_pong: bool,
    /// The sources of its loot, with the SELDA that each paid.
    paid: HashMap<String, Selda>,
}

impl Member {
    async fn send(&mut self, request: &Request) {
        self.socket.send(Message::text(serde_json::to_string(request).unwrap())).await.unwrap();
    }

    /// Takes in whatever has arrived.
    fn listen(&mut self) {
        while let Some(message) = self.socket.next().now_or_never() {
            match message.unwrap().unwrap() {
                Message::Binary(frame) => {
                    self.heard_a_tick = true;
                    self.bot.see(&Tick::decode(&frame).unwrap());
                }
                Message::Text(frame) => match serde_json::from_str(&frame).unwrap() {
                    Notice::Pong => self.awaits_pong = false,
                    Notice::Loot { source, prize, .. } => self.paid.entry(source).or_default().0 += prize.selda.0,
                    notice => self.bot.hear(notice),
                },
                _ => {}
            }
        }
    }

    async fn act(&mut self) {
        for request in self.bot.act(std::mem::take(&mut self.heard_a_tick)) {
            self.send(&request).await;
            if Intent::of(&request) == Ok(None) {
                self.awaits_pong = true;
                self.send(&Request::Ping).await;
            }
        }
    }
}

async fn atlas(stack: &Stack) -> Atlas {
    let catalog: Catalog = serde_json::from_value(stack.get("/api/content").await.1).unwrap();
    let mut maps = HashMap::new();
    for area in &catalog.areas {
        let (_, map) = stack.get(&format!("/content/maps/{}.json", area.key)).await;
        maps.insert(area.key.clone(), Map::parse(&map.to_string()).unwrap());
    }
    Atlas { catalog, maps }
}

async fn muster(stack: &Stack, atlas: &Arc<Atlas>) -> Vec<Member> {
    let mut bots = vec![];
    for (name, hero, weapon) in PARTY {
        let mut bot = Bot::signed_in(stack.port, &Keypair::new()).await;
        bot.ask(json!({ "type": "character:update", "name": name, "hero": hero, "weapon": weapon }), "character:saved")
            .await;
        bot.ask(json!({ "type": "character:select", "id": bot.character["id"] }), "presence:snapshot").await;
        bots.push(bot);
    }
    for (place, (name, ..)) in PARTY.iter().enumerate().skip(1) {
        bots[0].send(json!({ "type": "party:invite", "name": name })).await;
        let party = bots[place].expect("party:invited").await["partyId"].take();
        bots[place].ask(json!({ "type": "party:join", "partyId": party }), "party:update").await;
    }
    let mut members = vec![];
    for (place, signed_in) in bots.iter().enumerate() {
        let mut request = format!("ws://127.0.0.1:{}/ws", stack.port).into_client_request().unwrap();
        request.headers_mut().insert("sec-websocket-protocol", BINARY_SUBPROTOCOL.parse().unwrap());
        let (socket, _) = connect_async_with_config(request, None, true).await.unwrap();
        let bot = Adventurer::new(atlas.clone(), serde_json::from_value(signed_in.character.clone()).unwrap(), place);
        let mut member = Member { socket, bot, heard_a_tick: false, awaits_pong: true, paid: HashMap::new() };
        member.send(&Request::Resume { resume_token: signed_in.welcome["resumeToken"].as_str().unwrap().into() }).await;
        member.send(&Request::Ping).await;
        members.push(member);
    }
    members
}

/// Lets the relay and the sockets work, with the clock standing still, until every request is answered.
async fn settle(party: &mut [Member]) {
    let began = std::time::Instant::now();
    loop {
        for _ in 0..3 {
            yield_now().await;
        }
        party.iter_mut().for_each(Member::listen);
        if !party.iter().any(|member| member.awaits_pong) {
            return;
        }
        assert!(began.elapsed() < PATIENCE, "a request was never answered");
        std::thread::sleep(Duration::from_micros(200));
    }
}

#[tokio::test]
async fn a_party_of_bots_plays_from_new_characters_to_the_last_boss() {
    let stack = Stack::start().await;
    let atlas = Arc::new(atlas(&stack).await);
    let mut party = muster(&stack, &atlas).await;

    // While a blocking task lives, a paused clock moves only when it is told to.
    let (release, held) = std::sync::mpsc::channel::<()>();
    let holder = tokio::task::spawn_blocking(move || held.recv());
    tokio::time::pause();
    let mut ticks = 0;
    while !party.iter().all(|member| member.bot.has_finished()) {
        for member in &mut party {
            member.act().await;
        }
        settle(&mut party).await;
        tokio::time::advance(Duration::from_secs(1) / TICKS_PER_SECOND).await;
        settle(&mut party).await;
        ticks += 1;
        let whereabouts = || {
            let at = |Member { bot, .. }: &Member| (bot.area.clone(), bot.view.as_ref().map(|view| view.own().at));
            party
                .iter()
                .map(|member| format!("{:?} {:?}\n", at(member), member.bot.character.journal.active))
                .collect::<String>()
        };
        if ticks % (300 * TICKS_PER_SECOND) == 0 {
            println!("after {} minutes:\n{}", ticks / 60 / TICKS_PER_SECOND, whereabouts());
        }
        assert!(ticks < TICKS_ALLOWED, "the party is stuck:\n{}", whereabouts());
    }
    tokio::time::resume();
    drop(release);
    holder.await.unwrap().unwrap_err();

    for Member { bot, paid, .. } in &party {
        println!("level {} after {} minutes", bot.character.level, ticks / 60 / TICKS_PER_SECOND);
        let mut main_line = atlas.catalog.quests.iter().filter(|quest| quest.kind == QuestKind::Main);
        assert!(main_line.all(|quest| bot.character.quest_flags.get(&quest.key) == Some(&true)));
        let bosses = atlas.catalog.monsters.iter().filter(|monster| monster.boss);
        assert_eq!(bosses.filter(|boss| paid.get(&boss.key) > Some(&Selda::ZERO)).count(), 4);
        assert!(bot.character.level >= 18 && bot.character.inventory.iter().any(|it| it.item == "skin_champion"));
    }
    stack.assert_audit_passes().await;
}
