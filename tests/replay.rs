//! `yokohama-duel replay`, on a whole game of the plain set that is scored by hand.

mod files;

use files::{PLAIN_SET, run, saved_forms};
use serde_json::{Value, json};

/// Each round, its first player takes 2 fish, 2 silk, ¥6 and 2 copper, and the other 3 tea. So each
/// ends with 4 + 2 × (6 + 3) = 22 goods, and with ¥12 more than they began with.
///
/// Besides, blue takes a technology (3 points, and the industry majority) and a church card
/// (3 points), and red builds a shop for ¥1.
fn actions() -> Vec<Value> {
    let pass = json!({ "type": "pass" });
    let keep = |card| json!({ "type": "keep_order", "card": card });
    let mut actions = ["order-1", "order-2", "order-4", "order-5"].map(keep).to_vec();
    let areas = [
        "fishery",
        "tea_plantation",
        "silk_mill",
        "laboratory",
        "bank",
        "church",
        "copper_mine",
        "customs",
    ];
    for round in 1..=4 {
        for area in areas {
            actions.push(json!({ "type": "place", "area": area, "boost": false }));
            actions.extend(match (round, area) {
                (1, "laboratory") => Some(json!({ "type": "take_technology", "card": "monument" })),
                (1, "church") => {
                    Some(json!({ "type": "take_church_card", "card": "church-2", "offer": [] }))
                }
                (3, "copper_mine") => Some(json!({ "type": "build", "building": "shop" })),
                (_, "laboratory" | "church" | "copper_mine" | "customs") => Some(pass.clone()),
                _ => None,
            });
            actions.push(json!({ "type": "end_turn" }));
        }
        if round < 4 {
            actions.extend([pass.clone(), pass.clone()]);
        }
    }
    actions
}

fn record(actions: &[Value]) -> Value {
    let set: Value = toml::from_str(PLAIN_SET).unwrap();
    let mut deal = json!({ "first": "red" });
    for deck in ["orders", "technologies", "church_cards", "bonuses"] {
        deal[deck] = set[deck].as_array().unwrap().iter().map(|card| card["id"].clone()).collect();
    }
    json!({ "format": 1, "set": set, "deal": deal, "actions": actions })
}

fn replay(record: &Value) -> Result<String, String> {
    run(&["replay"], record.to_string())
}

const SHEET: &str = "                     red  blue
orders                 0     0
order_majority         0     0
technologies           0     3
industry_majority      0     6
church                 0     3
trading_houses         0     0
shops                  1     0
cleared                0     0
imports                0     0
yen                    7     8
goods                  7     7
total                 15    27
";

#[test]
fn a_whole_game_prints_its_score_sheet() {
    let expected = format!("{SHEET}\nThe winner is blue, on points.\n");
    assert_eq!(replay(&record(&actions())).unwrap(), expected);
}

#[test]
fn a_game_lost_on_time_says_so() {
    let mut record = record(&actions()[..6]);
    record["format"] = json!(2);
    record["result"] = json!({ "winner": "red", "reason": "time" });
    assert!(replay(&record).unwrap().ends_with("\nThe winner is red, on time.\n"));
}

#[test]
fn json_is_the_two_scores_and_nothing_else() {
    let output = run(&["replay", "--json"], record(&actions()).to_string()).unwrap();
    let expected = json!({
        "red": {
            "orders": 0, "order_majority": 0, "technologies": 0, "industry_majority": 0,
            "church": 0, "trading_houses": 0, "shops": 1, "cleared": 0, "imports": 0, "yen": 7,
            "goods": 7, "total": 15,
        },
        "blue": {
            "orders": 0, "order_majority": 0, "technologies": 3, "industry_majority": 6,
            "church": 3, "trading_houses": 0, "shops": 0, "cleared": 0, "imports": 0, "yen": 8,
            "goods": 7, "total": 27,
        },
    });
    assert_eq!(serde_json::from_str::<Value>(&output).unwrap(), expected);
}

#[test]
fn a_record_reads_the_same_however_it_was_saved() {
    let mut record = record(&actions());
    record["names"] = json!({ "red": "Aki", "blue": "十兵衛" });
    let expected = format!("{SHEET}\nThe winner is blue (\"十兵衛\"), on points.\n");
    for (form, bytes) in saved_forms(&format!("{record:#}\n")) {
        assert_eq!(run(&["replay"], bytes), Ok(expected.clone()), "{form}");
    }
}

#[test]
fn a_name_cannot_drive_the_terminal() {
    let mut record = record(&actions());
    record["names"] = json!({ "red": "Aki", "blue": "\u{1b}[2J" });
    assert!(replay(&record).unwrap().ends_with("blue (\"\\u{1b}[2J\"), on points.\n"));
}

#[test]
fn an_unfinished_game_says_where_it_stops_or_who_won_by_resignation() {
    let mut record = record(&actions()[..30]);
    let sheet = replay(&record).unwrap();
    assert!(
        sheet.ends_with("The record stops in round 2, before the end of the game.\n"),
        "{sheet}"
    );
    record["result"] = json!({ "winner": "red", "reason": "resignation" });
    assert!(replay(&record).unwrap().ends_with("The winner is red, by resignation.\n"));
}

#[test]
fn an_illegal_record_names_the_actions_number_and_the_rule() {
    let mut actions = actions();
    actions[6]["area"] = "fishery".into();
    let expected = "error: my file: action 7, \
        {\"area\":\"fishery\",\"boost\":false,\"type\":\"place\"}, is illegal: the area already \
        holds a power card (in round 1, blue is to place a power card)\n";
    for arguments in [&["replay"][..], &["replay", "--json"]] {
        assert_eq!(run(arguments, record(&actions).to_string()).unwrap_err(), expected);
    }
}

#[test]
fn nothing_may_follow_the_end() {
    // 4 opening choices, 4 rounds of 8 placements, 4 choices and 8 ends of turn, and 3 × 2 passes.
    let actions = [actions(), vec![json!({ "type": "pass" })]].concat();
    assert_eq!(
        replay(&record(&actions)).unwrap_err(),
        "error: my file: action 91, {\"type\":\"pass\"}, comes after the end of the game\n"
    );
}

#[test]
fn a_curly_quote_is_named_with_its_line() {
    let text = format!("{:#}", record(&actions())).replacen("\"order-2\"", "“order-2”", 1);
    let line = 1 + text.lines().position(|line| line.contains('“')).unwrap();
    for (form, bytes) in saved_forms(&text) {
        let error = run(&["replay"], bytes).unwrap_err();
        assert!(error.contains(&format!("line {line}: “ is a curly quote")), "{form}: {error}");
    }
}

#[test]
fn other_files_are_refused() {
    let error = run(&["replay"], PLAIN_SET).unwrap_err();
    assert!(error.starts_with("error: my file: not a game record: "), "{error}");
    assert_eq!(
        run(&["replay"], vec![b' '; (4 << 20) + 1]).unwrap_err(),
        "error: my file is too large: the limit is 4 MiB. Is it the right file?\n"
    );
}
