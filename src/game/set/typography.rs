//! Characters that an input method or a word processor puts where a file needs plain ASCII.

use super::mistake::{Cause, Slip};

/// Names the look-alike in a line of TOML or JSON, with the cure.
///
/// What stands between straight quotes, and a `#` comment, may hold anything and is passed over.
pub(crate) fn look_alike_in_code(line: &str) -> Option<String> {
    slip_in_code(line).map(|(_, advice)| advice)
}

pub(super) fn slip_in_code(line: &str) -> Option<Slip> {
    let Line { code, open_string } = Line::of(line);
    // A string left open was probably meant to end at its curly quote.
    let curly_quote = || open_string?.chars().find(|&character| is_curly_quote(character));
    code.chars().find_map(slip).or_else(|| slip(curly_quote()?))
}

/// The same for a key or a value that should be all ASCII.
pub(crate) fn look_alike_in(word: &str) -> Option<String> {
    word.chars().find_map(slip).map(|(_, advice)| advice)
}

pub(super) fn leaves_quote_open(line: &str) -> bool {
    Line::of(line).open_string.is_some()
}

struct Line<'a> {
    /// The line without its strings and its comment.
    code: String,
    /// A string that runs to the end of the line.
    open_string: Option<&'a str>,
}

impl<'a> Line<'a> {
    fn of(line: &'a str) -> Self {
        let (mut code, mut opened) = (String::new(), None);
        let mut characters = line.char_indices();
        while let Some((offset, character)) = characters.next() {
            match (opened, character) {
                (None, '#') => break,
                (None, '"' | '\'') => opened = Some((offset, character)),
                (None, _) => code.push(character),
                (Some((_, '"')), '\\') => drop(characters.next()),
                (Some((_, quote)), _) if character == quote => opened = None,
                (Some(_), _) => {}
            }
        }
        Self { code, open_string: opened.map(|(offset, _)| &line[offset..]) }
    }
}

fn is_curly_quote(character: char) -> bool {
    matches!(character, '“' | '”' | '‘' | '’' | '„' | '＂' | '＇')
}

fn slip(found: char) -> Option<Slip> {
    let narrow = || char::from_u32(u32::from(found) - 0xFEE0).unwrap_or(found);
    let look_alike = |meant, what: &str| {
        (Cause::LookAlike { found, meant }, format!("{found} is {what}: type {meant}"))
    };
    let quote = |advice: &str| {
        (Cause::LookAlike { found, meant: '"' }, format!("{found} is {advice} (\")"))
    };
    let space =
        |kind: &str| (Cause::OddSpace, format!("there is a {kind} space: type an ordinary one"));
    Some(match found {
        _ if is_curly_quote(found) => quote("a curly quote: type a straight one"),
        '\u{3000}' => space("full-width"),
        '\u{A0}' | '\u{202F}' => space("no-break"),
        '\u{200B}' | '\u{FEFF}' => (
            Cause::InvisibleCharacter,
            "there is an invisible character: type the line again".into(),
        ),
        '０'..='９' => look_alike(narrow(), "a full-width digit"),
        '！'..='～' => look_alike(narrow(), "a full-width character"),
        '、' => look_alike(',', "a full-width comma"),
        '「' | '」' => quote("a Japanese bracket: type a straight quote"),
        '‐'..='―' | '−' => look_alike('-', "a typographic dash"),
        _ => return None,
    })
}
