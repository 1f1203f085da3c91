//! Token buckets, for one sender or for each network address.

use std::{
    collections::HashMap,
    net::{IpAddr, Ipv6Addr},
};

use parking_lot::Mutex;
use selda_protocol::{Code, Refusal};
use tokio::{
    sync::{Semaphore, SemaphorePermit},
    time::Instant,
};

use crate::Config;

#[derive(Clone, Copy, Debug)]
pub struct Rate {
    pub per_second: f32,
    pub burst: f32,
}

pub struct Bucket {
    rate: Rate,
    tokens: f32,
    filled_at: Instant,
}

impl Bucket {
    pub fn new(rate: Rate) -> Self {
        Self { rate, tokens: rate.burst, filled_at: Instant::now() }
    }

    fn refill(&mut self) -> f32 {
        let now = Instant::now();
        let earned = (now - std::mem::replace(&mut self.filled_at, now)).as_secs_f32() * self.rate.per_second;
        self.tokens = self.rate.burst.min(self.tokens + earned);
        self.tokens
    }

    pub fn allows(&mut self) -> bool {
        let allowed = self.refill() >= 1.0;
        self.tokens -= f32::from(u8::from(allowed));
        allowed
    }

    /// `what` completes "Too many …".
    pub fn admit(&mut self, what: &str) -> Result<(), Refusal> {
        if self.allows() { Ok(()) } else { Err(Code::RateLimited.because(format!("Too many {what}. Wait a moment."))) }
    }
}

pub struct PerAddress {
    rate: Rate,
    exempt_loopback: bool,
    buckets: Mutex<HashMap<IpAddr, Bucket>>,
}

impl PerAddress {
    pub fn new(rate: Rate, exempt_loopback: bool) -> Self {
        Self { rate, exempt_loopback, buckets: Mutex::default() }
    }

    pub fn admit(&self, address: IpAddr, what: &str) -> Result<(), Refusal> {
        let address = match address.to_canonical() {
            address if address.is_loopback() && self.exempt_loopback => return Ok(()),
            // One subscriber has a whole /64.
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        };
        let mut buckets = self.buckets.lock();
        if buckets.len() == buckets.capacity() {
            // A full bucket is the same as none. The spare room keeps these sweeps rare.
            buckets.retain(|_, bucket| bucket.refill() < self.rate.burst);
            let kept = buckets.len();
            buckets.reserve(kept + 1);
        }
        buckets.entry(address).or_insert_with(|| Bucket::new(self.rate)).admit(what)
    }
}

/// Bounds public reads of the database: so many from each address, and so many at once, so that the pool is left for play.
pub struct ReadGate {
    what: &'static str,
    reads: PerAddress,
    turns: Semaphore,
}

impl ReadGate {
    /// `what` completes "Too many …".
    pub fn new(config: &Config, what: &'static str, rate: Rate, at_once: usize) -> Self {
        Self { what, reads: PerAddress::new(rate, config.faucet.is_some()), turns: Semaphore::new(at_once) }
    }

    /// Hold the result for as long as the read lasts.
    pub async fn enter(&self, address: IpAddr) -> anyhow::Result<SemaphorePermit<'_>> {
        self.reads.admit(address, self.what)?;
        Ok(self.turns.acquire().await?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SLOW: Rate = Rate { per_second: 0.0001, burst: 2.0 };

    #[test]
    fn addresses_are_limited_apart_and_a_subnet_together() {
        let limit = PerAddress::new(SLOW, true);
        let admitted = |address: &str| limit.admit(address.parse().unwrap(), "tries").is_ok();
        assert_eq!(
            ["192.0.2.1", "::ffff:192.0.2.1", "192.0.2.1", "192.0.2.2"].map(admitted),
            [true, true, false, true]
        );
        assert_eq!(["2001:db8::1", "2001:db8::2", "2001:db8::3"].map(admitted), [true, true, false]);
        assert_eq!(["127.0.0.1"; 3].map(admitted), [true; 3]);
    }
}
