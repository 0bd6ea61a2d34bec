//! `yokohama-duel check-set`. The wording of each kind of mistake is tested beside the reader.

mod files;

use files::{PLAIN_SET, run, run_in, saved_forms};

fn check(bytes: impl AsRef<[u8]>) -> Result<String, String> {
    run(&["check-set"], bytes)
}

const SUMMARY: &str = "\
The card set is valid.
  name             Plain / 試験用
  power cards      1→3 (¥2), 2→3 (¥3), 3→4 (¥4), 4→6 (¥5)
  orders           12
  technologies     20
  church cards     9
  bonus cards      5
  Chinatown rates  2
  open areas       none
warning: line 81: area port: `keep` is more than `draw` at power 1
";

#[test]
fn a_valid_set_is_summarised() {
    assert_eq!(check(PLAIN_SET).unwrap(), SUMMARY);
    let barren = check(include_str!("fixtures/sets/barren.toml")).unwrap();
    assert!(barren.contains("open areas       port, laboratory, church\n"), "{barren}");
    assert!(check(include_str!("../sets/standard.toml")).unwrap().ends_with("none\n"));
}

#[test]
fn a_set_reads_the_same_however_it_was_saved() {
    // In Shift_JIS the second byte of ソ and of 表 is a backslash.
    let [set, summary] = [PLAIN_SET, SUMMARY].map(|text| text.replace("試験用", "ソ連の表"));
    for (form, bytes) in saved_forms(&set) {
        assert_eq!(check(bytes), Ok(summary.clone()), "{form}");
    }
}

#[test]
fn a_set_may_be_json_however_it_was_saved() {
    let json = format!("{:#}", toml::from_str::<serde_json::Value>(PLAIN_SET).unwrap());
    for (form, bytes) in saved_forms(&json) {
        assert_eq!(check(bytes), Ok(SUMMARY.replace("line 81: ", "")), "{form}");
    }
}

#[test]
fn a_built_in_set_goes_by_its_name_unless_a_file_has_it() {
    let folder = tempfile::tempdir().unwrap();
    let summary = || run_in(folder.path(), &["check-set", "meiji"]).unwrap();
    assert!(summary().contains("Meiji / 明治"));
    std::fs::write(folder.path().join("meiji"), PLAIN_SET).unwrap();
    assert_eq!(summary(), SUMMARY);
}

#[test]
fn a_set_printed_as_toml_is_the_same_set() {
    let folder = tempfile::tempdir().unwrap();
    let toml = |name| run_in(folder.path(), &["check-set", name, "--toml"]).unwrap();
    std::fs::write(folder.path().join("copy.toml"), toml("meiji")).unwrap();
    assert!(toml("meiji").starts_with("format = 2\nname = { en = \"Meiji\", ja = \"明治\" }\n"));
    assert_eq!(toml("copy.toml"), toml("meiji"));
}

#[test]
fn mistakes_have_their_line_card_and_cause_however_the_file_was_saved() {
    let set =
        PLAIN_SET.replace("tea = 2, fish", "tee = 2, fish").replace("faith = 9", "faith = -9");
    let expected = r#"error: my file is not a valid card set:
  line 25: order "feast": unknown key "tee" in `pay`: did you mean `tea`?
  line 63: church card "church-9": `faith` must be a whole number from 0 to 99, not -9
"#;
    for (form, bytes) in saved_forms(&set) {
        assert_eq!(check(bytes).unwrap_err(), expected, "{form}");
    }
}

#[test]
fn a_look_alike_is_named_however_the_file_was_saved() {
    // In an English set, the look-alike is all that tells of Shift_JIS.
    let english: String = PLAIN_SET.chars().filter(char::is_ascii).collect();
    let cases = [
        (
            "faith = 9",
            "faith = ９",
            r#"line 63: card "church-9": ９ is a full-width digit: type 9"#,
        ),
        ("faith = 9", "faith　= 9", r#"line 63: card "church-9": there is a full-width space"#),
        ("\"feast\"", "“feast”", "line 25: “ is a curly quote"),
    ];
    for (from, to, expected) in cases {
        for (form, bytes) in saved_forms(&english.replace(from, to)) {
            let error = check(bytes).unwrap_err();
            assert!(error.contains(expected), "{form}: {error}");
        }
    }
}

#[test]
fn other_encodings_are_refused_rather_than_misread() {
    let ascii: String = PLAIN_SET.chars().filter(char::is_ascii).collect();
    let western = |name| encoding_rs::WINDOWS_1252.encode(&ascii.replace("Plain", name)).0.into();
    let euc_jp = |name| encoding_rs::EUC_JP.encode(&ascii.replace("Plain", name)).0.into_owned();
    let utf_32 = PLAIN_SET.chars().flat_map(|character| u32::from(character).to_le_bytes());
    let files: [Vec<u8>; 5] = [
        western("Café"),
        western("Cafés"),
        western("The ¥ set"),
        euc_jp("横浜の商人"),
        utf_32.collect(),
    ];
    for bytes in files {
        assert_eq!(
            check(bytes).unwrap_err(),
            "error: my file is not text in UTF-8, UTF-16 or Shift_JIS: save it again as UTF-8\n"
        );
    }
}

#[test]
fn a_file_of_the_wrong_kind_is_called_what_it_is() {
    let cases = [
        ("", "my file is empty"),
        ("\u{FEFF}\r\n", "my file is empty"),
        (r"{\rtf1\ansi format = 1}", "my file is rich text (RTF): save it again as plain text"),
        ("```toml\nformat = 1\n```", "my file is wrapped in a Markdown code fence"),
        (
            r#"{ "format": 1, "set": {}, "deal": {} }"#,
            "this is a game record, which `replay` reads",
        ),
    ];
    for (text, expected) in cases {
        let error = check(text).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn other_files_of_cards_are_named_with_what_to_do() {
    let paste =
        "is a spreadsheet: copy its rows, and paste them into the tables of the card editor";
    let cases = [
        ("cards.xlsx", paste),
        ("cards.xls", paste),
        ("cards.ods", paste),
        ("cards.docx", "is a document"),
        ("cards.zip", "is an archive, such as ZIP: unpack it"),
    ];
    let folder = std::path::Path::new("tests/fixtures/other-files");
    for (name, expected) in cases {
        let error = run_in(folder, &["check-set", name]).unwrap_err();
        assert!(error.starts_with(&format!("error: {name} {expected}")), "{error}");
    }
    for (form, bytes) in saved_forms("番号\t支払い\n一\t茶3") {
        assert!(check(bytes).unwrap_err().contains("is a table of rows"), "{form}");
    }
    let photo = [&b"\xFF\xD8\xFF\xE0\0\x10JFIF"[..], &vec![0; 2 << 20]].concat();
    assert!(check(photo).unwrap_err().starts_with("error: my file is a picture: type its cards"));
}

#[test]
fn a_set_may_be_one_mebibyte_and_no_more() {
    let padded = |size: usize| PLAIN_SET.to_owned() + &"#".repeat(size - PLAIN_SET.len());
    assert_eq!(check(padded(1 << 20)).unwrap(), SUMMARY);
    assert_eq!(
        check(padded((1 << 20) + 1)).unwrap_err(),
        "error: my file is too large: the limit is 1 MiB. Is it the right file?\n"
    );
}

#[test]
fn a_file_that_cannot_be_read_is_named() {
    let folder = tempfile::tempdir().unwrap();
    for path in ["missing.toml", "."] {
        let error = run_in(folder.path(), &["check-set", path]).unwrap_err();
        assert!(error.starts_with(&format!("error: cannot read {path}: ")), "{error}");
    }
}
