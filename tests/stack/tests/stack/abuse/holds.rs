//! Claims that are held for review, and those that must not be.

use selda_bots::{Chore, Sparring};
use selda_client::Keypair;
use selda_protocol::{AreaKind, Deed, Prize, Selda};
use selda_relay::{
    Config, Economy,
    review::{self, Hold, Thresholds},
};
use selda_stack_tests::{Bot, Stack, units};
use selda_world::{Point, Reward, TICKS_PER_SECOND};
use serde_json::{Value, json};

use super::{buy_sol, granted};

fn strict(config: &mut Config) {
    config.economy.review = Thresholds { feeders: 3, ..Thresholds::for_daily(Selda::whole(10)) };
}

/// Sells pelts to the hub, at 3 SELDA each.
async fn earn(stack: &Stack, bot: &mut Bot, pelts: u32) {
    stack.give(bot, "wolf_pelt", pelts).await;
    bot.ask(json!({ "type": "shop:sell", "item": "wolf_pelt", "quantity": pelts }), "shop:sold").await;
}

async fn grow_old(stack: &Stack) {
    sqlx::query("update players set created_at = now() - interval '4 days'").execute(&stack.db).await.unwrap();
}

async fn assert_held(bot: &mut Bot, key: &str, amount: &str, why: &str) -> Value {
    bot.send(json!({ "type": "claim", "key": key, "amount": amount })).await;
    let answer = bot.find("a word on the claim", |it| it["key"] == key || it["type"] == "error").await;
    assert!(answer["status"] == "held" && answer["reason"].as_str().unwrap().contains(why), "{answer}");
    answer
}

async fn assert_paid(bot: &mut Bot, key: &str, amount: &str) {
    assert_ne!(bot.claim(key, amount).await["status"], "held");
    bot.await_claim(key, "confirmed").await;
}

async fn decide(stack: &Stack, hold: &Hold, releases: bool) -> anyhow::Result<()> {
    let mut tx = stack.db.begin().await?;
    if releases {
        review::release(&mut tx, hold.id).await?
    } else {
        review::forfeit(&mut tx, hold.id).await?
    };
    Ok(tx.commit().await?)
}

async fn hand_over(giver: &mut Bot, taker: &mut Bot, items: Value, selda: &str) {
    let request = json!({ "type": "trade:request", "name": taker.character["name"] });
    let id = giver.ask(request, "trade:update").await["id"].take();
    taker.find("the invitation", |it| it["type"] == "trade:requested" && it["id"] == id).await;
    taker.ask(json!({ "type": "trade:accept", "id": id }), "trade:update").await;
    giver.send(json!({ "type": "trade:offer", "id": id, "items": items, "selda": selda })).await;
    giver.settle().await;
    for bot in [&mut *giver, &mut *taker] {
        bot.send(json!({ "type": "trade:confirm", "id": id, "version": 1 })).await;
    }
    let closed = taker.find("the trade's end", |it| it["type"] == "trade:closed" && it["id"] == id).await;
    assert_eq!(closed["reason"], "done");
}

#[tokio::test]
async fn a_young_wallets_pieces_add_up_to_a_hold_which_is_released_or_forfeited() {
    let stack = Stack::with(strict).await;
    let mut bot = stack.player("Young").await;
    earn(&stack, &mut bot, 40).await;
    assert_paid(&mut bot, "a", "20").await;
    assert_paid(&mut bot, "b", "20").await;
    let held = assert_held(&mut bot, "c", "5", "so new a wallet").await;
    assert_eq!(bot.claim("c", "70").await, held);
    grow_old(&stack).await;
    assert_held(&mut bot, "d", "7", "an earlier claim").await;
    assert_eq!(bot.ask(json!({ "type": "claim:terms" }), "claim:terms").await["claims"][1]["status"], "held");

    let before = stack.audit().await;
    let (statement, twelve) = (&before.wallets[0], Selda::whole(12));
    assert_eq!((before.ok, before.held, statement.held, statement.debits["hold"]), (true, twelve, twelve, twelve));
    assert_eq!((statement.claimed, statement.balance), (Selda::whole(40), Selda::whole(68)));
    let holds = review::held(&stack.db).await.unwrap();
    assert!(holds[0].wallet == bot.address().to_string() && holds[0].evidence.contains("45 SELDA"), "{holds:?}");

    let (first, second) = tokio::join!(decide(&stack, &holds[0], true), decide(&stack, &holds[0], true));
    assert!(first.is_ok() != second.is_ok());
    assert!(decide(&stack, &holds[0], false).await.unwrap_err().to_string().contains("already been released"));
    decide(&stack, &holds[1], false).await.unwrap();
    let (confirmed, refused) = (bot.await_claim("c", "confirmed").await, bot.await_claim("d", "forfeited").await);
    assert_eq!([bot.claim("c", "5").await, bot.claim("d", "7").await], [confirmed, refused]);
    assert_eq!(stack.chain.selda(&bot.address()).await, "45");
    let after = stack.audit().await;
    assert_eq!((after.ok, after.held, after.wallets[0].forfeited), (true, Selda::ZERO, Selda::whole(7)));
    assert_eq!(after.surplus.0 - before.surplus.0, units("7"));
    assert_paid(&mut bot, "e", "68").await;

    sqlx::query("update holds set state = 'held' where key = 'd'").execute(&stack.db).await.unwrap();
    assert!(stack.audit().await.problems.iter().any(|problem| problem.contains("its holds add up to")));
}

#[tokio::test]
async fn grants_and_deposits_pass_a_hold_and_buying_sol_does_not() {
    let stack = Stack::with(|config| {
        strict(config);
        config.economy.sol_price = Selda::whole(100);
    })
    .await;
    let mut bot = granted(&stack, "Mixed", "5000").await;
    assert_paid(&mut bot, "granted", "5000").await;
    earn(&stack, &mut bot, 40).await;
    bot.ask(buy_sol("first", "0.3"), "sol:result").await;
    assert_eq!(bot.refused(buy_sol("second", "0.11")).await, "NOT_ALLOWED");
    assert_held(&mut bot, "earned", "11", "so new a wallet").await;

    stack.chain.fund(&bot.address(), "0").await;
    stack.chain.rpc.send(&[stack.chain.deployment.deposit(&bot.address(), units("900"))], bot.key()).await.unwrap();
    bot.await_balance("979").await;
    assert_paid(&mut bot, "deposited", "600").await;
    // Of a claim of both kinds, the deposit goes on as a claim of its own.
    assert_eq!(assert_held(&mut bot, "both", "379", "so new a wallet").await["amount"], "79");
    bot.find("the deposit's return", |it| it["amount"] == "300" && it["status"] == "confirmed").await;
    stack.assert_audit_passes().await;
}

#[tokio::test]
async fn a_released_first_claim_pays_its_own_rent() {
    let stack = Stack::with(|config| {
        strict(config);
        config.economy.sol_price = Selda::whole(1000);
    })
    .await;
    let mut bot = stack.player("Penniless").await;
    earn(&stack, &mut bot, 40).await;
    let fee = assert_held(&mut bot, "a", "60", "so new a wallet").await["fee"].take();
    assert_held(&mut bot, "b", "60", "so new a wallet").await;
    for hold in review::held(&stack.db).await.unwrap() {
        decide(&stack, &hold, true).await.unwrap();
    }
    bot.await_claim("b", "confirmed").await;
    // Each was quoted the rent, and one has it back.
    let fee = fee.as_str().unwrap();
    bot.await_balance(fee).await;
    assert_eq!(units(&stack.chain.selda(&bot.address()).await), units("120") - 2 * units(fee));
    stack.assert_audit_passes().await;
}

#[tokio::test]
async fn a_wallet_that_many_feed_is_held_whichever_way_they_do_it() {
    let stack = Stack::with(strict).await;
    let (mut sink, mut next) = (stack.player("Sink").await, stack.player("Next").await);
    let mut payer = granted(&stack, "Payer", "70").await;
    hand_over(&mut payer, &mut sink, json!([]), "70").await;
    grow_old(&stack).await;
    assert_paid(&mut sink, "from one friend", "11").await;

    let mut buyer = granted(&stack, "Buyer", "40").await;
    stack.give(&mut sink, "slime_gel", 1).await;
    let list = json!({ "type": "market:list", "item": "slime_gel", "price": "40" });
    let id = sink.ask(list, "market:listed").await["listing"]["id"].take();
    buyer.ask(json!({ "type": "market:buy", "id": id }), "market:bought").await;
    assert_paid(&mut sink, "from two", "1").await;

    let mut donor = stack.player("Donor").await;
    stack.give(&mut donor, "wolf_pelt", 5).await;
    hand_over(&mut donor, &mut sink, json!([{ "item": "wolf_pelt", "quantity": 5 }]), "0").await;
    assert_held(&mut sink, "from three", "1", "fed this wallet").await;
    // Passing it on first is no way round.
    hand_over(&mut sink, &mut next, json!([]), "90").await;
    assert_paid(&mut next, "small", "10").await;
    assert_held(&mut next, "passed on", "80", "fed this wallet").await;

    let holds = review::held(&stack.db).await.unwrap();
    for (bot, worth) in [(&payer, 70), (&buyer, 39), (&donor, 15)] {
        assert!(holds[0].evidence.contains(&format!("{worth} from {}", bot.address())), "{holds:?}");
    }
    assert!(holds[1].evidence.contains("from 4 wallets or guests, 1 of them directly"), "{holds:?}");
    decide(&stack, &holds[0], true).await.unwrap();
    sink.await_claim("from three", "confirmed").await;
    assert_paid(&mut sink, "cleared", "6").await;
    stack.assert_audit_passes().await;
}

#[tokio::test]
async fn feeders_are_hidden_neither_by_a_release_that_never_saw_them_nor_by_a_padded_gift() {
    let stack = Stack::with(strict).await;
    let (mut sink, mut next) = (stack.player("Sink").await, stack.player("Next").await);
    earn(&stack, &mut sink, 15).await;
    assert_held(&mut sink, "harmless", "45", "so new a wallet").await;
    for name in ["Al", "Bo", "Cy"] {
        hand_over(&mut granted(&stack, name, "30").await, &mut sink, json!([]), "30").await;
    }
    decide(&stack, &review::held(&stack.db).await.unwrap()[0], true).await.unwrap();
    grow_old(&stack).await;
    assert_held(&mut sink, "unseen", "1", "fed this wallet").await;

    stack.grant(&sink.address(), "200").await;
    hand_over(&mut sink, &mut next, json!([]), "289").await;
    assert_held(&mut next, "padded", "289", "fed this wallet").await;
}

/// Hands a player pelts as a room would.
async fn drop_pelts(stack: &Stack, bot: &Bot, quantity: u32) {
    let [player, character] = [&bot.welcome["playerId"], &bot.character["id"]].map(|id| id.as_str().unwrap().parse());
    let prize = Prize { items: vec![selda_protocol::Stack { item: "wolf_pelt".into(), quantity }], ..Prize::default() };
    let (character, source, at) = (character.unwrap(), "wolf".into(), Point { x: 0, y: 0 });
    let reward = Reward { character, deed: Deed::Slay, source, at, prize, once: None };
    stack.relay().reward([(player.unwrap(), reward)].into_iter()).await.unwrap();
}

#[tokio::test]
async fn adopted_guests_count_as_feeders_and_bring_their_pace_with_them() {
    let stack = Stack::with(strict).await;
    for (name, guests, pelts, why) in [("Farm", 3, 7, "fed this wallet"), ("Cheat", 1, 3000, "faster than the rules")] {
        let wallet = Keypair::new();
        for number in 0..guests {
            let mut guest = stack.guest(&format!("{name} {number}")).await;
            drop_pelts(&stack, &guest, pelts).await;
            guest.sign_in(&wallet).await;
            guest.ask(json!({ "type": "auth:logout" }), "closed").await;
            stack.await_metric("sockets", 0).await;
        }
        let mut bot = Bot::signed_in(stack.port, &wallet).await;
        let select = json!({ "type": "character:select", "id": bot.welcome["characters"][0]["id"] });
        bot.ask(select, "presence:snapshot").await;
        bot.ask(json!({ "type": "shop:sell", "item": "wolf_pelt", "quantity": 7 }), "shop:sold").await;
        assert_held(&mut bot, "all", "21", why).await;
        bot.ask(json!({ "type": "auth:logout" }), "closed").await;
    }
}

#[tokio::test]
async fn loot_past_the_hourly_limit_holds_a_claim_and_only_within_one_hour() {
    let stack = Stack::with(strict).await;
    let mut bot = stack.player("Quick").await;
    earn(&stack, &mut bot, 10).await;
    drop_pelts(&stack, &bot, 2000).await;
    sqlx::query("update hauls set hour = hour - interval '1 hour'").execute(&stack.db).await.unwrap();
    drop_pelts(&stack, &bot, 2000).await;
    assert_paid(&mut bot, "over two hours", "15").await;
    // Even if the hour turns among these, two of them share one.
    for _ in 0..3 {
        drop_pelts(&stack, &bot, 1400).await;
    }
    assert_held(&mut bot, "in one", "15", "faster than the rules").await;

    let mut fence = stack.player("Fence").await;
    earn(&stack, &mut bot, 5).await;
    hand_over(&mut bot, &mut fence, json!([]), "15").await;
    assert_held(&mut fence, "passed on", "15", "faster than the rules").await;
}

#[test]
fn the_best_equipped_bots_stay_well_within_the_default_thresholds() {
    const MINUTES: u32 = 4;
    const BEST: [&str; 4] = ["obelisk_maul", "scroll_tempest", "hourglass_shard", "pet_scarab"];
    let folder = selda_cli::dev::locations::root().join("content");
    let content = std::sync::Arc::new(selda_relay::load_content(&folder).unwrap());
    let Economy { review, wallet_per_day, minimum_claim, .. } = Economy::PRODUCTION;
    for (field, area) in content.areas.iter().enumerate().filter(|(_, area)| area.info.kind == AreaKind::Field) {
        let mut bot = Sparring::new(content.clone(), field, 1);
        bot.enter(u8::MAX, &BEST);
        bot.potions = u32::MAX;
        (0..MINUTES * 60 * TICKS_PER_SECOND).for_each(|_| bot.step(|_| Chore::Harvest(vec![])));
        let loot = bot.rewards.iter().flat_map(|reward| &reward.prize.items);
        let worth: u64 = loot.filter_map(|it| Some(content.item(&it.item)?.value?.0 * u64::from(it.quantity))).sum();
        let hourly = Selda(worth * u64::from(60 / MINUTES));
        println!("{}: {hourly} SELDA an hour", area.info.key);
        assert!(worth > 0 && hourly.0 * 2 < review.haul_per_hour.0, "{}: {hourly}", area.info.key);
    }
    let days_touched = u64::from(review.young_hours.div_ceil(24) + 1);
    assert!(wallet_per_day.0 * days_touched <= review.young_limit.0 && minimum_claim <= review.unchecked);
}

/// Holds of 50 and 60 SELDA and a balance of 10 are backed up, and `pay` then has the chain pay the wallet once.
/// Returns what is held, claimed and in the balance once the backup is recovered.
async fn recovered_after(pay: impl AsyncFnOnce(&Stack, &Bot)) -> [u64; 3] {
    let mut stack = Stack::with(strict).await;
    let mut bot = stack.player("Restored").await;
    earn(&stack, &mut bot, 40).await;
    assert_held(&mut bot, "paid", "50", "so new a wallet").await;
    assert_held(&mut bot, "unpaid", "60", "so new a wallet").await;
    stack.stop_relay().await;
    stack.db.close().await;
    let server = stack.postgres.url().rsplit_once('/').unwrap().0.to_string();
    let open = async |name| sqlx::PgPool::connect(&format!("{server}/{name}")).await.unwrap();
    sqlx::raw_sql("create database backup template selda").execute(&open("postgres").await).await.unwrap();

    stack.db = open("selda").await;
    stack.restart_relay(strict).await;
    pay(&stack, &bot).await;
    let finalized = async || (super::number(&stack, "select count(*) from treasury_events").await == 1).then_some(());
    selda_stack_tests::eventually("the payout is finalized", finalized).await;

    stack.db = open("backup").await;
    let recovery = selda_relay::recover::Recovery::begin(&stack.db, &stack.chain.rpc).await.unwrap();
    recovery.reconcile(&stack.chain.content, &selda_client::Signer::pubkey(&*stack.chain.keys.relay)).await.unwrap();
    let report = stack.audit().await;
    assert_eq!(report.problems, [""; 0]);
    [report.held, report.wallets[0].claimed, report.wallets[0].balance].map(|amount| amount.0 / units("1"))
}

#[tokio::test]
async fn a_recovery_releases_the_hold_that_was_paid_after_the_backup() {
    let release = async |stack: &Stack, _: &Bot| {
        decide(stack, &review::held(&stack.db).await.unwrap()[0], true).await.unwrap();
    };
    assert_eq!(recovered_after(release).await, [60, 50, 10]);
}

#[tokio::test]
async fn a_recovery_takes_a_smaller_payout_off_a_hold_rather_than_write_it_off() {
    let pay_less = async |stack: &Stack, bot: &Bot| {
        stack.grant(&bot.address(), "30").await;
        assert_paid(&mut Bot::signed_in(stack.port, bot.key()).await, "less", "30").await;
    };
    assert_eq!(recovered_after(pay_less).await, [90, 30, 0]);
}
