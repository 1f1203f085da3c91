//! Compute units and sizes. `cargo test --workspace --test program budgets -- --nocapture` prints the figures.
use selda_client::*;
use selda_program_tests::*;
use solana_message::Message;

fn wire_size(instructions: &[Instruction], payer: &Pubkey) -> usize {
    bincode::serialize(&Transaction::new_unsigned(Message::new(instructions, Some(payer)))).unwrap().len()
}

#[test]
fn median_compute_units_are_within_budget() {
    let mut over = Vec::new();
    for Cost { name, least, median, most, budget } in costs() {
        println!("{name}: median {median}, least {least}, most {most}, budget {budget}");
        over.extend((median > budget).then_some(name));
    }
    assert_eq!(over, [""; 0]);
}

#[test]
fn accounts_are_within_their_sizes() {
    let mut game = Game::start();
    let seller = game.player(SELDA);
    let mint = game.mint(&seller);
    game.list(&seller, &mint, SELDA).unwrap();
    let (at, size) = (game.selda.addresses, |address| game.svm.get_account(&address).unwrap().data.len());
    assert!(size(at.listing(&mint)) + size(at.escrow(&mint)) <= 310);
    assert!(size(at.claim_record(&seller.pubkey())) <= 57);
}

#[test]
fn every_transaction_has_one_signer_and_leaves_a_wallet_room() {
    tour(|game, step| {
        let (instructions, payer) = (step.instructions(), step.signer.pubkey());
        let size = wire_size(&instructions, &payer);
        println!("{}: {size} bytes, {} units", step.name, game.rehearse(&instructions, &[step.signer]).unwrap().units);
        assert_eq!(Message::new(&instructions, Some(&payer)).header.num_required_signatures, 1, "{}", step.name);
        assert!(size < 1_000, "{} has {size} bytes", step.name);
    });
}

#[test]
fn a_purchase_and_a_sale_fit_in_one_transaction() {
    let mut game = Game::start();
    let [seller, trader, bidder] = [(); 3].map(|()| game.player(100 * SELDA));
    let (selda, mint) = (game.selda, game.mint(&seller));
    game.list(&seller, &mint, 10 * SELDA).unwrap();
    game.act(&bidder, |selda, me| selda.bid_create(me, 0, BidTarget::Nft { mint }, 20 * SELDA, NO_EXPIRY)).unwrap();
    let trades = [
        selda.listing_buy(&trader.pubkey(), &seller.pubkey(), &mint, 10 * SELDA),
        selda.bid_accept(&trader.pubkey(), &bidder.pubkey(), 0, &mint, 19 * SELDA),
    ];
    let instructions = [compute_budget(200_000, 1), trades].concat();
    assert!(wire_size(&instructions, &trader.pubkey()) < 1_000);
    game.send(&instructions, &[&trader]).unwrap();
    assert!(game.holds(&bidder, &mint));
    assert_eq!(game.balance(&trader), 109_500_000);
}
