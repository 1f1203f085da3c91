//! What players do, in the game and with the token program.
use crate::{Game, Outcome, SOL};
use anchor_lang::solana_program::system_instruction;
use anchor_spl::associated_token::spl_associated_token_account::instruction::create_associated_token_account_idempotent;
use anchor_spl::token::spl_token::instruction::{self as token, AuthorityType};
use mpl_token_metadata::accounts::Metadata;
use rand::Rng;
use selda_client::*;

pub const COLORS: Colors = Colors { primary: [200, 40, 40], accent: [10, 20, 30] };

impl Game {
    /// A wallet with 10 SOL and, unless it is 0, this much claimed SELDA.
    pub fn player(&mut self, selda: u64) -> Keypair {
        let player = self.newcomer();
        self.give_lamports(&player.pubkey(), 10 * SOL);
        if selda > 0 {
            self.claim(&player.pubkey(), selda).unwrap();
        }
        player
    }

    pub fn claim_voucher(&self, wallet: &Pubkey, total: u64) -> ClaimVoucher {
        ClaimVoucher { wallet: *wallet, total, expires_at: self.now() + 600 }
    }

    pub fn claim_instructions(&self, wallet: &Pubkey, total: u64) -> [Instruction; 2] {
        self.claim_voucher(wallet, total).instructions(&self.selda, &self.relay, &self.cashier.pubkey())
    }

    pub fn claim(&mut self, wallet: &Pubkey, total: u64) -> Outcome {
        self.send(&self.claim_instructions(wallet, total), &[])
    }

    pub fn balance(&self, wallet: &Keypair) -> u64 {
        self.amount(&self.selda.purse(&wallet.pubkey()))
    }

    pub fn holds(&self, wallet: &Keypair, mint: &Pubkey) -> bool {
        self.amount(&token_address(&wallet.pubkey(), mint)) == 1
    }

    pub fn item_voucher(&mut self, wallet: &Keypair, kind: &str, rarity: u8) -> ItemVoucher {
        let item = Item { id: self.rng.random(), kind: encode_key(kind).unwrap(), rarity, name: "Thorn Blade".into() };
        ItemVoucher { wallet: wallet.pubkey(), item, expires_at: self.now() + 600 }
    }

    pub fn redeem(&mut self, wallet: &Keypair, voucher: &ItemVoucher) -> Outcome {
        let instructions = [compute_budget(MINT_UNITS, 0), voucher.instructions(&self.selda, &self.relay)].concat();
        self.send(&instructions, &[wallet])
    }

    pub fn mint_kind(&mut self, wallet: &Keypair, kind: &str, rarity: u8) -> Pubkey {
        let voucher = self.item_voucher(wallet, kind, rarity);
        self.redeem(wallet, &voucher).unwrap();
        self.selda.addresses.item(&voucher.item.id)
    }

    /// A rare thorn blade.
    pub fn mint(&mut self, wallet: &Keypair) -> Pubkey {
        self.mint_kind(wallet, "thorn_blade", 2)
    }

    pub fn list(&mut self, seller: &Keypair, mint: &Pubkey, price: u64) -> Outcome {
        self.act(seller, |selda, me| selda.listing_create(me, mint, price, NO_EXPIRY, None))
    }

    pub fn buy(&mut self, buyer: &Keypair, seller: &Keypair, mint: &Pubkey, max_price: u64) -> Outcome {
        self.act(buyer, |selda, me| selda.listing_buy(me, &seller.pubkey(), mint, max_price))
    }

    pub fn plot(&self, number: u32) -> Plot {
        self.read(&self.selda.addresses.plot(number)).unwrap()
    }

    pub fn offer_plot(&mut self, number: u32, price: u64) {
        self.administer(|selda, admin| selda.plot_create(admin, number, encode_key("greenwood").unwrap(), price))
            .unwrap();
    }

    pub fn buy_plot(&mut self, buyer: &Keypair, plot: &Plot, max_price: u64) -> Outcome {
        let [limit, _] = compute_budget(MINT_UNITS, 0);
        self.send(&[limit, self.selda.plot_buy(&buyer.pubkey(), plot, max_price)], &[buyer])
    }

    pub fn metadata(&self, mint: &Pubkey) -> Metadata {
        let mut found =
            Metadata::safe_deserialize(&self.svm.get_account(&metadata_address(mint)).unwrap().data).unwrap();
        for text in [&mut found.name, &mut found.symbol, &mut found.uri] {
            text.truncate(text.trim_end_matches('\0').len());
        }
        found
    }

    /// A mint of somebody else's, whose authority is the cashier.
    pub fn foreign_mint(&mut self, program: &Pubkey, decimals: u8) -> Pubkey {
        let (mint, cashier) = (self.newcomer(), self.cashier.pubkey());
        let create = system_instruction::create_account(&cashier, &mint.pubkey(), self.rent(82), 82, program);
        let mut initialize =
            token::initialize_mint2(&TOKEN, &mint.pubkey(), &cashier, Some(&cashier), decimals).unwrap();
        initialize.program_id = *program;
        self.send(&[create, initialize], &[&mint]).unwrap();
        mint.pubkey()
    }

    /// Mints a [`Game::foreign_mint`] into a wallet's associated account.
    pub fn give_foreign(&mut self, wallet: &Pubkey, mint: &Pubkey, amount: u64) -> Pubkey {
        let account = self.open_associated(wallet, mint);
        self.send(&[token::mint_to(&TOKEN, mint, &account, &self.cashier.pubkey(), &[], amount).unwrap()], &[])
            .unwrap();
        account
    }

    pub fn open_associated(&mut self, wallet: &Pubkey, mint: &Pubkey) -> Pubkey {
        let create = create_associated_token_account_idempotent(&self.cashier.pubkey(), wallet, mint, &TOKEN);
        self.send(&[create], &[]).unwrap();
        token_address(wallet, mint)
    }

    /// A token account of the wallet's that is not its associated one.
    pub fn open_side_account(&mut self, wallet: &Pubkey, mint: &Pubkey) -> Pubkey {
        let (account, cashier) = (self.newcomer(), self.cashier.pubkey());
        let create = system_instruction::create_account(&cashier, &account.pubkey(), self.rent(165), 165, &TOKEN);
        let initialize = token::initialize_account3(&TOKEN, &account.pubkey(), mint, wallet).unwrap();
        self.send(&[create, initialize], &[&account]).unwrap();
        account.pubkey()
    }

    /// A plain token transfer out of the wallet's associated account.
    pub fn transfer(&mut self, from: &Keypair, mint: &Pubkey, to: &Pubkey, amount: u64) -> Outcome {
        self.act(from, |_, me| token::transfer(&TOKEN, &token_address(me, mint), to, me, &[], amount).unwrap())
    }

    pub fn close_associated(&mut self, wallet: &Keypair, mint: &Pubkey) -> Outcome {
        self.act(wallet, |_, me| token::close_account(&TOKEN, &token_address(me, mint), me, me, &[]).unwrap())
    }

    /// Gives the wallet's associated account to a stranger, as a drainer's transaction does.
    pub fn reassign_associated(&mut self, wallet: &Keypair, mint: &Pubkey) {
        let (me, thief) = (wallet.pubkey(), self.newcomer().pubkey());
        let change = token::set_authority(
            &TOKEN,
            &token_address(&me, mint),
            Some(&thief),
            AuthorityType::AccountOwner,
            &me,
            &[],
        );
        self.send(&[change.unwrap()], &[wallet]).unwrap();
    }

    pub fn burn_by_token_program(&mut self, wallet: &Keypair, mint: &Pubkey) -> Outcome {
        self.act(wallet, |_, me| token::burn(&TOKEN, &token_address(me, mint), mint, me, &[], 1).unwrap())
    }

    pub fn burn_by_metaplex(&mut self, wallet: &Keypair, mint: &Pubkey) -> Outcome {
        self.act(wallet, |selda, me| {
            mpl_token_metadata::instructions::BurnV1Builder::new()
                .authority(*me)
                .collection_metadata(Some(metadata_address(&selda.addresses.collection)))
                .metadata(metadata_address(mint))
                .edition(Some(edition_address(mint)))
                .mint(*mint)
                .token(token_address(me, mint))
                .amount(1)
                .instruction()
        })
    }
}
