//! Finds the program's events in a transaction.
use crate::events::*;
use crate::{Addresses, Error, Pubkey, Result};
use anchor_lang::event::EVENT_IX_TAG_LE;
use anchor_lang::{AnchorDeserialize, Discriminator};
use serde_json::Value;

macro_rules! events {
    ($($name:ident),* $(,)?) => {
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub enum Event {
            $($name($name),)*
        }

        impl Event {
            /// Reads the data of one of the program's calls to itself. A later release may add events, which read as
            /// none, and fields at an event's end, which are ignored.
            pub fn decode(data: &[u8]) -> Option<Self> {
                let data = data.strip_prefix(EVENT_IX_TAG_LE)?;
                $(if let Some(mut fields) = data.strip_prefix($name::DISCRIMINATOR) {
                    return $name::deserialize(&mut fields).ok().map(Self::$name);
                })*
                None
            }
        }
    };
}

events! {
    Initialized, CollectionCreated, Claimed, Deposited, PauseChanged, RelayRotated, SettingsProposed, SettingsChanged,
    BaseUriChanged, MetadataRefreshed, AdminProposed, AdminChanged, WithdrawalRequested, WithdrawalCancelled, Withdrawn,
    FeesSwept, ItemMinted, ItemBurned, Listed, ListingRepriced, Delisted, Sold, BidPlaced, BidRepriced, BidClosed,
    PlotOffered, PlotBought, HomeChanged,
}

/// The events, in order, of a `getTransaction` result in the `json` encoding. A failed transaction has none.
///
/// The program fails any event call that its event authority did not sign, and that fails the whole transaction. So such
/// a call in a successful one is genuine, at whatever depth. An answer too damaged to tell is an error, never "none".
pub fn events_of(addresses: &Addresses, transaction: &Value) -> Result<Vec<Event>> {
    let damaged = || Error::Rpc("getTransaction: the answer is incomplete".into());
    let meta = Some(&transaction["meta"]).filter(|meta| meta.is_object()).ok_or_else(damaged)?;
    if !meta["err"].is_null() || !meta["status"]["Err"].is_null() {
        return Ok(Vec::new());
    }
    let loaded = &meta["loadedAddresses"];
    let keys: Vec<&Value> =
        [&transaction["transaction"]["message"]["accountKeys"], &loaded["writable"], &loaded["readonly"]]
            .into_iter()
            .flat_map(elements)
            .collect();
    let key_at = |index: &Value| -> Result<Pubkey> {
        let key = index.as_u64().and_then(|index| keys.get(usize::try_from(index).ok()?)?.as_str());
        key.and_then(|key| key.parse().ok()).ok_or_else(damaged)
    };

    let mut events = Vec::new();
    for call in elements(&meta["innerInstructions"]).iter().flat_map(|group| elements(&group["instructions"])) {
        if key_at(&call["programIdIndex"])? != addresses.program {
            continue;
        }
        if elements(&call["accounts"]).first().map(key_at).transpose()? == Some(addresses.event_authority) {
            let data = call["data"].as_str().and_then(|data| bs58::decode(data).into_vec().ok());
            events.extend(Event::decode(&data.ok_or_else(damaged)?));
        }
    }
    Ok(events)
}

fn elements(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}
