//! Plots and homes, from the chain into the world.

use selda_client::{Colors, Signer};
use selda_stack_tests::{Bot, Stack};
use serde_json::{Value, json};

use super::{assert_has, text};

async fn await_homes(bot: &mut Bot, homes: Value) {
    bot.find(&format!("the homes {homes}"), |it| it["type"] == "land:homes" && it["homes"] == homes).await;
}

#[tokio::test]
async fn a_home_stands_in_the_world_goes_with_its_deed_and_falls_when_that_is_burned() {
    let mut stack = Stack::start().await;
    let offered = stack.market("land?area=Marketplace").await["plots"][0].take();
    assert_has(&offered, json!({ "area": "marketplace", "forSale": true, "deed": null, "home": null }));
    let number = u32::try_from(offered["number"].as_u64().unwrap()).unwrap();
    let tiles = |axis: &str, more: f64| ((offered[axis].as_f64().unwrap() + more) * 256.0) as i32;
    let enter = json!({ "type": "home:enter", "plot": number });

    let mut owner = stack.player("Owner").await;
    stack.chain.fund(&owner.address(), "100000").await;
    let plot = stack.chain.buy_plot(owner.key(), number).await;
    owner.until("the plot is counted", |bot| bot.character["landPlots"] == 1).await;
    assert_eq!(owner.refused(enter.clone()).await, "NOT_FOUND");
    let (name, colors) = ("<b>Zoë's</b>", Colors { primary: [255, 0, 16], accent: [1, 2, 3] });
    stack.chain.act(owner.key(), |selda, me| selda.home_build(me, &plot, name, colors, u64::MAX)).await;
    let mut home =
        json!({ "plot": number, "name": name, "tier": 1, "primaryColor": "#ff0010", "accentColor": "#010203" });
    await_homes(&mut owner, json!([home])).await;
    assert_eq!(owner.refused(enter.clone()).await, "TOO_FAR");

    // A visitor who last stood at the door walks in, and sees the home change.
    let mut visitor = Bot::connect(stack.port).await;
    visitor.ask(json!({ "type": "auth:guest" }), "auth:success").await;
    visitor.ask(json!({ "type": "character:update", "name": "Visitor" }), "character:saved").await;
    let place = sqlx::query("update characters set position_x = $1, position_y = $2 where name = 'Visitor'");
    place.bind(tiles("x", 2.5)).bind(tiles("y", 4.5)).execute(&stack.db).await.unwrap();
    visitor.ask(json!({ "type": "character:select", "id": visitor.character["id"] }), "presence:snapshot").await;
    assert_eq!(visitor.ask(enter, "room:assigned").await["area"], "home");
    stack.chain.act(owner.key(), |selda, me| selda.home_upgrade(me, &plot, 2, u64::MAX)).await;
    home["tier"] = json!(2);
    await_homes(&mut visitor, json!([home])).await;

    // It is still the seller's while it is listed. It is sold with the relay stopped, to a wallet that has never played.
    stack.chain.list(owner.key(), &plot.deed, "700").await;
    assert_eq!(owner.await_event("listed", Some(&plot.deed)).await["plot"], number);
    let listed = stack.market("land?area=marketplace").await["plots"][0].take();
    assert_has(&listed, json!({ "holder": text(&owner.address()), "holderName": "Owner", "home": home }));
    assert_eq!(listed["listing"]["price"], "700");
    stack.stop_relay().await;
    let buyer = stack.chain.funded("700").await;
    stack.chain.buy(&buyer, &owner.address(), &plot.deed).await;
    stack.restart_relay(|_| {}).await;
    assert_eq!(stack.await_rows(&format!("holdings/{}", buyer.pubkey()), 1).await[0]["plot"], number);
    assert_eq!(Bot::signed_in(stack.port, owner.key()).await.welcome["characters"][0]["landPlots"], 0);
    let mut heir = stack.player_with(buyer, "Heir").await;
    assert_eq!(heir.character["landPlots"], 1);
    await_homes(&mut heir, json!([home])).await;
    let traits = stack.get(&format!("/nft/plots/{number}.json")).await.1["attributes"].take();
    assert!(traits.as_array().unwrap().contains(&json!({ "trait_type": "Home", "value": name })), "{traits}");

    stack.chain.burn_by_token_program(heir.key(), &plot.deed).await;
    await_homes(&mut heir, json!([])).await;
    heir.until("the plot is lost", |bot| bot.character["landPlots"] == 0).await;
    assert_eq!(stack.market("land?area=marketplace").await["plots"][0], offered);
}
