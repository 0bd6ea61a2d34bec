//! The technologies that act during the game. Those that score are in `scoring`.

use serde_json::json;

use super::scene::*;

#[test]
fn an_exchange_works_once_a_round() {
    let mut scene = Scene::first_turn().holding(&[(Fish, 2)]).owning(&["fish-sale", "allowance"]);
    scene.take_all([use_technology("fish-sale"), use_technology("allowance")]);
    assert_eq!(scene.stock(Red, [Fish, Yen]), [1, 3 + 3 + 2]);
    scene.spend_turn(Bank);
    scene.spend_turn(Fishery);
    assert_eq!(scene.refusal(use_technology("fish-sale")), Refusal::Sideways);

    scene.spend_round();
    assert_eq!(scene.public("/players/red/sideways"), json!(["fish-sale", "allowance"]));
    scene.take_all([Pass, Pass]);
    assert_eq!(scene.public("/players/red/sideways"), json!([]));
    scene.spend_turn(Bank);
    scene.take(use_technology("fish-sale"));
}

#[test]
fn only_ones_own_affordable_exchange_can_be_used() {
    let scene = Scene::first_turn().holding(&[(Fish, 0)]).owning(&["fish-sale", "share"]);
    assert_eq!(scene.refusal(use_technology("fish-sale")), lacking(Fish, 1));
    assert_eq!(scene.refusal(use_technology("share")), Refusal::NotAnExchange);
    assert_eq!(scene.refusal(use_technology("allowance")), Refusal::NotAvailable);
}

#[test]
fn an_exchange_can_pay_for_the_building_of_the_action_that_took_it() {
    let mut scene = Scene::at_power(4).holding(&[(Yen, 4)]);
    scene.take_all([place(Laboratory), take_technology("allowance")]);
    scene.take_all([use_technology("allowance"), build(Shop)]);
    assert_eq!(scene.stock(Red, [Yen]), [1]);
}

#[test]
fn a_reward_pays_its_owner_each_time_and_on_its_occasion_only() {
    let mut scene = Scene::at_power(4)
        .owning(&["order-reward", "build-reward", "bank-reward"])
        .ordered(&["tea-order", "silk-order"]);
    scene.players.red.goals = [crate::game::rules::Goal::Technologies].into_iter().collect();
    scene.players.red.agents = 1;
    let goods = |scene: &Scene| scene.stock(Red, [Fish, Tea, Silk]);

    scene.take_all([complete("tea-order"), complete("silk-order")]);
    assert_eq!(goods(&scene), [1 + 2 + 2, 0, 0]);
    scene.take_all([place(CopperMine), build(Shop)]);
    assert_eq!(goods(&scene), [5, 3, 0]);
    scene.take_all([send_agent(Bank), EndTurn]);
    assert_eq!(goods(&scene), [5, 3, 1]);
    scene.take(place(Bank));
    assert_eq!((goods(&scene), scene.stock(Blue, [Silk])), ([5, 3, 1], [1]));
}

#[test]
fn a_reward_comes_before_the_areas_effect() {
    let mut scene = Scene::at_power(2).holding(&[(Imports, 1)]).owning(&["customs-reward"]);
    scene.take(place(Customs));
    assert_eq!(scene.stock(Red, [Imports, Cleared]), [0, 2]);

    let mut scene = Scene::first_turn().owning(&["church-reward"]);
    scene.take_all([place(Church), take_church_card("church-2", &[Imports])]);
    assert_eq!(scene.stock(Red, [Imports]), [0]);
}

#[test]
fn the_station_must_be_placed_on_any_area_and_adds_power_there() {
    let mut scene = Scene::at_power(2).with_agents(1);
    scene.take_all([place(Laboratory), take_technology("station")]);
    assert_eq!(scene.legal().len(), 10);
    assert_eq!(scene.refusal(Pass), Refusal::WrongStep);
    scene.take(place_station(Bank));
    assert_eq!(scene.public("/players/red/station"), "bank");
    assert_eq!(scene.take(send_agent(Bank))[0]["power"], 4);
}

#[test]
fn each_share_opens_one_occupied_area_a_round_the_earliest_first() {
    let mut scene = Scene::first_turn().owning(&["second-share", "share"]);
    let sideways = |scene: &Scene| scene.public("/players/red/sideways");
    scene.spend_turn(Bank);
    assert_eq!(sideways(&scene), json!([]));
    assert_eq!(scene.refusal(place(Bank)), Refusal::Occupied, "blue has none");
    scene.spend_turn(Fishery);

    scene.spend_turn(Fishery);
    assert_eq!(sideways(&scene), json!(["second-share"]));
    scene.spend_turn(SilkMill);
    scene.spend_turn(Bank);
    assert_eq!(sideways(&scene), json!(["second-share", "share"]));
    scene.spend_turn(Customs);
    assert_eq!(scene.refusal(place(Bank)), Refusal::Occupied);
}

#[test]
fn an_agent_does_not_use_up_a_share() {
    let mut scene = Scene::first_turn().owning(&["share"]).with_agents(1);
    scene.take_all([place(Bank), send_agent(Bank)]);
    assert_eq!(scene.public("/players/red/sideways"), json!([]));
}
