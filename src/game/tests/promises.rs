//! Every preview of some seeded games, held against really taking each action. What happens is
//! read from the game before and after, and not from the events that previews are made of.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{scene::*, sets};
use crate::game::{Action, Bundle, Event, Game, Named, NamedAction};

#[test]
fn every_preview_agrees_with_what_happens() {
    let mut keys = BTreeSet::new();
    for (seed, set) in (0..).zip(sets::assorted().chain((5..20).map(sets::invented))) {
        // The harness shows this only for a test that fails.
        println!("seed {seed}");
        sets::random_game(set, seed).retell(|game, _| {
            let preview = to_json(game.preview());
            collect_keys(&preview, &mut keys);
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
    let promises = "gain points agents rent draw trades cards no_choice bonus build no_build shares extras offers";
    for key in promises.split(' ') {
        assert!(keys.contains(key), "no preview had `{key}`");
    }
}

fn collect_keys(value: &Value, keys: &mut BTreeSet<String>) {
    for (key, member) in value.as_object().into_iter().flatten() {
        if !keys.contains(key) {
            keys.insert(key.clone());
        }
        collect_keys(member, keys);
    }
    value.as_array().into_iter().flatten().for_each(|item| collect_keys(item, keys));
}

fn assert_foretold(game: &Game, preview: &Value, action: Action) {
    let after = played(game, action);
    let named = to_json(game.name(action));
    let mut is_irreversible =
        preview["final"].as_array().is_some_and(|all| all.contains(&named["type"]));
    if let Action::Place { area, boost } | Action::UseAgent { area, boost } = action {
        let by_card = matches!(action, Action::Place { .. });
        let area = &preview["areas"][area.name()];
        let outlook = &area[if by_card { "card" } else { "agent" }][usize::from(boost)];
        assert_eq!(after.me().sideways != game.me().sideways, by_card && area["shares"] == true);

        let mut pay = Bundle::of(Boosts, boost.into());
        pay[Imports] = number(&outlook["gain"]["cleared"]);
        assert_arrives(game, action, (pay, Bundle::default()), outlook);
        assert_what_follows(game, action, outlook);
        is_irreversible = number(&outlook["draw"]) > 0;
    } else if let Some((terms, extras)) = shown_terms(game, preview, action) {
        assert_arrives(game, action, terms, extras);
    }
    assert_eq!(is_irreversible, !after.can_undo, "{named}");
}

/// The price and the gain that a player would read off the table, and the preview's extras.
fn shown_terms<'a>(
    game: &Game,
    preview: &'a Value,
    action: Action,
) -> Option<((Bundle, Bundle), &'a Value)> {
    let (set, extras, nothing) = (&game.set, &preview["extras"], Bundle::default());
    let yen = |key: &str| Bundle::yen(preview["prices"][key].as_u64().unwrap() as u32);
    Some(match action {
        Action::Trade { rate } => {
            let terms = set.areas.chinatown.rates[usize::from(rate)];
            ((terms.pay, terms.gain), &extras["rates"][rate.to_string()])
        }
        Action::TakeTechnology(card) => {
            ((yen(set[card].id()), nothing), &extras["cards"][set[card].id()])
        }
        Action::TakeChurchCard { card, offer } => {
            let id = set[card].id();
            assert_eq!(preview["prices"][id], offer.count());
            let suggested = serde_json::from_value(preview["offers"][id].clone()).unwrap();
            let suggested = NamedAction::TakeChurchCard { card: id.into(), offer: suggested };
            assert_eq!(game.resolve(&suggested).and_then(|action| game.check(action)), Ok(()));
            ((Bundle::one_of_each(offer), set[card].gain), &extras["cards"][id])
        }
        Action::TakeBonus(card) => {
            let mut gain = nothing;
            let lines = number(&to_json(game.step)["lines"]) as usize;
            set[card].gains[..lines].iter().for_each(|&line| gain += line);
            ((nothing, gain), &extras["cards"][set[card].id()])
        }
        Action::Build(building) => {
            ((yen(building.name()), nothing), &extras["buildings"][building.name()])
        }
        Action::CompleteOrder(card) => {
            ((set[card].pay, set[card].gain), &extras["cards"][set[card].id()])
        }
        _ => return None,
    })
}

/// Both players end with exactly what the terms and the promise add up to.
fn assert_arrives(game: &Game, action: Action, (pay, gain): (Bundle, Bundle), promise: &Value) {
    let after = played(game, action);
    let (me, rival) = (game.mover, game.mover.rival());
    let mut expected = game.players;
    expected[me].stock += gain;
    for &resource in Resource::ALL {
        expected[me].stock[resource] += number(&promise["gain"][resource.name()]);
    }
    expected[me].stock -= pay;
    expected[me].kept_points += number(&promise["points"]);
    expected[me].agents += number(&promise["agents"]);
    expected[me].agents -= u32::from(matches!(action, Action::UseAgent { .. }));
    expected[rival].stock[Yen] += number(&promise["rent"]);
    for seat in [me, rival] {
        let [real, expected] = [after.players, expected]
            .map(|all| (all[seat].stock, all[seat].kept_points, all[seat].agents));
        assert_eq!(real, expected, "{seat} after {action:?}, promised {promise}");
    }
}

/// Walks through the area action, declining all that it can, and compares the choices on the way.
fn assert_what_follows(game: &Game, action: Action, outlook: &Value) {
    let (mut game, mut events, mut found) = (game.clone(), Vec::new(), json!({}));
    game.play(action, &mut events);
    while !matches!(game.step, Step::Place | Step::Finish) {
        let legal = game.legal_actions();
        match game.step {
            Step::Port { keep, .. } if found["keep"].is_null() => found["keep"] = keep.into(),
            Step::Chinatown { .. } => found["trades"] = longest_run(&game).into(),
            Step::Laboratory { .. } | Step::Church { .. } => {
                let card = |action: &Action| match *action {
                    Action::TakeTechnology(card) => Some(card.index()),
                    Action::TakeChurchCard { card, .. } => Some(card.index()),
                    _ => None,
                };
                found["cards"] =
                    legal.iter().filter_map(card).collect::<BTreeSet<_>>().len().into();
            }
            Step::Bonus { lines, .. } => found["bonus"] = lines.into(),
            Step::Build { .. } => {
                found["build"] =
                    legal.iter().any(|action| matches!(action, Action::Build(_))).into();
            }
            _ => {}
        }
        game.play(if game.step.is_optional() { Action::Pass } else { legal[0] }, &mut events);
    }

    for event in events {
        match event {
            Event::Placed { power, .. } => found["power"] = power.into(),
            Event::Drew { count, .. } => found["draw"] = count.into(),
            Event::Skipped { step: Step::Build { .. }, why, .. } => {
                assert_eq!(outlook["no_build"], to_json(why));
            }
            Event::Skipped { why, .. } => assert_eq!(outlook["no_choice"], to_json(why)),
            _ => {}
        }
    }
    for key in ["power", "draw", "keep", "trades", "cards", "bonus"] {
        assert_eq!(number(&outlook[key]), number(&found[key]), "`{key}` of {action:?}");
    }
    assert_eq!(outlook["build"] == true, found["build"] == true, "{action:?}: {outlook}");
    assert!(outlook["no_build"].is_null() || found["build"] != true);
    assert!(
        outlook["no_choice"].is_null() || number(&found["cards"]) + number(&found["trades"]) == 0
    );
}

fn longest_run(game: &Game) -> u32 {
    let Step::Chinatown { trades: allowed, .. } = game.step else { return 0 };
    let mut longest = 0;
    for action in game.legal_actions() {
        if longest < allowed && matches!(action, Action::Trade { .. }) {
            longest = longest.max(1 + longest_run(&played(game, action)));
        }
    }
    longest
}

/// Nothing that the preview explains as refused is legal.
fn assert_refusals_are_real(game: &Game, preview: &Value) {
    for action in game.legal_actions() {
        let (why, named) = (&preview["why"], to_json(game.name(action)));
        let refusal = match action {
            Action::Place { area, .. } => &preview["areas"][area.name()]["why"],
            Action::Trade { rate } => &why["rates"][rate.to_string()],
            Action::Upgrade { slot } => &why["slots"][slot.to_string()],
            Action::Build(building) => &why["buildings"][building.name()],
            _ => &why["cards"][named["card"].as_str().unwrap_or_default()],
        };
        assert_eq!(*refusal, Value::Null, "{action:?} is legal");
    }
}

fn played(game: &Game, action: Action) -> Game {
    let mut after = game.clone();
    after.apply(action).unwrap();
    after
}

/// An absent number is 0.
fn number(value: &Value) -> u32 {
    value.as_u64().unwrap_or_default() as u32
}
