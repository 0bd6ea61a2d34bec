//! Rules of thumb that spare a search the choices that are hardly ever right.

use crate::game::{Action, Bundle, Game, Resource, Step};

/// What the church accepts, from the easiest to come by to the hardest.
const EASIEST_FIRST: [Resource; 6] = [
    Resource::Fish,
    Resource::Tea,
    Resource::Yen,
    Resource::Silk,
    Resource::Copper,
    Resource::Imports,
];

/// Narrows the choices of the step that is under way. At least one stays.
pub(super) fn shortlist(game: &Game, choices: &mut Vec<Action>) {
    let offers_a_card =
        matches!(game.step, Step::Laboratory { .. } | Step::Church { .. } | Step::Bonus { .. });
    if offers_a_card && choices.len() > 1 {
        choices.retain(|&action| action != Action::Pass);
    }
    if let Step::Church { .. } = game.step {
        let spare = most_spare_first(game);
        choices.retain(|action| match action {
            Action::TakeChurchCard { offer, .. } => {
                spare.iter().take(offer.count() as usize).all(|&kind| offer.contains(kind))
            }
            _ => true,
        });
    }
}

/// The kinds of offering, led by those that the mover has and no open order needs.
fn most_spare_first(game: &Game) -> [Resource; 6] {
    let me = game.me();
    let mut needed = Bundle::default();
    me.orders.iter().for_each(|&card| needed += game.set[card].pay);
    let mut kinds = EASIEST_FIRST;
    kinds.sort_by_key(|&kind| {
        (me.stock[kind] == 0, kind == Resource::Imports, me.stock[kind] <= needed[kind])
    });
    kinds
}
