//! A recovery's changes to gear, after which no piece is both in the game and an NFT.

use std::collections::HashMap;

use anyhow::Result;
use selda_client::Chain;
use selda_world::Content;
use serde::Serialize;
use uuid::Uuid;

use crate::{characters::equipment, db::Tx};

#[derive(Debug, Serialize)]
pub struct Piece {
    pub mint: String,
    pub item: String,
    pub minter: String,
}

/// Returns the pieces taken from characters, and the NFTs that had no piece.
pub async fn reconcile(tx: &mut Tx, chain: &Chain, content: &Content) -> Result<(Vec<Piece>, Vec<Piece>)> {
    let mut nfts: Vec<_> = chain.nfts(&[]).await?.into_iter().map(|(_, nft)| nft).collect();
    nfts.retain(|nft| nft.plot().is_none());
    nfts.sort_by_key(|nft| (nft.minted_at, nft.mint));
    let ids: Vec<Uuid> = nfts.iter().map(|nft| Uuid::from_bytes(nft.id)).collect();
    let sql = "select id, state in ('minting', 'minted', 'burned') from gear where id = any($1)";
    let has_voucher: HashMap<Uuid, bool> =
        sqlx::query_as(sql).bind(&ids).fetch_all(&mut **tx).await?.into_iter().collect();

    let (mut removed, mut unknown, mut owners) = (vec![], vec![], Vec::<Uuid>::new());
    for (id, nft) in ids.into_iter().zip(nfts) {
        let piece = Piece { mint: nft.mint.to_string(), item: nft.kind().into(), minter: nft.rent_payer.to_string() };
        match has_voucher.get(&id) {
            Some(true) => {}
            Some(false) => {
                let sql = "update gear set state = 'minted', mint = $2 where id = $1 returning character_id";
                owners.push(sqlx::query_scalar(sql).bind(id).bind(&piece.mint).fetch_one(&mut **tx).await?);
                removed.push((id, piece));
            }
            None => {
                // Burning a kind that no relay would have minted returns nothing.
                let slot = content.item(&piece.item).filter(|item| !item.starter).and_then(|item| item.slot);
                let (state, slot) = slot.map_or(("burned", ""), |slot| ("minted", slot.name()));
                let sql = "insert into gear (id, item_key, slot, state, mint) values ($1, $2, $3, $4, $5)";
                let query = sqlx::query(sql).bind(id).bind(&piece.item).bind(slot).bind(state).bind(&piece.mint);
                query.execute(&mut **tx).await?;
                unknown.push(piece);
            }
        }
    }
    let (ids, removed): (Vec<Uuid>, Vec<Piece>) = removed.into_iter().unzip();
    let sql = "update market_listings set status = 'cancelled' where status = 'open' and piece = any($1)";
    sqlx::query(sql).bind(ids).execute(&mut **tx).await?;
    equipment::settle(tx, &owners).await?;
    Ok((removed, unknown))
}
