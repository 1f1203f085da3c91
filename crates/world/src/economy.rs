//! What the hub pays as the world's hourly budget runs down.

use selda_protocol::Selda;

/// The full value while half of the budget is left, and from there in proportion to what is left.
/// Early sellers can therefore slow the hour's emission, but never finish it.
pub fn hub_price(value: Selda, left: Selda, budget: Selda) -> Selda {
    let share = (u128::from(value.0) * u128::from(left.0) * 2).checked_div(budget.0.into()).unwrap_or(0);
    Selda(u64::try_from(share).map_or(value.0, |share| share.min(value.0)))
}

/// How much of what is waiting one player may have now: any of the hour's better half, so that the hub's prices hold,
/// and below that a hundredth of what is left, so that a busy hour delays a prize and never shuts it out.
pub fn releasable(left: Selda, budget: Selda) -> Selda {
    Selda(left.0.saturating_sub(budget.0 / 2).max(left.0 / 100))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prices_fall_once_half_the_budget_is_spent() {
        let price = |left| hub_price(Selda::whole(2), Selda::whole(left), Selda::whole(1000)).to_string();
        assert_eq!([1000, 500, 250, 10, 0].map(price), ["2", "2", "1", "0.04", "0"]);
        assert_eq!(hub_price(Selda::whole(2), Selda::ZERO, Selda::ZERO), Selda::ZERO);
    }

    #[test]
    fn a_busy_hour_still_releases_a_little() {
        let released = |left| releasable(Selda::whole(left), Selda::whole(1000)).to_string();
        assert_eq!([1000, 600, 500, 100, 0].map(released), ["500", "100", "5", "1", "0"]);
    }
}
