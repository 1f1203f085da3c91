//! The bytes of each account. They are stored on chain and filtered by offset, so they may never move.
use anchor_lang::AccountSerialize;
use selda_client::*;

fn key(byte: u8) -> Pubkey {
    Pubkey::new_from_array([byte; 32])
}

/// Asserts that the fields lie at these offsets and make up the whole account.
#[track_caller]
fn assert_layout<T: AccountSerialize + ProgramAccount + anchor_lang::Space>(
    account: T,
    size: usize,
    fields: &[(usize, &[u8])],
) {
    let mut expected = Vec::new();
    for (offset, bytes) in fields {
        assert_eq!(*offset, expected.len());
        expected.extend_from_slice(bytes);
    }
    let mut bytes = Vec::new();
    account.try_serialize(&mut bytes).unwrap();
    assert_eq!((&bytes, space::<T>()), (&expected, size));
    assert!(T::try_deserialize(&mut &bytes[..]).is_ok());
    bytes[0] = bytes[0] % 6 + 1;
    assert!(T::try_deserialize(&mut &bytes[..]).is_err(), "another type's tag");
}

fn words(values: &[u64]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

#[test]
#[rustfmt::skip]
fn config() {
    let settings = Settings {
        payout_limit: 1, mint_limit: 2, refill_seconds: 3, admin_delay_seconds: 4, fresh_item_seconds: 5, fee_bps: 6,
        home_costs: [7, 8, 9],
    };
    let settings_bytes = [words(&[1, 3 << 32 | 2, 5 << 32 | 4]), vec![6, 0], words(&[7, 8, 9])].concat();
    let config = Config {
        version: 1, admin: key(2), successor: key(3), relay: key(4), selda_mint: key(5), deployment: [6; 16],
        paused: true,
        totals: Totals { funded: 1, paid: 2, deposited: 3, withdrawn: 4, revenue: 5, deposit_count: 6 },
        settings, payouts: Allowance { spent: 1, carry: 2, updated_at: 3 }, mints: Allowance::default(),
        withdrawal: Withdrawal { destination: key(7), amount: 8, ready_at: 9 },
        proposed_settings: Settings::default(), proposed_ready_at: 10, rent_payer: key(11), spare: [0; 64],
        base_uri: "a://b".into(),
    };
    assert_layout(config, 619, &[
        (0, &[1, 1]), (2, &[2; 32]), (34, &[3; 32]), (66, &[4; 32]), (98, &[5; 32]), (130, &[6; 16]), (146, &[1]),
        (147, &words(&[1, 2, 3, 4, 5, 6])), (195, &settings_bytes),
        (245, &words(&[1])), (253, &[2, 0, 0, 0]), (257, &words(&[3])), (265, &[0; 20]),
        (285, &[7; 32]), (317, &words(&[8, 9])), (333, &[0; 50]), (383, &words(&[10])), (391, &[11; 32]),
        (423, &[0; 64]), (487, b"\x05\0\0\0a://b"),
    ]);
}

#[test]
fn claim_record() {
    let record = ClaimRecord { version: 1, wallet: key(2), paid: 3, spare: [0; 8] };
    assert_layout(record, 50, &[(0, &[2, 1]), (2, &[2; 32]), (34, &words(&[3])), (42, &[0; 8])]);
}

#[test]
#[rustfmt::skip]
fn nft() {
    let nft = Nft {
        version: 1, mint: key(2), rent_payer: key(3), kind: [4; 24], rarity: 5, id: [6; 16], minted_at: 7,
        redeemed: true, spare: [0; 8],
    };
    assert_layout(nft, 124, &[
        (0, &[3, 1]), (2, &[2; 32]), (34, &[3; 32]), (66, &[4; 24]), (90, &[5]), (91, &[6; 16]), (107, &words(&[7])),
        (115, &[1]), (116, &[0; 8]),
    ]);
}

#[test]
#[rustfmt::skip]
fn listing() {
    let listing = Listing {
        version: 1, mint: key(2), seller: key(3), kind: [4; 24], rarity: 5, price: 6, expires_at: 7, fee_bps: 8,
        buyer: key(9), bump: 10, escrow_bump: 11, spare: [0; 2],
    };
    assert_layout(listing, 145, &[
        (0, &[4, 1]), (2, &[2; 32]), (34, &[3; 32]), (66, &[4; 24]), (90, &[5]), (91, &words(&[6])),
        (99, &words(&[7])), (107, &[8, 0]), (109, &[9; 32]), (141, &[10, 11]), (143, &[0; 2]),
    ]);
}

#[test]
#[rustfmt::skip]
fn bid() {
    let bid = Bid {
        version: 1, mint: key(2), bidder: key(3), kind: [4; 24], rarity: 5, price: 6, expires_at: 7, fee_bps: 8,
        quantity: 9, id: 10, spare: [0; 16],
    };
    assert_layout(bid, 137, &[
        (0, &[5, 1]), (2, &[2; 32]), (34, &[3; 32]), (66, &[4; 24]), (90, &[5]), (91, &words(&[6])),
        (99, &words(&[7])), (107, &[8, 0]), (109, &[9, 0, 0, 0]), (113, &words(&[10])), (121, &[0; 16]),
    ]);
}

#[test]
#[rustfmt::skip]
fn plot() {
    let home = Home { tier: 8, colors: Colors { primary: [9; 3], accent: [10; 3] }, name: "Hut".into() };
    let plot = Plot {
        version: 1, deed: key(2), rent_payer: key(3), area: [4; 24], number: 5, price: 6, deeds_issued: 7,
        spare: [0; 32], home,
    };
    assert_layout(plot, 181, &[
        (0, &[6, 1]), (2, &[2; 32]), (34, &[3; 32]), (66, &[4; 24]), (90, &[5, 0, 0, 0]), (94, &words(&[6])),
        (102, &[7, 0, 0, 0]), (106, &[0; 32]), (138, &[8]), (139, &[9; 3]), (142, &[10; 3]), (145, b"\x03\0\0\0Hut"),
    ]);
}
