//! A host's settings: flags over environment over file over these defaults.

mod file;
mod value;

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;

use ipnet::IpNet;
use serde::Deserialize;

pub use file::ConfigError;
pub(crate) use value::{Setting, Site};
use value::{list, one, some};

/// A config file with every setting explained and commented out.
pub const EXAMPLE: &str = include_str!("../../../deploy/endpaper.toml");

/// Everything that a host can set.
#[derive(Clone, Debug, Deserialize, PartialEq)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    /// The seed. Without one, a new data folder gets a random seed and an old one keeps its own.
    #[serde(deserialize_with = "some")]
    pub seed: Option<String>,
    /// What this Library is called in MUD listings.
    #[serde(deserialize_with = "one")]
    pub name: String,
    /// The data folder.
    #[serde(deserialize_with = "one")]
    pub data: PathBuf,
    /// Where to listen for telnet.
    #[serde(deserialize_with = "one")]
    pub telnet: SocketAddr,
    /// Where to listen for browsers.
    #[serde(deserialize_with = "one")]
    pub web: SocketAddr,
    /// Where to serve Prometheus metrics, if anywhere.
    #[serde(deserialize_with = "some")]
    pub metrics: Option<SocketAddr>,
    /// Where players reach the web port, when a proxy stands in front of it. It has no final slash.
    #[serde(deserialize_with = "value::site")]
    pub public_url: Option<String>,
    /// Other origins whose pages may open a websocket.
    #[serde(deserialize_with = "value::sites")]
    pub origins: Vec<String>,
    /// Proxies whose forwarding headers are believed.
    #[serde(deserialize_with = "list")]
    pub proxies: Vec<IpNet>,
    /// Addresses that count against no cap or rate limit, and wait out no delay.
    #[serde(deserialize_with = "list")]
    pub exempt: Vec<IpNet>,
    /// How logs are written.
    #[serde(deserialize_with = "one")]
    pub log_format: LogFormat,
    /// The least that is worth logging.
    #[serde(deserialize_with = "one")]
    pub log_level: tracing::Level,
    /// Telnet over TLS, if it is offered.
    pub tls: Option<Tls>,
    /// Scheduled backups.
    pub backups: Backups,
    /// Caps and rates.
    pub limits: Limits,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            seed: None,
            name: "Endpaper".to_owned(),
            data: "data".into(),
            telnet: (Ipv4Addr::LOCALHOST, 4000).into(),
            web: (Ipv4Addr::LOCALHOST, 4080).into(),
            metrics: None,
            public_url: None,
            origins: Vec::new(),
            proxies: Vec::new(),
            exempt: Vec::new(),
            log_format: LogFormat::Text,
            log_level: tracing::Level::INFO,
            tls: None,
            backups: Backups::default(),
            limits: Limits::default(),
        }
    }
}

impl Config {
    /// Whether forwarding headers from this address are believed.
    pub fn is_proxy(&self, address: IpAddr) -> bool {
        self.proxies.iter().any(|network| network.contains(&address))
    }

    /// Whether this address is free of caps, rates and delays.
    pub fn is_exempt(&self, address: IpAddr) -> bool {
        self.exempt.iter().any(|network| network.contains(&address))
    }

    /// Where backups are kept.
    pub fn backup_folder(&self) -> PathBuf {
        self.backups.folder.clone().unwrap_or_else(|| self.data.join(crate::store::backup::USUAL_FOLDER))
    }
}

/// How logs are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogFormat {
    /// For people.
    Text,
    /// One JSON object a line.
    Json,
}

/// Telnet over TLS.
#[derive(Clone, Debug, Deserialize, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct Tls {
    /// Where to listen.
    #[serde(deserialize_with = "one")]
    pub listen: SocketAddr,
    /// The certificate chain, as PEM.
    #[serde(deserialize_with = "one")]
    pub certificate: PathBuf,
    /// Its private key, as PEM.
    #[serde(deserialize_with = "one")]
    pub key: PathBuf,
}

/// Scheduled backups.
#[derive(Clone, Debug, Deserialize, PartialEq)]
#[serde(default, deny_unknown_fields)]
pub struct Backups {
    /// Hours between them, or 0 for none.
    #[serde(deserialize_with = "one")]
    pub every_hours: u32,
    /// How many are kept.
    #[serde(deserialize_with = "value::positive")]
    pub keep: u32,
    /// Where, if not in `backups` in the data folder.
    #[serde(deserialize_with = "some")]
    pub folder: Option<PathBuf>,
}

impl Default for Backups {
    fn default() -> Self {
        Self { every_hours: 24, keep: 7, folder: None }
    }
}

/// Caps and rates. An IPv6 address counts as its /64.
#[derive(Clone, Debug, Deserialize, PartialEq)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    /// Connections in all.
    #[serde(deserialize_with = "value::positive")]
    pub connections: u32,
    /// Connections from one address.
    #[serde(deserialize_with = "value::positive")]
    pub connections_per_address: u32,
    /// Commands a second on one connection, once its burst is spent.
    #[serde(deserialize_with = "value::positive")]
    pub commands_per_second: u32,
    /// Commands that may be sent at once.
    #[serde(deserialize_with = "value::positive")]
    pub command_burst: u32,
    /// Wrong passwords an hour from one address.
    #[serde(deserialize_with = "value::positive")]
    pub failed_logins_per_hour: u32,
    /// New accounts an hour from one address.
    #[serde(deserialize_with = "value::positive")]
    pub accounts_per_hour: u32,
    /// New guests an hour from one address.
    #[serde(deserialize_with = "value::positive")]
    pub guests_per_hour: u32,
    /// Seconds in which to get past the greeting.
    #[serde(deserialize_with = "value::positive")]
    pub login_seconds: u32,
    /// Seconds that a client may leave a reply unread, once its buffers are full.
    #[serde(deserialize_with = "value::positive")]
    pub stall_seconds: u32,
    /// Passwords hashed at once. Each takes 19 MiB.
    #[serde(deserialize_with = "value::positive")]
    pub password_hashes: u32,
    /// Days after which a guest who has not come back is deleted.
    #[serde(deserialize_with = "value::positive")]
    pub guest_days: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            connections: 10_000,
            connections_per_address: 32,
            commands_per_second: 20,
            command_burst: 100,
            failed_logins_per_hour: 30,
            accounts_per_hour: 20,
            guests_per_hour: 60,
            login_seconds: 600,
            stall_seconds: 30,
            password_hashes: 2,
            guest_days: 30,
        }
    }
}
