//! Which turns of a game say something of a person's level: those that they found by themselves.

use crate::{
    analysis::{self, Turn},
    game::{BySeat, CardSet, Seat},
    protocol::{PlayedLike, TurnReview},
    room::Room,
};

#[derive(Default)]
pub struct Unaided {
    is_computer: BySeat<bool>,
    /// The turn that a game was taken up at does not count either: its review showed the answer.
    pub resumed_at: usize,
    /// Each as its round and its number in that round.
    hinted: Vec<(u32, u32)>,
}

impl Unaided {
    pub fn of(room: &Room, hinted: Vec<(u32, u32)>) -> Self {
        let is_computer = BySeat::from_fn(|seat| room.computer(seat).is_some());
        Self { is_computer, resumed_at: room.resumed_at, hinted }
    }

    /// Nothing, unless it can be said of somebody.
    pub fn played_like(
        &self,
        set: &CardSet,
        turns: &[Turn],
        reviews: &[TurnReview],
    ) -> Option<BySeat<Option<PlayedLike>>> {
        let levels = BySeat::from_fn(|seat| {
            let counted = turns.iter().zip(reviews).filter(|(turn, _)| self.counts(turn, seat));
            analysis::played_like(set, &counted.map(|(_, it)| it.loss).collect::<Vec<_>>())
        });
        levels.red.or(levels.blue).map(|_| levels)
    }

    fn counts(&self, turn: &Turn, seat: Seat) -> bool {
        turn.seat() == seat
            && turn.is_whole()
            && !self.is_computer[seat]
            && turn.from > self.resumed_at
            && !self.hinted.contains(&(turn.before.round, turn.before.turn))
    }
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::SmallRng, seq::IndexedRandom};

    use super::*;
    use crate::game::{Deal, Game};

    #[test]
    fn hints_another_games_turns_and_the_computers_do_not_count() {
        let (set, rng) = (CardSet::standard(), &mut SmallRng::seed_from_u64(0));
        let opening = Game::new(set.clone(), &Deal::shuffled(&set, Seat::Red, rng));
        let (mut game, mut actions) = (opening.clone(), Vec::new());
        while let Some(&action) = game.legal_actions().choose(rng) {
            game.play(action, &mut ());
            actions.push(action);
        }
        let turns = Turn::all(opening, &actions);
        let reds = |it: Unaided| turns.iter().filter(|turn| it.counts(turn, Seat::Red)).count();
        let all = Unaided::default;
        assert_eq!(reds(all()), 16);
        // Red begins, so the second of these is blue's.
        assert_eq!(reds(Unaided { hinted: vec![(1, 1), (1, 2), (1, 3)], ..all() }), 14);
        let fifth = turns.iter().filter(|turn| all().counts(turn, Seat::Red)).nth(4).unwrap();
        assert_eq!(reds(Unaided { resumed_at: fifth.from, ..all() }), 11);
        assert_eq!(reds(Unaided { is_computer: BySeat { red: true, blue: false }, ..all() }), 0);
    }
}
