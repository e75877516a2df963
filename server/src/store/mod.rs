//! The SQLite store. Every write goes through one writer, and is on disk when its future resolves.

pub mod backup;
mod folder;
mod players;
mod writer;

use std::path::{Path, PathBuf};

use endpaper_game::Change;
use futures_util::future::BoxFuture;
use ipnet::IpNet;
use sqlx::sqlite::{SqliteConnection, SqlitePool, SqlitePoolOptions};

pub use folder::{Folder, OpenError};
pub use players::{Account, Credentials, PlayerId, TokenHash};
use writer::{Work, Writer};

use crate::host::Metrics;

/// Why the store could not do something. Nothing was changed.
#[derive(Clone, Debug, thiserror::Error)]
#[error("the database failed: {0}")]
pub struct StoreError(String);

impl From<sqlx::Error> for StoreError {
    fn from(cause: sqlx::Error) -> Self {
        Self(cause.as_database_error().map_or_else(|| cause.to_string(), |cause| cause.message().to_owned()))
    }
}

/// What the store answers.
pub type Stored<T> = Result<T, StoreError>;

/// An open data folder.
pub struct Store {
    folder: Folder,
    seed: String,
    writer: Writer,
    readers: SqlitePool,
}

impl Store {
    /// Opens the data folder, making it if it is new. One that is refused is left as it was.
    pub async fn open(path: &Path, seed: Option<&str>, metrics: Metrics) -> Result<Self, OpenError> {
        let folder = Folder::lock(path)?;
        let (connection, seed) = folder.open(seed).await?;
        // Readers stay open, so that a server out of file descriptors can still let players in.
        let pool = SqlitePoolOptions::new().max_connections(2).idle_timeout(None).max_lifetime(None);
        let readers = pool.test_before_acquire(false).connect_with(folder::reading(&folder.database())).await;
        let readers = readers.map_err(|cause| folder::unusable(&folder.database(), cause))?;
        Ok(Self { folder, seed, writer: Writer::start(connection, metrics), readers })
    }

    /// The seed that this folder's players live in.
    pub fn seed(&self) -> &str {
        &self.seed
    }

    /// The database file.
    pub fn database(&self) -> PathBuf {
        self.folder.database()
    }

    /// Commits what one command changed.
    pub async fn save(&self, player: PlayerId, changes: Vec<Change>) -> Stored<()> {
        self.writer.submit(Work::Save(player, changes)).await.map(drop)
    }

    /// Runs statements in the writer's next transaction, and gives back the number that they answer with.
    async fn write<F>(&self, statements: F) -> Stored<i64>
    where
        F: for<'c> FnOnce(&'c mut SqliteConnection) -> BoxFuture<'c, sqlx::Result<i64>> + Send + 'static,
    {
        self.writer.submit(Work::Run(Box::new(statements))).await
    }

    /// Runs one statement, and says whether it changed a row.
    async fn execute(&self, query: writer::Statement) -> Stored<bool> {
        let changed =
            self.write(|db| Box::pin(async { Ok(query.execute(db).await?.rows_affected() as i64) }));
        Ok(changed.await? > 0)
    }

    /// Whether a write can be committed. It tries one, unless one has only just succeeded.
    pub async fn is_writable(&self) -> bool {
        self.writer.just_committed()
            || self.execute(sqlx::query("UPDATE library SET probes = probes + 1")).await.is_ok()
    }

    /// The networks that may not connect.
    pub async fn banned_networks(&self) -> Stored<Vec<IpNet>> {
        let all: Vec<String> =
            sqlx::query_scalar("SELECT network FROM banned_networks").fetch_all(&self.readers).await?;
        Ok(all.iter().filter_map(|network| network.parse().ok()).collect())
    }

    /// Bans a network or lifts its ban, and says whether that changed anything.
    pub async fn ban_network(&self, network: IpNet, banned: bool) -> Stored<bool> {
        let statement = match banned {
            true => "INSERT OR IGNORE INTO banned_networks VALUES (?)",
            false => "DELETE FROM banned_networks WHERE network = ?",
        };
        self.execute(sqlx::query(statement).bind(network.to_string())).await
    }

    /// Reads every page of a database that was too large to check before opening.
    pub async fn check_at_leisure(&self) -> Result<(), OpenError> {
        self.folder.check_at_leisure().await
    }

    /// Finishes what is waiting and folds the log into the database.
    pub async fn close(&self) {
        self.readers.close().await;
        self.writer.submit(Work::Close).await.ok();
    }
}
