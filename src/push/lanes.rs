//! Taking turns at sending. A message waits behind its own browser's, then its key's, then its
//! address's, and only then behind everybody's. None of those gets every place, so slow endpoints
//! hold up their owner's alerts alone.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
};

use tokio::sync::{Semaphore, SemaphorePermit};

#[derive(PartialEq, Eq, Hash)]
enum Lane {
    /// One at a time, which also keeps its messages in order.
    Subscription(String),
    Player(String),
    Source(u16),
    All,
}

impl Lane {
    /// How many messages it sends at once, and how many it holds in all.
    fn capacity(&self) -> (usize, usize) {
        match self {
            Self::Subscription(_) => (1, 16),
            Self::Player(_) => (4, 32),
            Self::Source(_) => (48, 1024),
            Self::All => (64, 4096),
        }
    }
}

#[derive(Default)]
pub struct Lanes(HashMap<Lane, Weak<Semaphore>>);

/// One message's place in each of its lanes.
pub struct Place([Arc<Semaphore>; 4]);

impl Lanes {
    /// None if one of its lanes is full.
    pub fn enter(&mut self, subscription: &str, player: &str, source: u16) -> Option<Place> {
        let lanes = [
            Lane::Subscription(subscription.to_owned()),
            Lane::Player(player.to_owned()),
            Lane::Source(source),
            Lane::All,
        ];
        let held = |lane| self.0.get(lane).map_or(0, Weak::strong_count);
        if lanes.iter().any(|lane| held(lane) >= lane.capacity().1) {
            return None;
        }
        Some(Place(lanes.map(|lane| {
            let (at_once, _) = lane.capacity();
            let known = self.0.entry(lane).or_default();
            let places = known.upgrade().unwrap_or_else(|| Arc::new(Semaphore::new(at_once)));
            *known = Arc::downgrade(&places);
            places
        })))
    }

    pub fn forget_empty(&mut self) {
        self.0.retain(|_, lane| lane.strong_count() > 0);
    }
}

impl Place {
    /// The turn lasts until the answer is dropped.
    pub async fn turn(&self) -> Vec<SemaphorePermit<'_>> {
        let mut permits = Vec::new();
        for lane in &self.0 {
            permits.extend(lane.acquire().await);
        }
        permits
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn no_browser_key_or_address_gets_every_place() {
        // How many of 5,000 messages are let in, and how many of those are sent at once.
        for (subscriptions, players, expected) in
            [(1, 1, (16, 1)), (16, 1, (32, 4)), (5000, 5000, (1024, 48))]
        {
            let mut lanes = Lanes::default();
            let enter =
                |n| lanes.enter(&format!("{}", n % subscriptions), &format!("{}", n % players), 1);
            let places: Vec<_> = (0..5000).filter_map(enter).collect();
            let turns: Vec<_> = places.iter().filter_map(|it| it.turn().now_or_never()).collect();
            assert_eq!((places.len(), turns.len()), expected);

            let source = if players == 1 { 1 } else { 2 };
            assert!(lanes.enter("other", "other", source).unwrap().turn().now_or_never().is_some());
            drop(turns);
            drop(places);
            lanes.forget_empty();
            assert!(lanes.0.is_empty());
        }
    }
}
