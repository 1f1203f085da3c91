//! A plot of land and the home on it.
use super::unless_zero;
use crate::text::{decode_key, MAX_NAME};
use anchor_lang::prelude::*;

#[account(discriminator = 6)]
#[derive(InitSpace, Debug, PartialEq, Eq)]
pub struct Plot {
    pub version: u8,
    /// The mint of its latest deed; zeros until it is first sold.
    pub deed: Pubkey,
    pub rent_payer: Pubkey,
    pub area: [u8; 24],
    pub number: u32,
    /// What the treasury asks for it.
    pub price: u64,
    pub deeds_issued: u32,
    pub spare: [u8; 32],
    pub home: Home,
}

#[derive(AnchorSerialize, AnchorDeserialize, InitSpace, Clone, Debug, Default, PartialEq, Eq)]
pub struct Home {
    /// From 1 to 3; 0 while nothing is built.
    pub tier: u8,
    pub colors: Colors,
    #[max_len(MAX_NAME)]
    pub name: String,
}

/// Each is red, green, blue.
#[derive(AnchorSerialize, AnchorDeserialize, InitSpace, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Colors {
    pub primary: [u8; 3],
    pub accent: [u8; 3],
}

impl Plot {
    pub fn area(&self) -> &str {
        decode_key(&self.area)
    }

    pub fn deed(&self) -> Option<Pubkey> {
        unless_zero(self.deed)
    }
}

impl Home {
    pub fn is_built(&self) -> bool {
        self.tier > 0
    }

    /// The cost of going from the present tier up to `tier`; none if that is no step up.
    pub fn cost_to(&self, tier: u8, home_costs: &[u64; 3]) -> Option<u64> {
        let steps = home_costs.get(usize::from(self.tier)..usize::from(tier)).filter(|steps| !steps.is_empty())?;
        steps.iter().try_fold(0u64, |sum, &cost| sum.checked_add(cost))
    }
}
