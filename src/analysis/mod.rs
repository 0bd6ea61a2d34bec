//! Where a finished game was won and lost. It is pure and seeded, so a game has one review.
//!
//! A game is cut into [`turn`]s. Each [`decision`] in one is weighed against the computer's plans,
//! and [`foresight`] says where it left the game and what the deck did. Both look only at games
//! imagined from what the mover knew. The [`alternative`] is another way to play the turn, and
//! [`reasons`] compares the two [`line`]s, each by the [`course`]s that did or might follow it.
//! The [`takeaway`] is what all the turns come to for each player.

mod alternative;
mod attempt;
mod course;
mod decision;
mod foresight;
mod hint;
mod line;
mod odds;
mod played_like;
mod reasons;
mod takeaway;
#[cfg(test)]
mod tests;
mod turn;

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use self::{
    alternative::{alternative, compare, other_turn},
    decision::Verdict,
    foresight::adviser,
};
pub use self::{
    attempt::Attempt,
    decision::best_area,
    foresight::{running_margin, sign},
    hint::hint,
    odds::{spread, win_chance},
    played_like::{played_like, usual_loss},
    takeaway::add as add_takeaways,
    turn::Turn,
};
use crate::{
    bot::Adviser,
    game::{Action, Game},
    protocol::{Review, TurnReview},
};

/// Raised when reviews change enough for those that are kept to be worked out again.
pub const VERSION: u32 = 2;
/// The least loss or lead that is worth showing another line for, in points.
const NOTABLE: f32 = 1.0;

/// The parts of a turn's review. Each has chance of its own, so that it can be worked out alone.
#[derive(Clone, Copy)]
enum Part {
    Verdicts,
    Foresight,
    Luck,
    Alternative,
}

fn chance(from: usize, part: Part) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64((from as u64) << 8 | part as u64)
}

/// The margin to expect of a game that has had `actions` actions.
pub fn expected(game: &Game, actions: usize) -> f32 {
    tenths(foresight::expected(&adviser(&game.set), game, &mut chance(actions, Part::Foresight)))
}

/// The points that a turn gave away.
pub fn loss(turn: &Turn) -> f32 {
    total_loss(&verdicts(turn))
}

/// Reviews one turn, which the `later` ones followed. This is the CPU-heavy part.
pub fn review_turn(turn: &Turn, later: &[Turn]) -> TurnReview {
    let verdicts = verdicts(turn);
    let loss = total_loss(&verdicts);
    let first = verdicts.first();
    let lead = first.map(Verdict::lead).filter(|&lead| lead >= NOTABLE && loss == 0.0);
    let costliest = verdicts.iter().max_by(|a, b| a.loss().total_cmp(&b.loss()));
    let shown = if loss >= NOTABLE { costliest } else { lead.and(first) };
    let other = shown.and_then(other_turn);
    // Playing a plan on may have put its actions in a better order.
    let opening = other.iter().flat_map(Turn::decisions).find(|it| it.from == turn.from);
    let best = opening.map(|it| it.actions).or_else(|| Some(first?.best().to_vec()));

    let after = turn.after();
    let expected = expected(&after, turn.from + turn.actions.len());
    let luck = weigh(turn, Part::Luck, |adviser, it, rng| foresight::luck(adviser, &it, rng));
    let name = |actions: &[Action]| actions.iter().map(|&it| turn.before.name(it)).collect();
    let explain = |it| alternative(&it, compare(&it, lead.is_none(), turn, later).as_ref());
    TurnReview {
        seat: turn.seat(),
        from: turn.from,
        expected,
        win_chance: win_chance(expected, &after),
        loss,
        better: best.filter(|_| loss > 0.0).map(|actions| name(&actions)),
        luck: tenths(luck.iter().sum()),
        lead: lead.map(tenths),
        alternative: other.map(explain),
        repeats: None,
        open_for: None,
    }
}

/// Puts the reviews of all its turns together, for a game that began and ended so.
pub fn conclude(opening: &Game, end: &Game, mut turns: Vec<TurnReview>) -> Review {
    let start = expected(opening, 0);
    let foreseen = turns.last().map_or(start, |turn| turn.expected);
    if let Some(last) = turns.last_mut() {
        last.expected = running_margin(end);
        last.win_chance = win_chance(last.expected, end);
    }
    Review {
        start,
        turns,
        cut_short: end.forfeited.map(|_| foreseen),
        played_like: None,
        takeaways: None,
    }
}

fn verdicts(turn: &Turn) -> Vec<Verdict> {
    weigh(turn, Part::Verdicts, Verdict::of)
}

/// Weighs a turn's decisions in order, for as long as the effort that a turn gets lasts.
fn weigh<T>(
    turn: &Turn,
    part: Part,
    weigh: impl Fn(&Adviser, Turn, &mut Xoshiro256PlusPlus) -> T,
) -> Vec<T> {
    let (adviser, rng) = (adviser(&turn.before.set), &mut chance(turn.from, part));
    let decisions = turn.decisions().into_iter().take_while(|_| !adviser.is_spent());
    decisions.map(|decision| weigh(&adviser, decision, rng)).collect()
}

fn total_loss(verdicts: &[Verdict]) -> f32 {
    tenths(verdicts.iter().map(Verdict::loss).sum())
}

fn tenths(points: f32) -> f32 {
    // Adding zero turns -0 into 0.
    (points * 10.0).round() / 10.0 + 0.0
}
