//! Backups of a running store, how many are kept, and putting one back.

use std::fs;
use std::io;
use std::os::unix::fs::{MetadataExt, chown};
use std::path::{Path, PathBuf};
use std::time::Duration;

use sqlx::{ConnectOptions, Connection};

use super::Store;
use super::folder::{self, Folder, OpenError, beside, unusable, unwritable};

/// Where backups go within the data folder, unless the host names another place.
pub const USUAL_FOLDER: &str = "backups";

impl Store {
    /// Writes a consistent, checked copy into `folder` while play goes on, and keeps the newest `keep`.
    pub async fn back_up(&self, folder: &Path, keep: u32) -> Result<PathBuf, OpenError> {
        static ONE_AT_A_TIME: tokio::sync::Mutex<()> = tokio::sync::Mutex::const_new(());
        let _turn = ONE_AT_A_TIME.lock().await;
        self.connections()
            .await
            .map_err(|cause| OpenError::Unusable { path: self.database(), why: cause.0 })?;
        let draft = std::path::absolute(folder.join(format!("unfinished-{:08x}", self.mark)))
            .map_err(unwritable(folder))?;
        fs::remove_file(&draft).ok();
        folder::make_folder(folder)
            .and_then(|()| folder::private_file(&draft))
            .map_err(unwritable(folder))?;
        let made = copy(&self.database(), &draft).await.inspect_err(|_| drop(fs::remove_file(&draft)))?;
        let path = folder.join(format!("endpaper-{made}-{:08x}.db", self.mark));
        // The new one is never among these, even if a clock that was once wrong has dated others after it.
        let earlier = self.backups_in(folder);
        let finished = path.clone();
        let publish = tokio::task::spawn_blocking(move || {
            folder::publish(&draft, &finished)?;
            for old in earlier.iter().skip(keep as usize - 1) {
                fs::remove_file(old)?;
                tracing::info!(path = %old.display(), "deleted an old backup");
            }
            Ok(())
        });
        publish.await.map_err(io::Error::other).flatten().map_err(unwritable(folder))?;
        Ok(path)
    }

    /// This Library's backups, newest first. A host's own copies, and other Libraries', are never among them.
    fn backups_in(&self, folder: &Path) -> Vec<PathBuf> {
        let own = marked_files(folder).filter(|&(_, mark)| mark == self.mark);
        let mut backups = Vec::from_iter(own.map(|(path, _)| path));
        backups.sort_by(|a, b| b.cmp(a));
        backups
    }

    /// How long ago its last backup in `folder` was made.
    pub fn age_of_backup(&self, folder: &Path) -> Option<Duration> {
        let age = |path: PathBuf| fs::metadata(path).ok()?.modified().ok()?.elapsed().ok();
        self.backups_in(folder).into_iter().filter_map(age).min()
    }
}

/// Copies a database and its log into the empty file `draft`, checks that, and gives the time for its name.
async fn copy(database: &Path, draft: &Path) -> Result<String, OpenError> {
    let copy = async {
        let mut reader = folder::reading(database).connect().await?;
        sqlx::query("VACUUM INTO ?").bind(draft.to_string_lossy()).execute(&mut reader).await?;
        let made = sqlx::query_scalar("SELECT strftime('%Y%m%d-%H%M%f')").fetch_one(&mut reader).await?;
        reader.close().await.map(|()| made)
    };
    let made = copy.await.map_err(|cause| unusable(draft, cause))?;
    folder::inspect(draft, true).await?;
    Ok(made)
}

/// The files that are named as backups are, each with its Library's mark.
fn marked_files(folder: &Path) -> impl Iterator<Item = (PathBuf, u32)> {
    let mark_in = |name: &str| {
        let (dated, mark) = name.strip_suffix(".db")?.rsplit_once('-')?;
        let is_dated =
            dated.replace(|letter: char| letter.is_ascii_digit(), "0") == "endpaper-00000000-000000.000";
        u32::from_str_radix(mark, 16).ok().filter(|_| is_dated && mark.len() == 8)
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(move |entry| Some((entry.path(), mark_in(entry.file_name().to_str()?)?)))
}

/// Whether `folder` holds a backup of any Library.
pub(super) fn are_any_in(folder: &Path) -> bool {
    marked_files(folder).next().is_some()
}

/// Makes `backup` the database of a stopped server. Any that was there is moved aside, to the path returned.
pub async fn restore(backup: &Path, data: &Path) -> Result<Option<PathBuf>, OpenError> {
    let refused = |why: String| OpenError::Unusable { path: backup.to_owned(), why };
    let mut source = fs::File::open(backup).map_err(|cause| refused(cause.to_string()))?;
    if backup.is_dir() {
        return Err(refused("it is a folder; name one of the backups in it".to_owned()));
    }
    match folder::inspect(backup, true).await {
        Err(OpenError::Damaged { why, .. }) => {
            return Err(refused(format!("it is not a sound backup ({why})")));
        }
        verdict => verdict?,
    };
    let folder = Folder::lock(data).map_err(|cause| match cause {
        OpenError::InUse(_) => refused(format!("a server is running on {}; stop it first", data.display())),
        cause => cause,
    })?;
    let database = folder.database();
    let (draft, aside) =
        (beside(&database, ".new"), beside(&database, &format!(".before-{}", crate::host::now())));
    if aside.exists() {
        return Err(refused("another restore has only just finished".to_owned()));
    }
    fs::remove_file(&draft).ok();
    let mut empty = folder::private_file(&draft).map_err(unwritable(data))?;
    // What an earlier restore moved aside after a crash has its latest moves in a log.
    if beside(backup, "-wal").exists() {
        copy(backup, &std::path::absolute(&draft).map_err(unwritable(data))?).await?;
    } else {
        io::copy(&mut source, &mut empty).map_err(unwritable(data))?;
    }
    let swap = || {
        // If root restores it, the server's own user must still be able to open it.
        let owner = fs::metadata(data)?;
        for file in [&draft, &data.join(folder::LOCK)] {
            chown(file, Some(owner.uid()), Some(owner.gid())).ok();
        }
        for suffix in ["", "-wal", "-shm"].into_iter().filter(|suffix| beside(&database, suffix).exists()) {
            fs::rename(beside(&database, suffix), beside(&aside, suffix))?;
        }
        folder::publish(&draft, &database)
    };
    swap().map_err(unwritable(data))?;
    fs::remove_file(folder.suspicion()).ok();
    Ok(aside.exists().then_some(aside))
}
