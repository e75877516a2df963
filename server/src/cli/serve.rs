//! `endpaper serve`.

use std::net::SocketAddr;
use std::path::PathBuf;

use ipnet::IpNet;

use super::Finished;
use crate::config::{Config, ConfigError, LogFormat, Setting, Site};

pub const EXAMPLES: &str = "Flags override the environment, which overrides the config file.

Examples:
  endpaper serve --seed \"paper moth\" --data moth
  endpaper serve --telnet 0.0.0.0:4000 --web 0.0.0.0:4080
  endpaper serve --config /etc/endpaper/main.toml";

/// The flags that find a Library's files.
#[derive(clap::Args)]
pub struct Whereabouts {
    /// The folder where players are saved [default: data]
    #[arg(long, value_name = "DIR", env = "ENDPAPER_DATA")]
    data: Option<PathBuf>,
    /// A TOML file of settings; `endpaper config` prints one to start from
    #[arg(long, value_name = "FILE", env = "ENDPAPER_CONFIG")]
    config: Option<PathBuf>,
}

impl Whereabouts {
    pub fn config(self) -> Result<Config, ConfigError> {
        let config = self.config.as_deref().map(Config::read).transpose()?.unwrap_or_default();
        Ok(Config { data: self.data.unwrap_or(config.data), ..config })
    }
}

#[derive(clap::Args)]
pub struct Args {
    /// Any text; it names the Library [default: the folder's own, or a random one]
    #[arg(long, value_name = "TEXT", env = "ENDPAPER_SEED", hide_env_values = true, value_parser = String::parse_setting)]
    seed: Option<String>,
    #[command(flatten)]
    whereabouts: Whereabouts,
    /// Where to listen for telnet; port 0 picks a free one [default: 127.0.0.1:4000]
    #[arg(long, value_name = "ADDR", env = "ENDPAPER_TELNET", value_parser = SocketAddr::parse_setting)]
    telnet: Option<SocketAddr>,
    /// Where to listen for browsers [default: 127.0.0.1:4080]
    #[arg(long, value_name = "ADDR", env = "ENDPAPER_WEB", value_parser = SocketAddr::parse_setting)]
    web: Option<SocketAddr>,
    /// Where to serve Prometheus metrics [default: nowhere]
    #[arg(long, value_name = "ADDR", env = "ENDPAPER_METRICS", value_parser = SocketAddr::parse_setting)]
    metrics: Option<SocketAddr>,
    /// Addresses free of every cap, rate and delay, for bots and benchmarks
    #[arg(long, value_name = "CIDR", env = "ENDPAPER_EXEMPT", value_delimiter = ',', value_parser = IpNet::parse_setting)]
    exempt: Vec<IpNet>,
    /// Proxies whose X-Forwarded-For is believed
    #[arg(long, value_name = "CIDR", env = "ENDPAPER_PROXIES", value_delimiter = ',', value_parser = IpNet::parse_setting)]
    proxies: Vec<IpNet>,
    /// The address that players type, when a proxy stands in front
    #[arg(long, value_name = "URL", env = "ENDPAPER_PUBLIC_URL", value_parser = Site::parse_setting)]
    public_url: Option<Site>,
    /// How logs are written: text or json [default: text]
    #[arg(long, value_name = "FORMAT", env = "ENDPAPER_LOG_FORMAT", value_parser = LogFormat::parse_setting)]
    log_format: Option<LogFormat>,
    /// The least that is logged: error, warn, info or debug [default: info]
    #[arg(long, value_name = "LEVEL", env = "ENDPAPER_LOG_LEVEL", value_parser = tracing::Level::parse_setting)]
    log_level: Option<tracing::Level>,
}

impl Args {
    pub fn run(self) -> Finished {
        let file = self.whereabouts.config()?;
        let either = |given: Vec<IpNet>, filed| if given.is_empty() { filed } else { given };
        crate::server::run(Config {
            seed: self.seed.or(file.seed),
            telnet: self.telnet.unwrap_or(file.telnet),
            web: self.web.unwrap_or(file.web),
            metrics: self.metrics.or(file.metrics),
            exempt: either(self.exempt, file.exempt),
            proxies: either(self.proxies, file.proxies),
            public_url: self.public_url.map(|site| site.0).or(file.public_url),
            log_format: self.log_format.unwrap_or(file.log_format),
            log_level: self.log_level.unwrap_or(file.log_level),
            ..file
        })
    }
}
