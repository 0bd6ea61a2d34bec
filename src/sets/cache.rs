//! The card sets that were used last, so that rooms share them and do not read them again.

use std::{collections::HashMap, sync::Arc};

use crate::game::CardSet;

/// Of the sets that nothing else holds, measured as JSON: about a hundred ordinary ones.
const SPARE_BYTES: usize = 2 << 20;

#[derive(Default)]
pub struct SetCache {
    entries: HashMap<String, Entry>,
    uses: u64,
}

struct Entry {
    set: Arc<CardSet>,
    bytes: usize,
    last_use: u64,
}

impl SetCache {
    pub fn get(&mut self, id: &str) -> Option<Arc<CardSet>> {
        let entry = self.entries.get_mut(id)?;
        self.uses += 1;
        entry.last_use = self.uses;
        Some(entry.set.clone())
    }

    /// Returns the copy to share, which may have been here before.
    pub fn insert(&mut self, id: &str, set: Arc<CardSet>, bytes: usize) -> Arc<CardSet> {
        if let Some(known) = self.get(id) {
            return known;
        }
        self.uses += 1;
        self.entries.insert(id.to_owned(), Entry { set: set.clone(), bytes, last_use: self.uses });
        self.evict();
        set
    }

    /// Forgetting a set that a room holds would free nothing, and make the next room read a copy.
    fn evict(&mut self) {
        let is_spare = |entry: &Entry| Arc::strong_count(&entry.set) == 1;
        let mut spare: Vec<_> = self.entries.values().filter(|entry| is_spare(entry)).collect();
        spare.sort_unstable_by_key(|entry| std::cmp::Reverse(entry.last_use));
        let mut bytes = 0;
        let first_too_many = spare.iter().find(|entry| {
            bytes += entry.bytes;
            bytes > SPARE_BYTES
        });
        if let Some(cutoff) = first_too_many.map(|entry| entry.last_use) {
            self.entries.retain(|_, entry| entry.last_use > cutoff || !is_spare(entry));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_recently_used_goes_unless_a_room_holds_it() {
        let mut cache = SetCache::default();
        let insert = |cache: &mut SetCache, id| {
            cache.insert(id, Arc::new(CardSet::clone(&CardSet::standard())), SPARE_BYTES / 2)
        };
        let held = insert(&mut cache, "held");
        insert(&mut cache, "used again");
        insert(&mut cache, "forgotten");
        cache.get("used again");
        insert(&mut cache, "later");
        insert(&mut cache, "last");

        let mut ids: Vec<_> = cache.entries.keys().collect();
        ids.sort();
        assert_eq!(ids, ["held", "last", "later", "used again"]);
        assert!(Arc::ptr_eq(&insert(&mut cache, "held"), &held));
    }
}
