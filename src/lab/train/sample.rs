//! One position, what the network says of it, and how the network should change to say better.

use crate::{
    bot::{
        judge::Judge,
        network::{
            Learned, Network, changes,
            layers::{INPUTS, Row, activation, add_scaled},
        },
    },
    game::{Game, Seat},
};

pub struct Sample {
    pub inputs: Box<[(u16, f32)]>,
    pub stage: usize,
    /// The margin before the network corrects it.
    pub linear: f32,
}

impl Sample {
    pub fn of(judge: &Learned<'_>, game: &Game, seat: Seat) -> Self {
        let baseline = judge.baseline(game, seat);
        let inputs = changes(&[0.0; INPUTS], &baseline.inputs, &mut [(0, 0.0); INPUTS]).into();
        Self { inputs, stage: baseline.stage, linear: judge.evaluation.margin(game, seat) }
    }

    pub fn margin(&self, network: &Network) -> f32 {
        match self.stage {
            0 => self.linear,
            stage => self.linear + network.output(&network.add(Row::ZERO, &self.inputs), stage),
        }
    }

    /// Adds to `gradient` that of half the squared error, if the true margin is `margin`.
    pub fn backpropagate(&self, network: &Network, margin: f32, gradient: &mut [Row]) {
        let sums = network.add(Row::ZERO, &self.inputs);
        let error = network.output(&sums, self.stage) - (margin - self.linear);
        add_scaled(&mut gradient[INPUTS + self.stage].0, &sums.0.map(activation), error);
        let Row(weights) = &network.rows[INPUTS + self.stage];
        let blame = std::array::from_fn(|unit| error * weights[unit] * slope(sums.0[unit]));
        for &(input, amount) in &self.inputs {
            add_scaled(&mut gradient[usize::from(input)].0, &blame, amount);
        }
    }
}

/// Of the [`activation`].
fn slope(sum: f32) -> f32 {
    if sum > 0.0 && sum < 1.0 { 2.0 * sum } else { 0.0 }
}
