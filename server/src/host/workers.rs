//! Slow work, kept off the async threads and to a few at a time.

use std::sync::Arc;

use tokio::sync::Semaphore;

/// A fair queue for blocking threads. A connection waits for its turn, so it holds one place at most.
pub struct Workers(Arc<Semaphore>);

impl Workers {
    pub fn new(at_once: usize) -> Self {
        Self(Arc::new(Semaphore::new(at_once)))
    }

    /// Does `work` when a worker is free. A panic in it is the caller's.
    pub async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> T {
        let turn = self.0.clone().acquire_owned().await;
        let done = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            work()
        });
        match done.await.map_err(tokio::task::JoinError::try_into_panic) {
            Ok(answer) => answer,
            Err(Ok(panic)) => std::panic::resume_unwind(panic),
            // The runtime is stopping, and is about to drop the caller too.
            Err(Err(_)) => std::future::pending().await,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
    use std::time::Duration;

    use super::*;

    #[tokio::test]
    async fn no_more_run_at_once_than_there_are_workers() {
        static RUNNING: AtomicUsize = AtomicUsize::new(0);
        let workers = Workers::new(2);
        let job = || {
            let running = RUNNING.fetch_add(1, SeqCst) + 1;
            std::thread::sleep(Duration::from_millis(5));
            RUNNING.fetch_sub(1, SeqCst);
            running
        };
        let crowds = futures_util::future::join_all((0..12).map(|_| workers.run(job))).await;
        assert!(crowds.iter().all(|running| *running <= 2), "{crowds:?}");
    }
}
