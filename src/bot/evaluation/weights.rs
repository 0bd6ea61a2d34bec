//! What each feature is worth as the game goes on.

use std::{fmt, sync::LazyLock};

use serde::Deserialize;

use super::{features::Features, survey::Survey};

/// The stages, in turns left, that have weights of their own. Those between are interpolated.
const KNOTS: [u32; 7] = [0, 1, 2, 4, 8, 12, 16];
pub(in crate::bot) const STAGES: usize = KNOTS[KNOTS.len() - 1] as usize + 1;

/// It displays as the file `weights.toml`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Weights {
    by_stage: [Features; STAGES],
}

impl Weights {
    /// How many numbers there are to tune.
    pub(in crate::bot) const PARAMETERS: usize = KNOTS.len() * Features::COUNT;

    /// The weights that ship, written by `yokohama-duel tune`.
    pub(in crate::bot) fn tuned() -> &'static Self {
        static TUNED: LazyLock<Weights> = LazyLock::new(|| {
            Weights::from_toml(include_str!("weights.toml")).expect("the tuned weights are valid")
        });
        &TUNED
    }

    fn from_toml(text: &str) -> Result<Self, toml::de::Error> {
        #[derive(Deserialize)]
        struct File {
            stage: [Features; KNOTS.len()],
        }
        let file: File = toml::from_str(text)?;
        Ok(Self::from_parameters(&file.stage.iter().flat_map(Features::values).collect::<Vec<_>>()))
    }

    pub(in crate::bot) fn from_parameters(parameters: &[f32]) -> Self {
        let by_stage = std::array::from_fn(|stage| {
            let mut weights = Features::default();
            for (first, share) in Self::blend(stage as u32) {
                let parameters = weights.values_mut().zip(&parameters[first..]);
                parameters.for_each(|(weight, parameter)| *weight += share * parameter);
            }
            weights
        });
        Self { by_stage }
    }

    pub(in crate::bot) fn parameters(&self) -> Vec<f32> {
        KNOTS.iter().flat_map(|&knot| self.at(knot).values()).collect()
    }

    /// The two knots around a stage: where each one's parameters begin, and its share.
    pub(in crate::bot) fn blend(stage: u32) -> [(usize, f32); 2] {
        let above = KNOTS.partition_point(|&knot| knot < stage).clamp(1, KNOTS.len() - 1);
        let (low, high) = (KNOTS[above - 1], KNOTS[above]);
        let share = (stage - low) as f32 / (high - low) as f32;
        [((above - 1) * Features::COUNT, 1.0 - share), (above * Features::COUNT, share)]
    }

    /// Each parameter with the one for the same feature at the next knot. The first knot is apart,
    /// as a player with no turn left holds nothing but points.
    pub(in crate::bot) fn neighbours() -> impl Iterator<Item = (usize, usize)> {
        (Features::COUNT..).zip(2 * Features::COUNT..Self::PARAMETERS)
    }

    /// Whether the parameter is of a feature that the standard set was tuned with.
    pub(in crate::bot) fn is_shared(parameter: usize) -> bool {
        parameter % Features::COUNT < Features::SHARED
    }

    /// What a side of a position is worth, in points.
    pub(in crate::bot) fn weigh(&self, survey: &Survey) -> f32 {
        survey.points + survey.features.dot(self.at(survey.stage))
    }

    fn at(&self, stage: u32) -> &Features {
        &self.by_stage[stage as usize]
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
        assert_eq!(Weights::tuned().to_string(), include_str!("weights.toml").trim_end());
    }

    #[test]
    fn a_stage_between_two_knots_blends_them() {
        let stages = ["", "", "", "agents = [2.0]", "agents = [6.0]", "", "agents = [1.0]"];
        let file = stages.map(|weights| format!("[[stage]]\n{weights}\n")).concat();
        let weights = Weights::from_toml(&file).unwrap();
        let agents = [0, 3, 4, 5, 8, 16].map(|stage| weights.at(stage).agents[0]);
        assert_eq!(agents, [0.0, 1.0, 2.0, 3.0, 6.0, 1.0]);
    }
}
