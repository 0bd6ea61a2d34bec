//! Previews as clients get them: worked examples, then agreement with what really happens.

use serde_json::{Value, json};

use super::{scene::*, sets};
use crate::game::{Action, Event, Game, Named, NamedAction};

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
fn previews_agree_with_what_happens() {
    for (seed, set) in (0..).zip(sets::assorted()) {
        sets::random_game(set, seed).retell(|game, _| {
            let preview = to_json(game.preview());
            for action in game.legal_actions() {
                assert_foretold(game, &preview, action);
            }
            assert_refusals_are_real(game, &preview);
            match (game.active(), game.round, game.turn) {
                (None, ..) => assert_eq!(preview, json!({})),
                (_, 4, 7 | 8) => assert_eq!(preview["last_turn"], true),
                _ => assert_eq!(preview["last_turn"], Value::Null),
            }
        });
    }
}

fn assert_foretold(game: &Game, preview: &Value, action: Action) {
    let (mut after, mut events) = (game.clone(), Vec::new());
    after.play(action, &mut events);
    let named = to_json(game.name(action));
    let price = |key: &Value| number(&preview["prices"][key.as_str().unwrap()]);
    let mut is_final = preview["final"].as_array().is_some_and(|all| all.contains(&named["type"]));

    match (action, &events[0]) {
        (Action::Place { area, boost } | Action::UseAgent { area, boost }, first) => {
            let by_card = matches!(action, Action::Place { .. });
            let area = &preview["areas"][area.name()];
            let outlook = &area[if by_card { "card" } else { "agent" }][usize::from(boost)];
            let shares = matches!(first, Event::UsedTechnology { .. });
            assert_eq!(shares, by_card && area["shares"] == true);
            assert_outlook(game, &after, outlook, boost);
            assert_eq!(to_json(&events[usize::from(shares)])["power"], outlook["power"]);
            is_final = number(&outlook["draw"]) > 0;
        }
        (_, &Event::TookTechnology { yen, .. }) => assert_eq!(price(&named["card"]), yen),
        (_, &Event::Built { yen, .. }) => assert_eq!(price(&named["building"]), yen),
        (_, Event::TookChurchCard { card, offer, .. }) => {
            assert_eq!(price(&named["card"]), offer.count());
            let offer = serde_json::from_value(preview["offers"][&**card].clone()).unwrap();
            let suggested = NamedAction::TakeChurchCard { card: card.clone(), offer };
            assert_eq!(game.resolve(&suggested).and_then(|action| game.check(action)), Ok(()));
        }
        _ => {}
    }
    assert_eq!(is_final, !after.can_undo, "{named}");
}

fn assert_outlook(game: &Game, after: &Game, outlook: &Value, boost: bool) {
    let gain = |resource: Resource| number(&outlook["gain"][resource.name()]);
    for &resource in Resource::ALL {
        let spent = match resource {
            Boosts => u32::from(boost),
            Imports => gain(Cleared),
            _ => 0,
        };
        assert_eq!(game.me().stock[resource] + gain(resource) - spent, after.me().stock[resource]);
    }

    let mut within_reach: Vec<_> = (after.legal_actions().into_iter())
        .filter_map(|action| match action {
            Action::TakeTechnology(card) => Some(card.index()),
            Action::TakeChurchCard { card, .. } => Some(card.index()),
            _ => None,
        })
        .collect();
    within_reach.dedup();
    assert_eq!(number(&outlook["cards"]), within_reach.len() as u32);

    match after.step {
        Step::Port { keep, .. } => {
            let drawn = after.drawn(after.mover).len() as u32;
            assert_eq!((number(&outlook["draw"]), number(&outlook["keep"])), (drawn, keep));
        }
        Step::Chinatown { trades, .. } => assert_eq!(number(&outlook["trades"]), trades),
        Step::Bonus { lines, .. } => assert_eq!(number(&outlook["bonus"]), lines),
        Step::Build { .. } => assert_eq!(outlook["build"], true),
        _ => assert_eq!(number(&outlook["keep"]), 0),
    }
}

/// Nothing that the preview explains as refused is legal.
fn assert_refusals_are_real(game: &Game, preview: &Value) {
    for action in game.legal_actions() {
        let why = &preview["why"];
        let refusal = match game.name(action) {
            NamedAction::Place { area, .. } => &preview["areas"][area.name()]["why"],
            NamedAction::Trade { rate } => &why["rates"][rate.to_string()],
            NamedAction::Upgrade { slot } => &why["slots"][slot.to_string()],
            NamedAction::Build { building } => &why["buildings"][building.name()],
            NamedAction::TakeTechnology { card }
            | NamedAction::TakeChurchCard { card, .. }
            | NamedAction::UseTechnology { card } => &why["cards"][&*card],
            _ => continue,
        };
        assert_eq!(*refusal, Value::Null, "{action:?} is legal");
    }
}

/// An absent number is 0.
fn number(value: &Value) -> u32 {
    value.as_u64().unwrap_or_default() as u32
}
