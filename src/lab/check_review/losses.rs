//! The mean loss a turn, level by level.

use super::playout::{Playout, mean_and_error};
use crate::{analysis, game::BySeat, lab::batch::Batch, level::Level};

/// Each level plays itself, on the same deals as the others.
pub fn check(batch: &Batch, games: u32, levels: &[Level]) -> anyhow::Result<String> {
    let mut lines = vec![format!("{games} games a level\n\nlevel  turns  loss a turn (95%)")];
    for &level in levels {
        let losses = batch.play(games, |number, set| {
            let rng = &mut batch.rng(number);
            let turns = Playout::new(set, BySeat::from_fn(|_| level), rng).finish(rng);
            turns.iter().map(analysis::loss).collect::<Vec<_>>()
        })?;
        let losses = losses.concat();
        let (number, (mean, error)) = (level.number(), mean_and_error(&losses));
        lines.push(format!("{number:5}  {:5}  {mean:4.2} ± {:.2}", losses.len(), 1.96 * error));
    }
    Ok(lines.join("\n"))
}
