//! The card sets that rooms are played with: the host's, and those that players upload.

use std::{
    net::{IpAddr, Ipv4Addr},
    sync::Arc,
};

use parking_lot::Mutex;

use super::set_cache::SetCache;
use crate::{
    game::CardSet,
    hash::sha256_hex,
    store::{self, Store},
    time::{DAY, Millis},
    workers::{Priority, Workers},
};

/// How long an upload that no room has is kept after its last use.
pub const UPLOAD_LIFE: Millis = 90 * DAY;
/// Whose turn it takes to read a stored set, since that serves everyone in its rooms.
const THE_SERVER: IpAddr = IpAddr::V4(Ipv4Addr::UNSPECIFIED);

/// A set with its id in the store.
#[derive(Clone)]
pub struct KnownSet {
    pub id: String,
    pub set: Arc<CardSet>,
}

/// A set in the form that is stored. The id depends on its cards, and not on how a file spelt them.
pub struct EncodedSet {
    pub id: String,
    pub json: String,
    set: Arc<CardSet>,
}

impl EncodedSet {
    pub fn new(set: Arc<CardSet>) -> Self {
        let json = serde_json::to_string(&set).expect("sets serialize");
        Self { id: sha256_hex(json.as_bytes()), json, set }
    }
}

pub struct Sets {
    cache: Mutex<SetCache>,
    /// Its own, so that a room that is waking does not wait while the computer thinks.
    workers: Workers,
}

impl Sets {
    pub fn new() -> Self {
        Self { cache: Mutex::default(), workers: Workers::new() }
    }

    /// Stores a set for good.
    pub async fn keep(&self, store: &Store, set: Arc<CardSet>) -> Result<KnownSet, store::Error> {
        let EncodedSet { id, json, set } = EncodedSet::new(set);
        store.keep_card_set(&id, &json).await?;
        Ok(KnownSet { set: self.cache.lock().insert(&id, set, json.len()), id })
    }

    /// Nothing, if the set is missing or not valid. One that has just expired may still be found.
    pub async fn get(&self, store: &Store, id: &str) -> Result<Option<Arc<CardSet>>, store::Error> {
        if let Some(set) = self.cache.lock().get(id) {
            return Ok(Some(set));
        }
        let Some(json) = store.card_set(id).await? else { return Ok(None) };
        let bytes = json.len();
        let read = move || CardSet::from_json(&serde_json::from_str(&json).ok()?).ok();
        let set = self.workers.run(Priority::Request, THE_SERVER, read).await.flatten();
        Ok(set.map(|set| self.cache.lock().insert(id, Arc::new(set), bytes)))
    }
}
