//! The web port: the browser terminal's files, and the websocket that it plays over.

mod assets;
mod origin;
mod socket;

use std::net::SocketAddr;
use std::sync::Arc;

use axum::Router;
use axum::extract::{ConnectInfo, State, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::get;

use super::telnet::mudlet;
use crate::host::Host;

/// The largest message. It is far above the longest line, so that a long paste is only refused.
const LARGEST_MESSAGE: usize = 64 * 1024;

/// Commands are short, and tungstenite's own default would cost each idle player 128 KiB.
const READ_BUFFER: usize = 1024;

/// Output that may wait for one client. A single reply is never this long.
const LARGEST_BACKLOG: usize = 16 * 1024 * 1024;

/// The page, its files and `/ws`. Requests must carry their [`ConnectInfo`].
pub fn router(host: Arc<Host>) -> Router {
    Router::new()
        .route("/ws", get(upgrade))
        .route(mudlet::PATH, get(mudlet::serve))
        .fallback(get(assets::serve))
        .with_state(host)
}

async fn upgrade(
    State(host): State<Arc<Host>>,
    ConnectInfo(from): ConnectInfo<SocketAddr>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let allowed = host.config.origins.iter().chain(&host.config.public_url).map(String::as_str);
    if !origin::is_allowed(&headers, allowed) {
        let reason =
            "This Library does not take players from that page. Its host can list it in `origins`.\n";
        return (StatusCode::FORBIDDEN, reason).into_response();
    }
    let peer = host.web_peer(from.ip(), &headers);
    upgrade
        .read_buffer_size(READ_BUFFER)
        .max_write_buffer_size(LARGEST_BACKLOG)
        .max_frame_size(LARGEST_MESSAGE)
        .max_message_size(LARGEST_MESSAGE)
        .on_upgrade(move |socket| host.serve(socket::Socket::new(socket), peer))
}
