//! A piece of gear's way onto the chain and back. From its first voucher until the chain rules on it, it is locked.

use std::{sync::Arc, time::Duration};

use anchor_lang::Space;
use anchor_spl::token::{Mint, TokenAccount};
use anyhow::{Result, bail};
use selda_client::{
    Item, ItemVoucher, MINT_UNITS, MintStatus, Nft, compute_budget, encode_key,
    events::{ItemBurned, ItemMinted},
    unsigned_base64,
};
use selda_protocol::{Code, Notice, Sol};
use uuid::Uuid;

use crate::{
    Relay,
    auth::players,
    characters::{
        self,
        inventory::{self, Choice, Fate},
    },
    db, payouts,
    rooms::travel,
    session::Session,
};

const LAPSE_CHECK: Duration = Duration::from_secs(2);
/// Metaplex's metadata and master edition, and its charge for them.
const METAPLEX_BYTES: [usize; 2] = [607, 20];
const METAPLEX_FEE: u64 = 10_000_000;

/// What minting costs the wallet.
async fn cost(relay: &Relay) -> Result<Sol> {
    let sizes = [Mint::LEN, TokenAccount::LEN, 1 + Nft::INIT_SPACE].into_iter().chain(METAPLEX_BYTES);
    let rents = futures_util::future::try_join_all(sizes.map(|bytes| relay.chain.rpc.rent(bytes))).await?;
    Ok(Sol(rents.iter().sum::<u64>() + METAPLEX_FEE + payouts::voucher_fee(relay, MINT_UNITS)))
}

pub async fn issue_voucher(relay: &Relay, session: &Session, typed: &str) -> Result<()> {
    let (wallet, character) = (session.wallet("mint")?, session.avatar()?.character);
    travel::locate(session, true).await?;
    let choice = Choice::read(&relay.db, &relay.content, character, typed).await?;
    let item = choice.item;
    if item.slot.is_none() {
        bail!(Code::NotAllowed.because(format!("{} cannot be minted; only gear can.", item.name)));
    }
    let chain = relay.chain.signing()?;
    if chain.snapshot.config.paused {
        bail!(Code::Unavailable.because("Minting is paused."));
    }
    let terms = async { Ok((cost(relay).await?, relay.chain.rpc.blockhash().await?.0)) };
    let (cost, blockhash) = relay.chain.promptly(terms).await?;
    let expires_at = chain.now() + i64::from(relay.config.economy.voucher_lifetime);

    let mut tx = db::begin_for(&relay.db, &[session.player.id]).await?;
    let id = match choice.take(&mut tx, character, 1, Fate::Minting { expires: expires_at }).await {
        Ok(pieces) => pieces[0],
        // With no free copy, it renews the voucher of one whose prompt was dismissed.
        Err(refusal) => {
            let sql = "update gear set voucher_expires = greatest(voucher_expires, $4) where id = (
                           select id from gear g where character_id = $1 and item_key = $2 and id = coalesce($3, id) and state = 'minting'
                               and not exists (select from nfts where mint = g.mint) limit 1
                       ) and state = 'minting' returning id";
            let renewed = sqlx::query_scalar(sql).bind(character).bind(&item.key).bind(choice.piece).bind(expires_at);
            renewed.fetch_optional(&mut *tx).await?.ok_or(refusal)?
        }
    };
    let mint = chain.deployment.addresses.item(id.as_bytes()).to_string();
    sqlx::query("update gear set mint = $2 where id = $1").bind(id).bind(&mint).execute(&mut *tx).await?;
    let item =
        Item { id: id.into_bytes(), kind: encode_key(&item.key)?, rarity: item.rarity as u8, name: item.name.clone() };
    tx.commit().await?;

    let voucher = ItemVoucher { wallet, item, expires_at }.instructions(&chain.deployment, &relay.config.signer);
    let budget = compute_budget(MINT_UNITS, relay.config.economy.priority_fee.into());
    let transaction = unsigned_base64(&[budget, voucher].concat(), &wallet, &blockhash)?;
    characters::show(relay, &[character]).await;
    session.send(&Notice::ItemVoucher { mint, transaction, cost, expires_at });
    Ok(())
}

/// A mint is finalized, so the piece has left the game.
pub async fn minted(relay: &Relay, item: &ItemMinted) -> Result<()> {
    let sql = "update gear set state = 'minted' where id = $1 and state = 'minting' returning character_id";
    let owners: Vec<Uuid> = sqlx::query_scalar(sql).bind(Uuid::from_bytes(item.id)).fetch_all(&relay.db).await?;
    characters::show(relay, &owners).await;
    Ok(())
}

/// A burn is finalized, so the burner gets the piece, under a new id: the character in play, or else their first.
pub async fn burned(relay: &Relay, item: &ItemBurned) -> Result<()> {
    let player = players::of_wallet(&relay.db, &item.owner).await?;
    let mut tx = db::begin_for(&relay.db, &[player]).await?;
    // The mint's own transaction may have been set aside as unreadable. The new id follows from the old, so that a
    // restored database knows the piece if it has been minted again.
    let sql = "with burned as (update gear set state = 'burned' where id = $1 and state in ('minting', 'minted') returning item_key, slot)
               insert into parcels (player_id, item_key, slot, piece) select $2, item_key, slot, md5($1::text)::uuid from burned";
    sqlx::query(sql).bind(Uuid::from_bytes(item.id)).bind(player).execute(&mut *tx).await?;
    let playing = relay.sessions.get(player).and_then(|session| session.avatar().ok()).map(|avatar| avatar.character);
    let character = playing.or(characters::first_of(&mut tx, player).await?);
    if let Some(character) = character {
        inventory::deliver_parcels(&mut tx, player, character).await?;
    }
    tx.commit().await?;
    characters::show(relay, character.as_slice()).await;
    Ok(())
}

/// Unlocks pieces whose vouchers the chain can no longer take.
pub async fn return_lapsed(relay: Arc<Relay>) {
    loop {
        tokio::time::sleep(LAPSE_CHECK).await;
        if let Err(error) = return_lapsed_now(&relay).await {
            tracing::warn!("cannot check for lapsed vouchers: {error:#}");
        }
    }
}

async fn return_lapsed_now(relay: &Relay) -> Result<()> {
    // On another chain, or behind this one, an absent NFT would prove nothing.
    let Ok(chain) = relay.chain.signing() else { return Ok(()) };
    let sql = "select id, voucher_expires from gear where state = 'minting' and voucher_expires <= $1 order by voucher_expires limit 20";
    for (id, expires) in sqlx::query_as::<_, (Uuid, i64)>(sql).bind(chain.now()).fetch_all(&relay.db).await? {
        if relay.chain.rpc.mint_status(id.as_bytes(), expires).await? == MintStatus::Lapsed {
            // A voucher renewed meanwhile has moved the expiry.
            let sql = "update gear set state = 'carried' where id = $1 and state = 'minting' and voucher_expires = $2 returning character_id";
            let owners: Vec<Uuid> = sqlx::query_scalar(sql).bind(id).bind(expires).fetch_all(&relay.db).await?;
            characters::show(relay, &owners).await;
        }
    }
    Ok(())
}
