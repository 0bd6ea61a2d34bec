//! Turning a position into the network's inputs, and its output into a margin.

use std::sync::Arc;

use super::layers::{CHANGING, INPUTS, Network, Row, SIDE, WIDTH};
use crate::{
    bot::{
        evaluation::{Details, Evaluation, Features, Survey, Weights, is_new_round},
        judge::Judge,
    },
    game::{CardSet, Game, Seat, Step},
};

pub(in crate::bot) struct Learned<'a> {
    network: &'a Network,
    evaluation: Evaluation<'static>,
    details: Details,
}

/// A position in full. Those that follow it in the turn differ in few inputs, and only those are
/// put through the network.
pub(in crate::bot) struct Backdrop {
    inputs: [f32; INPUTS],
    sums: Row,
    /// What the evaluation makes of the rival's holdings.
    rival: f32,
    /// The rival's turns to come. With none, the evaluation needs no correcting: it is the score.
    stage: usize,
}

/// A position as training keeps it.
pub(super) struct Sample {
    pub inputs: Box<[(u16, f32)]>,
    pub stage: usize,
    /// The margin before the network corrects it.
    pub linear: f32,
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

    pub(super) fn sample(&self, game: &Game, seat: Seat) -> Sample {
        let Backdrop { inputs, stage, .. } = self.backdrop(game, seat);
        let inputs = changes(&[0.0; INPUTS], &inputs, &mut [(0, 0.0); INPUTS]).into();
        Sample { inputs, stage, linear: self.evaluation.margin(game, seat) }
    }

    /// Writes the inputs that a turn can change, and returns the seat's standing by the evaluation.
    fn read_changing(&self, game: &Game, seat: Seat, inputs: &mut [f32]) -> f32 {
        let (side, table) = inputs.split_at_mut(SIDE);
        self.details.of_table(game, seat, table);
        read_side(&self.evaluation.survey_standing(game, seat), game, seat, side)
    }
}

impl Judge for Learned<'_> {
    type Backdrop = Backdrop;

    fn backdrop(&self, game: &Game, seat: Seat) -> Backdrop {
        let mut inputs = [0.0; INPUTS];
        self.read_changing(game, seat, &mut inputs[..CHANGING]);
        let survey = self.evaluation.survey_holdings(game, seat.rival());
        let rival = read_side(&survey, game, seat.rival(), &mut inputs[CHANGING..][..SIDE]);
        let stage = survey.stage as usize;
        inputs[CHANGING + SIDE + stage] = 1.0;
        let room = &mut [(0, 0.0); INPUTS];
        let sums = self.network.add([0.0; WIDTH], changes(&[0.0; INPUTS], &inputs, room));
        Backdrop { inputs, sums, rival, stage }
    }

    fn margin_against(&self, backdrop: &Backdrop, game: &Game, seat: Seat) -> f32 {
        // Only a turn's ends are worth the network's time. The evaluation finds the way to them.
        let is_midway = game.step.is_in_turn() && game.step != Step::Finish && !is_new_round(game);
        if is_midway || backdrop.stage == 0 {
            return self.evaluation.margin_against(&backdrop.rival, game, seat);
        }
        let (mut inputs, room) = ([0.0; CHANGING], &mut [(0, 0.0); CHANGING]);
        let standing = self.read_changing(game, seat, &mut inputs);
        let sums = self.network.add(backdrop.sums, changes(&backdrop.inputs, &inputs, room));
        standing - backdrop.rival + self.network.output(&sums, backdrop.stage)
    }
}

impl Sample {
    pub fn margin(&self, network: &Network) -> f32 {
        match self.stage {
            0 => self.linear,
            stage => self.linear + network.output(&network.add([0.0; WIDTH], &self.inputs), stage),
        }
    }
}

/// Writes one player's inputs, and returns what the evaluation makes of the survey.
fn read_side(survey: &Survey, game: &Game, seat: Seat, inputs: &mut [f32]) -> f32 {
    let (features, details) = inputs.split_at_mut(Features::COUNT);
    survey.features.copy_to(features);
    Details::of_player(game, &game.players[seat], details);
    Weights::tuned().weigh(survey)
}

/// The inputs that differ, and by how much. It does not branch on them, as they follow no pattern.
fn changes<'a, const N: usize>(
    before: &[f32; INPUTS],
    after: &[f32; N],
    room: &'a mut [(u16, f32); N],
) -> &'a [(u16, f32)] {
    let mut count = 0;
    for (input, (before, after)) in before.iter().zip(after).enumerate() {
        room[count] = (input as u16, after - before);
        count += usize::from(after.to_bits() != before.to_bits());
    }
    &room[..count]
}
