//! Damaging well-formed files at random, for the readers' property tests.

use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};
use serde_json::{Value, json};

/// The same cases on every run, and no file left behind.
pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(0);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Any bytes, as a reader would get them.
pub fn noise() -> impl Strategy<Value = String> {
    let lossy = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
    prop_oneof![
        vec(any::<u8>(), 0..200).prop_map(lossy),
        r#"[\[\]{}"'=:,.#\\ \n0-9a-fid７“　]{0,60}"#
    ]
}

/// The text with a few stretches replaced by what parsers trip over.
pub fn mistyped(text: String) -> impl Strategy<Value = String> {
    const SCRAPS: &[&str] = &[
        "",
        "",
        "0",
        "9",
        "99",
        "-",
        ".",
        "e9",
        "\"",
        "'",
        "\"\"\"",
        "\\",
        "[",
        "]",
        "{",
        "}",
        "=",
        ":",
        ",",
        "#",
        "\n",
        "\0",
        "７",
        "”",
        "　",
        "茶",
        "id",
        "null",
        "18446744073709551616",
    ];
    vec((any::<Index>(), 0..6_usize, select(SCRAPS)), 1..4).prop_map(move |edits| {
        let mut text = text.clone();
        for (place, length, scrap) in edits {
            let start = text.floor_char_boundary(place.index(text.len()));
            text.replace_range(start..text.ceil_char_boundary(start + length), scrap);
        }
        text
    })
}

/// The document, still well-formed, with a few values replaced by odd ones or by others of its own.
pub fn rearranged(document: Value) -> impl Strategy<Value = Value> {
    let odd = json!([null, true, 0, 1, 99, 100, 255, 256, -1, 0.5, u64::MAX, "", "\u{1b}", [], {}]);
    let odd = select(odd.as_array().unwrap().clone());
    let places = pointers(&document);
    let own = (select(places.clone()), Just(std::sync::Arc::new(document.clone())))
        .prop_map(|(place, document)| document.pointer(&place).unwrap().clone());
    vec((select(places), prop_oneof![odd, own]), 1..3).prop_map(move |edits| {
        let mut document = document.clone();
        for (place, value) in edits {
            if let Some(old) = document.pointer_mut(&place) {
                *old = value;
            }
        }
        document
    })
}

/// The JSON pointer of every value in a document.
fn pointers(value: &Value) -> Vec<String> {
    let children: Vec<_> = match value {
        Value::Array(items) => (0..).map(|index| format!("{index}")).zip(items).collect(),
        Value::Object(members) => members.keys().cloned().zip(members.values()).collect(),
        _ => Vec::new(),
    };
    let below = children.into_iter().flat_map(|(key, child)| {
        pointers(child).into_iter().map(move |rest| format!("/{key}{rest}"))
    });
    below.chain([String::new()]).collect()
}

/// A refusal says something, briefly, and cannot drive a terminal.
#[track_caller]
pub fn assert_fit_to_print(message: &str) {
    assert!(!message.trim().is_empty());
    assert!(message.lines().count() <= 32, "{message}");
    assert!(message.lines().all(|line| line.chars().count() <= 800), "{message}");
    assert!(message.chars().all(|character| character == '\n' || !character.is_control()));
}
