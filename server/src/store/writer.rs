//! The one writer. Whatever gathers during a commit goes into the next, so a crowd shares each fsync.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use endpaper_game::Change;
use futures_util::future::BoxFuture;
use sqlx::sqlite::{Sqlite, SqliteArguments, SqliteConnection};
use sqlx::{AssertSqlSafe, Connection};
use tokio::sync::{mpsc, oneshot};

use super::{PlayerId, StoreError, Stored};
use crate::host::{Metrics, lock};

/// The most jobs in one transaction, which bounds how long the first of them waits.
const BATCH: usize = 2048;
/// Statements write 1, 2, 4 and so on up to this many rows, so that a few prepared ones serve any batch.
const ROWS: usize = 128;

/// A commit costs far more than a row. After one with this many jobs, more are surely coming, so the next waits
/// until `GATHERING` after it began. A lone player never waits.
const CROWD: usize = 3;
const GATHERING: Duration = Duration::from_millis(2);

pub type Statement = sqlx::query::Query<'static, Sqlite, SqliteArguments>;
type Statements =
    Box<dyn for<'c> FnOnce(&'c mut SqliteConnection) -> BoxFuture<'c, sqlx::Result<i64>> + Send>;

/// A connection waits for each job before it sends another, so the order within a batch never matters.
pub enum Work {
    Save(PlayerId, Vec<Change>),
    Run(Statements),
    Close,
}

impl Work {
    /// A change that matters to nobody, and that has to reach the disk.
    pub fn probe() -> Self {
        let probe = sqlx::query("UPDATE library SET probes = probes + 1");
        Self::Run(Box::new(|db| Box::pin(async { probe.execute(db).await.map(|_| 0) })))
    }
}

struct Job {
    work: Work,
    done: oneshot::Sender<Stored<i64>>,
}

pub struct Writer {
    /// Bounded by the number of connections, each of which has one job at most.
    jobs: mpsc::UnboundedSender<Job>,
    /// When the last commit ended, unless it failed.
    committed: Arc<Mutex<Option<Instant>>>,
}

impl Writer {
    pub fn start(connection: SqliteConnection, metrics: Metrics) -> Self {
        let (jobs, queue) = mpsc::unbounded_channel();
        let committed = Arc::new(Mutex::new(Some(Instant::now())));
        tokio::spawn(write(connection, queue, committed.clone(), metrics));
        Self { jobs, committed }
    }

    pub async fn submit(&self, work: Work) -> Stored<i64> {
        let (done, answer) = oneshot::channel();
        self.jobs.send(Job { work, done }).ok();
        answer.await.unwrap_or_else(|_| Err(StoreError::closed()))
    }

    pub fn just_committed(&self) -> bool {
        lock(&self.committed).is_some_and(|at| at.elapsed() < Duration::from_secs(1))
    }
}

async fn write(
    mut connection: SqliteConnection,
    mut queue: mpsc::UnboundedReceiver<Job>,
    committed: Arc<Mutex<Option<Instant>>>,
    metrics: Metrics,
) {
    let mut jobs = Vec::new();
    let mut closer = None;
    while queue.recv_many(&mut jobs, BATCH).await > 0 {
        if let Some(close) = jobs.extract_if(.., |job| matches!(job.work, Work::Close)).last() {
            closer = Some(close.done);
            queue.close();
        }
        let started = Instant::now();
        let (mut works, waiting): (Vec<_>, Vec<_>) = jobs.drain(..).map(|job| (job.work, job.done)).unzip();
        let was_working = lock(&committed).is_some();
        // A transaction that changes nothing commits even on a full disk, and must not pass for a recovery.
        works.extend((!was_working).then(Work::probe));
        let answers = commit(&mut connection, works).await.map_err(StoreError::from);
        *lock(&committed) = answers.is_ok().then(Instant::now);
        match &answers {
            Ok(_) if !was_working => tracing::info!("the database can be written again"),
            Err(cause) if was_working => {
                tracing::error!(%cause, "refusing every change until this is mended")
            }
            _ => {}
        }
        metrics.committed(waiting.len(), started.elapsed(), answers.is_ok());
        let crowded = waiting.len() >= CROWD;
        for (index, done) in waiting.into_iter().enumerate() {
            done.send(answers.as_ref().map(|answers| answers[index]).map_err(Clone::clone)).ok();
        }
        if crowded {
            tokio::time::sleep_until((started + GATHERING).into()).await;
        }
    }
    let closed = connection.close().await.map(|()| 0).map_err(StoreError::from);
    closer.map(|done| done.send(closed));
}

/// All of `works` or none, with an answer for each.
async fn commit(connection: &mut SqliteConnection, works: Vec<Work>) -> sqlx::Result<Vec<i64>> {
    let mut transaction = connection.begin_with("BEGIN IMMEDIATE").await?;
    let mut answers = vec![0; works.len()];
    let (mut kept, mut dropped) = (Vec::with_capacity(works.len()), Vec::new());
    for (work, answer) in works.into_iter().zip(&mut answers) {
        match work {
            Work::Save(player, changes) => {
                for Change { key, value } in changes {
                    match value {
                        Some(value) => kept.push((player, key, value)),
                        None => dropped.push((player, key)),
                    }
                }
            }
            Work::Run(statements) => *answer = statements(&mut transaction).await?,
            Work::Close => {}
        }
    }
    for (player, key) in dropped {
        let delete = sqlx::query("DELETE FROM records WHERE player = ? AND key = ?");
        delete.bind(player).bind(key).execute(&mut *transaction).await?;
    }
    let mut kept = kept.into_iter();
    while kept.len() > 0 {
        let rows = ROWS.min(1 << kept.len().ilog2());
        let upsert = format!(
            "INSERT INTO records VALUES (?,?,?){} ON CONFLICT DO UPDATE SET value = excluded.value",
            ",(?,?,?)".repeat(rows - 1)
        );
        let bind = |query: Statement, (player, key, value)| query.bind(player).bind(key).bind(value);
        kept.by_ref()
            .take(rows)
            .fold(sqlx::query(AssertSqlSafe(upsert)), bind)
            .execute(&mut *transaction)
            .await?;
    }
    transaction.commit().await?;
    Ok(answers)
}
