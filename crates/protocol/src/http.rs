//! The answers of the HTTP API, other than the market's and the catalog.

wire! {
    /// `GET /api/config`
    pub struct PublicConfig {
        pub cluster: String,
        pub rpc_url: String,
        pub program_id: String,
        pub selda_mint: String,
        pub collection: Option<String>,
        /// Whether `faucet` works, and so whether the development wallet is offered.
        pub faucet: bool,
        /// The Bazaar's share of a sale, in hundredths of a percent.
        pub bazaar_fee_bps: u16,
    }

    /// `GET /api/players/by-wallet/ADDRESS` answers `{ player }`.
    pub struct PlayerProfile {
        pub wallet: String,
        pub username: Option<String>,
        pub vault_score: u32,
        pub reputation: u8,
        pub faction: crate::Faction,
        pub is_online: bool,
    }
}
