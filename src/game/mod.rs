//! The rules of Yokohama Duel: pure, synchronous, and with no randomness of their own.
//!
//! A game is a [`CardSet`], a [`Deal`] and a list of [`Action`]s.
//!
//! ```
//! use yokohama_duel::game::{CardSet, Deal, Game, Seat};
//!
//! let set = CardSet::standard();
//! let deal = Deal::shuffled(&set, Seat::Red, &mut rand::rng());
//! let mut game = Game::new(set, &deal);
//! while let Some(&action) = game.legal_actions().first() {
//!     game.apply(action)?;
//! }
//! assert_eq!(game.active(), None);
//! # Ok::<(), yokohama_duel::game::Refusal>(())
//! ```

mod action;
mod area;
mod area_action;
mod bundle;
mod card;
mod deal;
mod event;
mod flags;
mod history;
mod knowledge;
mod legal;
mod patch;
mod play;
mod player;
mod preview;
mod record;
mod refusal;
mod rules;
mod score;
mod seat;
mod set;
mod state;
mod step;
#[cfg(test)]
pub(crate) mod tests;
mod view;

pub use self::{
    action::Action, deal::Deal, patch::Patch, refusal::Refusal, seat::Seat, set::CardSet,
    state::Game, view::View,
};
pub(crate) use self::{
    action::NamedAction,
    area::{Area, Building},
    bundle::{Bundle, Resource},
    card::{Effect, Occasion},
    deal::NamedDeal,
    event::Event,
    flags::Named,
    history::History,
    knowledge::Knowledge,
    player::Player,
    preview::Preview,
    record::{Record, RecordError},
    rules::{Goal, RULES},
    score::{Ending, Outcome, Score},
    seat::BySeat,
    set::CardKind,
    step::Step,
};
