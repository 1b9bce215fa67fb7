//! How often something may happen: a burst, and then a steady rate.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::{Duration, Instant};

/// Allows a burst of uses at once, and earns one back at each interval.
#[derive(Clone, Copy)]
pub struct RateLimit {
    burst: u32,
    interval: Duration,
    /// When all that was spent will have been earned back.
    restored: Instant,
}

impl RateLimit {
    pub fn new(burst: u32, interval: Duration, now: Instant) -> Self {
        Self { burst, interval, restored: now }
    }

    pub fn is_spent(&self, now: Instant) -> bool {
        self.restored.saturating_duration_since(now) > self.interval * (self.burst - 1)
    }

    pub fn spend(&mut self, now: Instant) {
        self.restored = self.restored.max(now) + self.interval;
    }
}

/// Limits wrong room codes from each address, and from all together, since addresses are cheap.
pub struct WrongCodeLimit {
    by_address: HashMap<IpAddr, RateLimit>,
    total: RateLimit,
}

impl WrongCodeLimit {
    pub fn new(now: Instant) -> Self {
        Self { by_address: HashMap::new(), total: RateLimit::new(40, Duration::from_secs(1), now) }
    }

    pub fn is_spent(&self, from: IpAddr, now: Instant) -> bool {
        self.total.is_spent(now) || self.by_address.get(&from).is_some_and(|own| own.is_spent(now))
    }

    pub fn spend(&mut self, from: IpAddr, now: Instant) {
        self.by_address.retain(|_, own| own.restored > now);
        self.by_address
            .entry(from)
            .or_insert(RateLimit::new(5, Duration::from_secs(5), now))
            .spend(now);
        self.total.spend(now);
    }
}
