//! Teaching the network by self-play: it plays some games, studies the latest, and plays again.

use std::{collections::VecDeque, sync::Arc};

use rand::{Rng, RngExt, seq::SliceRandom};

use super::{adam::Adam, episode::Episode};
use crate::{
    bot::network::layers::{CHANGING, INPUTS, Network, Row, SIDE, WIDTH},
    game::CardSet,
};

/// How many of the latest games are kept, at about 70 KB each.
const REMEMBERED: usize = 50_000;
/// How many times a game is studied, on average.
const STUDIES: usize = 16;
/// The games whose positions are shuffled together, and the positions in one step.
const SHUFFLED: usize = 200;
const BATCH: usize = 512;
/// The size of a step at the start of a run. It falls to a fiftieth by the end.
const RATE: f32 = 0.001;
/// How much further than the hidden units' weights the outputs' move, as they are in points.
const OUTPUT_SCALE: f32 = 10.0;
/// How far each step draws the network that plays toward the one that learns.
const FOLLOWING: f32 = 0.003;

pub struct Training {
    learner: Network,
    /// A running mean of the learner, without the jitter of its last steps.
    player: Network,
    adam: Adam,
    /// For each row, the size of weight that has an ordinary effect.
    scales: Vec<f32>,
    episodes: VecDeque<Episode>,
}

impl Training {
    /// Goes on from a network, or with none, from the evaluation alone.
    pub fn new(network: Option<Network>) -> Self {
        let player = network.unwrap_or_else(blank);
        let (scales, episodes) = Default::default();
        Self { learner: player.clone(), player, adam: Adam::new(), scales, episodes }
    }

    pub fn network(&self) -> &Network {
        &self.player
    }

    pub fn play(&self, set: Arc<CardSet>, rng: &mut impl Rng) -> Episode {
        Episode::play(&self.player, set, rng)
    }

    /// By how many points the network misjudged the positions of these games: the root mean square.
    pub fn error(&self, episodes: &[Episode]) -> f32 {
        let samples = episodes.iter().flat_map(|episode| episode.hindsight(&self.player));
        let errors = samples.map(|(sample, margin)| margin - sample.margin(&self.player));
        let squares: Vec<f32> = errors.map(|error| error * error).collect();
        (squares.iter().sum::<f32>() / squares.len() as f32).sqrt()
    }

    /// Takes in new games. `progress` is how much of the run is done, from 0 to 1.
    pub fn learn(&mut self, episodes: Vec<Episode>, progress: f32, rng: &mut impl Rng) {
        if self.scales.is_empty() {
            self.begin(&episodes, rng);
        }
        let rounds = (STUDIES * episodes.len()).div_ceil(SHUFFLED);
        self.episodes.extend(episodes);
        self.episodes.drain(..self.episodes.len().saturating_sub(REMEMBERED));
        (0..rounds).for_each(|_| self.study(RATE * (1.0 - 0.98 * progress), rng));
    }

    /// Sizes each input's weights by its usual amount, and draws those of a new network. An input
    /// that no game has keeps weights of zero, and so is left to the evaluation.
    fn begin(&mut self, episodes: &[Episode], rng: &mut impl Rng) {
        let mut seen = [(0.0_f32, 0.0); INPUTS];
        for &(input, amount) in episodes.iter().flat_map(Episode::samples).flat_map(|it| &it.inputs)
        {
            let (count, squares) = &mut seen[usize::from(input)];
            (*count, *squares) = (*count + 1.0, *squares + amount * amount);
        }
        self.scales = seen.map(|(count, squares)| ((count + 1.0) / (squares + 1.0)).sqrt()).into();
        self.scales.iter_mut().for_each(|scale| *scale = scale.min(1.0));
        self.scales.resize(Network::ROWS, OUTPUT_SCALE);
        if self.learner != blank() {
            return;
        }
        for (input, _) in seen.iter().enumerate().filter(|(_, (count, _))| *count > 0.0) {
            let draw = |_| self.scales[input] * rng.random_range(-0.02..0.02);
            self.learner.rows[input] = Row(std::array::from_fn(draw));
        }
        // Each unit starts on its slope, and half of them speak for each player.
        self.learner.rows[CHANGING + SIDE..INPUTS].fill(Row([0.4; WIDTH]));
        let outputs = std::array::from_fn(|unit| if unit % 2 == 0 { 1.0 } else { -1.0 });
        self.learner.rows[INPUTS..].fill(Row(outputs));
    }

    pub fn study(&mut self, rate: f32, rng: &mut impl Rng) {
        let count = self.episodes.len();
        let chosen = (0..SHUFFLED.min(count)).map(|_| &self.episodes[rng.random_range(0..count)]);
        let mut samples: Vec<_> = chosen.flat_map(|it| it.hindsight(&self.player)).collect();
        samples.shuffle(rng);
        let mut gradient = vec![Row::ZERO; Network::ROWS];
        let mut player = self.player.clone();
        for batch in samples.chunks(BATCH) {
            for (sample, margin) in batch {
                sample.backpropagate(&self.learner, *margin, &mut gradient);
            }
            self.adam.step(&mut self.learner, &mut gradient, &self.scales, rate);
            for (Row(means), Row(weights)) in player.rows.iter_mut().zip(&self.learner.rows) {
                for (mean, weight) in means.iter_mut().zip(weights) {
                    *mean += FOLLOWING * (weight - *mean);
                }
            }
        }
        drop(samples);
        self.player = player;
    }
}

/// A network that corrects nothing.
pub fn blank() -> Network {
    Network { rows: vec![Row::ZERO; Network::ROWS] }
}
