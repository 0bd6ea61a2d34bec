//! The effects of format 2, worked out from `tests/fixtures/format-2/set.toml`.

use serde_json::{Value, json};

use super::{scene::*, sets};
use crate::game::NamedAction;

/// Red's first turn, with one of each good, ¥3, a boost, and cards of this power.
fn scene(power: u32, technologies: &[&str]) -> Scene {
    Scene::first_turn_of(sets::rich()).with_power(power).owning(technologies)
}

fn use_option(card: &str, option: u32) -> NamedAction {
    NamedAction::UseTechnology { card: card.into(), option: Some(option) }
}

/// The `rewarded` events among these, without their type and seat.
fn payouts(events: Value) -> Value {
    let events = events.as_array().unwrap().iter().filter(|event| event["type"] == "rewarded");
    let mut payouts: Vec<_> = events.map(|event| event.as_object().unwrap().clone()).collect();
    payouts.iter_mut().for_each(|event| event.retain(|key, _| key != "type" && key != "seat"));
    to_json(payouts)
}

fn points(scene: &Scene) -> u64 {
    scene.score(Red).technologies
}

#[test]
fn a_reward_for_being_taken_pays_stock_points_and_agents_once() {
    let mut scene = scene(1, &[]);
    scene.take(place(Laboratory));
    let promised = json!({ "gain": { "yen": 2 }, "points": 3, "agents": 2 });
    assert_eq!(to_json(scene.preview())["extras"]["cards"]["welcome"], promised);
    assert_eq!(
        payouts(scene.take(take_technology("welcome"))),
        json!([{ "card": "welcome", "gain": { "yen": 2 }, "points": 3, "agents": 2 }])
    );
    scene.take_all([send_agent(Laboratory), take_technology("school")]);
    assert_eq!((scene.stock(Red, [Yen]), scene.me().agents, points(&scene)), ([3 + 2], 1, 3));
}

#[test]
fn a_card_pays_and_discounts_for_later_technologies_but_not_for_itself() {
    let mut scene = scene(1, &[]).with_agents(2);
    scene.take(place(Laboratory));
    assert_eq!(payouts(scene.take(take_technology("school"))), json!([]));
    assert_eq!(scene.stock(Red, [Yen]), [3 - 2]);

    // At power 3 the market lacks 1 industry, which is ¥2, and the savings 3, which are ¥6.
    scene.take(send_agent(Laboratory));
    let prices = json!({ "welcome": 0, "railway": 0, "market": 0, "savings": 6 - 3 });
    assert_eq!(to_json(scene.preview())["prices"], prices);
    assert_eq!(scene.refusal(take_technology("savings")), lacking(Yen, 2));
    assert_eq!(scene.take(take_technology("market"))[0]["yen"], 0);
    assert_eq!((scene.stock(Red, [Yen, Tea]), points(&scene)), ([1, 2], 2));
}

#[test]
fn every_effect_of_a_card_works() {
    let mut scene = scene(3, &[]).with_agents(1);
    scene.take_all([place(Laboratory), take_technology("railway")]);
    assert_eq!((scene.step, scene.stock(Red, [Boosts])), (Step::Station { power: 3 }, [2]));
    scene.take_all([place_station(Bank), send_agent(Laboratory), take_technology("school")]);
    assert_eq!((scene.stock(Red, [Boosts]), points(&scene)), ([3], 2));
}

#[test]
fn a_reward_pays_once_for_a_building_that_is_two_of_its_occasions() {
    let build_one = |building| {
        let mut scene = scene(4, &["builder", "shopkeeper"]).holding(&[(Yen, 4)]);
        scene.take(place(SilkMill));
        payouts(scene.take(build(building)))
    };
    let two_points = json!({ "card": "builder", "gain": {}, "points": 2 });
    assert_eq!(
        build_one(Shop),
        json!([two_points, { "card": "shopkeeper", "gain": { "fish": 1 } }])
    );
    assert_eq!(
        build_one(TradingHouse),
        json!([two_points, { "card": "builder", "gain": { "silk": 3 } }])
    );
}

#[test]
fn a_reward_for_a_card_comes_after_its_price_and_only_if_one_is_taken() {
    let mut scene = scene(1, &["organ"]).holding(&[(Yen, 0)]).ordered(&["tea-order"]);
    scene.take(place(Church));
    assert_eq!(scene.refusal(take_church_card("church-2", &[Yen])), lacking(Yen, 1));
    scene.take(take_church_card("church-2", &[Fish]));
    assert_eq!((scene.stock(Red, [Yen]), points(&scene)), ([1], 5));
    scene.take(complete("tea-order"));
    assert_eq!((scene.stock(Red, [Yen]), points(&scene)), ([1 + 1 + 1], 10));
}

#[test]
fn a_reward_for_an_agent_pays_once_and_before_the_area_acts() {
    let mut scene = scene(1, &["club"]).with_agents(2);
    scene.take(place(Fishery));
    assert_eq!(points(&scene), 0);
    scene.take(send_agent(Bank));
    assert_eq!((scene.stock(Red, [Imports]), points(&scene)), ([1], 1));
    let outlook = &to_json(scene.preview())["areas"]["customs"]["agent"][0];
    assert_eq!((&outlook["gain"]["cleared"], &outlook["points"]), (&json!(2), &json!(1)));
    scene.take(send_agent(Customs));
    assert_eq!((scene.stock(Red, [Imports, Cleared]), points(&scene)), ([0, 2], 2));
}

#[test]
fn an_exchange_may_give_points_which_are_kept() {
    let mut scene = scene(1, &["gallery"]);
    assert_eq!(scene.refusal(use_option("gallery", 0)), Refusal::UnknownOption);
    assert_eq!(
        scene.take(use_technology("gallery")),
        json!([{ "type": "used_technology", "seat": "red", "card": "gallery", "points": 3 }])
    );
    scene.skip_round();
    assert_eq!((points(&scene), scene.score(Blue).technologies), (3, 0));
}

#[test]
fn an_exchange_with_options_takes_one_of_them_once_a_round() {
    let mut scene = scene(1, &["market"]).holding(&[(Fish, 2)]);
    let uses = scene.legal().into_iter().filter(|it| to_json(it)["card"] == "market");
    assert_eq!(uses.collect::<Vec<_>>(), [use_option("market", 0), use_option("market", 1)]);
    assert_eq!(scene.refusal(use_option("market", 2)), lacking(Silk, 4));
    for action in [use_technology("market"), use_option("market", 3), use_option("market", 256)] {
        assert_eq!(scene.refusal(action), Refusal::UnknownOption);
    }

    assert_eq!(scene.take(use_option("market", 1))[0]["option"], 1);
    assert_eq!((scene.stock(Red, [Yen, Fish]), points(&scene)), ([0, 2], 4));
    assert_eq!(scene.refusal(use_option("market", 0)), Refusal::Sideways);
}

#[test]
fn an_exchange_is_shown_as_refused_only_if_every_option_is() {
    let why = |yen| to_json(scene(1, &["market"]).holding(&[(Yen, yen)]).preview())["why"].take();
    assert_eq!(why(3), Value::Null);
    assert_eq!(why(0)["cards"]["market"], to_json(lacking(Fish, 1)));
}

#[test]
fn power_has_an_amount_and_counts_once_for_an_agent_on_its_own_area() {
    let power = |action| {
        scene(1, &["dictionary", "telegraph"]).with_agents(1).take(action)[0]["power"].take()
    };
    assert_eq!(power(place(Fishery)), 1);
    assert_eq!(power(place(Bank)), 1 + 3);
    assert_eq!(power(send_agent(Fishery)), 3 + 1 + 3);
    assert_eq!(power(send_agent_boosted(Bank)), 3 + 1 + 1 + 3);
}

#[test]
fn points_are_for_every_full_count() {
    let hoard = |stock: &[(Resource, u32)]| points(&scene(1, &["hoard"]).holding(stock));
    assert_eq!(hoard(&[(Yen, 2), (Cleared, 1)]), 0);
    assert_eq!(hoard(&[(Yen, 8)]), 2 * 2);
    assert_eq!(hoard(&[(Yen, 0), (Tea, 4), (Fish, 4)]), 2 * 7);
    assert_eq!(hoard(&[(Yen, 0), (Imports, 3)]), 3 * 11);
}

#[test]
fn a_discount_on_upgrades_stops_at_nothing_and_upgrades_can_score() {
    let mut scene = Scene::first_turn_of(sets::rich()).owning(&["dock"]).holding(&[(Yen, 1)]);
    scene.spend_round();
    let prices = json!({ "upgrade_0": 0, "upgrade_1": 0, "upgrade_2": 1, "upgrade_3": 2 });
    assert_eq!(to_json(scene.preview())["prices"], prices);
    assert_eq!(scene.refusal(upgrade(3)), lacking(Yen, 1));
    assert_eq!(scene.take(upgrade(2))[0]["yen"], 4 - 3);
    assert_eq!((scene.stock(Red, [Yen]), points(&scene)), ([0], 4));
    assert_eq!(scene.take(upgrade(0))[0]["yen"], 2, "blue has no discount");
}

#[test]
fn discounts_on_buildings_add_up() {
    let mut scene = scene(4, &["tiles", "bricks"]);
    scene.take(place(SilkMill));
    assert_eq!(to_json(scene.preview())["prices"], json!({ "shop": 0, "trading_house": 1 }));
    scene.take(build(TradingHouse));
    assert_eq!(scene.stock(Red, [Yen]), [3 - (4 - 2 - 1)]);
}

#[test]
fn an_extra_adds_to_a_yield_that_brings_any() {
    let mut scene = scene(1, &["nets", "mint"]).with_agents(1);
    // The mine makes nothing at power 1.
    scene.take(place(CopperMine));
    assert_eq!(to_json(scene.preview())["areas"]["fishery"]["agent"][0]["gain"]["fish"], 4 + 1);
    scene.take(send_agent(Fishery));
    assert_eq!(scene.stock(Red, [Copper, Fish, Yen]), [1, 1 + 4 + 1, 3]);
}

#[test]
fn an_extra_adds_to_each_order_church_card_and_trade_and_once_to_a_bonus_card() {
    let mint = json!([{ "card": "mint", "gain": { "yen": 2 } }]);
    let mut scene =
        scene(6, &["mint"]).holding(&[(Copper, 2)]).ordered(&["tea-order"]).with_agents(1);
    assert_eq!(payouts(scene.take(complete("tea-order"))), mint);
    scene.take(send_agent(Church));
    assert_eq!(payouts(scene.take(take_church_card("church-1", &[]))), mint);
    scene.take_all([place(Chinatown), trade(0), trade(0), trade(1), Pass]);
    assert_eq!(payouts(scene.take(take_bonus("bonus-2"))), mint);
    assert_eq!(scene.stock(Red, [Yen]), [3 + (1 + 2) + (1 + 2) + 2 * (2 + 2) - 3 + (2 + 1 + 2)]);
}

#[test]
fn rent_and_technologies_set_off_no_extra() {
    let mut scene = scene(1, &["mint", "nets", "club", "market"]).holding(&[(Fish, 2)]);
    scene.players.red.trading_houses.insert(SilkMill);
    scene.players.red.agents = 1;
    scene.take_all([use_option("market", 0), send_agent(SilkMill)]);
    assert_eq!(scene.stock(Red, [Yen, Imports]), [3 + 5 + 1, 1]);
}

#[test]
fn a_top_up_comes_at_the_start_of_each_of_its_owners_turns() {
    let mut scene = scene(1, &["savings"]);
    scene.take(place(Fishery));
    assert_eq!(payouts(scene.take(EndTurn)), json!([]));
    scene.take(place(TeaPlantation));
    assert_eq!(payouts(scene.take(EndTurn)), json!([{ "card": "savings", "gain": { "yen": 2 } }]));
    scene.spend_turn(Bank);
    scene.take(place(SilkMill));
    assert_eq!(payouts(scene.take(EndTurn)), json!([]));
    assert_eq!((scene.stock(Red, [Yen]), scene.stock(Blue, [Yen])), ([5 + 4], [4]));
}

#[test]
fn top_ups_do_not_add_up_and_come_after_the_upgrades() {
    let mut scene = Scene::first_turn_of(sets::rich());
    scene.spend_round();
    scene.give(Blue, &["savings", "pension"]);
    scene.take(Pass);
    assert_eq!(scene.refusal(upgrade(3)), lacking(Yen, 1));
    assert_eq!(
        payouts(scene.take(upgrade(1))),
        json!([{ "card": "savings", "gain": { "yen": 4 } }, { "card": "pension", "gain": { "yen": 2 } }])
    );
    assert_eq!((scene.mover, scene.stock(Blue, [Yen])), (Blue, [7]));
}
