//! Who is really behind a reverse proxy.

use std::net::{IpAddr, SocketAddr};
use std::sync::Once;

use axum::http::HeaderMap;

use crate::config::Config;
use crate::transport::Peer;

/// Each proxy appends whom it heard from, so the list is read backwards for as long as its writer is trusted.
pub fn peer(config: &Config, socket: IpAddr, headers: &HeaderMap) -> Peer {
    let backwards = |name| {
        let lines = headers.get_all(name).into_iter().rev();
        lines.flat_map(|line| line.to_str().unwrap_or_default().rsplit(',')).map(str::trim)
    };
    let mut address = socket.to_canonical();
    let encrypted = config.is_proxy(address)
        && backwards("x-forwarded-proto").next().is_some_and(|scheme| matches!(scheme, "https" | "wss"));
    if config.proxies.is_empty() && address.is_loopback() && headers.contains_key("x-forwarded-for") {
        static WARNED: Once = Once::new();
        WARNED.call_once(|| tracing::warn!(%address, "a proxy is not in `proxies`, so all its browsers share one address's limits"));
    }
    for hop in backwards("x-forwarded-for") {
        match hop.parse().or_else(|_| hop.parse().map(|with_port: SocketAddr| with_port.ip())) {
            Ok(earlier) if config.is_proxy(address) => address = earlier.to_canonical(),
            _ => break,
        }
    }
    Peer { address, encrypted }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_configured_proxy_wrote_is_believed() {
        let config = Config { proxies: vec!["10.0.0.0/8".parse().unwrap()], ..Config::default() };
        for (socket, forwarded, address, encrypted) in [
            ("192.0.2.1", "198.51.100.7", "192.0.2.1", false),
            ("10.0.0.1", "198.51.100.7", "198.51.100.7", true),
            ("::ffff:10.0.0.1", "203.0.113.9, 198.51.100.7:88, 10.0.0.2", "198.51.100.7", true),
            ("10.0.0.1", "203.0.113.9, nonsense", "10.0.0.1", true),
        ] {
            let mut headers = HeaderMap::new();
            headers.insert("x-forwarded-for", forwarded.parse().unwrap());
            headers.insert("x-forwarded-proto", "https".parse().unwrap());
            let peer = peer(&config, socket.parse().unwrap(), &headers);
            assert_eq!((peer.address.to_string().as_str(), peer.encrypted), (address, encrypted));
        }
    }
}
