//! Routes each request to the feature that answers it.

use anyhow::{Result, bail};
use selda_protocol::{Notice, Request};
use selda_world::Intent;

use super::Client;
use crate::{
    auth, characters, chat,
    ledger::shop,
    market::{bazaar, minting},
    party::{self, instance, recruiting},
    payouts::{claims, faucet, sol},
    quests::{self, crafting},
    rooms::{Order, travel},
    social::{self, blocks, friends, reports, speech, trade},
    vault,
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
            Request::CreateParty => party::create(relay, session),
            Request::LeaveParty => party::leave(relay, session),
            Request::Kick { id } => party::kick(relay, session, id),
            Request::Promote { id } => party::promote(relay, session, id),
            Request::Follow => party::follow(relay, session).await,
            Request::Invite { name } => recruiting::invite(relay, session, &name).await,
            Request::JoinParty { party_id, token } => recruiting::join(relay, session, party_id, token).await,
            Request::Decline { party_id } => recruiting::decline(relay, session, party_id),
            Request::Link => recruiting::link(relay, session),
            Request::Unlink => recruiting::unlink(relay, session),
            Request::ListParty { goal } => recruiting::list(relay, session, goal),
            Request::UnlistParty => recruiting::unlist(relay, session),
            Request::FindParties => recruiting::find(relay, session),
            Request::Ready { ready } => instance::ready(relay, session, ready.unwrap_or(true)),
            Request::EnterInstance { area } => instance::enter(relay, session, &area).await,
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
            Request::RequestTrade { name } => trade::request(relay, session, &name).await,
            Request::AcceptTrade { id } => trade::accept(relay, session, id),
            Request::OfferTrade { id, items, selda } => {
                trade::offer(relay, session, id, items.unwrap_or_default(), selda.unwrap_or_default()).await
            }
            Request::ConfirmTrade { id, version } => trade::confirm(relay, session, id, version).await,
            Request::CancelTrade { id } => trade::cancel(relay, session, id),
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
            Request::JoinQueue => vault::join(relay, session).await,
            Request::LeaveQueue => vault::leave(relay, session),
            Request::ChallengeToDuel { name } => vault::challenge(relay, session, &name).await,
            Request::AnswerChallenge { id, accept } => vault::answer(relay, session, id, accept),
            Request::Act { room_id, action } => vault::act(relay, session, room_id, action),
            Request::RecallDuel { room_id } => vault::recall(relay, session, room_id).await,
            request => bail!("no handler for {request:?}"),
        }
    }
}
