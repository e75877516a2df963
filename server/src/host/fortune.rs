//! The two things that the game cannot work out for itself: the time, and a new player's luck.
//!
//! What befalls a player follows from both, so tests must be able to fix them. A debug build starts its game
//! clock at `ENDPAPER_TEST_MOMENT`, in Unix seconds, and gives everyone that number as their luck.

use std::sync::LazyLock;
use std::time::Instant;

static FIXED: LazyLock<Option<(u64, Instant)>> = LazyLock::new(|| {
    let moment = std::env::var("ENDPAPER_TEST_MOMENT").ok().filter(|_| cfg!(debug_assertions))?;
    Some((moment.parse().ok()?, Instant::now()))
});

/// The time in the Library, in Unix seconds.
pub fn game_time() -> u64 {
    FIXED.map_or_else(super::now, |(moment, since)| moment + since.elapsed().as_secs())
}

/// What keys a new player's own chances.
pub fn luck() -> u64 {
    FIXED.map_or_else(crate::accounts::random_number, |(moment, _)| moment)
}
