//! What the database's work costs, counted where it is done and billed to whoever asked for it.
//!
//! A request or a room's task names its [`Payer`] once. So no route can forget to pay for a log
//! that it reads or writes, however many calls lie between.

use std::{net::IpAddr, sync::Arc};

use crate::protocol::Error;

/// What one key's hold on a seat can come to in the database. Its listing has both players' names,
/// and the second may join later.
pub const SEAT_BYTES: usize = 3 << 10;

/// In bytes.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub read: usize,
    pub stored: usize,
}

pub trait Ledger: Send + Sync {
    /// The work has been done, so this never refuses: the address's next request may be.
    fn bill(&self, address: IpAddr, cost: Cost);

    /// For bytes that are about to be stored, which the address may not be able to afford.
    fn prepay(&self, address: IpAddr, bytes: usize) -> Result<(), Error>;
}

#[derive(Clone)]
pub struct Payer {
    pub ledger: Arc<dyn Ledger>,
    pub address: IpAddr,
}

impl Payer {
    pub fn prepay(&self, bytes: usize) -> Result<(), Error> {
        self.ledger.prepay(self.address, bytes)
    }
}

tokio::task_local!(static PAYER: Option<Payer>);

pub fn paid_by<F: Future>(payer: Option<Payer>, work: F) -> impl Future<Output = F::Output> {
    PAYER.scope(payer, work)
}

pub fn read(bytes: usize) {
    bill(Cost { read: bytes, stored: 0 });
}

/// Playing a game again from memory, as a snapshot does, costs about as much as reading its log.
pub fn replayed(actions: usize) {
    const ACTION_BYTES: usize = 128;
    read(actions * ACTION_BYTES);
}

pub fn stored(bytes: usize) {
    bill(Cost { read: 0, stored: bytes });
}

/// The server's own work has no payer.
fn bill(cost: Cost) {
    let _ = PAYER.try_with(|payer| payer.as_ref().map(|it| it.ledger.bill(it.address, cost)));
}

#[cfg(test)]
pub mod testing {
    use parking_lot::Mutex;

    use super::*;
    use crate::protocol::ErrorCode;

    /// A ledger that adds up what it is told.
    #[derive(Default)]
    pub struct Tally {
        pub total: Mutex<Cost>,
        pub refuses: bool,
    }

    impl Tally {
        pub fn payer(self: &Arc<Self>) -> Payer {
            Payer { ledger: self.clone(), address: [192, 0, 2, 1].into() }
        }
    }

    impl Ledger for Tally {
        fn bill(&self, _: IpAddr, Cost { read, stored }: Cost) {
            let mut total = self.total.lock();
            *total = Cost { read: total.read + read, stored: total.stored + stored };
        }

        fn prepay(&self, address: IpAddr, bytes: usize) -> Result<(), Error> {
            if self.refuses {
                return Err(ErrorCode::RateLimited.into());
            }
            self.bill(address, Cost { read: 0, stored: bytes });
            Ok(())
        }
    }
}
