//! Which addresses have been typing lines that take long to play.
//!
//! Most lines take microseconds, but twenty searches on one line take milliseconds, and whoever shares that thread waits.
//! So slow lines are timed and charged to their address, and while it is in debt its lines are played on a worker.
//! Nothing is refused, and no list of slow commands has to be kept true.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::allowance::household;
use super::lock;

/// A line that takes less than this is not charged.
pub const TRIFLE: Duration = Duration::from_micros(500);
/// A slow line is paid off in this many times as long, so an address can hold an async thread for 1% of the time.
const REPAYMENT: u32 = 100;
/// Debt that is overlooked: 20 ms of play, which covers a long `go`, or a thread that the system put aside mid-line.
const CREDIT: Duration = Duration::from_secs(2);
/// An address that stops is forgiven within this.
const LONGEST_DEBT: Duration = Duration::from_secs(60);

/// When each household's slow lines will have been paid off.
#[derive(Default)]
pub struct Efforts(Mutex<HashMap<IpAddr, Instant>>);

impl Efforts {
    /// Charges a line that `took` so long, and gives until when the address's lines belong on a worker.
    pub fn charge(&self, address: IpAddr, took: Duration, now: Instant) -> Option<Instant> {
        let mut debts = lock(&self.0);
        let paid = debts.entry(household(address)).or_insert(now);
        let owed = (paid.saturating_duration_since(now) + took * REPAYMENT).min(LONGEST_DEBT);
        *paid = now + owed;
        owed.checked_sub(CREDIT).map(|overdrawn| now + overdrawn)
    }

    /// Forgets the households that owe nothing.
    pub fn tidy(&self, now: Instant) {
        lock(&self.0).retain(|_, paid| *paid > now);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_household_is_set_aside_past_its_credit_for_a_minute_at_most() {
        let (efforts, start) = (Efforts::default(), Instant::now());
        let at = |second| start + Duration::from_secs(second);
        let charge = |address: &str, millis, second| {
            efforts.charge(address.parse().unwrap(), Duration::from_millis(millis), at(second))
        };
        assert_eq!([charge("2001:db8::1", 10, 0), charge("2001:db8::1", 10, 1)], [None; 2]);
        assert_eq!(charge("2001:db8::2", 40, 1), Some(at(4)));
        assert_eq!([charge("2001:db8::3", 0, 2), charge("192.0.2.1", 0, 2)], [Some(at(4)), None]);
        assert_eq!(charge("2001:db8::1", 5000, 10), Some(at(68)));
        efforts.tidy(at(69));
        assert_eq!(lock(&efforts.0).len(), 1);
        assert_eq!(charge("2001:db8::1", 0, 69), None);
    }
}
