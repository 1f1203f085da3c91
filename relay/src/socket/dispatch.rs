//! Routes each request to the feature that answers it.

use anyhow::Result;
use selda_protocol::{Notice, Request};
use selda_world::Intent;

use super::Client;
use crate::{
    auth, characters, chat,
    cluster::lead,
    ledger::shop,
    market::{bazaar, minting},
    payouts::{claims, faucet, sol},
    quests::{self, crafting},
    rooms::{Order, travel},
    social::{self, blocks, friends, reports, speech},
};

impl Client {
    pub(super) async fn dispatch(&mut self, request: Request) -> Result<()> {
        // Boxed, so that an idle socket does not hold room for the largest handler.
        let Some(intent) = Intent::of(&request)? else { return Box::pin(self.answer(request)).await };
        let session = self.session.as_ref().ok_or_else(auth::not_signed_in)?;
        Ok(session.order(Order::Intend(intent)).await?)
    }

    async fn answer(&mut self, request: Request) -> Result<()> {
        self.requests.admit("requests")?;
        if matches!(request, Request::Claim { .. } | Request::ClaimTerms | Request::MintItem { .. }) {
            self.relay.addresses.chain_requests.admit(self.address, "requests to Solana from this address")?;
        }
        match request {
            Request::Ping => self.wire.send(&Notice::Pong),
            Request::Challenge { wallet } => auth::challenge(self, &wallet)?,
            Request::Verify(proof) => auth::verify(self, proof).await?,
            Request::Guest { guest_token } => auth::guest(self, guest_token).await?,
            Request::Resume { resume_token } => auth::resume(self, resume_token).await?,
            Request::Redeem { token } => auth::redeem(self, &token).await?,
            Request::Takeover => auth::take_over(self).await?,
            request => self.answer_player(request).await?,
        }
        Ok(())
    }

    async fn answer_player(&self, request: Request) -> Result<()> {
        let (relay, session) = (&self.relay, self.session.as_ref().ok_or_else(auth::not_signed_in)?);
        let _turn = session.turn.lock().await;
        if !session.is_on(&self.wire) {
            return Ok(());
        }
        match request {
            Request::Logout => auth::log_out(relay, session).await,
            Request::Handover => auth::handover::offer(relay, session).await,
            Request::UpdateCharacter(edit) => characters::edit::save(relay, session, edit).await,
            Request::SelectCharacter { id } => travel::select(relay, session, id).await,
            Request::Travel { area } => travel::to_area(relay, session, &area).await,
            Request::EnterHome { plot } => travel::into_home(relay, session, plot).await,
            Request::State => Ok(session.order(Order::Snapshot).await?),
            Request::Chat { scope, text } => chat::say(relay, session, scope, &text).await,
            Request::Whisper { name, text } => speech::whisper(relay, session, &name, &text).await,
            Request::Emote { emote, text } => speech::emote(relay, session, emote, text).await,
            Request::ListFriends => social::list(relay, session.player.id).await,
            Request::RequestFriend { name } => friends::request(relay, session, &name).await,
            Request::AcceptFriend { name } => friends::accept(relay, session, &name).await,
            Request::DeclineFriend { name } | Request::RemoveFriend { name } => {
                friends::remove(relay, session, &name).await
            }
            Request::Block { name } => blocks::block(relay, session, &name).await,
            Request::Unblock { name } => blocks::unblock(relay, session, &name).await,
            Request::Report { name, offence, note } => reports::file(relay, session, &name, offence, note).await,
            Request::Equip { item } => characters::equipment::equip(relay, session, &item).await,
            Request::Unequip { slot } => characters::equipment::unequip(relay, session, slot).await,
            Request::UseItem { item } => characters::equipment::consume(relay, session, &item).await,
            Request::Talk { npc } => quests::talk(relay, session, &npc).await,
            Request::AcceptQuest { quest } => quests::accept(relay, session, &quest).await,
            Request::CompleteQuest { quest } => quests::complete(relay, session, &quest).await,
            Request::AbandonQuest { quest } => quests::abandon(relay, session, &quest).await,
            Request::Craft { item, quantity } => crafting::craft(relay, session, &item, quantity).await,
            Request::MintItem { item } => minting::issue_voucher(relay, session, &item).await,
            Request::Prices => shop::prices(relay, session).await,
            Request::Sell { item, quantity, minimum } => shop::sell(relay, session, &item, quantity, minimum).await,
            Request::Buy { item, quantity } => shop::buy(relay, session, &item, quantity).await,
            Request::Claim { key, amount, delivery } => claims::claim(relay, session, &key, amount, delivery).await,
            Request::ClaimTerms => claims::terms(relay, session).await,
            Request::BuySol { key, sol } => sol::buy(relay, session, &key, sol).await,
            Request::Faucet => faucet::request(relay, session).await,
            Request::List { item, quantity, price } => bazaar::list(relay, session, &item, quantity, price).await,
            Request::BuyListing { id, quantity } => bazaar::buy(relay, session, id, quantity).await,
            Request::CancelListing { id } => bazaar::cancel(relay, session, id).await,
            request => lead::ask(relay, session, request).await,
        }
    }
}
