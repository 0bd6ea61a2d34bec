//! What a review opens with: for each player, what decided the game ([`findings`]) and the one
//! thing to try next time ([`habits`]). It reads the record and the turns' reviews, and searches
//! nothing itself.

mod findings;
mod habits;
mod misses;
#[cfg(test)]
mod tests;

use self::misses::Compared;
use super::{Turn, sign};
use crate::{
    game::{BySeat, Game, Seat},
    protocol::{Finding, Review, Takeaway},
};

/// The least weight of a habit that is worth a loser's thought, and a winner's.
const WORTH_TELLING: f32 = 2.0;
const WORTH_TELLING_A_WINNER: f32 = 6.0;

/// Gives a review its takeaways, and marks the turns that miss the same thing. The first
/// `resumed_at` actions were another game's.
pub fn add(review: &mut Review, record: &[Turn], end: &Game, resumed_at: usize) {
    let sides = BySeat::from_fn(|seat| Side::new(seat, review, record, end, resumed_at));
    let takeaways = BySeat::from_fn(|seat| sides[seat].takeaway(&sides[seat.rival()]));
    let compared = sides.red.turns.iter().chain(&sides.blue.turns);
    let marks: Vec<_> = compared.map(|it| (it.turn.from, it.repeats, it.open_for)).collect();

    for (from, repeats, open_for) in marks {
        if let Some(turn) = review.turns.iter_mut().find(|turn| turn.from == from) {
            (turn.repeats, turn.open_for) = (repeats, Some(open_for).filter(|&it| it > 1));
        }
    }
    review.takeaways = Some(takeaways);
}

/// A finished game from one seat.
struct Side<'a> {
    seat: Seat,
    review: &'a Review,
    /// Both players' turns, one for each of the review's.
    record: &'a [Turn],
    end: &'a Game,
    resumed_at: usize,
    /// The turns that this player played in this game.
    turns: Vec<Compared<'a>>,
}

impl<'a> Side<'a> {
    fn new(
        seat: Seat,
        review: &'a Review,
        record: &'a [Turn],
        end: &'a Game,
        resumed_at: usize,
    ) -> Self {
        let own = record
            .iter()
            .zip(&review.turns)
            .filter(|(turn, _)| turn.seat() == seat && turn.from + turn.actions.len() > resumed_at);
        Self { seat, review, record, end, resumed_at, turns: misses::compare(own) }
    }

    /// Three sentences at most: a habit takes two, and without one the page adds a word of advice.
    fn takeaway(&self, rival: &Side) -> Takeaway {
        let cause = self.cause(rival);
        let habit = match cause {
            Some(Finding::Short) => {
                return Takeaway { findings: vec![Finding::Short], habit: None };
            }
            // That the rival gave up is no praise, so the room goes to some.
            Some(Finding::Stopped { .. }) if self.has_won() => None,
            _ => self.habits().into_iter().max_by(|a, b| a.1.total_cmp(&b.1)),
        };
        let least = if self.has_won() { WORTH_TELLING_A_WINNER } else { WORTH_TELLING };
        let habit = habit.filter(|&(_, weight)| weight >= least).map(|(habit, _)| habit);
        let merit = cause.as_ref().filter(|_| habit.is_none()).and_then(|it| self.merit(it));
        Takeaway { findings: cause.into_iter().chain(merit).collect(), habit }
    }

    fn winner(&self) -> Option<Seat> {
        self.end.outcome()?.winner
    }

    fn has_won(&self) -> bool {
        self.winner() == Some(self.seat)
    }

    fn has_lost(&self) -> bool {
        self.winner() == Some(self.seat.rival())
    }

    /// Turns red's margin into this player's.
    fn own(&self, margin: f32) -> f32 {
        sign(self.seat) * margin
    }

    /// The lead that was foreseen when this game's own turns began.
    fn first_lead(&self) -> f32 {
        let turns = self.record.iter().zip(&self.review.turns);
        let earlier = turns.take_while(|(it, _)| it.from + it.actions.len() <= self.resumed_at);
        self.own(earlier.last().map_or(self.review.start, |(_, turn)| turn.expected))
    }

    fn lead_when_stopped(&self) -> Option<f32> {
        self.review.cut_short.map(|margin| self.own(margin))
    }

    fn chance_when_stopped(&self) -> Option<f32> {
        let red = super::win_chance(self.review.cut_short?, &self.record.last()?.after());
        Some(if self.seat == Seat::Red { red } else { 1.0 - red })
    }
}
