//! The other kinds of file in which people keep cards. They are not read, only named.

use file_format::{FileFormat, Kind};

use super::{
    encoding::{Unreadable, decode},
    mistake::{Cause, Mistake, Mistakes, Problem},
};

/// How much of a text is looked at.
const SAMPLE_BYTES: usize = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FileKind {
    Spreadsheet,
    Rows,
    Document,
    Picture,
    Archive,
    Other,
}

impl FileKind {
    /// For a file that could not be read, or its beginning. Nothing, if it may be meant as a set.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let text = match decode(bytes) {
            Ok(text) => text,
            Err(Unreadable::Encoding) => String::from_utf8_lossy(bytes).into_owned(),
            // These have advice of their own.
            Err(_) => return None,
        };
        let format = FileFormat::from_bytes(bytes);
        match format.kind() {
            _ if matches!(format, FileFormat::Zip | FileFormat::CompoundFileBinary) => {
                Some(Self::of_container(bytes))
            }
            Kind::Spreadsheet => Some(Self::Spreadsheet),
            Kind::Archive | Kind::Compressed => Some(Self::Archive),
            Kind::Document | Kind::Presentation | Kind::Ebook => Some(Self::Document),
            Kind::Image => Some(Self::Picture),
            Kind::Database | Kind::Video => Some(Self::Other),
            _ => Self::of_text(&text[..text.floor_char_boundary(SAMPLE_BYTES)]),
        }
    }

    /// Office files are ZIP files or Microsoft's older container, and differ in the names inside.
    fn of_container(bytes: &[u8]) -> Self {
        let has = |names: &[&str]| {
            names.iter().any(|name| bytes.windows(name.len()).any(|it| it == name.as_bytes()))
        };
        if has(&["word/doc", "ppt/slide", "opendocument.text", "W\0o\0r\0d\0D\0o\0c"]) {
            Self::Document
        } else if has(&["xl/work", "opendocument.spreadsheet", "Index/Document.iwa"])
            || !bytes.starts_with(b"PK")
        {
            Self::Spreadsheet
        } else {
            Self::Archive
        }
    }

    fn of_text(text: &str) -> Option<Self> {
        let lines = text.trim_start_matches('\u{FEFF}').lines().map(str::trim);
        let lines: Vec<_> =
            lines.filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
        let first = lines.first()?;
        let rows = lines.iter().filter(|line| line.contains(['\t', ',', ';', '|'])).count();
        if first.starts_with('<') {
            Some(Self::Document)
        } else if first.starts_with('{') || text.contains('\0') || lines.iter().any(sets_a_key) {
            None
        } else if 2 * rows >= lines.len() && !lines.iter().any(|line| line.starts_with("format:")) {
            Some(Self::Rows)
        } else {
            (!first.contains('\u{FFFD}') || lines.len() > 1).then_some(Self::Other)
        }
    }

    /// What follows the file's name in a message: what it is, and what to do.
    pub fn advice(self) -> &'static str {
        match self {
            Self::Spreadsheet => {
                "is a spreadsheet: copy its rows, and paste them into the tables of the card editor \
                 (/editor)"
            }
            Self::Rows => {
                "is a table of rows, such as CSV or TSV: open it in a spreadsheet, copy the rows, \
                 and paste them into the tables of the card editor (/editor)"
            }
            Self::Document => {
                "is a document, such as Word, PDF or a web page: copy its tables' rows and paste \
                 them into the card editor (/editor), or type the cards in there"
            }
            Self::Picture => "is a picture: type its cards into the card editor (/editor)",
            Self::Archive => {
                "is an archive, such as ZIP: unpack it, and use the .toml or .json file inside"
            }
            Self::Other => {
                "is neither TOML nor JSON: type or paste the cards into the card editor (/editor), \
                 which saves such a file"
            }
        }
    }

    pub(super) fn mistake(self, problem: Problem) -> Mistakes {
        let cause = match self {
            Self::Spreadsheet => Cause::Spreadsheet,
            Self::Rows => Cause::Rows,
            Self::Document => Cause::Document,
            Self::Picture => Cause::Picture,
            Self::Archive => Cause::Archive,
            Self::Other => Cause::OtherFile,
        };
        Mistake::in_file(problem, Some(cause), None, format!("the file {}", self.advice())).into()
    }
}

/// Whether a line begins as TOML does, in either width. Excel begins some CSV with `sep=;`.
fn sets_a_key(line: &&str) -> bool {
    let is_in_key = |it: char| it.is_alphanumeric() || "_-.\"".contains(it);
    let key = line.split_once(['=', '＝']).map_or("", |(key, _)| key.trim_end());
    !key.is_empty() && key != "sep" && key.chars().all(is_in_key)
}
