//! Files that are not TOML or JSON at all, for a slip of the hand or of the keyboard.

use serde_json::{Value, json};

use super::{CardSet, assert_mistakes, mistakes};

#[test]
fn look_alike_characters_are_named() {
    let points = "points = 7, gain";
    assert_mistakes(
        r#"line 25: card "feast""#,
        &[
            (points, "points = ７, gain", "７ is a full-width digit: type 7"),
            (points, "points　= 7, gain", "there is a full-width space: type an ordinary one"),
            (points, "points\u{A0}= 7, gain", "there is a no-break space: type an ordinary one"),
            (points, "points ＝ 7, gain", "＝ is a full-width character: type ="),
            (points, "points = 7、 gain", "、 is a full-width comma: type ,"),
        ],
    );
    assert_mistakes(
        "line 25",
        &[
            ("\"feast\"", "“feast”", "“ is a curly quote: type a straight one (\")"),
            ("\"feast\"", "\"feast”", "” is a curly quote: type a straight one (\")"),
            ("\"feast\"", "「feast」", "「 is a Japanese bracket: type a straight quote (\")"),
        ],
    );
}

#[test]
fn look_alikes_are_listed_together_but_not_from_names_or_comments() {
    let text = "name = \"７　“x”\" # ７\n[[orders]]\nid='a'\npoints = １\n[areas]\nx = ２";
    assert_eq!(
        mistakes(text),
        [
            "line 4: card \"a\": １ is a full-width digit: type 1",
            "line 6: ２ is a full-width digit: type 2"
        ]
    );
}

#[test]
fn slips_of_syntax_are_put_in_plain_words() {
    let points = "points = 7, gain";
    assert_mistakes(
        r#"line 25: card "feast""#,
        &[
            (points, "points = 7 gain", "a comma is missing between two keys"),
            (points, "points = 7, points = 8, gain", r#""points" is given twice"#),
            (points, "points = ¥7, gain", r#""¥7" is not a number, and text must be in quotes"#),
            ("imports = 1 } },", "imports = 1 } }", "a comma is missing before this entry"),
            (
                "tea = 2,",
                "お茶 = 2,",
                r#""お茶" is not a key: keys are English words, such as `points` or `tea`"#,
            ),
        ],
    );
    assert_mistakes(
        "line 25",
        &[
            ("\"feast\"", "\"feast", "a closing quote is missing"),
            ("\"feast\"", "feast", r#""feast" is not a number, and text must be in quotes"#),
            ("\"feast\"", "nabe", r#""nabe" is not a number, and text must be in quotes"#),
        ],
    );
    let unclosed = "a list that began on this line or earlier has no closing ]";
    assert_mistakes("line 28", &[("]\n\ntechnologies", "\n\ntechnologies", unclosed)]);
}

/// The first mistake in a file, without what every slip of syntax has.
#[track_caller]
fn slip(file: &str) -> Value {
    let mut slip = serde_json::to_value(CardSet::from_text(file).unwrap_err()).unwrap()[0].take();
    assert_eq!(slip["code"], "syntax", "{file}");
    slip.as_object_mut().unwrap().retain(|key, _| !["code", "path", "message"].contains(&&**key));
    slip
}

#[test]
fn a_slip_of_syntax_has_a_cause_for_other_languages() {
    let plain = |cause| json!({ "cause": cause });
    let about = |cause, found| json!({ "cause": cause, "found": found });
    let look_alike =
        |found, meant| json!({ "cause": "look_alike", "found": found, "meant": meant });
    let toml = [
        ("a = ７", look_alike("７", "7")),
        ("a = “b”", look_alike("“", "\"")),
        ("a　= 7", plain("odd_space")),
        ("a = \u{200B}7", plain("invisible_character")),
        ("a = \"b", plain("open_quote")),
        ("a = ¥7", about("unquoted_text", "¥7")),
        ("お茶 = 2", about("bad_key", "お茶")),
        ("format = 2", about("duplicate_key", "format")),
        ("a = { b = 1 c = 2 }", plain("missing_comma")),
        ("a = [{} {}]", plain("missing_comma")),
        ("a = [1,, 2]", plain("extra_comma")),
        ("a: 7", plain("missing_equals")),
        ("a = { b: 7 }", plain("missing_equals")),
        ("a = ", plain("missing_value")),
        ("a = { b = , c = 1 }", plain("missing_value")),
        ("a = [1, 2", plain("unclosed_list")),
        ("[areas", plain("unclosed_list")),
        ("a = { b = 1", plain("unclosed_table")),
        ("a = [{ b = 1, { b = 2 }]", plain("unclosed_table")),
        ("a = \"b\" c", about("unexpected", "c")),
    ];
    let json = [
        (r#""a": ７"#, look_alike("７", "7")),
        (r#""a": "b"#, plain("open_quote")),
        (r#""a: "b""#, plain("open_quote")),
        (r#""a": tea"#, about("unquoted_text", "tea")),
        ("a: 1", about("unquoted_text", "a")),
        (r#""a": 1 "b": 2"#, plain("missing_comma")),
        (r#""a": [1,]"#, plain("extra_comma")),
        (r#""a": [1,, 2]"#, plain("extra_comma")),
        (r#""a" = 1"#, plain("missing_colon")),
        (r#""a": , "b": 1"#, plain("missing_value")),
        (r#""a": [1, "b": 2"#, plain("unclosed_list")),
        (r#""a": [{ "b": 1]"#, plain("unclosed_table")),
        ("// orders", about("unexpected", "// orders")),
    ];
    let toml = toml.map(|(line, cause)| (format!("format = 1\n{line}"), cause));
    let json = json.map(|(line, cause)| (format!("{{\n{line}\n}}"), cause));
    let cut_short = ("{\n\"a\": [".to_owned(), plain("cut_short"));
    for (file, mut expected) in toml.into_iter().chain(json).chain([cut_short]) {
        expected["line"] = json!(2);
        assert_eq!(slip(&file), expected, "{file}");
    }
}

#[test]
fn nesting_without_end_is_refused() {
    for opening in ["[", "{ a = "] {
        assert_eq!(mistakes(&format!("a = {}", opening.repeat(20_000))).len(), 1);
    }
    assert_eq!(mistakes(&format!("{}a = 1", "a.".repeat(20_000))).len(), 1);
}
