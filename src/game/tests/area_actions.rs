//! What every area action has: power, rent, the bonus step and the build step.

use serde_json::json;

use super::scene::*;

#[test]
fn a_boost_adds_one_power_and_is_spent() {
    let mut scene = Scene::first_turn().holding(&[(Boosts, 3)]);
    scene.take(place_boosted(Fishery));
    assert_eq!(scene.stock(Red, [Fish, Boosts]), [1 + 3, 2]);

    let scene = Scene::first_turn().holding(&[(Boosts, 0)]).with_agents(1);
    assert_eq!(scene.refusal(place_boosted(Fishery)), Refusal::NoBoost);
    assert_eq!(scene.refusal(send_agent_boosted(Fishery)), Refusal::NoBoost);
}

#[test]
fn power_is_the_sum_of_card_boost_buildings_station_and_technologies() {
    let mut scene = Scene::at_power(2).owning(&["bank-power", "wide-power"]);
    let red = &mut scene.players.red;
    red.shops.insert(Bank);
    red.trading_houses.insert(Bank);
    red.station = Some(Bank);
    assert_eq!(scene.take(place_boosted(Bank))[0]["power"], 2 + 1 + 1 + 1 + 1 + 2);
}

#[test]
fn the_rivals_things_and_things_elsewhere_add_no_power() {
    let mut scene = Scene::first_turn().owning(&["bank-power"]);
    for (seat, area) in [(Blue, Fishery), (Red, Bank)] {
        scene.players[seat].shops.insert(area);
        scene.players[seat].trading_houses.insert(area);
        scene.players[seat].station = Some(area);
    }
    assert_eq!(scene.take(place(Fishery))[0]["power"], 1);
}

#[test]
fn power_is_fixed_when_the_action_starts() {
    let mut scene = Scene::at_power(3);
    scene.take_all([place(Laboratory), take_technology("station"), place_station(Laboratory)]);
    assert_eq!(scene.step, Step::Finish, "power 4 would have allowed building");
}

#[test]
fn a_trading_house_brings_its_owner_one_yen_whoever_acts() {
    let mut scene = Scene::first_turn().with_agents(1);
    scene.players.blue.trading_houses.insert(Fishery);
    scene.players.blue.shops.insert(SilkMill);
    scene.players.red.trading_houses.insert(TeaPlantation);
    let yen = |scene: &Scene| [Red, Blue].map(|seat| scene.players[seat].stock[Yen]);

    scene.take(send_agent(Fishery));
    assert_eq!(yen(&scene), [3, 5]);
    scene.spend_turn(TeaPlantation);
    assert_eq!(yen(&scene), [4, 5]);
    scene.spend_turn(Fishery);
    assert_eq!(yen(&scene), [4, 6]);
    scene.spend_turn(SilkMill);
    assert_eq!(yen(&scene), [4, 6], "a shop brings nothing");
}

#[test]
fn rent_comes_in_time_to_pay_for_the_action() {
    let mut scene = Scene::first_turn().holding(&[(Yen, 1)]);
    scene.players.red.trading_houses.insert(Laboratory);
    scene.take_all([place(Laboratory), take_technology("share")]);
    assert_eq!(scene.stock(Red, [Yen]), [0]);
}

#[test]
fn building_needs_power_four_and_a_bonus_power_five() {
    let after_fishing = |power| {
        let mut scene = Scene::at_power(power);
        scene.take(place(Fishery));
        scene.legal()
    };
    assert_eq!(after_fishing(3), [EndTurn]);
    assert_eq!(after_fishing(4), [build(Shop), Pass]);
    assert_eq!(
        after_fishing(5),
        [take_bonus("bonus-1"), take_bonus("bonus-2"), take_bonus("bonus-3"), Pass]
    );
}

#[test]
fn a_bonus_card_gives_one_two_or_three_lines() {
    for (power, expected) in [(5, [2, 1, 0]), (6, [2, 3, 0]), (7, [2, 3, 3]), (12, [2, 3, 3])] {
        let mut scene = Scene::at_power(power);
        scene.take_all([place(Fishery), take_bonus("bonus-1")]);
        assert_eq!(scene.stock(Red, [Tea, Silk, Imports]), expected, "at power {power}");
    }
}

#[test]
fn one_bonus_card_is_taken_or_declined_and_then_comes_building() {
    for choice in [take_bonus("bonus-3"), Pass] {
        let mut scene = Scene::at_power(5);
        scene.take(place(Fishery));
        assert_eq!(scene.refusal(take_bonus("bonus-4")), Refusal::NotAvailable);
        assert_eq!(scene.refusal(build(Shop)), Refusal::WrongStep);
        scene.take(choice);
        assert_eq!(scene.legal(), [build(Shop), Pass]);
    }
}

#[test]
fn a_bonus_card_is_replaced_from_the_deck_and_then_from_the_oldest_discard() {
    let mut scene = Scene::at_power(5);
    let turns = [
        (Fishery, "bonus-2", ["bonus-1", "bonus-4", "bonus-3"], TeaPlantation),
        (SilkMill, "bonus-1", ["bonus-5", "bonus-4", "bonus-3"], CopperMine),
        (Bank, "bonus-3", ["bonus-5", "bonus-4", "bonus-2"], Customs),
        (Church, "bonus-2", ["bonus-5", "bonus-4", "bonus-1"], Chinatown),
    ];
    for (area, taken, row, blues_area) in turns {
        scene.take(place(area));
        if area == Church {
            scene.take(Pass);
        }
        scene.take(take_bonus(taken));
        assert_eq!(scene.public("/bonuses"), json!(row));
        scene.end_turn();
        scene.spend_turn(blues_area);
    }
}

/// Red, with this much yen, has just fished at power 4.
fn builder(yen: u32, arrange: impl FnOnce(&mut Scene)) -> Scene {
    let mut scene = Scene::at_power(4).holding(&[(Yen, yen)]);
    arrange(&mut scene);
    scene.take(place(Fishery));
    if matches!(scene.step, Step::Bonus { .. }) {
        scene.take(Pass);
    }
    scene
}

#[test]
fn a_shop_costs_one_yen_and_ends_the_action() {
    let mut scene = builder(9, |_| {});
    scene.take(build(Shop));
    assert_eq!(scene.stock(Red, [Yen]), [8]);
    assert_eq!(scene.public("/players/red/shops"), json!(["fishery"]));
    assert_eq!(scene.refusal(build(TradingHouse)), Refusal::WrongStep);
}

#[test]
fn each_player_may_have_one_shop_on_an_area() {
    let beside_shop = |seat| builder(9, |scene| _ = scene.players[seat].shops.insert(Fishery));
    assert_eq!(beside_shop(Red).refusal(build(Shop)), Refusal::AlreadyBuilt);
    assert_eq!(beside_shop(Red).legal(), [build(TradingHouse), Pass]);
    assert_eq!(beside_shop(Blue).legal(), [build(Shop), build(TradingHouse), Pass]);
}

#[test]
fn an_area_holds_one_trading_house_of_either_player() {
    for seat in [Red, Blue] {
        let scene = builder(9, |scene| _ = scene.players[seat].trading_houses.insert(Fishery));
        assert_eq!(scene.refusal(build(TradingHouse)), Refusal::AlreadyBuilt);
        assert_eq!(scene.legal(), [build(Shop), Pass]);
    }
}

const ELSEWHERE: [Area; 8] =
    [TeaPlantation, SilkMill, CopperMine, Bank, Chinatown, Port, Laboratory, Church];

fn elsewhere<T: FromIterator<Area>>(count: usize) -> T {
    ELSEWHERE.into_iter().take(count).collect()
}

#[test]
fn trading_houses_cost_four_five_six_and_seven_yen() {
    for (built, price) in [(0, 4), (1, 5), (2, 6), (3, 7)] {
        let arrange = |scene: &mut Scene| {
            scene.players.red.trading_houses = elsewhere(built);
            scene.players.blue.trading_houses.insert(Customs);
        };
        assert_eq!(builder(price - 1, arrange).refusal(build(TradingHouse)), lacking(Yen, 1));
        let mut scene = builder(price, arrange);
        scene.take(build(TradingHouse));
        assert_eq!(scene.stock(Red, [Yen]), [0]);
        assert_eq!(scene.public("/players/red/trading_houses/0"), "fishery");
    }
}

#[test]
fn a_player_has_eight_shops_and_four_trading_houses() {
    let with_shops = |count| builder(99, |scene| scene.players.red.shops = elsewhere(count));
    assert!(with_shops(7).legal().contains(&build(Shop)));
    assert_eq!(with_shops(8).refusal(build(Shop)), Refusal::NoneLeft);
    let scene = builder(99, |scene| scene.players.red.trading_houses = elsewhere(4));
    assert_eq!(scene.refusal(build(TradingHouse)), Refusal::NoneLeft);
}

#[test]
fn a_step_with_nothing_to_do_is_passed_by_the_engine() {
    assert_eq!(builder(0, |_| {}).step, Step::Finish);
}

#[test]
fn a_step_waits_while_a_free_action_might_pay_for_it() {
    let mut scene = Scene::at_power(4).holding(&[(Yen, 0)]).ordered(&["tea-order"]);
    scene.take(place(Fishery));
    assert_eq!(scene.legal(), [complete("tea-order"), Pass]);
    scene.take_all([complete("tea-order"), build(Shop)]);

    let mut scene = Scene::at_power(4).holding(&[(Yen, 0)]).ordered(&["silk-order"]);
    scene.take_all([place(Fishery), complete("silk-order")]);
    assert_eq!(scene.step, Step::Finish, "that order brought no yen");
}
