//! The rules of Yokohama Duel: pure, synchronous, and with no randomness of their own.
//!
//! A game is a [`CardSet`], a [`Deal`] and a list of [`Action`]s.
//!
//! ```
//! use yokohama_duel::game::{CardSet, Deal, Game, Seat, rand, rand::seq::IndexedRandom};
//!
//! let mut rng = rand::rng();
//! let set = CardSet::standard();
//! let deal = Deal::shuffled(&set, Seat::Red, &mut rng);
//! let mut game = Game::new(set, &deal);
//! while let Some(&action) = game.legal_actions().choose(&mut rng) {
//!     game.apply(action)?;
//! }
//!
//! let outcome = game.outcome().expect("a game with no legal action is over");
//! match outcome.winner {
//!     Some(seat) => println!("{seat} wins with {} points", game.score(seat).total),
//!     None => println!("a draw"),
//! }
//! # Ok::<(), yokohama_duel::game::Refusal>(())
//! ```
//!
//! An [`Action`] names a card by a [`Card`], which indexes the set.
//!
//! ```
//! # use yokohama_duel::game::{Action, CardSet, Deal, Game, Seat, rand};
//! # let set = CardSet::standard();
//! # let game = Game::new(set.clone(), &Deal::shuffled(&set, Seat::Red, &mut rand::rng()));
//! for action in game.legal_actions() {
//!     if let Action::KeepOrder(card) = action {
//!         println!("red may keep {}", set[card].id());
//!     }
//! }
//! ```

mod action;
mod area;
mod area_action;
mod bundle;
mod card;
mod deal;
mod effect;
mod event;
mod flags;
mod history;
mod knowledge;
mod legal;
#[cfg(test)]
mod length;
mod offered;
mod outcome;
mod outlook;
mod patch;
mod payout;
mod planning;
mod play;
mod player;
mod preview;
mod record;
mod redeal;
mod refusal;
mod retelling;
mod rules;
mod score;
mod seat;
mod set;
mod state;
mod step;
mod tableau;
#[cfg(test)]
pub(crate) mod tests;
mod view;

/// The version of `rand` whose generators [`Deal::shuffled`] takes.
pub use rand;

#[cfg(test)]
pub(crate) use self::set::Cause;
pub use self::{
    action::Action,
    area::{Area, Building},
    bundle::{Bundle, Resource},
    card::{Bonus, Card, ChurchCard, Order, Technology},
    deal::Deal,
    flags::{Flags, Named},
    outcome::{Ending, Outcome},
    patch::Patch,
    refusal::Refusal,
    score::Score,
    seat::Seat,
    set::CardSet,
    state::Game,
    view::View,
};
pub(crate) use self::{
    action::NamedAction,
    card::Name,
    deal::NamedDeal,
    effect::{Countable, Deed, Effect, Exchange, Occasions, Purchase, Terms},
    event::Event,
    history::History,
    knowledge::Knowledge,
    planning::{Ahead, Noted},
    player::Player,
    preview::Preview,
    record::{Record, RecordError},
    retelling::Retelling,
    rules::{Goal, RULES},
    seat::BySeat,
    set::{CardKind, FileKind, Mistakes, Warning, decode},
    step::Step,
};
