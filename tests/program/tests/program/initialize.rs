//! Setting a deployment up.
use anchor_lang::error::ErrorCode;
use anchor_lang::solana_program::program_pack::Pack;
use anchor_spl::token::spl_token::state::Mint;
use selda_client::{SeldaError::*, *};
use selda_program_tests::{Outcome, *};

fn initialize(game: &mut Game, genesis: Genesis) -> Outcome {
    game.administer(|selda, admin| selda.initialize(admin, genesis, None))
}

fn adopt(game: &mut Game, mint: Pubkey) -> Outcome {
    game.selda.selda_mint = mint;
    initialize(game, Genesis { new_token: None, ..game.genesis() })
}

#[test]
fn selda_has_a_fixed_supply_and_metadata_under_the_program() {
    let mut game = Game::deployed();
    let (operator, at, mint) = (game.newcomer(), game.selda.addresses, game.selda.selda_mint);
    let genesis = Genesis { new_token: Some(NewToken { supply: 1_000, allocation: 30 }), ..game.genesis() };
    game.administer(|selda, admin| selda.initialize(admin, genesis, Some(operator.pubkey()))).unwrap();

    let state = Mint::unpack(&game.svm.get_account(&mint).unwrap().data).unwrap();
    assert_eq!((state.supply, state.decimals), (1_000, 6));
    assert!(state.mint_authority.is_none() && state.freeze_authority.is_none());
    assert_eq!((game.amount(&at.treasury), game.balance(&operator), game.config().totals.funded), (970, 30, 970));
    let metadata = game.metadata(&mint);
    assert_eq!((&*metadata.name, &*metadata.symbol), ("Selda", "SELDA"));
    assert_eq!(metadata.uri, format!("{BASE_URI}/selda.json"));
    assert!(metadata.is_mutable && metadata.update_authority == at.config);
}

#[test]
fn only_the_upgrade_authority_initializes() {
    let mut game = Game::deployed();
    let (stranger, genesis) = (game.player(0), game.genesis());
    refused(game.act(&stranger, |selda, me| selda.initialize(me, genesis.clone(), None)), NotUpgradeAuthority);

    // The stranger is the upgrade authority of another program.
    let (ours, theirs) = (game.selda.addresses.program_data(), game.newcomer().pubkey());
    let mut account = game.svm.get_account(&ours).unwrap();
    account.data[13..45].copy_from_slice(stranger.pubkey().as_ref());
    game.svm.set_account(theirs, account).unwrap();
    let mut instruction = game.selda.initialize(&stranger.pubkey(), genesis, None);
    instruction.accounts[1].pubkey = theirs;
    refused(game.send(&[instruction], &[&stranger]), ErrorCode::ConstraintSeeds);
}

#[test]
fn nothing_is_initialized_twice() {
    let mut game = Game::start();
    let (before, genesis) = (game.config(), Genesis { deployment: [9; 16], ..game.genesis() });
    refused(initialize(&mut game, genesis), 0u32);
    refused(game.administer(Deployment::collection_create), 0u32);
    assert_eq!(game.config(), before);
}

#[test]
fn an_adopted_mint_pays_claims_once_the_treasury_is_funded() {
    let mut game = Game::deployed();
    let mint = game.foreign_mint(&TOKEN, 6);
    adopt(&mut game, mint).unwrap();
    let (operator, player) = (game.player(0), game.newcomer());
    refused(game.claim(&player.pubkey(), 50), TreasuryShort);

    let treasury = game.selda.addresses.treasury;
    game.give_foreign(&operator.pubkey(), &mint, 100);
    game.transfer(&operator, &mint, &treasury, 30).unwrap();
    game.claim(&player.pubkey(), 50).unwrap();
    assert_eq!(game.balance(&player), 30);
    game.transfer(&operator, &mint, &treasury, 70).unwrap();
    game.claim(&player.pubkey(), 50).unwrap();
    assert_eq!(game.balance(&player), 50);
}

#[test]
fn an_unsuitable_mint_is_refused_by_name() {
    let mut game = Game::deployed();
    let (token_2022, nine_decimals) = (game.foreign_mint(&anchor_spl::token_2022::ID, 6), game.foreign_mint(&TOKEN, 9));
    let wallet = game.player(0).pubkey();
    refused(adopt(&mut game, token_2022), Token2022Mint);
    refused(adopt(&mut game, nine_decimals), UnsuitableMint);
    refused(adopt(&mut game, wallet), UnsuitableMint);
}

#[test]
fn a_bad_genesis_is_refused_by_name() {
    let mut game = Game::deployed();
    let good = game.genesis();
    let token = |supply, allocation| Genesis { new_token: Some(NewToken { supply, allocation }), ..good.clone() };
    let uri = |uri: &str| Genesis { base_uri: uri.into(), ..good.clone() };
    for (genesis, error) in [
        (token(0, 0), InvalidSupply),
        (token(5, 6), InvalidSupply),
        (token(5, 1), MissingAccount),
        (Genesis { deployment: [0; 16], ..good.clone() }, EmptyKey),
        (Genesis { relay: Pubkey::default(), ..good.clone() }, EmptyKey),
        (Genesis { settings: Settings::default(), ..good.clone() }, InvalidSettings),
        (uri("selda.test"), InvalidBaseUri),
        (uri("https://selda.test/"), InvalidBaseUri),
        (uri("https://selda.test/a b"), InvalidBaseUri),
        (uri(&format!("https://{}", "u".repeat(121))), InvalidBaseUri),
    ] {
        refused(initialize(&mut game, genesis), error);
    }
}

#[test]
fn the_binary_holds_a_security_txt() {
    let binary = String::from_utf8_lossy(&program_bytes("selda.so")).into_owned();
    let (_, text) = binary.split_once("=======BEGIN SECURITY.TXT V1=======\0").unwrap();
    let (text, _) = text.split_once("=======END SECURITY.TXT V1=======\0").unwrap();
    let fields: Vec<&str> = text.split('\0').step_by(2).collect();
    assert!(["name", "project_url", "contacts", "policy"].iter().all(|field| fields.contains(field)));
}
