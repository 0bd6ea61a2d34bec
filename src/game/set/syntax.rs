//! Explaining a file that is not TOML or JSON, to someone who has never heard of either.

use toml_parser::{Source, lexer::TokenKind};

use super::{
    mistake::{Cause, MOST_FOUND, Mistake, Mistakes, Problem, Slip, quoted, shortened},
    typography::{leaves_quote_open, slip_in_code},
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
            let message = "the file has far more entries than any card set";
            return Err(only(None, (Cause::TooManyEntries, message.into())));
        }
    }
    Ok(())
}

/// The parser stops at its first error, but look-alikes come in crowds: all are listed at once.
pub(super) fn mistakes(text: &str, error: &toml::de::Error) -> Mistakes {
    let Some((before, at, after)) = error.span().and_then(|span| {
        Some((text.get(..span.start)?, text.get(span.clone())?, text.get(span.end..)?))
    }) else {
        return only(None, (Cause::Unexpected { found: None }, error.message().to_owned()));
    };
    let failed_at = before.matches('\n').count() + 1;

    let (mut mistakes, mut section_card) = (Vec::new(), None);
    for (number, line) in (1..).zip(text.split('\n')) {
        // A card written as a `[[section]]` has its id on a line of its own.
        if line.trim_start().starts_with('[') || line.trim_start().starts_with("id") {
            section_card = id_on(line);
        }
        let slip = slip_in_code(line).or_else(|| {
            // After an earlier mistake the parser is lost, and what it says is no help.
            let is_first = mistakes.is_empty() && number <= failed_at;
            match is_first {
                true if leaves_quote_open(line) => {
                    Some((Cause::OpenQuote, "a closing quote is missing".to_owned()))
                }
                true if number == failed_at => Some(reword(error.message(), before, at, after)),
                _ => None,
            }
        });
        if let Some((cause, advice)) = slip {
            let card = id_on(line).or(section_card).map(|id| format!("card {}: ", quoted(id)));
            let message = card.unwrap_or_default() + &advice;
            mistakes.push(Mistake::in_file(Problem::Syntax, Some(cause), Some(number), message));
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
    let look_alike = lines.find_map(|(number, line)| Some((number, slip_in_code(line)?)));
    let (line, slip) = look_alike.unwrap_or_else(|| {
        (error.line(), (json_cause(text, error), format!("this is not JSON: {error}")))
    });
    // A string that runs over its line's end is reported at the start of the next.
    let is_run_over = slip.0 == Cause::OpenQuote && error.column() == 0;
    only(Some(line.saturating_sub(is_run_over.into())), slip)
}

fn json_cause(text: &str, error: &serde_json::Error) -> Cause {
    let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
    // The column counts bytes from 1.
    let (before, rest) = line.split_at(line.floor_char_boundary(error.column().saturating_sub(1)));
    let (message, found) = (error.to_string(), shortened(&word_around(before, "", rest, ":")));
    let says = |words| message.starts_with(words);
    match rest.chars().next() {
        _ if error.is_eof() => Cause::CutShort,
        _ if says("control character") && error.column() == 0 => Cause::OpenQuote,
        _ if leaves_quote_open(line) && error.line() < text.lines().count() => Cause::OpenQuote,
        _ if says("trailing comma") => Cause::ExtraComma,
        _ if says("expected `:`") => Cause::MissingColon,
        Some('}' | ':') if says("expected `,` or `]`") => Cause::UnclosedList,
        Some(']') if says("expected `,` or `}`") => Cause::UnclosedTable,
        Some('"' | '{' | '[' | '0'..='9') if says("expected `,`") => Cause::MissingComma,
        Some('{') if says("key must") => Cause::UnclosedTable,
        Some(',' | '}') if before.trim_end().ends_with(':') => Cause::MissingValue,
        Some(',') => Cause::ExtraComma,
        Some('/' | '#') => unexpected(rest),
        _ if !found.is_empty()
            && ["key must", "expected value", "expected ident"].into_iter().any(says) =>
        {
            Cause::UnquotedText { found }
        }
        _ => unexpected(rest),
    }
}

pub(super) fn record_mistake() -> Mistakes {
    let message = "this is a game record, which `replay` reads: its card set is under `set`";
    only(None, (Cause::GameRecord, message.into()))
}

fn only(line: Option<usize>, (cause, message): Slip) -> Mistakes {
    Mistake::in_file(Problem::Syntax, Some(cause), line, message).into()
}

/// The parser's message about the text `at`, in plainer words.
fn reword(message: &str, before: &str, at: &str, after: &str) -> Slip {
    let word = word_around(before, at, after, "=");
    let (found, word) = (shortened(&word), quoted(&word));
    let says = |beginnings: &[&str]| beginnings.iter().any(|words| message.starts_with(words));

    if says(&["string values must be quoted", "invalid boolean", "invalid float"]) {
        let cause =
            if found.is_empty() { Cause::MissingValue } else { Cause::UnquotedText { found } };
        (cause, format!("{word} is not a number, and text must be in quotes"))
    } else if says(&["invalid unquoted key"]) {
        let message =
            format!("{word} is not a key: keys are English words, such as `points` or `tea`");
        (Cause::BadKey { found }, message)
    } else if says(&["duplicate key"]) {
        (Cause::DuplicateKey { found }, format!("{word} is given twice"))
    } else if says(&["missing comma between array"]) {
        (Cause::MissingComma, "a comma is missing before this entry".to_owned())
    } else if says(&["extra assignment"]) {
        (Cause::MissingComma, "a comma is missing between two keys".to_owned())
    } else if says(&["unexpected `=` in array", "unclosed array"]) {
        let message = "a list that began on this line or earlier has no closing ]";
        (Cause::UnclosedList, message.to_owned())
    } else {
        let rest = [at, after].concat();
        let rest = rest.lines().next().unwrap_or_default().trim();
        let is_blank = before.trim_end().ends_with('=');
        let causes: [(&[_], _); 6] = [
            (&["missing comma"], Cause::MissingComma),
            (&["extra comma"], if is_blank { Cause::MissingValue } else { Cause::ExtraComma }),
            (&["missing assignment", "key with no value"], Cause::MissingEquals),
            (&["missing value"], Cause::MissingValue),
            (&["unclosed inline table", "missing key for inline table"], Cause::UnclosedTable),
            (&["unclosed table"], Cause::UnclosedList),
        ];
        let known = causes.into_iter().find(|(beginnings, _)| says(beginnings));
        let place = if rest.is_empty() { "the end of the line".to_owned() } else { quoted(rest) };
        (
            known.map_or_else(|| unexpected(rest), |(_, cause)| cause),
            format!("{message}, at {place}"),
        )
    }
}

fn unexpected(rest: &str) -> Cause {
    Cause::Unexpected { found: (!rest.is_empty()).then(|| shortened(rest)) }
}

/// The whole word that `at` is part of. `assignment` is the sign between a key and its value.
fn word_around(before: &str, at: &str, after: &str, assignment: &str) -> String {
    let is_break = |it: char| it.is_whitespace() || ",[]{}".contains(it) || assignment.contains(it);
    let (start, end) = (before.rsplit(is_break).next(), after.split(is_break).next());
    [start.unwrap_or_default(), at, end.unwrap_or_default()].concat()
}

/// The id of the card that a line seems to describe.
fn id_on(line: &str) -> Option<&str> {
    line.match_indices("id").find_map(|(offset, key)| {
        let value = line[offset + key.len()..].trim_start().strip_prefix('=')?.trim_start();
        let (id, _) = value.strip_prefix(['"', '\''])?.split_once(['"', '\''])?;
        Some(id)
    })
}
