//! What the hub pays as the world's hourly budget runs down.

use selda_protocol::Selda;

/// The full value while half of the budget is left, and from there in proportion to what is left.
/// Early sellers can therefore slow the hour's emission, but never finish it.
pub fn hub_price(value: Selda, left: Selda, budget: Selda) -> Selda {
    let share = (u128::from(value.0) * u128::from(left.0) * 2).checked_div(budget.0.into()).unwrap_or(0);
    Selda(u64::try_from(share).map_or(value.0, |share| share.min(value.0)))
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
}
