//! What is valid in a set but can hardly be meant.

use serde_json::{Value, json};

use super::CardSet;
use crate::game::tests::{scene::to_json, sets};

/// The standard set in format 2, with the values at these JSON pointers replaced.
fn edited(edits: &[(&str, Value)]) -> Value {
    let mut set = to_json(CardSet::standard());
    set["format"] = json!(2);
    for (pointer, value) in edits {
        *set.pointer_mut(pointer).unwrap() = value.clone();
    }
    set
}

/// Whether the set is valid, and each warning's path and code, with its number if it has one.
fn check(set: &Value) -> (bool, Vec<String>) {
    let (set, warnings) = CardSet::check(set.to_string().as_bytes());
    let line = |warning: Value| {
        let number = warning.get("most").or(warning.get("power")).map(|it| format!(" {it}"));
        let [path, code] = ["path", "code"].map(|key| warning[key].as_str().unwrap());
        format!("{path} {code}{}", number.unwrap_or_default())
    };
    (set.is_ok(), warnings.iter().map(to_json).map(line).collect())
}

#[test]
fn built_in_sets_have_no_warnings() {
    for name in CardSet::BUILT_IN {
        assert_eq!(check(&to_json(CardSet::built_in(name))), (true, vec![]), "{name}");
    }
}

#[test]
fn an_effect_that_does_nothing_is_valid_with_a_warning_at_its_key() {
    let (tea, more_tea) = (json!({ "tea": 1 }), json!({ "tea": 2 }));
    let cases = [
        (json!({ "kind": "power", "areas": [] }), Some("areas no_areas")),
        (json!({ "kind": "power", "agent": true }), None),
        (json!({ "kind": "points", "points": 0 }), Some("points gives_nothing")),
        (json!({ "kind": "points_per", "per": "yen", "points": 0 }), Some("points gives_nothing")),
        (
            json!({ "kind": "points_per", "per": "shop", "points": 1, "each": 9 }),
            Some("each out_of_reach 8"),
        ),
        (json!({ "kind": "points_per", "per": "shop", "points": 1, "each": 8 }), None),
        (json!({ "kind": "reward", "when": "order" }), Some("gain gives_nothing")),
        (json!({ "kind": "reward", "when": "taken", "agents": 1 }), None),
        (
            json!({ "kind": "exchange", "pay": tea, "gain": { "yen": 0 } }),
            Some("gain gives_nothing"),
        ),
        (json!({ "kind": "exchange", "pay": tea, "gain": tea }), Some("gain no_profit")),
        (json!({ "kind": "exchange", "pay": tea, "gain": more_tea }), None),
        (
            json!({ "kind": "exchange", "options": [{ "points": 1 }, { "points": 0 }] }),
            Some("options[1].gain gives_nothing"),
        ),
        (json!({ "kind": "discount", "on": "shop", "yen": 0 }), Some("yen gives_nothing")),
        (json!({ "kind": "extra", "of": "tea", "amount": 0 }), Some("amount gives_nothing")),
        (json!({ "kind": "top_up", "yen": 0 }), Some("yen gives_nothing")),
    ];
    for (effect, warning) in cases {
        let several = json!([{ "kind": "points", "points": 1 }, effect]);
        for (key, value, path) in [("effect", effect, "effect"), ("effects", several, "effects[1]")]
        {
            let card = json!({ "id": "mine", "industry": 1, key: value });
            let expected = warning.map(|warning| format!("technologies[3].{path}.{warning}"));
            let found = check(&edited(&[("/technologies/3", card)]));
            assert_eq!(found, (true, Vec::from_iter(expected)), "{value}");
        }
    }
}

#[test]
fn a_card_or_an_area_that_does_nothing_is_valid_with_a_warning_at_its_key() {
    let blank_order = json!({ "id": "mine", "pay": { "tea": 1 }, "points": 0 });
    let cases = [
        ("/power_cards/1/upgraded", json!(2), Some("power_cards[1].upgraded no_upgrade")),
        ("/orders/2", blank_order, Some("orders[2].points gives_nothing")),
        ("/orders/2/points", json!(0), None),
        ("/orders/2/pay", json!({}), Some("orders[2].pay costs_nothing")),
        ("/church_cards/8/points", json!(0), Some("church_cards[8].points gives_nothing")),
        // Power 5, a boost, a shop, a trading house, the station and six offerings.
        ("/church_cards/8/faith", json!(15), None),
        ("/church_cards/8/faith", json!(16), Some("church_cards[8].faith out_of_reach 15")),
        ("/bonuses/2/gains", json!([{}, {}, {}]), Some("bonuses[2].gains gives_nothing")),
        ("/bonuses/2/gains/0", json!({}), None),
        ("/areas/bank/gain", json!([0, 0]), Some("areas.bank.gain all_zero")),
        ("/areas/bank/gain", json!([0, 1]), None),
        ("/areas/port/draw", json!([0]), Some("areas.port.draw all_zero")),
        ("/areas/port/draw", json!([1, 2]), Some("areas.port.keep keeps_more_than_drawn 5")),
        ("/areas/chinatown/rates", json!([]), Some("areas.chinatown.rates no_rates")),
        (
            "/areas/chinatown/rates/1/pay",
            json!({}),
            Some("areas.chinatown.rates[1].pay costs_nothing"),
        ),
        (
            "/areas/chinatown/rates/1/gain",
            json!({ "silk": 1 }),
            Some("areas.chinatown.rates[1].gain no_profit"),
        ),
    ];
    for (pointer, value, warning) in cases {
        let expected = Vec::from_iter(warning.map(str::to_owned));
        assert_eq!(check(&edited(&[(pointer, value)])), (true, expected), "{pointer}");
    }
}

#[test]
fn an_unfinished_set_has_warnings_but_not_where_it_has_mistakes() {
    let set = edited(&[
        ("/power_cards", json!([{ "power": 1 }])),
        ("/orders", json!([{ "id": "a" }, { "id": "b", "pay": {}, "points": 1 }])),
        ("/technologies/0/effect", json!({ "kind": "points", "points": "many" })),
        ("/church_cards/0/faith", json!(40)),
        ("/areas", json!({ "port": { "keep": [1] }, "chinatown": { "rates": 3 } })),
    ]);
    assert_eq!(check(&set), (false, vec!["orders[1].pay costs_nothing".to_owned()]));
}

#[test]
fn programs_get_up_to_500_warnings() {
    let mut set = to_json(sets::lavish());
    let nothing = json!({ "kind": "points", "points": 0 });
    let card =
        |id: u8| json!({ "id": format!("t{id}"), "industry": 1, "effects": vec![&nothing; 3] });
    let order = |id: u8| json!({ "id": format!("o{id}"), "pay": {}, "points": 0 });
    set["format"] = json!(2);
    set["technologies"] = (0..128).map(card).collect();
    set["orders"] = (0..128).map(order).collect();
    assert_eq!(check(&set).1.len(), 500);
}
