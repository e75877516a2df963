//! Backups of a running store, how many are kept, and putting one back.

use std::fs;
use std::io;
use std::os::unix::fs::{MetadataExt, chown};
use std::path::{Path, PathBuf};
use std::time::Duration;

use sqlx::{ConnectOptions, Connection};

use super::Store;
use super::folder::{self, Folder, OpenError, beside, unusable, unwritable};

impl Store {
    /// Writes a consistent, checked copy into `folder` while play goes on, and keeps the newest `keep`.
    pub async fn back_up(&self, folder: &Path, keep: u32) -> Result<PathBuf, OpenError> {
        static ONE_AT_A_TIME: tokio::sync::Mutex<()> = tokio::sync::Mutex::const_new(());
        let _turn = ONE_AT_A_TIME.lock().await;
        self.connections()
            .await
            .map_err(|cause| OpenError::Unusable { path: self.database(), why: cause.0 })?;
        let draft = std::path::absolute(folder.join("unfinished")).map_err(unwritable(folder))?;
        fs::remove_file(&draft).ok();
        folder::make_folder(folder)
            .and_then(|()| folder::private_file(&draft))
            .map_err(unwritable(folder))?;
        let copied = self.copy_into(&draft).await;
        let path = folder.join(copied.inspect_err(|_| drop(fs::remove_file(&draft)))?);
        let (kept, finished) = (folder.to_owned(), path.clone());
        let publish = tokio::task::spawn_blocking(move || {
            folder::publish(&draft, &finished)?;
            newest_first(&kept).iter().skip(keep as usize).try_for_each(fs::remove_file)
        });
        publish.await.map_err(io::Error::other).flatten().map_err(unwritable(folder))?;
        Ok(path)
    }

    /// Gives the name that the copy should have.
    async fn copy_into(&self, draft: &Path) -> Result<String, OpenError> {
        let copy = async {
            let mut reader = folder::reading(&self.database()).connect().await?;
            sqlx::query("VACUUM INTO ?").bind(draft.to_string_lossy()).execute(&mut reader).await?;
            let name = sqlx::query_scalar("SELECT strftime('endpaper-%Y%m%d-%H%M%f.db')");
            let name = name.fetch_one(&mut reader).await?;
            reader.close().await.map(|()| name)
        };
        let name = copy.await.map_err(|cause| unusable(draft, cause))?;
        folder::inspect(draft, true).await?;
        Ok(name)
    }
}

/// Only files named as we name them, so that a host's own copies are never pruned.
fn newest_first(folder: &Path) -> Vec<PathBuf> {
    let is_ours = |name: &str| {
        name.replace(|letter: char| letter.is_ascii_digit(), "0") == "endpaper-00000000-000000.000.db"
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut backups: Vec<_> = entries
        .filter(|entry| entry.file_name().to_str().is_some_and(is_ours))
        .map(|entry| entry.path())
        .collect();
    backups.sort_by(|a, b| b.cmp(a));
    backups
}

/// How long ago the last backup in `folder` was made.
pub fn age_of_newest(folder: &Path) -> Option<Duration> {
    let modified = fs::metadata(newest_first(folder).first()?).ok()?.modified().ok()?;
    Some(modified.elapsed().unwrap_or_default())
}

/// Makes `backup` the database of a stopped server. Any that was there is moved aside, to the path returned.
pub async fn restore(backup: &Path, data: &Path) -> Result<Option<PathBuf>, OpenError> {
    let refused = |why: String| OpenError::Unusable { path: backup.to_owned(), why };
    let mut source = fs::File::open(backup).map_err(|cause| refused(cause.to_string()))?;
    if backup.is_dir() {
        return Err(refused("it is a folder; name one of the backups in it".to_owned()));
    }
    if fs::metadata(beside(backup, "-wal")).is_ok_and(|log| log.len() > 0) {
        return Err(refused("part of it is still in the -wal file beside it".to_owned()));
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
    let mut swap = || {
        fs::remove_file(&draft).ok();
        io::copy(&mut source, &mut folder::private_file(&draft)?)?;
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
