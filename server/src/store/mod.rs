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
use tokio::sync::SetOnce;

use folder::Library;
pub use folder::{Folder, OpenError};
pub use players::{Account, Credentials, PlayerId, TokenHash};
use writer::{Work, Writer};

use crate::host::Metrics;

/// Why the store could not do something. Nothing was changed.
#[derive(Clone, Debug, thiserror::Error)]
#[error("the database failed: {0}")]
pub struct StoreError(String);

impl StoreError {
    fn closed() -> Self {
        Self("it is closed".to_owned())
    }
}

impl From<sqlx::Error> for StoreError {
    fn from(cause: sqlx::Error) -> Self {
        Self(cause.as_database_error().map_or_else(|| cause.to_string(), |cause| cause.message().to_owned()))
    }
}

/// What the store answers.
pub type Stored<T> = Result<T, StoreError>;

/// A data folder in use.
pub struct Store {
    folder: Folder,
    seed: String,
    mark: u32,
    metrics: Metrics,
    /// Unset until every page has been checked, and `None` if it never will be. All reads and writes wait for it.
    connections: SetOnce<Option<Connections>>,
}

struct Connections {
    writer: Writer,
    readers: SqlitePool,
}

impl Store {
    /// Opens the data folder, making it if it is new, and gives the networks that are banned. One that is refused is
    /// left as it was. A large database is only looked into, and answers nothing until [`Self::finish_opening`].
    pub async fn open(
        path: &Path,
        seed: Option<&str>,
        metrics: Metrics,
    ) -> Result<(Self, Vec<IpNet>), OpenError> {
        let folder = Folder::lock(path)?;
        let Library { seed, mark, banned, is_checked } = folder.look_into(seed).await?;
        let store = Self { folder, seed, mark, metrics, connections: SetOnce::new() };
        if is_checked {
            store.connect().await?;
        }
        Ok((store, banned))
    }

    /// Reads every page of a database that was too large to check at once, and only then opens it for writing.
    pub async fn finish_opening(&self) -> Result<(), OpenError> {
        if !self.connections.initialized() {
            self.folder.check_every_page().await?;
            self.connect().await?;
            tracing::info!("the database is sound");
        }
        Ok(())
    }

    /// Refuses whatever is waiting for an opening that will not now be finished.
    pub fn stop_opening(&self) {
        self.connections.set(None).ok();
    }

    async fn connect(&self) -> Result<(), OpenError> {
        let (connection, database) = (self.folder.open_for_writing().await?, self.database());
        // Readers stay open, so that a server out of file descriptors can still let players in.
        let pool = SqlitePoolOptions::new().max_connections(2).idle_timeout(None).max_lifetime(None);
        let readers = pool.test_before_acquire(false).connect_with(folder::reading(&database)).await;
        let readers = readers.map_err(|cause| folder::unusable(&database, cause))?;
        let writer = Writer::start(connection, self.metrics.clone());
        self.connections.set(Some(Connections { writer, readers })).ok();
        Ok(())
    }

    async fn connections(&self) -> Stored<&Connections> {
        self.connections.wait().await.as_ref().ok_or_else(StoreError::closed)
    }

    async fn readers(&self) -> Stored<&SqlitePool> {
        Ok(&self.connections().await?.readers)
    }

    async fn submit(&self, work: Work) -> Stored<i64> {
        self.connections().await?.writer.submit(work).await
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
        self.submit(Work::Save(player, changes)).await.map(drop)
    }

    /// Runs statements in the writer's next transaction, and gives back the number that they answer with.
    async fn write<F>(&self, statements: F) -> Stored<i64>
    where
        F: for<'c> FnOnce(&'c mut SqliteConnection) -> BoxFuture<'c, sqlx::Result<i64>> + Send + 'static,
    {
        self.submit(Work::Run(Box::new(statements))).await
    }

    /// Runs one statement, and says whether it changed a row.
    async fn execute(&self, query: writer::Statement) -> Stored<bool> {
        let changed =
            self.write(|db| Box::pin(async { Ok(query.execute(db).await?.rows_affected() as i64) }));
        Ok(changed.await? > 0)
    }

    /// Whether a write can be committed. It tries one, unless one has only just succeeded.
    pub async fn is_writable(&self) -> bool {
        self.connections().await.is_ok_and(|open| open.writer.just_committed())
            || self.submit(Work::probe()).await.is_ok()
    }

    /// The networks that may not connect.
    pub async fn banned_networks(&self) -> Stored<Vec<IpNet>> {
        Ok(folder::banned_networks(self.readers().await?).await?)
    }

    /// Bans a network or lifts its ban, and says whether that changed anything.
    pub async fn ban_network(&self, network: IpNet, banned: bool) -> Stored<bool> {
        let statement = match banned {
            true => "INSERT OR IGNORE INTO banned_networks VALUES (?)",
            false => "DELETE FROM banned_networks WHERE network = ?",
        };
        self.execute(sqlx::query(statement).bind(network.to_string())).await
    }

    /// Finishes what is waiting and folds the log into the database.
    pub async fn close(&self) {
        if let Some(Some(Connections { writer, readers })) = self.connections.get() {
            readers.close().await;
            writer.submit(Work::Close).await.ok();
        }
    }
}
