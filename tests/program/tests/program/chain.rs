//! The client over JSON-RPC, to a node that misbehaves.
use selda_client::{Outcome, *};
use selda_program_tests::*;
use serde_json::{Value, json};

fn started() -> (Node, Chain, Deployment, Keypair) {
    let mut game = Game::start();
    let (player, selda) = (game.player(100), game.selda);
    let node = Node::start(game);
    let chain = node.chain();
    (node, chain, selda, player)
}

#[tokio::test]
async fn a_send_whose_answer_is_lost_has_landed_once() {
    let (node, chain, selda, player) = started();
    node.state().countdown = 2;
    node.state().fault = |state, method| match method {
        "sendTransaction" => Fault::AnswerLost,
        "getSignatureStatuses" if state.countdown > 0 => {
            state.countdown -= 1;
            Fault::AnswerLost
        }
        _ if state.requests.len() < 3 => Fault::TooManyRequests,
        _ => Fault::None,
    };
    let signature = chain.send(&[selda.deposit(&player.pubkey(), 30)], &player).await.unwrap();
    assert_eq!(node.state().game.balance(&player), 70);
    assert!(matches!(chain.transaction_events(&signature).await.unwrap().unwrap().events[..], [Event::Deposited(_)]));
}

#[tokio::test]
async fn a_swallowed_send_expires_only_past_its_last_height_on_a_node_that_has_caught_up() {
    let (node, chain, selda, player) = started();
    let prepared = chain.prepare(&[selda.deposit(&player.pubkey(), 30)], &player, &[]).await.unwrap();
    let last = prepared.last_valid_height;
    for (height, status_lag, outcome) in
        [(last, 0, Outcome::Pending), (last + 1, 1, Outcome::Pending), (last + 1, 0, Outcome::Expired)]
    {
        node.state().height = height;
        node.state().status_lag = status_lag;
        assert_eq!(chain.outcome(&prepared.signature, last).await, Ok(outcome));
    }
    node.state().fault = |_, method| if method == "sendTransaction" { Fault::Swallowed } else { Fault::None };
    assert_eq!(chain.deliver(&prepared).await, Err(Error::Expired));
}

#[tokio::test]
async fn an_outcome_waits_for_the_handles_commitment() {
    let (node, chain, selda, player) = started();
    let signature = chain.send(&[selda.deposit(&player.pubkey(), 30)], &player).await.unwrap();
    for (commitment, expected) in [("processed", [false; 2]), ("confirmed", [true, false]), ("finalized", [true; 2])] {
        node.state().commitment = commitment;
        let outcomes = [chain.outcome(&signature, 0).await, chain.finalized().outcome(&signature, 0).await];
        assert_eq!(outcomes.map(|outcome| outcome.unwrap() != Outcome::Pending), expected);
        assert_eq!(chain.signatures_after(None).await.unwrap()[0].finalized, expected[1]);
    }
}

#[tokio::test]
async fn refusals_are_in_plain_words_before_and_after_sending() {
    let (node, chain, selda, player) = started();
    let (me, penniless) = (player.pubkey(), node.state().game.newcomer());
    let late = chain.prepare(&[selda.deposit(&me, 60)], &player, &[]).await.unwrap();
    chain.send(&[selda.deposit(&me, 50)], &player).await.unwrap();
    assert_eq!(chain.deliver(&late).await.unwrap_err().to_string(), "The wallet does not hold enough SELDA");
    assert_eq!(chain.transaction_events(&late.signature).await.unwrap().unwrap().events, []);

    let voucher = node.state().game.item_voucher(&penniless, "axe", 0);
    let mint = voucher.instructions(&selda, &node.state().game.relay);
    for lamports in [SOL / 200, SOL] {
        assert!(chain.send(&mint, &penniless).await.unwrap_err().to_string().contains("enough SOL"));
        node.state().game.give_lamports(&penniless.pubkey(), lamports);
    }
    chain.send(&mint, &penniless).await.unwrap();
    assert!(chain.send(&mint, &penniless).await.unwrap_err().to_string().contains("already exists"));
    let gone = chain.send(&[selda.listing_buy(&me, &me, &me, 1)], &player).await.unwrap_err();
    assert!(gone.to_string().contains("sold or cancelled"));
}

#[tokio::test]
async fn no_error_holds_the_url_or_its_key() {
    let (node, chain, ..) = started();
    let faults: [fn(&mut _, &str) -> Fault; 4] =
        [|_, _| Fault::Rejected, |_, _| Fault::AnswerLost, |_, _| Fault::TooManyRequests, |_, _| Fault::Swallowed];
    let mut errors = vec![Chain::new("no-scheme/secret-path-key", PROGRAM_ID).config().await.unwrap_err()];
    for fault in faults {
        node.state().fault = fault;
        errors.push(chain.config().await.unwrap_err());
    }
    for error in errors {
        let text = format!("{error} {error:?}");
        assert!(matches!(error, Error::Rpc(_)) && !text.contains("secret") && !text.contains("127.0.0.1"), "{text}");
    }
}

#[tokio::test]
async fn an_item_voucher_lapses_exactly_when_it_can_no_longer_mint() {
    let (node, chain, selda, player) = started();
    let [used, unused] = [(); 2].map(|()| node.state().game.item_voucher(&player, "axe", 0));
    node.state().game.redeem(&player, &used).unwrap();
    node.state().game.burn_by_metaplex(&player, &selda.addresses.item(&used.item.id)).unwrap();
    node.state().game.give_lamports(&selda.addresses.nft(&selda.addresses.item(&unused.item.id)), SOL);
    node.state().game.wait(599);
    assert_eq!(chain.mint_status(&unused.item.id, unused.expires_at).await, Ok(MintStatus::Open));
    node.state().game.wait(1);
    assert_eq!(chain.mint_status(&unused.item.id, unused.expires_at).await, Ok(MintStatus::Lapsed));
    refused(node.state().game.redeem(&player, &unused), SeldaError::VoucherExpired);
    assert!(matches!(chain.mint_status(&used.item.id, used.expires_at).await, Ok(MintStatus::Minted(_))));
}

#[tokio::test]
async fn readers_find_genuine_accounts_by_filter() {
    let (node, chain, selda, ann) = started();
    let (at, axe, bow, kept, bob) = {
        let game = &mut node.state().game;
        let (bob, fake) = (game.player(7), game.foreign_mint(&TOKEN, 0));
        let (axe, bow, kept) = (game.mint_kind(&ann, "axe", 1), game.mint_kind(&bob, "bow", 4), game.mint(&ann));
        game.give_foreign(&ann.pubkey(), &fake, 1);
        game.list(&ann, &axe, 10).unwrap();
        game.list(&bob, &bow, 20).unwrap();
        game.act(&bob, |selda, me| selda.bid_create(me, 3, BidTarget::Nft { mint: kept }, 5, NO_EXPIRY)).unwrap();
        game.offer_plot(1, 5);
        (selda.addresses, axe, bow, kept, bob.pubkey())
    };
    let kind = Filter::Kind(encode_key("axe").unwrap());
    for (filter, mint) in [(kind, axe), (Filter::Owner(bob), bow), (Filter::Rarity(4), bow), (Filter::Mint(axe), axe)] {
        let listings = chain.listings(&[filter]).await.unwrap();
        assert_eq!(Vec::from_iter(listings.iter().map(|(key, it)| (*key, it.mint))), [(at.listing(&mint), mint)]);
    }
    assert_eq!(chain.bids(&[Filter::Mint(kept)]).await.unwrap()[0].0, at.bid(&bob, 3));
    assert_eq!((chain.nfts(&[]).await.unwrap().len(), chain.claim_records().await.unwrap().len()), (3, 2));
    assert_eq!((chain.plots().await.unwrap().len(), chain.paid(&bob).await, chain.paid(&axe).await), (1, Ok(7), Ok(0)));
    assert_eq!(Vec::from_iter(chain.holdings(&ann.pubkey()).await.unwrap().iter().map(|(_, nft)| nft.mint)), [kept]);
    assert_eq!(chain.holder(&axe).await.unwrap().unwrap().1.owner, at.listing(&axe));
    node.state().game.burn_by_token_program(&ann, &kept).unwrap();
    assert_eq!(chain.holder(&kept).await, Ok(None));

    let many: Vec<Option<Nft>> = chain.read_many(&[at.nft(&bow), bob].repeat(125)).await.unwrap();
    assert!(many.len() == 250 && many.chunks(2).all(|pair| pair[0].is_some() && pair[1].is_none()));
    let snapshot = chain.snapshot().await.unwrap();
    assert_eq!((snapshot.treasury, snapshot.config.totals.paid, snapshot.now), (setup::SUPPLY - 107, 107, START));
}

#[tokio::test]
async fn history_comes_oldest_first_across_pages() {
    let (node, chain, ..) = started();
    let signature = |index: u16| Signature::from(std::array::from_fn(|at| index.to_le_bytes()[at % 2]));
    node.state().ledger = (0..2_500).map(|index| (signature(index).to_string(), Value::Null, Value::Null)).collect();
    let found = chain.signatures_after(Some(signature(99))).await.unwrap();
    assert!(found.iter().map(|info| info.signature).eq((100..2_500).map(signature)));
    assert_eq!(chain.transaction_events(&signature(100)).await, Ok(None));
}

#[test]
fn events_come_only_from_our_program_in_a_successful_transaction() {
    let mut game = Game::start();
    let (player, at) = (game.player(5), game.selda.addresses);
    let Receipt { events, json, .. } = game.act(&player, |selda, me| selda.deposit(me, 5)).unwrap();
    let edited = |edit: &dyn Fn(&mut Value)| {
        let mut json = json.clone();
        edit(&mut json);
        events_of(&at, &json)
    };
    const KEYS: &str = "/transaction/message/accountKeys";
    const CALLS: &str = "/meta/innerInstructions/0/instructions";
    let through_a_table = |json: &mut Value| {
        let loaded = json.pointer_mut(KEYS).unwrap().as_array_mut().unwrap().split_off(2);
        json["meta"]["loadedAddresses"] = json!({ "writable": loaded[..2], "readonly": loaded[2..] });
    };
    let from_another_program = |json: &mut Value| {
        let calls = json.pointer_mut(CALLS).unwrap().as_array_mut().unwrap();
        let data = bs58::encode(game.selda.deposit(&player.pubkey(), 5).data).into_string();
        calls[1]["stackHeight"] = json!(3);
        calls.insert(0, json!({ "programIdIndex": calls[1]["programIdIndex"], "accounts": [1], "data": data }));
    };
    assert_eq!(edited(&through_a_table).as_ref(), Ok(&events));
    assert_eq!(edited(&from_another_program).as_ref(), Ok(&events));
    assert_eq!(edited(&|json| json["meta"]["loadedAddresses"] = Value::Null).as_ref(), Ok(&events));

    assert_eq!(edited(&|json| json["meta"]["err"] = json!({ "InstructionError": [1, "InvalidArgument"] })), Ok(vec![]));
    assert_eq!(edited(&|json| json.pointer_mut(CALLS).unwrap()[1]["programIdIndex"] = json!(0)), Ok(vec![]));
    assert_eq!(edited(&|json| json["meta"]["innerInstructions"] = Value::Null), Ok(vec![]));
    assert!(edited(&|json| json["meta"] = Value::Null).is_err());
    assert!(edited(&|json| *json.pointer_mut(KEYS).unwrap() = json!([])).is_err());
}

#[test]
fn builders_follow_a_program_id_given_at_run_time() {
    let (selda, wallet) = (Game::deployed().selda, Pubkey::new_from_array([5; 32]));
    let moved = Deployment { addresses: Addresses::new(Pubkey::new_from_array([4; 32])), ..selda };
    let target = BidTarget::Kind { kind: DEED_KIND, min_rarity: 0, quantity: 1 };
    let instruction = moved.bid_create(&wallet, 0, target, 1, NO_EXPIRY);
    let Addresses { program, config, bid_vault, event_authority, .. } = selda.addresses;
    assert_eq!(instruction.program_id, moved.addresses.program);
    assert!(
        !instruction.accounts.iter().any(|meta| [program, config, bid_vault, event_authority].contains(&meta.pubkey))
    );
}
