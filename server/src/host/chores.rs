//! What a running server does by itself: backups, expiring guests and forgetting old rate counts.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::time::sleep;

use super::{Host, lock, now};
use crate::store::{OpenError, Stored};

const HOUR: u64 = 3600;
/// How long chores rest between rounds, and a failed backup before it is tried again.
const REST: Duration = Duration::from_secs(600);

impl Host {
    /// Makes a backup now.
    pub(crate) async fn back_up(&self) -> Result<PathBuf, OpenError> {
        let made = self.store.back_up(&self.config.backup_folder(), self.config.backups.keep).await;
        match &made {
            Ok(path) => tracing::info!(path = %path.display(), "backed up"),
            Err(cause) => tracing::error!(%cause, "the backup failed"),
        }
        *lock(&self.backup_trouble) = made.as_ref().err().map(ToString::to_string);
        made
    }

    /// How long ago the last backup was made.
    pub(crate) fn age_of_backup(&self) -> Option<Duration> {
        self.store.age_of_backup(&self.config.backup_folder())
    }

    /// Backs up whenever the newest backup is too old, so that restarts neither skip one nor add one.
    pub(crate) async fn keep_backups(self: Arc<Self>) {
        let every = Duration::from_secs(u64::from(self.config.backups.every_hours) * HOUR);
        while !every.is_zero() {
            let due_in = match self.age_of_backup() {
                Some(age) => every.saturating_sub(age),
                None => REST.saturating_sub(Duration::from_secs(now().saturating_sub(self.started))),
            };
            if !due_in.is_zero() {
                sleep(due_in).await;
            } else if self.back_up().await.is_err() {
                sleep(REST).await;
            }
        }
    }

    /// Sweeps up now, and every so often.
    pub(crate) async fn keep_tidy(self: Arc<Self>) {
        loop {
            for allowances in [&self.failed_logins, &self.new_accounts, &self.new_guests] {
                allowances.tidy(Instant::now());
            }
            self.debts.tidy(Instant::now());
            if let Err(cause) = self.expire_guests().await {
                tracing::warn!(%cause, "abandoned guests were not deleted");
            }
            sleep(REST).await;
        }
    }

    /// A guest with no token has no way back, and is kept only for an hour.
    async fn expire_guests(&self) -> Stored<()> {
        let ago = |hours: u64| now().saturating_sub(hours * HOUR);
        let (remembered, forgotten) = (ago(u64::from(self.config.limits.guest_days) * 24), ago(1));
        let mut deleted = 0;
        for guest in self.store.abandoned_guests(remembered, forgotten).await? {
            let Some(_seat) = self.roster.claim_if_vacant(guest) else {
                self.store.touch(guest, None).await?;
                continue;
            };
            // They may have come back, and even registered, since the list was made.
            let account = self.store.account(guest).await?;
            if account.is_some_and(|account| account.name.is_none() && account.seen < forgotten as i64) {
                self.store.delete(guest).await?;
                deleted += 1;
            }
        }
        if deleted > 0 {
            tracing::info!(deleted, "abandoned guests expired");
        }
        Ok(())
    }
}
