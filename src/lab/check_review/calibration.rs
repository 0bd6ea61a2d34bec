//! Whether the foreseen margins and chances come true.

use std::sync::Arc;

use rand::{Rng, RngExt};

use super::playout::Playout;
use crate::{
    analysis::{self, running_margin},
    game::{BySeat, CardSet, RULES, Step},
    lab::batch::Batch,
    level::Level,
};

/// One turn in so many is looked at. Neighbours would say much the same.
const STRIDE: usize = 7;

/// What was foreseen in one game.
struct Forecasts {
    /// Red's.
    level: Level,
    samples: Vec<Sample>,
    /// By how much the foreseen margin and the running score at half time missed the result.
    half_time: Option<(f32, f32)>,
}

struct Sample {
    round: u32,
    /// The foreseen margin, in spreads.
    lead: f32,
    chance: f32,
    /// For red: 1, ½ or 0.
    result: f32,
}

pub fn check(batch: &Batch, games: u32, levels: &[Level], is_even: bool) -> anyhow::Result<String> {
    let all = batch.play(games, |number, set| {
        let rng = &mut batch.rng(number);
        let red = levels[number as usize % levels.len()];
        let blue = if is_even { red } else { levels[rng.random_range(0..levels.len())] };
        forecast(set, BySeat { red, blue }, rng)
    })?;
    let samples: Vec<&Sample> = all.iter().flat_map(|game| &game.samples).collect();

    let mut lines = vec![format!("{games} games\n\nwin_chance  positions  foreseen    real")];
    for tenth in 0..10 {
        let within = samples.iter().filter(|it| ((it.chance * 10.0) as u32).min(9) == tenth);
        let within: Vec<_> = within.collect();
        let [foreseen, real] = [|it: &Sample| it.chance, |it: &Sample| it.result]
            .map(|of| 100.0 * mean(within.iter().map(|it| of(it))));
        let (least, most, count) = (10 * tenth, 10 * tenth + 10, within.len());
        lines.push(format!("{least:3} to {most:3}  {count:9}  {foreseen:7.1}%  {real:5.1}%"));
    }

    lines.push("\nmean error at half time\nred's level  foreseen  running score  ratio".into());
    for level in levels.iter().copied().map(Some).chain([None]) {
        let games = all.iter().filter(|game| level.is_none_or(|level| level == game.level));
        let (foreseen, running): (Vec<_>, Vec<_>) = games.filter_map(|it| it.half_time).unzip();
        let [foreseen, running] = [foreseen, running].map(|errors| mean(errors.into_iter()));
        let name = level.map_or("all".into(), |level| level.number().to_string());
        let ratio = foreseen / running;
        lines.push(format!("{name:>11}  {foreseen:8.1}  {running:13.1}  {ratio:5.2}"));
    }
    let fits = (1..=RULES.rounds).map(|round| {
        let within: Vec<_> = samples.iter().copied().filter(|it| it.round == round).collect();
        format!("{:.2}", best_scale(&within))
    });
    lines.push(format!(
        "\nspreads fit best if scaled, by round: {}",
        fits.collect::<Vec<_>>().join(" ")
    ));
    Ok(lines.join("\n"))
}

fn forecast(set: Arc<CardSet>, levels: BySeat<Level>, rng: &mut impl Rng) -> Forecasts {
    let mut playout = Playout::new(set, levels, rng);
    let turns = playout.finish(rng);
    let margin = running_margin(&playout.game);
    let result = analysis::win_chance(margin, &playout.game);
    // The position before a turn is the one after the last, so the end itself is left out.
    let sampled = turns.iter().skip(1 + rng.random_range(0..STRIDE)).step_by(STRIDE);
    let samples = sampled.map(|turn| {
        let (game, expected) = (&turn.before, analysis::expected(&turn.before, turn.from));
        let (lead, chance) =
            (expected / analysis::spread(game), analysis::win_chance(expected, game));
        Sample { round: game.round, lead, chance, result }
    });
    let half = RULES.rounds / 2;
    let second_half = turns.iter().find(|turn| {
        turn.before.round > half || (turn.before.round, turn.before.step) == (half, Step::Upgrade)
    });
    let half_time = second_half.map(|turn| {
        let foreseen = analysis::expected(&turn.before, turn.from);
        ((foreseen - margin).abs(), (running_margin(&turn.before) - margin).abs())
    });
    Forecasts { level: levels.red, samples: samples.collect(), half_time }
}

/// The factor on the spread that makes these results likeliest.
fn best_scale(samples: &[&Sample]) -> f32 {
    let surprise = |scale: f32| -> f32 {
        let each = samples.iter().map(|&&Sample { lead, result, .. }| {
            let odds = (lead / scale).clamp(-20.0, 20.0);
            result * (-odds).exp().ln_1p() + (1.0 - result) * odds.exp().ln_1p()
        });
        each.sum()
    };
    let scales = (5..=60).map(|twentieths| twentieths as f32 / 20.0);
    scales.min_by(|&a, &b| surprise(a).total_cmp(&surprise(b))).unwrap_or(1.0)
}

fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / f32::max(count, 1.0)
}
