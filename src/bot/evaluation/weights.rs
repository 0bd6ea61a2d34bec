//! What each feature is worth as the game goes on.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{
    features::{Features, Vector, dot},
    survey::Survey,
};

/// The stages, in turns left, that have weights of their own. Those between are interpolated.
pub const KNOTS: [u32; 7] = [0, 1, 2, 4, 8, 12, 16];
pub const STAGES: usize = KNOTS[KNOTS.len() - 1] as usize + 1;

#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    by_stage: [Vector; STAGES],
}

impl Weights {
    /// The weights that ship, written by `yokohama-duel tune`.
    pub fn tuned() -> &'static Self {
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

    pub fn from_parameters(parameters: &[f32]) -> Self {
        let by_stage = std::array::from_fn(|stage| {
            let mut weights: Vector = [0.0; _];
            for (first, share) in Self::blend(stage as u32) {
                let parameters = weights.iter_mut().zip(&parameters[first..][..Features::COUNT]);
                parameters.for_each(|(weight, parameter)| *weight += share * parameter);
            }
            weights
        });
        Self { by_stage }
    }

    /// The two knots around a stage: where each one's parameters begin, and its share.
    pub fn blend(stage: u32) -> [(usize, f32); 2] {
        let above = KNOTS.partition_point(|&knot| knot < stage).clamp(1, KNOTS.len() - 1);
        let (low, high) = (KNOTS[above - 1], KNOTS[above]);
        let share = (stage - low) as f32 / (high - low) as f32;
        [((above - 1) * Features::COUNT, 1.0 - share), (above * Features::COUNT, share)]
    }

    /// What a side of a position is worth, in points.
    pub fn weigh(&self, survey: &Survey) -> f32 {
        survey.points + dot(&survey.features, &self.by_stage[survey.stage as usize])
    }

    pub fn at(&self, stage: u32) -> Features {
        let mut weights = Features::default();
        weights.values_mut().zip(self.by_stage[stage as usize]).for_each(|(to, from)| *to = from);
        weights
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stage_between_two_knots_blends_them() {
        let stages = ["", "", "", "agents = [2.0]", "agents = [6.0]", "", "agents = [1.0]"];
        let file = stages.map(|weights| format!("[[stage]]\n{weights}\n")).concat();
        let weights = Weights::from_toml(&file).unwrap();
        let agents = [0, 3, 4, 5, 8, 16].map(|stage| weights.at(stage).agents[0]);
        assert_eq!(agents, [0.0, 1.0, 2.0, 3.0, 6.0, 1.0]);
    }
}
