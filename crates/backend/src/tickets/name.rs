//! The name that a player asks for.

use matchlock_protocol::ticket::MAX_NAME_BYTES;

/// So many always fit in a ticket.
const MAX_CHARACTERS: usize = MAX_NAME_BYTES / 4;

/// The name with single spaces between its words, or `None` if it is blank.
pub fn tidy(name: &str) -> Result<Option<String>, String> {
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    if name.chars().count() > MAX_CHARACTERS {
        return Err(format!("a name may have at most {MAX_CHARACTERS} characters"));
    }
    if let Some(letter) = name.chars().find(|&letter| letter.is_control() || turns_text(letter)) {
        return Err(format!("a name may not hold the control character U+{:04X}", u32::from(letter)));
    }
    Ok(Some(name).filter(|name| !name.is_empty()))
}

/// These reverse whatever follows the name on its line.
fn turns_text(letter: char) -> bool {
    matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
