//! Who is an admin, and their sign-in. Challenges and sessions are in the database, so any node can take the next step.

use anyhow::{Result, bail};
use chrono::{DateTime, Utc};
use selda_client::Pubkey;
use selda_protocol::{AdminSession, Code, Notice, Proof, SignInInput};
use serde_json::json;
use sqlx::{PgPool, types::Json};

use super::{Done, Warrant};
use crate::{
    Relay,
    auth::{
        players::{hash, new_token},
        siws::{self, Challenge},
    },
    parse_wallet,
};

const STATEMENT: &str = "Sign in as an ADMIN of Selda. This costs nothing and sends no transaction.";

pub enum Admins {
    /// By the settings of a served world.
    Listed(Vec<Pubkey>),
    /// By `selda admin appoint`, for `selda dev`.
    Appointed,
}

pub async fn appoint(db: &PgPool, warrant: &Warrant, wallet: &Pubkey) -> Result<Done> {
    let mut tx = db.begin().await?;
    let query = sqlx::query("insert into appointed_admins values ($1) on conflict do nothing");
    query.bind(wallet.to_string()).execute(&mut *tx).await?;
    warrant.commit(tx, "appoint", format!("{wallet} is an admin."), json!({ "wallet": wallet.to_string() })).await
}

pub async fn dismiss(db: &PgPool, warrant: &Warrant, wallet: &Pubkey) -> Result<Done> {
    let mut tx = db.begin().await?;
    let query = sqlx::query("delete from appointed_admins where wallet = $1").bind(wallet.to_string());
    if query.execute(&mut *tx).await?.rows_affected() == 0 {
        bail!(Code::NotFound.because(format!("{wallet} is not an admin.")));
    }
    let what = format!("{wallet} is no longer an admin.");
    warrant.commit(tx, "dismiss", what, json!({ "wallet": wallet.to_string() })).await
}

async fn require_admin(relay: &Relay, wallet: &Pubkey) -> Result<()> {
    let (is_admin, remedy) = match &relay.config.admins {
        Admins::Listed(wallets) => (wallets.contains(wallet), String::new()),
        Admins::Appointed => {
            let query = sqlx::query_scalar("select exists (select from appointed_admins where wallet = $1)");
            let remedy = format!(" Whoever runs this world can make it one: selda admin appoint {wallet}");
            (query.bind(wallet.to_string()).fetch_one(&relay.db).await?, remedy)
        }
    };
    if !is_admin {
        bail!(Code::NotAllowed.because(format!("That wallet is not an admin.{remedy}")));
    }
    Ok(())
}

/// Any wallet is given one, so asking does not show who the admins are.
pub(super) async fn challenge(relay: &Relay, site: usize, wallet: &str) -> Result<Notice> {
    let mut challenge = Challenge::new(parse_wallet(wallet)?, &relay.config.origins[site], &relay.config.cluster);
    challenge.input.statement = STATEMENT.into();
    let message = challenge.text();
    let sql = "with lapsed as (delete from admin_challenges where expires_at < now())
               insert into admin_challenges values ($1, $2, now() + make_interval(secs => $3))";
    let query = sqlx::query(sql).bind(hash(&message)).bind(Json(&challenge.input));
    query.bind(siws::LIFETIME.as_secs_f64()).execute(&relay.db).await?;
    Ok(Notice::Challenge { message, input: challenge.input })
}

/// A challenge is spent by its first answer, right or wrong.
pub(super) async fn sign_in(relay: &Relay, proof: &Proof) -> Result<AdminSession> {
    let query =
        sqlx::query_scalar("delete from admin_challenges where message = $1 and expires_at > now() returning input");
    let input: Option<Json<SignInInput>> = query.bind(hash(&proof.message)).fetch_optional(&relay.db).await?;
    let Some(Json(input)) = input else {
        bail!(Code::BadChallenge.because("That challenge has been answered, or has expired. Ask for another."));
    };
    let wallet = Challenge::of(parse_wallet(&input.address)?, input).verify(proof)?;
    require_admin(relay, &wallet).await?;
    let token = new_token();
    let sql = "with lapsed as (delete from admin_sessions where expires_at < now())
               insert into admin_sessions values ($1, $2, now() + '2 hours') returning expires_at";
    let query = sqlx::query_scalar(sql).bind(hash(&token)).bind(wallet.to_string());
    let expires_at: DateTime<Utc> = query.fetch_one(&relay.db).await?;
    tracing::info!(%wallet, "an admin has signed in");
    Ok(AdminSession { token, wallet: wallet.to_string(), expires_at: expires_at.timestamp() })
}

/// The wallet of a session, if it is still an admin.
pub(super) async fn admin(relay: &Relay, token: &str) -> Result<Pubkey> {
    let query = sqlx::query_scalar("select wallet from admin_sessions where token = $1 and expires_at > now()");
    let wallet: Option<String> = query.bind(hash(token)).fetch_optional(&relay.db).await?;
    let wallet = wallet.ok_or_else(|| Code::NotSignedIn.because("Your session has ended. Sign in again."))?.parse()?;
    require_admin(relay, &wallet).await?;
    Ok(wallet)
}

pub(super) async fn sign_out(relay: &Relay, token: &str) -> Result<()> {
    sqlx::query("delete from admin_sessions where token = $1").bind(hash(token)).execute(&relay.db).await?;
    Ok(())
}
