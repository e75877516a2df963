//! What MSSP tells MUD listings, and clients that look there for a TLS port.

use crate::host::Host;

const CONSTANTS: [(&str, &str); 16] = [
    // MSSP requires a count, but a player must never learn whether a shadow could be somebody.
    ("PLAYERS", "0"),
    ("CODEBASE", concat!("Endpaper ", env!("CARGO_PKG_VERSION"))),
    ("FAMILY", "Custom"),
    ("GENRE", "Horror"),
    ("GAMEPLAY", "Adventure"),
    ("LANGUAGE", "English"),
    ("CHARSET", "ASCII"),
    ("CHARSET", "ISO-8859-1"),
    ("CHARSET", "UTF-8"),
    ("ANSI", "1"),
    ("XTERM 256 COLORS", "1"),
    ("XTERM TRUE COLORS", "1"),
    ("UTF-8", "1"),
    ("GMCP", "1"),
    ("MCCP", "1"),
    ("PAY TO PLAY", "0"),
];

pub(super) fn variables(host: &Host) -> Vec<(&'static str, String)> {
    let mut variables = vec![
        ("NAME", host.config.name.clone()),
        ("UPTIME", host.started.to_string()),
        ("PORT", host.bound.telnet.port().to_string()),
    ];
    variables.extend(host.bound.tls.map(|tls| ("SSL", tls.port().to_string())));
    variables.extend(host.config.public_url.clone().map(|url| ("WEBSITE", url)));
    variables.extend(CONSTANTS.map(|(variable, value)| (variable, value.to_owned())));
    variables
}
