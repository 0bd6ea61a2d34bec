//! The network's arithmetic: one hidden layer, and an output for each stage of the game.
//!
//! Every loop runs over whole rows with no sum across them, so the compiler vectorises it without
//! reordering anything, and each processor gets the same result.

use std::sync::LazyLock;

use crate::bot::evaluation::{Features, STAGES, details};

pub(super) const WIDTH: usize = 128;
/// The inputs for one player. The seat that has acted comes first, then the table, then its rival.
pub(super) const SIDE: usize = Features::COUNT + details::OF_PLAYER;
/// The inputs that a turn can change.
pub(super) const CHANGING: usize = SIDE + details::OF_TABLE;
/// The last say how many turns the rival has left. As one is always set, they are the bias too.
pub(super) const INPUTS: usize = CHANGING + SIDE + STAGES;

/// One number for each hidden unit.
pub(super) type Row = [f32; WIDTH];

#[derive(Clone, PartialEq)]
pub(crate) struct Network {
    /// What one unit of each input adds to the hidden units, then each stage's output weights.
    pub(super) rows: Vec<Row>,
}

impl Network {
    pub(super) const ROWS: usize = INPUTS + STAGES;

    /// The network that ships, written by `yokohama-duel train`.
    pub(in crate::bot) fn trained() -> &'static Self {
        static TRAINED: LazyLock<Network> = LazyLock::new(|| {
            Network::from_bytes(include_bytes!("network.bin")).expect("it fits the inputs")
        });
        &TRAINED
    }

    /// One that corrects nothing.
    pub(super) fn silent() -> Self {
        Self { rows: vec![[0.0; WIDTH]; Self::ROWS] }
    }

    /// `None` unless they are as many finite numbers as today's inputs call for.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let numbers: Vec<f32> =
            bytes.as_chunks().0.iter().map(|&it| f32::from_le_bytes(it)).collect();
        let fits = bytes.len() == Self::ROWS * size_of::<Row>();
        (fits && numbers.iter().all(|number| number.is_finite()))
            .then(|| Self { rows: numbers.as_chunks().0.to_vec() })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.rows.as_flattened().iter().flat_map(|number| number.to_le_bytes()).collect()
    }

    /// The hidden units' sums, after these amounts of these inputs are added to them.
    pub(super) fn add(&self, mut sums: Row, inputs: &[(u16, f32)]) -> Row {
        // So many sums stay in the registers of any processor while all the inputs go by.
        const HELD: usize = 32;
        for (part, sums) in sums.as_chunks_mut::<HELD>().0.iter_mut().enumerate() {
            let mut held = *sums;
            for &(input, amount) in inputs {
                add_scaled(&mut held, &self.rows[usize::from(input)].as_chunks().0[part], amount);
            }
            *sums = held;
        }
        sums
    }

    /// The correction in points. It is bounded, however strange the card set.
    pub(super) fn output(&self, sums: &Row, stage: usize) -> f32 {
        let mut lanes = [0.0_f32; 8];
        let weights = self.rows[INPUTS + stage].as_chunks::<8>().0;
        for (sums, weights) in sums.as_chunks::<8>().0.iter().zip(weights) {
            for lane in 0..8 {
                lanes[lane] += activation(sums[lane]) * weights[lane];
            }
        }
        lanes.iter().sum()
    }

    /// Adds to `gradient` that of half the squared error of one sample.
    pub(super) fn backpropagate(
        &self,
        inputs: &[(u16, f32)],
        stage: usize,
        target: f32,
        gradient: &mut [Row],
    ) {
        let sums = self.add([0.0; WIDTH], inputs);
        let error = self.output(&sums, stage) - target;
        add_scaled(&mut gradient[INPUTS + stage], &sums.map(activation), error);
        let weights = &self.rows[INPUTS + stage];
        let blame: Row = std::array::from_fn(|unit| error * weights[unit] * slope(sums[unit]));
        for &(input, amount) in inputs {
            add_scaled(&mut gradient[usize::from(input)], &blame, amount);
        }
    }
}

/// Squaring lets one unit multiply two inputs, such as a lack of fish and an open fishery.
fn activation(sum: f32) -> f32 {
    let clipped = sum.clamp(0.0, 1.0);
    clipped * clipped
}

fn slope(sum: f32) -> f32 {
    if sum > 0.0 && sum < 1.0 { 2.0 * sum } else { 0.0 }
}

fn add_scaled<const N: usize>(sums: &mut [f32; N], row: &[f32; N], amount: f32) {
    sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += amount * weight);
}
