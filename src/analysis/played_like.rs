//! Which of the computer's levels give away as much a turn as a player did.
//!
//! One game says little, so the answer is every level that might well have played it. The figures
//! are from `check-review losses --set meiji --up-to 10 --games 10 --seed 2`.

use super::{foresight::mean, turn::Turn};
use crate::{
    game::{Action, CardSet},
    protocol::PlayedLike,
};

/// The [`usual_loss`] of levels 1 to 10 on `meiji`. Levels 4 and 5 measured alike, and are put in order.
const LOSSES: [f32; 10] = [4.5, 4.35, 3.8, 2.8, 2.7, 2.3, 2.0, 1.15, 0.67, 0.24];
/// The most that one turn counts for, so that one blunder does not swamp a game.
const BLUNDER: f32 = 10.0;
const WHOLE_GAME: usize = 16;
const FEWEST_TURNS: usize = 8;
/// How far a whole game may lie from a level's loss and still be like it. It is a distance between
/// square roots, on which scale all levels vary about alike.
const REACH: f32 = 0.27;
/// The same on a set that the losses were not measured on.
const REACH_ELSEWHERE: f32 = 0.35;
/// By what factor such a set's orders may pay more or less, before its points mean something else.
const ALIKE: f32 = 1.5;

impl Turn {
    /// Whether it is a power card's turn, played to its end. An opening or an upgrade is not.
    pub fn is_whole(&self) -> bool {
        self.actions.ends_with(&[Action::EndTurn])
    }
}

/// `losses` are those of one player's whole turns, in order.
pub fn played_like(set: &CardSet, losses: &[f32]) -> Option<PlayedLike> {
    let turns = losses.len();
    if turns < FEWEST_TURNS {
        return None;
    }
    let reach = reach(set)? * (WHOLE_GAME as f32 / turns as f32).sqrt();
    // Whoever is off the scale is like its end, and no surer of it than that level would be.
    let root = usual_loss(losses).min(LOSSES[0]).sqrt();
    let distances = LOSSES.map(|loss| (loss.sqrt() - root).abs());
    let reach = reach.max(distances.into_iter().fold(f32::INFINITY, f32::min));
    let mut alike = (1..).zip(distances).filter(|&(_, it)| it <= reach).map(|(level, _)| level);
    let low = alike.next()?;
    Some(PlayedLike { low, high: alike.last().unwrap_or(low), turns })
}

/// The mean loss of at least one turn. Blunders in a row count once, since they are mostly one
/// thing that is overlooked again and again.
pub fn usual_loss(losses: &[f32]) -> f32 {
    let runs = losses.chunk_by(|&a, &b| a >= BLUNDER && b >= BLUNDER);
    mean(runs.map(|run| run[0].min(BLUNDER)))
}

fn reach(set: &CardSet) -> Option<f32> {
    let meiji = CardSet::built_in("meiji")?;
    if *set == *meiji {
        return Some(REACH);
    }
    let pay = |set: &CardSet| mean(set.orders.iter().map(|order| order.points as f32));
    (1.0 / ALIKE..=ALIKE).contains(&(pay(set) / pay(&meiji))).then_some(REACH_ELSEWHERE)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn on(set: &CardSet, losses: &[f32]) -> Option<(u8, u8)> {
        played_like(set, losses).map(|it| (it.low, it.high))
    }

    fn levels(losses: &[f32]) -> Option<(u8, u8)> {
        on(&CardSet::built_in("meiji").unwrap(), losses)
    }

    #[test]
    fn each_level_plays_like_itself_and_the_scale_has_ends() {
        for (level, loss) in (1..).zip(LOSSES) {
            let (low, high) = levels(&[loss; 16]).unwrap();
            assert!((low..=high).contains(&level) && high - low <= 4, "{level}: {low} to {high}");
        }
        assert_eq!(levels(&[0.0; 16]), Some((10, 10)));
        assert_eq!(levels(&[90.0; 16]), levels(&[LOSSES[0]; 16]));
    }

    #[test]
    fn fewer_turns_say_less_and_too_few_say_nothing() {
        let [whole, half] = [16, 8].map(|turns| levels(&vec![2.0; turns]).unwrap());
        assert!(half != whole && half.0 <= whole.0 && whole.1 <= half.1, "{whole:?} {half:?}");
        assert_eq!(levels(&[2.0; 7]), None);
    }

    #[test]
    fn neither_one_blunder_nor_one_card_overlooked_for_long_swamps_a_game() {
        // The plain means are 3.6 and 13.3 points a turn.
        for (turns, expected) in [(1, (6, 8)), (5, (5, 7))] {
            let mut losses = [LOSSES[7]; 16];
            losses[4..4 + turns].fill(40.0);
            assert_eq!(levels(&losses), Some(expected), "{turns}");
        }
        let apart = [[40.0, 1.0]; 8].concat();
        assert_eq!(levels(&apart).unwrap().0, 1);
    }

    #[test]
    fn another_set_says_less_and_one_with_other_points_says_nothing() {
        let mut set = CardSet::clone(&CardSet::standard());
        let (here, there) = (levels(&[2.0; 16]).unwrap(), on(&set, &[2.0; 16]).unwrap());
        assert!(here != there && there.0 <= here.0 && here.1 <= there.1, "{here:?} {there:?}");
        set.orders.iter_mut().for_each(|order| order.points *= 3);
        assert_eq!(on(&set, &[2.0; 16]), None);
    }
}
