//! Plots, homes and deeds.

use anchor_spl::token::spl_token::instruction::burn;
use selda_client::{TOKEN, token_address};

use super::*;

#[tokio::test]
async fn a_plot_is_offered_bought_built_on_and_sold_with_its_home() {
    let chain = TestChain::start().await;
    let admin = Trader::of(&chain, chain.keys.admin.insecure_clone());
    let (owner, heir) = tokio::join!(Trader::new(&chain, "600"), Trader::new(&chain, "2000"));
    let plot = async || owner.json("plots --area Far_Hills").await["plots"][0].clone();

    owner.refused("buy-plot 900 --max-price 50", "there is no plot 900").await;
    owner.refused("offer-plot 900 1 --area far_hills", "Only the admin").await;
    admin.refused("offer-plot 900 60", "--area").await;
    admin.json("offer-plot 900 60 --area far_hills").await;
    owner.refused("buy-plot 900 --max-price 50", "the price is 60 SELDA").await;
    admin.json("offer-plot 900 50").await;
    owner.refused("home build 900 Nook --max-cost 100", "has no owner").await;
    let deed = owner.json("buy-plot 900 --max-price 50").await["mint"].as_str().unwrap().to_string();
    heir.refused("buy-plot 900 --max-price 50", "already has an owner").await;
    assert_eq!(owner.json("plots --area far_hills --for-sale").await, json!({ "plots": [] }));
    owner.refused(&format!("burn {deed}"), "A deed cannot").await;

    owner.refused("home rename 900 Nook", "no home yet").await;
    owner.refused("home build 900 Nook --max-cost 99", "the cost is 100 SELDA").await;
    owner.refused("home build 900 Nook --primary red --max-cost 100", "#rrggbb").await;
    heir.refused("home build 900 Nook --max-cost 100", "does not hold").await;
    owner.json("home build 900 Nook --primary #FA0 --accent 112233 --max-cost 100").await;
    owner.refused("home build 900 Nook --max-cost 100", "already has a home").await;
    printed(owner.command("home rename 900").arg("  Zoe\u{308}'s   Nook ").output().await.unwrap());
    owner.json("home recolour 900 --accent #fff").await;
    assert_eq!(owner.json("home upgrade 900 --max-cost 400").await["cost"], "400");
    let home =
        json!({ "plot": 900, "name": "Zoë's Nook", "tier": 2, "primaryColor": "#ffaa00", "accentColor": "#ffffff" });
    assert_eq!((&plot().await["home"], owner.selda(&chain).await), (&home, "50".into()));

    owner.json(&format!("list {deed} 200")).await;
    assert_eq!(column(&heir.json("ls --kind deed").await["listings"], "plot"), json!([900]));
    assert_eq!(plot().await["listing"]["price"], "200");
    owner.refused("home rename 900 Hut", "is listed").await;
    heir.json(&format!("buy {deed} --max-price 200")).await;
    owner.refused("home rename 900 Hut", "does not hold").await;
    heir.json("home upgrade 900 --tier 3 --max-cost 1500").await;
    heir.refused("home upgrade 900 --max-cost 9999", "tier 3 at most").await;
    assert!(heir.text("plots").await.lines().last().unwrap().ends_with("3          Zoë's Nook"));

    let mint = deed.parse().unwrap();
    let burn = burn(&TOKEN, &token_address(&heir.pubkey(), &mint), &mint, &heir.pubkey(), &[], 1).unwrap();
    chain.rpc.send(&[burn], &heir.key).await.unwrap();
    let vacant = plot().await;
    assert_eq!([&vacant["forSale"], &vacant["deed"], &vacant["home"]], [&json!(true), &Value::Null, &Value::Null]);
    assert_ne!(owner.json("buy-plot 900 --max-price 50").await["mint"], deed);
}
