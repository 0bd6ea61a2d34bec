//! The Adam optimiser (Kingma and Ba, 2015), with decoupled weight decay.

use crate::bot::network::layers::{Network, Row, WIDTH};

/// How much of the running means of the gradient, and of its square, each step keeps.
const MOMENTUM: f32 = 0.9;
const MEMORY: f32 = 0.999;
/// It keeps a weight that few samples touch from taking whole steps on their word alone.
const CAUTION: f32 = 0.01;
const DECAY: f32 = 0.1;

pub struct Adam {
    means: Vec<Row>,
    squares: Vec<Row>,
    steps: i32,
}

impl Adam {
    pub fn new() -> Self {
        let zeros = vec![Row::ZERO; Network::ROWS];
        Self { means: zeros.clone(), squares: zeros, steps: 0 }
    }

    /// Moves each row by about `rate` times its scale, and clears the gradient.
    pub fn step(&mut self, network: &mut Network, gradient: &mut [Row], scales: &[f32], rate: f32) {
        /// Added to the running means, which would otherwise fade into slow subnormal numbers.
        const FLOOR: f32 = 1e-20;
        self.steps = self.steps.saturating_add(1);
        let unbiased = (1.0 - MEMORY.powi(self.steps)).sqrt() / (1.0 - MOMENTUM.powi(self.steps));
        for (row, Row(weights)) in network.rows.iter_mut().enumerate() {
            let (means, squares) = (&mut self.means[row].0, &mut self.squares[row].0);
            let Row(gradient) = std::mem::replace(&mut gradient[row], Row::ZERO);
            let stride = rate * unbiased * scales[row];
            for unit in 0..WIDTH {
                let slope = gradient[unit];
                means[unit] = MOMENTUM * means[unit] + (1.0 - MOMENTUM) * slope + FLOOR;
                squares[unit] = MEMORY * squares[unit] + (1.0 - MEMORY) * slope * slope + FLOOR;
                let step = stride * means[unit] / (squares[unit].sqrt() + CAUTION);
                weights[unit] -= step + rate * DECAY * weights[unit];
            }
        }
    }
}
