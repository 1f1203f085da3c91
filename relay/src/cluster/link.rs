//! Carries letters through Valkey's channels, and notices which nodes have come and gone.
//!
//! Valkey loses a message only with a connection. So a node whose connection breaks forgets every peer and comes back
//! under a new link; its peers forget it in turn, and both sides tell each other everything afresh.

use std::{collections::HashMap, sync::Arc, time::Duration};

use anyhow::{Context, Result, bail};
use futures_util::StreamExt;
use redis::{
    AsyncConnectionConfig, Client, IntoConnectionInfo,
    aio::{MultiplexedConnection, PubSubStream},
    io::tcp::TcpSettings,
};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use tokio::time::{sleep, timeout};
use uuid::Uuid;

use super::{Letter, Node, Outbox, inbox, letter};
use crate::Relay;

const BEAT: Duration = Duration::from_secs(1);
/// A peer's silence is counted in our own beats as Valkey returns them, so a node that was stalled blames nobody.
const SILENT_BEATS: u32 = 5;
const VALKEY_PATIENCE: Duration = Duration::from_secs(5);
const RETRY: Duration = Duration::from_millis(250);
const BATCH: usize = 4096;

#[derive(Serialize, Deserialize)]
struct Parcel(Node, u64, Vec<Letter>);

struct Peer {
    link: u64,
    /// `None` once it is gone.
    silence: Option<u32>,
}

pub struct Link {
    relay: Arc<Relay>,
    valkey: Client,
    /// The channel of all nodes. Each node's own has its number at the end.
    channel: String,
}

/// The error leaves the URL out, as it may hold a password.
pub fn valkey(url: &str) -> Result<Client> {
    let info = url.into_connection_info().ok().context("give redis://:PASSWORD@HOST:PORT, or rediss:// for TLS")?;
    Ok(Client::open(info.set_tcp_settings(TcpSettings::default().set_nodelay(true)))?)
}

impl Link {
    pub async fn new(relay: Arc<Relay>, url: &str) -> Result<Self> {
        let world: Uuid = sqlx::query_scalar("select id from world").fetch_one(&relay.db).await?;
        // Letters name an area by its place in the content, and another version may write them otherwise.
        let areas: Vec<_> = relay.content.areas.iter().map(|area| &area.info.key).collect();
        let dialect = Sha256::digest(format!("{} {areas:?}", env!("CARGO_PKG_VERSION")));
        Ok(Self { relay, valkey: valkey(url)?, channel: format!("selda:{world}:{dialect:.8x}") })
    }

    /// Returns once it has sent a `Goodbye`.
    pub async fn run(self, mut outbox: Outbox) {
        let mut last_error = String::new();
        while let Err(error) = self.keep(&mut outbox, &mut last_error).await {
            let error = format!("{error:#}");
            if error != last_error {
                tracing::warn!("cut off from the other nodes: {error}");
            }
            last_error = error;
            self.relay.cluster.nodes().into_iter().skip(1).for_each(|peer| inbox::part(&self.relay, peer));
            if self.relay.stopping.is_cancelled() {
                return;
            }
            sleep(RETRY).await;
        }
    }

    async fn keep(&self, outbox: &mut Outbox, last_error: &mut String) -> Result<()> {
        let cluster = &self.relay.cluster;
        let connect = async {
            let mut listener = self.valkey.get_async_pubsub().await?;
            listener.subscribe(&[self.channel(None), self.channel(Some(cluster.node))]).await?;
            let config = AsyncConnectionConfig::new().set_connection_timeout(None).set_response_timeout(None);
            anyhow::Ok((listener, self.valkey.get_multiplexed_async_connection_with_config(&config).await?))
        };
        let (listener, sender) = timeout(VALKEY_PATIENCE, connect).await.context("Valkey does not answer")??;
        while outbox.try_recv().is_ok() {}
        last_error.clear();
        let link = rand::random();
        let beats = async {
            loop {
                cluster.post(None, cluster.beat());
                sleep(BEAT).await;
            }
        };
        tokio::select! {
            biased;
            () = cluster.overflowed.notified() => bail!("Valkey takes letters too slowly"),
            never = beats => never,
            sent = self.send(link, outbox, sender) => sent,
            heard = self.listen(link, listener.into_on_message()) => heard,
        }
    }

    fn channel(&self, node: Option<Node>) -> String {
        node.map_or_else(|| self.channel.clone(), |node| format!("{}:{node}", self.channel))
    }

    async fn send(&self, link: u64, outbox: &mut Outbox, mut sender: MultiplexedConnection) -> Result<()> {
        let mut posted = vec![];
        loop {
            outbox.recv_many(&mut posted, BATCH).await;
            let is_last = posted.iter().any(|(_, letter)| matches!(letter, Letter::Goodbye));
            let mut commands = redis::pipe();
            for (to, letters) in bundle(posted.drain(..)) {
                commands.publish(self.channel(to), letter::encode(&Parcel(self.relay.cluster.node, link, letters)));
            }
            commands.exec_async(&mut sender).await?;
            if is_last {
                return Ok(());
            }
        }
    }

    async fn listen(&self, own_link: u64, mut messages: PubSubStream) -> Result<()> {
        let (relay, own) = (&self.relay, self.relay.cluster.node);
        let mut peers: HashMap<Node, Peer> = HashMap::new();
        let part = |peers: &mut HashMap<Node, Peer>, node, link| {
            if peers.get_mut(&node).is_some_and(|peer| peer.link == link && peer.silence.take().is_some()) {
                inbox::part(relay, node);
            }
        };
        loop {
            let message = timeout(VALKEY_PATIENCE, messages.next()).await.context("Valkey is silent")?;
            let message = message.context("Valkey has closed the connection")?;
            let Parcel(from, link, letters) = rmp_serde::from_slice(message.get_payload_bytes())?;
            if from != own {
                match peers.get(&from).map(|peer| (peer.link, peer.silence)) {
                    Some((known, None)) if known == link => continue,
                    Some((known, _)) if known == link => {}
                    known => {
                        known.into_iter().for_each(|(old_link, _)| part(&mut peers, from, old_link));
                        inbox::meet(relay, from);
                    }
                }
                peers.insert(from, Peer { link, silence: Some(0) });
            }
            for letter in letters {
                match letter {
                    Letter::Gone(_, link) if link == own_link => bail!("they found this node silent"),
                    Letter::Gone(node, link) => part(&mut peers, node, link),
                    Letter::Goodbye => part(&mut peers, from, link),
                    Letter::Beat(_) if from == own => self.count_silence(&mut peers),
                    _ if from == own => {}
                    letter => inbox::read(relay, from, letter).await,
                }
            }
        }
    }

    fn count_silence(&self, peers: &mut HashMap<Node, Peer>) {
        for (&node, Peer { link, silence }) in peers {
            *silence = silence.map(|beats| beats + 1);
            if *silence == Some(SILENT_BEATS) {
                self.relay.cluster.post(None, Letter::Gone(node, *link));
            }
        }
    }
}

/// Joins letters into few parcels. None passes a letter that the same node is to read before it.
fn bundle<T>(posted: impl Iterator<Item = (Option<Node>, T)>) -> Vec<(Option<Node>, Vec<T>)> {
    let mut parcels: Vec<(Option<Node>, Vec<T>)> = vec![];
    for (to, letter) in posted {
        let last_read = parcels.iter_mut().rev().find(|(other, _)| to.is_none() || other.is_none() || *other == to);
        match last_read.filter(|(other, _)| *other == to) {
            Some((_, letters)) => letters.push(letter),
            None => parcels.push((to, vec![letter])),
        }
    }
    parcels
}

#[cfg(test)]
mod tests {
    use super::bundle;

    #[test]
    fn bundling_keeps_the_order_that_each_node_reads() {
        let (a, b, all) = (Some(1), Some(2), None);
        let parcels = bundle([a, b, a, all, all, b, a, b, all].into_iter().zip(0..));
        let expected =
            [(a, vec![0, 2]), (b, vec![1]), (all, vec![3, 4]), (b, vec![5, 7]), (a, vec![6]), (all, vec![8])];
        assert_eq!(parcels, expected);
    }
}
