use std::fmt;

/// Past this many, the rest are likely to have the same few causes.
pub(super) const MOST_LISTED: usize = 30;

/// One thing that is wrong with a card set.
#[derive(Debug, PartialEq)]
pub(super) struct Mistake {
    /// Known in a TOML file, not in a record's JSON.
    pub line: Option<usize>,
    /// The card or area, or nothing for the set as a whole.
    pub place: String,
    pub cause: String,
}

/// All that is wrong with a card set. It displays as a line for each mistake.
#[derive(Debug, PartialEq)]
pub(crate) struct Mistakes(pub(super) Vec<Mistake>);

impl std::error::Error for Mistakes {}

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
        if !self.place.is_empty() {
            write!(f, "{}: ", self.place)?;
        }
        f.write_str(&self.cause)
    }
}

/// A user's word, escaped and cut short for a message.
pub(crate) fn quoted(word: &str) -> String {
    let start: String = word.chars().take(48).collect();
    let ellipsis = if start.len() < word.len() { "…" } else { "" };
    format!("{start:?}{ellipsis}")
}
