//! NFTs on characters, and what happens to them behind the program's back.

use anchor_lang::solana_program::system_instruction;
use anchor_spl::{
    associated_token::spl_associated_token_account::instruction::create_associated_token_account,
    metadata::mpl_token_metadata::{
        instructions::{BurnV1Builder, CreateMetadataAccountV3Builder},
        types::{Collection, DataV2},
    },
    token::{Mint, spl_token},
};
use selda_client::{Keypair, NO_EXPIRY, Pubkey, Signer, TOKEN, edition_address, metadata_address, token_address};
use selda_stack_tests::{Bot, Stack, TestChain};
use serde_json::json;

use super::{assert_has, text};

async fn await_bare(bot: &mut Bot, mint: &Pubkey) {
    bot.until("the NFT is gone", |bot| bot.nft(mint).is_none()).await;
    assert_eq!(bot.character["weapon"], "training_sword");
    assert_eq!(bot.refused(json!({ "type": "equip", "item": mint.to_string() })).await, "NOT_OWNED");
}

#[tokio::test]
async fn an_nft_comes_off_when_it_is_listed_or_sent_away_and_has_one_wearer() {
    let stack = Stack::start().await;
    let (chain, mut ann, mut bob) = (&stack.chain, stack.player("Ann").await, stack.player("Bob").await);
    let mint = stack.mint(&mut ann, "thorn_blade").await;
    ann.wear(&mint).await;
    bob.find("her blade", |it| it["type"] == "presence:look" && it["weapon"] == "thorn_blade").await;
    assert_eq!(ann.carries("thorn_blade"), 1);

    chain.list(ann.key(), &mint, "5").await;
    await_bare(&mut ann, &mint).await;
    chain.act(ann.key(), |selda, me| selda.listing_close(me, me, &mint)).await;
    ann.wear(&mint).await;

    bob.heard.clear();
    chain.transfer(ann.key(), &mint, &bob.address()).await;
    await_bare(&mut ann, &mint).await;
    bob.find("her old sword", |it| it["type"] == "presence:look" && it["weapon"] == "training_sword").await;
    assert_has(&bob.await_event("transferred", Some(&mint)).await, json!({ "buyer": text(&bob.address()) }));
    bob.wear(&mint).await;

    bob.play_new("Bob the Second").await;
    bob.ask(json!({ "type": "equip", "item": "Thorn Blade" }), "character:saved").await;
    bob.settle().await;
    let wearers = "select name from characters where equipped_weapon = 'thorn_blade'";
    assert_eq!(sqlx::query_scalar::<_, String>(wearers).fetch_all(&stack.db).await.unwrap(), ["Bob the Second"]);
}

/// An NFT with our name and picture, which claims to be of our collection.
async fn forge(chain: &TestChain, forger: &Keypair) -> Pubkey {
    let key = Keypair::new();
    let (me, mint) = (&forger.pubkey(), &key.pubkey());
    let config = chain.rpc.config().await.unwrap();
    let data = DataV2 {
        name: "Moonlit Saber".into(),
        symbol: "SELDA".into(),
        uri: format!("{}/items/moonlit_saber.json", config.base_uri),
        seller_fee_basis_points: 0,
        creators: None,
        collection: Some(Collection { verified: false, key: chain.deployment.addresses.collection }),
        uses: None,
    };
    let mut describe = CreateMetadataAccountV3Builder::new();
    describe.metadata(metadata_address(mint)).mint(*mint).mint_authority(*me).payer(*me).update_authority(*me, true);
    let rent = chain.rpc.rent(Mint::LEN).await.unwrap();
    let instructions = [
        system_instruction::create_account(me, mint, rent, Mint::LEN as u64, &TOKEN),
        spl_token::instruction::initialize_mint2(&TOKEN, mint, me, None, 0).unwrap(),
        create_associated_token_account(me, me, mint, &TOKEN),
        spl_token::instruction::mint_to(&TOKEN, mint, &token_address(me, mint), me, &[], 1).unwrap(),
        describe.data(data).is_mutable(true).instruction(),
    ];
    chain.rpc.deliver(&chain.rpc.prepare(&instructions, forger, &[&key]).await.unwrap()).await.unwrap();
    *mint
}

#[tokio::test]
async fn a_foreign_burn_is_noticed_and_credits_nothing_and_a_look_alike_never_shows() {
    let stack = Stack::start().await;
    let (chain, wallet) = (&stack.chain, stack.chain.funded("0").await);
    let (me, fake) = (wallet.pubkey(), forge(chain, &wallet).await);
    let mut bot = stack.player_with(wallet, "Arsonist").await;
    let (blade, charm) = (stack.mint(&mut bot, "thorn_blade").await, stack.mint(&mut bot, "acorn_charm").await);
    bot.wear(&blade).await;
    bot.wear(&charm).await;

    let listing = chain.deployment.listing_create(&me, &fake, 1, NO_EXPIRY, None);
    assert!(chain.rpc.send(&[listing], bot.key()).await.is_err());
    assert_eq!(bot.refused(json!({ "type": "equip", "item": fake.to_string() })).await, "NOT_OWNED");
    assert_eq!(stack.get(&format!("/api/market/bids?mint={fake}")).await.0, 404);
    assert!(stack.await_rows(&format!("holdings/{me}"), 2).await.iter().all(|held| held["mint"] != text(&fake)));

    chain.burn_by_token_program(bot.key(), &blade).await;
    let mut burn = BurnV1Builder::new();
    burn.authority(me).metadata(metadata_address(&charm)).edition(Some(edition_address(&charm))).mint(charm);
    burn.collection_metadata(Some(metadata_address(&chain.deployment.addresses.collection)));
    chain.act(bot.key(), |_, me| burn.token(token_address(me, &charm)).amount(1).instruction()).await;
    for mint in [&blade, &charm] {
        assert_eq!(bot.await_event("burned", Some(mint)).await["signature"], json!(null));
    }
    bot.until("both are gone", |bot| bot.nft(&blade).or(bot.nft(&charm)).is_none()).await;

    // The deposit comes after the burns, so its credit shows that they are final too.
    chain.fund(&me, "1").await;
    chain.act(bot.key(), |selda, me| selda.deposit(me, 1)).await;
    bot.await_balance("0.000001").await;
    bot.ask(json!({ "type": "unequip", "slot": "relic" }), "character:saved").await;
    assert_eq!((bot.inventory().len(), &bot.character["weapon"]), (1, &json!("training_sword")));
    assert_eq!(stack.market(&format!("holdings/{me}")).await["holdings"], json!([]));
}

#[tokio::test]
async fn a_wallet_with_thousands_of_nfts_can_play_and_is_shown_each_kind_and_what_it_wears() {
    let stack = Stack::start().await;
    let mut bot = stack.player("Hoarder").await;
    let worn = stack.mint(&mut bot, "thorn_blade").await;
    bot.wear(&worn).await;
    // These are no addresses, so the relay never looks for them on chain; and they sort before any.
    let hoard = "insert into nfts select '0' || n, case when n = 5000 then 'wisp_lantern' else 'thorn_blade' end, 1, null, $1, '', 'held', 0
                 from generate_series(1, 5000) n";
    sqlx::query(hoard).bind(bot.address().to_string()).execute(&stack.db).await.unwrap();
    bot.ask(json!({ "type": "equip", "item": "wisp_lantern" }), "character:saved").await;
    bot.until("the lantern is worn", |bot| bot.character["relic"] == "wisp_lantern").await;
    assert_eq!((bot.carries("thorn_blade"), bot.carries("wisp_lantern")), (149, 1));
    assert_eq!(bot.nft(&worn).unwrap()["equipped"], true);
}
