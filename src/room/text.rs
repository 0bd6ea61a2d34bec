//! What players type. It is kept as they wrote it, but for the space around it. A character is what
//! a person would count as one: a grapheme cluster.

use icu_properties::{CodePointSetData, props::DefaultIgnorableCodePoint};
use unicode_segmentation::UnicodeSegmentation;

use crate::protocol::{ErrorCode, bounds};

/// One character can be of any length, so the bytes have a bound of their own.
#[derive(Clone, Copy)]
struct Length {
    characters: usize,
    bytes: usize,
}

const NAME: Length = Length { characters: bounds::NAME_CHARACTERS, bytes: 1000 };
const CHAT: Length = Length { characters: bounds::CHAT_CHARACTERS, bytes: bounds::CHAT_BYTES };
/// With the longest name, both escaped, this fits a push message.
const EXCERPT: Length = Length { characters: 120, bytes: 400 };

pub fn name(text: &str) -> Result<String, ErrorCode> {
    trimmed(text, NAME).filter(|name| !name.contains(is_control)).ok_or(ErrorCode::BadName)
}

pub fn chat(text: &str) -> Result<String, ErrorCode> {
    trimmed(text, CHAT).ok_or(ErrorCode::BadChat)
}

/// Whether a client's made-up name for something is safe to keep and repeat.
pub fn is_identifier(text: &str, lengths: std::ops::RangeInclusive<usize>) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"_-".contains(&byte);
    lengths.contains(&text.len()) && text.bytes().all(is_plain)
}

/// The beginning of a chat message, for an alert.
pub fn excerpt(text: &str) -> String {
    let start = within(text, EXCERPT);
    if start.len() < text.len() { format!("{start}…") } else { text.to_owned() }
}

fn trimmed(text: &str, longest: Length) -> Option<String> {
    let text = text.trim();
    (within(text, longest) == text && text.contains(is_visible)).then(|| text.to_owned())
}

/// As many whole characters as fit.
fn within(text: &str, longest: Length) -> &str {
    let ends = text.grapheme_indices(true).map(|(start, character)| start + character.len());
    let end = ends.take(longest.characters).take_while(|&end| end <= longest.bytes).last();
    &text[..end.unwrap_or(0)]
}

/// With those that break a line or turn the rest of a sentence around.
fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

fn is_visible(character: char) -> bool {
    // Blanks that Unicode counts as symbols: Braille's, and music's null note head.
    let is_blank = matches!(character, '\u{2800}' | '\u{1D159}');
    let is_ignorable = CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(character);
    !(character.is_whitespace() || is_control(character) || is_blank || is_ignorable)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        protocol::{Alert, AlertKind},
        room_id::RoomId,
    };

    const FAMILY: &str = "👨‍👩‍👧‍👦";

    #[test]
    fn a_name_must_draw_something() {
        let blanks =
            ["", "\u{3164}", "\u{115F}\u{1160}", "\u{FFA0}", "\u{2800}", "\u{200B} \u{AD}"];
        for blank in blanks.into_iter().chain(["\u{FE0F}", "\u{E0041}", "\u{3000}"]) {
            assert_eq!(name(blank), Err(ErrorCode::BadName), "{blank:?}");
        }
        assert_eq!(name(" 葛\u{E0100}城 ").as_deref(), Ok("葛\u{E0100}城"));
    }

    #[test]
    fn lengths_are_what_a_person_would_count() {
        for character in [FAMILY, "🇯🇵", "か\u{3099}", "a"] {
            assert!(name(&character.repeat(24)).is_ok(), "{character}");
            assert!(name(&character.repeat(25)).is_err(), "{character}");
        }
        assert!(chat(&"🇯🇵".repeat(500)).is_ok());
        assert!(chat(&"🇯🇵".repeat(501)).is_err());
        assert!(name(&format!("a{}", "\u{301}".repeat(500))).is_err());
    }

    /// A service must take 4,096 bytes, but Firefox's takes only about 2,800 for Android.
    #[test]
    fn the_longest_alert_fits_a_push_message() {
        const ENCRYPTION: usize = 103;
        // As many characters as may be that JSON escapes, and accents for the bytes that are left.
        let longest = |escaped: &str, Length { characters, bytes }| {
            escaped.repeat(characters - 1) + "a" + &"\u{301}".repeat((bytes - characters) / 2)
        };
        let alert = Alert {
            room: RoomId::random(),
            kind: AlertKind::Chat,
            name: name(&longest("\"", NAME)).unwrap(),
            your_turn: false,
            text: Some(excerpt(&chat(&(longest("\u{1}", EXCERPT) + "more")).unwrap())),
            language: Some("a".repeat(35)),
        };
        let length = serde_json::to_vec(&alert).unwrap().len() + ENCRYPTION;
        assert!((2200..2400).contains(&length), "{length}");
    }

    #[test]
    fn an_excerpt_ends_between_characters() {
        assert_eq!(excerpt(&FAMILY.repeat(17)), FAMILY.repeat(16) + "…");
        assert_eq!(excerpt("Your move"), "Your move");
    }
}
