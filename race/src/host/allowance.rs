//! How often something may happen: a burst, and then a steady rate.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::{Duration, Instant};

#[derive(Clone, Copy)]
pub struct Allowance {
    burst: u32,
    every: Duration,
    /// When all that was spent will have been earned back.
    restored: Instant,
}

impl Allowance {
    pub fn new(burst: u32, every: Duration, now: Instant) -> Self {
        Self { burst, every, restored: now }
    }

    pub fn is_spent(&self, now: Instant) -> bool {
        self.restored.saturating_duration_since(now) > self.every * (self.burst - 1)
    }

    pub fn spend(&mut self, now: Instant) {
        self.restored = self.restored.max(now) + self.every;
    }
}

/// Wrong room codes: from each address, and from all together, since addresses are cheap.
pub struct Guesses {
    each: HashMap<IpAddr, Allowance>,
    all: Allowance,
}

impl Guesses {
    pub fn new(now: Instant) -> Self {
        Self { each: HashMap::new(), all: Allowance::new(40, Duration::from_secs(1), now) }
    }

    pub fn are_spent(&self, from: IpAddr, now: Instant) -> bool {
        self.all.is_spent(now) || self.each.get(&from).is_some_and(|own| own.is_spent(now))
    }

    pub fn spend(&mut self, from: IpAddr, now: Instant) {
        self.each.retain(|_, own| own.restored > now);
        self.each.entry(from).or_insert(Allowance::new(5, Duration::from_secs(5), now)).spend(now);
        self.all.spend(now);
    }
}
