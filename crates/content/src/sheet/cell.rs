//! What one cell says.

use matchlock_core::shorten;

use super::number::{self, Convention, Number, Readings};
use crate::refusal::Refusal;

/// As Excel saves them in German, French, Spanish, Italian, Portuguese, Dutch, Polish and Russian.
const TRUE: [&str; 8] = ["WAHR", "VRAI", "VERDADERO", "VERO", "VERDADEIRO", "WAAR", "PRAWDA", "ИСТИНА"];
const FALSE: [&str; 6] = ["FALSCH", "FAUX", "FALSO", "ONWAAR", "FAŁSZ", "ЛОЖЬ"];

#[derive(Clone)]
pub struct Cell {
    pub text: String,
    pub meaning: Meaning,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    Text,
    Whole(i64),
    Float(f64),
    Boolean(bool),
    /// `1,234`, where the sheet does not tell what the comma is.
    Ambiguous,
    /// `1.23457E+11`.
    Rounded,
    /// `#REF!`.
    Error,
}

impl Cell {
    /// It is `None` if the cell is empty.
    pub fn read(text: &str, convention: Convention) -> Option<Self> {
        let quoted = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        if let Some(text) = quoted.filter(|text| !is_plain_text(text)) {
            return Some(Self { text: text.to_owned(), meaning: Meaning::Text });
        }
        let readings = Readings::of(text);
        let meaning = match convention.settle(text, readings) {
            _ if text.is_empty() => return None,
            Some(_) if number::is_rounded(text) => Meaning::Rounded,
            Some(Number::Whole(number)) => Meaning::Whole(number),
            Some(Number::Float(number)) => Meaning::Float(number),
            None if readings.is_number() => Meaning::Ambiguous,
            None if is_error(text) => Meaning::Error,
            None => boolean(text).map_or(Meaning::Text, Meaning::Boolean),
        };
        Some(Self { text: text.to_owned(), meaning })
    }

    pub fn number(&self) -> Option<f64> {
        match self.meaning {
            Meaning::Whole(number) => Some(number as f64),
            Meaning::Float(number) => Some(number),
            _ => None,
        }
    }

    /// The one way to write it.
    pub fn tidy(&self) -> String {
        match self.meaning {
            Meaning::Whole(number) => Number::Whole(number).tidy(),
            Meaning::Float(number) => Number::Float(number).tidy(),
            Meaning::Boolean(value) => value.to_string(),
            _ if is_plain_text(&self.text) => self.text.clone(),
            _ => format!("\"{}\"", self.text),
        }
    }

    /// Text such as `1.10` or `TRUE` is refused, since it would not survive being saved as a number or a boolean is.
    pub fn as_text(&self) -> Result<&str, Refusal> {
        let is_value = matches!(self.meaning, Meaning::Whole(_) | Meaning::Float(_) | Meaning::Boolean(_));
        if is_value && self.tidy() != self.text {
            let (text, tidy) = (shorten(&self.text), shorten(&self.tidy()));
            return Err(Refusal::Unplaced(format!(
                "must be text, but {text} reads as {tidy}: type it with quotes, as \"{text}\""
            )));
        }
        Ok(&self.text)
    }

    /// What keeps it from being taken for anything but text.
    pub fn doubt(&self) -> Option<Refusal> {
        let text = shorten(&self.text);
        let cause = match self.meaning {
            Meaning::Ambiguous => format!(
                "is {text}, where the mark may set off thousands or decimals: write {} or {text}0",
                text.replace(['.', ','], "")
            ),
            Meaning::Rounded => format!("is {text}, which the spreadsheet has rounded: show all its digits"),
            Meaning::Text if is_date(&self.text) => format!(
                "is {text}, which looks like a date: format the column as numbers, and type the value again"
            ),
            _ => return None,
        };
        Some(Refusal::Unplaced(cause))
    }
}

pub fn is_plain_text(text: &str) -> bool {
    !(text.is_empty() || is_error(text) || boolean(text).is_some() || Readings::of(text).is_number())
}

/// In any language: `#REF!`, `#NAME?`, `#ЗНАЧ!`, or the `####` of a narrow column.
pub fn is_error(text: &str) -> bool {
    let Some(name) = text.strip_prefix('#') else {
        return text.strip_prefix("Err:").is_some_and(|code| code.parse::<u16>().is_ok());
    };
    let is_shouted = name.ends_with(['!', '?']) && !name.contains(|it: char| it.is_lowercase() || it == ' ');
    let is_too_narrow = name.len() > 1 && name.bytes().all(|byte| byte == b'#');
    is_shouted || is_too_narrow || ["N/A", "NV", "N/D", "N/B", "Н/Д"].contains(&name)
}

fn boolean(text: &str) -> Option<bool> {
    let is = |english: &str, others: &[&str]| text.eq_ignore_ascii_case(english) || others.contains(&text);
    is("true", &TRUE).then_some(true).or(is("false", &FALSE).then_some(false))
}

/// What a spreadsheet makes of `1.5` or `1/2` where that is no number: `01.Mai`, `2-Jan`, `01.05.2026`, `2026-05-01`.
fn is_date(text: &str) -> bool {
    const MONTHS: [&str; 16] = [
        "jan", "feb", "mar", "mrz", "apr", "may", "mai", "jun", "jul", "aug", "sep", "oct", "okt", "nov",
        "dec", "dez",
    ];
    let has_digits = |part: &str, lengths: &[usize]| {
        lengths.contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit())
    };
    let is_short = |part: &str| has_digits(part, &[1, 2]);
    let is_month = |part: &str| MONTHS.iter().any(|month| month.eq_ignore_ascii_case(part));
    match text.split(['.', '-', '/', ' ']).filter(|part| !part.is_empty()).collect::<Vec<_>>()[..] {
        [first, second] => is_short(first) && is_month(second) || is_month(first) && is_short(second),
        [first, month, last] if is_short(month) || is_month(month) => {
            has_digits(first, &[4]) && is_short(last) || is_short(first) && has_digits(last, &[4])
        }
        _ => false,
    }
}
