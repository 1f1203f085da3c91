//! The public stream of events: its snapshot, and resuming.

use selda_stack_tests::{Bot, PATIENCE, Stack};
use serde_json::{Value, json};

use super::{assert_has, text};

struct Reader {
    response: reqwest::Response,
    unread: Vec<u8>,
}

impl Reader {
    async fn open(stack: &Stack, query: &str, last_id: Option<&Value>) -> Self {
        let request = reqwest::Client::new().get(stack.url(&format!("/api/market/stream{query}")));
        let request = last_id.into_iter().fold(request, |request, id| request.header("last-event-id", id.to_string()));
        Self { response: request.send().await.unwrap(), unread: vec![] }
    }

    /// The data of the next message, which must have this name.
    async fn next(&mut self, name: &str) -> Value {
        loop {
            let Some(end) = self.unread.windows(2).position(|pair| pair == b"\n\n") else {
                let chunk = tokio::time::timeout(PATIENCE, self.response.chunk()).await;
                self.unread.extend(chunk.unwrap().unwrap().unwrap());
                continue;
            };
            let message = String::from_utf8(self.unread.drain(..end + 2).collect()).unwrap();
            let field = |name| message.lines().find_map(|line| line.strip_prefix(name));
            if let Some(data) = field("data:") {
                let data: Value = serde_json::from_str(data).unwrap();
                assert_eq!((field("event:"), field("id:")), (Some(name), Some(&*data["id"].to_string())), "{data}");
                return data;
            }
        }
    }
}

async fn offer(bot: &mut Bot, price: &str) {
    bot.ask(json!({ "type": "market:list", "item": "oak_timber", "price": price }), "market:listed").await;
}

#[tokio::test]
async fn the_stream_opens_with_a_snapshot_and_resumes_across_a_restart_without_gap_or_repeat() {
    let mut stack = Stack::start().await;
    let mut bot = stack.player("Seller").await;
    let mint = stack.mint(&mut bot, "thorn_blade").await;
    stack.give(&mut bot, "oak_timber", 2).await;
    offer(&mut bot, "2").await;
    stack.chain.list(bot.key(), &mint, "7").await;
    // The watch on the wallet may store the listing before its event is read.
    let is_listed = |event: &Value| event["action"] == "listed" && event["venue"] == "exchange";
    bot.find("the listing's event", |it| it["events"].as_array().is_some_and(|all| all.iter().any(is_listed))).await;

    let mut reader = Reader::open(&stack, "", None).await;
    assert_eq!(reader.response.headers()["content-type"], "text/event-stream");
    let snapshot = reader.next("snapshot").await;
    assert_eq!(snapshot["listings"], stack.market("listings").await);
    assert_eq!(snapshot["offers"]["offers"][0]["price"], "2");
    offer(&mut bot, "3").await;
    let offered = reader.next("market").await;
    assert_has(&offered, json!({ "action": "listed", "venue": "bazaar", "kind": "oak_timber", "price": "3" }));

    // The listing is not yet final, so the next relay reads it again.
    stack.stop_relay().await;
    stack.chain.buy(&stack.chain.funded("7").await, &bot.address(), &mint).await;
    stack.restart_relay(|_| {}).await;
    let sold = Reader::open(&stack, "?after=0", Some(&offered["id"])).await.next("market").await;
    assert_has(&sold, json!({ "action": "sold", "mint": text(&mint), "price": "7" }));
    let mut again = Reader::open(&stack, &format!("?after={}", snapshot["id"]), None).await;
    assert_eq!([again.next("market").await, again.next("market").await], [offered.clone(), sold.clone()]);

    // What cannot be resumed starts afresh: an id from another world, or one that is forgotten.
    sqlx::query("delete from market_events where event->>'action' <> 'sold'").execute(&stack.db).await.unwrap();
    stack.restart_relay(|_| {}).await;
    for id in [&json!(u64::MAX), &snapshot["id"]] {
        let fresh = Reader::open(&stack, "", Some(id)).await.next("snapshot").await;
        assert_has(&fresh, json!({ "id": sold["id"], "listings": { "listings": [], "next": null } }));
    }

    stack.restart_relay(|config| config.faucet = None).await;
    let mut open = vec![];
    for status in [[200; 8].as_slice(), &[429]].concat() {
        open.push(Reader::open(&stack, "", None).await);
        assert_eq!(open.last().unwrap().response.status(), status);
    }
}
