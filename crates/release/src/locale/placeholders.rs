//! Whether a translation has the placeholders of its source.

use std::collections::BTreeSet;
use std::fmt;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Placeholder {
    /// `{name}`.
    Named(String),
    /// `%s` or `%2$d`: which value it takes, from 1, and as what.
    Printf(usize, char),
}

type Set = BTreeSet<Placeholder>;

/// What the translations of one text may have, and must.
pub struct Expected {
    allowed: Set,
    required: Set,
    /// Those of the source's first form. Without the count, `%s` can take another value there.
    singular: Set,
}

impl Expected {
    pub fn plain(source: &str) -> Self {
        let set = find(source);
        Self { allowed: set.clone(), required: set.clone(), singular: set }
    }

    /// Any form may leave out the count, as Arabic's for 2 does.
    pub fn plural(sources: &[&str]) -> Self {
        let sets: Vec<_> = sources.iter().map(|source| find(source)).collect();
        let (singular, mut required) = (sets[0].clone(), sets[sets.len() - 1].clone());
        let mut allowed: Set = sets.into_iter().flatten().collect();
        if let Some(count) = count_among(&required, &singular) {
            required.remove(&count);
        }
        allowed.insert(Placeholder::Named("count".to_owned()));
        Self { allowed, required, singular }
    }

    /// What is wrong with a form, if anything is.
    pub fn mismatch(&self, form: &str) -> Option<String> {
        let found = find(form);
        let listed = |all: Vec<&Placeholder>| {
            let names: Vec<_> = all.into_iter().take(5).map(Placeholder::to_string).collect();
            (!names.is_empty()).then(|| names.join(", "))
        };
        let lacking = listed(self.required.difference(&found).collect());
        match (lacking, listed(found.difference(&self.allowed).collect())) {
            _ if found == self.singular => None,
            (Some(lacking), Some(extra)) => Some(format!("it has {extra} where its source has {lacking}")),
            (Some(lacking), None) => Some(format!("it lacks {lacking}")),
            (None, Some(extra)) => Some(format!("it has {extra}, which its source lacks")),
            (None, None) => None,
        }
    }
}

fn count_among(plural: &Set, singular: &Set) -> Option<Placeholder> {
    let first = |test: &dyn Fn(&Placeholder) -> bool| plural.iter().find(|it| test(it)).cloned();
    first(&|it| matches!(it, Placeholder::Named(name) if name == "count" || name == "n"))
        .or_else(|| first(&|it| matches!(it, Placeholder::Printf(_, 'd'))))
        .or_else(|| first(&|it| !singular.contains(it)))
        .or_else(|| first(&|it| plural.len() == 1 && matches!(it, Placeholder::Printf(..))))
}

fn find(text: &str) -> Set {
    let (mut found, mut taken, mut rest) = (Set::new(), 0, text);
    while let Some(start) = rest.find(['{', '%']) {
        let is_named = rest[start..].starts_with('{');
        rest = &rest[start + 1..];
        if is_named {
            let (name, after) = split(rest, |letter| letter.is_alphanumeric() || letter == '_');
            if !name.is_empty() && after.starts_with('}') {
                found.insert(Placeholder::Named(name.to_owned()));
            }
        } else if let Some(after) = rest.strip_prefix('%') {
            rest = after;
        } else if let Some((position, kind)) = printf(rest) {
            taken += usize::from(position.is_none());
            found.insert(Placeholder::Printf(position.unwrap_or(taken), kind));
        }
    }
    found
}

/// Reads what follows a `%`. Most flags and kinds are left out, since "50% done" and "100%ig" are only words.
fn printf(text: &str) -> Option<(Option<usize>, char)> {
    let (digits, after) = split(text, |letter| letter.is_ascii_digit());
    let (position, rest) = match after.strip_prefix('$') {
        Some(rest) => (Some(digits.parse().ok()?), rest),
        None => (None, text),
    };
    let (_, rest) = split(rest, |letter| letter.is_ascii_digit() || "+.".contains(letter));
    rest.chars().next().filter(|kind| "sdf".contains(*kind)).map(|kind| (position, kind))
}

fn split(text: &str, belongs: fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.len() - text.trim_start_matches(belongs).len())
}

impl fmt::Display for Placeholder {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Named(name) => write!(formatter, "`{{{name:.40}}}`"),
            Self::Printf(position, kind) => write!(formatter, "`%{position}${kind}`"),
        }
    }
}
