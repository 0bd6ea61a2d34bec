//! Orders and foreign agents.

use serde_json::json;

use super::scene::*;

#[test]
fn completing_an_order_pays_its_goods_and_takes_its_gain() {
    let mut scene = Scene::first_turn().holding(&[(Tea, 3), (Fish, 3)]).ordered(&["feast"]);
    scene.take(complete("feast"));
    assert_eq!(scene.stock(Red, [Tea, Fish, Yen, Boosts]), [1, 0, 5, 2]);
    assert_eq!(scene.public("/players/red/orders"), json!(["order-1", "order-2"]));
    assert_eq!(scene.public("/players/red/completed"), json!(["feast"]));
    assert_eq!(scene.step, Step::Place);
}

#[test]
fn an_order_must_be_ones_own_open_and_affordable() {
    let mut scene = Scene::first_turn().holding(&[(Silk, 9), (Tea, 2)]).ordered(&["tea-order"]);
    assert_eq!(scene.refusal(complete("order-1")), lacking(Copper, 8));
    assert_eq!(scene.refusal(complete("order-4")), Refusal::NotAvailable, "it is blue's");
    assert_eq!(scene.refusal(complete("silk-order")), Refusal::NotAvailable, "it is in the deck");
    scene.take(complete("tea-order"));
    assert_eq!(scene.refusal(complete("tea-order")), Refusal::NotAvailable);
}

#[test]
fn free_actions_come_before_during_and_after_the_area_action() {
    let mut scene = Scene::first_turn().holding(&[(Tea, 3), (Fish, 3)]).ordered(&[
        "tea-order",
        "silk-order",
        "feast",
    ]);
    scene.take_all([complete("tea-order"), place(Laboratory), complete("silk-order")]);
    assert_eq!(scene.step, Step::Laboratory { power: 1 });
    scene.take_all([take_technology("monument"), complete("feast")]);
    assert_eq!(scene.step, Step::Finish);
}

#[test]
fn an_order_kept_at_the_port_can_be_completed_before_the_next_is_kept() {
    let mut scene = Scene::at_power(5);
    scene.take_all([place(Port), keep("tea-order"), complete("tea-order")]);
    assert_eq!(scene.legal(), ["order-7", "order-8", "order-9", "silk-order"].map(keep));
}

fn agents(scene: &Scene) -> (serde_json::Value, u32) {
    (scene.public("/players/red/goals"), scene.players.red.agents)
}

#[test]
fn the_third_completed_order_brings_an_agent_and_the_fourth_none() {
    let mut scene =
        Scene::first_turn().holding(&[(Copper, 18)]).ordered(&["tea-order", "silk-order"]);
    scene.take_all([complete("order-1"), complete("order-2")]);
    assert_eq!(agents(&scene), (json!([]), 0));
    scene.take(complete("tea-order"));
    assert_eq!(agents(&scene), (json!(["orders"]), 1));
    scene.take_all([send_agent(Bank), complete("silk-order")]);
    assert_eq!(agents(&scene), (json!(["orders"]), 0));
}

#[test]
fn the_third_technology_brings_an_agent() {
    let mut scene = Scene::first_turn().owning(&["trinket", "per-shop"]);
    scene.take(place(Laboratory));
    assert_eq!(agents(&scene), (json!([]), 0));
    scene.take(take_technology("monument"));
    assert_eq!(agents(&scene), (json!(["technologies"]), 1));
}

#[test]
fn the_second_cleared_import_brings_an_agent() {
    for (power, expected) in [(1, (json!([]), 0)), (2, (json!(["cleared"]), 1))] {
        let mut scene = Scene::at_power(power).holding(&[(Imports, 5)]);
        scene.take(place(Customs));
        assert_eq!(agents(&scene), expected);
    }
}

#[test]
fn the_second_church_card_brings_an_agent() {
    let mut scene = Scene::at_power(3).with_agents(1);
    scene.take_all([send_agent(Church), take_church_card("church-1", &[])]);
    assert_eq!(agents(&scene), (json!([]), 0));
    scene.take_all([place(Church), take_church_card("church-2", &[])]);
    assert_eq!(agents(&scene), (json!(["church_cards"]), 1));
}

#[test]
fn both_players_can_earn_an_agent_for_the_same_goal() {
    let mut scene = Scene::first_turn().holding(&[(Imports, 2)]);
    scene.take_all([place_boosted(Customs), EndTurn]);
    scene.players.blue.stock[Cleared] = 2;
    scene.take(place(Bank));
    assert_eq!([scene.players.red.agents, scene.players.blue.agents], [1, 1]);
}

#[test]
fn an_agent_acts_at_power_three_on_an_occupied_area_and_is_spent() {
    let mut scene = Scene::first_turn().with_agents(1);
    scene.take_all([place(Fishery), send_agent(Fishery)]);
    assert_eq!(scene.stock(Red, [Fish]), [1 + 2 + 4]);
    assert_eq!(scene.refusal(send_agent(Bank)), Refusal::NoAgent);
    assert_eq!(scene.legal(), [EndTurn]);
}

#[test]
fn an_agent_takes_boosts_buildings_bonuses_and_builds_like_a_card() {
    let mut scene = Scene::first_turn().with_agents(1);
    scene.players.red.shops.insert(Bank);
    scene.take_all([send_agent_boosted(Bank), take_bonus("bonus-2"), build(TradingHouse)]);
    assert_eq!(scene.stock(Red, [Yen, Boosts]), [3 + 8 + 2 - 4, 0]);
}

#[test]
fn an_agent_neither_blocks_its_area_nor_stands_in_for_the_card() {
    let mut scene = Scene::first_turn().with_agents(2);
    scene.spend_turn(Fishery);
    scene.spend_turn(SilkMill);
    scene.take_all([send_agent(Bank), send_agent(Bank)]);
    assert_eq!(scene.refusal(EndTurn), Refusal::WrongStep);
    assert_eq!(scene.take(place(Bank))[0]["power"], 2);
}

#[test]
fn an_agent_waits_for_the_area_action_under_way() {
    let mut scene = Scene::first_turn().with_agents(1);
    scene.take(place(Laboratory));
    assert_eq!(scene.refusal(send_agent(Bank)), Refusal::WrongStep);

    let mut scene = Scene::at_power(4).holding(&[(Yen, 0)]).with_agents(1);
    scene.take(place(Fishery));
    assert_eq!(scene.step, Step::Finish, "an agent cannot pay for the build step");
}
