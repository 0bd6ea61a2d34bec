//! Writing and reading game records. The `replay` command has its own tests in `tests/replay.rs`.

use proptest::prelude::*;
use serde_json::{Value, json};

use super::{mutation::*, scene::*, sets};
use crate::game::{History, Record};

fn replay(text: &str) -> Result<History, String> {
    let history = Record::from_json(text).and_then(|record| record.replay());
    history.map_err(|error| error.to_string())
}

fn first_turn() -> History {
    let set = sets::plain();
    let deal = unshuffled(&set, Red);
    let mut history = History::new(set, deal.into());
    opening_choice().iter().for_each(|action| drop(history.apply(action).unwrap()));
    history
}

/// Why the record of an opening is refused after this change.
#[track_caller]
fn refusal(change: impl FnOnce(&mut Value)) -> String {
    let mut record = to_json(Record::of(&first_turn()));
    change(&mut record);
    replay(&format!("{record:#}")).unwrap_err()
}

fn refusal_of(action: Value) -> String {
    refusal(|record| record["actions"].as_array_mut().unwrap().push(action))
}

#[test]
fn a_record_replays_to_the_same_game_and_the_same_record() {
    for (seed, set) in (0..).zip(sets::assorted().chain([sets::lavish()])) {
        let history = sets::random_game(set, seed);
        let text = serde_json::to_string(&Record::of(&history)).unwrap();
        let replayed = replay(&text).unwrap();
        assert_eq!((replayed.game(), replayed.deal()), (history.game(), history.deal()));
        assert_eq!(serde_json::to_string(&Record::of(&replayed)).unwrap(), text);
    }
}

#[test]
fn a_record_has_whole_decks_and_leaves_out_what_was_undone() {
    let mut history = first_turn();
    history.apply(&place(Bank)).unwrap();
    assert!(history.undo());
    history.apply(&place_boosted(Church)).unwrap();
    history.apply(&take_church_card("church-4", &[Yen, Tea])).unwrap();

    let record = to_json(Record::of(&history));
    assert_eq!((&record["format"], &record["deal"]["first"]), (&json!(1), &json!("red")));
    assert_eq!(record["deal"]["church_cards"][8], "church-9");
    assert_eq!(
        record["actions"].as_array().unwrap()[3..],
        [
            json!({ "type": "keep_order", "card": "order-5" }),
            json!({ "type": "place", "area": "church", "boost": true }),
            json!({ "type": "take_church_card", "card": "church-4", "offer": ["tea", "yen"] }),
        ]
    );
}

#[test]
fn an_early_end_survives_the_record_in_the_lowest_format_that_has_it() {
    let endings = [History::resign, History::time_out];
    for (end, (reason, format)) in endings.into_iter().zip([("resignation", 1), ("time", 2)]) {
        let mut history = first_turn();
        end(&mut history, Blue);
        let record = to_json(Record::of(&history));
        assert_eq!(record["result"], json!({ "winner": "red", "reason": reason }));
        assert_eq!(record["format"], format);
        assert_eq!(replay(&record.to_string()).unwrap().game(), history.game());
    }
}

#[test]
fn a_record_needs_the_format_of_its_set() {
    let set = sets::rich();
    let deal = unshuffled(&set, Red);
    assert_eq!(to_json(Record::of(&History::new(set, deal.into())))["format"], 2);
}

#[test]
fn a_written_result_cannot_overrule_the_score() {
    let history = sets::random_game(sets::plain(), 0);
    for (winner, reason) in [("red", "resignation"), ("blue", "resignation"), ("red", "time")] {
        let mut record = to_json(Record::of(&history));
        record["result"] = json!({ "winner": winner, "reason": reason });
        assert_eq!(replay(&record.to_string()).unwrap().game(), history.game());
    }
}

#[test]
fn optional_keys_in_other_shapes_are_passed_over() {
    let mut record = to_json(Record::of(&first_turn()));
    record["names"] = json!(["Aki", "Ben"]);
    record["result"] = json!({ "winner": "red", "reason": "timeout" });
    record["started_at"] = json!("noon");
    record["club"] = json!("Yamate");
    assert_eq!(replay(&record.to_string()).unwrap().game(), first_turn().game());
}

#[test]
fn an_illegal_action_is_named_with_its_number_and_the_rule() {
    assert_eq!(
        refusal_of(json!({ "type": "end_turn" })),
        "action 5, {\"type\":\"end_turn\"}, is illegal: the current step of the game does not ask \
         for this (in round 1, red is to place a power card)"
    );
    let message = refusal_of(json!({ "type": "complete_order", "card": "order-1" }));
    assert!(message.contains("is illegal: the player cannot pay, lacking 8 copper"), "{message}");
}

#[test]
fn an_unreadable_action_is_named_with_its_number_and_the_cause() {
    let cases = [
        (json!({ "type": "place", "area": "bank" }), "missing field `boost`"),
        (
            json!({ "type": "place", "area": "harbour", "boost": false }),
            "unknown variant `harbour`",
        ),
        (json!({ "type": "trade", "rate": "１" }), "１ is a full-width digit: type 1"),
        (json!({ "type": "\u{1b}[2J".repeat(1000) }), "unknown variant"),
    ];
    for (action, cause) in cases {
        let message = refusal_of(action);
        assert!(message.starts_with("action 5, "), "{message}");
        assert!(message.contains(&format!("is not an action: {cause}")), "{message}");
        assert_fit_to_print(&message);
    }
}

#[test]
fn a_deal_holds_every_card_once() {
    let with_last_bonus = |id: &str| refusal(|record| record["deal"]["bonuses"][4] = id.into());
    assert_eq!(with_last_bonus("bonus-1"), r#"the deal's `bonuses` repeats "bonus-1""#);
    assert_eq!(with_last_bonus("feast"), r#"the deal's `bonuses` has an unknown card, "feast""#);
    assert_eq!(
        refusal(|record| drop(record["deal"]["church_cards"].as_array_mut().unwrap().pop())),
        r#"the deal's `church_cards` lacks "church-9""#
    );
}

#[test]
fn the_set_in_a_record_is_checked_like_any_other() {
    assert_eq!(
        refusal(|record| record["set"]["orders"][11]["points"] = 100.into()),
        "the record's card set is not valid:\n  \
         order \"feast\": `points` must be a whole number from 0 to 99, not 100"
    );
}

#[test]
fn a_later_format_is_told_from_a_broken_file() {
    assert_eq!(
        replay(r#"{ "format": 3, "moves": "e4" }"#).unwrap_err(),
        "the record has format 3, and this version of the program reads formats 1 to 2"
    );
    let broken = [
        ("{\n\"format\": 1,\n\"set\": {", "it is cut short at line 3"),
        ("{\n\"format”: 1,\n\"set\": {}}", "line 2: ” is a curly quote: type a straight one (\")"),
        ("{\n\"format\": １}", "line 2: １ is a full-width digit: type 1"),
        ("{\"format\": NaN}", "expected value at line 1 column 12, at \"NaN}\""),
        ("{\"format\": 1}", "missing field `set` at line 1 column 13"),
    ];
    for (text, cause) in broken {
        assert_eq!(replay(text).unwrap_err(), format!("not a game record: {cause}"));
    }
}

fn whole_record() -> Value {
    to_json(Record::of(&sets::random_game(sets::plain(), 1)))
}

fn assert_replayed_or_explained(text: &str) {
    match replay(text) {
        Ok(history) => assert!(replay(&to_json(Record::of(&history)).to_string()).is_ok()),
        Err(message) => assert_fit_to_print(&message),
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn noise_is_refused(text in noise()) {
        assert_fit_to_print(&replay(&text).unwrap_err());
    }

    #[test]
    fn a_mistyped_record_is_replayed_or_explained(text in mistyped(whole_record().to_string())) {
        assert_replayed_or_explained(&text);
    }

    #[test]
    fn a_rearranged_record_is_replayed_or_explained(record in rearranged(whole_record())) {
        assert_replayed_or_explained(&record.to_string());
    }
}
