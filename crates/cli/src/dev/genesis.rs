//! Brings a localnet to where the game can be played on it. With nothing to do, it sends nothing.

use anyhow::Result;
use selda_client::{
    Chain, Deployment, Pubkey, Settings, Signer,
    setup::{self, Plan, SUPPLY, Token},
};
use selda_protocol::Sol;
use selda_world::Content;
use serde_json::json;

use super::Keys;

const FLOAT: Sol = Sol::whole(10_000);
/// A tenth of the supply goes to the faucet, and the rest to the treasury.
const FAUCET_SHARE: u64 = 10;

/// Tops up one of our keys when half of its SOL is gone.
async fn fund(chain: &Chain, key: Pubkey) -> Result<()> {
    if chain.lamports(&key).await? < FLOAT.0 / 2 {
        chain.call::<String>("requestAirdrop", json!([key.to_string(), FLOAT.0])).await?;
    }
    Ok(())
}

/// `url` is where the game is served, which is also where wallets find the NFTs' pictures.
pub async fn run(chain: &Chain, keys: &Keys, content: &Content, url: &str) -> Result<Deployment> {
    for key in [keys.admin.pubkey(), keys.relay.pubkey(), keys.faucet.pubkey()] {
        fund(chain, key).await?;
    }
    let plan = Plan {
        relay: keys.relay.pubkey(),
        settings: Settings::localnet(),
        token: Token::Create { supply: SUPPLY, allocation: Some((keys.faucet.pubkey(), SUPPLY / FAUCET_SHARE)) },
        base_uri: format!("{url}/nft"),
        plots: crate::deploy::plots(content),
    };
    Ok(setup::run(chain, &keys.admin, &plan).await?)
}
