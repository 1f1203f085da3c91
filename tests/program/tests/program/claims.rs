//! Claims, the payout allowance and deposits.
use selda_client::events::{Claimed, Deposited};
use selda_client::{SeldaError::*, *};
use selda_program_tests::*;

#[test]
fn a_wallet_that_never_held_sol_is_paid_the_difference_each_time() {
    let mut game = Game::start();
    let player = game.newcomer();
    let wallet = player.pubkey();
    assert_eq!(game.claim(&wallet, 5).unwrap().events, [Event::Claimed(Claimed { wallet, amount: 5, paid_total: 5 })]);
    assert_eq!(
        game.claim(&wallet, 12).unwrap().events,
        [Event::Claimed(Claimed { wallet, amount: 7, paid_total: 12 })]
    );
    assert_eq!((game.balance(&player), game.lamports(&wallet), game.config().totals.paid), (12, 0, 12));
    assert_eq!(game.amount(&game.selda.addresses.treasury), setup::SUPPLY - 12);
}

#[test]
fn a_million_selda_arrives_in_full_on_localnet() {
    let mut game = Game::start();
    let player = game.player(1_000_000 * SELDA);
    assert_eq!(game.balance(&player), 1_000_000 * SELDA);
}

#[test]
fn a_replayed_or_older_voucher_succeeds_and_does_nothing() {
    let mut game = Game::start();
    let player = game.player(10);
    let (wallet, selda_mint) = (player.pubkey(), game.selda.selda_mint);
    game.act(&player, |selda, me| selda.deposit(me, 10)).unwrap();
    game.close_associated(&player, &selda_mint).unwrap();
    let before = game.config();
    for total in [10, 4, 0] {
        assert_eq!(game.claim(&wallet, total).unwrap().events, []);
    }
    assert_eq!(game.config(), before);
    assert_eq!(game.tokens(&game.selda.purse(&wallet)), None, "the sender pays no rent for nothing");
}

#[test]
fn the_same_claim_twice_in_one_transaction_pays_once() {
    let mut game = Game::start();
    let player = game.newcomer();
    let [signature, claim] = game.claim_instructions(&player.pubkey(), 10);
    game.send(&[signature, claim.clone(), claim], &[]).unwrap();
    assert_eq!(game.balance(&player), 10);
}

#[test]
fn a_claim_above_the_allowance_is_paid_in_parts() {
    let mut game = Game::with(Settings { payout_limit: 100, refill_seconds: 100, ..Settings::localnet() });
    let (whale, other) = (game.newcomer(), game.newcomer());
    let voucher = game.claim_instructions(&whale.pubkey(), 250);
    game.send(&voucher, &[]).unwrap();
    assert_eq!(game.balance(&whale), 100);
    refused(game.send(&voucher, &[]), PayoutAllowanceSpent);
    refused(game.claim(&other.pubkey(), 1), PayoutAllowanceSpent);
    for (seconds, balance) in [(30, 130), (400, 230), (100, 250)] {
        game.wait(seconds);
        game.send(&voucher, &[]).unwrap();
        assert_eq!(game.balance(&whale), balance);
    }
    assert_eq!(game.config().payout_available(game.now()), 80);
}

#[test]
fn a_stranger_cannot_steer_a_claim_to_any_other_account() {
    let mut game = Game::start();
    let (wallet, thief, mint) = (game.player(1).pubkey(), game.player(1).pubkey(), game.selda.selda_mint);
    let (side, foreign) = (game.open_side_account(&wallet, &mint), game.foreign_mint(&TOKEN, 6));
    for account in [game.selda.purse(&thief), side, game.open_associated(&wallet, &foreign)] {
        let [signature, claim] = game.claim_instructions(&wallet, 10);
        refused(game.send(&[signature, deliver_elsewhere(claim, &wallet, &mint, &account)], &[]), WrongTokenAccount);
    }
}

#[test]
fn a_wallet_that_gave_its_token_account_away_is_paid_into_another() {
    let mut game = Game::start();
    let (player, mint) = (game.player(1), game.selda.selda_mint);
    let wallet = player.pubkey();
    game.reassign_associated(&player, &mint);
    refused(game.claim(&wallet, 10), TokenAccountUnusable);

    let side = game.open_side_account(&wallet, &mint);
    let [signature, claim] = game.claim_instructions(&wallet, 10);
    game.send(&[signature, deliver_elsewhere(claim, &wallet, &mint, &side)], &[]).unwrap();
    assert_eq!((game.amount(&side), game.balance(&player)), (9, 1));
}

#[test]
fn a_wallet_that_sends_its_own_claim_chooses_its_account() {
    let mut game = Game::start();
    let (player, mint) = (game.player(0), game.selda.selda_mint);
    let wallet = player.pubkey();
    let side = game.open_side_account(&wallet, &mint);
    let [signature, claim] = game.claim_voucher(&wallet, 10).instructions(&game.selda, &game.relay, &wallet);
    game.send(&[signature, spend_from(claim, &wallet, &mint, &side)], &[&player]).unwrap();
    assert_eq!(game.amount(&side), 10);
}

#[test]
fn deposits_are_numbered_and_totalled() {
    let mut game = Game::start();
    let (ann, bob, broke) = (game.player(10), game.player(10), game.player(0));
    for (sequence, player, amount) in [(1, &ann, 3), (2, &bob, 10), (3, &ann, 3)] {
        let events = game.act(player, |selda, me| selda.deposit(me, amount)).unwrap().events;
        assert_eq!(events, [Event::Deposited(Deposited { sequence, wallet: player.pubkey(), amount })]);
    }
    refused(game.act(&ann, |selda, me| selda.deposit(me, 0)), ZeroAmount);
    refused(game.act(&ann, |selda, me| selda.deposit(me, 5)), InsufficientSelda);
    refused(game.act(&broke, |selda, me| selda.deposit(me, 1)), InsufficientSelda);
    let totals = game.config().totals;
    assert_eq!((totals.deposited, totals.deposit_count), (16, 3));
    assert_eq!(game.amount(&game.selda.addresses.treasury), totals.funded - totals.paid + totals.deposited);
}
