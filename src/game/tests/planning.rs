//! What a waiting player is told of their next turn.

use serde_json::{Value, json};

use super::{scene::*, sets};
use crate::game::{Game, NamedAction};

fn areas(game: &Game) -> Value {
    to_json(game.ahead())["areas"].take()
}

/// Whenever the rival's action hands over a turn, nothing can have changed but the technologies.
#[test]
fn the_last_word_before_a_turn_is_that_turns_preview() {
    let mut compared = [0, 0];
    for (seed, set) in (0..).zip(sets::assorted()) {
        let history = sets::random_game(set, seed);
        let mut game = history.opening();
        for &action in history.played() {
            let before = game.clone();
            game.apply(action).unwrap();
            let is_handed_over = game.step == Step::Place && game.mover != before.mover;

            if !is_handed_over {
                continue;
            }
            let (mut told, mut found) = (areas(&before), to_json(game.preview())["areas"].take());
            let is_next_round = game.round > before.round;
            assert_eq!(to_json(before.ahead())["next_round"] == true, is_next_round);
            if is_next_round {
                (told["laboratory"], found["laboratory"]) = (Value::Null, Value::Null);
            }
            assert_eq!(told, found, "seed {seed}, before {action:?}");
            compared[usize::from(is_next_round)] += 1;
        }
    }
    assert!(compared[0] > 100 && compared[1] > 0, "{compared:?}");
}

#[test]
fn it_follows_the_rivals_card() {
    let mut scene = Scene::first_turn();
    assert_eq!(areas(&scene)["bank"]["card"][0]["power"], 1);
    scene.take(place(Bank));
    assert_eq!(areas(&scene)["bank"], json!({ "why": { "code": "occupied" } }));
}

#[test]
fn after_the_last_card_of_a_round_comes_the_lowest_on_an_empty_board() {
    let mut scene = Scene::first_turn().holding(&[(Boosts, 0)]);
    for area in [Fishery, TeaPlantation, SilkMill, CopperMine, Customs, Chinatown, Church] {
        scene.spend_turn(area);
    }
    let ahead = to_json(scene.ahead());
    assert_eq!((&ahead["next_round"], &ahead["card"]), (&json!(true), &json!(0)));
    assert_eq!(areas(&scene)["fishery"]["card"][0]["power"], 1);
    assert_eq!(areas(&scene)["laboratory"], json!({ "card": [{ "power": 1 }] }));

    scene.round = 4;
    assert_eq!(to_json(scene.ahead()), json!({}));
}

#[test]
fn the_port_does_not_promise_orders_that_the_rival_is_keeping() {
    let mut scene = Scene::at_power(2).with_agents(1);
    scene.order_deck.truncate(2);
    scene.take(NamedAction::UseAgent { area: Port, boost: false });
    let Step::Port { keep, .. } = scene.step else { panic!("{:?}", scene.step) };
    let drawn = areas(&scene)["port"]["card"][1]["draw"].as_u64().unwrap_or(0);
    assert_eq!(drawn, u64::from(2 - keep));
}
