//! Characters that an input method or a word processor puts where a file needs plain ASCII.

/// Names the look-alike in a line that a parser has stumbled on, with the cure.
///
/// What stands between straight quotes, and a `#` comment, may hold anything and is passed over.
pub(crate) fn look_alike_in_code(line: &str) -> Option<String> {
    let mut quote = None;
    let mut in_string = None;
    let mut characters = line.chars();
    while let Some(character) = characters.next() {
        match (quote, character) {
            (None, '#') => break,
            (None, '"' | '\'') => (quote, in_string) = (Some(character), None),
            (None, _) if !character.is_ascii() => {
                if let Some(advice) = advice(character) {
                    return Some(advice);
                }
            }
            (Some('"'), '\\') => drop(characters.next()),
            (Some(open), _) if character == open => quote = None,
            (Some(_), _) if is_curly_quote(character) => in_string = Some(character),
            _ => {}
        }
    }
    // A string left open was probably meant to end at its curly quote.
    quote.and(in_string).and_then(advice)
}

/// The same for a key or a value that should be all ASCII.
pub(super) fn look_alike_in(word: &str) -> Option<String> {
    word.chars().find_map(advice)
}

fn is_curly_quote(character: char) -> bool {
    matches!(character, '“' | '”' | '‘' | '’' | '„' | '＂' | '＇')
}

fn advice(character: char) -> Option<String> {
    let narrow = || char::from_u32(u32::from(character) - 0xFEE0).unwrap_or(character);
    Some(match character {
        _ if is_curly_quote(character) => {
            format!("{character} is a curly quote: type a straight one (\")")
        }
        '\u{3000}' => "there is a full-width space: type an ordinary one".to_owned(),
        '\u{A0}' | '\u{202F}' => "there is a no-break space: type an ordinary one".to_owned(),
        '\u{200B}' | '\u{FEFF}' => {
            "there is an invisible character: type the line again".to_owned()
        }
        '０'..='９' => format!("{character} is a full-width digit: type {}", narrow()),
        '！'..='～' => format!("{character} is a full-width character: type {}", narrow()),
        '、' => "、 is a full-width comma: type ,".to_owned(),
        '‐'..='―' | '−' => format!("{character} is a typographic dash: type -"),
        _ => return None,
    })
}
