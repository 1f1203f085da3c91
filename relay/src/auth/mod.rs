//! Signing in: as a wallet, as a guest, or again with a token.

pub mod handover;
pub mod players;
pub mod siws;

use std::sync::Arc;

use anyhow::{Result, bail};
use selda_protocol::{Code, Notice, Proof, Refusal, Welcome};
use uuid::Uuid;

use self::{players::Player, siws::Challenge};
use crate::{
    Relay,
    admin::sanctions::{self, Kind},
    characters,
    cluster::lead::{self, Hint},
    ledger::{self, emission},
    market::index::holders,
    rooms::travel,
    session::Session,
    social::{self, blocks},
    socket::Client,
};

/// How far a socket has come with signing in.
pub enum Gate {
    Shut,
    Challenged(Box<Challenge>),
    /// It has proved who it is, and was told that they are playing elsewhere.
    MayTakeOver(Player),
}

enum Entry {
    /// Refused while another socket is alive.
    SignIn {
        new_guest_token: Option<String>,
    },
    Takeover {
        new_guest_token: Option<String>,
    },
    Resume(String),
}

pub fn not_signed_in() -> Refusal {
    Code::NotSignedIn.because("Sign in first.")
}

fn unknown_guest() -> Refusal {
    Code::BadToken.because("That guest is unknown, or now belongs to a wallet.")
}

/// Only a guest's socket may sign in a second time, and only as a wallet.
fn admit(client: &Client, as_wallet: bool) -> Result<(), Refusal> {
    if client.session.as_ref().is_some_and(|session| !as_wallet || session.player.wallet.is_some()) {
        return Err(Code::AlreadySignedIn.because("This connection is already signed in."));
    }
    client.relay.sign_ins.admit(client.address, "sign-ins from this address")
}

pub fn challenge(client: &mut Client, wallet: &str) -> Result<()> {
    admit(client, true)?;
    let relay = &client.relay;
    let challenge =
        Challenge::new(players::parse_wallet(wallet)?, &relay.config.origins[client.site], &relay.config.cluster);
    client.wire.send(&Notice::Challenge { message: challenge.text(), input: challenge.input.clone() });
    client.gate = Gate::Challenged(Box::new(challenge));
    Ok(())
}

pub async fn verify(client: &mut Client, proof: Proof) -> Result<()> {
    let Gate::Challenged(challenge) = std::mem::replace(&mut client.gate, Gate::Shut) else {
        bail!(Code::BadChallenge.because("Ask for a challenge first. Each can be answered once."));
    };
    admit(client, true)?;
    let (wallet, relay) = (challenge.verify(&proof)?, client.relay.clone());
    let id = players::of_wallet(&relay.db, &wallet).await?;
    // A banned wallet is about to be refused, and must not take a guest with it.
    let may_adopt = sanctions::in_force(&relay.db, Kind::Ban, &[id]).await?.is_empty();
    if let Some(guest) = client.session.as_ref().filter(|_| may_adopt) {
        adopt(client, guest.player.id, id).await?;
        client.session = None;
    }
    if let Some(token) = proof.guest_token.filter(|_| may_adopt)
        && let Some(guest) = players::guest(&relay.db, &token).await?
    {
        adopt(client, guest, id).await?;
    }
    enter(client, Player { id, wallet: Some(wallet) }, Entry::SignIn { new_guest_token: None }).await
}

/// Ends the guest's session first, so that nothing it has earned is still on its way.
async fn adopt(client: &Client, guest: Uuid, adopter: Uuid) -> Result<()> {
    let relay = &client.relay;
    let (session, _turn) = relay.sessions.open(Player { id: guest, wallet: None }).await;
    let adopted = async {
        session.claim(relay).await?;
        lead::withdraw(relay, guest).await?;
        travel::step_out(&session, true).await?;
        relay.scribe.flush().await?;
        players::adopt(&relay.db, &relay.content, guest, adopter).await
    };
    let blockers = adopted.await.inspect_err(|_| session.abandon(relay))?;
    session.dismiss_unless(&client.wire);
    session.end(relay).await;
    for blocker in blockers {
        if let Err(error) = blocks::reload(relay, blocker).await {
            tracing::warn!("cannot pass a block on to a wallet: {error:#}");
        }
    }
    Ok(())
}

pub async fn guest(client: &mut Client, token: Option<String>) -> Result<()> {
    admit(client, false)?;
    let db = &client.relay.db;
    let (id, new_guest_token) = match token {
        Some(token) => (players::guest(db, &token).await?.ok_or_else(unknown_guest)?, None),
        None => {
            client.relay.addresses.guests.admit(client.address, "new guests from this address")?;
            players::new_guest(db).await.map(|(id, token)| (id, Some(token)))?
        }
    };
    enter(client, Player { id, wallet: None }, Entry::SignIn { new_guest_token }).await
}

pub async fn redeem(client: &mut Client, token: &str) -> Result<()> {
    admit(client, false)?;
    let (id, guest_token) = handover::redeem(&client.relay.db, token).await?;
    enter(client, Player { id, wallet: None }, Entry::Takeover { new_guest_token: Some(guest_token) }).await
}

pub async fn resume(client: &mut Client, token: String) -> Result<()> {
    admit(client, false)?;
    let player = players::resumed(&client.relay.db, &token).await?;
    let player = player.ok_or_else(|| Code::BadToken.because("That session is over. Sign in again."))?;
    enter(client, player, Entry::Resume(token)).await
}

pub async fn take_over(client: &mut Client) -> Result<()> {
    admit(client, false)?;
    let Gate::MayTakeOver(player) = std::mem::replace(&mut client.gate, Gate::Shut) else { bail!(not_signed_in()) };
    enter(client, player, Entry::Takeover { new_guest_token: None }).await
}

async fn enter(client: &mut Client, player: Player, entry: Entry) -> Result<()> {
    let relay = client.relay.clone();
    if let Some(wallet) = player.wallet.filter(|_| !matches!(entry, Entry::Resume(_))) {
        holders::greet(&relay, wallet).await;
    }
    let (session, _turn) = relay.sessions.open(player).await;
    let signed = matches!(entry, Entry::SignIn { .. });
    sanctions::admit(&relay, &session, signed).await.inspect_err(|_| session.abandon(&relay))?;
    if signed && session.is_online() {
        client.gate = Gate::MayTakeOver(player);
        bail!(
            Code::AlreadyLoggedIn
                .because("You are playing in another window. Send auth:takeover to play here instead.")
        );
    }
    let welcome = async {
        session.claim(&relay).await?;
        social::prepare(&relay, player.id, &client.wire).await?;
        welcome(&relay, &session, entry).await
    };
    let welcome = welcome.await.inspect_err(|_| session.abandon(&relay))?;
    session.dismiss_unless(&client.wire);
    let playing = welcome.playing.is_some();
    relay.metrics.sign_ins.inc();
    client.wire.send(&Notice::Welcome(welcome));
    session.attach(&client.wire);
    client.session = Some(session.clone());
    lead::hint(&relay, Hint::Connected(player.id));
    if playing {
        travel::mend(&relay, &session);
        travel::rejoin(&relay, &session).await?;
    }
    Ok(())
}

async fn welcome(relay: &Relay, session: &Session, entry: Entry) -> Result<Welcome> {
    let Player { id, wallet } = session.player;
    let issue =
        async || players::issue_resume_token(&relay.db, id).await?.ok_or_else(|| anyhow::Error::from(unknown_guest()));
    let (resume_token, guest_token) = match entry {
        Entry::Resume(token) => (token, None),
        Entry::Takeover { new_guest_token } => (issue().await?, new_guest_token),
        Entry::SignIn { new_guest_token } => {
            // A fresh sign-in starts at the choice of character, unless the last one is still in a fight.
            if session.avatar().is_ok() && travel::step_out(session, true).await.is_ok() {
                relay.scribe.flush().await?;
            }
            (issue().await?, new_guest_token)
        }
    };
    let balance =
        emission::release_waiting(relay, session.player, ledger::balance(&relay.db, session.player).await?).await?;
    Ok(Welcome {
        player_id: id,
        wallet: wallet.map(|wallet| wallet.to_string()),
        characters: characters::of_player(relay, id).await?,
        balance,
        resume_token,
        guest_token,
        playing: session.avatar().ok().map(|avatar| avatar.character),
    })
}

/// The seat goes at once, unless the character is in a fight.
pub async fn log_out(relay: &Arc<Relay>, session: &Session) -> Result<()> {
    players::revoke_resume_token(&relay.db, session.player.id).await?;
    let _in_a_fight = travel::step_out(session, true).await;
    if let Some(wire) = session.wire() {
        wire.close(1000, "signed out");
    }
    Ok(())
}
