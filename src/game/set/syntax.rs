//! Explaining a file that is not TOML or JSON, to someone who has never heard of either.

use toml_parser::{Source, lexer::TokenKind};

use super::{
    mistake::{MOST_FOUND, Mistake, Mistakes, Problem, quoted},
    typography::{leaves_quote_open, look_alike_in_code},
};

/// The fullest valid set has about 170,000 words and signs, and 5,000 tables and lists.
const MOST_TOKENS: usize = 250_000;
const MOST_TABLES: usize = 20_000;

/// A parser takes a kilobyte for a table that is written in four bytes, so they are counted first.
/// The strings and brackets of JSON are those of TOML.
pub(super) fn check_size(text: &str) -> Result<(), Mistakes> {
    use TokenKind::{Dot, LeftCurlyBracket, LeftSquareBracket};
    let mut tables = 0;
    for (index, token) in Source::new(text).lex().enumerate() {
        tables += usize::from(matches!(token.kind(), Dot | LeftCurlyBracket | LeftSquareBracket));
        if index > MOST_TOKENS || tables > MOST_TABLES {
            return Err(only(None, "the file has far more entries than any card set".into()));
        }
    }
    Ok(())
}

/// The parser stops at its first error, but look-alikes come in crowds: all are listed at once.
pub(super) fn mistakes(text: &str, error: &toml::de::Error) -> Mistakes {
    let Some((before, at, after)) = error.span().and_then(|span| {
        Some((text.get(..span.start)?, text.get(span.clone())?, text.get(span.end..)?))
    }) else {
        return only(None, error.message().to_owned());
    };
    let failed_at = before.matches('\n').count() + 1;

    let (mut mistakes, mut section_card) = (Vec::new(), None);
    for (number, line) in (1..).zip(text.split('\n')) {
        // A card written as a `[[section]]` has its id on a line of its own.
        if line.trim_start().starts_with('[') || line.trim_start().starts_with("id") {
            section_card = id_on(line);
        }
        let cause = look_alike_in_code(line).or_else(|| {
            // After an earlier mistake the parser is lost, and what it says is no help.
            let is_first = mistakes.is_empty() && number <= failed_at;
            match is_first {
                true if leaves_quote_open(line) => Some("a closing quote is missing".to_owned()),
                true if number == failed_at => Some(reword(error.message(), before, at, after)),
                _ => None,
            }
        });
        if let Some(cause) = cause {
            let card = id_on(line).or(section_card).map(|id| format!("card {}: ", quoted(id)));
            let message = card.unwrap_or_default() + &cause;
            mistakes.push(Mistake::in_file(Problem::Syntax, Some(number), message));
        }
        if mistakes.len() >= MOST_FOUND {
            break;
        }
    }
    Mistakes(mistakes)
}

pub(super) fn json_mistake(text: &str, error: &serde_json::Error) -> Mistakes {
    // The parser may only stumble some way past a look-alike, and never says what it saw.
    let mut lines = (1..=error.line()).zip(text.lines());
    let look_alike = lines.find_map(|(number, line)| Some((number, look_alike_in_code(line)?)));
    let (line, cause) = look_alike.unwrap_or((error.line(), format!("this is not JSON: {error}")));
    only(Some(line), cause)
}

pub(super) fn record_mistake() -> Mistakes {
    only(None, "this is a game record, which `replay` reads: its card set is under `set`".into())
}

fn only(line: Option<usize>, message: String) -> Mistakes {
    Mistakes(vec![Mistake::in_file(Problem::Syntax, line, message)])
}

/// The parser's message about the text `at`, in plainer words.
fn reword(message: &str, before: &str, at: &str, after: &str) -> String {
    let is_break = |character: char| character.is_whitespace() || "=,[]{}".contains(character);
    let (start, end) = (before.rsplit(is_break).next(), after.split(is_break).next());
    let word = quoted(&[start.unwrap_or_default(), at, end.unwrap_or_default()].concat());
    let says = |beginnings: &[&str]| beginnings.iter().any(|words| message.starts_with(words));

    if says(&["string values must be quoted", "invalid boolean", "invalid float"]) {
        format!("{word} is not a number, and text must be in quotes")
    } else if says(&["invalid unquoted key"]) {
        format!("{word} is not a key: keys are English words, such as `points` or `tea`")
    } else if says(&["duplicate key"]) {
        format!("{word} is given twice")
    } else if says(&["missing comma between array"]) {
        "a comma is missing before this entry".to_owned()
    } else if says(&["extra assignment"]) {
        "a comma is missing between two keys".to_owned()
    } else if says(&["unexpected `=` in array", "unclosed array"]) {
        "a list that began on this line or earlier has no closing ]".to_owned()
    } else {
        match [at, after].concat().lines().next().unwrap_or_default().trim() {
            "" => format!("{message}, at the end of the line"),
            rest => format!("{message}, at {}", quoted(rest)),
        }
    }
}

/// The id of the card that a line seems to describe.
fn id_on(line: &str) -> Option<&str> {
    line.match_indices("id").find_map(|(offset, key)| {
        let value = line[offset + key.len()..].trim_start().strip_prefix('=')?.trim_start();
        let (id, _) = value.strip_prefix(['"', '\''])?.split_once(['"', '\''])?;
        Some(id)
    })
}
