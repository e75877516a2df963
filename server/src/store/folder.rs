//! The data folder: locking it, making its database, and refusing one that is not ours to write.

use std::fs::{self, DirBuilder, File, TryLockError};
use std::io;
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

use ipnet::IpNet;
use sqlx::migrate::Migrator;
use sqlx::sqlite::{SqliteConnectOptions, SqliteConnection, SqliteJournalMode, SqliteSynchronous};
use sqlx::{ConnectOptions, Connection, SqliteExecutor};

use endpaper_world::GENERATOR_VERSION;

static MIGRATOR: Migrator = sqlx::migrate!();

/// The file that a running server holds locked.
pub(super) const LOCK: &str = "lock";
/// A database up to this size is read whole before the server listens. A larger one is read while it greets.
const CHECKED_AT_ONCE: u64 = 16 << 20;
/// SQLite's smallest page. It takes a shorter file for a new database, and deletes the log beside it.
const SHORTEST_DATABASE: u64 = 512;

/// Why a data folder or a backup cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("cannot write to {}: {cause}", path.display())]
    Unwritable { path: PathBuf, cause: io::Error },
    #[error("another server is using {}; stop it, or choose another folder with --data", .0.display())]
    InUse(PathBuf),
    #[error("{} is damaged ({why}); put a backup in its place with `endpaper admin restore`", path.display())]
    Damaged { path: PathBuf, why: String },
    #[error("cannot use {}: {why}", path.display())]
    Unusable { path: PathBuf, why: String },
    #[error("{} has schema {found} and this version knows {known}; run a newer Endpaper", path.display())]
    Newer { path: PathBuf, found: i64, known: i64 },
    #[error(
        "{} was made by world generator {found} and this is {GENERATOR_VERSION}; run the version that made it",
        path.display()
    )]
    OtherGenerator { path: PathBuf, found: i64 },
    #[error(
        "{} has backups but no database; put one back with `endpaper admin restore`, or move them away to start afresh",
        .0.display()
    )]
    OnlyBackups(PathBuf),
    #[error("{} belongs to another seed; leave the seed out, or choose another folder with --data", .0.display())]
    OtherSeed(PathBuf),
}

/// Tells damage from a disk that is full, read-only or not ours.
pub(super) fn unusable(path: &Path, cause: sqlx::Error) -> OpenError {
    const ERROR: u32 = 1;
    const CORRUPT: u32 = 11;
    const NOT_A_DATABASE: u32 = 26;
    let code = cause.as_database_error().and_then(|cause| cause.code()?.parse::<u32>().ok());
    let damaged = matches!(code.map(|code| code & 0xff), Some(ERROR | CORRUPT | NOT_A_DATABASE))
        || matches!(cause, sqlx::Error::RowNotFound | sqlx::Error::ColumnDecode { .. });
    let (path, why) = (path.to_owned(), super::StoreError::from(cause).0);
    if damaged { OpenError::Damaged { path, why } } else { OpenError::Unusable { path, why } }
}

pub(super) fn unwritable(path: &Path) -> impl Fn(io::Error) -> OpenError {
    move |cause| OpenError::Unwritable { path: path.to_owned(), cause }
}

/// A data folder that no other server can open while this lives.
pub struct Folder {
    path: PathBuf,
    _lock: File,
}

impl Folder {
    /// Makes the folder if need be, and locks it. The system lets go of the lock however the process ends.
    pub fn lock(path: &Path) -> Result<Self, OpenError> {
        let lock =
            make_folder(path).and_then(|()| private_file(&path.join(LOCK))).map_err(unwritable(path))?;
        match lock.try_lock() {
            Ok(()) => Ok(Self { path: path.to_owned(), _lock: lock }),
            Err(TryLockError::WouldBlock) => Err(OpenError::InUse(path.to_owned())),
            Err(TryLockError::Error(cause)) => Err(unwritable(path)(cause)),
        }
    }

    pub(super) fn database(&self) -> PathBuf {
        self.path.join("endpaper.db")
    }

    /// A file that says the last check failed, so that the next start checks before it listens.
    pub(super) fn suspicion(&self) -> PathBuf {
        self.path.join("damaged")
    }

    fn is_large(&self) -> bool {
        fs::metadata(self.database()).is_ok_and(|file| file.len() > CHECKED_AT_ONCE)
    }

    /// What the database holds, if it is ours to use. It is made if there is none, and otherwise not changed.
    pub(super) async fn look_into(&self, wanted: Option<&str>) -> Result<Library, OpenError> {
        let path = self.database();
        if !path.exists() {
            if beside(&path, "-wal").exists() {
                return Err(OpenError::Damaged { path, why: "it is missing, and its log is not".to_owned() });
            }
            if super::backup::are_any_in(&self.path.join(super::backup::USUAL_FOLDER)) {
                return Err(OpenError::OnlyBackups(self.path.clone()));
            }
            self.create(&wanted.map_or_else(crate::accounts::random_words, str::to_owned)).await?;
            tracing::info!(random_seed = wanted.is_none(), "made a new Library");
        }
        let library = inspect(&path, !self.is_large() || self.suspicion().exists()).await?;
        if wanted.is_some_and(|wanted| wanted != library.seed) {
            return Err(OpenError::OtherSeed(self.path.clone()));
        }
        Ok(library)
    }

    /// The writer's connection, migrated. Even closing it writes, so every page must have been checked first.
    pub(super) async fn open_for_writing(&self) -> Result<SqliteConnection, OpenError> {
        let path = self.database();
        fs::remove_file(self.suspicion()).ok();
        let options =
            options(&path).journal_mode(SqliteJournalMode::Wal).synchronous(SqliteSynchronous::Full);
        let options = options.pragma("fullfsync", "on").pragma("journal_size_limit", "67108864");
        let opened = async {
            let mut connection = options.connect().await?;
            MIGRATOR.run(&mut connection).await?;
            Ok(connection)
        };
        opened.await.map_err(|cause| unusable(&path, cause))
    }

    /// Builds the database under another name, so that a crash cannot leave half of one.
    async fn create(&self, seed: &str) -> Result<(), OpenError> {
        let draft = beside(&self.database(), ".new");
        fs::remove_file(&draft).ok();
        private_file(&draft).map_err(unwritable(&self.path))?;
        let built = async {
            let unsynced =
                options(&draft).journal_mode(SqliteJournalMode::Memory).synchronous(SqliteSynchronous::Off);
            let mut connection = unsynced.connect().await?;
            MIGRATOR.run(&mut connection).await?;
            let mark = format!("PRAGMA user_version = {}", crate::accounts::random_number() >> 33);
            sqlx::query(sqlx::AssertSqlSafe(mark)).execute(&mut connection).await?;
            let library = sqlx::query("INSERT INTO library (id, seed, generator) VALUES (1, ?, ?)");
            library.bind(seed).bind(GENERATOR_VERSION).execute(&mut connection).await?;
            connection.close().await
        };
        built.await.map_err(|cause| unusable(&draft, cause))?;
        publish(&draft, &self.database()).map_err(unwritable(&self.path))
    }

    pub(super) async fn check_every_page(&self) -> Result<(), OpenError> {
        let verdict = inspect(&self.database(), true).await;
        if let Err(damage @ OpenError::Damaged { .. }) = &verdict {
            fs::write(self.suspicion(), format!("{damage}\n")).ok();
        }
        verdict.map(drop)
    }
}

/// What a server must know before it listens.
pub(super) struct Library {
    pub seed: String,
    /// Drawn when the database is made, and kept by its backups. It tells them from another Library's.
    pub mark: u32,
    pub banned: Vec<IpNet>,
    /// Every page has been read, and is sound.
    pub is_checked: bool,
}

/// Looks into a database without changing it, and refuses one that this version cannot use.
pub(super) async fn inspect(path: &Path, every_page: bool) -> Result<Library, OpenError> {
    let failed = |cause| unusable(path, cause);
    if fs::metadata(path).is_ok_and(|file| file.len() < SHORTEST_DATABASE) {
        return Err(OpenError::Damaged {
            path: path.to_owned(),
            why: "it is too short to be a database".to_owned(),
        });
    }
    // Even a reader makes a log beside a database that has none, unless it is told that nothing will change.
    let mut connection =
        reading(path).immutable(!beside(path, "-wal").exists()).connect().await.map_err(failed)?;
    let verdict = async {
        if every_page {
            let check = sqlx::query_scalar("PRAGMA quick_check(1)");
            let why: String = check.fetch_one(&mut connection).await.map_err(failed)?;
            if why != "ok" {
                let why = why.lines().last().unwrap_or_default().to_owned();
                return Err(OpenError::Damaged { path: path.to_owned(), why });
            }
        }
        let schema = sqlx::query_scalar("SELECT max(version) FROM _sqlx_migrations");
        let found: i64 = schema.fetch_one(&mut connection).await.map_err(failed)?;
        let known = MIGRATOR.iter().map(|migration| migration.version).max().unwrap_or(0);
        if found > known {
            return Err(OpenError::Newer { path: path.to_owned(), found, known });
        }
        let library = sqlx::query_as("SELECT seed, generator FROM library");
        match library.fetch_one(&mut connection).await.map_err(failed)? {
            (_, found) if found != i64::from(GENERATOR_VERSION) => {
                Err(OpenError::OtherGenerator { path: path.to_owned(), found })
            }
            (seed, _) => {
                let banned = banned_networks(&mut connection).await.map_err(failed)?;
                let mark = sqlx::query_scalar("PRAGMA user_version")
                    .fetch_one(&mut connection)
                    .await
                    .map_err(failed)?;
                Ok(Library { seed, mark, banned, is_checked: every_page })
            }
        }
    };
    let verdict = verdict.await;
    connection.close().await.ok();
    verdict
}

pub(super) async fn banned_networks(db: impl SqliteExecutor<'_>) -> sqlx::Result<Vec<IpNet>> {
    let all: Vec<String> = sqlx::query_scalar("SELECT network FROM banned_networks").fetch_all(db).await?;
    Ok(all.iter().filter_map(|network| network.parse().ok()).collect())
}

fn options(path: &Path) -> SqliteConnectOptions {
    SqliteConnectOptions::new().filename(path).disable_statement_logging()
}

pub(super) fn reading(path: &Path) -> SqliteConnectOptions {
    options(path).read_only(true).row_buffer_size(1024)
}

/// `path` with more on the end of its name.
pub(super) fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

pub(super) fn make_folder(path: &Path) -> io::Result<()> {
    if path.is_file() {
        return Err(io::Error::other("it is a file, and a folder is wanted"));
    }
    DirBuilder::new().recursive(true).mode(0o700).create(path)
}

/// Opens a file for writing. If it is new, only its owner can read it.
pub(super) fn private_file(path: &Path) -> io::Result<File> {
    File::options().write(true).create(true).truncate(false).mode(0o600).open(path)
}

/// Gives a finished file its real name, durably.
pub(super) fn publish(draft: &Path, path: &Path) -> io::Result<()> {
    File::open(draft)?.sync_all()?;
    fs::rename(draft, path)?;
    File::open(std::path::absolute(path)?.parent().unwrap_or(path))?.sync_all()
}
