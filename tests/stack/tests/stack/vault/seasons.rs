//! What counts towards a season, and what its end pays.

use selda_client::Keypair;
use selda_protocol::Selda;
use selda_relay::admin::{self, Prize, Warrant, end_season};
use selda_stack_tests::eventually;

use super::*;

const KEEPSAKE: &str = "vault_keepsake";

async fn board(stack: &Stack) -> Value {
    stack.get("/api/vault").await.1
}

fn leaders(season: &Value) -> Value {
    season["leaders"].as_array().unwrap().iter().map(|it| json!([it["name"], it["points"], it["prize"]])).collect()
}

#[tokio::test]
async fn a_season_pays_once_and_its_prize_and_keepsake_reach_a_wallet() {
    let stack = Stack::with(|config| {
        without_arbiter(config);
        config.vault.season.qualifying_duels = 2;
    })
    .await;
    let (mut ann, mut bo) = (stack.player("Ann").await, stack.player("Bo").await);
    let (mut cy, mut di) = (stack.player("Cy").await, stack.player("Di").await);
    duel(&mut ann, &mut bo, ["betray", "trust"]).await;
    duel(&mut di, &mut cy, ["betray", "trust"]).await;
    duel(&mut ann, &mut cy, ["run", "trust"]).await;
    let standings = json!([["Ann", 37, "300"], ["Di", 30, "0"], ["Bo", -30, "0"], ["Cy", -37, "0"]]);
    assert_eq!(leaders(&board(&stack).await["season"]), standings);
    // This one starts in the first season and ends in the second, where the two have not met.
    let room = pair(&mut ann, &mut bo).await;

    let end = async |season| end_season(&stack.db, &stack.chain.content, &Warrant::local("").unwrap(), season).await;
    assert_eq!(end(2).await.unwrap_err().to_string(), "Season 2 has not begun.");
    let (first, second) = tokio::try_join!(end(1), end(1)).unwrap();
    let third = end(1).await.unwrap();
    assert!(first.had_ended != second.had_ended && third.had_ended);
    for ended in [first, second, third] {
        let prize = Prize { wallet: ann.address().to_string(), amount: Selda::whole(300) };
        assert_eq!((ended.prizes, ended.keepsakes), (vec![prize], 2));
    }
    finish(&mut ann, &mut bo, &room, ["trust", "run"]).await;
    let now = board(&stack).await;
    assert_eq!(leaders(&now["lastSeason"]), standings);
    assert_eq!(leaders(&now["season"]), json!([["Bo", 10, "0"], ["Ann", -10, "0"]]));
    let keepsakes = sqlx::query_scalar(
        "select name from gear join characters c on c.id = character_id where item_key = $1 order by 1",
    );
    let holders: Vec<String> = keepsakes.bind(KEEPSAKE).fetch_all(&stack.db).await.unwrap();
    assert_eq!(holders, ["Ann", "Cy"]);

    ann.until("her winnings show", |ann| ann.balance == "300" && ann.carries(KEEPSAKE) == 1).await;
    cy.until("a keepsake shows without a prize", |cy| cy.carries(KEEPSAKE) == 1).await;
    stack.assert_audit_passes().await;
    ann.claim("prize", "300").await;
    ann.await_claim("prize", "confirmed").await;
    assert_eq!(stack.chain.selda(&ann.address()).await, "300");
    stack.chain.fund(&ann.address(), "0").await;
    let voucher = ann.ask(json!({ "type": "item:mint", "item": KEEPSAKE }), "item:voucher").await;
    stack.chain.send_as(ann.key(), voucher["transaction"].as_str().unwrap()).await.unwrap();
    let held = selda_client::token_address(&ann.address(), &voucher["mint"].as_str().unwrap().parse().unwrap());
    assert_eq!(stack.chain.rpc.tokens(&held).await.unwrap().unwrap().amount, 1);
    stack.assert_audit_passes().await;
}

#[tokio::test]
async fn the_clock_ends_a_season_and_pays_only_what_the_treasury_backs() {
    let mut stack = Stack::with(|config| {
        without_arbiter(config);
        config.vault.season.qualifying_duels = 1;
    })
    .await;
    let (mut ann, mut bo) = (stack.player("Ann").await, stack.player("Bo").await);
    duel(&mut ann, &mut bo, ["betray", "trust"]).await;
    let all_but_ten = Selda(stack.audit().await.surplus.0 - Selda::whole(10).0);
    admin::grant(&stack.db, &bo.address(), all_but_ten, "").await.unwrap();
    sqlx::query("update vault_seasons set ends_at = now() + '2 seconds'").execute(&stack.db).await.unwrap();
    stack.restart_relay(without_arbiter).await;

    let paid = json!([["Ann", 30, "3"], ["Bo", -30, "0"]]);
    let is_paid = |board: &Value| board["season"]["number"] == 2 && leaders(&board["lastSeason"]) == paid;
    let now = eventually("the season is paid", async || Some(board(&stack).await).filter(is_paid)).await;
    assert_eq!((leaders(&now["season"]), &now["season"]["qualifyingDuels"]), (json!([]), &json!(5)));
    assert_eq!(Bot::signed_in(stack.port, ann.key()).await.balance, "3");
    stack.assert_audit_passes().await;
}

#[tokio::test]
async fn repeats_guests_novices_adoption_and_the_arbiter_move_no_rating() {
    let mut stack = Stack::with(without_arbiter).await;
    let (mut ann, mut bo, mut guest) = (stack.player("Ann").await, stack.player("Bo").await, stack.guest("Gus").await);
    assert_eq!(duel(&mut ann, &mut bo, ["betray", "trust"]).await["unrated"], Value::Null);
    assert_eq!(duel(&mut ann, &mut bo, ["betray", "trust"]).await["unrated"], "repeat");
    assert_eq!(duel(&mut bo, &mut ann, ["trust", "betray"]).await["unrated"], "repeat");

    // A wallet cannot take a guest out of a duel, and a new one then inherits the record.
    let (room, wallet) = (pair(&mut guest, &mut ann).await, Keypair::new());
    let proof = guest.proof(&wallet).await;
    assert_eq!(guest.refused(proof).await, "NOT_ALLOWED");
    assert_eq!(finish(&mut guest, &mut ann, &room, ["betray", "trust"]).await["unrated"], "guest");
    join(&mut guest).await;
    guest.sign_in(&wallet).await;
    let heir = profile(&stack, &guest.character).await;
    assert_eq!((standing(&heir), &heir["history"][0]["roomId"], &heir["ratedDuels"]), ((3, 49), &room, &json!(0)));
    assert_eq!(standing(&by_wallet(&stack, &guest).await), (3, 49));

    // A wallet with a record keeps it.
    let mut second = stack.guest("Hal").await;
    duel(&mut second, &mut ann, ["betray", "trust"]).await;
    let before = by_wallet(&stack, &bo).await;
    let key = bo.key().insecure_clone();
    bo.send(json!({ "type": "auth:logout" })).await;
    bo.expect("closed").await;
    second.sign_in(&key).await;
    assert_eq!(standing(&by_wallet(&stack, &bo).await), standing(&before));

    stack
        .restart_relay(|config| {
            without_arbiter(config);
            config.vault.season.rated_level = 2;
        })
        .await;
    let (mut cy, mut di) = (stack.player("Cy").await, stack.player("Di").await);
    assert_eq!(duel(&mut cy, &mut di, ["run", "trust"]).await["unrated"], "novice");
    stack.restart_relay(with_arbiter_at_once).await;
    assert_eq!(face_arbiter(&mut stack.player("Ed").await, "run").await.1["unrated"], "arbiter");

    let now = board(&stack).await;
    assert_eq!(leaders(&now["season"]), json!([["Ann", 30, "0"], ["Bo", -30, "0"]]));
    let scores: Vec<&Value> = now["scores"].as_array().unwrap().iter().map(|it| &it["name"]).collect();
    assert_eq!((scores[0], scores[1], scores.len()), (&json!("Gus"), &json!("Ann"), 6));
}
