//! Characters that an input method or a word processor puts where a file needs plain ASCII.

/// Names the look-alike in a line of TOML or JSON, with the cure.
///
/// What stands between straight quotes, and a `#` comment, may hold anything and is passed over.
pub(crate) fn look_alike_in_code(line: &str) -> Option<String> {
    let Line { code, open_string } = Line::of(line);
    // A string left open was probably meant to end at its curly quote.
    let curly_quote = || open_string?.chars().find(|&character| is_curly_quote(character));
    look_alike_in(&code).or_else(|| advice(curly_quote()?))
}

/// The same for a key or a value that should be all ASCII.
pub(crate) fn look_alike_in(word: &str) -> Option<String> {
    word.chars().find_map(advice)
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
        '「' | '」' => format!("{character} is a Japanese bracket: type a straight quote (\")"),
        '‐'..='―' | '−' => format!("{character} is a typographic dash: type -"),
        _ => return None,
    })
}
