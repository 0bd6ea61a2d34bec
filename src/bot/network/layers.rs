//! The network's arithmetic: one hidden layer, and an output for each stage of the game.
//!
//! `multiversion` compiles a loop for several kinds of vector instructions, and chooses at run time.
//! Rust never reorders or fuses operations on floats, so every processor gets the same result.

use std::sync::LazyLock;

use multiversion::multiversion;

use crate::bot::evaluation::{Features, STAGES, details};

pub const WIDTH: usize = 128;
/// The inputs for one player. The seat that has acted comes first, then the table, then its rival.
pub const SIDE: usize = Features::COUNT + details::OF_PLAYER;
/// The inputs that a turn can change.
pub const CHANGING: usize = SIDE + details::OF_TABLE;
/// The last say how many turns the rival has left. As one is always set, they are the bias too.
pub const INPUTS: usize = CHANGING + SIDE + STAGES;

/// How many numbers training's stamp has: one for each input, and one for the evaluation.
pub const STAMP: usize = INPUTS + 1;

/// Written by `yokohama-duel train`.
pub static FILE: &[u8] = include_bytes!("network.bin");

/// One number for each hidden unit. It is aligned so that no vector lies across two cache lines.
#[derive(Clone, Copy, PartialEq)]
#[repr(align(64))]
pub struct Row(pub [f32; WIDTH]);

impl Row {
    pub const ZERO: Self = Self([0.0; WIDTH]);
}

#[derive(Clone, PartialEq)]
pub struct Network {
    /// What one unit of each input adds to the hidden units, then each stage's output weights.
    pub rows: Vec<Row>,
}

impl Network {
    pub const ROWS: usize = INPUTS + STAGES;

    /// The network that ships.
    pub fn trained() -> &'static Self {
        static TRAINED: LazyLock<Network> =
            LazyLock::new(|| Network::read(FILE).expect("it fits the inputs").0);
        &TRAINED
    }

    /// A file's network, and its stamp if it has one.
    /// `None` unless it has as many finite numbers as today's inputs call for.
    pub fn read(bytes: &[u8]) -> Option<(Self, Vec<f32>)> {
        let (numbers, []) = bytes.as_chunks() else { return None };
        let numbers: Vec<f32> = numbers.iter().map(|&it| f32::from_le_bytes(it)).collect();
        let (weights, stamp) = numbers.split_at_checked(Self::ROWS * WIDTH)?;
        let rows = weights.as_chunks().0.iter().copied().map(Row).collect();
        ([0, STAMP].contains(&stamp.len()) && numbers.iter().all(|number| number.is_finite()))
            .then(|| (Self { rows }, stamp.to_vec()))
    }

    /// The hidden units' sums, after these amounts of these inputs are added to them.
    pub fn add(&self, mut sums: Row, inputs: &[(u16, f32)]) -> Row {
        add_rows(&mut sums, &self.rows, inputs);
        sums
    }

    /// The correction in points. It is bounded, however strange the card set.
    pub fn output(&self, sums: &Row, stage: usize) -> f32 {
        activate_and_weigh(sums, &self.rows[INPUTS + stage])
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn add_rows(sums: &mut Row, rows: &[Row], inputs: &[(u16, f32)]) {
    // So many sums stay in registers while all the inputs go by.
    const HELD: usize = 64;
    for (part, sums) in sums.0.as_chunks_mut::<HELD>().0.iter_mut().enumerate() {
        let mut held = *sums;
        for &(input, amount) in inputs {
            add_scaled(&mut held, &rows[usize::from(input)].0.as_chunks().0[part], amount);
        }
        *sums = held;
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn activate_and_weigh(sums: &Row, weights: &Row) -> f32 {
    let mut lanes = [0.0_f32; 8];
    for (sums, weights) in sums.0.as_chunks::<8>().0.iter().zip(weights.0.as_chunks::<8>().0) {
        for lane in 0..8 {
            lanes[lane] += activation(sums[lane]) * weights[lane];
        }
    }
    lanes.iter().sum()
}

/// The inputs that differ, and by how much.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub fn changes<'a, const N: usize>(
    before: &[f32; INPUTS],
    after: &[f32; N],
    buffer: &'a mut [(u16, f32); N],
) -> &'a [(u16, f32)] {
    let mut count = 0;
    let mut note = |first: usize, mut bits: u32| {
        while bits != 0 {
            let input = first + bits.trailing_zeros() as usize;
            buffer[count] = (input as u16, after[input] - before[input]);
            count += 1;
            bits &= bits - 1;
        }
    };
    // Few differ, so 32 are compared at once.
    let (chunks, rest) = after.as_chunks::<32>();
    for (index, (before, after)) in before.as_chunks::<32>().0.iter().zip(chunks).enumerate() {
        note(32 * index, differing(before, after));
    }
    note(N - rest.len(), differing(&before[N - rest.len()..N], rest));
    &buffer[..count]
}

/// A bit for each place at which the two differ.
#[inline(always)]
fn differing(a: &[f32], b: &[f32]) -> u32 {
    a.iter().zip(b).enumerate().fold(0, |bits, (place, (a, b))| bits | u32::from(a != b) << place)
}

/// Squaring lets one unit multiply two inputs, such as a lack of fish and an open fishery.
pub fn activation(sum: f32) -> f32 {
    let clipped = sum.clamp(0.0, 1.0);
    clipped * clipped
}

#[inline]
pub fn add_scaled<const N: usize>(sums: &mut [f32; N], row: &[f32; N], amount: f32) {
    sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += amount * weight);
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::SmallRng};

    use super::*;

    #[test]
    fn this_processor_s_vectors_give_the_very_bits_of_plain_arithmetic() {
        let (network, rng) = (Network::trained(), &mut SmallRng::seed_from_u64(0));
        for stage in 0..STAGES {
            let before: [f32; INPUTS] = std::array::from_fn(|_| rng.random());
            let mut after: [f32; CHANGING] = *before.first_chunk().unwrap();
            // Over the stages, every input changes once.
            let changed = (stage..CHANGING).step_by(STAGES);
            changed.clone().for_each(|input| after[input] = rng.random());

            let (mut sums, mut lanes) = (Row::ZERO, [0.0_f32; 8]);
            for (unit, sum) in sums.0.iter_mut().enumerate() {
                for input in changed.clone() {
                    *sum += (after[input] - before[input]) * network.rows[input].0[unit];
                }
                lanes[unit % 8] += activation(*sum) * network.rows[INPUTS + stage].0[unit];
            }
            let buffer = &mut [(0, 0.0); CHANGING];
            assert_eq!(network.add(Row::ZERO, changes(&before, &after, buffer)).0, sums.0);
            assert_eq!(network.output(&sums, stage), lanes.iter().sum::<f32>());
        }
    }
}
