//! Plots and homes.
use super::{Deployment, SYSTEM};
use crate::{
    ASSOCIATED_TOKEN, Colors, Instruction, METAPLEX, Plot, Pubkey, TOKEN, edition_address, metadata_address,
    token_address,
};
use selda_program::{accounts, instruction};

impl Deployment {
    pub fn plot_create(&self, admin: &Pubkey, number: u32, area: [u8; 24], price: u64) -> Instruction {
        let at = &self.addresses;
        let accounts = accounts::PlotCreate {
            admin: *admin,
            config: at.config,
            plot: at.plot(number),
            system_program: SYSTEM,
            event_authority: at.event_authority,
            program: at.program,
        };
        self.call(accounts, instruction::PlotCreate { number, area, price })
    }

    pub fn plot_update(&self, admin: &Pubkey, number: u32, area: [u8; 24], price: u64) -> Instruction {
        let at = &self.addresses;
        let accounts = accounts::PlotUpdate {
            admin: *admin,
            config: at.config,
            plot: at.plot(number),
            event_authority: at.event_authority,
            program: at.program,
        };
        self.call(accounts, instruction::PlotUpdate { area, price })
    }

    /// Mints `addresses.deed(plot.number, plot.deeds_issued)`, and needs a limit of [`crate::MINT_UNITS`].
    pub fn plot_buy(&self, buyer: &Pubkey, plot: &Plot, max_price: u64) -> Instruction {
        let (at, number, deed_index) = (&self.addresses, plot.number, plot.deeds_issued);
        let mint = at.deed(number, deed_index);
        let accounts = accounts::PlotBuy {
            buyer: *buyer,
            config: at.config,
            plot: at.plot(number),
            burned_deed: plot.deed(),
            mint,
            nft: at.nft(&mint),
            held: token_address(buyer, &mint),
            metadata: metadata_address(&mint),
            edition: edition_address(&mint),
            collection: at.collection,
            collection_metadata: metadata_address(&at.collection),
            collection_edition: edition_address(&at.collection),
            selda_mint: self.selda_mint,
            purse: self.purse(buyer),
            treasury: at.treasury,
            metadata_program: METAPLEX,
            token_program: TOKEN,
            associated_token_program: ASSOCIATED_TOKEN,
            system_program: SYSTEM,
            event_authority: at.event_authority,
            program: at.program,
        };
        self.call(accounts, instruction::PlotBuy { number, deed_index, max_price })
    }

    pub fn home_build(&self, holder: &Pubkey, plot: &Plot, name: &str, colors: Colors, max_cost: u64) -> Instruction {
        self.call(self.home_work(holder, plot), instruction::HomeBuild { name: name.into(), colors, max_cost })
    }

    pub fn home_upgrade(&self, holder: &Pubkey, plot: &Plot, tier: u8, max_cost: u64) -> Instruction {
        self.call(self.home_work(holder, plot), instruction::HomeUpgrade { tier, max_cost })
    }

    pub fn home_rename(&self, holder: &Pubkey, plot: &Plot, name: &str) -> Instruction {
        self.call(self.home_edit(holder, plot), instruction::HomeRename { name: name.into() })
    }

    pub fn home_recolor(&self, holder: &Pubkey, plot: &Plot, colors: Colors) -> Instruction {
        self.call(self.home_edit(holder, plot), instruction::HomeRecolor { colors })
    }

    fn home_work(&self, holder: &Pubkey, plot: &Plot) -> accounts::HomeWork {
        let at = &self.addresses;
        accounts::HomeWork {
            holder: *holder,
            config: at.config,
            plot: at.plot(plot.number),
            deed: plot.deed,
            held: token_address(holder, &plot.deed),
            selda_mint: self.selda_mint,
            purse: self.purse(holder),
            treasury: at.treasury,
            token_program: TOKEN,
            event_authority: at.event_authority,
            program: at.program,
        }
    }

    fn home_edit(&self, holder: &Pubkey, plot: &Plot) -> accounts::HomeEdit {
        let at = &self.addresses;
        accounts::HomeEdit {
            holder: *holder,
            config: at.config,
            plot: at.plot(plot.number),
            deed: plot.deed,
            held: token_address(holder, &plot.deed),
            event_authority: at.event_authority,
            program: at.program,
        }
    }
}
