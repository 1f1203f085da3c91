//! A WebSocket from its handshake to its close.

mod connection;
mod dispatch;
mod wire;

use std::{net::IpAddr, sync::Arc};

use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use selda_protocol::BINARY_SUBPROTOCOL;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::handshake::derive_accept_key;
use warp::{
    Filter, Rejection, Reply,
    http::{HeaderMap, HeaderValue, StatusCode, header},
    reply::Response,
};

pub use self::{
    connection::Client,
    wire::{Frame, Wire},
};
use crate::{
    Relay,
    http::{failure, peer, with},
};

/// warp only checks the handshake. Its own WebSocket clears a 128 KiB buffer at every read.
pub fn route(relay: &Arc<Relay>) -> impl Filter<Extract = (Response,), Error = Rejection> + Clone + use<> {
    warp::path!("ws")
        .and(warp::ext::get::<OnUpgrade>())
        .and(warp::ws())
        .and(warp::header::headers_cloned())
        .and(peer())
        .and(with(relay))
        .map(|upgrade, _: warp::ws::Ws, headers, address, relay| accept(relay, upgrade, &headers, address))
}

fn accept(relay: Arc<Relay>, upgrade: OnUpgrade, headers: &HeaderMap, address: IpAddr) -> Response {
    let text = |name| headers.get(name).map(|value: &HeaderValue| value.to_str().unwrap_or_default());
    let Some(site) = relay.config.site(text(header::ORIGIN), text(header::HOST)) else {
        return failure(StatusCode::FORBIDDEN, "This relay does not serve that origin.");
    };
    let admitted = relay.connections.admit(address, "connections from this address");
    let place = match admitted.and_then(|()| relay.addresses.sockets.enter(address, "sockets")) {
        Ok(place) => place,
        Err(refusal) => return failure(StatusCode::TOO_MANY_REQUESTS, &refusal.message),
    };
    let offered = text(header::SEC_WEBSOCKET_PROTOCOL).unwrap_or_default();
    let is_binary = offered.split(',').any(|name| name.trim() == BINARY_SUBPROTOCOL);
    let key = derive_accept_key(text(header::SEC_WEBSOCKET_KEY).unwrap_or_default().as_bytes());

    relay.tasks.clone().spawn(async move {
        let Ok(Ok(parts)) = upgrade.await.map(|upgraded| upgraded.downcast::<TokioIo<TcpStream>>()) else { return };
        let (reader, writer) = parts.io.into_inner().into_split();
        // Copied, because the original shares hyper's whole read buffer.
        let early = parts.read_buf.to_vec();
        drop(parts.read_buf);
        Client::new(relay, Wire::new(writer, is_binary), address, site).serve(reader, early).await;
        drop(place);
    });

    let mut response =
        warp::reply::with_header(StatusCode::SWITCHING_PROTOCOLS, header::SEC_WEBSOCKET_ACCEPT, key).into_response();
    let headers = response.headers_mut();
    headers.insert(header::CONNECTION, HeaderValue::from_static("upgrade"));
    headers.insert(header::UPGRADE, HeaderValue::from_static("websocket"));
    if is_binary {
        headers.insert(header::SEC_WEBSOCKET_PROTOCOL, HeaderValue::from_static(BINARY_SUBPROTOCOL));
    }
    response
}
