//! The weights as one list of numbers to fit, and as the file `weights.toml`.

use std::fmt;

use crate::bot::evaluation::{Features, KNOTS, Weights};

impl Weights {
    /// How many numbers there are to tune.
    pub(super) const PARAMETERS: usize = KNOTS.len() * Features::COUNT;

    pub(super) fn parameters(&self) -> Vec<f32> {
        KNOTS.map(|knot| self.at(knot)).iter().flat_map(Features::values).collect()
    }

    /// Each parameter with the one for the same feature at the next knot. The first knot is apart,
    /// as a player with no turn left holds nothing but points.
    pub(super) fn neighbours() -> impl Iterator<Item = (usize, usize)> {
        (Features::COUNT..).zip(2 * Features::COUNT..Self::PARAMETERS)
    }

    /// Whether the parameter is of a feature that the standard set was tuned with.
    pub(super) fn is_standard(parameter: usize) -> bool {
        parameter % Features::COUNT < Features::STANDARD
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "# Written by `yokohama-duel tune`: points for one unit of each feature.")?;
        for knot in KNOTS {
            write!(f, "\n\n[[stage]] # turns left: {knot}")?;
            for (name, weights) in self.at(knot).parts() {
                // Adding zero turns -0.0 into 0.0.
                let round = |weight: &f32| (weight * 100.0).round() / 100.0 + 0.0;
                let weights: Vec<f32> = weights.iter().map(round).collect();
                if weights.iter().any(|&weight| weight != 0.0) {
                    write!(f, "\n{name} = {weights:.2?}")?;
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_is_what_tuning_would_write() {
        let file = include_str!("../../bot/evaluation/weights.toml");
        assert_eq!(Weights::tuned().to_string(), file.trim_end());
    }
}
