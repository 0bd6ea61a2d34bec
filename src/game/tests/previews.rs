//! Worked examples of previews, as clients get them. `promises` holds them against real play.

use serde_json::json;

use super::scene::*;

#[test]
fn an_area_shows_the_sum_behind_its_power_and_all_that_comes_at_once() {
    let mut scene = Scene::at_power(2).owning(&["bank-power", "bank-reward"]).with_agents(1);
    scene.players.red.trading_houses.insert(Bank);
    let outlook = |power: u32, yen: u32, bonus: u32| json!({ "power": power, "gain": { "silk": 1, "yen": yen }, "bonus": bonus, "build": true });
    assert_eq!(
        to_json(scene.preview())["areas"]["bank"],
        json!({
            "plus": { "trading_house": 1, "technologies": 1 },
            "card": [
                { "power": 4, "gain": { "silk": 1, "yen": 7 + 1 }, "build": true },
                outlook(5, 8 + 1, 1),
            ],
            "agent": [outlook(5, 8 + 1, 1), outlook(6, 9 + 1, 2)],
        })
    );
}

#[test]
fn areas_with_choices_show_how_many() {
    let preview = to_json(Scene::at_power(2).holding(&[(Boosts, 0)]).preview());
    let outlooks = |area: &str| &preview["areas"][area]["card"];
    assert_eq!(*outlooks("port"), json!([{ "power": 2, "draw": 2, "keep": 1 }]));
    assert_eq!(*outlooks("chinatown"), json!([{ "power": 2, "trades": 2 }]));
    assert_eq!(*outlooks("laboratory"), json!([{ "power": 2, "cards": 3 }]));
    assert_eq!(*outlooks("church"), json!([{ "power": 2, "cards": 6 }]));
    assert_eq!(*outlooks("customs"), json!([{ "power": 2 }]));
}

#[test]
fn an_occupied_area_says_so_or_that_it_takes_a_share() {
    let mut scene = Scene::first_turn().owning(&["share"]);
    scene.spend_turn(Bank);
    assert_eq!(to_json(scene.preview())["areas"]["bank"], json!({ "why": { "code": "occupied" } }));
    scene.spend_turn(Fishery);
    let areas = &to_json(scene.preview())["areas"];
    assert_eq!((&areas["bank"]["shares"], &areas["port"]["shares"]), (&json!(true), &json!(null)));
}

#[test]
fn the_laboratory_shows_prices_and_what_is_lacking() {
    let mut scene = Scene::at_power(2).holding(&[(Fish, 0)]).owning(&["fish-sale", "trinket"]);
    scene.take(place(Laboratory));
    let lacks = |bundle| json!({ "code": "cannot_pay", "lacks": bundle });
    assert_eq!(
        to_json(scene.preview()),
        json!({
            "extras": { "cards": {
                "monument": { "agents": 1 }, "station": { "agents": 1 }, "share": { "agents": 1 },
            } },
            "prices": { "monument": 0, "station": 0, "share": 2, "bank-power": 4, "allowance": 8 },
            "why": { "cards": {
                "bank-power": lacks(json!({ "yen": 1 })),
                "allowance": lacks(json!({ "yen": 5 })),
                "fish-sale": lacks(json!({ "fish": 1 })),
            } },
        })
    );
}

#[test]
fn the_church_suggests_what_no_open_order_needs() {
    let mut scene = Scene::at_power(2).holding(&[(Silk, 0), (Imports, 1)]).ordered(&["feast"]);
    scene.take(place(Church));
    let preview = to_json(scene.preview());
    assert_eq!(preview["prices"]["church-4"], 2);
    assert_eq!(preview["offers"]["church-2"], json!([]));
    assert_eq!(preview["offers"]["church-3"], json!(["yen"]));
    assert_eq!(preview["offers"]["church-5"], json!(["copper", "tea", "fish", "yen"]));
    assert_eq!(preview["offers"]["church-6"], json!(["copper", "tea", "fish", "yen", "imports"]));
}

#[test]
fn the_church_takes_imports_last_and_says_what_is_out_of_reach() {
    let mut scene = Scene::at_power(2).holding(&[(Yen, 0), (Imports, 1)]);
    scene.take(place(Church));
    assert_eq!(to_json(scene.preview())["offers"]["church-4"], json!(["tea", "fish"]));

    scene.players.red.stock[Imports] = 0;
    assert_eq!(
        to_json(scene.preview())["why"],
        json!({ "cards": { "church-6": { "code": "too_few_kinds", "needed": 5 } } })
    );
}

#[test]
fn once_the_card_is_placed_areas_are_shown_only_for_an_agent() {
    let mut scene = Scene::first_turn().holding(&[(Boosts, 0)]);
    scene.take(place(Bank));
    assert_eq!(to_json(scene.preview()), json!({ "final": ["end_turn"] }));
    assert_eq!(
        to_json(scene.with_agents(1).preview())["areas"]["bank"],
        json!({ "agent": [{ "power": 3, "gain": { "yen": 6 } }] })
    );
}

#[test]
fn trading_building_and_upgrading_say_why_not() {
    let lacks = |yen: u32| json!({ "code": "cannot_pay", "lacks": { "yen": yen } });
    let mut scene = Scene::at_power(2).holding(&[(Yen, 1)]);
    scene.take(place(Chinatown));
    assert_eq!(to_json(scene.preview()), json!({ "why": { "rates": { "1": lacks(2) } } }));

    let mut scene = Scene::at_power(4);
    scene.take(place(Fishery));
    assert_eq!(
        to_json(scene.preview()),
        json!({
            "prices": { "shop": 1, "trading_house": 4 },
            "why": { "buildings": { "trading_house": lacks(1) } },
        })
    );

    let mut scene = Scene::first_turn();
    scene.spend_round();
    assert_eq!(
        to_json(scene.preview()),
        json!({ "why": { "slots": { "2": lacks(1), "3": lacks(2) } }, "final": ["upgrade", "pass"] })
    );
}

#[test]
fn building_is_promised_only_with_room_and_money() {
    let outlook =
        |scene: &Scene, area: &str| to_json(scene.preview())["areas"][area]["card"][0].take();
    let mut scene = Scene::at_power(4).holding(&[(Yen, 0)]);
    assert_eq!(
        outlook(&scene, "customs"),
        json!({ "power": 4, "no_build": { "code": "cannot_pay", "lacks": { "yen": 1 } } })
    );
    assert_eq!(outlook(&scene, "bank")["build"], true, "the bank's own yen pay for it");

    scene.players.red.shops.insert(Bank);
    scene.players.blue.trading_houses.insert(Bank);
    assert_eq!(
        outlook(&scene, "bank"),
        json!({
            "power": 5, "gain": { "yen": 8 }, "rent": 1, "bonus": 1,
            "no_build": { "code": "already_built" },
        })
    );
}

#[test]
fn chinatown_promises_the_trades_that_can_be_paid_for() {
    let outlook = |stock: &[(Resource, u32)]| {
        let mut scene = Scene::at_power(3);
        scene.players.red.stock = Default::default();
        to_json(scene.holding(stock).preview())["areas"]["chinatown"]["card"][0].take()
    };
    assert_eq!(outlook(&[(Yen, 99)]), json!({ "power": 3, "trades": 3 }));
    assert_eq!(outlook(&[(Yen, 3)]), json!({ "power": 3, "trades": 1 }));
    let nothing = outlook(&[]);
    assert_eq!(
        (&nothing["trades"], &nothing["no_choice"]["code"]),
        (&json!(null), &json!("cannot_pay"))
    );
}

#[test]
fn orders_and_buildings_show_the_rewards_and_agents_that_they_bring() {
    let mut scene =
        Scene::at_power(4).owning(&["order-reward", "build-reward"]).ordered(&["tea-order"]);
    let completed = scene.cards(&["order-7", "order-8"]);
    scene.players.red.completed.extend(completed);
    scene.take(place(Fishery));
    assert_eq!(
        to_json(scene.preview())["extras"],
        json!({
            "cards": { "tea-order": { "gain": { "fish": 2 }, "agents": 1 } },
            "buildings": { "shop": { "gain": { "tea": 3 } } },
        })
    );
}
