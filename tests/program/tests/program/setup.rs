//! The client's rerunnable set-up.
use selda_client::setup::{Plan, PlotPlan, SUPPLY, Token, run};
use selda_client::*;
use selda_program_tests::*;

fn deployed() -> (Node, Keypair, Plan) {
    let game = Game::deployed();
    let (admin, relay) = (game.admin.insecure_clone(), game.relay.pubkey());
    let plan = Plan {
        relay,
        settings: Settings::localnet(),
        token: Token::Create { supply: SUPPLY, allocation: Some((relay, 5 * SELDA)) },
        base_uri: format!(" https://{}/", "u".repeat(120)),
        plots: (0..20).map(|number| PlotPlan { number, area: "greenwood".into(), price: 50 * SELDA }).collect(),
    };
    (Node::start(game), admin, plan)
}

fn assert_done(node: &Node, plan: &Plan) {
    let game = &node.state().game;
    let (config, base) = (game.config(), plan.base_uri.trim().trim_end_matches('/'));
    assert_eq!((config.relay, config.settings, &*config.base_uri), (plan.relay, plan.settings, base));
    assert_eq!(game.metadata(&game.selda.addresses.collection).uri, format!("{base}/collection.json"));
    assert_eq!(game.metadata(&config.selda_mint).uri, format!("{base}/selda.json"));
    for wanted in &plan.plots {
        let plot = game.plot(wanted.number);
        assert_eq!((plot.area(), plot.price), (&*wanted.area, wanted.price));
    }
}

/// The node refuses to simulate, which ends a run, once it has simulated this many transactions.
fn cut_after(node: &Node, transactions: usize) {
    let mut state = node.state();
    state.countdown = transactions;
    state.fault = |state, method| match (method, state.countdown) {
        ("simulateTransaction", 0) => Fault::Rejected,
        ("simulateTransaction", _) => {
            state.countdown -= 1;
            Fault::None
        }
        _ => Fault::None,
    };
}

#[tokio::test]
async fn a_second_run_makes_one_request() {
    let (node, admin, plan) = deployed();
    let selda = run(&node.chain(), &admin, &plan).await.unwrap();
    assert_done(&node, &plan);
    assert_eq!(node.state().game.amount(&selda.purse(&plan.relay)), 5 * SELDA);
    node.state().requests.clear();
    assert_eq!(run(&node.chain(), &admin, &plan).await, Ok(selda));
    assert_eq!(node.state().requests, ["getMultipleAccounts"]);
}

#[tokio::test]
async fn a_run_cut_short_at_any_step_is_finished_by_the_next() {
    for transactions in 0..5 {
        let (node, admin, plan) = deployed();
        cut_after(&node, transactions);
        assert!(matches!(run(&node.chain(), &admin, &plan).await, Err(Error::Rpc(_))));
        cut_after(&node, usize::MAX);
        run(&node.chain(), &admin, &plan).await.unwrap();
        assert_done(&node, &plan);
    }
}

#[tokio::test]
async fn a_changed_plan_is_followed_even_if_the_run_is_cut_short() {
    for transactions in 0..5 {
        let (node, admin, mut plan) = deployed();
        let selda = run(&node.chain(), &admin, &plan).await.unwrap();
        let mints = {
            let game = &mut node.state().game;
            game.selda = selda;
            let player = game.player(0);
            let mints = [(); 9].map(|()| game.mint(&player));
            game.burn_by_metaplex(&player, &mints[0]).unwrap();
            mints
        };
        plan.base_uri = format!("https://{}", "v".repeat(120));
        plan.relay = Pubkey::new_from_array([9; 32]);
        plan.settings.fee_bps = 100;
        plan.plots[3] = PlotPlan { number: 3, area: "hub".into(), price: 7 };
        cut_after(&node, transactions);
        assert!(run(&node.chain(), &admin, &plan).await.is_err());
        cut_after(&node, usize::MAX);
        run(&node.chain(), &admin, &plan).await.unwrap();
        assert_done(&node, &plan);
        for mint in &mints[1..] {
            assert_eq!(node.state().game.metadata(mint).uri, format!("{}/items/thorn_blade.json", plan.base_uri));
        }
    }
}

#[tokio::test]
async fn looser_settings_are_announced_and_applied_by_a_later_run() {
    let (node, admin, mut plan) = deployed();
    run(&node.chain(), &admin, &plan).await.unwrap();
    plan.settings.mint_limit += 1;
    for _ in 0..2 {
        run(&node.chain(), &admin, &plan).await.unwrap();
        assert_eq!(node.state().game.config().proposed_settings, plan.settings);
    }
    node.state().game.wait(60);
    node.state().game.svm.expire_blockhash();
    run(&node.chain(), &admin, &plan).await.unwrap();
    assert_done(&node, &plan);
}

#[tokio::test]
async fn a_wrong_key_or_plan_is_refused_in_plain_words() {
    let (node, admin, plan) = deployed();
    let (chain, stranger) = (node.chain(), node.state().game.player(0));
    assert_eq!(run(&chain, &stranger, &plan).await.unwrap_err().program_error(), Some(SeldaError::NotUpgradeAuthority));
    let twice = Plan { plots: vec![plan.plots[0].clone(); 2], ..plan.clone() };
    assert_eq!(run(&chain, &admin, &twice).await.unwrap_err().to_string(), "Plot 0 is named twice, or has no price");

    let mint = node.state().game.foreign_mint(&TOKEN, 6);
    assert_eq!(
        run(&chain, &admin, &Plan { token: Token::Adopt { mint }, ..plan.clone() }).await.unwrap().selda_mint,
        mint
    );
    let other = Plan { token: Token::Adopt { mint: stranger.pubkey() }, ..plan };
    assert_eq!(
        run(&chain, &admin, &other).await.unwrap_err().to_string(),
        format!("This deployment already uses {mint} as SELDA")
    );
}
