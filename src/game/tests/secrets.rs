//! Two games that differ only in what a viewer may not know look the same to that viewer.

use rand::{SeedableRng, rngs::SmallRng, seq::SliceRandom};
use serde_json::json;

use super::{invariants::arbitrary_action, scene::*, sets};
use crate::game::{Action, Game, Patch, Seat};

/// The game with other secrets. It shuffles by the viewer's view, not by the engine's own idea of
/// what is hidden, which is under test too.
fn twin(game: &Game, viewer: Option<Seat>, rng: &mut SmallRng) -> Game {
    let mut twin = game.clone();
    let in_hand = viewer.map(|seat| game.hand(seat).drawn).unwrap_or_default();
    let mut hidden: Vec<_> = (twin.order_deck.iter_mut())
        .filter(|card| !in_hand.contains(&game.set.id(**card)))
        .collect();
    let mut cards: Vec<_> = hidden.iter().map(|card| **card).collect();
    cards.shuffle(rng);
    hidden.iter_mut().zip(cards).for_each(|(place, card)| **place = card);
    twin.technology_deck.shuffle(rng);
    twin.bonus_deck[..game.unseen_bonuses].shuffle(rng);
    twin
}

/// Calls `test` with each move of a few games: the game before it, and the action.
fn each_move(mut test: impl FnMut(&Game, Action, &mut SmallRng)) {
    for (seed, set) in (0..).zip(sets::assorted()) {
        let (history, mut rng) = (sets::random_game(set, seed), SmallRng::seed_from_u64(seed));
        let mut game = history.opening();
        for named in history.actions() {
            let action = game.resolve(&named).unwrap();
            test(&game, action, &mut rng);
            game.apply(action).unwrap();
        }
    }
}

#[test]
fn views_and_knowledge_do_not_depend_on_secrets() {
    each_move(|game, _, rng| {
        for viewer in [Some(Red), Some(Blue), None] {
            let twin = twin(game, viewer, rng);
            assert_eq!(twin.view(viewer), game.view(viewer));
            if let Some(seat) = viewer {
                assert_eq!(twin.known_to(seat), game.known_to(seat));
                assert_eq!(game.known_to(seat).imagine(rng).view(viewer), game.view(viewer));
            }
        }
    });
}

#[test]
fn previews_and_refusals_do_not_depend_on_secrets() {
    each_move(|game, action, rng| {
        assert_eq!(twin(game, game.active().map(Seat::rival), rng).ahead(), game.ahead());
        let twin = twin(game, game.active(), rng);
        assert_eq!(twin.preview(), game.preview());
        let guesses = game
            .set
            .cards()
            .flat_map(|card| [Action::KeepOrder(card), Action::CompleteOrder(card)]);
        for guess in guesses.chain((0..10).map(|_| arbitrary_action(&game.set, action, rng))) {
            assert_eq!(twin.check(guess), game.check(guess));
        }
    });
}

#[test]
fn patches_and_events_do_not_depend_on_what_stays_secret() {
    each_move(|game, action, rng| {
        let (mut after, mut events) = (game.clone(), Vec::new());
        after.play(action, &mut events);
        for viewer in [Some(Red), Some(Blue), None] {
            let mut twin = twin(game, viewer, rng);
            agree_on_what_is_revealed(&mut twin, game, &after, viewer, action);
            let (mut twin_after, mut twin_events) = (twin.clone(), Vec::new());
            twin_after.play(action, &mut twin_events);

            assert_eq!(twin_events, events);
            assert_eq!(
                Patch::between(&twin, &twin_after).ops(viewer),
                Patch::between(game, &after).ops(viewer)
            );
        }
    });
}

/// Moves the cards that the action shows this viewer to where they are in the true game.
fn agree_on_what_is_revealed(
    twin: &mut Game,
    game: &Game,
    after: &Game,
    viewer: Option<Seat>,
    action: Action,
) {
    fn align<T: PartialEq>(deck: &mut [T], true_deck: &[T], shown: &[T]) {
        for (place, card) in true_deck.iter().enumerate().filter(|(_, card)| shown.contains(card)) {
            let from = deck.iter().position(|other| other == card).unwrap();
            deck.swap(place, from);
        }
    }
    let mut orders = viewer.map(|seat| after.drawn(seat).to_vec()).unwrap_or_default();
    if let Action::KeepOrder(card) = action {
        orders.push(card);
    }
    let technologies: Vec<_> = after.technology_row.into_iter().flatten().collect();
    align(&mut twin.order_deck, &game.order_deck, &orders);
    align(&mut twin.technology_deck, &game.technology_deck, &technologies);
    align(&mut twin.bonus_deck, &game.bonus_deck, &after.bonus_row);
}

#[test]
fn a_view_names_no_card_that_is_not_face_up() {
    let scene = Scene::dealt(Red);
    let named = |viewer| {
        let (text, set) = (scene.seen_by(viewer).to_string(), &scene.set);
        let deal = to_json(unshuffled(set, Red).named(set));
        ["orders", "technologies", "church_cards", "bonuses"].map(|deck| {
            // The station's id is also a key of the view, and it is face up.
            let ids = deal[deck].as_array().unwrap().iter();
            ids.filter(|id| text.contains(&id.to_string())).count()
        })
    };
    assert_eq!(named(None), [0, 5, 6, 3]);
    assert_eq!(named(Some(Red)), [3, 5, 6, 3]);
    assert_eq!(named(Some(Blue)), [3, 5, 6, 3]);
}

#[test]
fn imagined_games_differ_in_each_hidden_deck_and_keep_the_discards() {
    let mut scene = Scene::at_power(5);
    let mut rng = SmallRng::seed_from_u64(0);
    let knowledge = scene.known_to(Red);
    let games: Vec<_> = (0..20).map(|_| knowledge.imagine(&mut rng)).collect();
    assert!(games.iter().any(|game| game.order_deck != games[0].order_deck));
    assert!(games.iter().any(|game| game.technology_deck != games[0].technology_deck));
    assert!(games.iter().any(|game| game.bonus_deck != games[0].bonus_deck));

    scene.take_all([place(Bank), take_bonus("bonus-2")]);
    for _ in 0..20 {
        let game = scene.known_to(Blue).imagine(&mut rng);
        assert_eq!(json!(game.set.ids(&game.bonus_deck)), json!(["bonus-5", "bonus-2"]));
    }
}
