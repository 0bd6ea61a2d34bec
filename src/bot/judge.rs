//! What a search asks of whoever values positions.

use crate::game::{Game, Seat};

/// Values a position, in points, for the seat that has just acted in it.
///
/// The value comes in two halves because a turn hardly touches what the rival holds, so a search
/// can reuse that half.
pub(super) trait Judge {
    /// What the seat's own things are worth.
    fn holdings(&self, game: &Game, seat: Seat) -> f32;

    /// Its [`holdings`](Self::holdings), and its edge in all that the two players compete for.
    fn standing(&self, game: &Game, seat: Seat) -> f32;
}
