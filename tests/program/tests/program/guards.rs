//! What must hold for every instruction, whatever accounts it is given and whatever surrounds it.
use anchor_lang::solana_program::system_instruction;
use selda_client::*;
use selda_program_tests::*;
use solana_program::pubkey;
use std::collections::BTreeSet;

/// Accounts that the caller is free to choose, or that the tour's call has no use for.
const FREE: [&str; 2] = ["plot_buy.burned_deed", "withdrawal_request.destination"];

#[test]
fn a_missing_signature_is_refused() {
    tour(|game, step| {
        let mut unsigned = step.instruction.clone();
        unsigned.accounts.iter_mut().for_each(|meta| meta.is_signer = false);
        if unsigned != step.instruction {
            let outcome = game.rehearse(&step.around(unsigned), &[]);
            refused(outcome, anchor_lang::error::ErrorCode::AccountNotSigner);
        } else {
            assert!(["fees_sweep", "metadata_refresh"].contains(&step.name), "{} has no signer", step.name);
        }
    });
}

#[test]
fn a_stranger_cannot_sign_in_anyones_place() {
    let mut accepted = Vec::new();
    tour(|game, step| {
        let (stranger, mut instruction) = (game.player(0), step.instruction.clone());
        let Some(meta) = instruction.accounts.iter_mut().find(|meta| meta.is_signer) else { return };
        meta.pubkey = stranger.pubkey();
        accepted.extend(game.rehearse(&step.around(instruction), &[&stranger]).is_ok().then_some(step.name));
    });
    assert_eq!(accepted, ["claim"]);
}

/// Each account is swapped for an unused address, for a copy that another program owns, for a token account that is
/// not the wallet's, and for every other account of the same instruction.
#[test]
fn no_account_can_be_swapped_or_passed_twice() {
    let mut accepted = BTreeSet::new();
    tour(|game, step| {
        let names = crate::idl::account_names(step.name);
        for (index, meta) in step.instruction.accounts.iter().enumerate().filter(|(_, meta)| !meta.is_signer) {
            let [unused, copy, theirs] = [(); 3].map(|()| game.newcomer().pubkey());
            if let Some(account) = game.svm.get_account(&meta.pubkey).filter(|account| account.data.len() < 1_000) {
                game.svm.set_account(copy, Account { owner: unused, executable: false, ..account }).unwrap();
            }
            if let Some(tokens) = game.tokens(&meta.pubkey) {
                let mut account = game.svm.get_account(&meta.pubkey).unwrap();
                account.data[32..64].copy_from_slice(unused.as_ref());
                game.svm.set_account(theirs, account).unwrap();
                assert_eq!(game.tokens(&theirs), Some(Tokens { owner: unused, ..tokens }));
            }
            let others = step.instruction.accounts.iter().map(|other| other.pubkey);
            for substitute in others.chain([unused, copy, theirs]).filter(|&key| key != meta.pubkey) {
                let mut instruction = step.instruction.clone();
                instruction.accounts[index].pubkey = substitute;
                if game.rehearse(&step.around(instruction), &[step.signer]).is_ok() {
                    accepted.insert(format!("{}.{}", step.name, names[index]));
                }
            }
        }
    });
    assert_eq!(Vec::from_iter(accepted), FREE);
}

#[test]
fn an_address_with_another_bump_is_refused() {
    let mut game = Game::start();
    let (player, at) = (game.player(10), game.selda.addresses);
    let (wallet, mint) = (player.pubkey(), game.mint(&player));
    let voucher = game.item_voucher(&player, "axe", 0);
    let list = vec![game.selda.listing_create(&wallet, &mint, 1, NO_EXPIRY, None)];
    let cases: [(Vec<Instruction>, [&[u8]; 2]); 4] = [
        (game.claim_instructions(&wallet, 10).into(), [b"claim", wallet.as_ref()]),
        (voucher.instructions(&game.selda, &game.relay).into(), [b"item", &voucher.item.id]),
        (list.clone(), [b"listing", mint.as_ref()]),
        (list, [b"escrow", mint.as_ref()]),
    ];
    for (mut instructions, [tag, key]) in cases {
        let mut addresses =
            (0..=u8::MAX).rev().flat_map(|bump| Pubkey::create_program_address(&[tag, key, &[bump]], &at.program));
        let (canonical, second) = (addresses.next().unwrap(), addresses.next().unwrap());
        for meta in &mut instructions.last_mut().unwrap().accounts {
            let swaps = [(canonical, second), (at.nft(&canonical), at.nft(&second))];
            meta.pubkey = swaps.iter().find(|(from, _)| *from == meta.pubkey).map_or(meta.pubkey, |swap| swap.1);
        }
        refused(game.send(&instructions, &[&player]), anchor_lang::error::ErrorCode::ConstraintSeeds);
    }
}

#[test]
fn lamports_sent_ahead_to_any_address_that_we_create_block_nothing() {
    for lamports in [890_880, SOL] {
        let mut funded = 0;
        tour(|game, step| {
            for meta in step.instruction.accounts.iter().filter(|meta| meta.is_writable) {
                if game.lamports(&meta.pubkey) == 0 {
                    game.give_lamports(&meta.pubkey, lamports);
                    funded += 1;
                }
            }
        });
        assert!(funded > 25);
    }
}

#[test]
fn a_wallets_rewrite_of_the_transaction_breaks_nothing() {
    const LIGHTHOUSE: Pubkey = pubkey!("L2TExMFKdjpN9kozasaurPirfHy9P8sbXoAN1qA3S95");
    // The first memo program stands in for the guard: it takes any accounts, and succeeds.
    const MEMO: Pubkey = pubkey!("Memo1UhkJRfHyvLMcVucJwxXeuD728EqVDDwQDxFMNo");
    tour(|game, step| {
        if game.svm.get_account(&LIGHTHOUSE).is_none() {
            game.svm.set_account(LIGHTHOUSE, game.svm.get_account(&MEMO).unwrap()).unwrap();
        }
        let wallet = step.signer.pubkey();
        let guard =
            Instruction::new_with_bytes(LIGHTHOUSE, &[b'g'; 26], vec![AccountMeta::new_readonly(wallet, false)]);
        let [limit, price] = compute_budget(MINT_UNITS, 50_000);
        let rewritten = [
            &[price, guard.clone(), limit][..],
            &step.before,
            &[guard.clone(), system_instruction::transfer(&wallet, &wallet, 1), step.instruction.clone(), guard],
        ]
        .concat();
        let message = solana_message::Message::new(&rewritten, Some(&wallet));
        let transaction = Transaction::new(&[step.signer], message, game.svm.latest_blockhash());
        assert!(bincode::serialize(&transaction).unwrap().len() <= 1_232, "{}", step.name);
        game.svm.simulate_transaction(transaction).unwrap_or_else(|failure| panic!("{}: {failure:?}", step.name));
    });
}

#[test]
fn nobody_else_can_emit_an_event() {
    let mut game = Game::start();
    let (forger, at) = (game.player(0), game.selda.addresses);
    let event = events::Deposited { sequence: 1, wallet: forger.pubkey(), amount: SELDA };
    let data = [anchor_lang::event::EVENT_IX_TAG_LE, &anchor_lang::Event::data(&event)].concat();
    for meta in [AccountMeta::new_readonly(at.event_authority, false), AccountMeta::new_readonly(forger.pubkey(), true)]
    {
        assert!(game.send(&[Instruction::new_with_bytes(at.program, &data, vec![meta])], &[&forger]).is_err());
    }
}
