//! Random sequences of every instruction, against books kept on the host.
//!
//! The books predict whether each instruction succeeds. After each, they must match every SELDA balance and every NFT's
//! place, and no wallet may have gained or lost lamports except by its own minting, burning and first claim.
mod moves;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use selda_client::*;
use selda_program_tests::*;
use std::collections::{BTreeMap, BTreeSet};

const PLAYERS: usize = 3;
const SETTINGS: Settings = Settings {
    payout_limit: 20_000,
    mint_limit: 3,
    refill_seconds: 100,
    admin_delay_seconds: 20,
    fresh_item_seconds: 15,
    fee_bps: 250,
    home_costs: [100, 200, 300],
};

#[derive(Clone, Copy)]
struct Terms {
    price: u64,
    expires_at: i64,
    fee_bps: u16,
}

#[derive(Clone, Copy)]
struct Piece {
    mint: Pubkey,
    /// Its holder or seller; none once burned.
    owner: Option<usize>,
    kind: [u8; 24],
    rarity: u8,
    minted_at: i64,
    /// With the only player who may buy.
    listing: Option<(Terms, Option<usize>)>,
}

#[derive(Clone, Copy)]
struct Land {
    price: u64,
    /// An index into `pieces`.
    deed: Option<usize>,
    tier: u8,
}

#[derive(Clone, Default)]
struct Books {
    purses: [u64; PLAYERS],
    paid: [u64; PLAYERS],
    treasury: u64,
    fees: u64,
    pieces: Vec<Piece>,
    /// By bidder and id, with how many are still wanted.
    bids: BTreeMap<(usize, u64), (Terms, BidTarget, u32)>,
    plots: BTreeMap<u32, Land>,
    paused: bool,
    fee_bps: u16,
    /// Its payee, amount and time.
    withdrawal: Option<(usize, u64, i64)>,
    successor_named: bool,
}

struct Model {
    game: Game,
    players: [Keypair; PLAYERS],
    /// The key that the admin's role goes back and forth with.
    deputy: Keypair,
    books: Books,
}

impl Model {
    fn new(seed: u64) -> Self {
        let mut game = Game::with(SETTINGS);
        game.rng = ChaCha8Rng::seed_from_u64(seed);
        let (players, deputy) = (std::array::from_fn(|_| game.player(0)), game.player(0));
        let books = Books { treasury: setup::SUPPLY, fee_bps: SETTINGS.fee_bps, ..Books::default() };
        Self { game, players, deputy, books }
    }

    /// Each player's lamports, with the rent of their token accounts and orders; then what NFTs and claim records hold.
    fn lamports(&self) -> ([u64; PLAYERS], u64) {
        let (game, at) = (&self.game, self.game.selda.addresses);
        let mut owners: BTreeMap<Pubkey, u64> = BTreeMap::new();
        for (_, account) in game.svm.get_program_accounts(&TOKEN) {
            let Some(tokens) = decode_tokens(&account) else { continue };
            let seller = game.svm.get_account(&tokens.owner).and_then(|it| decode::<Listing>(&at.program, &it).ok()?);
            *owners.entry(seller.map_or(tokens.owner, |listing| listing.seller)).or_default() += account.lamports;
        }
        for (_, account) in game.svm.get_program_accounts(&at.program) {
            let listing = decode::<Listing>(&at.program, &account).ok().flatten().map(|listing| listing.seller);
            let bid = decode::<Bid>(&at.program, &account).ok().flatten().map(|bid| bid.bidder);
            *owners.entry(listing.or(bid).unwrap_or_default()).or_default() += account.lamports;
        }
        let worth = |player: &Keypair| game.lamports(&player.pubkey()) + owners.get(&player.pubkey()).unwrap_or(&0);
        let accounts = |mint: &Pubkey| [*mint, at.nft(mint), metadata_address(mint), edition_address(mint)];
        let records = self.players.iter().map(|player| at.claim_record(&player.pubkey()));
        let sunk = self.books.pieces.iter().flat_map(|piece| accounts(&piece.mint)).chain(records);
        (self.players.each_ref().map(worth), sunk.map(|key| game.lamports(&key)).sum())
    }

    fn audit(&self) {
        let (game, books, at) = (&self.game, &self.books, self.game.selda.addresses);
        let in_bids: u64 = books.bids.values().map(|(terms, _, wanted)| terms.price * u64::from(*wanted)).sum();
        assert_eq!(self.players.each_ref().map(|player| game.balance(player)), books.purses);
        assert_eq!(
            [at.treasury, at.fees, at.bid_vault].map(|it| game.amount(&it)),
            [books.treasury, books.fees, in_bids]
        );
        assert_eq!(books.purses.iter().sum::<u64>() + books.treasury + books.fees + in_bids, setup::SUPPLY);
        assert_eq!(game.supply(&game.selda.selda_mint), setup::SUPPLY);
        let Totals { funded, paid, deposited, withdrawn, revenue, .. } = game.config().totals;
        assert_eq!((funded + deposited + revenue - paid - withdrawn, paid), (books.treasury, books.paid.iter().sum()));

        for Piece { mint, owner, listing, .. } in &books.pieces {
            assert_eq!(game.supply(mint), u64::from(owner.is_some()));
            let listed = game.read::<Listing>(&at.listing(mint)).map(|listing| listing.price);
            assert_eq!(listed, listing.map(|(terms, _)| terms.price));
            assert_eq!(game.tokens(&at.escrow(mint)).map(|escrow| escrow.amount), listing.map(|_| 1));
            assert!(listing.is_some() || owner.is_none_or(|owner| game.holds(&self.players[owner], mint)));
        }
        let open = game.svm.get_program_accounts(&at.program).into_iter();
        let open = open.filter_map(|(_, account)| decode::<Bid>(&at.program, &account).ok().flatten());
        let expected = books
            .bids
            .iter()
            .map(|(&(by, id), (terms, _, wanted))| (self.players[by].pubkey(), id, terms.price, *wanted));
        assert_eq!(
            BTreeSet::from_iter(open.map(|bid| (bid.bidder, bid.id, bid.price, bid.quantity))),
            expected.collect()
        );
        for (&number, land) in &books.plots {
            let (plot, deed) = (game.plot(number), land.deed.map(|deed| books.pieces[deed].mint));
            assert_eq!((plot.price, plot.deed(), plot.home.tier), (land.price, deed, land.tier));
        }
    }
}

#[test]
fn random_sequences_conserve_selda_nfts_and_rent() {
    let mut landed: BTreeMap<&str, [usize; 2]> = BTreeMap::new();
    for seed in 0..6 {
        let mut model = Model::new(seed);
        let mut lamports = model.lamports();
        for step in 0..600 {
            let seconds = model.game.rng.random_range(0..3);
            model.game.wait(seconds);
            let Some((name, actor, succeeded)) = model.make_a_move() else { continue };
            println!("seed {seed}, step {step}: {name} by {actor}, succeeded: {succeeded}");
            landed.entry(name).or_default()[usize::from(succeeded)] += 1;
            model.audit();
            let ((mut expected, sunk), now) = (lamports, model.lamports());
            expected[actor] = expected[actor] + sunk - now.1;
            assert_eq!(now.0, expected);
            lamports = now;
        }
    }
    println!("refused and landed: {landed:?}");
    tour(|_, step| {
        let is_once_only = ["initialize", "collection_create"].contains(&step.name);
        assert!(landed[step.name][usize::from(!is_once_only)] > 0, "{} was never exercised", step.name);
    });
}
