//! The words and signs of a claim.

use std::ops::Range;

use matchlock_core::shorten;

use super::Operator;

const OPERATORS: [(&str, Operator); 7] = [
    ("==", Operator::Equal),
    ("!=", Operator::Unequal),
    ("<=", Operator::AtMost),
    (">=", Operator::AtLeast),
    ("=", Operator::Equal),
    ("<", Operator::Less),
    (">", Operator::More),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Token<'a> {
    /// Bare, or in quotes.
    Word(&'a str),
    Number(f64),
    Operator(Operator),
    Sign(char),
    End,
}

/// Each with its place in the text. The last is the end.
pub fn split(text: &str) -> Result<Vec<(Token<'_>, Range<usize>)>, String> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let run = |is_inside: fn(char) -> bool| rest.find(|letter| !is_inside(letter)).unwrap_or(rest.len());
        let follows_dot = matches!(tokens.last(), Some((Token::Sign('.'), _)));
        let (token, length) = match first {
            _ if let Some((sign, operator)) = OPERATORS.iter().find(|(sign, _)| rest.starts_with(sign)) => {
                (Token::Operator(*operator), sign.len())
            }
            '.' | ',' | '[' | ']' | '(' | ')' => (Token::Sign(first), 1),
            '"' | '\'' => {
                let (word, _) = rest[1..].split_once(first).ok_or("a quote is never closed")?;
                (Token::Word(word), word.len() + 2)
            }
            '-' | '0'..='9' if !follows_dot => {
                let digits = &rest[..run(|it| it.is_ascii_alphanumeric() || "-.".contains(it))];
                let number = digits.parse().ok().filter(|number: &f64| number.is_finite());
                let number = number.ok_or_else(|| format!("`{}` is no number", shorten(digits)))?;
                (Token::Number(number), digits.len())
            }
            _ => match run(|letter| letter.is_alphanumeric() || letter == '_') {
                0 => return Err(format!("`{}` has no meaning here", first.escape_debug())),
                length => (Token::Word(&rest[..length]), length),
            },
        };
        let start = text.len() - rest.len();
        tokens.push((token, start..start + length));
        rest = rest[length..].trim_start();
    }
    tokens.push((Token::End, text.len()..text.len()));
    Ok(tokens)
}
