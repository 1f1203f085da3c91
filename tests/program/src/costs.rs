//! The compute units of the operations that have a budget.
use crate::Game;
use selda_client::*;

const WALLETS: usize = 100;

pub struct Cost {
    pub name: &'static str,
    pub least: u64,
    pub median: u64,
    pub most: u64,
    pub budget: u64,
}

pub fn costs() -> Vec<Cost> {
    let budgets = [
        ("first claim, token account created", 36_000),
        ("claim, accounts exist", 14_000),
        ("list", 21_000),
        ("delist", 16_000),
        ("buy, token account created", 38_000),
        ("buy, token account exists", 22_000),
        ("mint", u64::from(MINT_UNITS) * 2 / 3),
    ];
    let mut game = Game::start();
    let mut runs = Vec::new();
    for _ in 0..WALLETS {
        let (seller, buyer) = (game.player(0), game.player(100 * SELDA));
        let first_claim = game.claim(&seller.pubkey(), 50 * SELDA);
        let claim = game.claim(&seller.pubkey(), 100 * SELDA);
        let voucher = game.item_voucher(&seller, "thorn_blade", 2);
        let (minted, mint) = (game.redeem(&seller, &voucher), game.selda.addresses.item(&voucher.item.id));
        let list = game.list(&seller, &mint, 10 * SELDA);
        let delist = game.act(&seller, |selda, me| selda.listing_close(me, me, &mint));
        game.list(&seller, &mint, 10 * SELDA).unwrap();
        let first_buy = game.buy(&buyer, &seller, &mint, 10 * SELDA);
        game.list(&buyer, &mint, 10 * SELDA).unwrap();
        let buy = game.buy(&seller, &buyer, &mint, 10 * SELDA);
        runs.push([first_claim, claim, list, delist, first_buy, buy, minted].map(|outcome| outcome.unwrap().units));
    }
    let cost = |(column, (name, budget)): (usize, _)| {
        let mut units: Vec<u64> = runs.iter().map(|run| run[column]).collect();
        units.sort_unstable();
        Cost { name, least: units[0], median: units[WALLETS / 2], most: units[WALLETS - 1], budget }
    };
    budgets.into_iter().enumerate().map(cost).collect()
}
