//! Who gets in, and that nothing is good twice.

use selda_relay::admin::access::{Admins, dismiss};
use selda_stack_tests::Bot;

use super::*;

#[tokio::test]
async fn only_an_admins_fresh_signature_opens_a_session_and_any_node_honours_it() {
    let Pair { mut stack, port, node, _valkey } = two_nodes().await;
    let (key, stranger, warrant) = (Keypair::new(), Keypair::new(), || Warrant::local("").unwrap());
    appoint(&stack.db, &warrant(), &key.pubkey()).await.unwrap();
    let (first, second) = (Desk::at(stack.port), Desk::at(port));
    let (record, announce) = (json!({ "view": "record" }), || order(json!({ "action": "announce", "text": "Hi" })));

    first.refused("view", record.clone(), 401, "Sign in").await;
    first.refused("act", announce(), 401, "Sign in").await;
    first.refused("challenge", json!({ "wallet": "me" }), 400, "Solana address").await;
    first.refused("sign-in", first.proof(&stranger).await, 403, "selda admin appoint").await;

    // A wrong signature spends the challenge, and a stranger's challenge is not the admin's.
    let (proof, other) = (first.proof(&key).await, first.proof(&stranger).await);
    let with = |proof: &Value, field: &str, from: &Value| {
        let mut mixed = proof.clone();
        mixed[field] = from[field].clone();
        mixed
    };
    first.refused("sign-in", with(&proof, "signature", &other), 400, "did not make this signature").await;
    first.refused("sign-in", with(&other, "wallet", &proof), 400, "not the text and wallet").await;
    first.refused("sign-in", proof, 400, "has been answered").await;

    // What signs in to the game does not sign in here.
    let players_proof = Bot::connect(stack.port).await.proof(&key).await;
    first.refused("sign-in", players_proof, 400, "has been answered").await;

    let late = first.proof(&key).await;
    sqlx::query("update admin_challenges set expires_at = now()").execute(&stack.db).await.unwrap();
    first.refused("sign-in", late, 400, "expired").await;

    let proof = first.proof(&key).await;
    assert!(proof["message"].as_str().unwrap().contains("ADMIN"));
    let token = second.ok("sign-in", proof.clone()).await["token"].as_str().unwrap().into();
    let desk = Desk { token, wallet: key.pubkey().to_string(), ..first.clone() };
    first.refused("sign-in", proof, 400, "has been answered").await;

    let once = announce();
    let foreign = desk.request("act", &once).header("origin", "https://other.example").send().await.unwrap();
    assert_eq!(foreign.status(), 403);
    desk.ok("act", once.clone()).await;
    Desk { port, ..desk.clone() }.refused("act", once, 400, "already").await;
    desk.refused("act", order(json!({ "action": "smite" })), 400, "unknown variant").await;
    assert_eq!(desk.deeds().await, ["announce"]);
    node.stop().await;

    desk.ok("sign-out", json!({})).await;
    desk.refused("view", record.clone(), 401, "has ended").await;
    let desk = desk.signed_in(&key).await;
    sqlx::query("update admin_sessions set expires_at = now()").execute(&stack.db).await.unwrap();
    desk.refused("act", announce(), 401, "has ended").await;
    let desk = desk.signed_in(&key).await;
    dismiss(&stack.db, &warrant(), &key.pubkey()).await.unwrap();
    desk.refused("view", record.clone(), 403, "not an admin").await;

    // A served relay goes by its list alone.
    appoint(&stack.db, &warrant(), &key.pubkey()).await.unwrap();
    stack.restart_relay(|config| config.admins = Admins::Listed(vec![stranger.pubkey()])).await;
    Desk { port: stack.port, ..desk }.refused("view", record.clone(), 403, "not an admin").await;
    Desk::at(stack.port).signed_in(&stranger).await.ok("view", record).await;

    for rewrite in ["update admin_record set why = ''", "delete from admin_record", "truncate admin_record"] {
        let refusal = sqlx::query(rewrite).execute(&stack.db).await.unwrap_err().to_string();
        assert!(refusal.contains("append-only"), "{refusal}");
    }
}
