use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Chance, seq::IndexedRandom};

use super::{sample::Sample, training::blank, *};
use crate::{
    bot::{
        judge::Judge,
        network::{
            Learned,
            layers::{FILE, INPUTS},
        },
    },
    game::{Deal, Game, Seat, Step, tests::sets},
};

#[test]
fn the_network_that_ships_was_trained_on_these_features() {
    let (_, stamp) = Network::read(FILE).expect("The number of inputs has changed. Train again");
    let changed = stamp::differences(&stamp, &stamp::current());
    assert!(
        changed.is_empty(),
        "The inputs {changed:?} have changed ({INPUTS} is the evaluation). Train again: see docs/opponent.md"
    );
}

#[test]
fn the_file_is_read_back_whole_and_no_other_is_taken_for_it() {
    let (network, stamp) = Network::read(FILE).unwrap();
    assert!(to_bytes(&network, &stamp) == FILE);
    let mut bytes = to_bytes(&network, &[]);
    assert!(Network::read(&bytes[4..]).is_none());
    bytes[..4].copy_from_slice(&f32::NAN.to_le_bytes());
    assert!(Network::read(&bytes).is_none());
}

#[test]
fn the_gradient_is_the_slope_of_the_error() {
    let rng = &mut Chance::seed_from_u64(1);
    let mut network = blank();
    network.rows.iter_mut().for_each(|row| row.0.fill_with(|| rng.random_range(-0.1..0.3)));
    let (inputs, stage, margin) = ([(0, 1.0), (7, 2.0), (300, -0.5)].into(), 3, 7.0);
    let sample = Sample { inputs, stage, linear: 2.0 };
    let mut gradient = blank().rows;
    sample.backpropagate(&network, margin, &mut gradient);

    for (row, unit) in [0, 1, 7, 300, INPUTS + stage].into_iter().zip([0, 9, 31, 32, 63]) {
        let error_at = |shift: f32| {
            let mut moved = network.clone();
            moved.rows[row].0[unit] += shift;
            (sample.margin(&moved) - margin).powi(2) / 2.0
        };
        let slope = (error_at(0.005) - error_at(-0.005)) / 0.01;
        assert!((slope - gradient[row].0[unit]).abs() < 0.002, "row {row}: {slope}");
    }
    assert!(gradient[7].0.iter().any(|slope| slope.abs() > 0.1));
}

/// The search judges a turn's end by how it differs from the turn's start, and training judges it
/// whole.
#[test]
fn the_search_and_training_see_the_same_margin_and_at_the_end_the_true_one() {
    let rng = &mut Chance::seed_from_u64(2);
    for set in [CardSet::standard(), sets::rich()] {
        let judge = Learned::new(Network::trained(), &set);
        let mut game = Game::new(set.clone(), &Deal::shuffled(&set, Seat::Red, rng));
        let (mut before, mut compared, mut last) = (game.clone(), 0, (Seat::Red, 0.0));
        while let Some(seat) = game.active() {
            if game.step == Step::Place {
                before = game.clone();
            }
            let rival = |game: &Game| (game.players[seat.rival()], game.church_row);
            if game.step == Step::Finish && rival(&before) == rival(&game) {
                let by_change = judge.margin_against(&judge.baseline(&before, seat), &game, seat);
                let whole = Sample::of(&judge, &game, seat).margin(Network::trained());
                assert!((by_change - whole).abs() < 0.001, "{by_change} and {whole}");
                compared += 1;
            }
            last = (seat, judge.margin(&game, seat));
            game.apply(*game.legal_actions().choose(rng).unwrap()).unwrap();
        }
        let points = |seat| game.score(seat).total as f32;
        assert_eq!(last.1, points(last.0) - points(last.0.rival()));
        assert!(compared > 10);
    }
}

#[test]
fn study_lessens_the_error_on_the_games_studied() {
    let mut training = Training::new(None);
    let play = |training: &Training| {
        vec![training.play(CardSet::standard(), &mut Chance::seed_from_u64(3))]
    };
    let (episodes, same) = (play(&training), play(&training));
    let before = training.error(&same);
    let rng = &mut Chance::seed_from_u64(4);
    training.learn(episodes, 0.0, rng);
    (0..60).for_each(|_| training.study(0.001, rng));
    assert!(training.error(&same) < before, "{} from {before}", training.error(&same));
}
