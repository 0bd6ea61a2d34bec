//! JSON that is written a piece at a time, as its reader takes it. A card set can make a game's log
//! tens of megabytes, and that is never in memory.

use serde::Serialize;

/// A piece ends with the item that brings it to this size.
pub const PIECE: usize = 32 << 10;

/// An object whose last member is a list of any length. Each piece is whole characters.
pub struct LongJson {
    /// What comes before the list, until the first piece takes it.
    head: Vec<u8>,
    /// None once the last piece has been taken.
    items: Option<Box<dyn Iterator<Item = Vec<u8>> + Send>>,
    has_item: bool,
}

impl LongJson {
    /// `object` is JSON that ends with an empty list, which the `items` fill.
    pub fn new<T: Serialize>(
        mut object: String,
        items: impl Iterator<Item = T> + Send + 'static,
    ) -> Self {
        debug_assert!(object.ends_with("[]}"));
        object.truncate(object.len() - "]}".len());
        let items = items.map(|item| serde_json::to_vec(&item).expect("items serialize"));
        Self { head: object.into_bytes(), items: Some(Box::new(items)), has_item: false }
    }

    /// How much of it is in memory.
    pub fn held_bytes(&self) -> usize {
        self.head.len()
    }

    pub fn is_finished(&self) -> bool {
        self.items.is_none()
    }
}

impl Iterator for LongJson {
    type Item = Vec<u8>;

    fn next(&mut self) -> Option<Vec<u8>> {
        let (items, mut piece) = (self.items.as_mut()?, std::mem::take(&mut self.head));
        while piece.len() < PIECE {
            let Some(item) = items.next() else {
                self.items = None;
                piece.extend(b"]}");
                break;
            };
            if std::mem::replace(&mut self.has_item, true) {
                piece.push(b',');
            }
            piece.extend(item);
        }
        Some(piece)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    #[test]
    fn the_pieces_are_small_and_make_the_whole() {
        for (padding, count) in [(0, 0), (0, 1), (0, 30_000), (PIECE, 0), (PIECE, 2)] {
            let padding = " ".repeat(padding);
            let long = LongJson::new(format!(r#"{{"padding":"{padding}","list":[]}}"#), 0..count);
            let pieces: Vec<_> = long.collect();
            assert!(pieces.iter().all(|piece| piece.len() < PIECE + 32));
            let whole: Value = serde_json::from_slice(&pieces.concat()).unwrap();
            assert_eq!(whole, json!({"padding": padding, "list": Vec::from_iter(0..count)}));
        }
    }
}
