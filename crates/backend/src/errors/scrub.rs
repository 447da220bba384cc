//! Makes a client's text fit to store: with no credential, and nothing that a terminal or a page would obey.

const HIDDEN: &str = "[hidden]";

/// The value of a name that ends so is hidden, whatever it looks like.
const SECRET_NAMES: [&str; 7] = ["token", "password", "secret", "pass", "ticket", "device_id", "deviceid"];

/// A device's id has 32 hexadecimal digits. A token or a pass has 48 letters or more, which may lack a digit.
const SHORTEST_ID: usize = 32;
const SHORTEST_TOKEN: usize = 48;

/// It is cut afterwards, since the start of a token no longer looks like one.
pub fn scrub(text: &str, longest: usize) -> String {
    let is_kept = |letter: &char| {
        let turns_text = matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        matches!(letter, '\n' | '\t') || !(letter.is_control() || turns_text)
    };
    let text: String = text.chars().filter(is_kept).collect();
    let (mut clean, mut rest) = (String::new(), text.trim());
    while let Some(start) = rest.find(is_in_word) {
        clean += &rest[..start];
        let (word, after) = split_word(&rest[start..]);
        let is_random = word.len() >= SHORTEST_ID && word.contains(|it: char| it.is_ascii_digit());
        clean += if is_random || word.len() >= SHORTEST_TOKEN { HIDDEN } else { word };
        let is_in_query = rest[..start].ends_with(['?', '&', '#']);
        rest = after;
        if let Some((between, after)) = secret_after(word, is_in_query, rest) {
            clean.extend([between, HIDDEN]);
            rest = after;
        }
    }
    clean.chars().chain(rest.chars()).take(longest).collect()
}

fn is_in_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || matches!(letter, '_' | '-')
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|letter| !is_in_word(letter)).unwrap_or(text.len()))
}

/// If `name` announces a secret, as in `Bearer X`, `"token": "X"` or `?code=X`: what is before it and what is after.
fn secret_after<'a>(name: &str, is_in_query: bool, text: &'a str) -> Option<(&'a str, &'a str)> {
    let name = name.to_ascii_lowercase();
    let (between, value) = text.split_at(text.find(|it| !" :=\"'\\".contains(it))?);
    let quote = between.chars().last().filter(|it| matches!(it, '"' | '\''));
    // A bare colon is prose, as in "no such ticket: it has expired".
    let is_assigned = between.contains('=') || (between.contains(':') && quote.is_some());
    let is_secret = (name == "bearer" && between == " ")
        || (is_in_query && between == "=")
        || (is_assigned && SECRET_NAMES.iter().any(|it| name.ends_with(it)));
    if !is_secret {
        return None;
    }
    // In a stack, a line's number follows a URL's query.
    let ends = |it: char| match quote {
        Some(quote) => it == quote || it == '\n',
        None => it.is_whitespace() || "&\"')".contains(it) || (is_in_query && it == ':'),
    };
    Some((between, &value[value.find(ends).unwrap_or(value.len())..]))
}

#[cfg(test)]
mod tests {
    use base64::Engine;
    use base64::prelude::BASE64_URL_SAFE_NO_PAD;

    use super::*;

    #[test]
    fn a_named_secret_is_hidden_and_prose_is_not() {
        for (text, clean) in [
            ("Authorization: Bearer open.sesame\r\nnext", "Authorization: Bearer [hidden]\nnext"),
            (r#"{"refreshToken": "a b", "name": "Ada"}"#, r#"{"refreshToken": "[hidden]", "name": "Ada"}"#),
            (
                "at f (http://a/view.js?code=AB-CD&x=1:3:9)",
                "at f (http://a/view.js?code=[hidden]&x=[hidden]:3:9)",
            ),
            ("PASSWORD=hunter2 \u{1b}[0m\0\u{202e}é", "PASSWORD=[hidden] [0mé"),
            ("Unexpected token: the ticket is spent", "Unexpected token: the ticket is spent"),
        ] {
            assert_eq!(scrub(text, 100), clean);
        }
    }

    #[test]
    fn no_part_of_a_token_is_left_whatever_is_around_it_and_wherever_it_is_cut() {
        let parts = ["token", "Bearer", " ", "=", ":", "\"", "'", "?", "&", "\n", "\0", "é", "a", "-", "%20"];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5_000 {
            let token = BASE64_URL_SAFE_NO_PAD.encode([(); 36].map(|()| random.u8(..)));
            let [before, after] = [(); 2]
                .map(|()| (0..random.usize(..8)).filter_map(|_| random.choice(parts)).collect::<String>());
            let longest = random.usize(..100);
            let clean = scrub(&format!("{before}{token}{after}"), longest);
            assert!(!clean.contains(&token[..8]) && !clean.contains(&token[40..]), "{clean}");
            assert!(clean.chars().count() <= longest && !clean.contains('\0'));
        }
    }
}
