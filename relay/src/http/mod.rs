//! The HTTP server: its listener, its routes and what all answers share.

mod api;
mod assets;
pub mod forwarded;
mod health;
mod rpc;

use std::{
    convert::Infallible,
    io,
    net::{IpAddr, SocketAddr},
    sync::Arc,
    time::Duration,
};

use hyper::{
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use selda_protocol::Code;
use serde::Serialize;
use tokio::net::{TcpListener, TcpSocket};
use warp::{
    Filter, Rejection, Reply,
    http::{HeaderValue, StatusCode, header},
    reject,
    reply::Response,
};

use crate::{Relay, market, social::leaderboards, socket};

/// Bounds what the kernel holds for a client that has stopped reading.
const SEND_BUFFER: u32 = 128 << 10;
const POLICY: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; \
    img-src 'self' data: blob:; font-src 'self' data:; frame-ancestors 'none'; base-uri 'none'";

#[derive(Clone)]
struct Peer(IpAddr);

pub fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(true)?;
    socket.set_nodelay(true)?;
    socket.set_send_buffer_size(SEND_BUFFER)?;
    socket.bind(address)?;
    socket.listen(4096)
}

pub fn with(relay: &Arc<Relay>) -> impl Filter<Extract = (Arc<Relay>,), Error = Infallible> + Clone + use<> {
    let relay = relay.clone();
    warp::any().map(move || relay.clone())
}

pub fn peer() -> impl Filter<Extract = (IpAddr,), Error = Rejection> + Clone {
    warp::ext::get().map(|Peer(address)| address)
}

pub fn failure(status: StatusCode, message: &str) -> Response {
    warp::reply::with_status(warp::reply::json(&serde_json::json!({ "error": message })), status).into_response()
}

/// JSON, or `{"error"}` under the status that fits the refusal.
pub fn answer(outcome: anyhow::Result<impl Serialize>) -> Response {
    match outcome.map_err(crate::refusal) {
        Ok(value) => warp::reply::json(&value).into_response(),
        Err(refusal) => {
            let status = match refusal.error {
                Code::NotSignedIn => StatusCode::UNAUTHORIZED,
                Code::NotAllowed => StatusCode::FORBIDDEN,
                Code::NotFound => StatusCode::NOT_FOUND,
                Code::RateLimited => StatusCode::TOO_MANY_REQUESTS,
                Code::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
                _ => StatusCode::BAD_REQUEST,
            };
            failure(status, &refusal.message)
        }
    }
}

async fn explain(rejection: Rejection) -> Result<Response, Infallible> {
    Ok(if rejection.find::<reject::PayloadTooLarge>().is_some() {
        failure(StatusCode::PAYLOAD_TOO_LARGE, "The body is too large.")
    } else if rejection.find::<reject::LengthRequired>().is_some() {
        failure(StatusCode::LENGTH_REQUIRED, "The request needs a Content-Length.")
    } else {
        failure(StatusCode::NOT_FOUND, "There is nothing here for that request.")
    })
}

fn harden(reply: impl Reply) -> Response {
    let mut response = reply.into_response();
    response.headers_mut().insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
    response.headers_mut().insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

pub async fn serve(relay: Arc<Relay>, listener: TcpListener) {
    let routes = [
        socket::route(&relay).boxed(),
        api::routes(&relay),
        crate::admin::routes::routes(&relay),
        crate::vitals::route(&relay),
        health::routes(&relay),
        market::routes::routes(&relay),
        crate::vault::routes::routes(&relay),
        rpc::route(&relay),
        leaderboards::routes(&relay),
        assets::routes(&relay.config),
    ];
    let Some(routes) = routes.into_iter().reduce(|all, next| all.or(next).unify().boxed()) else { return };
    let routes = TowerToHyperService::new(warp::service(routes.recover(explain).map(harden)));
    let proxies: Arc<[_]> = relay.config.trusted_proxies.as_slice().into();
    loop {
        let (stream, address) = match listener.accept().await {
            Ok(accepted) => accepted,
            Err(error) => {
                tracing::warn!("cannot accept a connection: {error}");
                tokio::time::sleep(Duration::from_millis(100)).await;
                continue;
            }
        };
        // A proxy's connections are everyone's, and it is for the proxy to bound them.
        let is_direct = !proxies.iter().any(|proxy| proxy.contains(address.ip()));
        let place = is_direct.then(|| relay.addresses.connections.enter(address.ip(), "connections"));
        let Ok(place) = place.transpose() else { continue };
        let (routes, proxies) = (routes.clone(), proxies.clone());
        let service = service_fn(move |mut request: hyper::Request<_>| {
            let client = forwarded::client(address.ip(), request.headers(), &proxies);
            request.extensions_mut().insert(Peer(client));
            routes.call(request)
        });
        relay.spawn(async move {
            // With a timer, hyper drops a connection that takes more than 30 s over its headers.
            let connection =
                http1::Builder::new().timer(TokioTimer::new()).serve_connection(TokioIo::new(stream), service);
            let _client_went_away = connection.with_upgrades().await;
            drop(place);
        });
    }
}
