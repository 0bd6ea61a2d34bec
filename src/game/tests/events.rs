//! Events as clients get them. That they account for every change of stock is in `invariants`.

use serde_json::json;

use super::{scene::*, sets};
use crate::game::History;

#[test]
fn the_opening_ends_with_the_first_round() {
    let mut scene = Scene::dealt(Blue);
    let [first, .., last] = opening_choice().map(|action| scene.take(action));
    assert_eq!(first, json!([{ "type": "kept", "seat": "blue", "card": "order-1" }]));
    assert_eq!(
        last,
        json!([
            { "type": "kept", "seat": "red", "card": "order-5" },
            { "type": "round_began", "round": 1, "first": "blue" },
        ])
    );
}

#[test]
fn an_area_action_tells_of_its_power_rent_rewards_bonus_and_building() {
    let mut scene = Scene::at_power(5).owning(&["bank-reward", "build-reward"]);
    scene.players.blue.trading_houses.insert(Bank);
    assert_eq!(
        scene.take(place_boosted(Bank)),
        json!([
            { "type": "placed", "seat": "red", "area": "bank", "power": 6, "boost": true,
              "gain": { "yen": 9 } },
            { "type": "rent", "seat": "blue", "area": "bank", "gain": { "yen": 1 } },
            { "type": "rewarded", "seat": "red", "card": "bank-reward", "gain": { "silk": 1 } },
        ])
    );
    assert_eq!(
        scene.take(take_bonus("bonus-2")),
        json!([{ "type": "took_bonus", "seat": "red", "card": "bonus-2", "gain": { "yen": 3 } }])
    );
    assert_eq!(
        scene.take(build(Shop)),
        json!([
            { "type": "built", "seat": "red", "area": "bank", "building": "shop", "yen": 1 },
            { "type": "rewarded", "seat": "red", "card": "build-reward", "gain": { "tea": 3 } },
        ])
    );
}

#[test]
fn the_port_tells_only_how_many_were_drawn() {
    assert_eq!(
        Scene::first_turn().with_agents(1).take(send_agent(Port)),
        json!([
            { "type": "placed", "seat": "red", "area": "port", "power": 3, "agent": true },
            { "type": "drew", "seat": "red", "count": 3 },
        ])
    );
}

#[test]
fn customs_tells_of_the_agent_that_it_earns() {
    assert_eq!(
        Scene::at_power(2).holding(&[(Imports, 3)]).take(place(Customs)),
        json!([
            { "type": "placed", "seat": "red", "area": "customs", "power": 2,
              "gain": { "cleared": 2 } },
            { "type": "earned_agent", "seat": "red", "goal": "cleared" },
        ])
    );
}

#[test]
fn each_choice_has_its_event() {
    let mut scene =
        Scene::first_turn().ordered(&["tea-order"]).owning(&["allowance"]).with_agents(2);
    let mut assert_tells = |action, mut event: serde_json::Value| {
        event["seat"] = "red".into();
        assert_eq!(scene.take(action)[0], event);
    };
    let arrives = |area, power| json!({ "type": "placed", "area": area, "power": power });
    let agent_arrives = |area| json!({ "type": "placed", "area": area, "power": 3, "agent": true });

    assert_tells(complete("tea-order"), json!({ "type": "completed", "card": "tea-order" }));
    assert_tells(
        use_technology("allowance"),
        json!({ "type": "used_technology", "card": "allowance" }),
    );
    assert_tells(place(Laboratory), arrives("laboratory", 1));
    assert_tells(
        take_technology("station"),
        json!({ "type": "took_technology", "card": "station", "yen": 2 }),
    );
    assert_tells(place_station(Port), json!({ "type": "placed_station", "area": "port" }));
    assert_tells(send_agent(Chinatown), agent_arrives("chinatown"));
    assert_tells(trade(0), json!({ "type": "traded", "rate": 0 }));
    assert_tells(
        Pass,
        json!({ "type": "passed", "step": { "type": "chinatown", "power": 3, "trades": 2 } }),
    );
    assert_tells(send_agent(Church), agent_arrives("church"));
    assert_tells(
        take_church_card("church-4", &[Fish]),
        json!({ "type": "took_church_card", "card": "church-4", "offer": ["fish"] }),
    );
    assert_tells(EndTurn, json!({ "type": "ended_turn" }));
}

#[test]
fn a_share_is_told_of_before_the_placement_that_needed_it() {
    let mut scene = Scene::first_turn().owning(&["share"]);
    scene.spend_turn(Bank);
    scene.spend_turn(Fishery);
    let events = scene.take(place(Fishery));
    assert_eq!(events[0], json!({ "type": "used_technology", "seat": "red", "card": "share" }));
    assert_eq!(events[1]["type"], "placed");
}

#[test]
fn an_upgrade_that_cannot_be_paid_for_is_told_of() {
    let mut scene = Scene::first_turn();
    scene.spend_round();
    scene.players.blue.stock[Yen] = 0;
    assert_eq!(
        scene.take(upgrade(1)),
        json!([
            { "type": "upgraded", "seat": "red", "slot": 1, "power": 3, "yen": 3 },
            { "type": "skipped", "seat": "blue", "step": { "type": "upgrade" },
              "why": { "code": "cannot_pay", "lacks": { "yen": 2 } } },
            { "type": "round_began", "round": 2, "first": "blue" },
        ])
    );
}

#[test]
fn each_step_that_the_engine_skips_is_told_with_the_nearest_miss() {
    let skipped = |mut scene: Scene, area| -> Vec<_> {
        let events = scene.take(place(area));
        let skips = events.as_array().unwrap().iter().filter(|event| event["type"] == "skipped");
        skips.map(|event| json!([event["step"]["type"], event["why"]])).collect()
    };
    let penniless = |power| {
        let mut scene = Scene::at_power(power);
        scene.players.red.stock = Default::default();
        scene
    };
    let lacks_yen = |yen| to_json(lacking(Yen, yen));

    let mut scene = penniless(4);
    scene.technology_row[..4].fill(None);
    assert_eq!(
        skipped(scene, Laboratory),
        [json!(["laboratory", lacks_yen(4)]), json!(["build", lacks_yen(1)])]
    );

    let mut scene = penniless(1);
    scene.church_row[..2].fill(None);
    assert_eq!(
        skipped(scene, Church),
        [json!(["church", { "code": "too_few_kinds", "needed": 2 }])]
    );

    let mut scene = penniless(1);
    scene.church_row.fill(None);
    assert_eq!(skipped(scene, Church), [json!(["church", { "code": "not_available" }])]);

    let mut scene = Scene::at_power(3);
    scene.players.red.shops.insert(Fishery);
    scene.players.blue.trading_houses.insert(Fishery);
    assert_eq!(skipped(scene, Fishery), [json!(["build", { "code": "already_built" }])]);
}

#[test]
fn the_log_has_an_entry_for_each_action_and_ends_with_the_game() {
    let history = sets::random_game(sets::plain(), 0);
    let log = history.log();
    assert_eq!(log.len(), history.actions().count());
    assert_eq!(to_json(log.last())[1], json!({ "type": "game_ended" }));
}

#[test]
fn a_resignation_or_a_loss_on_time_is_the_logs_last_entry() {
    let endings = [History::resign, History::time_out];
    for (end, name) in endings.into_iter().zip(["resigned", "timed_out"]) {
        let set = sets::plain();
        let deal = unshuffled(&set, Red);
        let mut history = History::new(set, deal.into());
        let events = end(&mut history, Blue);
        assert_eq!(to_json(&events), json!([{ "type": name, "seat": "blue" }]));
        assert_eq!(history.log(), [events]);
    }
}
