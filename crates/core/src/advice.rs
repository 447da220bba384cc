//! "Did you mean", for whoever edits a file.

/// Quoted text is cut to this many letters.
const LONGEST_QUOTE: usize = 60;

pub fn shorten(text: &str) -> String {
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The known name that `name` is probably a slip for.
pub fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let name = shorten(name).to_lowercase();
    let distances = known.iter().map(|&other| (strsim::osa_distance(&name, &other.to_lowercase()), other));
    distances.filter(|(distance, other)| *distance <= other.len().div_ceil(3)).min().map(|(_, other)| other)
}

/// What to say after "there is no such name".
pub fn advice(name: &str, known: &[&str]) -> String {
    match nearest(name, known) {
        Some(near) => format!("did you mean `{near}`?"),
        None if known.is_empty() => "none is expected".to_owned(),
        None => format!("expected one of `{}`", known.join("`, `")),
    }
}
