//! What must hold, such as `world.mechs[seat = 0].health < 2800 and count(events.kill) == 0`.

mod parser;
mod tokens;

use std::borrow::Cow;

use matchlock_core::{advice, shorten};
use serde_json::Value;

use super::kind::Kind;

/// Of the values that a path gives.
const MOST_SHOWN: usize = 8;

/// What a path may begin with.
pub type Roots = [(&'static str, Kind)];

/// The value of each root, or why it has none.
pub type Scope<'a> = dyn Fn(&str) -> Result<&'a Value, String> + 'a;

/// All of its comparisons must hold.
pub struct Claim(Vec<Comparison>);

struct Comparison {
    terms: [Term; 2],
    operator: Operator,
}

#[derive(Clone, Copy, PartialEq)]
enum Operator {
    Equal,
    Unequal,
    Less,
    AtMost,
    More,
    AtLeast,
}

struct Term {
    /// As it was written.
    text: String,
    form: Form,
}

enum Form {
    Literal(Value),
    Each(Path),
    Count(Path),
    Sum(Path),
    Min(Path),
    Max(Path),
    Distance(Path, Path),
}

struct Path {
    root: &'static str,
    steps: Vec<Step>,
}

enum Step {
    Field(String),
    /// A field that no schema has vouched for.
    Key(String),
    Index(usize),
    /// From lists to their items.
    Items,
    /// Keeps the values of which any at these steps compares so.
    Filter(Vec<Step>, Operator, Value),
}

impl Claim {
    pub fn parse(text: &str, roots: &Roots) -> Result<Self, String> {
        parser::claim(text, roots)
    }

    pub fn reads(&self, root: &str) -> bool {
        self.0.iter().flat_map(|comparison| &comparison.terms).any(|term| match &term.form {
            Form::Literal(_) => false,
            Form::Each(path) | Form::Count(path) | Form::Sum(path) | Form::Min(path) | Form::Max(path) => {
                path.root == root
            }
            Form::Distance(from, to) => from.root == root || to.root == root,
        })
    }

    /// Whether it holds, and what was found: all of it if so, and else what broke it. A comparison must hold for
    /// every value that its paths give, and they must give at least one.
    pub fn test<'a>(&'a self, scope: &Scope<'a>) -> (bool, String) {
        let mut found = Vec::new();
        for Comparison { terms: [left, right], operator } in &self.0 {
            let (lefts, rights) = match (left.values(scope), right.values(scope)) {
                (Ok(lefts), Ok(rights)) => (lefts, rights),
                (Err(cause), _) | (_, Err(cause)) => return (false, cause),
            };
            if lefts.len() > 1 && rights.len() > 1 {
                return (false, several(&format!("{} and {}", left.text, right.text)));
            }
            let mut pairs = lefts.iter().flat_map(|a| rights.iter().map(move |b| (a, b))).peekable();
            let holds = pairs.peek().is_some() && pairs.all(|(a, b)| operator.holds(a, b));
            let words = [left.describe(&lefts), right.describe(&rights)].into_iter().flatten();
            if !holds {
                return (false, words.collect::<Vec<_>>().join(", and "));
            }
            found.extend(words);
        }
        found.dedup();
        (true, found.join(", and "))
    }
}

impl Operator {
    fn holds(self, left: &Value, right: &Value) -> bool {
        let numbers = left.as_f64().zip(right.as_f64());
        let is_equal = numbers.map_or(left == right, |(a, b)| a == b);
        match self {
            Self::Equal => is_equal,
            Self::Unequal => !is_equal && !left.is_null(),
            Self::Less => numbers.is_some_and(|(a, b)| a < b),
            Self::AtMost => numbers.is_some_and(|(a, b)| a <= b),
            Self::More => numbers.is_some_and(|(a, b)| a > b),
            Self::AtLeast => numbers.is_some_and(|(a, b)| a >= b),
        }
    }
}

impl Term {
    fn values<'a>(&'a self, scope: &Scope<'a>) -> Result<Vec<Cow<'a, Value>>, String> {
        let all = |path: &Path| follow(vec![scope(path.root)?], &path.steps);
        let present = |path: &Path| Ok::<_, String>(all(path)?.into_iter().filter(|it| !it.is_null()));
        let numbers = |path: &Path| Ok::<_, String>(present(path)?.filter_map(Value::as_f64));
        let computed: Vec<f64> = match &self.form {
            Form::Literal(value) => return Ok(vec![Cow::Borrowed(value)]),
            Form::Each(path) => return Ok(all(path)?.into_iter().map(Cow::Borrowed).collect()),
            Form::Count(path) => vec![present(path)?.count() as f64],
            Form::Sum(path) => vec![numbers(path)?.fold(0.0, |sum, number| sum + number)],
            Form::Min(path) => Vec::from_iter(numbers(path)?.reduce(f64::min)),
            Form::Max(path) => Vec::from_iter(numbers(path)?.reduce(f64::max)),
            Form::Distance(from, to) => {
                let (starts, ends) = (Vec::from_iter(present(from)?), Vec::from_iter(present(to)?));
                if starts.len() > 1 && ends.len() > 1 {
                    return Err(several(&format!("the ends of {}", self.text)));
                }
                starts.into_iter().flat_map(|a| ends.iter().map(move |b| distance(a, b))).collect()
            }
        };
        Ok(computed.into_iter().map(|number| Cow::Owned(number.into())).collect())
    }

    fn describe(&self, values: &[Cow<Value>]) -> Option<String> {
        let shown: Vec<_> = values.iter().take(MOST_SHOWN).map(|value| show(value)).collect();
        match (&self.form, values.len()) {
            (Form::Literal(_), _) => None,
            (_, 0) => Some(format!("there was no {}", self.text)),
            (_, 1..=MOST_SHOWN) => Some(format!("{} was {}", self.text, shown.join(", "))),
            (_, count) => {
                Some(format!("{} was {} and {} more", self.text, shown.join(", "), count - MOST_SHOWN))
            }
        }
    }
}

fn follow<'a>(mut values: Vec<&'a Value>, steps: &[Step]) -> Result<Vec<&'a Value>, String> {
    for step in steps {
        let each = values.into_iter();
        values = match step {
            Step::Field(name) => each.map(|value| &value[name]).collect(),
            Step::Key(name) => each
                .map(|value| value.get(name).ok_or_else(|| unknown(name, value)))
                .collect::<Result<_, _>>()?,
            Step::Index(index) => each.filter_map(|value| value.get(index)).collect(),
            Step::Items => each.filter_map(Value::as_array).flatten().collect(),
            Step::Filter(steps, operator, wanted) => each
                .filter(|&value| {
                    follow(vec![value], steps)
                        .is_ok_and(|inner| inner.iter().any(|it| operator.holds(it, wanted)))
                })
                .collect(),
        };
    }
    Ok(values)
}

fn several(sides: &str) -> String {
    format!("{sides} each had several values: pick one with a filter, or use `min` or `max`")
}

fn unknown(name: &str, record: &Value) -> String {
    let known: Vec<_> = record.as_object().into_iter().flatten().map(|(name, _)| name.as_str()).collect();
    format!("there was no `{}`: {}", shorten(name), advice(name, &known))
}

fn distance(from: &Value, to: &Value) -> f64 {
    let along = |point: &Value, axis| point[axis].as_f64().unwrap_or(0.0);
    ["x", "y", "z"].into_iter().map(|axis| (along(from, axis) - along(to, axis)).powi(2)).sum::<f64>().sqrt()
}

fn show(value: &Value) -> String {
    match value {
        Value::Null => "none".to_owned(),
        Value::String(name) => name.clone(),
        Value::Number(number) if number.is_f64() => (number.as_f64().unwrap_or_default() as f32).to_string(),
        other => shorten(&other.to_string()),
    }
}
