//! How the ways to act have fared in one position, so that the hopeless are not tried further.

use crate::game::{Action, Area, Named, RULES, Step};

/// How many points behind something may seem, and still catch up: by using or keeping a boost, say.
const DOUBT: f32 = 2.0;
/// The points that a building is likely to add to an action.
const BUILDING: f32 = 3.0;
/// A trade that has lost so many points is unlikely to gain after another.
const POOR_TRADE: f32 = 1.0;

pub(super) struct Trials {
    /// How many of the best areas matter. With `None`, nothing is ruled out.
    wanted: Option<usize>,
    /// The margin that each area has led to.
    margins: [Option<f32>; Area::ALL.len()],
    poor_trades: Vec<Action>,
}

impl Trials {
    pub fn new(wanted: Option<usize>) -> Self {
        Self { wanted, margins: Default::default(), poor_trades: Vec::new() }
    }

    pub fn note_area(&mut self, area: Area, margin: f32) {
        let best = self.margins[area.index()].get_or_insert(margin);
        *best = best.max(margin);
    }

    pub fn note_trade(&mut self, trade: Action, gain: f32) {
        if self.wanted.is_some() && gain < -POOR_TRADE {
            self.poor_trades.push(trade);
        }
    }

    /// Whether an area, tried with or without a boost, is too far behind to try the other way.
    pub fn rules_out_area(&self, area: Area) -> bool {
        self.margins[area.index()].is_some_and(|margin| self.is_far_behind(margin))
    }

    pub fn rules_out_trade(&self, action: Action) -> bool {
        self.poor_trades.contains(&action)
    }

    /// Whether trading on would not catch up, even if each trade gained as much as the last.
    pub fn rules_out_trading_on(&self, step: Step, margin: f32, gain: f32) -> bool {
        let Step::Chinatown { power, trades } = step else { return false };
        let building = if power >= RULES.build_power { BUILDING } else { 0.0 };
        self.is_far_behind(margin + gain * trades as f32 + building)
    }

    fn is_far_behind(&self, margin: f32) -> bool {
        let ahead = self.margins.iter().flatten().filter(|&&other| other > margin + DOUBT);
        self.wanted.is_some_and(|wanted| ahead.count() >= wanted)
    }
}
