//! What decided the game, as one player should hear it: a loser the cause, a winner their merit.

use super::{Side, misses::Compared};
use crate::{
    analysis::NOTABLE,
    game::{Countable, RULES, Seat},
    protocol::{Finding, Majority},
};

/// With fewer turns of their own, a game that was stopped says little of a player.
const FEW_TURNS: usize = 3;
/// The least luck, loss in one turn, and deficit overcome that are worth telling, in points.
const REAL_LUCK: f32 = 3.0;
const REAL_SLIP: f32 = 5.0;
const REAL_DEFICIT: f32 = 15.0;
/// How much more a loser may have given away in all, and still have played as well.
const AS_WELL: f32 = 3.0;
/// A lead in industry that the least of technologies would have closed.
const NARROW_INDUSTRY: u32 = 2;

impl Side<'_> {
    pub(super) fn cause(&self, rival: &Side) -> Option<Finding> {
        if let Some(lead) = self.lead_when_stopped() {
            let placed = self.turns.iter().filter_map(Compared::area).count();
            return Some(if placed < FEW_TURNS && self.resumed_at == 0 {
                Finding::Short
            } else {
                Finding::Stopped { round: self.end.round, lead: lead.round() as i32 }
            });
        }
        if self.resumed_at > 0 {
            return Some(Finding::Resumed { lead: self.first_lead().round() as i32 });
        }
        let Some(winner) = self.winner() else {
            return Some(Finding::Level { points: self.end.score(self.seat).total });
        };
        let particular = if winner == self.seat {
            self.majority(winner).or_else(|| self.comeback())
        } else {
            self.slip().or_else(|| self.luck(rival)).or_else(|| self.majority(winner))
        };
        particular.or_else(|| self.line(winner))
    }

    /// Something that the player did well, other than the `cause`. One who gave up has yet to hear
    /// where they fell behind.
    pub(super) fn merit(&self, cause: &Finding) -> Option<Finding> {
        let is_told = matches!(cause, Finding::Line { .. } | Finding::Majority { .. });
        let is_stopped = matches!(cause, Finding::Stopped { .. });
        let winner = self.winner().filter(|&it| is_stopped || it == self.seat && !is_told);
        winner.and_then(|it| self.line(it)).or_else(|| self.sound())
    }

    fn margin(&self) -> u64 {
        self.end.score(Seat::Red).total.abs_diff(self.end.score(Seat::Blue).total)
    }

    fn worst_loss(&self) -> f32 {
        self.turns.iter().map(|turn| turn.loss).fold(0.0, f32::max)
    }

    fn line(&self, seat: Seat) -> Option<Finding> {
        let [won, lost] = [seat, seat.rival()].map(|seat| self.end.score(seat).lines());
        // Of equals, the first on the sheet.
        let lines = won.into_iter().zip(lost).rev();
        let ((line, winner), (_, loser)) =
            lines.max_by_key(|((_, won), (_, lost))| won.saturating_sub(*lost))?;
        (winner > loser).then_some(Finding::Line { line, winner, loser })
    }

    fn majority(&self, seat: Seat) -> Option<Finding> {
        let players = [seat, seat.rival()].map(|seat| &self.end.players[seat]);
        let races = [
            (Majority::Orders, players.map(|it| it.count(Countable::Order)), 1),
            (Majority::Industry, players.map(|it| it.technologies.industry()), NARROW_INDUSTRY),
        ];
        let (of, [winner, loser], _) = races
            .into_iter()
            .find(|&(_, [won, lost], narrow)| won > lost && won - lost <= narrow)?;
        (self.margin() <= RULES.majority_points.into()).then_some(Finding::Majority {
            of,
            winner,
            loser,
        })
    }

    fn luck(&self, rival: &Side) -> Option<Finding> {
        let [lost, rival_lost] =
            [self, rival].map(|side| side.turns.iter().map(Compared::fresh_loss).sum::<f32>());
        let draws = self.review.turns.iter().map(|turn| turn.luck);
        // Added in tenths, as they are sent, so that a client's sum is the same.
        let tenths: f32 = draws.chain([self.review.start]).map(|it| (10.0 * it).round()).sum();
        let points = (-self.own(tenths) / 10.0).round();
        let least = REAL_LUCK.max(self.margin() as f32).max(self.worst_loss());
        (points >= least && lost <= rival_lost + AS_WELL)
            .then_some(Finding::Luck { points: points as u32 })
    }

    fn slip(&self) -> Option<Finding> {
        let turns = &self.review.turns;
        let last_ahead = turns.iter().rposition(|turn| self.own(turn.expected) > 0.0)?;
        let from = turns.get(last_ahead + 1)?.from;
        let loss = self.turns.iter().find(|it| it.turn.from == from)?.fresh_loss();
        (loss >= REAL_SLIP.max(self.margin() as f32).max(self.worst_loss()))
            .then_some(Finding::Slip { from, loss: loss.round() as u32 })
    }

    fn comeback(&self) -> Option<Finding> {
        let turns = self.record.iter().zip(&self.review.turns);
        let deficits = turns.map(|(turn, review)| (turn.before.round, -self.own(review.expected)));
        let (round, deficit) = deficits.max_by(|a, b| a.1.total_cmp(&b.1))?;
        (deficit >= REAL_DEFICIT)
            .then_some(Finding::Comeback { round, points: deficit.round() as u32 })
    }

    /// Of the turns that place a card, as players count them. It is praise only if most were sound.
    fn sound(&self) -> Option<Finding> {
        let placed = || self.turns.iter().filter(|turn| turn.area().is_some());
        let (turns, of) = (placed().filter(|turn| turn.loss < NOTABLE).count(), placed().count());
        (2 * turns > of && of >= FEW_TURNS)
            .then_some(Finding::Sound { turns: turns as u32, of: of as u32 })
    }
}
