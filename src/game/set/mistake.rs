use std::fmt;

/// More than this are counted, not listed.
const MOST_LISTED: usize = 30;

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
            lines.push(format!("and {} more", self.0.len() - MOST_LISTED));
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
