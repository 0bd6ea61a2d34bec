//! Which card set a request means, and adding to those that it can mean.

use std::sync::Arc;

use super::{
    archive::{Archive, unavailable},
    sets::{EncodedSet, KnownSet},
};
use crate::{
    game::CardSet,
    protocol::{Error, ErrorCode, OfferedSet, SetOffer},
    store,
};

/// The server's own sets.
pub struct SetChoice {
    /// For a request that names none.
    pub default: KnownSet,
    /// In the order to offer them, each with the name that requests know it by.
    offered: Vec<(String, KnownSet)>,
}

impl SetChoice {
    /// Stores the built-in sets, and the host's own, which then comes first.
    pub async fn new(archive: &Archive, own: Option<Arc<CardSet>>) -> Result<Self, store::Error> {
        let keep = async |set| archive.sets.keep(&archive.store, set).await;
        let mut offered = Vec::new();
        for name in CardSet::BUILT_IN {
            let set = CardSet::built_in(name).expect("it is listed");
            offered.push((name.to_owned(), keep(set).await?));
        }
        let is_own = own.is_some();
        let default = keep(own.unwrap_or_else(CardSet::standard)).await?;
        match offered.iter().position(|(_, known)| known.id == default.id) {
            Some(index) if is_own => offered[..=index].rotate_right(1),
            Some(_) => {}
            None => offered.insert(0, (default.id.clone(), default.clone())),
        }
        Ok(Self { default, offered })
    }

    pub fn offer(&self) -> SetOffer {
        let sets = self
            .offered
            .iter()
            .map(|(name, known)| OfferedSet { set: name.clone(), name: known.set.name.clone() });
        SetOffer { sets: sets.collect() }
    }

    /// The set of this name or id.
    pub async fn find(&self, archive: &Archive, name: &str) -> Result<KnownSet, Error> {
        let Archive { store, sets, .. } = archive;
        if let Some(own) = self.own(name) {
            return Ok(own.clone());
        }
        let is_stored = is_id(name) && store.has_card_set(name).await.map_err(unavailable)?;
        let set = if is_stored { sets.get(store, name).await.map_err(unavailable)? } else { None };
        Ok(KnownSet { id: name.to_owned(), set: set.ok_or(ErrorCode::SetNotFound)? })
    }

    /// The set for a new room. An upload is renewed first, so no sweep can take it in between.
    pub async fn choose(&self, archive: &Archive, name: Option<&str>) -> Result<KnownSet, Error> {
        let Some(name) = name else { return Ok(self.default.clone()) };
        if is_id(name) && self.own(name).is_none() {
            archive.store.renew_upload(name).await.map_err(unavailable)?;
        }
        self.find(archive, name).await
    }

    fn own(&self, name: &str) -> Option<&KnownSet> {
        let found = self.offered.iter().find(|(known_as, _)| known_as == name);
        found.map(|(_, known)| known)
    }
}

impl Archive {
    /// Stores an upload within `room` bytes for all of them, and returns whether it is new.
    pub async fn upload(&self, set: &EncodedSet, room: i64) -> Result<bool, Error> {
        let Self { store, .. } = self;
        if store.add_upload(&set.id, &set.json, room).await.map_err(unavailable)? {
            return Ok(true);
        }
        store.renew_upload(&set.id).await.map_err(unavailable)?;
        let is_known = store.has_card_set(&set.id).await.map_err(unavailable)?;
        if is_known { Ok(false) } else { Err(ErrorCode::TooManySets.into()) }
    }
}

fn is_id(name: &str) -> bool {
    name.len() == 64 && name.bytes().all(|byte| byte.is_ascii_hexdigit())
}
