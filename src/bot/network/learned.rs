//! Turning a position into the network's inputs, and its output into a margin.

use std::sync::Arc;

use super::layers::{CHANGING, INPUTS, Network, Row, SIDE, changes};
use crate::{
    bot::{
        evaluation::{Details, Evaluation, Features, Survey, Weights, is_new_round},
        judge::Judge,
    },
    game::{CardSet, Game, Seat, Step},
};

pub struct Learned<'a> {
    network: &'a Network,
    pub evaluation: Evaluation<'static>,
    details: Details,
}

/// A position in full. Those that follow it in the turn differ in few inputs, and only those are
/// put through the network.
pub struct Baseline {
    pub inputs: [f32; INPUTS],
    sums: Row,
    /// What the evaluation makes of the rival's holdings.
    rival: f32,
    /// The rival's turns to come. With none, the evaluation needs no correcting: it is the score.
    pub stage: usize,
}

impl<'a> Learned<'a> {
    /// With the network that ships: the best judge there is.
    pub fn trained(set: &Arc<CardSet>) -> Self {
        Self::new(Network::trained(), set)
    }

    pub fn new(network: &'a Network, set: &Arc<CardSet>) -> Self {
        let evaluation = Evaluation::new(Weights::tuned(), set);
        Self {
            network,
            details: Details::new(|game, seat| evaluation.holdings(game, seat), set),
            evaluation,
        }
    }

    /// Writes the inputs that a turn can change, and returns the seat's standing by the evaluation.
    fn read_changing(&self, game: &Game, seat: Seat, inputs: &mut [f32]) -> f32 {
        let (side, table) = inputs.split_at_mut(SIDE);
        self.details.of_table(game, seat, table);
        read_side(&self.evaluation.survey_standing(game, seat), game, seat, side)
    }
}

impl Judge for Learned<'_> {
    type Baseline = Baseline;

    fn baseline(&self, game: &Game, seat: Seat) -> Baseline {
        let mut inputs = [0.0; INPUTS];
        self.read_changing(game, seat, &mut inputs[..CHANGING]);
        let survey = self.evaluation.survey_holdings(game, seat.rival());
        let rival = read_side(&survey, game, seat.rival(), &mut inputs[CHANGING..][..SIDE]);
        let stage = survey.stage as usize;
        inputs[CHANGING + SIDE + stage] = 1.0;
        let buffer = &mut [(0, 0.0); INPUTS];
        let sums = self.network.add(Row::ZERO, changes(&[0.0; INPUTS], &inputs, buffer));
        Baseline { inputs, sums, rival, stage }
    }

    fn margin_against(&self, baseline: &Baseline, game: &Game, seat: Seat) -> f32 {
        // Only a turn's ends are worth the network's time. The evaluation finds the way to them.
        let is_midway = game.step.is_in_turn() && game.step != Step::Finish && !is_new_round(game);
        if is_midway || baseline.stage == 0 {
            return self.evaluation.margin_against(&baseline.rival, game, seat);
        }
        let (mut inputs, buffer) = ([0.0; CHANGING], &mut [(0, 0.0); CHANGING]);
        let standing = self.read_changing(game, seat, &mut inputs);
        let sums = self.network.add(baseline.sums, changes(&baseline.inputs, &inputs, buffer));
        standing - baseline.rival + self.network.output(&sums, baseline.stage)
    }
}

/// Writes one player's inputs, and returns what the evaluation makes of the survey.
fn read_side(survey: &Survey, game: &Game, seat: Seat, inputs: &mut [f32]) -> f32 {
    let (features, details) = inputs.split_at_mut(Features::COUNT);
    survey.features.copy_to(features);
    Details::of_player(game, &game.players[seat], details);
    Weights::tuned().weigh(survey)
}
