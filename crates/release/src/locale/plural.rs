//! A gettext file's `Plural-Forms`: an expression of C that gives the form for a count.

use serde_json::{Value, json};

const MAX_FORMS: u64 = 16;
const MAX_LENGTH: usize = 1000;
const MAX_DEPTH: usize = 32;

/// A rule is tried on each count up to this, as `msgfmt --check` does.
const TRIED: u64 = 1000;

/// From those that bind least. One that begins another comes after it.
const OPERATORS: [&[&str]; 6] =
    [&["||"], &["&&"], &["==", "!="], &["<=", ">=", "<", ">"], &["+", "-"], &["*", "/", "%"]];

#[derive(Debug, Clone)]
pub struct Rule {
    forms: usize,
    root: Node,
}

#[derive(Debug, Clone)]
enum Node {
    Count,
    Number(u32),
    Operation(&'static str, Vec<Node>),
}

/// English's, which gettext takes for a file that has none.
impl Default for Rule {
    fn default() -> Self {
        Self { forms: 2, root: Node::Operation("!=", vec![Node::Count, Node::Number(1)]) }
    }
}

impl Rule {
    /// As in `nplurals=2; plural=n != 1;`.
    pub(crate) fn parse(header: &str) -> Result<Self, String> {
        let setting = |name: &str| {
            let mut settings = header.split(';').filter_map(|setting| setting.split_once('='));
            let found = settings.find(|(key, _)| key.trim().eq_ignore_ascii_case(name));
            found.map(|(_, value)| value.trim()).ok_or("it must be like `nplurals=2; plural=n != 1;`")
        };
        let (forms, expression) = (setting("nplurals")?, setting("plural")?);
        // What `xgettext` leaves in a template.
        if (forms, expression) == ("INTEGER", "EXPRESSION") {
            return Ok(Self::default());
        }
        let forms = forms.parse().ok().filter(|forms| (1..=MAX_FORMS).contains(forms));
        let forms = forms.ok_or(format!("`nplurals` must be from 1 to {MAX_FORMS}"))?;
        let root = Parser::whole(expression)?;
        for count in 0..=TRIED {
            match root.value(count) {
                Some(form) if form < forms => {}
                Some(form) => {
                    return Err(format!("it gives form {form} for {count}, and `nplurals` is {forms}"));
                }
                None => return Err(format!("it goes below 0 or overflows for {count}")),
            }
        }
        Ok(Self { forms: forms as usize, root })
    }

    /// How many forms a text has.
    pub fn forms(&self) -> usize {
        self.forms
    }

    /// The index of the form for a count.
    pub fn form(&self, count: u64) -> usize {
        self.root.value(count).filter(|&form| form < self.forms as u64).unwrap_or(0) as usize
    }

    /// As clients get it.
    pub fn tree(&self) -> Value {
        self.root.tree()
    }
}

impl Node {
    /// `None` where C would wrap round, since JavaScript would not.
    fn value(&self, count: u64) -> Option<u64> {
        let (operator, operands) = match self {
            Self::Count => return Some(count),
            Self::Number(number) => return Some((*number).into()),
            Self::Operation(operator, operands) => (*operator, operands),
        };
        let (left, right) = (operands[0].value(count)?, || operands[1].value(count));
        Some(match operator {
            "?" => operands[if left != 0 { 1 } else { 2 }].value(count)?,
            "!" => (left == 0).into(),
            "||" => (left != 0 || right()? != 0).into(),
            "&&" => (left != 0 && right()? != 0).into(),
            "==" => (left == right()?).into(),
            "!=" => (left != right()?).into(),
            "<" => (left < right()?).into(),
            "<=" => (left <= right()?).into(),
            ">" => (left > right()?).into(),
            ">=" => (left >= right()?).into(),
            "+" => left.checked_add(right()?)?,
            "-" => left.checked_sub(right()?)?,
            "*" => left.checked_mul(right()?)?,
            "/" => left.checked_div(right()?)?,
            _ => left.checked_rem(right()?)?,
        })
    }

    fn depth(&self) -> usize {
        match self {
            Self::Operation(_, operands) => 1 + operands.iter().map(Self::depth).max().unwrap_or(0),
            _ => 0,
        }
    }

    fn tree(&self) -> Value {
        match self {
            Self::Count => json!("n"),
            Self::Number(number) => json!(number),
            Self::Operation(operator, operands) => {
                [json!(operator)].into_iter().chain(operands.iter().map(Self::tree)).collect()
            }
        }
    }
}

struct Parser<'a> {
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn whole(text: &'a str) -> Result<Node, String> {
        if text.len() > MAX_LENGTH {
            return Err(format!("it is longer than {MAX_LENGTH} characters"));
        }
        let mut parser = Self { rest: text };
        let root = parser.choice(0)?;
        if !parser.rest.trim().is_empty() {
            return Err(parser.expected("an operator"));
        }
        within_depth(root.depth()).map(|()| root)
    }

    fn choice(&mut self, depth: usize) -> Result<Node, String> {
        let condition = self.binary(0, depth)?;
        if !self.take("?") {
            return Ok(condition);
        }
        let then = self.choice(depth + 1)?;
        self.require(":")?;
        Ok(Node::Operation("?", vec![condition, then, self.choice(depth + 1)?]))
    }

    fn binary(&mut self, level: usize, depth: usize) -> Result<Node, String> {
        let Some(operators) = OPERATORS.get(level) else { return self.operand(depth) };
        let mut left = self.binary(level + 1, depth)?;
        while let Some(&operator) = operators.iter().find(|operator| self.take(operator)) {
            let right = self.binary(level + 1, depth)?;
            if matches!(operator, "/" | "%") && !matches!(right, Node::Number(1..)) {
                return Err(format!("it could divide by zero: a number above 0 must follow `{operator}`"));
            }
            left = Node::Operation(operator, vec![left, right]);
        }
        Ok(left)
    }

    fn operand(&mut self, depth: usize) -> Result<Node, String> {
        within_depth(depth)?;
        if self.take("n") {
            Ok(Node::Count)
        } else if self.take("!") {
            Ok(Node::Operation("!", vec![self.operand(depth + 1)?]))
        } else if self.take("(") {
            let inner = self.choice(depth + 1)?;
            self.require(")").map(|()| inner)
        } else {
            let after = self.rest.trim_start_matches(|letter: char| letter.is_ascii_digit());
            let digits = &self.rest[..self.rest.len() - after.len()];
            let number = digits.parse().map_err(|_| self.expected("`n` or a 32-bit number"))?;
            self.rest = after;
            Ok(Node::Number(number))
        }
    }

    fn take(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn require(&mut self, token: &str) -> Result<(), String> {
        if self.take(token) { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    fn expected(&self, what: &str) -> String {
        match self.rest.trim() {
            "" => format!("expected {what} at its end"),
            rest => format!("expected {what} before `{rest:.20}`"),
        }
    }
}

fn within_depth(depth: usize) -> Result<(), String> {
    if depth > MAX_DEPTH { Err(format!("it is nested more than {MAX_DEPTH} deep")) } else { Ok(()) }
}
