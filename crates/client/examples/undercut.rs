//! Lists an NFT just below the cheapest other listing of its kind, or at a fallback price if there is none.
//!
//! `cargo run --example undercut -- RPC_URL KEYPAIR_FILE MINT FALLBACK_IN_WHOLE_SELDA`
use selda_client::{Chain, Filter, NO_EXPIRY, PROGRAM_ID, SELDA, Signature, Signer};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

pub async fn undercut(arguments: &[String]) -> Result<Signature> {
    let [url, keypair, mint, fallback] = arguments else {
        return Err("usage: undercut RPC_URL KEYPAIR_FILE MINT FALLBACK_IN_WHOLE_SELDA".into());
    };
    let (wallet, mint) = (solana_keypair::read_keypair_file(keypair)?, mint.parse()?);
    let fallback = u64::from(fallback.parse::<u32>()?) * SELDA;

    let chain = Chain::new(url, PROGRAM_ID);
    let (selda, now) = (chain.deployment().await?, chain.now().await?);
    let nft = chain.nft(&mint).await?.ok_or("not a Selda NFT")?;

    let rivals = chain.listings(&[Filter::Kind(nft.kind)]).await?;
    let open = rivals.iter().filter(|(_, listing)| !listing.has_expired(now) && listing.reserved_for().is_none());
    let price = open.map(|(_, listing)| listing.price).min().map_or(fallback, |floor| floor - floor / 100);

    let list = selda.listing_create(&wallet.pubkey(), &mint, price, NO_EXPIRY, None);
    Ok(chain.send(&[list], &wallet).await?)
}

#[tokio::main]
async fn main() -> Result<()> {
    println!("{}", undercut(&Vec::from_iter(std::env::args().skip(1))).await?);
    Ok(())
}
