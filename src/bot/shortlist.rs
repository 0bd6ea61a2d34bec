//! Rules of thumb that spare a search the choices that are hardly ever right.

use crate::game::{Action, Area, Bundle, Game, Named, Resource, Step};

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

/// How the ways to act have fared in one position, so that the hopeless are not tried again.
/// This spares a foreseen turn a quarter of its work, and costs it under 0.01 points on average.
pub(super) struct Trials {
    /// How many of the best areas matter. With `None`, nothing is ruled out.
    wanted: Option<usize>,
    /// The margin that each area has led to.
    margins: [Option<f32>; Area::ALL.len()],
    poor_trades: Vec<Action>,
}

impl Trials {
    /// The most points that using a boost, or keeping it, is likely to make up.
    const BOOST_MAKES_UP: f32 = 2.0;
    /// A trade that has lost so many points is unlikely to gain after another.
    const POOR_TRADE: f32 = 1.0;

    pub fn new(wanted: Option<usize>) -> Self {
        Self { wanted, margins: Default::default(), poor_trades: Vec::new() }
    }

    pub fn note_area(&mut self, area: Area, margin: f32) {
        let best = self.margins[area.index()].get_or_insert(margin);
        *best = best.max(margin);
    }

    /// Whether an area, tried with or without a boost, is too far behind to try the other way.
    pub fn rules_out_area(&self, area: Area) -> bool {
        self.wanted.zip(self.margins[area.index()]).is_some_and(|(wanted, margin)| {
            let is_far_ahead = |&&other: &&f32| other > margin + Self::BOOST_MAKES_UP;
            self.margins.iter().flatten().filter(is_far_ahead).count() >= wanted
        })
    }

    pub fn note_trade(&mut self, trade: Action, loss: f32) {
        if self.wanted.is_some() && loss > Self::POOR_TRADE {
            self.poor_trades.push(trade);
        }
    }

    pub fn rules_out_trade(&self, action: Action) -> bool {
        self.poor_trades.contains(&action)
    }
}
