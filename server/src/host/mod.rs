//! What every connection shares.

mod allowance;
mod chores;
mod effort;
mod fortune;
mod forwarded;
mod hub;
mod metrics;
mod roster;
mod workers;

use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use endpaper_game::Game;

pub(crate) use allowance::{Allowances, Pace, Tally};
pub(crate) use effort::{Debt, Debts};
pub(crate) use fortune::{game_time, luck};
pub(crate) use hub::{Ear, Hub};
pub(crate) use metrics::Metrics;
pub(crate) use roster::{Dismissal, Notice, Roster, Seat, TurnedAway, Visitor};
pub(crate) use workers::Workers;

use crate::config::Config;
use crate::store::Store;
use crate::transport::{Peer, Transport};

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
    pub(crate) game: Game,
    pub(crate) store: Store,
    pub(crate) roster: Arc<Roster>,
    pub(crate) hub: Arc<Hub>,
    pub(crate) metrics: Metrics,
    pub(crate) hashers: Workers,
    /// Plays slow lines one at a time, so that they can never take more than one core.
    pub(crate) slow_lines: Workers,
    pub(crate) debts: Debts,
    pub(crate) failed_logins: Allowances,
    pub(crate) new_accounts: Allowances,
    pub(crate) new_guests: Allowances,
    /// Why the last backup failed, if it did.
    pub(crate) backup_trouble: Mutex<Option<String>>,
}

impl Host {
    pub(crate) fn new(config: Config, bound: Bound, store: Store, metrics: Metrics) -> Self {
        let limits = &config.limits;
        let hourly = |count| Allowances::new(count, Duration::from_secs(3600));
        Self {
            bound,
            started: now(),
            game: Game::new(store.seed()),
            store,
            roster: Arc::new(Roster::new(limits.connections, limits.connections_per_address)),
            hub: Hub::new(),
            metrics,
            slow_lines: Workers::new(1),
            debts: Debts::default(),
            hashers: Workers::new(limits.password_hashes as usize),
            failed_logins: hourly(limits.failed_logins_per_hour),
            new_accounts: hourly(limits.accounts_per_hour),
            new_guests: hourly(limits.guests_per_hour),
            backup_trouble: Mutex::default(),
            config,
        }
    }

    /// Plays one connection from its greeting to its close.
    pub fn serve(self: Arc<Self>, transport: impl Transport, peer: Peer) -> impl Future<Output = ()> + Send {
        crate::connection::run(self, transport, peer)
    }

    /// Who an HTTP request is from, given its socket's address and its `X-Forwarded-*` headers.
    pub fn web_peer(&self, socket: IpAddr, headers: &axum::http::HeaderMap) -> Peer {
        forwarded::peer(&self.config, socket, headers)
    }
}

/// The time in Unix seconds.
pub(crate) fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs())
}

/// Locks shared state even after a panic, which must end no connection but its own.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
