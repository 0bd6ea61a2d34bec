use std::fmt;

use serde::{Serialize, Serializer};

/// How many are displayed. Past this many, the rest are likely to have the same few causes.
pub(super) const MOST_LISTED: usize = 30;
/// How many are looked for: an editor marks each at its field, and can show more.
pub(super) const MOST_FOUND: usize = 500;

/// One thing that is wrong with a card set.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Mistake {
    #[serde(flatten)]
    pub(super) problem: Problem,
    /// For `not_text` and `syntax`.
    #[serde(flatten)]
    #[cfg_attr(test, ts(skip))]
    pub(super) cause: Option<Cause>,
    /// Such as `orders[11].pay.tea`, or empty for the file as a whole.
    pub(super) path: String,
    /// Known in TOML, and for a slip in the syntax of JSON.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub(super) line: Option<usize>,
    /// In English: the card or area, and the cause.
    pub(super) message: String,
}

/// The kind of a mistake, with what it takes to put it into words in any language.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "code", rename_all = "snake_case")]
pub(super) enum Problem {
    NotText,
    Empty,
    Syntax,
    NewerFormat {
        most: u32,
    },
    #[serde(rename = "needs_format_2")]
    NeedsFormat2,
    Missing,
    UnknownKey {
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        meant: Option<&'static str>,
    },
    MisplacedKey,
    BadNumber {
        least: u32,
        most: u32,
    },
    BadText {
        most: usize,
    },
    BadChoice {
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        meant: Option<&'static str>,
    },
    NotAList,
    NotATable,
    NotABoolean,
    WrongCount {
        least: usize,
        most: usize,
        count: usize,
    },
    DuplicateId,
    ListedTwice,
    SecondStation,
    ClashingEffects,
    AgentsNeedTaken,
}

/// Why a file is not text, or not TOML or JSON. It refines those two codes, which stay as programs
/// know them.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "cause", rename_all = "snake_case")]
pub(crate) enum Cause {
    Spreadsheet,
    Rows,
    Document,
    Picture,
    Archive,
    OtherFile,
    GameRecord,
    Encoding,
    RichText,
    CodeFence,
    TooManyEntries,

    LookAlike {
        found: char,
        meant: char,
    },
    OddSpace,
    InvisibleCharacter,
    OpenQuote,
    UnquotedText {
        found: String,
    },
    BadKey {
        found: String,
    },
    DuplicateKey {
        found: String,
    },
    MissingComma,
    ExtraComma,
    MissingEquals,
    MissingColon,
    MissingValue,
    UnclosedList,
    UnclosedTable,
    CutShort,
    Unexpected {
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        found: Option<String>,
    },
}

/// A cause, and the same in English.
pub(super) type Slip = (Cause, String);

impl Mistake {
    /// One that is in the file rather than at a key.
    pub(super) fn in_file(
        problem: Problem,
        cause: Option<Cause>,
        line: Option<usize>,
        message: String,
    ) -> Self {
        Self { problem, cause, path: String::new(), line, message }
    }
}

/// All that is wrong with a card set. It displays as a line for each, and serializes as a list.
#[derive(Debug, Default, PartialEq)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Mistakes(pub(super) Vec<Mistake>);

impl Mistakes {
    /// If the file has no text to read, what a message says after its name.
    pub fn why_not_text(&self) -> Option<&str> {
        let first = self.0.first()?;
        let is_not_text = matches!(first.problem, Problem::NotText | Problem::Empty);
        first.message.strip_prefix("the file ").filter(|_| is_not_text)
    }
}

impl std::error::Error for Mistakes {}

impl From<Mistake> for Mistakes {
    fn from(mistake: Mistake) -> Self {
        Self(vec![mistake])
    }
}

impl Serialize for Mistakes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().take(MOST_FOUND))
    }
}

impl fmt::Display for Mistakes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines: Vec<_> = self.0.iter().take(MOST_LISTED).map(Mistake::to_string).collect();
        if self.0.len() > MOST_LISTED {
            lines.push("and more: mend these first".to_owned());
        }
        write!(f, "  {}", lines.join("\n  "))
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.message)
    }
}

/// A user's word, escaped and cut short for a message.
pub(crate) fn quoted(word: &str) -> String {
    let start = shortened(word);
    let ellipsis = if start.len() < word.len() { "…" } else { "" };
    format!("{start:?}{ellipsis}")
}

pub(super) fn shortened(word: &str) -> String {
    word.chars().take(48).collect()
}
