//! The compiled program's 128-bit arithmetic against the host's, and the allowance's bound.
use anchor_lang::AccountSerialize;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use selda_client::*;
use selda_program_tests::*;

/// Spread over all magnitudes, where a uniform draw would give only huge numbers.
fn any_size(rng: &mut ChaCha8Rng) -> u64 {
    (rng.random::<u64>() >> rng.random_range(0..64)).max(1)
}

fn rewrite(game: &mut Game, address: Pubkey, edit: impl FnOnce(&mut [u8])) {
    let mut account = game.svm.get_account(&address).unwrap();
    edit(&mut account.data);
    game.svm.set_account(address, account).unwrap();
}

#[test]
fn fees_on_chain_are_exact_from_price_1_to_the_largest() {
    let mut game = Game::start();
    let (mut seller, mut buyer) = (game.player(1), game.player(1));
    let (selda, mint) = (game.selda, game.mint(&seller));
    let random: Vec<_> = (0..60).map(|_| (any_size(&mut game.rng), game.rng.random_range(0..=1_000))).collect();
    for (price, fee_bps) in
        [(1, 250), (39, 250), (40, 250), (u64::MAX, 250), (u64::MAX, 1_000)].into_iter().chain(random)
    {
        let accounts = [selda.purse(&buyer.pubkey()), selda.purse(&seller.pubkey()), selda.addresses.fees];
        for (account, amount) in accounts.into_iter().zip([price, 0, 0]) {
            rewrite(&mut game, account, |data| data[64..72].copy_from_slice(&amount.to_le_bytes()));
        }
        let settings = Settings { fee_bps, ..Settings::localnet() };
        game.administer(|selda, admin| selda.settings_update(admin, settings)).unwrap();
        game.list(&seller, &mint, price).unwrap();
        game.buy(&buyer, &seller, &mint, price).unwrap();
        let rate = u64::from(fee_bps);
        let fee = price / 10_000 * rate + price % 10_000 * rate / 10_000;
        assert_eq!(accounts.map(|account| game.amount(&account)), [0, price - fee, fee], "{price} at {fee_bps}");
        (seller, buyer) = (buyer, seller);
    }
}

#[test]
fn the_allowance_on_chain_refills_as_on_the_host() {
    let mut game = Game::start();
    let (address, mut partial) = (game.selda.addresses.config, 0);
    for _ in 0..300 {
        let (rng, mut config) = (&mut game.rng.clone(), game.config());
        let (limit, period) = (any_size(rng), (any_size(rng) >> 32).max(1) as u32);
        let updated_at = START - rng.random_range(0..=i64::from(period));
        (config.settings.payout_limit, config.settings.refill_seconds) = (limit, period);
        config.payouts = Allowance { spent: limit, carry: rng.random_range(0..period), updated_at };
        game.rng = rng.clone();
        rewrite(&mut game, address, |mut data| config.try_serialize(&mut data).unwrap());
        game.administer(|selda, admin| selda.settings_update(admin, config.settings)).unwrap();
        let expected = config.payouts.refilled(limit, period, START);
        assert_eq!(game.config().payouts, expected, "{config:?}");
        partial +=
            usize::from(expected.spent > 0 && u128::from(limit) * (START - updated_at) as u128 > u64::MAX.into());
    }
    assert!(partial >= 10, "only {partial} cases had a product above 64 bits");
}

#[test]
fn greedy_drawing_gets_the_limit_plus_the_refill_and_no_more() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..500 {
        let (limit, period) = (any_size(&mut rng), rng.random_range(2..100_000u32));
        let (mut allowance, mut now) = (Allowance::default(), START);
        let mut drawn = u128::from(allowance.draw(u64::MAX, limit, period, now));
        for _ in 0..50 {
            now += rng.random_range(0..i64::from(period / 2));
            drawn += u128::from(allowance.draw(u64::MAX, limit, period, now));
            assert_eq!(allowance.draw(1, limit, period, now - 5), 0, "a clock that goes back refills nothing");
        }
        let most = u128::from(limit) + u128::from(limit) * (now - START) as u128 / u128::from(period);
        assert!(drawn == most || limit == 1 && drawn < most, "{drawn} of {most}, limit {limit}");
    }
}
