//! Reading the files that people hand us, however their editor saved them.

use std::{fs::File, io::Read, path::Path, sync::Arc};

use anyhow::{anyhow, bail};
use encoding_rs::{Encoding, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE};

use crate::game::CardSet;

/// A hundred times the standard set.
const LARGEST_SET_MIB: u64 = 1;

/// The card set in a file, or without one, the standard set.
pub fn card_set(path: Option<&Path>) -> anyhow::Result<Arc<CardSet>> {
    let Some(path) = path else { return Ok(CardSet::standard()) };
    let set = CardSet::from_toml(&text(path, LARGEST_SET_MIB)?)
        .map_err(|mistakes| anyhow!("{} is not a valid card set:\n{mistakes}", path.display()))?;
    Ok(Arc::new(set))
}

/// A text file of at most `largest_mib`, with `\n` for its line ends.
pub fn text(path: &Path, largest_mib: u64) -> anyhow::Result<String> {
    let (name, largest) = (path.display(), largest_mib << 20);
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(largest + 1).read_to_end(&mut bytes))
        .map_err(|error| anyhow!("cannot read {name}: {error}"))?;
    if bytes.len() as u64 > largest {
        bail!("{name} is too large: the limit is {largest_mib} MiB. Is it the right file?");
    }
    let Some(text) = decode(&bytes) else {
        bail!("{name} is not text in UTF-8, UTF-16 or Shift_JIS: save it again as UTF-8");
    };
    // Old DOS tools end a file with Ctrl-Z, and a careless conversion doubles the byte-order mark.
    let text = text.trim_start_matches('\u{FEFF}').trim_end_matches('\u{1A}');
    if text.trim().is_empty() {
        bail!("{name} is empty");
    }
    if text.starts_with(r"{\rtf") {
        bail!("{name} is rich text (RTF): save it again as plain text");
    }
    if text.trim_start().starts_with("```") {
        bail!("{name} is wrapped in a Markdown code fence: delete the lines with ```");
    }
    Ok(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
}

fn decode(bytes: &[u8]) -> Option<String> {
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
