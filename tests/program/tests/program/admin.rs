//! The admin's controls, and their limits.
use selda_client::{SeldaError::*, *};
use selda_program_tests::{Outcome, *};

fn update(game: &mut Game, settings: Settings) -> Outcome {
    game.administer(|selda, admin| selda.settings_update(admin, settings))
}

#[test]
fn a_hand_over_takes_two_steps() {
    let mut game = Game::start();
    let (heir, stranger) = (game.player(0), game.player(0));
    refused(game.act(&heir, Deployment::admin_accept), NotSuccessor);
    game.administer(|selda, admin| selda.admin_propose(admin, Some(stranger.pubkey()))).unwrap();
    game.administer(|selda, admin| selda.admin_propose(admin, None)).unwrap();
    refused(game.act(&stranger, Deployment::admin_accept), NotSuccessor);

    game.administer(|selda, admin| selda.admin_propose(admin, Some(heir.pubkey()))).unwrap();
    refused(game.act(&heir, |selda, me| selda.pause_set(me, true)), NotAdmin);
    refused(game.act(&stranger, Deployment::admin_accept), NotSuccessor);
    game.act(&heir, Deployment::admin_accept).unwrap();
    refused(game.administer(|selda, admin| selda.pause_set(admin, true)), NotAdmin);
    game.act(&heir, |selda, me| selda.pause_set(me, true)).unwrap();
    assert_eq!((game.config().admin, game.config().successor()), (heir.pubkey(), None));
}

#[test]
fn a_withdrawal_waits_goes_where_announced_and_is_paid_once() {
    let mut game = Game::start();
    let (operator, other) = (game.player(1), game.player(1));
    let [purse, elsewhere] = [&operator, &other].map(|wallet| game.selda.purse(&wallet.pubkey()));
    let request = |game: &mut Game, to, amount| game.administer(|selda, me| selda.withdrawal_request(me, &to, amount));
    let execute = |game: &mut Game, to| game.administer(|selda, me| selda.withdrawal_execute(me, &to));
    let treasury = game.selda.addresses.treasury;
    refused(execute(&mut game, purse), NoWithdrawal);
    refused(request(&mut game, purse, 0), ZeroAmount);
    refused(request(&mut game, operator.pubkey(), 5), WrongTokenAccount);
    refused(request(&mut game, treasury, 5), WrongTokenAccount);

    request(&mut game, purse, 500).unwrap();
    refused(request(&mut game, purse, 900), WithdrawalPending);
    game.wait(59);
    refused(execute(&mut game, purse), DelayNotOver);
    game.wait(1);
    refused(execute(&mut game, elsewhere), WrongTokenAccount);
    execute(&mut game, purse).unwrap();
    refused(execute(&mut game, purse), NoWithdrawal);
    assert_eq!((game.balance(&operator), game.config().totals.withdrawn), (501, 500));

    request(&mut game, purse, setup::SUPPLY).unwrap();
    game.wait(60);
    refused(execute(&mut game, purse), TreasuryShort);
    game.administer(Deployment::withdrawal_cancel).unwrap();
    refused(execute(&mut game, purse), NoWithdrawal);
    refused(game.administer(Deployment::withdrawal_cancel), NoWithdrawal);
}

#[test]
fn loosening_any_safeguard_waits_for_the_delay() {
    let strict = Settings::production();
    for loose in [
        Settings { payout_limit: strict.payout_limit + 1, ..strict },
        Settings { mint_limit: strict.mint_limit + 1, ..strict },
        Settings { refill_seconds: 1, ..strict },
        Settings { admin_delay_seconds: 0, ..strict },
        Settings { fresh_item_seconds: 0, ..strict },
    ] {
        let mut game = Game::with(strict);
        assert!(matches!(update(&mut game, loose).unwrap().events[..], [Event::SettingsProposed(_)]));
        game.wait(i64::from(strict.admin_delay_seconds) - 1);
        refused(update(&mut game, loose), DelayNotOver);
        assert_eq!(game.config().settings, strict);
        game.wait(1);
        update(&mut game, loose).unwrap();
        assert_eq!((game.config().settings, game.config().proposed_ready_at), (loose, 0));
    }
}

#[test]
fn a_ripe_proposal_admits_only_itself_and_is_dropped_by_any_change() {
    let strict = Settings::production();
    let [mild, wild] = [strict.payout_limit + 1, u64::MAX].map(|payout_limit| Settings { payout_limit, ..strict });
    let mut game = Game::with(strict);
    for settings in [mild, wild, strict, wild] {
        update(&mut game, settings).unwrap();
        assert_eq!(game.config().settings, strict);
        game.wait(strict.admin_delay_seconds.into());
    }
}

#[test]
fn tightening_applies_at_once_and_refills_nothing() {
    let settings = Settings { payout_limit: 100, refill_seconds: 100, ..Settings::localnet() };
    let mut game = Game::with(settings);
    let player = game.player(90);
    update(&mut game, Settings { payout_limit: 50, fee_bps: 1_000, ..settings }).unwrap();
    refused(game.claim(&player.pubkey(), 91), PayoutAllowanceSpent);
    game.wait(100);
    game.claim(&player.pubkey(), 1_000).unwrap();
    assert_eq!(game.balance(&player), 140);
}

#[test]
fn settings_out_of_range_are_refused() {
    let (mut game, good) = (Game::start(), Settings::localnet());
    refused(update(&mut game, Settings { fee_bps: 1_001, ..good }), InvalidSettings);
    refused(update(&mut game, Settings { refill_seconds: 0, ..good }), InvalidSettings);
    refused(update(&mut game, Settings { admin_delay_seconds: u32::MAX, ..good }), InvalidSettings);
}

#[test]
fn a_pause_stops_players_but_never_from_taking_back_their_own() {
    let mut stopped = Vec::new();
    tour(|game, step| {
        if ["initialize", "admin_propose", "admin_accept"].contains(&step.name) {
            return;
        }
        game.administer(|selda, admin| selda.pause_set(admin, true)).unwrap();
        let outcome = game.rehearse(&step.instructions(), &[step.signer]);
        if outcome.is_err() {
            refused(outcome, Paused);
            stopped.push(step.name);
        }
        game.administer(|selda, admin| selda.pause_set(admin, false)).unwrap();
    });
    let expected = "claim deposit item_mint listing_create listing_reprice listing_buy bid_create bid_reprice bid_accept \
        plot_buy home_build home_upgrade home_rename home_recolor";
    assert_eq!(stopped.join(" "), expected);
}
