//! Language tags, such as `pt-BR`.

/// The language of source texts.
pub const ENGLISH: &str = "en";

/// A language with an optional script and region, spelled as BCP 47 does.
pub fn parse(name: &str) -> Option<String> {
    let name = name.to_ascii_lowercase();
    let mut parts = name.split(['-', '_']).peekable();
    let mut tag = parts.next().filter(|part| is_letters(part, 2) || is_letters(part, 3))?.to_owned();
    if let Some(script) = parts.next_if(|part| is_letters(part, 4)) {
        tag = format!("{tag}-{}{}", script[..1].to_uppercase(), &script[1..]);
    }
    let is_area = |part: &str| part.len() == 3 && part.bytes().all(|byte| byte.is_ascii_digit());
    if let Some(region) = parts.next_if(|part| is_letters(part, 2) || is_area(part)) {
        tag = format!("{tag}-{}", region.to_uppercase());
    }
    parts.next().is_none().then_some(tag)
}

fn is_letters(part: &str, count: usize) -> bool {
    part.len() == count && part.bytes().all(|byte| byte.is_ascii_lowercase())
}

/// Whether `tag` is `other`, or a region or script of it.
pub fn is_within(tag: &str, other: &str) -> bool {
    tag.strip_prefix(other).is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
}
