//! Plots, deeds and homes.
use selda_client::{SeldaError::*, *};
use selda_program_tests::{Outcome, *};

/// Plot 7, bought for 50 SELDA by an owner who has 5,000 left.
fn settled() -> (Game, Keypair, Plot) {
    let mut game = Game::start();
    let owner = game.player(5_050 * SELDA);
    game.offer_plot(7, 50 * SELDA);
    game.buy_plot(&owner, &game.plot(7), 50 * SELDA).unwrap();
    let plot = game.plot(7);
    (game, owner, plot)
}

fn build(game: &mut Game, holder: &Keypair, plot: &Plot) -> Outcome {
    game.act(holder, |selda, me| selda.home_build(me, plot, "Fern Hollow", COLORS, 100 * SELDA))
}

fn rename(game: &mut Game, holder: &Keypair, plot: &Plot, name: &str) -> Outcome {
    game.act(holder, |selda, me| selda.home_rename(me, plot, name))
}

#[test]
fn buying_a_plot_pays_the_treasury_and_mints_a_verified_deed() {
    let (game, owner, plot) = settled();
    let (at, totals) = (game.selda.addresses, game.config().totals);
    assert_eq!((plot.deed, plot.area(), plot.deeds_issued), (at.deed(7, 0), "greenwood", 1));
    assert!(game.holds(&owner, &plot.deed));
    assert_eq!((game.balance(&owner), totals.revenue), (5_000 * SELDA, 50 * SELDA));
    assert_eq!(game.amount(&at.treasury), totals.funded - totals.paid + totals.revenue);
    let metadata = game.metadata(&plot.deed);
    assert_eq!((&*metadata.name, metadata.uri), ("Selda Plot 7", format!("{BASE_URI}/plots/7.json")));
    assert!(metadata.collection.is_some_and(|collection| collection.verified && collection.key == at.collection));
    let nft: Nft = game.read(&at.nft(&plot.deed)).unwrap();
    assert_eq!((nft.kind(), nft.plot()), ("deed", Some(7)));
}

#[test]
fn a_plot_is_sold_once_and_within_the_buyers_maximum() {
    let mut game = Game::start();
    let (ann, bob, poor) = (game.player(100), game.player(100), game.player(1));
    game.offer_plot(1, 50);
    let (unsold, area) = (game.plot(1), encode_key("hub").unwrap());
    game.administer(|selda, admin| selda.plot_update(admin, 1, area, 60)).unwrap();
    refused(game.buy_plot(&ann, &unsold, 50), PriceAboveMaximum);
    refused(game.buy_plot(&poor, &unsold, 60), InsufficientSelda);
    refused(game.buy_plot(&ann, &Plot { deeds_issued: 5, ..unsold.clone() }, 60), PlotTaken);
    game.buy_plot(&ann, &unsold, 60).unwrap();

    let (sold, never_minted) = (game.plot(1), game.foreign_mint(&TOKEN, 0));
    let hiding = [Pubkey::default(), never_minted].map(|deed| Plot { deed, ..sold.clone() });
    for view in [&unsold, &sold, &hiding[0], &hiding[1]] {
        refused(game.buy_plot(&bob, view, 60), PlotTaken);
    }
    refused(game.administer(|selda, admin| selda.plot_update(admin, 1, unsold.area, 60)), PlotAreaFixed);
    refused(game.administer(|selda, admin| selda.plot_create(admin, 1, area, 60)), 0u32);
}

#[test]
fn a_home_is_built_upgraded_renamed_and_repainted() {
    let (mut game, owner, plot) = settled();
    let upgrade = |game: &mut Game, tier, most| game.act(&owner, |selda, me| selda.home_upgrade(me, &plot, tier, most));
    refused(upgrade(&mut game, 2, u64::MAX), NoHome);
    refused(rename(&mut game, &owner, &plot, "Early"), NoHome);
    refused(game.act(&owner, |selda, me| selda.home_build(me, &plot, "Cheap", COLORS, 99 * SELDA)), PriceAboveMaximum);
    build(&mut game, &owner, &plot).unwrap();
    refused(build(&mut game, &owner, &plot), HomeExists);
    for tier in [0, 1, 4] {
        refused(upgrade(&mut game, tier, u64::MAX), InvalidTier);
    }
    refused(upgrade(&mut game, 3, 1_900 * SELDA - 1), PriceAboveMaximum);
    upgrade(&mut game, 2, 400 * SELDA).unwrap();
    refused(upgrade(&mut game, 2, 400 * SELDA), InvalidTier);
    upgrade(&mut game, 3, 1_500 * SELDA).unwrap();

    let colors = Colors { primary: [1, 2, 3], accent: [4, 5, 6] };
    rename(&mut game, &owner, &plot, "Café <b> 🏡").unwrap();
    let events = game.act(&owner, |selda, me| selda.home_recolor(me, &plot, colors)).unwrap().events;
    let home = Home { tier: 3, colors, name: "Café <b> 🏡".into() };
    assert!(matches!(&events[..], [Event::HomeChanged(changed)] if changed.home == home && changed.number == 7));
    assert_eq!((game.plot(7).home, game.balance(&owner)), (home, 3_000 * SELDA));
}

#[test]
fn a_name_is_short_visible_text() {
    let (mut game, owner, plot) = settled();
    build(&mut game, &owner, &plot).unwrap();
    for name in ["", "  ", "two\nlines", "nul\0", "\u{7f}", "\u{85}x", "\u{202e}emoh", &"é".repeat(17)] {
        refused(rename(&mut game, &owner, &plot, name), InvalidName);
        assert!(check_name(name).is_err());
    }
}

#[test]
fn only_the_present_holder_changes_the_home_however_they_got_the_deed() {
    let (mut game, first, plot) = settled();
    let (buyer, heir, deed) = (game.player(SELDA), game.player(0), plot.deed);
    build(&mut game, &first, &plot).unwrap();
    refused(rename(&mut game, &buyer, &plot, "Mine"), NotHolder);
    game.list(&first, &deed, SELDA).unwrap();
    refused(rename(&mut game, &first, &plot, "Switched"), NotHolder);
    game.buy(&buyer, &first, &deed, SELDA).unwrap();
    assert_eq!(game.plot(7).home.name, "Fern Hollow");
    rename(&mut game, &buyer, &plot, "Bought").unwrap();

    let side = game.open_side_account(&heir.pubkey(), &deed);
    game.transfer(&buyer, &deed, &side, 1).unwrap();
    let from_side =
        |selda: &Deployment, me: &Pubkey| spend_from(selda.home_rename(me, &plot, "Gift"), me, &deed, &side);
    refused(rename(&mut game, &buyer, &plot, "Still"), NotHolder);
    refused(game.act(&first, |selda, me| selda.home_upgrade(me, &plot, 2, u64::MAX)), NotHolder);
    refused(game.act(&buyer, from_side), WrongTokenAccount);
    game.act(&heir, from_side).unwrap();

    let item = game.mint(&buyer);
    refused(rename(&mut game, &buyer, &Plot { deed: item, ..plot }, "Forged"), NotHolder);
}

#[test]
fn a_plot_whose_deed_was_burned_is_sold_anew() {
    for burn in [Game::burn_by_metaplex, Game::burn_by_token_program] {
        let (mut game, owner, plot) = settled();
        let next = game.player(150 * SELDA);
        build(&mut game, &owner, &plot).unwrap();
        refused(game.act(&owner, |selda, me| selda.item_burn(me, &plot.deed)), DeedNotBurnable);
        assert_eq!(burn(&mut game, &owner, &plot.deed).unwrap().events, []);
        refused(rename(&mut game, &owner, &plot, "Ash"), NotHolder);

        game.buy_plot(&next, &plot, 50 * SELDA).unwrap();
        let anew = game.plot(7);
        assert_eq!((anew.deed, &anew.home), (game.selda.addresses.deed(7, 1), &Home::default()));
        refused(game.buy_plot(&owner, &Plot { deeds_issued: 2, ..plot }, 50 * SELDA), PlotTaken);
        build(&mut game, &next, &anew).unwrap();
    }
}
