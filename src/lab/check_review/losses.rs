//! The loss a turn, level by level, and how often a review tells a player's level from it.

use super::playout::Playout;
use crate::{
    analysis,
    game::{BySeat, CardSet, Seat},
    lab::batch::Batch,
    level::Level,
    statistics::mean_and_error,
};

/// One seat of one game, with the loss of each of its whole turns.
type Side = (Level, Vec<f32>);

/// Each level meets every level in turn, since a strong rival leaves less lying about to overlook.
pub fn check(batch: &Batch, games: u32, levels: &[Level]) -> anyhow::Result<String> {
    let count = levels.len();
    let sides = batch.play(games * count as u32, |number, set| {
        let (rng, at) = (&mut batch.rng(number), number as usize);
        let players = BySeat { red: levels[at % count], blue: levels[(at + at / count) % count] };
        let turns = Playout::new(set, players, rng).finish(rng);
        Seat::BOTH.map(|seat| {
            let own = turns.iter().filter(|turn| turn.seat() == seat && turn.is_whole());
            (players[seat], own.map(analysis::loss).collect())
        })
    })?;
    Ok(report(&batch.set, levels, &sides.concat()))
}

fn report(set: &CardSet, levels: &[Level], sides: &[Side]) -> String {
    let mut lines = vec!["level  turns  loss a turn (95%)  usual loss (one game's SD)".to_owned()];
    for &level in levels {
        let games = || sides.iter().filter(|side| side.0 == level).map(|(_, losses)| losses);
        let losses: Vec<f32> = games().flatten().copied().collect();
        let usual: Vec<f32> = games().map(|losses| analysis::usual_loss(losses)).collect();
        let [(loss, error), (mean, usual_error)] = [&losses, &usual].map(|it| mean_and_error(it));
        let (number, turns, error) = (level.number(), losses.len(), 1.96 * error);
        let deviation = usual_error * (usual.len() as f32).sqrt();
        lines.push(format!(
            "{number:5}  {turns:5}  {loss:10.2} ± {error:.2}  {mean:10.2} ± {deviation:.2}"
        ));
    }

    lines.push("\nturns  players  true level in the range  levels in a range".into());
    for turns in [16, 8] {
        let ranges = sides.iter().filter_map(|(level, losses)| {
            let like = analysis::played_like(set, losses.get(..turns)?)?;
            Some((level.number(), like.low..=like.high))
        });
        let ranges: Vec<_> = ranges.collect();
        let each = |total: usize| total as f32 / ranges.len().max(1) as f32;
        let right = ranges.iter().filter(|(level, range)| range.contains(level)).count();
        let width = each(ranges.iter().map(|(_, range)| range.len()).sum());
        let (players, right) = (ranges.len(), 100.0 * each(right));
        lines.push(format!("{turns:5}  {players:7}  {right:22.0}%  {width:17.1}"));
    }
    lines.join("\n")
}
