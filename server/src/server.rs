//! A server's life: starting up, running until it is told to stop, and stopping cleanly.

use std::error::Error;
use std::io::{self, IsTerminal, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::time::Duration;

use tokio::signal::unix::{SignalKind, signal};
use tokio::task::JoinSet;
use tokio::time::timeout;

use crate::admin;
use crate::config::{Config, LogFormat};
use crate::host::{Bound, Host, Metrics};
use crate::listen::{self, Listener};
use crate::logs::Logs;
use crate::store::Store;
use crate::transport::tls;

/// How long players have to be told, and then the store to close. Neither is needed for anything to be safe.
const CLOSING: Duration = Duration::from_secs(5);
/// File descriptors beyond one a connection: the database, listeners, HTTP requests and handshakes.
const SPARE_FILES: u64 = 256;

/// Hosts a Library until a signal stops it.
pub fn run(config: Config) -> Result<(), Box<dyn Error>> {
    let (logs, format) = (Logs::start(&config)?, config.log_format);
    let runtime = tokio::runtime::Builder::new_multi_thread().enable_all().build()?;
    let ended = panic::catch_unwind(AssertUnwindSafe(|| runtime.block_on(serve(config))));
    runtime.shutdown_background();
    let ended = match ended.unwrap_or_else(|_| Err("stopped by a bug, which the log names".into())) {
        Err(cause) if format == LogFormat::Json => {
            tracing::error!(%cause, "the server has stopped");
            Err(Logged.into())
        }
        ended => ended,
    };
    logs.drain();
    ended
}

/// A failure that the log has told, where a line of plain text would break its format.
#[derive(Debug, thiserror::Error)]
#[error("the log says why the server stopped")]
pub struct Logged;

async fn serve(config: Config) -> Result<(), Box<dyn Error>> {
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    // A file size limit should fail a write as a full disk does. By default it kills the process.
    let _file_too_large = signal(SignalKind::from_raw(libc::SIGXFSZ))?;
    let files = rlimit::increase_nofile_limit(1 << 20).unwrap_or(u64::MAX);

    let telnet = Listener::bind("telnet", config.telnet)?;
    let web = Listener::bind("web", config.web)?;
    let metrics = config.metrics.map(|address| Listener::bind("metrics", address)).transpose()?;
    let secure = match &config.tls {
        Some(tls) => Some((Listener::bind("tls.listen", tls.listen)?, tls::Acceptor::load(tls)?)),
        None => None,
    };
    let figures = Metrics::default();
    let (store, banned) = Store::open(&config.data, config.seed.as_deref(), figures.clone()).await?;
    let admin = admin::Socket::bind(&config.data)?;
    let bound =
        Bound { telnet: telnet.address, web: web.address, tls: secure.as_ref().map(|(tls, _)| tls.address) };
    let host = Arc::new(Host::new(config, bound, store, figures));
    host.roster.set_banned(banned);

    announce_ready(bound, metrics.as_ref()).ok();
    tracing::info!(version = env!("CARGO_PKG_VERSION"), data = %host.config.data.display(), "the Library is open");
    if files < u64::from(host.config.limits.connections) + SPARE_FILES {
        tracing::warn!(
            files,
            "the limit on open files is too low for limits.connections; raise it with ulimit -n"
        );
    }
    let mut tasks = JoinSet::new();
    tasks.spawn(listen::telnet(telnet, host.clone()));
    tasks.spawn(listen::web(web, host.clone()));
    metrics.map(|listener| tasks.spawn(listen::metrics(listener, host.clone())));
    secure.map(|(listener, acceptor)| tasks.spawn(listen::telnet_over_tls(listener, acceptor, host.clone())));
    tasks.spawn(admin.serve(host.clone()));
    tasks.spawn(host.clone().keep_backups());
    tasks.spawn(host.clone().keep_tidy());
    tasks.spawn(host.hub.clone().keep_ringing());
    tasks.spawn(host.clone().keep_haunting());

    let ended = tokio::select! {
        _ = interrupt.recv() => Ok(()),
        _ = terminate.recv() => Ok(()),
        Err(refusal) = host.store.finish_opening() => Err(refusal),
    };
    host.store.stop_opening();
    tracing::info!("closing");
    tasks.shutdown().await;
    timeout(CLOSING, host.roster.close()).await.ok();
    timeout(CLOSING, host.store.close()).await.ok();
    Ok(ended?)
}

/// The line that scripts wait for, and then words for people.
fn announce_ready(Bound { telnet, web, tls }: Bound, metrics: Option<&Listener>) -> io::Result<()> {
    let tls = tls.map(|tls| format!(" tls={tls}")).unwrap_or_default();
    let metrics = metrics.map(|metrics| format!(" metrics=http://{}", metrics.address)).unwrap_or_default();
    let mut out = io::stdout().lock();
    writeln!(out, "ready telnet={telnet} web=http://{web}{tls}{metrics}")?;
    if out.is_terminal() {
        let near = |address: std::net::SocketAddr| match address.ip() {
            ip if ip.is_unspecified() => "localhost".to_owned(),
            ip => ip.to_string(),
        };
        let page =
            if web.ip().is_unspecified() { format!("localhost:{}", web.port()) } else { web.to_string() };
        writeln!(
            out,
            "Open http://{page} or run: telnet {} {}\nCtrl-C closes the Library.",
            near(telnet),
            telnet.port()
        )?;
    }
    out.flush()
}
