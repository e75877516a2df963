//! The web port: the browser terminal's files, and the websocket that it plays over.

mod assets;
mod origin;
mod outbox;
mod socket;

use std::net::SocketAddr;
use std::sync::Arc;

use axum::Router;
use axum::body::Body;
use axum::extract::{ConnectInfo, Request, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};

use super::telnet::mudlet;
use crate::host::Host;
use outbox::Outbox;

/// The largest message. It is far above the longest line, so that a long paste is only refused.
const LARGEST_MESSAGE: usize = 64 * 1024;

/// Commands are short, and tungstenite's own default would cost each idle player 128 KiB.
const READ_BUFFER: usize = 1024;

/// The page, its files and `/ws`. Requests must carry their [`ConnectInfo`], and come straight from a [`TcpStream`].
pub fn router(host: Arc<Host>) -> Router {
    assets::prepare();
    Router::new()
        .route("/ws", get(upgrade))
        .route(mudlet::PATH, get(mudlet::serve))
        .fallback(get(assets::serve))
        .with_state(host)
}

async fn upgrade(
    State(host): State<Arc<Host>>,
    ConnectInfo(from): ConnectInfo<SocketAddr>,
    request: Request,
) -> Response {
    let Ok(response) = create_response_with_body(&request, Body::empty) else {
        let reason = "This address takes only websockets. Behind a proxy, the proxy must pass upgrades on.\n";
        return (StatusCode::BAD_REQUEST, reason).into_response();
    };
    let allowed = host.config.origins.iter().chain(&host.config.public_url).map(String::as_str);
    if !origin::is_allowed(request.headers(), allowed) {
        let reason =
            "This Library does not take players from that page. Its host can list it in `origins`.\n";
        return (StatusCode::FORBIDDEN, reason).into_response();
    }
    let peer = host.web_peer(from.ip(), request.headers());
    let upgrading = hyper::upgrade::on(request);
    tokio::spawn(async move {
        let Ok(Ok(parts)) = upgrading.await.map(|upgraded| upgraded.downcast::<TokioIo<TcpStream>>()) else {
            return;
        };
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER)
            .max_frame_size(Some(LARGEST_MESSAGE))
            .max_message_size(Some(LARGEST_MESSAGE));
        // Copied, so that hyper's much larger buffer is let go.
        let early = { parts.read_buf }.to_vec();
        let outbox = Outbox::new(parts.io.into_inner());
        let socket = WebSocketStream::from_partially_read(outbox, early, Role::Server, Some(config)).await;
        host.serve(socket::Socket::new(socket), peer).await;
    });
    response
}
