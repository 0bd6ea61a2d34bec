//! Card sets on their way to the store and back, by id.

use std::{
    net::{IpAddr, Ipv4Addr},
    sync::Arc,
};

use parking_lot::Mutex;

use super::cache::SetCache;
use crate::{
    cost,
    game::CardSet,
    hash::sha256_hex,
    store::{self, Store},
    workers::{Priority, Workers},
};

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

pub struct SetStore {
    store: Arc<Store>,
    cache: Mutex<SetCache>,
    /// Its own, so that a room that is waking does not wait while the computer thinks.
    workers: Workers,
}

impl SetStore {
    pub fn new(store: Arc<Store>) -> Self {
        Self { store, cache: Mutex::default(), workers: Workers::new() }
    }

    /// Stores a set for good.
    pub async fn keep(&self, set: Arc<CardSet>) -> Result<KnownSet, store::Error> {
        let EncodedSet { id, json, set } = EncodedSet::new(set);
        self.store.keep_card_set(&id, &json).await?;
        Ok(KnownSet { set: self.cache.lock().insert(&id, set, json.len()), id })
    }

    /// Nothing, if the set is missing or not valid. One that has just expired may still be found.
    pub async fn get(&self, id: &str) -> Result<Option<Arc<CardSet>>, store::Error> {
        if let Some(set) = self.cache.lock().get(id) {
            return Ok(Some(set));
        }
        let Some(json) = self.store.card_set(id).await? else { return Ok(None) };
        let bytes = json.len();
        cost::read(bytes);
        let read = move || CardSet::from_json(&serde_json::from_str(&json).ok()?).ok();
        let set = self.workers.run(Priority::Request, THE_SERVER, read).await.flatten();
        Ok(set.map(|set| self.cache.lock().insert(id, Arc::new(set), bytes)))
    }
}
