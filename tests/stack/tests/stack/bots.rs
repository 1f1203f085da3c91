//! The load generator, against a relay.

use std::{sync::Arc, time::Duration};

use selda_crowd::{Crowd, Guests, MOST_BOTS};
use selda_stack_tests::{Stack, eventually};

#[tokio::test]
async fn a_crowd_hears_its_own_turns_and_fails_when_refused_or_cut_off() {
    let mut stack = Stack::start().await;
    let url = format!("ws://127.0.0.1:{}/ws", stack.port);
    let crowd_in = |area| Crowd::new(Arc::new(Guests::new(&url, area)), 100);
    let mut crowd = crowd_in("greenwood");
    crowd.grow_to(7).await.unwrap();
    stack.await_metric("rooms", 2).await;
    let watch = async || Some(crowd.watch(Duration::from_secs(2)).await.unwrap()).filter(|it| it.turns_told > 0);
    let report = eventually("a turn is told", watch).await;
    assert!(report.bots == 7 && report.turns_told <= report.turns && report.bytes_per_second > 0.0, "{report:?}");

    assert!(crowd.grow_to(MOST_BOTS + 1).await.is_err());
    let refusal = format!("{:#}", crowd_in("nowhere").grow_to(1).await.unwrap_err());
    assert!(refusal.starts_with("bot 1 did not get in: the relay refused"), "{refusal}");

    stack.stop_relay().await;
    assert_eq!(crowd.watch(selda_stack_tests::PATIENCE).await.unwrap_err().to_string(), "a bot was cut off");
}
