//! How much of something each address may use: so much at once, and then so much a minute.
//!
//! Unlike `governor`'s, it can be overdrawn. Some costs are known only when the work is done, and
//! some are more than a whole allowance.

use std::{
    collections::HashMap,
    net::{IpAddr, Ipv6Addr},
    time::Duration,
};

use parking_lot::Mutex;
use tokio::time::Instant;

use crate::protocol::ErrorCode;

const MINUTE: Duration = Duration::from_secs(60);

pub struct Allowance {
    at_once: usize,
    per_minute: usize,
    /// When each address will have all of it again. None if there is no limit.
    whole_at: Option<Mutex<HashMap<IpAddr, Instant>>>,
}

impl Allowance {
    pub fn new(at_once: usize, per_minute: usize, is_lifted: bool) -> Self {
        Self { at_once, per_minute, whole_at: (!is_lifted).then(Mutex::default) }
    }

    pub fn spend(&self, address: IpAddr) -> Result<(), ErrorCode> {
        self.spend_many(address, 1)
    }

    /// Refuses unless the address has this much left. What is more than the whole allowance needs
    /// the whole, and leaves a debt.
    pub fn spend_many(&self, address: IpAddr, amount: usize) -> Result<(), ErrorCode> {
        let most_used = self.time_for(self.at_once.saturating_sub(amount));
        self.take(address, amount, most_used).ok_or(ErrorCode::RateLimited)
    }

    /// Takes it, whatever is left.
    pub fn owe(&self, address: IpAddr, amount: usize) {
        self.take(address, amount, Duration::MAX);
    }

    /// For what is slowed and never refused: waits until the address owes no more than `overdraft`.
    pub async fn wait(&self, address: IpAddr, overdraft: usize) {
        let Some(addresses) = &self.whole_at else { return };
        let whole_at = addresses.lock().get(&rate_limit_key(address)).copied();
        let used = whole_at.map(|at| at.duration_since(Instant::now())).unwrap_or_default();
        if let Some(pause) = used.checked_sub(self.time_for(self.at_once + overdraft)) {
            // Boxed, so that it adds nothing to the size of every socket.
            Box::pin(tokio::time::sleep(pause)).await;
        }
    }

    pub fn forget_idle_addresses(&self) {
        let Some(addresses) = &self.whole_at else { return };
        let (mut addresses, now) = (addresses.lock(), Instant::now());
        addresses.retain(|_, whole_at| *whole_at > now);
        addresses.shrink_to_fit();
    }

    fn take(&self, address: IpAddr, amount: usize, most_used: Duration) -> Option<()> {
        let (Some(addresses), 1..) = (&self.whole_at, amount) else { return Some(()) };
        let (mut addresses, now) = (addresses.lock(), Instant::now());
        let whole_at = addresses.entry(rate_limit_key(address)).or_insert(now);
        let used = whole_at.duration_since(now);
        (used <= most_used).then(|| *whole_at = now + used + self.time_for(amount))
    }

    /// How long it takes to earn this much.
    fn time_for(&self, amount: usize) -> Duration {
        Duration::from_nanos((MINUTE.as_nanos() * amount as u128 / self.per_minute as u128) as u64)
    }
}

/// An IPv6 customer has a whole /64 to choose from.
pub fn rate_limit_key(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V4(_) => address,
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
    }
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;

    use tokio::time::advance;

    use super::*;

    const AKI: IpAddr = IpAddr::V4(Ipv4Addr::new(192, 0, 2, 1));
    const BEN: IpAddr = IpAddr::V4(Ipv4Addr::new(192, 0, 2, 2));

    fn spend_all(allowance: &Allowance, address: IpAddr) -> usize {
        (0..1000).take_while(|_| allowance.spend(address).is_ok()).count()
    }

    #[tokio::test(start_paused = true)]
    async fn each_address_has_so_much_at_once_and_then_so_much_a_minute() {
        let allowance = Allowance::new(30, 7, false);
        assert_eq!([AKI, AKI, BEN].map(|address| spend_all(&allowance, address)), [30, 0, 30]);
        advance(MINUTE).await;
        allowance.forget_idle_addresses();
        assert_eq!(spend_all(&allowance, AKI), 7);
        advance(100 * MINUTE).await;
        assert_eq!(spend_all(&allowance, AKI), 30);
    }

    #[tokio::test(start_paused = true)]
    async fn what_is_dearer_than_the_whole_allowance_is_paid_in_full_over_time() {
        let allowance = Allowance::new(30, 6, false);
        allowance.spend(AKI).unwrap();
        assert!(allowance.spend_many(AKI, 90).is_err());
        advance(MINUTE).await;
        allowance.spend_many(AKI, 90).unwrap();
        advance(10 * MINUTE).await;
        assert_eq!(spend_all(&allowance, AKI), 0);
        advance(MINUTE).await;
        assert_eq!(spend_all(&allowance, AKI), 6);
    }

    #[tokio::test(start_paused = true)]
    async fn only_a_debt_past_the_overdraft_is_waited_for() {
        let (allowance, start) = (Allowance::new(30, 6, false), Instant::now());
        allowance.owe(AKI, 48);
        for (address, overdraft, minutes) in [(BEN, 0, 0), (AKI, 20, 0), (AKI, 6, 2), (AKI, 0, 3)] {
            allowance.wait(address, overdraft).await;
            assert_eq!(start.elapsed().as_secs(), minutes * 60);
        }
    }
}
