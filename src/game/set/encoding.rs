//! The text of a file that someone hands us, however their editor saved it.

use encoding_rs::{Encoding, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE};

use super::mistake::{Cause, Mistake, Mistakes, Problem};

/// Why a file has no text to read. It displays as what follows the file's name.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum Unreadable {
    #[error("is not text in UTF-8, UTF-16 or Shift_JIS: save it again as UTF-8")]
    Encoding,
    #[error("is empty")]
    Empty,
    #[error("is rich text (RTF): save it again as plain text")]
    RichText,
    #[error("is wrapped in a Markdown code fence: delete the lines with ```")]
    Fenced,
}

impl From<Unreadable> for Mistakes {
    fn from(unreadable: Unreadable) -> Self {
        let (problem, cause) = match unreadable {
            Unreadable::Empty => (Problem::Empty, None),
            Unreadable::Encoding => (Problem::NotText, Some(Cause::Encoding)),
            Unreadable::RichText => (Problem::NotText, Some(Cause::RichText)),
            Unreadable::Fenced => (Problem::NotText, Some(Cause::CodeFence)),
        };
        Mistake::in_file(problem, cause, None, format!("the file {unreadable}")).into()
    }
}

/// A file's text, with `\n` for its line ends.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, Unreadable> {
    let text = in_its_encoding(bytes).ok_or(Unreadable::Encoding)?;
    // Old DOS tools end a file with Ctrl-Z, and a careless conversion doubles the byte-order mark.
    let text = text.trim_start_matches('\u{FEFF}').trim_end_matches('\u{1A}');
    if text.trim().is_empty() {
        Err(Unreadable::Empty)
    } else if text.starts_with(r"{\rtf") {
        Err(Unreadable::RichText)
    } else if text.trim_start().starts_with("```") {
        Err(Unreadable::Fenced)
    } else {
        Ok(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
    }
}

fn in_its_encoding(bytes: &[u8]) -> Option<String> {
    let strictly = |encoding: &'static Encoding| {
        let text = encoding.decode_without_bom_handling_and_without_replacement(bytes)?;
        (!text.contains('\0')).then(|| text.into_owned())
    };
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return strictly(encoding);
    }
    // ASCII in UTF-16 has a zero in every other byte, and which one tells the byte order.
    let zeros_from = |start| bytes.iter().skip(start).step_by(2).filter(|&&byte| byte == 0).count();
    match (zeros_from(0), zeros_from(1)) {
        (0, 0) => strictly(UTF_8).or_else(|| strictly(SHIFT_JIS).filter(|text| is_japanese(text))),
        (even, odd) => strictly(if even > odd { UTF_16BE } else { UTF_16LE }),
    }
}

/// Other encodings can pass for Shift_JIS. Western text then has each kanji stuck to a Latin letter
/// ("Cafés" becomes "Caf駸"), and its signs, like most of EUC-JP, become half-width katakana.
fn is_japanese(text: &str) -> bool {
    let is_half_width = |character: &char| ('｡'..='ﾟ').contains(character);
    let is_full_width = |character: &char| !character.is_ascii() && !is_half_width(character);
    let is_kanji = |character: &char| ('一'..'！').contains(character);
    let characters: Vec<char> = text.chars().collect();
    let is_telling = |[before, character, after]: &[char; 3]| {
        let is_stuck = before.is_ascii_alphabetic() || after.is_ascii_alphabetic();
        is_full_width(character) && !(is_kanji(character) && is_stuck)
    };
    characters.array_windows().any(is_telling)
        && text.chars().filter(is_full_width).count() > text.chars().filter(is_half_width).count()
}
