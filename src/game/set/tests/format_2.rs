//! Reading and writing format 2, and mistakes as programs get them.

use proptest::prelude::*;
use serde_json::{Value, json};

use super::{CardSet, assert_playable_or_explained};
use crate::game::{
    Effect,
    tests::{
        mutation::*,
        scene::to_json,
        sets::{self, PLAIN_TOML, RICH_TOML},
    },
};

/// The set with its last technology's effect replaced by these keys.
fn with_technology(toml: &str, keys: &str) -> String {
    let last = r#"industry = 0, effect = { kind = "points", points = 1 }"#;
    assert!(toml.contains(last));
    toml.replace(last, &format!("industry = 0, {keys}"))
}

/// The mistakes in a file, without their lines and messages.
#[track_caller]
fn mistakes(file: impl AsRef<[u8]>) -> Value {
    let mut mistakes = to_json(CardSet::from_bytes(file.as_ref()).unwrap_err());
    for mistake in mistakes.as_array_mut().unwrap() {
        mistake.as_object_mut().unwrap().retain(|key, _| key != "line" && key != "message");
    }
    mistakes
}

/// A room names its set by the hash of this JSON.
#[test]
fn a_set_of_format_1_serializes_as_the_first_release_did() {
    let stored = include_str!("../../../../tests/fixtures/format-1/postgres.sql");
    let set =
        CardSet::from_toml(include_str!("../../../../tests/fixtures/format-1/set.toml")).unwrap();
    assert!(stored.contains(&serde_json::to_string(&set).unwrap()));
}

#[test]
fn a_set_keeps_the_format_that_it_came_in() {
    let mut set =
        to_json(CardSet::from_toml(&PLAIN_TOML.replace("format = 1", "format = 2")).unwrap());
    assert_eq!(std::mem::replace(&mut set["format"], json!(1)), 2);
    assert_eq!(set, to_json(sets::plain()));
}

#[test]
fn effects_are_served_in_their_shortest_spelling() {
    let cases = [
        (
            r#"effects = [{ kind = "reward", when = ["agent"], points = 0, agents = 0 }]"#,
            json!({ "kind": "reward", "when": "agent", "gain": {} }),
        ),
        (
            r#"effect = { kind = "reward", when = ["shop", "port"], points = 2 }"#,
            json!({ "kind": "reward", "when": ["port", "shop"], "gain": {}, "points": 2 }),
        ),
        (
            r#"effect = { kind = "power", amount = 1, agent = true }"#,
            json!({ "kind": "power", "areas": [], "agent": true }),
        ),
        (
            r#"effect = { kind = "points_per", per = "yen", points = 2, each = 1 }"#,
            json!({ "kind": "points_per", "per": "yen", "points": 2 }),
        ),
        (
            r#"effect = { kind = "discount", on = ["shop"], yen = 1 }, text = " ""#,
            json!({ "kind": "discount", "on": "shop", "yen": 1 }),
        ),
    ];
    for (keys, effect) in cases {
        let set = to_json(CardSet::from_toml(&with_technology(RICH_TOML, keys)).unwrap());
        let card = json!({ "id": "trinket", "name": {}, "industry": 0, "effect": effect });
        assert_eq!(set["technologies"][19], card);
    }
}

#[test]
fn any_card_may_have_wording_of_up_to_200_characters() {
    for deck in ["power_cards", "orders", "technologies", "church_cards", "bonuses"] {
        let mut set = to_json(sets::rich());
        set[deck][1]["text"] = json!({ "ja": "茶".repeat(200) });
        assert_eq!(to_json(CardSet::from_json(&set).unwrap()), set);
        set[deck][1]["text"]["en"] = json!("x".repeat(201));
        let path = format!("{deck}[1].text.en");
        assert_eq!(
            mistakes(set.to_string()),
            json!([{ "code": "bad_text", "path": path, "most": 200 }])
        );
    }
}

#[test]
fn a_set_reads_back_from_its_own_toml_and_its_json_as_text() {
    for set in sets::assorted().chain([sets::lavish()]) {
        assert_eq!(CardSet::from_bytes(set.to_toml().as_bytes()).unwrap(), *set);
        assert_eq!(CardSet::from_text(&format!("\n{:#}", to_json(&set))).unwrap(), *set);
    }
}

#[test]
fn written_toml_has_the_lines_that_a_person_would_write() {
    let written = sets::rich().to_toml();
    let lines = [
        r#"  { power = 1, upgraded = 3, cost = 2, text = "Clerk" },"#,
        r#"  { id = "order-1", pay = { copper = 9 }, points = 1 },"#,
        r#"  { id = "tiles", industry = 5, effect = { kind = "discount", on = ["shop", "trading_house"], yen = 2 } },"#,
        r#"  { id = "bonus-1", gains = [{ tea = 1 }, { silk = 2 }, { imports = 3 }] },"#,
        "port = { draw = [0, 2, 3, 4, 5], keep = [1, 1, 2, 0, 3] }",
    ];
    for line in lines {
        assert!(written.lines().any(|written| written == line), "no {line} in\n{written}");
    }
}

#[test]
fn a_mistake_has_a_code_a_path_a_line_and_a_message() {
    let set = PLAIN_TOML.replace("tea = 2, fish", "tee = 2, fish");
    assert_eq!(
        to_json(CardSet::from_toml(&set).unwrap_err()),
        json!([{
            "code": "unknown_key", "meant": "tea", "path": "orders[11].pay.tee", "line": 25,
            "message": "order \"feast\": unknown key \"tee\" in `pay`: did you mean `tea`?",
        }])
    );
}

#[test]
fn each_mistake_in_an_effect_is_at_its_own_key() {
    let (share, gift) = (r#"{ kind = "share" }"#, r#"{ kind = "exchange", points = 1 }"#);
    let count = |least, most, count| json!({ "code": "wrong_count", "least": least, "most": most, "count": count });
    let number = |least, most| json!({ "code": "bad_number", "least": least, "most": most });
    let code = |code| json!({ "code": code });
    let one = |keys| format!("effect = {{ kind = {keys} }}");
    let cases = [
        ("name = {}".to_owned(), "effect", code("missing")),
        ("effect = 3".to_owned(), "effect", code("not_a_table")),
        (format!("effects = {share}"), "effects", code("not_a_list")),
        ("effects = []".to_owned(), "effects", count(1, 3, 0)),
        (format!("effect = {share}, effects = [{share}]"), "effect", code("misplaced_key")),
        (format!("effects = [{share}, {gift}]"), "effects[1]", code("clashing_effects")),
        (one(r#""station""#), "effect", code("second_station")),
        (
            one(r#""topup", yen = 1"#),
            "effect.kind",
            json!({ "code": "bad_choice", "meant": "top_up" }),
        ),
        (one(r#""power""#), "effect.areas", code("missing")),
        (one(r#""power", areas = [], agent = 1"#), "effect.agent", code("not_a_boolean")),
        (one(r#""power", agent = true, amount = 4"#), "effect.amount", number(1, 3)),
        (one(r#""points_per", per = "yen", points = 1, each = 0"#), "effect.each", number(1, 99)),
        (one(r#""reward", when = []"#), "effect.when", count(1, 18, 0)),
        (one(r#""reward", when = ["shop", "shop"]"#), "effect.when[1]", code("listed_twice")),
        (
            one(r#""reward", when = "agent", agents = 1"#),
            "effect.agents",
            code("agents_need_taken"),
        ),
        (
            one(r#""reward", when = ["taken", "port"], agents = 1"#),
            "effect.agents",
            code("agents_need_taken"),
        ),
        (one(r#""exchange", pay = {}"#), "effect.gain", code("missing")),
        (one(r#""exchange", options = [{ points = 1 }]"#), "effect.options", count(2, 4, 1)),
        (
            one(r#""exchange", options = [{ points = 1 }, {}]"#),
            "effect.options[1].gain",
            code("missing"),
        ),
        (
            one(r#""exchange", points = 1, options = [{ points = 1 }, { gain = {} }]"#),
            "effect.points",
            code("misplaced_key"),
        ),
        (one(r#""discount", on = "agent", yen = 1"#), "effect.on", code("bad_choice")),
        (one(r#""extra", of = "cleared", amount = 1"#), "effect.of", code("bad_choice")),
        (one(r#""top_up", yen = 100"#), "effect.yen", number(0, 99)),
    ];
    for (keys, path, mut mistake) in cases {
        mistake["path"] = format!("technologies[19].{path}").into();
        assert_eq!(mistakes(with_technology(RICH_TOML, &keys)), json!([mistake]), "{keys}");
    }
}

#[test]
fn format_1_refuses_all_that_format_2_adds() {
    let cases = [
        (r#"effects = [{ kind = "share" }]"#, "effects"),
        (r#"effect = { kind = "share" }, text = "Share""#, "text"),
        (r#"effect = { kind = "top_up", yen = 1 }"#, "effect.kind"),
        (r#"effect = { kind = "reward", when = "shop", gain = {} }"#, "effect.when"),
        (r#"effect = { kind = "reward", when = ["order"], gain = {} }"#, "effect.when"),
        (r#"effect = { kind = "reward", when = "order", gain = {}, points = 1 }"#, "effect.points"),
        (r#"effect = { kind = "exchange", points = 1 }"#, "effect.points"),
        (
            r#"effect = { kind = "exchange", options = [{ gain = {} }, { gain = {} }] }"#,
            "effect.options",
        ),
        (r#"effect = { kind = "power", areas = [], amount = 1 }"#, "effect.amount"),
        (r#"effect = { kind = "power", agent = true }"#, "effect.agent"),
        (r#"effect = { kind = "points_per", per = "yen", points = 1 }"#, "effect.per"),
        (r#"effect = { kind = "points_per", per = "shop", points = 1, each = 2 }"#, "effect.each"),
    ];
    for (keys, path) in cases {
        let mistake =
            json!({ "code": "needs_format_2", "path": format!("technologies[19].{path}") });
        assert_eq!(mistakes(with_technology(PLAIN_TOML, keys)), json!([mistake]), "{keys}");
        assert!(CardSet::from_toml(&with_technology(RICH_TOML, keys)).is_ok(), "{keys}");
    }
    let no_gain = with_technology(PLAIN_TOML, r#"effect = { kind = "reward", when = "order" }"#);
    assert_eq!(mistakes(no_gain)[0]["code"], "missing");
}

#[test]
fn a_mistake_in_the_file_as_a_whole_has_an_empty_path() {
    assert_eq!(mistakes(" \n"), json!([{ "code": "empty", "path": "" }]));
    let files: [(&[u8], _, _); 19] = [
        (b"\xFF\xFF\x80", "not_text", "encoding"),
        (b"format = 1\nname = \"Caf\xE9\"", "not_text", "encoding"),
        (br"{\rtf1 format = 1}", "not_text", "rich_text"),
        (b"```toml\nformat = 1\n```", "not_text", "code_fence"),
        (b"{ \"format\": ", "syntax", "cut_short"),
        (br#"{ "format": 1, "set": {}, "deal": {} }"#, "syntax", "game_record"),
        (b"id,pay,points\norder-1,3 tea,4", "syntax", "rows"),
        (b"My orders\n\nid\tpay\tpoints\na\t3 tea\t=2+2", "syntax", "rows"),
        (b"sep=;\r\nid;points\r\na;4", "syntax", "rows"),
        (b"id;name\na;Caf\xE9", "not_text", "rows"),
        ("番号,支払い\n１,茶３、魚１".as_bytes(), "syntax", "rows"),
        (b"| id | points |\n| --- | --- |", "syntax", "rows"),
        (br#"[{"id": "a", "points": 4}]"#, "syntax", "rows"),
        (b"<html>\n<table border=1>", "syntax", "document"),
        (b"%PDF-1.4\n1 0 obj\n", "syntax", "document"),
        (b"format: 2\nname: { en: Mine, ja: Mine }", "syntax", "other_file"),
        (b"Orders\n3 tea for 4 points", "syntax", "other_file"),
        (b"\xFF\xD8\xFF\xE0\0\x10JFIF\0", "not_text", "picture"),
        (b"SQLite format 3\0\x10\0\x01\x01\0", "not_text", "other_file"),
    ];
    for (file, code, cause) in files {
        let expected = json!([{ "code": code, "cause": cause, "path": "" }]);
        assert_eq!(mistakes(file), expected, "{}", file.escape_ascii());
    }
    let error = CardSet::from_text("{\n\"format\": ２\n}").unwrap_err();
    assert_eq!(error.to_string(), "  line 2: ２ is a full-width digit: type 2");
}

#[test]
fn programs_get_up_to_500_mistakes() {
    let mut set = to_json(sets::lavish());
    for order in set["orders"].as_array_mut().unwrap() {
        order["pay"] = json!({ "copper": -1, "silk": -1, "tea": -1, "fish": -1 });
    }
    assert_eq!(mistakes(set.to_string()).as_array().unwrap().len(), 500);
}

#[test]
fn meiji_has_many_technologies_with_few_of_plain_points_and_names_in_both_languages() {
    let set = CardSet::built_in("meiji").unwrap();
    let cards = &set.technologies;
    let plain = cards.iter().filter(|card| matches!(*card.effects, [Effect::Points { .. }]));
    assert!(set.format() == 2 && cards.len() >= 32 && plain.count() <= 3);
    let mut names = cards.iter().map(|card| &card.name).chain([&set.name]);
    assert!(names.all(|name| name.en.is_some() && name.ja.is_some() && name.en != name.ja));
    assert_eq!(CardSet::built_in("standard"), Some(CardSet::standard()));
    assert_eq!(CardSet::built_in("showa"), None);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_mistyped_set_is_playable_or_explained(text in mistyped(RICH_TOML.to_owned())) {
        assert_playable_or_explained(CardSet::from_text(&text));
    }

    #[test]
    fn a_rearranged_set_is_playable_or_explained(set in rearranged(to_json(sets::rich()))) {
        assert_playable_or_explained(CardSet::from_text(&set.to_string()));
    }
}
