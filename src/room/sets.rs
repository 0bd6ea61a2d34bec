//! The card sets that rooms are played with.

use std::{collections::HashMap, sync::Arc};

use parking_lot::Mutex;

use crate::{
    game::CardSet,
    store::{self, Store},
};

/// Every set met so far, by its id in the store, so that rooms share them.
#[derive(Default)]
pub struct Sets(Mutex<HashMap<String, Arc<CardSet>>>);

impl Sets {
    /// Stores a set for good, and returns its id.
    pub async fn keep(&self, store: &Store, set: &Arc<CardSet>) -> Result<String, store::Error> {
        let id = store.keep_card_set(&serde_json::to_string(set).expect("sets serialize")).await?;
        self.0.lock().insert(id.clone(), set.clone());
        Ok(id)
    }

    /// Nothing, if the set is missing or not valid.
    pub async fn get(&self, store: &Store, id: &str) -> Result<Option<Arc<CardSet>>, store::Error> {
        if let Some(set) = self.0.lock().get(id) {
            return Ok(Some(set.clone()));
        }
        let json = store.card_set(id).await?;
        let set = json.and_then(|json| CardSet::from_json(&serde_json::from_str(&json).ok()?).ok());
        Ok(set.map(|set| self.0.lock().entry(id.to_owned()).or_insert(Arc::new(set)).clone()))
    }
}
