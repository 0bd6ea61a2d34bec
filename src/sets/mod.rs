//! The card sets that rooms are played with: the host's, and those that players upload.

mod cache;
mod set_store;

use std::sync::Arc;

pub use self::set_store::{EncodedSet, KnownSet, SetStore};
use crate::{
    game::CardSet,
    protocol::{Error, ErrorCode, OfferedSet, SetOffer},
    store::{self, Store},
};

/// Which set a request means, and adding to those that it can mean.
pub struct Sets {
    store: Arc<Store>,
    set_store: Arc<SetStore>,
    /// For a request that names none.
    pub default: KnownSet,
    /// In the order to offer them, each with the name that requests know it by.
    offered: Vec<(String, KnownSet)>,
}

impl Sets {
    /// Stores the built-in sets, and the host's own, which then comes first.
    pub async fn open(
        store: Arc<Store>,
        set_store: Arc<SetStore>,
        own: Option<Arc<CardSet>>,
    ) -> Result<Self, store::Error> {
        let mut offered = Vec::new();
        for name in CardSet::BUILT_IN {
            let set = CardSet::built_in(name).expect("it is listed");
            offered.push((name.to_owned(), set_store.keep(set).await?));
        }
        let is_own = own.is_some();
        let default = set_store.keep(own.unwrap_or_else(CardSet::standard)).await?;
        match offered.iter().position(|(_, known)| known.id == default.id) {
            Some(index) if is_own => offered[..=index].rotate_right(1),
            Some(_) => {}
            None => offered.insert(0, (default.id.clone(), default.clone())),
        }
        Ok(Self { store, set_store, default, offered })
    }

    pub fn offer(&self) -> SetOffer {
        let sets = self
            .offered
            .iter()
            .map(|(name, known)| OfferedSet { set: name.clone(), name: known.set.name.clone() });
        SetOffer { sets: sets.collect() }
    }

    /// The set of this name or id.
    pub async fn find(&self, name: &str) -> Result<KnownSet, Error> {
        if let Some(own) = self.own(name) {
            return Ok(own.clone());
        }
        let is_stored = is_id(name) && self.store.has_card_set(name).await?;
        let set = if is_stored { self.set_store.get(name).await? } else { None };
        Ok(KnownSet { id: name.to_owned(), set: set.ok_or(ErrorCode::SetNotFound)? })
    }

    /// The set for a new room. An upload is renewed first, so no sweep can take it in between.
    pub async fn choose(&self, name: Option<&str>) -> Result<KnownSet, Error> {
        let Some(name) = name else { return Ok(self.default.clone()) };
        if is_id(name) && self.own(name).is_none() {
            self.store.renew_upload(name).await?;
        }
        self.find(name).await
    }

    /// Stores an upload within `capacity` bytes for all of them, and returns whether it is new.
    pub async fn upload(&self, set: &EncodedSet, capacity: i64) -> Result<bool, Error> {
        if self.store.add_upload(&set.id, &set.json, capacity).await? {
            return Ok(true);
        }
        self.store.renew_upload(&set.id).await?;
        let is_known = self.store.has_card_set(&set.id).await?;
        if is_known { Ok(false) } else { Err(ErrorCode::TooManySets.into()) }
    }

    fn own(&self, name: &str) -> Option<&KnownSet> {
        let found = self.offered.iter().find(|(known_as, _)| known_as == name);
        found.map(|(_, known)| known)
    }
}

fn is_id(name: &str) -> bool {
    name.len() == 64 && name.bytes().all(|byte| byte.is_ascii_hexdigit())
}
