//! Rates and counts by address.
//!
//! A login is charged before its password is checked and refunded if it was right, so that guesses made side
//! by side are all counted. Rate-limiting crates have no refund, so the arithmetic (GCRA) is here.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::lock;

/// The unit that limits apply to: an IPv4 address, or an IPv6 /64.
pub fn household(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() & (u128::MAX << 64)).into(),
        address => address,
    }
}

/// One bucket, which holds `burst` turns and gains another every `interval`.
#[derive(Clone, Copy)]
pub struct Pace {
    interval: Duration,
    burst: u32,
    /// When it will be full again.
    full: Instant,
}

impl Pace {
    pub fn new(interval: Duration, burst: u32, now: Instant) -> Self {
        Self { interval, burst, full: now }
    }

    /// Takes a turn, or says how long it is until there is one.
    pub fn take(&mut self, now: Instant) -> Result<(), Duration> {
        let owed = self.full.saturating_duration_since(now) + self.interval;
        match owed.saturating_sub(self.interval * self.burst) {
            Duration::ZERO => {
                self.full = now + owed;
                Ok(())
            }
            wait => Err(wait),
        }
    }
}

/// A bucket for each household.
pub struct Allowances {
    fresh: Pace,
    spent: Mutex<HashMap<IpAddr, Pace>>,
}

impl Allowances {
    /// `count` turns in each `period`, all of which may be taken at once.
    pub fn new(count: u32, period: Duration) -> Self {
        Self { fresh: Pace::new(period / count, count, Instant::now()), spent: Mutex::default() }
    }

    pub fn take(&self, address: IpAddr, now: Instant) -> Result<(), Duration> {
        lock(&self.spent).entry(household(address)).or_insert(self.fresh).take(now)
    }

    pub fn refund(&self, address: IpAddr) {
        if let Some(pace) = lock(&self.spent).get_mut(&household(address)) {
            pace.full = pace.full.checked_sub(pace.interval).unwrap_or(pace.full);
        }
    }

    /// Forgets the households whose buckets have filled again.
    pub fn tidy(&self, now: Instant) {
        lock(&self.spent).retain(|_, pace| pace.full > now);
    }
}

/// How many of something each household has open.
#[derive(Default)]
pub struct Tally(HashMap<IpAddr, u32>);

impl Tally {
    /// Counts one more, unless the household already has `most`.
    pub fn open(&mut self, address: IpAddr, most: u32) -> bool {
        let open = self.0.entry(household(address)).or_default();
        let has_room = *open < most;
        *open += u32::from(has_room);
        has_room
    }

    pub fn close(&mut self, address: IpAddr) {
        let household = household(address);
        match self.0.get_mut(&household) {
            Some(open) if *open > 1 => *open -= 1,
            _ => drop(self.0.remove(&household)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_household_shares_one_bucket_which_refills_and_is_then_forgotten() {
        let allowances = Allowances::new(2, Duration::from_secs(60));
        let start = Instant::now();
        let take = |address: &str, second| {
            allowances.take(address.parse().unwrap(), start + Duration::from_secs(second))
        };
        assert_eq!([take("2001:db8::1", 0), take("2001:db8::2", 0), take("2001:db8:0:1::1", 0)], [Ok(()); 3]);
        assert_eq!(take("2001:db8::ffff:3", 10), Err(Duration::from_secs(20)));
        assert_eq!(take("2001:db8::1", 30), Ok(()));
        allowances.refund("2001:db8::9".parse().unwrap());
        assert_eq!(
            [take("2001:db8::1", 30), take("2001:db8::1", 30)],
            [Ok(()), Err(Duration::from_secs(30))]
        );
        allowances.tidy(start + Duration::from_secs(89));
        assert_eq!(lock(&allowances.spent).len(), 1);
    }

    #[test]
    fn ipv4_on_a_dual_stack_socket_is_not_one_great_household() {
        assert_eq!(household("::ffff:192.0.2.1".parse().unwrap()).to_string(), "192.0.2.1");
    }
}
