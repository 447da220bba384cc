//! Reads a claim, and refuses one that names what the game does not have, or that no match could change.
//!
//! ```text
//! claim   term OPERATOR term, joined by `and`
//! term    literal | path | count(path) | sum(path) | min(path) | max(path) | distance(path, path)
//! path    root, then any of `.name`, `[index]` and `[name OPERATOR literal, …]`
//! ```

use std::ops::Range;

use matchlock_core::{advice, shorten};
use serde_json::Value;

use super::tokens::{Token, split};
use super::{Claim, Comparison, Form, Kind, Operator, Path, Roots, Step, Term};
use crate::server::values::Parsed;

/// In characters.
const LONGEST: usize = 500;

const FUNCTIONS: [&str; 5] = ["count", "sum", "min", "max", "distance"];

pub fn claim(text: &str, roots: &Roots) -> Parsed<Claim> {
    if text.chars().count() > LONGEST {
        return Err(format!("a claim may have {LONGEST} characters"));
    }
    let mut parser = Parser { text, roots, tokens: split(text)?, next: 0 };
    let mut comparisons = vec![parser.comparison()?];
    while parser.skip(Token::Word("and")) {
        comparisons.push(parser.comparison()?);
    }
    if parser.peek(0) == Token::End {
        Ok(Claim(comparisons))
    } else {
        Err(parser.wanted("`and`, or the end"))
    }
}

struct Parser<'a> {
    text: &'a str,
    roots: &'a Roots,
    tokens: Vec<(Token<'a>, Range<usize>)>,
    next: usize,
}

impl<'a> Parser<'a> {
    fn comparison(&mut self) -> Parsed<Comparison> {
        let ((left, kind), operator) = (self.measure()?, self.operator()?);
        let is_measure = match (self.peek(0), self.peek(1)) {
            (Token::Word(_), Token::Sign('.' | '[' | '(')) => true,
            (Token::Word(word), _) => self.roots.iter().any(|(root, _)| *root == word) && kind.is_number(),
            _ => false,
        };
        if !is_measure {
            let form = Form::Literal(self.literal(&left.text, &kind, operator)?);
            return Ok(Comparison { terms: [left, Term { text: String::new(), form }], operator });
        }
        let (right, other) = self.measure()?;
        let is_alike = is_equality(operator) && kind.present().describe() == other.present().describe();
        if !(is_alike || kind.is_number() && other.is_number()) {
            let (kind, other) = (kind.describe(), other.describe());
            return Err(format!(
                "`{}` is {kind}, and `{}` is {other}: they do not compare so",
                left.text, right.text
            ));
        }
        Ok(Comparison { terms: [left, right], operator })
    }

    /// A term that is no literal.
    fn measure(&mut self) -> Parsed<(Term, Kind)> {
        let first = self.next;
        let (form, kind) = match (self.peek(0), self.peek(1)) {
            (Token::Word(name), Token::Sign('(')) => {
                self.next += 2;
                let form = self.function(name)?;
                self.expect(')')?;
                (form, if name == "count" { Kind::Whole(0, u32::MAX.into()) } else { Kind::Number })
            }
            _ => self.path().map(|(path, kind)| (Form::Each(path), kind))?,
        };
        Ok((Term { text: self.since(first).to_owned(), form }, kind))
    }

    fn function(&mut self, name: &str) -> Parsed<Form> {
        Ok(match name {
            "count" => {
                let varies = |path: &Path, kind: &Kind| {
                    matches!(kind, Kind::Optional(_))
                        || path.steps.iter().any(|step| matches!(step, Step::Items))
                };
                Form::Count(self.argument(name, "a list", varies)?)
            }
            "sum" => Form::Sum(self.argument(name, "numbers", |_, kind| kind.is_number())?),
            "min" => Form::Min(self.argument(name, "numbers", |_, kind| kind.is_number())?),
            "max" => Form::Max(self.argument(name, "numbers", |_, kind| kind.is_number())?),
            "distance" => {
                let from = self.argument(name, "two points", |_, kind| kind.is_point())?;
                self.expect(',')?;
                Form::Distance(from, self.argument(name, "two points", |_, kind| kind.is_point())?)
            }
            _ => {
                return Err(format!(
                    "there is no function `{}`: {}",
                    shorten(name),
                    advice(name, &FUNCTIONS)
                ));
            }
        })
    }

    fn argument(&mut self, function: &str, what: &str, fits: fn(&Path, &Kind) -> bool) -> Parsed<Path> {
        let (first, (path, kind)) = (self.next, self.path()?);
        let refusal =
            || format!("`{function}` takes {what}, and `{}` is {}", self.since(first), kind.describe());
        fits(&path, &kind).then_some(path).ok_or_else(refusal)
    }

    fn path(&mut self) -> Parsed<(Path, Kind)> {
        let names: Vec<_> = self.roots.iter().map(|(name, _)| *name).collect();
        let (first, name) = (self.next, self.word(&format!("one of `{}`", names.join("`, `")))?);
        let unknown = || format!("there is no `{}` here: {}", shorten(name), advice(name, &names));
        let (root, mut kind) = self.roots.iter().find(|(root, _)| *root == name).ok_or_else(unknown)?.clone();
        let mut steps = Vec::new();
        loop {
            let whole = self.since(first);
            kind = match self.peek(0) {
                Token::Sign('.') => {
                    self.next += 1;
                    field(whole, kind, self.word("a field's name")?, &mut steps)?
                }
                Token::Sign('[') => self.selection(whole, &kind, &mut steps)?,
                _ => break,
            };
        }
        let kind = items(kind, &mut steps);
        Ok((Path { root, steps }, kind))
    }

    /// An index or filters, in brackets.
    fn selection(&mut self, whole: &str, kind: &Kind, steps: &mut Vec<Step>) -> Parsed<Kind> {
        let Kind::List(item, length) = kind.present() else {
            return Err(format!("`{whole}` is no list, but {}", kind.describe()));
        };
        self.next += 1;
        if let Token::Number(index) = self.peek(0) {
            if index.fract() != 0.0 || index < 0.0 || length.is_some_and(|length| index >= length as f64) {
                let size = length.map(|length| format!(", and has {length}")).unwrap_or_default();
                return Err(format!("`{whole}` has no item {index}: it counts from 0{size}"));
            }
            self.next += 1;
            steps.push(Step::Index(index as usize));
        } else {
            steps.push(Step::Items);
            steps.push(self.filter(whole, item)?);
            while self.skip(Token::Sign(',')) {
                steps.push(self.filter(whole, item)?);
            }
        }
        self.expect(']').map(|()| (**item).clone())
    }

    fn filter(&mut self, list: &str, item: &Kind) -> Parsed<Step> {
        let (first, mut steps) = (self.next, Vec::new());
        let mut kind = field(list, item.clone(), self.word("an index, or a field's name")?, &mut steps)?;
        while let (whole, true) = (self.since(first), self.skip(Token::Sign('.'))) {
            kind = field(whole, kind, self.word("a field's name")?, &mut steps)?;
        }
        let (kind, whole, operator) = (items(kind, &mut steps), self.since(first), self.operator()?);
        Ok(Step::Filter(steps, operator, self.literal(whole, &kind, operator)?))
    }

    /// What `whole`, which is of this kind, can be compared with.
    fn literal(&mut self, whole: &str, kind: &Kind, operator: Operator) -> Parsed<Value> {
        let value = match (self.peek(0), kind.present()) {
            (Token::Number(number), Kind::Number) => Some(number.into()),
            (Token::Number(number), &Kind::Whole(least, most)) => {
                let can_be = number.fract() == 0.0 && (least as f64..=most as f64).contains(&number);
                (can_be || !is_equality(operator)).then(|| number.into())
            }
            (Token::Word(_), _) if !is_equality(operator) && !kind.is_number() => {
                return Err(format!("`{whole}` is no number: compare it with `==` or `!=`"));
            }
            (Token::Word(_), _) if !is_equality(operator) => return Err(self.wanted("a number")),
            (Token::Word(word), Kind::Name(names)) if names.iter().any(|name| name == word) => {
                Some(word.into())
            }
            (Token::Word("none"), _) => matches!(kind, Kind::Optional(_)).then_some(Value::Null),
            (Token::Word(word), Kind::Switch) => word.parse::<bool>().ok().map(Value::from),
            (Token::Word(_) | Token::Number(_), _) => None,
            _ => return Err(self.wanted("a value")),
        };
        self.next += 1;
        let written = shorten(self.since(self.next - 1));
        value.ok_or_else(|| format!("`{whole}` can never be `{written}`: it is {}", kind.describe()))
    }

    fn operator(&mut self) -> Parsed<Operator> {
        let Token::Operator(operator) = self.peek(0) else {
            return Err(self.wanted("one of `==`, `!=`, `<`, `<=`, `>`, `>=`"));
        };
        self.next += 1;
        Ok(operator)
    }

    fn word(&mut self, what: &str) -> Parsed<&'a str> {
        let Token::Word(word) = self.peek(0) else { return Err(self.wanted(what)) };
        self.next += 1;
        Ok(word)
    }

    fn expect(&mut self, sign: char) -> Parsed<()> {
        if self.skip(Token::Sign(sign)) { Ok(()) } else { Err(self.wanted(&format!("`{sign}`"))) }
    }

    fn skip(&mut self, token: Token<'a>) -> bool {
        let is_next = self.peek(0) == token;
        self.next += usize::from(is_next);
        is_next
    }

    fn peek(&self, ahead: usize) -> Token<'a> {
        self.tokens.get(self.next + ahead).map_or(Token::End, |(token, _)| *token)
    }

    /// The text from a token that has been read up to the last that has.
    fn since(&self, first: usize) -> &'a str {
        &self.text[self.tokens[first].1.start..self.tokens[self.next - 1].1.end]
    }

    fn wanted(&self, what: &str) -> String {
        match &self.text[self.tokens[self.next].1.start..] {
            "" => format!("it ends where it needs {what}"),
            rest => format!("it needs {what} in place of `{}`", shorten(rest)),
        }
    }
}

fn is_equality(operator: Operator) -> bool {
    matches!(operator, Operator::Equal | Operator::Unequal)
}

/// A list stands for each of its items.
fn items(mut kind: Kind, steps: &mut Vec<Step>) -> Kind {
    while let Kind::List(item, _) = kind.present() {
        steps.push(Step::Items);
        kind = (**item).clone();
    }
    kind
}

fn field(whole: &str, kind: Kind, name: &str, steps: &mut Vec<Step>) -> Parsed<Kind> {
    let kind = items(kind, steps);
    let inner = match kind.present() {
        Kind::Record(fields) => {
            let names: Vec<_> = fields.iter().map(|(name, _)| name.as_str()).collect();
            let unknown = || format!("`{whole}` has no `{}`: {}", shorten(name), advice(name, &names));
            steps.push(Step::Field(name.to_owned()));
            fields.iter().find(|(known, _)| known == name).ok_or_else(unknown)?.1.clone()
        }
        Kind::Open(inner) => {
            steps.push(Step::Key(name.to_owned()));
            (**inner).clone()
        }
        _ => return Err(format!("`{whole}` has no `{}`: it is {}", shorten(name), kind.describe())),
    };
    Ok(if matches!(kind, Kind::Optional(_)) { inner.optional() } else { inner })
}
