//! How strongly the computer plays, and what each level is called.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// From 1 to 10. It is written `level-N`, except that the three with names keep them, which is all
/// that release 1 reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(type = r#""easy" | "normal" | "hard" | `level-${number}`"#))]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Level(u8);

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("a level is `easy`, `normal`, `hard`, or one of `level-1` to `level-10`")]
pub(crate) struct UnknownLevel;

impl Level {
    pub const EASY: Self = Self(2);
    pub const NORMAL: Self = Self(6);
    pub const HARD: Self = Self(8);
    pub const BEST: Self = Self(10);

    pub fn new(number: u8) -> Option<Self> {
        (1..=Self::BEST.0).contains(&number).then_some(Self(number))
    }

    /// Weakest first.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..).map_while(Self::new)
    }

    pub fn number(self) -> u8 {
        self.0
    }

    pub fn name(self) -> Option<&'static str> {
        match self {
            Self::EASY => Some("easy"),
            Self::NORMAL => Some("normal"),
            Self::HARD => Some("hard"),
            _ => None,
        }
    }

    fn numbered(self) -> String {
        format!("level-{}", self.0)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name().unwrap_or(&self.numbered()))
    }
}

impl FromStr for Level {
    type Err = UnknownLevel;

    fn from_str(text: &str) -> Result<Self, UnknownLevel> {
        let is_meant = |level: &Self| level.name() == Some(text) || level.numbered() == text;
        Self::all().find(is_meant).ok_or(UnknownLevel)
    }
}

impl TryFrom<String> for Level {
    type Error = UnknownLevel;

    fn try_from(text: String) -> Result<Self, UnknownLevel> {
        text.parse()
    }
}

impl From<Level> for String {
    fn from(level: Level) -> Self {
        level.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_is_read_by_its_number_and_written_by_its_name_if_it_has_one() {
        let written = (1..=10).map(|number| {
            let level: Level = serde_json::from_value(format!("level-{number}").into()).unwrap();
            assert_eq!(level.to_string().parse(), Ok(level));
            serde_json::to_value(level).unwrap()
        });
        let names = "level-1 easy level-3 level-4 level-5 normal level-7 hard level-9 level-10";
        assert_eq!(written.collect::<Vec<_>>(), names.split(' ').collect::<Vec<_>>());
    }

    #[test]
    fn nothing_else_is_a_level() {
        for text in ["", "5", "level-", "level-0", "level-11", "level-01", "level-+1", "Hard"] {
            assert_eq!(text.parse::<Level>(), Err(UnknownLevel), "{text}");
        }
    }
}
