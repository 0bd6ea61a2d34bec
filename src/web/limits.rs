//! How much one address, one socket and everyone together may ask for. docs/limits.md lists them.

use std::{
    collections::HashMap,
    net::{IpAddr, Ipv6Addr},
    num::NonZeroU32,
    sync::Arc,
    time::Duration,
};

use governor::{DefaultDirectRateLimiter, DefaultKeyedRateLimiter, Quota, RateLimiter};
use parking_lot::Mutex;

use super::Options;
use crate::protocol::ErrorCode;

/// A request's body or a socket's message: the longest chat message, fully escaped, fits.
pub const LARGEST_MESSAGE: usize = 8 << 10;
const CONNECTIONS: u32 = 4096;
/// Of connections, and again of sockets: a club or a school may share an address.
const PER_ADDRESS: u32 = 256;
/// For the database, the log and connections that are being turned away.
const SPARE_FILES: u64 = 128;

pub struct Limits {
    pub requests: Rate,
    pub creations: Rate,
    pub joins: Rate,
    /// HTTP connections, until they end or become sockets.
    pub connections: Places,
    pub sockets: Places,
    /// Half of the sockets' places, so that the other half is always left for players.
    pub spectators: Places,
    pub timeout: Duration,
    is_lifted: bool,
}

impl Limits {
    pub fn new(options: &Options) -> Self {
        let is_lifted = options.no_rate_limits;
        let (connections, sockets) = within_open_files(options.max_sockets);
        let per_address = if is_lifted { u32::MAX } else { PER_ADDRESS };
        let rate = |burst, per_minute| {
            Rate((!is_lifted).then(|| RateLimiter::keyed(quota(burst, per_minute))))
        };
        Self {
            requests: rate(2000, 3000),
            creations: rate(30, 6),
            joins: rate(60, 30),
            connections: Places::new(connections, per_address),
            sockets: Places::new(sockets, per_address),
            spectators: Places::new(sockets / 2, per_address / 2),
            timeout: Duration::from_secs(options.timeout.into()),
            is_lifted,
        }
    }

    /// The rate of one socket's messages.
    pub fn messages(&self) -> Option<DefaultDirectRateLimiter> {
        (!self.is_lifted).then(|| RateLimiter::direct(quota(120, 600)))
    }

    pub async fn forget_idle_addresses(&self) {
        loop {
            tokio::time::sleep(Duration::from_secs(60)).await;
            let rates = [&self.requests, &self.creations, &self.joins];
            for limiter in rates.into_iter().flat_map(|rate| &rate.0) {
                limiter.retain_recent();
                limiter.shrink_to_fit();
            }
        }
    }
}

fn quota(burst: u32, per_minute: u32) -> Quota {
    let positive = |count| NonZeroU32::new(count).unwrap_or(NonZeroU32::MIN);
    Quota::per_minute(positive(per_minute)).allow_burst(positive(burst))
}

/// The most connections and sockets: those asked for, unless the system allows fewer open files.
fn within_open_files(sockets: u32) -> (u32, u32) {
    let wanted = u64::from(CONNECTIONS) + u64::from(sockets) + SPARE_FILES;
    let allowed = rlimit::increase_nofile_limit(wanted).unwrap_or(wanted);
    if allowed >= wanted {
        return (CONNECTIONS, sockets);
    }
    let files = u32::try_from(allowed.saturating_sub(SPARE_FILES)).unwrap_or(u32::MAX).max(8);
    let connections = CONNECTIONS.min(files / 4);
    let sockets = sockets.min(files - connections);
    tracing::info!(connections, sockets, "the limit on open files (ulimit -n) bounds the server");
    (connections, sockets)
}

/// An IPv6 customer has a whole /64 to choose from.
fn household(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V4(_) => address,
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
    }
}

/// How often an address may do something.
pub struct Rate(Option<DefaultKeyedRateLimiter<IpAddr>>);

impl Rate {
    pub fn spend(&self, address: IpAddr) -> Result<(), ErrorCode> {
        let Some(limiter) = &self.0 else { return Ok(()) };
        limiter.check_key(&household(address)).map_err(|_| ErrorCode::RateLimited)
    }
}

/// How many of something may be open at once, in all and from one address.
pub struct Places {
    in_all: u32,
    per_address: u32,
    taken: Arc<Taken>,
}

/// The count in all, and by address.
type Taken = Mutex<(u32, HashMap<IpAddr, u32>)>;

/// Dropping it gives the place back.
pub struct Place {
    taken: Arc<Taken>,
    address: Option<IpAddr>,
}

impl Places {
    fn new(in_all: u32, per_address: u32) -> Self {
        Self { in_all, per_address, taken: Arc::default() }
    }

    /// With no address, as for a proxy's connection, only the total counts.
    pub fn take(&self, address: Option<IpAddr>) -> Result<Place, ErrorCode> {
        let address = address.map(household);
        let (total, by_address) = &mut *self.taken.lock();
        if *total >= self.in_all {
            return Err(ErrorCode::ServerFull);
        }
        if let Some(address) = address {
            let count = by_address.entry(address).or_default();
            if *count >= self.per_address {
                return Err(ErrorCode::TooManySockets);
            }
            *count += 1;
        }
        *total += 1;
        Ok(Place { taken: self.taken.clone(), address })
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let (total, by_address) = &mut *self.taken.lock();
        *total -= 1;
        if let Some(address) = self.address
            && let Some(count @ 2..) = by_address.remove(&address)
        {
            by_address.insert(address, count - 1);
        }
    }
}
