//! Rates and spreads, as the report words them.

use std::fmt;

/// The normal quantile of a 95% interval.
const Z: f64 = 1.96;

/// How often something happened. It is collected from results between 0 and 1, and displays with
/// its 95% interval.
#[derive(Clone, Copy, Default)]
pub struct Rate {
    successes: f64,
    trials: f64,
}

impl Rate {
    /// Wilson's interval, which unlike the usual one holds near 0% and 100%.
    fn interval(self) -> [f64; 2] {
        let Self { successes, trials } = self;
        let reach = Z * (successes * (trials - successes) / trials + Z * Z / 4.0).sqrt();
        [-reach, reach].map(|off| ((successes + Z * Z / 2.0 + off) / (trials + Z * Z)).max(0.0))
    }
}

impl FromIterator<f64> for Rate {
    fn from_iter<I: IntoIterator<Item = f64>>(results: I) -> Self {
        results.into_iter().fold(Self::default(), |rate, result| Self {
            successes: rate.successes + result,
            trials: rate.trials + 1.0,
        })
    }
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.trials == 0.0 {
            return f.pad("-");
        }
        let [low, high] = self.interval().map(|bound| 100.0 * bound);
        f.pad(&format!("{} ({low:.1}-{high:.1})", percent(self.successes, self.trials)))
    }
}

pub fn percent(part: f64, whole: f64) -> String {
    if whole == 0.0 { "-".to_owned() } else { format!("{:.1}%", 100.0 * part / whole) }
}

/// The mean, the standard deviation, and the least, 10th percentile, median, 90th percentile and
/// greatest of some values.
pub fn spread(values: impl Iterator<Item = f64>) -> [f64; 7] {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / count;
    let at = |share: f64| {
        values.get((share * (count - 1.0)).round() as usize).copied().unwrap_or(f64::NAN)
    };
    [mean, variance.sqrt(), at(0.0), at(0.1), at(0.5), at(0.9), at(1.0)]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rate(successes: u32, trials: u32) -> String {
        (0..trials).map(|trial| f64::from(trial < successes)).collect::<Rate>().to_string()
    }

    #[test]
    fn a_rate_shows_its_wilson_interval() {
        assert_eq!(rate(50, 100), "50.0% (40.4-59.6)");
        assert_eq!(rate(10, 10), "100.0% (72.2-100.0)");
        assert_eq!(rate(0, 10), "0.0% (0.0-27.8)");
        assert_eq!(rate(0, 0), "-");
    }

    #[test]
    fn a_spread_is_read_from_unsorted_values() {
        let values = [9.0, 2.0, 5.0, 4.0, 4.0, 7.0, 4.0, 5.0];
        assert_eq!(spread(values.into_iter()), [5.0, 2.0, 2.0, 4.0, 5.0, 7.0, 9.0]);
    }
}
