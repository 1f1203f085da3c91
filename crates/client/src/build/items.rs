//! Minting an item, and burning it back.
use super::{Deployment, SYSTEM};
use crate::{
    ASSOCIATED_TOKEN, Instruction, ItemVoucher, METAPLEX, Pubkey, TOKEN, edition_address, metadata_address,
    token_address,
};
use selda_program::addresses::INSTRUCTIONS;
use selda_program::{accounts, instruction};

impl Deployment {
    /// Needs [`ItemVoucher::sign`] in the same transaction.
    pub fn item_mint(&self, voucher: &ItemVoucher) -> Instruction {
        let at = &self.addresses;
        let mint = at.item(&voucher.item.id);
        let accounts = accounts::ItemMint {
            owner: voucher.wallet,
            config: at.config,
            mint,
            nft: at.nft(&mint),
            held: token_address(&voucher.wallet, &mint),
            metadata: metadata_address(&mint),
            edition: edition_address(&mint),
            collection: at.collection,
            collection_metadata: metadata_address(&at.collection),
            collection_edition: edition_address(&at.collection),
            instructions: INSTRUCTIONS,
            metadata_program: METAPLEX,
            token_program: TOKEN,
            associated_token_program: ASSOCIATED_TOKEN,
            system_program: SYSTEM,
            event_authority: at.event_authority,
            program: at.program,
        };
        self.call(accounts, instruction::ItemMint { item: voucher.item.clone(), expires_at: voucher.expires_at })
    }

    pub fn item_burn(&self, owner: &Pubkey, mint: &Pubkey) -> Instruction {
        let at = &self.addresses;
        let accounts = accounts::ItemBurn {
            owner: *owner,
            mint: *mint,
            nft: at.nft(mint),
            held: token_address(owner, mint),
            metadata: metadata_address(mint),
            edition: edition_address(mint),
            collection: at.collection,
            collection_metadata: metadata_address(&at.collection),
            metadata_program: METAPLEX,
            token_program: TOKEN,
            event_authority: at.event_authority,
            program: at.program,
        };
        self.call(accounts, instruction::ItemBurn {})
    }
}
