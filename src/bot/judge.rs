//! What a search asks of whoever values positions.

use crate::game::{Game, Seat};

/// Foretells the final margin, in points, of the seat that has just acted in a position. A judge is
/// at home just before an `end_turn`, and just after an opening choice or an upgrade.
pub trait Judge {
    /// The part of the work that holds for as long as the rival's things stay as they are, which is
    /// most of a turn.
    type Baseline;

    fn baseline(&self, game: &Game, seat: Seat) -> Self::Baseline;

    fn margin_against(&self, baseline: &Self::Baseline, game: &Game, seat: Seat) -> f32;

    fn margin(&self, game: &Game, seat: Seat) -> f32 {
        self.margin_against(&self.baseline(game, seat), game, seat)
    }
}
