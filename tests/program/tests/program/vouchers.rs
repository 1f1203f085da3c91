//! What counts as the relay's signature, for both kinds of voucher.
use selda_client::{SeldaError::*, *};
use selda_program_tests::*;

/// Where the fields of an ed25519 instruction's first entry lie.
const SIGNATURE_IN: usize = 4;
const KEY_AT: usize = 6;
const KEY_IN: usize = 8;
const MESSAGE_AT: usize = 10;
const MESSAGE_IN: usize = 14;

#[derive(Clone)]
enum Voucher {
    Claim(ClaimVoucher),
    Item(ItemVoucher),
}

impl Voucher {
    fn sign(&self, deployment: &Deployment, key: &Keypair) -> Instruction {
        match self {
            Self::Claim(voucher) => voucher.sign(deployment, key),
            Self::Item(voucher) => voucher.sign(deployment, key),
        }
    }

    /// Copies that each differ in one field.
    fn neighbours(&self, wallet: Pubkey) -> Vec<Self> {
        match self.clone() {
            Self::Claim(it) => {
                let (total, expires_at) = (it.total - 1, it.expires_at - 1);
                [ClaimVoucher { wallet, ..it }, ClaimVoucher { total, ..it }, ClaimVoucher { expires_at, ..it }]
                    .map(Self::Claim)
                    .into()
            }
            Self::Item(it) => {
                let edits: [&dyn Fn(&mut ItemVoucher); 6] = [
                    &|it| it.wallet = wallet,
                    &|it| it.expires_at -= 1,
                    &|it| it.item.id[0] ^= 1,
                    &|it| it.item.kind[0] = b'x',
                    &|it| it.item.rarity -= 1,
                    &|it| it.item.name.push('!'),
                ];
                let edited = |edit: &dyn Fn(&mut ItemVoucher)| {
                    let mut copy = it.clone();
                    edit(&mut copy);
                    Self::Item(copy)
                };
                edits.map(edited).into()
            }
        }
    }
}

/// Runs `check` with each kind of voucher, the instruction that uses it, and its wallet.
fn for_both(check: impl Fn(&mut Game, &Voucher, Instruction, &Keypair)) {
    let mut game = Game::start();
    let player = game.player(0);
    let voucher = game.claim_voucher(&player.pubkey(), 10);
    let claim = game.selda.claim(&player.pubkey(), &voucher);
    check(&mut game, &Voucher::Claim(voucher), claim, &player);

    let mut game = Game::start();
    let player = game.player(0);
    let voucher = game.item_voucher(&player, "thorn_blade", 2);
    let mint = game.selda.item_mint(&voucher);
    check(&mut game, &Voucher::Item(voucher), mint, &player);
}

fn limit() -> Instruction {
    compute_budget(MINT_UNITS, 0)[0].clone()
}

fn set(instruction: &mut Instruction, field: usize, value: usize) {
    instruction.data[field..field + 2].copy_from_slice(&(value as u16).to_le_bytes());
}

#[test]
fn a_signature_of_anything_else_or_by_anyone_else_is_refused() {
    for_both(|game, voucher, spend, player| {
        let (selda, other) = (game.selda, game.newcomer());
        let other_kind = match voucher {
            Voucher::Claim(_) => Voucher::Item(game.item_voucher(player, "thorn_blade", 2)),
            Voucher::Item(_) => Voucher::Claim(game.claim_voucher(&player.pubkey(), 10)),
        };
        let mut signatures = vec![
            voucher.sign(&selda, &other),
            voucher.sign(&Deployment { id: [8; 16], ..selda }, &game.relay),
            voucher.sign(&Deployment { addresses: Addresses::new(other.pubkey()), ..selda }, &game.relay),
            other_kind.sign(&selda, &game.relay),
        ];
        signatures.extend(voucher.neighbours(other.pubkey()).iter().map(|near| near.sign(&selda, &game.relay)));
        for signature in signatures {
            refused(game.send(&[signature, spend.clone()], &[player]), VoucherNotSigned);
        }
        refused(game.send(std::slice::from_ref(&spend), &[player]), VoucherNotSigned);
        game.send(&[voucher.sign(&selda, &game.relay), spend, limit()], &[player]).unwrap();
    });
}

#[test]
fn a_forged_signature_fails_in_the_precompile() {
    for_both(|game, voucher, spend, player| {
        let mut signature = voucher.sign(&game.selda, &game.relay);
        signature.data[60] ^= 1;
        let failure = game.send(&[signature, spend], &[player]).unwrap_err();
        assert!(matches!(failure.error, solana_transaction_error::TransactionError::InstructionError(0, _)));
    });
}

#[test]
fn an_instruction_with_no_signature_or_several_is_refused() {
    for_both(|game, voucher, spend, player| {
        let mut twice = voucher.sign(&game.selda, &game.relay);
        let empty = Instruction { data: vec![0, 0], ..twice.clone() };
        for field in [2, KEY_AT, MESSAGE_AT] {
            let offset = usize::from(twice.data[field]);
            set(&mut twice, field, offset + 14);
        }
        let entry = twice.data[2..16].to_vec();
        twice.data.splice(16..16, entry);
        twice.data[0] = 2;
        for signature in [empty, twice] {
            refused(game.send(&[signature, spend.clone()], &[player]), VoucherNotSigned);
        }
    });
}

#[test]
fn indexes_that_point_into_another_instruction_are_refused() {
    for_both(|game, voucher, spend, player| {
        // The precompile verifies the player's own signature in instruction 0, while the decoy shows the relay's key.
        let own = voucher.sign(&game.selda, player);
        let mut decoy = own.clone();
        decoy.data[16..48].copy_from_slice(game.relay.pubkey().as_ref());
        set(&mut decoy, KEY_IN, 0);
        refused(game.send(&[own.clone(), decoy.clone(), spend.clone()], &[player]), VoucherNotSigned);

        // The same, with a real signature by the relay of some other voucher.
        let real = game.claim_voucher(&player.pubkey(), 1).sign(&game.selda, &game.relay);
        for field in [SIGNATURE_IN, MESSAGE_IN] {
            set(&mut decoy, field, 0);
        }
        set(&mut decoy, KEY_IN, usize::from(u16::MAX));
        refused(game.send(&[real, decoy, spend], &[player]), VoucherNotSigned);
    });
}

#[test]
fn offsets_that_point_past_a_decoy_are_followed() {
    for_both(|game, voucher, spend, player| {
        let mut signature = voucher.sign(&game.selda, player);
        let end = signature.data.len();
        signature.data[16..48].copy_from_slice(game.relay.pubkey().as_ref());
        signature.data.extend_from_slice(player.pubkey().as_ref());
        set(&mut signature, KEY_AT, end);
        refused(game.send(&[signature, spend], &[player]), VoucherNotSigned);
    });
}

#[test]
fn a_voucher_is_void_from_its_expiry() {
    for_both(|game, voucher, spend, player| {
        let instructions = [voucher.sign(&game.selda, &game.relay), spend, limit()];
        game.wait(599);
        game.rehearse(&instructions, &[player]).unwrap();
        game.wait(1);
        refused(game.send(&instructions, &[player]), VoucherExpired);
    });
}

#[test]
fn rotating_the_key_voids_its_vouchers() {
    for_both(|game, voucher, spend, player| {
        let next = game.newcomer();
        game.administer(|selda, admin| selda.relay_rotate(admin, &next.pubkey())).unwrap();
        refused(game.send(&[voucher.sign(&game.selda, &game.relay), spend.clone()], &[player]), VoucherNotSigned);
        game.send(&[voucher.sign(&game.selda, &next), spend, limit()], &[player]).unwrap();
    });
}

#[test]
fn two_wallets_claim_in_one_transaction_in_any_order() {
    let mut game = Game::start();
    let (ann, bob) = (game.newcomer(), game.newcomer());
    let [ann_signature, ann_claim] = game.claim_instructions(&ann.pubkey(), 3);
    let [bob_signature, bob_claim] = game.claim_instructions(&bob.pubkey(), 4);
    game.send(&[bob_signature, ann_claim, bob_claim, ann_signature], &[]).unwrap();
    assert_eq!((game.balance(&ann), game.balance(&bob)), (3, 4));
}

/// The digests are a format that other signers implement from the manual.
#[test]
fn the_digests_are_as_documented() {
    let mut game = Game::deployed();
    let player = game.newcomer();
    let (claim, item) = (game.claim_voucher(&player.pubkey(), 10), game.item_voucher(&player, "axe", 3));
    let scope = [PROGRAM_ID.as_ref(), &[7; 16], player.pubkey().as_ref(), &(START + 600).to_le_bytes()].concat();
    let sha256 = |parts: &[&[u8]]| solana_program::hash::hash(&parts.concat()).to_bytes();
    assert_eq!(claim.digest(&game.selda), sha256(&[b"selda:claim:1", &scope, &10u64.to_le_bytes()]));
    let parts: [&[u8]; 7] = [b"selda:item:1", &scope, &item.item.id, b"axe", &[0; 21], &[3], b"Thorn Blade"];
    assert_eq!(item.digest(&game.selda), sha256(&parts));
}
