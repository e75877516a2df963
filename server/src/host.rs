//! What every connection shares.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use crate::config::Config;
use crate::transport::{Farewell, Peer, Transport};

/// The addresses that were really bound.
#[derive(Clone, Copy, Debug)]
pub struct Bound {
    /// Plain telnet.
    pub telnet: SocketAddr,
    /// HTTP and websockets.
    pub web: SocketAddr,
    /// Telnet over TLS.
    pub tls: Option<SocketAddr>,
}

/// One running Library.
pub struct Host {
    /// The host's settings.
    pub config: Config,
    /// Where it listens.
    pub bound: Bound,
    /// When it started, in Unix seconds.
    pub started: u64,
}

impl Host {
    /// Plays one connection from its greeting to its close.
    pub async fn serve(self: Arc<Self>, mut transport: impl Transport, _peer: Peer) {
        transport.close(Farewell::Shutdown).await;
    }

    /// Who an HTTP request is from, given its socket's address and its `X-Forwarded-*` headers.
    pub fn web_peer(&self, socket: IpAddr, _headers: &axum::http::HeaderMap) -> Peer {
        Peer { address: socket, encrypted: false }
    }
}
