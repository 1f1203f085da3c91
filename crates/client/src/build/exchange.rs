//! Listings and bids. A listing is named by its NFT's mint, and a bid by its bidder and id.
use super::{Deployment, SYSTEM};
use crate::{ASSOCIATED_TOKEN, BidTarget, Instruction, Pubkey, TOKEN, token_address};
use selda_program::{accounts, instruction};

impl Deployment {
    /// With a `buyer`, it is a private sale.
    pub fn listing_create(
        &self,
        seller: &Pubkey,
        mint: &Pubkey,
        price: u64,
        expires_at: i64,
        buyer: Option<Pubkey>,
    ) -> Instruction {
        let at = &self.addresses;
        let accounts = accounts::ListingCreate {
            seller: *seller,
            config: at.config,
            mint: *mint,
            nft: at.nft(mint),
            held: token_address(seller, mint),
            listing: at.listing(mint),
            escrow: at.escrow(mint),
            token_program: TOKEN,
            system_program: SYSTEM,
            event_authority: at.event_authority,
            program: at.program,
        };
        self.call(accounts, instruction::ListingCreate { price, expires_at, buyer })
    }

    pub fn listing_reprice(&self, seller: &Pubkey, mint: &Pubkey, price: u64) -> Instruction {
        let at = &self.addresses;
        let accounts = accounts::ListingReprice {
            seller: *seller,
            config: at.config,
            mint: *mint,
            listing: at.listing(mint),
            event_authority: at.event_authority,
            program: at.program,
        };
        self.call(accounts, instruction::ListingReprice { price })
    }

    /// `closer` is the seller, or anyone once the listing has expired.
    pub fn listing_close(&self, closer: &Pubkey, seller: &Pubkey, mint: &Pubkey) -> Instruction {
        let at = &self.addresses;
        let accounts = accounts::ListingClose {
            closer: *closer,
            seller: *seller,
            mint: *mint,
            listing: at.listing(mint),
            escrow: at.escrow(mint),
            received: token_address(seller, mint),
            token_program: TOKEN,
            associated_token_program: ASSOCIATED_TOKEN,
            system_program: SYSTEM,
            event_authority: at.event_authority,
            program: at.program,
        };
        self.call(accounts, instruction::ListingClose {})
    }

    pub fn listing_buy(&self, buyer: &Pubkey, seller: &Pubkey, mint: &Pubkey, max_price: u64) -> Instruction {
        let at = &self.addresses;
        let accounts = accounts::ListingBuy {
            buyer: *buyer,
            seller: *seller,
            config: at.config,
            mint: *mint,
            listing: at.listing(mint),
            escrow: at.escrow(mint),
            received: token_address(buyer, mint),
            selda_mint: self.selda_mint,
            purse: self.purse(buyer),
            proceeds: self.purse(seller),
            fees: at.fees,
            token_program: TOKEN,
            associated_token_program: ASSOCIATED_TOKEN,
            system_program: SYSTEM,
            event_authority: at.event_authority,
            program: at.program,
        };
        self.call(accounts, instruction::ListingBuy { max_price })
    }

    /// `id` is any number that none of the bidder's open bids has.
    pub fn bid_create(&self, bidder: &Pubkey, id: u64, target: BidTarget, price: u64, expires_at: i64) -> Instruction {
        let at = &self.addresses;
        let accounts = accounts::BidCreate {
            bidder: *bidder,
            config: at.config,
            bid: at.bid(bidder, id),
            nft: match target {
                BidTarget::Nft { mint } => Some(at.nft(&mint)),
                BidTarget::Kind { .. } => None,
            },
            selda_mint: self.selda_mint,
            purse: self.purse(bidder),
            bid_vault: at.bid_vault,
            token_program: TOKEN,
            system_program: SYSTEM,
            event_authority: at.event_authority,
            program: at.program,
        };
        self.call(accounts, instruction::BidCreate { id, target, price, expires_at })
    }

    pub fn bid_reprice(&self, bidder: &Pubkey, id: u64, price: u64) -> Instruction {
        let at = &self.addresses;
        let accounts = accounts::BidReprice {
            bidder: *bidder,
            config: at.config,
            bid: at.bid(bidder, id),
            selda_mint: self.selda_mint,
            purse: self.purse(bidder),
            bid_vault: at.bid_vault,
            token_program: TOKEN,
            associated_token_program: ASSOCIATED_TOKEN,
            system_program: SYSTEM,
            event_authority: at.event_authority,
            program: at.program,
        };
        self.call(accounts, instruction::BidReprice { price })
    }

    /// `closer` is the bidder, or anyone once the bid has expired.
    pub fn bid_close(&self, closer: &Pubkey, bidder: &Pubkey, id: u64) -> Instruction {
        let at = &self.addresses;
        let accounts = accounts::BidClose {
            closer: *closer,
            bidder: *bidder,
            config: at.config,
            bid: at.bid(bidder, id),
            selda_mint: self.selda_mint,
            purse: self.purse(bidder),
            bid_vault: at.bid_vault,
            token_program: TOKEN,
            associated_token_program: ASSOCIATED_TOKEN,
            system_program: SYSTEM,
            event_authority: at.event_authority,
            program: at.program,
        };
        self.call(accounts, instruction::BidClose {})
    }

    /// `min_proceeds` is after the fee, as [`crate::Bid::proceeds`] gives it.
    pub fn bid_accept(
        &self,
        seller: &Pubkey,
        bidder: &Pubkey,
        id: u64,
        mint: &Pubkey,
        min_proceeds: u64,
    ) -> Instruction {
        let at = &self.addresses;
        let accounts = accounts::BidAccept {
            seller: *seller,
            bidder: *bidder,
            config: at.config,
            bid: at.bid(bidder, id),
            mint: *mint,
            nft: at.nft(mint),
            held: token_address(seller, mint),
            received: token_address(bidder, mint),
            selda_mint: self.selda_mint,
            proceeds: self.purse(seller),
            bid_vault: at.bid_vault,
            fees: at.fees,
            token_program: TOKEN,
            associated_token_program: ASSOCIATED_TOKEN,
            system_program: SYSTEM,
            event_authority: at.event_authority,
            program: at.program,
        };
        self.call(accounts, instruction::BidAccept { min_proceeds })
    }

    /// Sells a listed NFT into a bid. If the bid refuses it, it stays listed.
    pub fn bid_accept_listed(
        &self,
        seller: &Pubkey,
        bidder: &Pubkey,
        id: u64,
        mint: &Pubkey,
        min_proceeds: u64,
    ) -> [Instruction; 2] {
        [self.listing_close(seller, seller, mint), self.bid_accept(seller, bidder, id, mint, min_proceeds)]
    }
}
