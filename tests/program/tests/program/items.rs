//! Minting items and burning them back.
use mpl_token_metadata::accounts::MasterEdition;
use mpl_token_metadata::types::{Collection, CollectionDetails, TokenStandard};
use selda_client::events::{ItemBurned, ItemMinted};
use selda_client::{SeldaError::*, *};
use selda_program_tests::{Outcome, *};

#[test]
fn an_item_becomes_a_verified_member_of_the_collection() {
    let mut game = Game::start();
    let (player, at) = (game.player(0), game.selda.addresses);
    let voucher = game.item_voucher(&player, "thorn_blade", 2);
    let (Item { id, kind, .. }, owner) = (voucher.item.clone(), player.pubkey());
    let mint = at.item(&id);
    let events = game.redeem(&player, &voucher).unwrap().events;
    assert_eq!(events, [Event::ItemMinted(ItemMinted { mint, id, kind, rarity: 2, owner })]);

    let metadata = game.metadata(&mint);
    assert_eq!((&*metadata.name, metadata.uri), ("Thorn Blade", format!("{BASE_URI}/items/thorn_blade.json")));
    assert_eq!(metadata.collection, Some(Collection { verified: true, key: at.collection }));
    assert_eq!((metadata.token_standard, metadata.update_authority), (Some(TokenStandard::NonFungible), at.config));
    let edition = MasterEdition::safe_deserialize(&game.svm.get_account(&edition_address(&mint)).unwrap().data);
    assert_eq!(edition.unwrap().max_supply, Some(0));
    assert_eq!(game.metadata(&at.collection).collection_details, Some(CollectionDetails::V1 { size: 1 }));
    assert!(game.holds(&player, &mint) && game.supply(&mint) == 1);
    let nft: Nft = game.read(&at.nft(&mint)).unwrap();
    assert_eq!((nft.kind(), nft.rarity, nft.id, nft.plot(), nft.minted_at), ("thorn_blade", 2, id, None, START));
}

#[test]
fn an_id_is_minted_once_even_after_a_burn_by_any_route() {
    type Burn = fn(&mut Game, &Keypair, &Pubkey) -> Outcome;
    let ours: Burn = |game, player, mint| game.act(player, |selda, me| selda.item_burn(me, mint));
    for (burn, credited) in [(ours, true), (Game::burn_by_metaplex, false), (Game::burn_by_token_program, false)] {
        let mut game = Game::start();
        let (player, other) = (game.player(0), game.player(0));
        let voucher = game.item_voucher(&player, "thorn_blade", 2);
        let (Item { id, kind, .. }, owner) = (voucher.item.clone(), player.pubkey());
        let mint = game.selda.addresses.item(&id);
        game.redeem(&player, &voucher).unwrap();
        refused(game.redeem(&player, &voucher), 0u32);

        let events = burn(&mut game, &player, &mint).unwrap().events;
        let event = Event::ItemBurned(ItemBurned { mint, id, kind, rarity: 2, owner });
        assert_eq!(events, Vec::from_iter(credited.then_some(event)));
        assert_eq!(game.read::<Nft>(&game.selda.addresses.nft(&mint)).unwrap().redeemed, credited);
        assert_eq!(game.supply(&mint), 0);
        refused(ours(&mut game, &player, &mint), NotHolder);
        refused(game.list(&player, &mint, 1), NotHolder);
        refused(game.redeem(&player, &voucher), 0u32);
        refused(game.redeem(&other, &ItemVoucher { wallet: other.pubkey(), ..voucher }), 0u32);
    }
}

#[test]
fn the_present_holder_burns_from_any_account_and_gets_its_rent() {
    let mut game = Game::start();
    let (minter, holder) = (game.player(0), game.player(0));
    let mint = game.mint(&minter);
    let side = game.open_side_account(&holder.pubkey(), &mint);
    game.transfer(&minter, &mint, &side, 1).unwrap();
    refused(game.act(&minter, |selda, me| selda.item_burn(me, &mint)), NotHolder);
    refused(game.act(&minter, |selda, me| spend_from(selda.item_burn(me, &mint), me, &mint, &side)), WrongTokenAccount);

    let events =
        game.act(&holder, |selda, me| spend_from(selda.item_burn(me, &mint), me, &mint, &side)).unwrap().events;
    assert!(matches!(&events[..], [Event::ItemBurned(burned)] if burned.owner == holder.pubkey()));
    assert!(game.lamports(&holder.pubkey()) > 10 * SOL + game.rent(165));
    let collection = game.metadata(&game.selda.addresses.collection);
    assert_eq!(collection.collection_details, Some(CollectionDetails::V1 { size: 0 }));
}

#[test]
fn the_mint_allowance_refills_even_in_fractions() {
    let mut game = Game::with(Settings { mint_limit: 2, refill_seconds: 100, ..Settings::localnet() });
    let player = game.player(0);
    game.mint(&player);
    game.wait(30);
    game.mint(&player);
    let voucher = game.item_voucher(&player, "axe", 0);
    game.wait(19);
    refused(game.redeem(&player, &voucher), MintAllowanceSpent);
    game.wait(1);
    game.redeem(&player, &voucher).unwrap();
}

#[test]
fn even_a_signed_item_must_be_well_formed() {
    let mut game = Game::start();
    let player = game.player(0);
    type Spoil = fn(&mut Item);
    let cases: [(Spoil, SeldaError); 8] = [
        (|item| item.kind = DEED_KIND, ReservedKind),
        (|item| item.kind = [0; 24], InvalidContentKey),
        (|item| item.kind[1] = b'/', InvalidContentKey),
        (|item| item.kind[23] = b'x', InvalidContentKey),
        (|item| item.rarity = 5, InvalidRarity),
        (|item| item.name = "n".repeat(33), InvalidName),
        (|item| item.name.clear(), InvalidName),
        (|item| item.name.push('\0'), InvalidName),
    ];
    for (spoil, error) in cases {
        let mut voucher = game.item_voucher(&player, "axe", 0);
        spoil(&mut voucher.item);
        refused(game.redeem(&player, &voucher), error);
    }
}

#[test]
fn anyone_points_metadata_at_a_moved_base_uri() {
    let mut game = Game::start();
    let (player, selda) = (game.player(SELDA), game.selda);
    let item = game.mint(&player);
    game.offer_plot(12, SELDA);
    game.buy_plot(&player, &game.plot(12), SELDA).unwrap();
    game.administer(|selda, admin| selda.base_uri_set(admin, "ar://new")).unwrap();
    for (mint, path) in [
        (selda.selda_mint, "selda"),
        (selda.addresses.collection, "collection"),
        (item, "items/thorn_blade"),
        (game.plot(12).deed, "plots/12"),
    ] {
        let mut expected = game.metadata(&mint);
        expected.uri = format!("ar://new/{path}.json");
        game.send(&[selda.metadata_refresh(&mint)], &[]).unwrap();
        assert_eq!(game.metadata(&mint), expected);
    }
}
