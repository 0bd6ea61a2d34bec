//! What players type. It is kept as they wrote it, but for the space around it.

use crate::protocol::ErrorCode;

const LONGEST_NAME: usize = 24;
const LONGEST_CHAT: usize = 500;

pub fn name(text: &str) -> Result<String, ErrorCode> {
    trimmed(text, LONGEST_NAME).filter(|name| !name.contains(is_control)).ok_or(ErrorCode::BadName)
}

pub fn chat(text: &str) -> Result<String, ErrorCode> {
    trimmed(text, LONGEST_CHAT).ok_or(ErrorCode::BadChat)
}

fn trimmed(text: &str, longest: usize) -> Option<String> {
    let text = text.trim();
    let fits = text.chars().count() <= longest;
    (fits && text.contains(is_visible)).then(|| text.to_owned())
}

/// With those that break a line or turn the rest of a sentence around.
fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

fn is_visible(character: char) -> bool {
    let has_no_width = matches!(character, '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}');
    !(character.is_whitespace() || is_control(character) || has_no_width)
}
