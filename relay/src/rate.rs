//! Token buckets, for one sender or for each network address, and counts of what each address holds open.

use std::{
    collections::HashMap,
    net::{IpAddr, Ipv6Addr},
    sync::Arc,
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

/// Whom an address's limits count against, if anyone.
fn subscriber(address: IpAddr, exempt_loopback: bool) -> Option<IpAddr> {
    match address.to_canonical() {
        address if address.is_loopback() && exempt_loopback => None,
        // One subscriber has a whole /64.
        IpAddr::V6(address) => Some(Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into()),
        address => Some(address),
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
        let Some(address) = subscriber(address, self.exempt_loopback) else { return Ok(()) };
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

/// How many of something each address may have open at once.
pub struct Occupancy {
    most: u32,
    exempt_loopback: bool,
    open: Arc<Mutex<HashMap<IpAddr, u32>>>,
}

/// One of them, until it is dropped.
pub struct Place(Arc<Mutex<HashMap<IpAddr, u32>>>, Option<IpAddr>);

impl Occupancy {
    pub fn new(most: u32, exempt_loopback: bool) -> Self {
        Self { most, exempt_loopback, open: Arc::default() }
    }

    pub fn enter(&self, address: IpAddr, what: &str) -> Result<Place, Refusal> {
        let address = subscriber(address, self.exempt_loopback);
        if let Some(address) = address {
            let mut open = self.open.lock();
            if open.get(&address).copied().unwrap_or(0) >= self.most {
                return Err(Code::RateLimited.because(format!("An address has at most {} {what} open.", self.most)));
            }
            *open.entry(address).or_default() += 1;
        }
        Ok(Place(self.open.clone(), address))
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let (Some(address), mut open) = (self.1, self.0.lock()) else { return };
        if let Some(left @ 1..) = open.remove(&address).map(|count| count - 1) {
            open.insert(address, left);
        }
    }
}

#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct AddressLimits {
    pub sockets: u32,
    pub guests_per_hour: u32,
}

impl AddressLimits {
    /// Room for a school or an office behind one address.
    pub const STANDARD: Self = Self { sockets: 100, guests_per_hour: 60 };
}

/// What one node lets each address hold open, create, and ask of the RPC provider.
pub struct Addresses {
    pub connections: Occupancy,
    pub sockets: Occupancy,
    pub guests: PerAddress,
    pub chain_requests: PerAddress,
}

impl Addresses {
    pub fn new(config: &Config) -> Self {
        /// A browser opens up to six connections to a site.
        const CONNECTIONS_FOR_A_SOCKET: u32 = 6;
        let (AddressLimits { sockets, guests_per_hour }, exempt) = (config.per_address, config.faucet.is_some());
        let guests = guests_per_hour as f32;
        Self {
            connections: Occupancy::new(sockets.saturating_mul(CONNECTIONS_FOR_A_SOCKET), exempt),
            sockets: Occupancy::new(sockets, exempt),
            guests: PerAddress::new(Rate { per_second: guests / 3600.0, burst: guests }, exempt),
            chain_requests: PerAddress::new(Rate { per_second: 1.0, burst: 60.0 }, exempt),
        }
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

    #[test]
    fn a_place_is_free_again_once_dropped_and_leaves_nothing_behind() {
        let (limit, address) = (Occupancy::new(2, false), "192.0.2.1".parse().unwrap());
        let enter = || limit.enter(address, "sockets").ok();
        let places = [enter(), enter(), enter()];
        assert_eq!(places.each_ref().map(Option::is_some), [true, true, false]);
        drop(places);
        assert!(enter().is_some());
        assert!(limit.open.lock().is_empty());
    }
}
