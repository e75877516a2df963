//! Which addresses have been typing lines that take long to play.
//!
//! Most lines take microseconds, but twenty searches on one line take milliseconds, and whoever shares that thread waits.
//! So slow lines are timed and charged to their address, and while it is in debt its lines are played on a worker.
//! Nothing is refused, and no list of slow commands has to be kept true.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::allowance::household;
use super::lock;

/// A line that takes less than this is not charged.
const TRIFLE: Duration = Duration::from_micros(500);
/// A slow line is paid off in this many times as long, so an address can hold an async thread for 1% of the time.
const REPAYMENT: u32 = 100;
/// Debt that is overlooked: 20 ms of play, which covers a long `go`, or a thread that the system put aside mid-line.
const CREDIT: Duration = Duration::from_secs(2);
/// An address that stops is forgiven within this.
const LONGEST_DEBT: Duration = Duration::from_secs(60);

/// When a household's slow lines will have been paid off. All its connections share it.
#[derive(Clone)]
pub struct Debt(Arc<Mutex<Instant>>);

impl Debt {
    /// Whether the household's lines belong on a worker.
    pub fn is_overdrawn(&self, now: Instant) -> bool {
        *lock(&self.0) > now + CREDIT
    }

    /// Charges a line that `took` so long.
    pub fn charge(&self, took: Duration, now: Instant) {
        if took > TRIFLE {
            let mut paid = lock(&self.0);
            *paid = now + (paid.saturating_duration_since(now) + took * REPAYMENT).min(LONGEST_DEBT);
        }
    }
}

/// Each household's debt.
#[derive(Default)]
pub struct Debts(Mutex<HashMap<IpAddr, Debt>>);

impl Debts {
    pub fn of(&self, address: IpAddr, now: Instant) -> Debt {
        lock(&self.0).entry(household(address)).or_insert_with(|| Debt(Arc::new(Mutex::new(now)))).clone()
    }

    /// Forgets the households that have left, and owe nothing.
    pub fn tidy(&self, now: Instant) {
        lock(&self.0).retain(|_, Debt(paid)| Arc::strong_count(paid) > 1 || *lock(paid) > now);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_household_is_set_aside_past_its_credit_for_a_minute_at_most() {
        let (debts, start) = (Debts::default(), Instant::now());
        let at = |second| start + Duration::from_secs(second);
        let all = ["2001:db8::1", "2001:db8::2", "192.0.2.1"]
            .map(|address| debts.of(address.parse().unwrap(), start));
        let overdrawn = |second| all.each_ref().map(|debt| debt.is_overdrawn(at(second)));
        (0..1000).for_each(|_| all[0].charge(TRIFLE, at(0)));
        all[0].charge(Duration::from_millis(20), at(0));
        assert_eq!(overdrawn(0), [false; 3]);
        all[1].charge(Duration::from_millis(40), at(0));
        assert_eq!([overdrawn(3), overdrawn(4)], [[true, true, false], [false; 3]]);
        all[0].charge(Duration::from_secs(5), at(10));
        assert_eq!([overdrawn(67), overdrawn(68)], [[true, true, false], [false; 3]]);

        let kept = |second| {
            debts.tidy(at(second));
            lock(&debts.0).len()
        };
        assert_eq!(kept(69), 2);
        drop(all);
        assert_eq!([kept(69), kept(70)], [1, 0]);
    }
}
