//! Makes a client's text fit to store: with no credential, and nothing that a terminal or a page would obey.

const HIDDEN: &str = "[hidden]";

const QUOTES: &str = "\"'`";

/// The value of a name that ends so is hidden, whatever it looks like. Without quotes, it is one word.
const WORD_NAMES: [&str; 7] = ["token", "pass", "ticket", "deviceid", "apikey", "accesskey", "privatekey"];

/// Likewise, but it may have spaces, and so is the rest of the line.
const PHRASE_NAMES: [&str; 8] =
    ["password", "passwd", "pwd", "passphrase", "secret", "secretkey", "authorization", "cookie"];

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
        if (clean.ends_with("://") || clean.ends_with("://:"))
            && let Some(after) = after_login(&rest[start..])
        {
            clean += HIDDEN;
            rest = after;
            continue;
        }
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

/// What follows `USER:PASSWORD` in a URL, given what follows its `://`.
fn after_login(url: &str) -> Option<&str> {
    let host = url.split(|it: char| it.is_whitespace() || "/\"".contains(it)).next()?;
    host.rfind('@').map(|at| &url[at..])
}

/// If `name` announces a secret, as in `Bearer X`, `token: X` or `?code=X`: what is before it and what is after.
fn secret_after<'a>(name: &str, is_in_query: bool, text: &'a str) -> Option<(&'a str, &'a str)> {
    let letters = name.to_ascii_lowercase().replace(['_', '-'], "");
    let is_among = |names: &[&str]| names.iter().any(|it| letters.ends_with(it));
    let (between, value) = split_value(text);
    // Two colons are a path, as in `token::parse`.
    let is_assigned = (between.contains([':', '=']) && !between.starts_with("::"))
        || (name.starts_with("--") && between.starts_with(' '));
    let is_secret = (letters == "bearer" && between.starts_with([' ', ':']))
        || (is_in_query && between == "=")
        || (is_assigned && (is_among(&WORD_NAMES) || is_among(&PHRASE_NAMES)));
    if !is_secret {
        return None;
    }
    let quote = between.chars().last().filter(|it| QUOTES.contains(*it));
    let is_phrase = is_among(&PHRASE_NAMES) && !is_in_query;
    let ends = |&(at, it): &(usize, char)| match quote {
        _ if it == '\n' => true,
        Some(quote) => it == quote && !value[..at].ends_with('\\'),
        None if is_phrase => false,
        // In a stack, a line's number follows a URL's query.
        None => it.is_whitespace() || "&\"')}".contains(it) || (is_in_query && it == ':'),
    };
    let end = value.char_indices().find(ends).map_or(value.len(), |(at, _)| at);
    (end > 0).then(|| (between, &value[end..]))
}

/// Parts a value from what leads up to it, such as `": "`, ` => ` or `: Some("`.
fn split_value(text: &str) -> (&str, &str) {
    let value = text.trim_start_matches(|it| " \t:=>\\".contains(it) || QUOTES.contains(it));
    let inner = ["Some(", "String(", "["].iter().find_map(|wrapper| value.strip_prefix(wrapper));
    let value = inner.and_then(|it| it.strip_prefix(|it| QUOTES.contains(it))).unwrap_or(value);
    text.split_at(text.len() - value.len())
}

#[cfg(test)]
mod tests {
    use base64::Engine;
    use base64::prelude::BASE64_URL_SAFE_NO_PAD;

    use super::*;

    #[test]
    fn a_named_secret_is_hidden_and_prose_is_not() {
        for (text, clean) in [
            ("sent Bearer open.sesame\r\nnext", "sent Bearer [hidden]\nnext"),
            ("Authorization: Basic YTpi\nnext", "Authorization: [hidden]\nnext"),
            ("login failed password: correct horse\nnext", "login failed password: [hidden]\nnext"),
            ("{token: abc123} X-Api-Key:\tabc 7", "{token: [hidden]} X-Api-Key:\t[hidden] 7"),
            (r#"Login { pwd: Some("a\"b"), age: 7 }"#, r#"Login { pwd: Some("[hidden]"), age: 7 }"#),
            ("'pass' => `a b`, --token abc --fast", "'pass' => `[hidden]`, --token [hidden] --fast"),
            ("no postgres://ada:p@ss@db/a@b", "no postgres://[hidden]@db/a@b"),
            (r#"{"refreshToken": "a b", "name": "Ada"}"#, r#"{"refreshToken": "[hidden]", "name": "Ada"}"#),
            (
                "at f (http://a/view.js?code=AB-CD&x=1:3:9)",
                "at f (http://a/view.js?code=[hidden]&x=[hidden]:3:9)",
            ),
            ("TOKEN=hunter2 \u{1b}[0m\0\u{202e}é", "TOKEN=[hidden] [0mé"),
            ("Unexpected token '<' in token::parse", "Unexpected token '<' in token::parse"),
            ("the password is wrong", "the password is wrong"),
        ] {
            assert_eq!(scrub(text, 100), clean);
        }
    }

    #[test]
    fn a_short_secret_is_hidden_however_it_is_given_to_its_name() {
        let signs = [":", ": ", " : ", ":\t", "=", " = ", " => ", "\": ", "\\\":"];
        let openings = ["", "\"", "'", "`", "\\\"", "Some(", "Some(\"", "[\""];
        for name in WORD_NAMES.iter().chain(&PHRASE_NAMES).chain(&["newPassword", "DEVICE_ID"]) {
            for (sign, opening) in signs.iter().flat_map(|sign| openings.map(|it| (sign, it))) {
                let clean = scrub(&format!("failed {name}{sign}{opening}hunter2"), 100);
                assert!(clean.ends_with(HIDDEN) && !clean.contains("hunter"), "{clean}");
            }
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
