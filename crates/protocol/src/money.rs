//! Balances, claims and the hub's prices.

use crate::{Selda, Sol};

wire! {
    pub struct Balance {
        /// What can be spent or, by a wallet, claimed.
        pub balance: Selda,
        /// A guest's earnings, which join the balance as the emission budgets allow.
        pub waiting: Selda,
    }

    #[derive(Copy)]
    pub enum Delivery { Relay, Player }

    #[derive(Copy)]
    pub enum PayoutStatus {
        /// Debited, and the relay is delivering it.
        Pending,
        /// Debited, and it is for the player to send `transaction`.
        Voucher,
        Confirmed,
        /// Debited, and waiting for an operator's review.
        Held,
        /// Debited, and refused at that review.
        Forfeited,
    }

    pub struct Claim {
        pub key: String,
        pub status: PayoutStatus,
        /// Taken from the ledger. The wallet receives this less `fee`.
        pub amount: Selda,
        /// For the rent of accounts that the relay creates.
        pub fee: Selda,
        #[serde(skip_serializing_if = "Option::is_none", default)]
        #[cfg_attr(feature = "typescript", ts(optional))]
        pub signature: Option<String>,
        /// Base64, for the wallet to sign as its only signer. Asking again with the same key renews it.
        #[serde(skip_serializing_if = "Option::is_none", default)]
        #[cfg_attr(feature = "typescript", ts(optional))]
        pub transaction: Option<String>,
        /// Why it waits, if it does.
        #[serde(skip_serializing_if = "Option::is_none", default)]
        #[cfg_attr(feature = "typescript", ts(optional))]
        pub reason: Option<String>,
    }

    pub struct ClaimTerms {
        pub minimum: Selda,
        /// What the next claim would be charged for rent.
        pub fee: Selda,
        /// What is left of today's earning budget.
        pub budget_left: Selda,
        /// The price of one SOL in ledger SELDA.
        pub sol_price: Selda,
        /// How much more SOL this wallet may buy today.
        pub sol_left: Sol,
        /// The latest claims, newest first.
        pub claims: Vec<Claim>,
    }

    pub struct SolPurchase {
        pub key: String,
        pub status: PayoutStatus,
        pub sol: Sol,
        pub cost: Selda,
        pub signature: Option<String>,
    }

    pub struct Price {
        pub item: String,
        pub price: Selda,
    }

    pub struct Prices {
        /// What the hub pays for one, now.
        pub pays: Vec<Price>,
        /// What the hub charges for one.
        pub charges: Vec<Price>,
        pub budget_left: Selda,
    }

    pub struct Receipt {
        pub item: String,
        pub quantity: u32,
        pub amount: Selda,
    }
}
