//! Reading card sets. Encodings and the `check-set` command are tested in `tests/check_set.rs`.

mod format_2;
mod syntax;
mod warnings;

use proptest::prelude::*;
use serde_json::{Value, json};

use super::CardSet;
use crate::game::tests::{
    mutation::*,
    sets::{self, PLAIN_TOML},
};

fn json_of(set: &CardSet) -> Value {
    serde_json::to_value(set).unwrap()
}

#[track_caller]
fn edited(from: &str, to: &str) -> String {
    assert!(PLAIN_TOML.contains(from), "the plain set has no {from:?}");
    PLAIN_TOML.replacen(from, to, 1)
}

#[track_caller]
fn mistakes(text: &str) -> Vec<String> {
    let mistakes = CardSet::from_toml(text).unwrap_err();
    mistakes.to_string().lines().map(|line| line.trim_start().to_owned()).collect()
}

/// Each edit of the plain set makes exactly one mistake: `place`, then the cause.
#[track_caller]
fn assert_mistakes(place: &str, edits: &[(&str, &str, &str)]) {
    for (from, to, cause) in edits {
        assert_eq!(mistakes(&edited(from, to)), [format!("{place}: {cause}")]);
    }
}

#[test]
fn a_set_serializes_with_the_keys_and_values_of_its_file() {
    let set = json_of(&sets::plain());
    let file: Value = toml::from_str(PLAIN_TOML).unwrap();
    for key in ["format", "name", "power_cards", "bonuses", "areas"] {
        assert_eq!(set[key], file[key], "{key}");
    }
    assert_eq!(set["orders"][11], file["orders"][11]);
    assert_eq!(set["church_cards"][0], file["church_cards"][0]);
    for card in (0..20).filter(|&card| card != 4) {
        assert_eq!(set["technologies"][card]["effect"], file["technologies"][card]["effect"]);
    }
    let free = json!({ "kind": "exchange", "pay": {}, "gain": { "yen": 2 } });
    assert_eq!(set["technologies"][4]["effect"], free);
}

#[test]
fn a_set_reads_back_from_its_own_json() {
    for set in sets::assorted().chain([sets::lavish()]) {
        assert_eq!(CardSet::from_json(&json_of(&set)).unwrap(), *set);
    }
}

#[test]
fn a_name_may_be_in_one_language_in_both_or_left_out() {
    let cases = [
        (r#"name = { ja = "灯" },"#, json!({ "ja": "灯" })),
        (r#"name = { en = "Lamp", ja = "" },"#, json!({ "en": "Lamp" })),
        (r#"name = "“Lamp” ７号","#, json!({ "en": "“Lamp” ７号", "ja": "“Lamp” ７号" })),
        (r#"name = " ","#, json!({})),
        ("", json!({})),
    ];
    for (name, expected) in cases {
        let set = CardSet::from_toml(&edited(r#"name = { en = "Station" },"#, name)).unwrap();
        assert_eq!(json_of(&set)["technologies"][1]["name"], expected);
    }
}

#[test]
fn a_wrong_key_gets_a_suggestion_or_the_choices() {
    assert_mistakes(
        r#"line 25: order "feast""#,
        &[
            (
                "points = 7, gain",
                "pionts = 7, gain",
                r#"unknown key "pionts": did you mean `points`?"#,
            ),
            ("tea = 2,", "TEE = 2,", r#"unknown key "TEE" in `pay`: did you mean `tea`?"#),
            (
                "tea = 2,",
                "rice = 2,",
                "unknown key \"rice\" in `pay`: the choices are copper, silk, tea, fish, yen, \
                 imports, boosts",
            ),
            ("points = 7, gain", "gain", "`points` is missing"),
            (
                "tea = 2,",
                "cleared = 2,",
                "`cleared` cannot be paid or gained: only customs clears imports",
            ),
        ],
    );
    assert_mistakes(
        "line 66",
        &[("bonuses =", "bonus_cards =", r#"unknown key "bonus_cards": did you mean `bonuses`?"#)],
    );
}

#[test]
fn a_wrong_number_is_shown_with_its_bounds() {
    let values = [
        ("100", "100"),
        ("-1", "-1"),
        ("7.5", "a number with a decimal point"),
        ("nan", "a number with a decimal point"),
        ("100.0", "100"),
        ("99999999999999999999", "a huge number"),
        ("\"7\"", "the text \"7\""),
        ("\"７\"", "the text \"７\" (７ is a full-width digit: type 7)"),
    ];
    for (written, shown) in values {
        let cause = format!("`points` must be a whole number from 0 to 99, not {shown}");
        let edit = ("points = 7, gain", &*format!("points = {written}, gain"), &*cause);
        assert_mistakes(r#"line 25: order "feast""#, &[edit]);
    }
    assert_mistakes(
        "line 7: power card 2",
        &[
            ("power = 2", "power = 0", "`power` must be a whole number from 1 to 99, not 0"),
            ("3, cost = 3", "1, cost = 3", "`upgraded` must be a whole number from 2 to 99, not 1"),
        ],
    );
    assert_mistakes(
        "line 75: area fishery",
        &[
            (
                "[2, 3, 4,",
                "[2, -3, 4,",
                "entry 2 of `gain` must be a whole number from 0 to 99, not -3",
            ),
            ("[2, 3, 4, 5, 6]", "[]", "`gain` has 0 entries, and must have at least 1"),
            ("[2, 3, 4, 5, 6]", "2", "`gain` must be a list in [ ], not 2"),
        ],
    );
}

#[test]
fn whole_numbers_may_be_written_as_floats() {
    fn as_floats(value: &mut Value) {
        match value {
            Value::Number(number) => *value = json!(number.as_f64()),
            Value::Array(items) => items.iter_mut().for_each(as_floats),
            Value::Object(members) => members.values_mut().for_each(as_floats),
            _ => {}
        }
    }
    let (clean, mut floats) = (json_of(&sets::rich()), json_of(&sets::rich()));
    as_floats(&mut floats);
    for file in [floats.to_string(), super::write::toml(&floats)] {
        assert!(file.contains("2.0"));
        assert_eq!(CardSet::from_text(&file).unwrap(), *sets::rich());
        assert_eq!(CardSet::unchecked_json(file.as_bytes()).unwrap()["areas"], clean["areas"]);
    }
    floats["orders"][0]["points"] = json!(2.5);
    assert!(CardSet::from_json(&floats).is_err());
}

#[test]
fn an_effect_is_checked_by_its_kind() {
    let share = r#"kind = "share""#;
    assert_mistakes(
        r#"line 31: technology "share""#,
        &[
            (
                share,
                r#"kind = "shear""#,
                r#"`effect.kind` cannot be "shear": did you mean `share`?"#,
            ),
            (share, r#"kind = "points""#, "`points` is missing in `effect`"),
            (share, r#"kind = "station""#, "a set may have only one station"),
            (
                share,
                r#"kind = "share", points = 1"#,
                r#"unknown key "points" in `effect`: only `kind` belongs here"#,
            ),
            (
                share,
                r#"kind = "power", areas = ["port", "tea"]"#,
                r#"entry 2 of `effect.areas` cannot be "tea": did you mean `tea_plantation`?"#,
            ),
            (share, r#"kind = "power", areas = ["port", "port"]"#, "port is listed twice"),
            (
                share,
                r#"kind = "points_per", per = "shops", points = 1"#,
                r#"`effect.per` cannot be "shops": did you mean `shop`?"#,
            ),
        ],
    );
}

#[test]
fn ids_are_unique_across_the_decks() {
    let edit = (r#""bonus-5""#, r#""feast""#, "the card on line 25 has the same id");
    assert_mistakes(r#"line 71: bonus card "feast""#, &[edit]);
    assert_mistakes("line 25: order number 12", &[(r#"id = "feast","#, "", "`id` is missing")]);
}

#[test]
fn each_deck_has_its_least_and_its_most() {
    let resized = |deck: &str, length: usize| {
        let mut set = json_of(&sets::plain());
        let mut card = set[deck][0].take();
        let cards = (0..length).map(|number| {
            if card.get("id").is_some() {
                card["id"] = format!("card-{number}").into();
            }
            card.clone()
        });
        set[deck] = cards.collect();
        CardSet::from_json(&set).map(drop).map_err(|mistakes| mistakes.to_string())
    };
    let decks = [
        ("power_cards", 4, 4),
        ("orders", 6, 128),
        ("technologies", 20, 128),
        ("church_cards", 9, 9),
        ("bonuses", 4, 128),
    ];
    for (deck, least, most) in decks {
        assert_eq!([least, most].map(|length| resized(deck, length)), [Ok(()), Ok(())]);
        for (length, bound) in
            [(least - 1, format!("at least {least}")), (most + 1, format!("at most {most}"))]
        {
            let bound = if least == most { format!("exactly {least}") } else { bound };
            let expected = format!("  `{deck}` has {length} entries, and must have {bound}");
            assert_eq!(resized(deck, length), Err(expected));
        }
    }
}

#[test]
fn tables_rates_and_texts_have_their_limits() {
    let read = |pointer: &str, value: Value| {
        let mut set = json_of(&sets::plain());
        *set.pointer_mut(pointer).unwrap() = value;
        CardSet::from_json(&set).is_ok()
    };
    let rate = json!({ "pay": {}, "gain": {} });
    for (pointer, entry) in [("/areas/bank/gain", json!(99)), ("/areas/chinatown/rates", rate)] {
        assert_eq!([32, 33].map(|count| read(pointer, json!(vec![&entry; count]))), [true, false]);
    }
    for pointer in ["/orders/0/id", "/name/ja"] {
        let texts = ["茶".repeat(64), "茶".repeat(65), "two\nlines".to_owned()];
        assert_eq!(texts.map(|text| read(pointer, text.into())), [true, false, false]);
    }
}

#[test]
fn a_later_format_is_the_only_thing_reported() {
    assert_mistakes(
        "line 2",
        &[
            (
                "format = 1",
                "format = 3\nships = 3",
                "the set has format 3, and this version reads formats 1 to 2",
            ),
            ("format = 1", "format = 0", "`format` must be a whole number from 1 to 2, not 0"),
        ],
    );
}

#[test]
fn a_top_level_key_below_a_heading_is_sent_back_up() {
    assert_eq!(
        mistakes(&format!("{PLAIN_TOML}open_areas = [\"port\"]")),
        ["line 90: area chinatown: `open_areas` must be moved above the first [heading]"]
    );
}

#[test]
fn one_run_lists_every_mistake_in_the_order_of_the_file() {
    let text = edited("cost = 2", "cost = 200").replace("faith = 9", "fath = 9");
    let lines: Vec<_> = mistakes(&text.replace("yen_per_industry = 2", ""))
        .iter()
        .map(|mistake| mistake.split(':').next().unwrap().to_owned())
        .collect();
    assert_eq!(lines, ["line 6", "line 63", "line 82"]);
}

#[test]
fn a_flood_of_mistakes_is_cut_short() {
    let strays: String = (0..5_000).map(|number| format!("key-{number} = 1\n")).collect();
    let mistakes = mistakes(&(strays + PLAIN_TOML));
    assert_eq!((mistakes.len(), &*mistakes[30]), (31, "and more: mend these first"));
}

/// Whatever the reader lets through, the engine can play.
fn assert_playable_or_explained(read: Result<CardSet, super::Mistakes>) {
    match read {
        Ok(set) => assert!(sets::random_game(set.into(), 0).game().outcome().is_some()),
        Err(mistakes) => assert_fit_to_print(&mistakes.to_string()),
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn noise_is_refused(text in noise()) {
        assert_fit_to_print(&CardSet::from_toml(&text).unwrap_err().to_string());
    }

    #[test]
    fn a_mistyped_set_is_playable_or_explained(text in mistyped(PLAIN_TOML.to_owned())) {
        assert_playable_or_explained(CardSet::from_toml(&text));
    }

    #[test]
    fn a_rearranged_set_is_playable_or_explained(set in rearranged(json_of(&sets::plain()))) {
        assert_playable_or_explained(CardSet::from_json(&set));
    }
}
