//! How `easy` chooses: it makes good use of an area, but is careless about which one.

use rand::{Rng, seq::IndexedRandom};

use super::candidate::Candidate;

/// Draws lots among the better areas, each with its best plan. The worst third are left out, as
/// that is where a turn is plainly wasted, such as at customs with no imports.
pub(super) fn choose<'a>(candidates: &'a [Candidate], rng: &mut impl Rng) -> Option<&'a Candidate> {
    let mut by_area: Vec<&Candidate> = Vec::new();
    for candidate in candidates {
        if by_area.iter().all(|better| better.area() != candidate.area()) {
            by_area.push(candidate);
        }
    }
    by_area.truncate((2 * by_area.len()).div_ceil(3));
    by_area.choose(rng).copied()
}
