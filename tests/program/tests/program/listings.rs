//! Listing, buying and delisting.
use anchor_lang::error::ErrorCode::{AccountNotInitialized, ConstraintHasOne};
use anchor_lang::solana_program::system_instruction;
use anchor_spl::token::spl_token::instruction as token;
use selda_client::events::Sold;
use selda_client::{SeldaError::*, *};
use selda_program_tests::{Outcome, *};

/// A seller with an item and an empty SELDA account, and a buyer with 1,000 SELDA.
pub fn market() -> (Game, Keypair, Keypair, Pubkey) {
    let mut game = Game::start();
    let (seller, buyer, selda_mint) = (game.player(0), game.player(1_000 * SELDA), game.selda.selda_mint);
    game.open_associated(&seller.pubkey(), &selda_mint);
    let mint = game.mint(&seller);
    (game, seller, buyer, mint)
}

fn close(game: &mut Game, closer: &Keypair, seller: &Keypair, mint: &Pubkey) -> Outcome {
    game.act(closer, |selda, me| selda.listing_close(me, &seller.pubkey(), mint))
}

#[test]
fn a_sale_moves_the_item_the_price_the_fee_and_the_rent() {
    let (mut game, seller, buyer, mint) = market();
    let (at, lamports) = (game.selda.addresses, game.lamports(&seller.pubkey()));
    game.list(&seller, &mint, 100 * SELDA).unwrap();
    assert_eq!((game.holds(&seller, &mint), game.amount(&at.escrow(&mint))), (false, 1));

    let sold = Sold {
        order: at.listing(&mint),
        into_bid: false,
        mint,
        kind: encode_key("thorn_blade").unwrap(),
        rarity: 2,
        price: 100 * SELDA,
        fee: 2_500_000,
        seller: seller.pubkey(),
        buyer: buyer.pubkey(),
    };
    assert_eq!(game.buy(&buyer, &seller, &mint, 500 * SELDA).unwrap().events, [Event::Sold(sold)]);
    assert!(game.holds(&buyer, &mint));
    assert_eq!(
        (game.balance(&buyer), game.balance(&seller), game.amount(&at.fees)),
        (900 * SELDA, 97_500_000, 2_500_000)
    );
    assert_eq!(game.lamports(&seller.pubkey()), lamports);
    assert_eq!(game.lamports(&at.listing(&mint)) + game.lamports(&at.escrow(&mint)), 0);

    let treasury = game.amount(&at.treasury);
    game.send(&[game.selda.fees_sweep()], &[]).unwrap();
    assert_eq!((game.amount(&at.treasury) - treasury, game.config().totals.revenue), (2_500_000, 2_500_000));
    assert_eq!(game.send(&[game.selda.fees_sweep()], &[]).unwrap().events, []);
}

#[test]
fn no_trade_locks_the_treasury_or_writes_to_config() {
    tour(|game, step| {
        if step.name.starts_with("listing_") || step.name.starts_with("bid_") {
            let at = game.selda.addresses;
            let locks = |meta: &AccountMeta| meta.pubkey == at.treasury || meta.pubkey == at.config && meta.is_writable;
            assert!(!step.instruction.accounts.iter().any(locks), "{}", step.name);
        }
    });
}

#[test]
fn a_price_or_fee_raised_in_flight_costs_nobody_more() {
    let (mut game, seller, buyer, mint) = market();
    game.list(&seller, &mint, 100).unwrap();
    let settings = Settings { fee_bps: 1_000, ..Settings::localnet() };
    game.administer(|selda, admin| selda.settings_update(admin, settings)).unwrap();
    game.act(&seller, |selda, me| selda.listing_reprice(me, &mint, 200)).unwrap();
    refused(game.buy(&buyer, &seller, &mint, 199), PriceAboveMaximum);
    game.buy(&buyer, &seller, &mint, 200).unwrap();
    assert_eq!((game.balance(&buyer), game.balance(&seller)), (1_000 * SELDA - 200, 195));
}

#[test]
fn a_seller_without_a_selda_account_gets_one_from_their_own_rent() {
    let (mut game, seller, buyer, mint) = market();
    let selda_mint = game.selda.selda_mint;
    let before = game.lamports(&seller.pubkey());
    game.list(&seller, &mint, 1_000).unwrap();
    game.close_associated(&seller, &selda_mint).unwrap();
    game.buy(&buyer, &seller, &mint, 1_000).unwrap();
    assert_eq!((game.balance(&seller), game.lamports(&seller.pubkey())), (975, before));
    assert_eq!(game.lamports(&buyer.pubkey()), 10 * SOL - game.rent(165), "only the buyer's own NFT account");
}

#[test]
fn a_seller_cannot_make_a_listing_unbuyable() {
    let (mut game, seller, buyer, mint) = market();
    let (wallet, selda_mint) = (seller.pubkey(), game.selda.selda_mint);
    game.list(&seller, &mint, 1_000).unwrap();
    let side = game.open_side_account(&wallet, &selda_mint);
    let buy =
        deliver_elsewhere(game.selda.listing_buy(&buyer.pubkey(), &wallet, &mint, 1_000), &wallet, &selda_mint, &side);
    refused(game.send(std::slice::from_ref(&buy), &[&buyer]), WrongTokenAccount);

    game.reassign_associated(&seller, &selda_mint);
    game.act(&seller, |_, me| system_instruction::assign(me, &TOKEN)).unwrap();
    refused(game.buy(&buyer, &seller, &mint, 1_000), TokenAccountUnusable);
    game.send(&[buy], &[&buyer]).unwrap();
    assert_eq!((game.amount(&side), game.balance(&seller)), (975, 0));
}

#[test]
fn payment_in_another_mint_is_refused() {
    let (mut game, seller, buyer, mint) = market();
    game.list(&seller, &mint, 100).unwrap();
    let (selda, fake) = (game.selda, game.foreign_mint(&TOKEN, 6));
    let purse = game.give_foreign(&buyer.pubkey(), &fake, 100);
    let buy = |selda: &Deployment, me: &Pubkey| selda.listing_buy(me, &seller.pubkey(), &mint, 100);
    refused(game.act(&buyer, |_, me| spend_from(buy(&selda, me), me, &selda.selda_mint, &purse)), WrongTokenAccount);
    refused(game.act(&buyer, |_, me| buy(&Deployment { selda_mint: fake, ..selda }, me)), ConstraintHasOne);
}

#[test]
fn a_look_alike_nft_is_refused() {
    let (mut game, seller, buyer, genuine) = market();
    let (at, fake) = (game.selda.addresses, game.foreign_mint(&TOKEN, 0));
    game.give_foreign(&seller.pubkey(), &fake, 1);
    let target = BidTarget::Kind { kind: encode_key("thorn_blade").unwrap(), min_rarity: 0, quantity: 1 };
    game.act(&buyer, |selda, me| selda.bid_create(me, 0, target, 100, NO_EXPIRY)).unwrap();
    for mut instruction in [
        game.selda.listing_create(&seller.pubkey(), &fake, 1, NO_EXPIRY, None),
        game.selda.bid_accept(&seller.pubkey(), &buyer.pubkey(), 0, &fake, 0),
    ] {
        refused(game.send(std::slice::from_ref(&instruction), &[&seller]), AccountNotInitialized);
        instruction.accounts.iter_mut().find(|meta| meta.pubkey == at.nft(&fake)).unwrap().pubkey = at.nft(&genuine);
        refused(game.send(&[instruction], &[&seller]), NotSeldaNft);
    }
    refused(game.act(&seller, |selda, me| selda.item_burn(me, &fake)), AccountNotInitialized);
}

#[test]
fn no_old_listing_or_approval_acts_on_a_relisted_item() {
    let (mut game, first, second, mint) = market();
    let third = game.player(SELDA);
    let (held, friend) = (token_address(&first.pubkey(), &mint), third.pubkey());
    game.act(&first, |_, me| token::approve(&TOKEN, &held, &friend, me, &[], 1).unwrap()).unwrap();
    game.list(&first, &mint, 10).unwrap();
    let (escrow, loot) = (game.selda.addresses.escrow(&mint), game.open_associated(&friend, &mint));
    for from in [held, escrow] {
        assert!(game.act(&third, |_, me| token::transfer(&TOKEN, &from, &loot, me, &[], 1).unwrap()).is_err());
    }
    game.buy(&second, &first, &mint, 10).unwrap();
    refused(game.buy(&third, &first, &mint, 10), AccountNotInitialized);
    game.list(&second, &mint, 20).unwrap();
    close(&mut game, &second, &second, &mint).unwrap();
    game.list(&second, &mint, 900).unwrap();

    refused(game.buy(&third, &first, &mint, 900), ConstraintHasOne);
    refused(game.buy(&third, &second, &mint, 20), PriceAboveMaximum);
    refused(close(&mut game, &first, &first, &mint), ConstraintHasOne);
    refused(close(&mut game, &first, &second, &mint), NotOrderOwner);
    refused(game.act(&first, |selda, me| selda.listing_reprice(me, &mint, 1)), NotOrderOwner);
}

#[test]
fn an_approval_does_not_come_back_with_an_item_that_was_listed_or_sold() {
    for into_bid in [false, true] {
        let (mut game, first, second, mint) = market();
        let friend = game.player(0);
        let (held, loot) = (token_address(&first.pubkey(), &mint), game.open_associated(&friend.pubkey(), &mint));
        game.act(&first, |_, me| token::approve(&TOKEN, &held, &friend.pubkey(), me, &[], 1).unwrap()).unwrap();
        if into_bid {
            game.act(&second, |selda, me| selda.bid_create(me, 0, BidTarget::Nft { mint }, 10, NO_EXPIRY)).unwrap();
            game.act(&first, |selda, me| selda.bid_accept(me, &second.pubkey(), 0, &mint, 10)).unwrap();
            game.list(&second, &mint, 10).unwrap();
            game.buy(&first, &second, &mint, 10).unwrap();
        } else {
            game.list(&first, &mint, 10).unwrap();
            close(&mut game, &first, &first, &mint).unwrap();
        }
        let taken = game.act(&friend, |_, me| token::transfer(&TOKEN, &held, &loot, me, &[], 1).unwrap());
        assert!(taken.is_err() && game.holds(&first, &mint), "into a bid: {into_bid}");
    }
}

#[test]
fn lamports_do_not_revive_a_closed_listing() {
    let (mut game, seller, buyer, mint) = market();
    game.list(&seller, &mint, 10).unwrap();
    let (selda, me) = (game.selda, seller.pubkey());
    let delist = selda.listing_close(&me, &me, &mint);
    let revive = system_instruction::transfer(&me, &selda.addresses.listing(&mint), SOL);
    let reprice = selda.listing_reprice(&me, &mint, 1);
    assert!(game.send(&[delist.clone(), revive.clone(), reprice], &[&seller]).is_err());
    game.send(&[delist, revive], &[&seller]).unwrap();
    assert_eq!(game.read::<Listing>(&selda.addresses.listing(&mint)), None);
    assert!(game.buy(&buyer, &seller, &mint, 10).is_err());
    game.list(&seller, &mint, 10).unwrap();
}

#[test]
fn buying_from_oneself_costs_exactly_the_fee() {
    let (mut game, _, trader, _) = market();
    let mint = game.mint(&trader);
    let lamports = game.lamports(&trader.pubkey());
    game.list(&trader, &mint, 1_000 * SELDA + 1).unwrap();
    refused(game.buy(&trader, &trader, &mint, u64::MAX), InsufficientSelda);
    game.act(&trader, |selda, me| selda.listing_reprice(me, &mint, 1_000 * SELDA)).unwrap();
    game.buy(&trader, &trader, &mint, u64::MAX).unwrap();
    assert!(game.holds(&trader, &mint));
    assert_eq!((game.balance(&trader), game.lamports(&trader.pubkey())), (975 * SELDA, lamports));
}

#[test]
fn a_private_sale_is_for_one_wallet() {
    let (mut game, seller, buyer, mint) = market();
    let stranger = game.player(SELDA);
    game.act(&seller, |selda, me| selda.listing_create(me, &mint, 10, NO_EXPIRY, Some(buyer.pubkey()))).unwrap();
    refused(game.buy(&stranger, &seller, &mint, 10), PrivateListing);
    game.buy(&buyer, &seller, &mint, 10).unwrap();
}

#[test]
fn anyone_returns_an_expired_listing_at_no_cost_to_themselves() {
    let (mut game, seller, stranger, mint) = market();
    let lamports = game.lamports(&seller.pubkey());
    game.act(&seller, |selda, me| selda.listing_create(me, &mint, 10, START + 60, None)).unwrap();
    game.close_associated(&seller, &mint).unwrap();
    game.wait(59);
    refused(close(&mut game, &stranger, &seller, &mint), NotOrderOwner);
    game.wait(1);
    refused(game.buy(&stranger, &seller, &mint, 10), OrderExpired);
    refused(game.act(&seller, |selda, me| selda.listing_reprice(me, &mint, 5)), OrderExpired);
    close(&mut game, &stranger, &seller, &mint).unwrap();
    assert!(game.holds(&seller, &mint));
    assert_eq!((game.lamports(&seller.pubkey()), game.lamports(&stranger.pubkey())), (lamports, 10 * SOL));
}

#[test]
fn bad_terms_are_refused_by_name() {
    let (mut game, seller, other, mint) = market();
    refused(game.list(&seller, &mint, 0), ZeroAmount);
    refused(game.list(&other, &mint, 1), NotHolder);
    for expiry in [START, -1] {
        refused(game.act(&seller, |selda, me| selda.listing_create(me, &mint, 1, expiry, None)), ExpiryInPast);
    }
    game.list(&seller, &mint, 1).unwrap();
    refused(game.act(&seller, |selda, me| selda.listing_reprice(me, &mint, 0)), ZeroAmount);
}
