//! Names and ids that a request brings, and the words of a refusal.

use std::time::Duration;

use matchlock_protocol::admission::{MatchId, PlayerId};
use matchlock_protocol::ticket::MAX_NAME_BYTES;

use crate::problem::{Problem, Result};

/// So many always fit in a ticket.
pub const LONGEST_NAME: usize = MAX_NAME_BYTES / 4;

/// Completes a sentence about what is not [an id](is_id).
pub const ID_RULE: &str = "must be 1 to 32 lower-case letters, digits, `-` and `_`";

pub fn is_id(text: &str) -> bool {
    let is_plain = |it: u8| it.is_ascii_lowercase() || it.is_ascii_digit() || b"-_".contains(&it);
    (1..=32).contains(&text.len()) && text.bytes().all(is_plain)
}

/// One line with single spaces between its words, or `None` if it is blank. `what` is as in "a name".
pub fn tidy(what: &str, text: Option<&str>, longest: usize) -> Result<Option<String>> {
    let text = text.unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ");
    if text.chars().count() > longest {
        return Err(Problem::invalid(format!("{what} may have at most {longest} characters")));
    }
    if let Some(letter) = text.chars().find(|&letter| letter.is_control() || turns_text(letter)) {
        let code = u32::from(letter);
        return Err(Problem::invalid(format!("{what} may not hold the control character U+{code:04X}")));
    }
    Ok(Some(text).filter(|text| !text.chars().all(is_invisible)))
}

pub fn required(what: &str, text: &str, longest: usize) -> Result<String> {
    tidy(what, Some(text), longest)?.ok_or_else(|| Problem::invalid(format!("{what} may not be blank")))
}

/// These reverse whatever follows on their line.
fn turns_text(letter: char) -> bool {
    matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn is_invisible(letter: char) -> bool {
    matches!(
        letter,
        ' ' | '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{180b}'..='\u{180f}'
            | '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{206f}' | '\u{2800}' | '\u{3164}'
            | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{ffa0}' | '\u{e0000}'..='\u{e0fff}'
    )
}

/// The thing of this name in any letter case, or without a name the first. `kind` is as in "queue".
pub fn choose<'a, T>(
    kind: &str,
    name: Option<&str>,
    things: &'a [T],
    name_of: fn(&T) -> &str,
) -> Result<&'a T> {
    let found =
        things.iter().find(|thing| name.is_none_or(|name| name_of(thing).eq_ignore_ascii_case(name.trim())));
    found.ok_or_else(|| {
        let known: Vec<_> = things.iter().map(name_of).collect();
        let advice = matchlock_core::advice(&excerpt(name.unwrap_or_default()), &known);
        Problem::missing(format!("there is no {kind} `{}`: {advice}", excerpt(name.unwrap_or_default())))
    })
}

/// As much as a refusal quotes.
pub fn excerpt(text: &str) -> String {
    text.chars().take(40).flat_map(char::escape_debug).collect()
}

pub fn player_id(text: &str) -> Result<PlayerId> {
    let id = u64::from_str_radix(text, 16).ok().map(PlayerId);
    id.ok_or_else(|| Problem::missing("there is no such player: an id is 16 hexadecimal digits"))
}

pub fn match_id(text: &str) -> Result<MatchId> {
    text.parse().map(MatchId).map_err(|_| Problem::missing("there is no such match: an id is a number"))
}

/// Rounded up, in the largest unit of which it has over two.
pub fn span(time: Duration) -> String {
    let seconds = time.as_millis().div_ceil(1000);
    let mut units = [(86_400, "days"), (3_600, "hours"), (60, "minutes")].into_iter();
    let (length, unit) = units.find(|&(length, _)| seconds > 2 * length).unwrap_or((1, "s"));
    format!("{} {unit}", seconds.div_ceil(length))
}
