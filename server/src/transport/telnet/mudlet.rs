//! The Mudlet package, which draws a map and gauges from GMCP. Mudlet fetches it from the web port.

use std::net::SocketAddr;
use std::sync::LazyLock;

use axum::http::header;
use axum::response::IntoResponse;
use endpaper_protocol::gmcp::Package;
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::host::Host;
use crate::transport::Peer;

/// Where the package is served. Mudlet names it after the file.
pub const PATH: &str = "/endpaper.xml";

const SCRIPT: &str = include_str!("mudlet.lua");

/// Mudlet reinstalls the package whenever this changes. Older releases read it as a number.
static VERSION: LazyLock<String> = LazyLock::new(|| {
    let digest = Sha256::digest(SCRIPT);
    u32::from_be_bytes([0, digest[0], digest[1], digest[2]]).to_string()
});

/// Answers a `GET` for the package.
pub async fn serve() -> impl IntoResponse {
    let script = SCRIPT.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let package = format!(include_str!("mudlet.xml"), script = script);
    ([(header::CONTENT_TYPE, "application/xml; charset=utf-8")], package)
}

/// `Client.GUI`, if this is Mudlet and we know of an address at which it can reach the web port.
pub(super) fn offer(client: &str, host: &Host, peer: Peer) -> Option<Package> {
    if !client.eq_ignore_ascii_case("mudlet") {
        return None;
    }
    let web = host.bound.web;
    let is_local = peer.address.to_canonical().is_loopback();
    let site = match &host.config.public_url {
        Some(url) => url.clone(),
        None if web.ip().is_unspecified() && is_local => {
            format!("http://{}", SocketAddr::new(peer.address, web.port()))
        }
        None if !web.ip().is_unspecified() && (is_local || !web.ip().is_loopback()) => {
            format!("http://{web}")
        }
        None => return None,
    };
    Some(Package::new("Client.GUI", &json!({ "version": *VERSION, "url": site + PATH })))
}
