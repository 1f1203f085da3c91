//! Funded bids, on one NFT or on a kind.
use crate::listings::market;
use anchor_lang::error::ErrorCode::AccountNotInitialized;
use anchor_spl::token::spl_token::instruction as token;
use selda_client::{SeldaError::*, *};
use selda_program_tests::{Outcome, *};

fn blades(min_rarity: u8, quantity: u32) -> BidTarget {
    BidTarget::Kind { kind: encode_key("thorn_blade").unwrap(), min_rarity, quantity }
}

fn bid(game: &mut Game, bidder: &Keypair, target: BidTarget, price: u64) -> Outcome {
    game.act(bidder, |selda, me| selda.bid_create(me, 0, target, price, NO_EXPIRY))
}

fn accept(game: &mut Game, seller: &Keypair, bidder: &Keypair, mint: &Pubkey, min_proceeds: u64) -> Outcome {
    game.act(seller, |selda, me| selda.bid_accept(me, &bidder.pubkey(), 0, mint, min_proceeds))
}

#[test]
fn a_bid_on_one_nft_takes_that_one_and_the_bidder_pays_their_own_rent() {
    let (mut game, seller, bidder, mint) = market();
    let (twin, at) = (game.mint(&seller), game.selda.addresses);
    let lamports = game.lamports(&seller.pubkey());
    bid(&mut game, &bidder, BidTarget::Nft { mint }, 1_000).unwrap();
    assert_eq!((game.amount(&at.bid_vault), game.balance(&bidder)), (1_000, 1_000 * SELDA - 1_000));
    refused(accept(&mut game, &seller, &bidder, &twin, 0), BidMismatch);

    let events = accept(&mut game, &seller, &bidder, &mint, 975).unwrap().events;
    let [Event::Sold(sold)] = &events[..] else { panic!("{events:?}") };
    assert_eq!((sold.order, sold.into_bid, sold.price, sold.fee), (at.bid(&bidder.pubkey(), 0), true, 1_000, 25));
    assert!(game.holds(&bidder, &mint));
    assert_eq!((game.balance(&seller), game.amount(&at.fees), game.amount(&at.bid_vault)), (975, 25, 0));
    assert_eq!(
        (game.lamports(&seller.pubkey()), game.lamports(&bidder.pubkey())),
        (lamports, 10 * SOL - game.rent(165))
    );
    refused(accept(&mut game, &seller, &bidder, &twin, 0), AccountNotInitialized);
}

#[test]
fn a_bid_on_a_kind_fills_up_to_its_quantity_from_its_rarity_up() {
    let (mut game, seller, bidder, rare) = market();
    let [common, legendary, spare, axe] = [("thorn_blade", 0), ("thorn_blade", 4), ("thorn_blade", 4), ("axe", 4)]
        .map(|(kind, rarity)| game.mint_kind(&seller, kind, rarity));
    bid(&mut game, &bidder, blades(2, 2), 400).unwrap();
    refused(accept(&mut game, &seller, &bidder, &common, 0), BidMismatch);
    refused(accept(&mut game, &seller, &bidder, &axe, 0), BidMismatch);
    accept(&mut game, &seller, &bidder, &rare, 0).unwrap();
    refused(accept(&mut game, &seller, &bidder, &rare, 0), NotHolder);
    accept(&mut game, &seller, &bidder, &legendary, 0).unwrap();
    refused(accept(&mut game, &seller, &bidder, &spare, 0), AccountNotInitialized);
    assert_eq!((game.balance(&seller), game.balance(&bidder)), (780, 1_000 * SELDA - 800));
}

#[test]
fn a_bid_lowered_or_replaced_in_flight_is_refused_by_the_minimum() {
    let (mut game, seller, bidder, mint) = market();
    bid(&mut game, &bidder, blades(0, 3), 1_000).unwrap();
    game.act(&bidder, |selda, me| selda.bid_reprice(me, 0, 998)).unwrap();
    assert_eq!(game.amount(&game.selda.addresses.bid_vault), 2_994);
    refused(accept(&mut game, &seller, &bidder, &mint, 975), ProceedsBelowMinimum);
    game.act(&bidder, |selda, me| selda.bid_close(me, me, 0)).unwrap();
    bid(&mut game, &bidder, blades(0, 3), 1).unwrap();
    refused(accept(&mut game, &seller, &bidder, &mint, 975), ProceedsBelowMinimum);
    game.act(&bidder, |selda, me| selda.bid_reprice(me, 0, 2_000)).unwrap();
    accept(&mut game, &seller, &bidder, &mint, 975).unwrap();
    assert_eq!((game.balance(&seller), game.balance(&bidder)), (1_950, 1_000 * SELDA - 6_000));
}

#[test]
fn a_listed_item_is_sold_into_a_bid_or_stays_listed() {
    let (mut game, seller, bidder, mint) = market();
    game.list(&seller, &mint, 5_000).unwrap();
    game.close_associated(&seller, &mint).unwrap();
    bid(&mut game, &bidder, blades(0, 1), 1_000).unwrap();
    let (selda, listing) = (game.selda, game.selda.addresses.listing(&mint));
    let sell = |minimum| selda.bid_accept_listed(&seller.pubkey(), &bidder.pubkey(), 0, &mint, minimum);
    refused(game.send(&sell(976), &[&seller]), ProceedsBelowMinimum);
    assert!(game.read::<Listing>(&listing).is_some());
    let events = game.send(&sell(975), &[&seller]).unwrap().events;
    assert!(matches!(events[..], [Event::Delisted(_), Event::Sold(_)]));
    assert!(game.holds(&bidder, &mint) && game.read::<Listing>(&listing).is_none());
}

#[test]
fn a_fresh_item_fills_a_bid_on_itself_but_not_yet_on_its_kind() {
    let mut game = Game::with(Settings { fresh_item_seconds: 100, ..Settings::localnet() });
    let (seller, collector, bidder) = (game.player(0), game.player(SELDA), game.player(SELDA));
    let mint = game.mint(&seller);
    bid(&mut game, &collector, BidTarget::Nft { mint }, 10).unwrap();
    bid(&mut game, &bidder, blades(0, 1), 10).unwrap();
    refused(accept(&mut game, &seller, &bidder, &mint, 0), ItemTooFresh);
    accept(&mut game, &seller, &collector, &mint, 0).unwrap();
    game.wait(99);
    refused(accept(&mut game, &collector, &bidder, &mint, 0), ItemTooFresh);
    game.wait(1);
    accept(&mut game, &collector, &bidder, &mint, 0).unwrap();
}

#[test]
fn anyone_refunds_an_expired_bid_at_no_cost_to_themselves() {
    let (mut game, seller, bidder, mint) = market();
    let (wallet, selda_mint) = (bidder.pubkey(), game.selda.selda_mint);
    let lamports = game.lamports(&seller.pubkey());
    game.act(&bidder, |selda, me| selda.bid_create(me, 0, blades(0, 4), 250 * SELDA, START + 60)).unwrap();
    game.close_associated(&bidder, &selda_mint).unwrap();
    refused(game.act(&seller, |selda, me| selda.bid_close(me, &wallet, 0)), NotOrderOwner);
    game.wait(60);
    refused(accept(&mut game, &seller, &bidder, &mint, 0), OrderExpired);
    refused(game.act(&bidder, |selda, me| selda.bid_reprice(me, 0, 1)), OrderExpired);
    game.act(&seller, |selda, me| selda.bid_close(me, &wallet, 0)).unwrap();
    assert_eq!(game.balance(&bidder), 1_000 * SELDA);
    assert_eq!((game.lamports(&wallet), game.lamports(&seller.pubkey())), (10 * SOL, lamports));
}

#[test]
fn a_bidder_whose_account_is_frozen_is_refunded_into_another() {
    let mut game = Game::deployed();
    let selda_mint = game.foreign_mint(&TOKEN, 6);
    game.selda.selda_mint = selda_mint;
    game.open(Genesis { new_token: None, ..game.genesis() });
    let (bidder, stranger) = (game.player(0), game.player(0));
    let wallet = bidder.pubkey();
    let purse = game.give_foreign(&wallet, &selda_mint, 10);
    game.act(&bidder, |selda, me| selda.bid_create(me, 0, blades(0, 1), 10, START + 1)).unwrap();
    game.send(&[token::freeze_account(&TOKEN, &purse, &selda_mint, &game.cashier.pubkey(), &[]).unwrap()], &[])
        .unwrap();
    game.wait(1);
    let (close, side) =
        (game.selda.bid_close(&stranger.pubkey(), &wallet, 0), game.open_side_account(&wallet, &selda_mint));
    refused(game.send(std::slice::from_ref(&close), &[&stranger]), TokenAccountUnusable);
    game.send(&[deliver_elsewhere(close, &wallet, &selda_mint, &side)], &[&stranger]).unwrap();
    assert_eq!(game.amount(&side), 10);
}

#[test]
fn accepting_ones_own_bid_costs_exactly_the_fee() {
    let (mut game, _, trader, _) = market();
    let mint = game.mint(&trader);
    let lamports = game.lamports(&trader.pubkey());
    bid(&mut game, &trader, blades(0, 1), 1_000 * SELDA).unwrap();
    accept(&mut game, &trader, &trader, &mint, 0).unwrap();
    assert!(game.holds(&trader, &mint));
    assert_eq!((game.balance(&trader), game.lamports(&trader.pubkey())), (975 * SELDA, lamports));
}

#[test]
fn bad_bids_are_refused_by_name() {
    let (mut game, seller, bidder, mint) = market();
    refused(bid(&mut game, &bidder, blades(0, 1), 0), ZeroAmount);
    refused(bid(&mut game, &bidder, blades(0, 0), 1), ZeroAmount);
    refused(bid(&mut game, &bidder, blades(5, 1), 1), InvalidRarity);
    refused(bid(&mut game, &bidder, blades(0, 2), 1 << 63), Overflow);
    refused(bid(&mut game, &bidder, blades(0, 2), 500 * SELDA + 1), InsufficientSelda);
    let unpadded = BidTarget::Kind { kind: [b' '; 24], min_rarity: 0, quantity: 1 };
    refused(bid(&mut game, &bidder, unpadded, 1), InvalidContentKey);
    game.act(&seller, |selda, me| selda.item_burn(me, &mint)).unwrap();
    refused(bid(&mut game, &bidder, BidTarget::Nft { mint }, 1), NotSeldaNft);
    bid(&mut game, &bidder, blades(0, 2), 1).unwrap();
    refused(bid(&mut game, &bidder, blades(0, 2), 1), 0u32);
    refused(game.act(&bidder, |selda, me| selda.bid_reprice(me, 0, 1 << 63)), Overflow);
}
