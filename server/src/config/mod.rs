//! A host's settings.

use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;

/// Everything that a host can set.
#[derive(Clone, Debug)]
pub struct Config {
    /// What this Library is called in MUD listings.
    pub name: String,
    /// Where players reach the web port, when a proxy stands in front of it. It has no final slash.
    pub public_url: Option<String>,
    /// Other origins whose pages may open a websocket.
    pub origins: Vec<String>,
    /// Telnet over TLS, if it is offered.
    pub tls: Option<Tls>,
}

/// Telnet over TLS.
#[derive(Clone, Debug)]
pub struct Tls {
    /// Where to listen.
    pub listen: SocketAddr,
    /// The certificate chain, as PEM.
    pub certificate: PathBuf,
    /// Its private key, as PEM.
    pub key: PathBuf,
}

impl Config {
    /// Whether forwarding headers from this address are believed.
    pub fn is_proxy(&self, _address: IpAddr) -> bool {
        false
    }
}
