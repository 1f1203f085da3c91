//! What the hub pays, and what may be released, as the world's hourly budget runs down.

use selda_protocol::Selda;

pub const HOUR_SECONDS: u32 = 3600;

/// The part of the hour's budget that is on offer now.
#[derive(Clone, Copy, Debug)]
pub struct Supply {
    left: u64,
    /// What is on offer as the hour begins.
    opening: u64,
}

impl Supply {
    /// `paced` hundredths of the budget are let out evenly over the hour, so that whoever comes first cannot take them.
    pub fn new(Selda(left): Selda, Selda(budget): Selda, paced: u8, seconds_gone: u32) -> Self {
        let held_back = |seconds_gone: u32| {
            let to_come = u128::from(paced.min(100)) * u128::from(HOUR_SECONDS.saturating_sub(seconds_gone));
            (u128::from(budget) * to_come / u128::from(100 * HOUR_SECONDS)) as u64
        };
        Self { left: left.saturating_sub(held_back(seconds_gone)), opening: budget - held_back(0) }
    }

    /// The full value while half of the opening supply is on offer, and from there in proportion to what is.
    pub fn price(self, Selda(value): Selda) -> Selda {
        let share = (u128::from(value) * u128::from(self.left) * 2).checked_div(self.opening.into()).unwrap_or(0);
        Selda(u64::try_from(share).map_or(value, |share| share.min(value)))
    }

    /// How much of what is waiting one player may have now: any of the better half, so that the hub's prices hold, and
    /// below that a hundredth of what is on offer, so that a busy hour delays a prize and never shuts it out.
    pub fn releasable(self) -> Selda {
        Selda(self.left.saturating_sub(self.opening / 2).max(self.left / 100))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn supply(left: u32, paced: u8, minute: u32) -> Supply {
        Supply::new(Selda::whole(left), Selda::whole(1000), paced, minute * 60)
    }

    #[test]
    fn prices_fall_once_half_the_budget_is_spent() {
        let price = |left| supply(left, 0, 0).price(Selda::whole(2)).to_string();
        assert_eq!([1000, 500, 250, 10, 0].map(price), ["2", "2", "1", "0.04", "0"]);
        assert_eq!(Supply::new(Selda::ZERO, Selda::ZERO, 0, 0).price(Selda::whole(2)), Selda::ZERO);
    }

    #[test]
    fn prices_recover_as_the_paced_part_comes_on_offer() {
        let price = |minute| supply(750, 75, minute).price(Selda::whole(2)).to_string();
        assert_eq!([0, 1, 5, 10, 59].map(price), ["0", "0.2", "1", "2", "2"]);
    }

    #[test]
    fn a_busy_hour_still_releases_a_little() {
        let released = |left| supply(left, 0, 0).releasable().to_string();
        assert_eq!([1000, 600, 500, 100, 0].map(released), ["500", "100", "5", "1", "0"]);
    }
}
