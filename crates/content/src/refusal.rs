//! Serde's errors, in words for whoever edits the file.

use std::fmt::{self, Display};

use matchlock_core::{advice, shorten};
use serde::de::{self, Expected, Unexpected};

use crate::Fault;

#[derive(Debug)]
pub enum Refusal {
    /// What is wrong, to follow the name of the value once a reader has added that.
    Unplaced(String),
    MissingKey(&'static str),
    Placed(Fault),
}

impl de::Error for Refusal {
    fn custom<T: Display>(cause: T) -> Self {
        Self::Unplaced(format!("is refused: {cause}"))
    }

    fn invalid_type(found: Unexpected, expected: &dyn Expected) -> Self {
        Self::invalid_value(found, expected)
    }

    fn invalid_value(found: Unexpected, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Bool(value) => value.to_string(),
            Unexpected::Signed(value) => value.to_string(),
            Unexpected::Unsigned(value) => value.to_string(),
            Unexpected::Float(value) => format!("{value:?}"),
            Unexpected::Str(text) if text.parse().is_ok_and(f64::is_finite) => {
                format!("{} in quotes", shorten(text))
            }
            Unexpected::Str(text) => format!("the text \"{}\"", shorten(text)),
            Unexpected::Seq => "a list".to_owned(),
            Unexpected::Map => "a table".to_owned(),
            other => other.to_string(),
        };
        Self::Unplaced(format!("is {found}, but must be {}", plainly(&expected.to_string())))
    }

    fn unknown_variant(name: &str, known: &'static [&'static str]) -> Self {
        Self::Unplaced(format!("cannot be `{}`: {}", shorten(name), advice(name, known)))
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        Self::Unplaced(format!("has the unknown key `{}`: {}", shorten(key), advice(key, known)))
    }

    fn missing_field(key: &'static str) -> Self {
        Self::MissingKey(key)
    }
}

impl Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unplaced(cause) => cause.fmt(formatter),
            Self::MissingKey(key) => write!(formatter, "lacks the key `{key}`"),
            Self::Placed(fault) => fault.fmt(formatter),
        }
    }
}

impl std::error::Error for Refusal {}

/// Says what one of Rust's types holds.
fn plainly(expected: &str) -> String {
    let whole = |min: i64, max: u64| format!("a whole number from {min} to {max}");
    match expected {
        "u8" => whole(0, u8::MAX.into()),
        "u16" => whole(0, u16::MAX.into()),
        "u32" => whole(0, u32::MAX.into()),
        "i8" => whole(i8::MIN.into(), i8::MAX as u64),
        "i16" => whole(i16::MIN.into(), i16::MAX as u64),
        "i32" => whole(i32::MIN.into(), i32::MAX as u64),
        "u64" | "usize" => "a whole number from 0 up".to_owned(),
        "i64" | "isize" => "a whole number".to_owned(),
        "f32" | "f64" => "a number".to_owned(),
        "a boolean" => "true or false".to_owned(),
        "a string" => "text in quotes".to_owned(),
        "a sequence" => "a list".to_owned(),
        "a map" => "a table".to_owned(),
        other => other.to_owned(),
    }
}
