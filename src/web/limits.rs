//! How much one address, one socket and everyone together may ask for. docs/limits.md lists them.

use std::{collections::HashMap, net::IpAddr, num::NonZeroU32, sync::Arc, time::Duration};

use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::allowance::Allowance;
pub use super::allowance::rate_limit_key;
use crate::{
    cost::{Cost, Ledger},
    protocol::{Error, ErrorCode},
};

/// A request's body or a socket's message: the longest chat message, fully escaped, fits.
pub const LARGEST_MESSAGE: usize = 8 << 10;
const CONNECTIONS: u32 = 4096;
/// Of connections, and again of sockets: a club or a school may share an address.
const PER_ADDRESS: u32 = 256;
/// For the database, the log and connections that are being turned away.
const SPARE_FILES: u64 = 128;

/// An address's requests that are worked on at once. The rest wait, so that however many it sends,
/// another address's request is behind no more than these.
const SLOTS: usize = 2;
/// What an address may add to the database: at once, and then each minute, which makes 90 MiB a day.
const STORED_BYTES: (usize, usize) = (16 << 20, 64 << 10);
/// How far its moves may overdraw that before they are slowed: five hundred ordinary games.
const MOVES_OVERDRAFT: usize = 16 << 20;
/// What its sockets may be sent, at once and then each minute. At once is a roomful of the longest logs
/// that are played in earnest.
const SOCKET_BYTES: (usize, usize) = (512 << 20, 64 << 20);

/// Bodies with a card set that are in memory at once: in all, and from one address.
const SET_FILES: (u32, u32) = (32, 4);
/// Answers that are being streamed, each with its compressor: in all, and to one address.
const STREAMS: (u32, u32) = (64, 4);
/// What is smaller than this, read or sent, is covered by the request itself.
pub const BLOCK: usize = 64 << 10;
/// The files and large answers that an address may send and be sent, at once and then each minute.
const TRANSFERRED_BYTES: usize = 200 * BLOCK;

/// What things are taken to add to the database.
pub mod bytes {
    /// With its maker's seat. Its log is billed as it is written.
    pub const ROOM: usize = (1 << 10) + SEAT;
    pub const SEAT: usize = crate::cost::SEAT_BYTES;
    pub const SUBSCRIPTION: usize = 3 << 10;
    /// Without its text.
    pub const ENTRY: usize = 256;
}

#[derive(clap::Args)]
#[group(id = "limits")]
pub struct Options {
    /// The most WebSockets open at once
    #[arg(long, env = "YOKOHAMA_MAX_SOCKETS", value_name = "N", default_value_t = 20_000)]
    #[arg(value_parser = clap::value_parser!(u32).range(2..))]
    max_sockets: u32,
    /// Seconds that a client has to send a request, say hello or answer a ping
    #[arg(long, env = "YOKOHAMA_TIMEOUT", value_name = "SECONDS", default_value_t = 10)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=3600))]
    timeout: u32,
    /// The most that uploaded card sets may take of the database, in MiB; 0 turns uploads off
    #[arg(long, env = "YOKOHAMA_MAX_UPLOAD_MIB", value_name = "N", default_value_t = 256)]
    max_upload_mib: u32,
    /// Lift the limits on each address and each socket, for benchmarks and tests
    #[arg(long, env = "YOKOHAMA_NO_RATE_LIMITS")]
    #[arg(value_parser = clap::builder::BoolishValueParser::new())]
    pub no_rate_limits: bool,
}

pub struct Limits {
    pub requests: Allowance,
    creations: Allowance,
    pub joins: Allowance,
    /// Whole turns that are tried again, each of which takes a search.
    pub judgements: Allowance,
    uploads: Allowance,
    pub transfers: Allowance,
    socket_bytes: Allowance,
    stored_bytes: Allowance,
    slots: Mutex<HashMap<IpAddr, Arc<Semaphore>>>,
    /// HTTP connections, until they end or become sockets.
    pub connections: ConcurrencyLimit,
    pub sockets: ConcurrencyLimit,
    /// Half of the sockets' places, so that the other half is always left for players.
    pub spectators: ConcurrencyLimit,
    pub set_files: ConcurrencyLimit,
    pub streams: ConcurrencyLimit,
    /// What all uploaded card sets may take together.
    pub upload_bytes: i64,
    pub timeout: Duration,
    is_lifted: bool,
}

impl Limits {
    pub fn new(options: &Options) -> Self {
        let is_lifted = options.no_rate_limits;
        let (connections, sockets) = within_open_files(options.max_sockets);
        let open = |in_all, per_address| {
            ConcurrencyLimit::new(in_all, if is_lifted { u32::MAX } else { per_address })
        };
        let rate = |at_once, per_minute| Allowance::new(at_once, per_minute, is_lifted);
        Self {
            requests: rate(2000, 3000),
            creations: rate(30, 6),
            joins: rate(60, 30),
            judgements: rate(60, 30),
            uploads: rate(30, 6),
            transfers: rate(TRANSFERRED_BYTES, TRANSFERRED_BYTES),
            socket_bytes: rate(SOCKET_BYTES.0, SOCKET_BYTES.1),
            stored_bytes: rate(STORED_BYTES.0, STORED_BYTES.1),
            slots: Mutex::default(),
            connections: open(connections, PER_ADDRESS),
            sockets: open(sockets, PER_ADDRESS),
            spectators: open(sockets / 2, PER_ADDRESS / 2),
            set_files: open(SET_FILES.0, SET_FILES.1),
            streams: open(STREAMS.0, STREAMS.1),
            upload_bytes: i64::from(options.max_upload_mib) << 20,
            timeout: Duration::from_secs(options.timeout.into()),
            is_lifted,
        }
    }

    /// The rate of one socket's messages.
    pub fn messages(&self) -> Option<DefaultDirectRateLimiter> {
        (!self.is_lifted).then(|| RateLimiter::direct(quota(120, 600)))
    }

    /// Waits until the address may have a request worked on, for as long as the answer is held.
    pub async fn wait_for_slot(
        &self,
        address: IpAddr,
    ) -> Result<Option<OwnedSemaphorePermit>, ErrorCode> {
        if self.is_lifted {
            return Ok(None);
        }
        let new = || Arc::new(Semaphore::new(SLOTS));
        let slots = self.slots.lock().entry(rate_limit_key(address)).or_insert_with(new).clone();
        let slot = tokio::time::timeout(self.timeout, slots.acquire_owned()).await;
        // Or work that never waits would be over before the next request could queue behind it.
        tokio::task::yield_now().await;
        slot.map(Result::ok).map_err(|_| ErrorCode::RateLimited)
    }

    pub fn charge_room(&self, address: IpAddr) -> Result<(), Error> {
        self.creations.spend(address)?;
        self.charge_storage(address, bytes::ROOM)
    }

    /// A move is never refused. It waits, if the address's games have stored far more than it may.
    pub async fn wait_to_move(&self, address: IpAddr) {
        self.stored_bytes.wait(address, MOVES_OVERDRAFT).await;
    }

    pub fn charge_upload(&self, address: IpAddr, bytes: usize) -> Result<(), Error> {
        self.uploads.spend(address)?;
        self.charge_storage(address, bytes)
    }

    /// Charges an address for a card set's file that it has sent.
    pub fn charge_set_file(&self, address: IpAddr, bytes: usize) -> Result<(), ErrorCode> {
        self.transfers.spend_many(address, (1 + bytes / BLOCK) * BLOCK)
    }

    /// Charges an address for what one of its sockets is sent, and waits if that is too much.
    pub async fn charge_socket(&self, address: IpAddr, bytes: usize) {
        self.socket_bytes.owe(address, bytes);
        self.socket_bytes.wait(address, 0).await;
    }

    /// Charges an address for what it is about to add to the database.
    pub fn charge_storage(&self, address: IpAddr, bytes: usize) -> Result<(), Error> {
        let spent = self.stored_bytes.spend_many(address, bytes);
        spent.map_err(|code| code.because("this address has stored as much as it may for now"))
    }

    pub async fn forget_idle_addresses(&self) {
        loop {
            tokio::time::sleep(Duration::from_secs(60)).await;
            let rates = [
                &self.requests,
                &self.creations,
                &self.joins,
                &self.judgements,
                &self.uploads,
                &self.transfers,
                &self.socket_bytes,
                &self.stored_bytes,
            ];
            rates.into_iter().for_each(Allowance::forget_idle_addresses);
            self.slots.lock().retain(|_, slots| Arc::strong_count(slots) > 1);
        }
    }
}

impl Ledger for Limits {
    fn bill(&self, address: IpAddr, Cost { read, stored }: Cost) {
        self.requests.owe(address, read / BLOCK);
        self.stored_bytes.owe(address, stored);
    }

    fn prepay(&self, address: IpAddr, bytes: usize) -> Result<(), Error> {
        self.charge_storage(address, bytes)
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

/// How many of something may be open at once, in all and from one address.
pub struct ConcurrencyLimit {
    in_all: u32,
    per_address: u32,
    taken: Arc<Taken>,
}

/// The count in all, and by address.
type Taken = Mutex<(u32, HashMap<IpAddr, u32>)>;

/// Dropping it gives the place back.
pub struct Permit {
    taken: Arc<Taken>,
    address: Option<IpAddr>,
}

impl ConcurrencyLimit {
    fn new(in_all: u32, per_address: u32) -> Self {
        Self { in_all, per_address, taken: Arc::default() }
    }

    /// A place for something that a request holds.
    pub fn take_for_request(&self, address: IpAddr) -> Result<Permit, ErrorCode> {
        self.take(Some(address)).map_err(|code| match code {
            ErrorCode::TooManySockets => ErrorCode::RateLimited,
            code => code,
        })
    }

    /// With no address, as for a proxy's connection, only the total counts.
    pub fn take(&self, address: Option<IpAddr>) -> Result<Permit, ErrorCode> {
        let address = address.map(rate_limit_key);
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
        Ok(Permit { taken: self.taken.clone(), address })
    }
}

impl Drop for Permit {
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
