//! The keys of a US keyboard.

use matchlock_core::{advice, shorten};
use serde_json::{Value, json};

use crate::server::values::Parsed;

/// Each with its `KeyboardEvent.key` and its number in Windows.
const NAMED: [(&str, &str, u8); 13] = [
    ("Space", " ", 32),
    ("Enter", "Enter", 13),
    ("Escape", "Escape", 27),
    ("Tab", "Tab", 9),
    ("Backspace", "Backspace", 8),
    ("Delete", "Delete", 46),
    ("ArrowLeft", "ArrowLeft", 37),
    ("ArrowUp", "ArrowUp", 38),
    ("ArrowRight", "ArrowRight", 39),
    ("ArrowDown", "ArrowDown", 40),
    ("ShiftLeft", "Shift", 16),
    ("ControlLeft", "Control", 17),
    ("AltLeft", "Alt", 18),
];

pub struct Key {
    /// Its `KeyboardEvent.code`.
    pub code: String,
    key: String,
    number: u8,
}

impl Key {
    /// By its code, or by the letter or digit on it.
    pub fn parse(name: &str) -> Parsed<Self> {
        let key = |code: String, key: String, number| Self { code, key, number };
        let letters =
            (b'A'..=b'Z').map(|it| key(format!("Key{}", it as char), ((it + 32) as char).into(), it));
        let digits = (b'0'..=b'9').map(|it| key(format!("Digit{}", it as char), (it as char).into(), it));
        let functions = (1..=12).map(|it| key(format!("F{it}"), format!("F{it}"), 111 + it));
        let named = NAMED.map(|(code, own, number)| key(code.to_owned(), own.to_owned(), number));
        let mut all = letters.chain(digits).chain(functions).chain(named);
        all.find(|it| it.code.eq_ignore_ascii_case(name) || it.key.eq_ignore_ascii_case(name)).ok_or_else(
            || {
                let hint = advice(name, &NAMED.map(|(code, ..)| code));
                format!("`{}` is no letter, digit or F1 to F12: {hint}", shorten(name))
            },
        )
    }

    /// For `Input.dispatchKeyEvent`.
    pub fn event(&self, is_down: bool) -> Value {
        let text = match &*self.key {
            "Enter" if is_down => "\r",
            letter if is_down && letter.len() == 1 => letter,
            _ => "",
        };
        let kind = if is_down { "keyDown" } else { "keyUp" };
        json!({ "type": kind, "code": self.code, "key": self.key, "windowsVirtualKeyCode": self.number, "text": text })
    }
}
