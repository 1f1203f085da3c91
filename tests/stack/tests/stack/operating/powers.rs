//! `selda program`.

use selda_client::{Keypair, Signer};
use selda_stack_tests::Operator;
use serde_json::{Value, json};

#[tokio::test]
async fn the_admin_pauses_announces_a_withdrawal_sweeps_and_hands_over_to_a_signer_elsewhere() {
    let (mut operator, chain, _postgres) = Operator::with_world().await;
    let signed = |words: &str| format!("program {words} --keypair admin.json");
    let admin =
        async |operator: &Operator, words: &str| operator.run(&signed(words).split(' ').collect::<Vec<_>>()).await;
    assert_eq!(admin(&operator, "pause").await["paused"], true);
    assert_eq!(admin(&operator, "resume").await["paused"], false);
    operator.refused(&["program", "pause", "--keypair", "relay.json"], "must sign this").await;

    let payee = Keypair::new().pubkey();
    assert_eq!(admin(&operator, &format!("withdraw request 12.5 --to {payee}")).await["withdrawal"], "12.5");
    operator.refused(&["program", "withdraw", "execute", "--keypair", "admin.json"], "public delay").await;
    assert_eq!(admin(&operator, "withdraw cancel").await["withdrawal"], Value::Null);
    operator.environment.push(("SELDA_PROGRAM_ADMIN_DELAY_SECONDS", "0".into()));
    let announced = admin(&operator, "settings").await;
    assert!(announced["settingsReadyAt"].is_string(), "a shorter delay must wait out the present one");

    let (seller, buyer) = (chain.funded("100000").await, chain.funded("100").await);
    let mint = chain.buy_plot(&seller, chain.rpc.plots().await.unwrap()[0].1.number).await.deed;
    chain.list(&seller, &mint, "100").await;
    chain.buy(&buyer, &seller.pubkey(), &mint).await;
    let before = chain.rpc.snapshot().await.unwrap();
    assert_eq!(operator.run(&["program", "status"]).await["fees"], "2.5");
    assert_eq!(admin(&operator, "sweep").await["fees"], "0");
    assert_eq!(chain.rpc.snapshot().await.unwrap().treasury, before.treasury + before.fees);

    let vault = chain.funded("0").await;
    admin(&operator, &format!("hand-over {}", vault.pubkey())).await;
    let too_late = operator.run(&["program", "accept", "--unsigned"]).await;
    assert_eq!(admin(&operator, "keep").await["successor"], Value::Null);
    chain.send_as(&vault, too_late["transaction"].as_str().unwrap()).await.unwrap_err();
    operator.refused(&["program", "accept", "--unsigned"], "offered to nobody").await;
    assert_eq!(
        admin(&operator, &format!("hand-over {}", vault.pubkey())).await["successor"],
        vault.pubkey().to_string()
    );
    for power in ["accept", "pause"] {
        let unsigned = operator.run(&["program", power, "--unsigned"]).await;
        chain.send_as(&vault, unsigned["transaction"].as_str().unwrap()).await.unwrap();
    }
    let status = operator.run(&["program", "status"]).await;
    assert_eq!((&status["admin"], &status["paused"]), (&json!(vault.pubkey().to_string()), &json!(true)));
    operator.refused(&["program", "resume", "--keypair", "admin.json"], "--unsigned").await;
}
