//! Wakes the waiting players near whom something has happened.
//!
//! A move only raises flags. One task rings the flagged bells a moment later, and a player who has been woken rests
//! before listening again, so the work grows with the listeners and the seconds, and never with the moves.

use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tokio::sync::{Notify, watch};
use tokio::time::{Instant, Sleep, sleep};

use super::{Host, game_time, luck};

/// Places share bells. A needless waking costs a few look-ups and tells nothing.
const BELLS: usize = 1024;
/// How long the ringer lets flags gather.
const GATHERING: Duration = Duration::from_millis(100);
/// After a command, a player is listening again within this.
const ATTENTION: Duration = Duration::from_secs(1);

#[derive(Default)]
struct Bell {
    is_due: AtomicBool,
    rope: watch::Sender<()>,
}

/// Every bell.
pub struct Hub {
    bells: Vec<Bell>,
    ringer: Notify,
}

impl Hub {
    pub fn new() -> Arc<Self> {
        Arc::new(Self { bells: (0..BELLS).map(|_| Bell::default()).collect(), ringer: Notify::new() })
    }

    fn bell(&self, place: u64) -> &Bell {
        &self.bells[place as usize % BELLS]
    }

    /// Something has happened that could be noticed from this place.
    pub fn stir(&self, place: u64) {
        if !self.bell(place).is_due.swap(true, Ordering::SeqCst) {
            self.ringer.notify_one();
        }
    }

    /// Rings whatever is due. It sleeps while nobody stirs.
    pub async fn keep_ringing(self: Arc<Self>) {
        loop {
            self.ringer.notified().await;
            sleep(GATHERING).await;
            for bell in self.bells.iter().filter(|bell| bell.is_due.swap(false, Ordering::SeqCst)) {
                bell.rope.send_replace(());
            }
        }
    }
}

impl Host {
    /// Lets the Lost walk. The pauses are uneven, so that their steps keep no more to the clock than a player's do.
    pub(crate) async fn keep_haunting(self: Arc<Self>) {
        loop {
            self.game.haunt(game_time(), |place| self.hub.stir(place));
            sleep(Duration::from_millis(500 + luck() % 1_000)).await;
        }
    }
}

/// One player's attention to the hub. When it is dropped, those nearby are woken to see them go.
pub struct Ear {
    hub: Arc<Hub>,
    /// The keys of their place, and of their floor or stair.
    places: [u64; 2],
    bells: Option<[watch::Receiver<()>; 2]>,
    timer: Pin<Box<Sleep>>,
    /// While resting, when the lull that follows it will end.
    lull_ends: Option<Instant>,
}

impl Ear {
    pub fn new(hub: &Arc<Hub>) -> Self {
        Self {
            hub: hub.clone(),
            places: [0; 2],
            bells: None,
            timer: Box::pin(sleep(ATTENTION)),
            lull_ends: None,
        }
    }

    /// The player has acted. However fast they type, this sets the timer once a second at most.
    pub fn attend(&mut self, places: [u64; 2]) {
        self.places = places;
        if self.bells.take().is_some() {
            self.lull_ends = None;
            let soon = self.timer.deadline().min(Instant::now() + ATTENTION);
            self.timer.as_mut().reset(soon);
        }
    }

    /// Waits until there may be something to overhear. It is cancel-safe.
    pub async fn pricked(&mut self) {
        if let Some(lull_ends) = self.lull_ends {
            self.timer.as_mut().await;
            self.lull_ends = None;
            self.timer.as_mut().reset(lull_ends);
        }
        match &mut self.bells {
            // Boxed, so that a player who is busy typing does not carry it.
            Some(bells) => tokio::select! {
                () = self.timer.as_mut() => {}
                () = Box::pin(either_rung(bells)) => {}
            },
            None => self.timer.as_mut().await,
        }
    }

    /// Runs `listen`, which gives how long to rest and how long nothing can happen unless a bell rings.
    pub fn listen(&mut self, listen: impl FnOnce() -> (Duration, Duration)) {
        // Subscribed first, so that nothing falls between listening and waiting.
        self.bells = Some(self.places.map(|place| self.hub.bell(place).rope.subscribe()));
        let ((rest, lull), now) = (listen(), Instant::now());
        self.lull_ends = Some(now + lull);
        self.timer.as_mut().reset(now + rest);
    }
}

async fn either_rung([place, area]: &mut [watch::Receiver<()>; 2]) {
    tokio::select! {
        _ = place.changed() => {}
        _ = area.changed() => {}
    }
}

impl Drop for Ear {
    fn drop(&mut self) {
        self.hub.stir(self.places[0]);
    }
}
