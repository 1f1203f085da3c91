//! One valid use of every instruction, in order, for tests of what must hold for all of them.
use crate::{COLORS, Game};
use selda_client::*;

pub struct Step<'a> {
    pub name: &'static str,
    /// The voucher's signature, where one is needed.
    pub before: Vec<Instruction>,
    pub instruction: Instruction,
    pub signer: &'a Keypair,
}

impl Step<'_> {
    /// The whole transaction, with `instruction` in the place of the step's own.
    pub fn around(&self, instruction: Instruction) -> Vec<Instruction> {
        [&compute_budget(MINT_UNITS, 1_000)[..], &self.before, &[instruction]].concat()
    }

    pub fn instructions(&self) -> Vec<Instruction> {
        self.around(self.instruction.clone())
    }
}

/// Calls `visit` before each step is sent. Every text is as long as it may be.
pub fn tour(mut visit: impl FnMut(&mut Game, &Step)) {
    let mut game = Game::deployed();
    let (selda, admin, relay) = (game.selda, game.admin.insecure_clone(), game.relay.insecure_clone());
    let [ann, bob, heir] = [(); 3].map(|()| game.player(0));
    let [boss, a, b] = [&admin, &ann, &bob].map(Signer::pubkey);
    let (uri, name) = (format!("https://{}", "u".repeat(120)), "é".repeat(16));
    let mut signed = |game: &mut Game, name, signer: &Keypair, before, instruction| {
        let step = Step { name, before, instruction, signer };
        visit(game, &step);
        let receipt =
            game.send(&step.instructions(), &[signer]).unwrap_or_else(|failure| panic!("{name}: {failure:#?}"));
        assert_eq!(receipt.events.len(), 1, "{name} announces itself");
    };
    macro_rules! step {
        ($signer:expr, $name:ident($($argument:expr),*)) => {{
            let instruction = selda.$name($($argument),*);
            signed(&mut game, stringify!($name), &$signer, Vec::new(), instruction)
        }};
    }

    let new_token = Some(NewToken { supply: setup::SUPPLY, allocation: 10_000 * SELDA });
    let genesis = Genesis { base_uri: uri.clone(), new_token, ..game.genesis() };
    step!(admin, initialize(&boss, genesis, Some(b)));
    step!(admin, collection_create(&boss));
    let [signature, claim] = game.claim_voucher(&a, 10_000 * SELDA).instructions(&selda, &relay, &b);
    signed(&mut game, "claim", &bob, vec![signature], claim);
    step!(ann, deposit(&a, SELDA));

    let kind = "k".repeat(24);
    let mut voucher = game.item_voucher(&ann, &kind, 4);
    voucher.item.name.clone_from(&name);
    let (mint, [signature, item_mint]) = (selda.addresses.item(&voucher.item.id), voucher.instructions(&selda, &relay));
    signed(&mut game, "item_mint", &ann, vec![signature], item_mint);
    step!(ann, listing_create(&a, &mint, 9 * SELDA, game.now() + 60, Some(b)));
    step!(ann, listing_reprice(&a, &mint, 8 * SELDA));
    step!(bob, listing_buy(&b, &a, &mint, 8 * SELDA));
    game.list(&bob, &mint, SELDA).unwrap();
    step!(bob, listing_close(&b, &b, &mint));
    step!(ann, bid_create(&a, 1, BidTarget::Nft { mint }, 5 * SELDA, NO_EXPIRY));
    step!(ann, bid_reprice(&a, 1, 6 * SELDA));
    step!(bob, bid_accept(&b, &a, 1, &mint, SELDA));
    let target = BidTarget::Kind { kind: voucher.item.kind, min_rarity: 0, quantity: 3 };
    game.act(&bob, |selda, me| selda.bid_create(me, 2, target, SELDA, NO_EXPIRY)).unwrap();
    step!(bob, bid_close(&b, &b, 2));
    step!(bob, fees_sweep());
    step!(admin, base_uri_set(&boss, &uri.replace('u', "v")));
    step!(bob, metadata_refresh(&mint));
    step!(ann, item_burn(&a, &mint));

    step!(admin, plot_create(&boss, u32::MAX, voucher.item.kind, 70 * SELDA));
    step!(admin, plot_update(&boss, u32::MAX, voucher.item.kind, 50 * SELDA));
    step!(ann, plot_buy(&a, &game.plot(u32::MAX), 50 * SELDA));
    let plot = game.plot(u32::MAX);
    step!(ann, home_build(&a, &plot, &name, COLORS, 100 * SELDA));
    step!(ann, home_upgrade(&a, &plot, 3, 1_900 * SELDA));
    step!(ann, home_rename(&a, &plot, &name));
    step!(ann, home_recolor(&a, &plot, Colors::default()));

    let destination = selda.purse(&b);
    step!(admin, withdrawal_request(&boss, &destination, SELDA));
    step!(admin, withdrawal_cancel(&boss));
    game.administer(|selda, admin| selda.withdrawal_request(admin, &destination, SELDA)).unwrap();
    game.wait(60);
    step!(admin, withdrawal_execute(&boss, &destination));
    step!(admin, settings_update(&boss, Settings { fee_bps: 100, ..Settings::localnet() }));
    step!(admin, relay_rotate(&boss, &b));
    step!(admin, pause_set(&boss, true));
    step!(admin, admin_propose(&boss, Some(heir.pubkey())));
    step!(heir, admin_accept(&heir.pubkey()));
}
