//! The deal and the opening choice of orders.

use serde_json::json;

use super::scene::*;

#[test]
fn the_tops_of_the_decks_lie_face_up() {
    let scene = Scene::dealt(Red);
    assert_eq!(scene.public("/bonuses"), json!(["bonus-1", "bonus-2", "bonus-3"]));
    assert_eq!(
        scene.public("/church_cards"),
        json!(["church-1", "church-2", "church-3", "church-4", "church-5", "church-6"])
    );
    assert_eq!(
        scene.public("/technologies"),
        json!(["monument", "station", "share", "bank-power", "allowance"])
    );
}

#[test]
fn the_second_player_starts_with_one_more_yen_and_one_more_boost() {
    for (first, second) in [(Red, Blue), (Blue, Red)] {
        let scene = Scene::dealt(first);
        let all = [Copper, Silk, Tea, Fish, Yen, Boosts, Imports, Cleared];
        assert_eq!(scene.stock(first, all), [1, 1, 1, 1, 3, 1, 0, 0]);
        assert_eq!(scene.stock(second, all), [1, 1, 1, 1, 4, 2, 0, 0]);
    }
}

#[test]
fn each_player_sees_their_own_three_orders_and_the_first_player_chooses_first() {
    let scene = Scene::dealt(Blue);
    assert_eq!(scene.active(), Some(Blue));
    assert_eq!(scene.seen_by(Some(Blue))["drawn"], json!(["order-1", "order-2", "order-3"]));
    assert_eq!(scene.seen_by(Some(Red))["drawn"], json!(["order-4", "order-5", "order-6"]));
    assert_eq!(scene.public("/drawn"), json!([]));
    assert_eq!(scene.public("/players/red/drawn"), 3);
    assert_eq!(scene.public("/orders_left"), 12 - 6);
    assert_eq!(scene.legal(), ["order-1", "order-2", "order-3"].map(keep));
    assert_eq!(scene.refusal(keep("order-4")), Refusal::NotAvailable);
}

#[test]
fn two_orders_are_kept_face_up_and_the_third_goes_under_the_deck() {
    let mut scene = Scene::dealt(Red);
    scene.take(keep("order-3"));
    assert_eq!(scene.legal(), ["order-1", "order-2"].map(keep));
    assert_eq!(scene.seen_by(Some(Blue))["drawn"], json!(["order-4", "order-5", "order-6"]));
    scene.take(keep("order-1"));
    assert_eq!(scene.active(), Some(Blue));
    assert_eq!(scene.seen_by(Some(Red))["drawn"], json!([]));
    scene.take_all([keep("order-5"), keep("order-6")]);

    assert_eq!(scene.public("/players/red/orders"), json!(["order-3", "order-1"]));
    assert_eq!(scene.public("/players/blue/orders"), json!(["order-5", "order-6"]));
    let deck = scene.set.ids(&scene.order_deck);
    assert_eq!((deck.len(), &*deck[0]), (8, "order-7"));
    assert_eq!(deck[6..], ["order-2", "order-4"]);
    assert_eq!((scene.active(), scene.step, scene.round), (Some(Red), Step::Place, 1));
}

#[test]
fn nothing_else_is_open_during_the_opening() {
    let scene = Scene::dealt(Red).ordered(&["tea-order"]).owning(&["allowance"]).with_agents(1);
    let others = [complete("tea-order"), use_technology("allowance"), send_agent(Bank)];
    for action in others.into_iter().chain([place(Bank), Pass, EndTurn]) {
        assert_eq!(scene.refusal(action), Refusal::WrongStep);
    }
}
