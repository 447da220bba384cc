//! Numbers as spreadsheets of any language write them.

#[derive(Clone, Copy, PartialEq)]
pub enum Number {
    Whole(i64),
    Float(f64),
}

/// What a text is worth if the decimal mark is a point, and what if it is a comma.
#[derive(Clone, Copy)]
pub struct Readings {
    pub point: Option<Number>,
    pub comma: Option<Number>,
}

impl Readings {
    pub fn of(text: &str) -> Self {
        Self { point: parse(text, '.', ','), comma: parse(text, ',', '.') }
    }

    pub fn is_number(self) -> bool {
        self.point.or(self.comma).is_some()
    }

    pub fn is_ambiguous(self) -> bool {
        self.point.zip(self.comma).is_some_and(|(point, comma)| point != comma)
    }
}

/// What a sheet's other numbers say about `1,234` and `1.234`.
#[derive(Clone, Copy)]
pub struct Convention {
    has_points: bool,
    has_commas: bool,
    has_semicolons: bool,
}

impl Convention {
    pub fn of<'a>(texts: impl Iterator<Item = &'a str>, separator: u8) -> Self {
        let mut convention = Self { has_points: false, has_commas: false, has_semicolons: separator == b';' };
        for Readings { point, comma } in texts.map(Readings::of) {
            convention.has_points |= point.is_some() && comma.is_none();
            convention.has_commas |= comma.is_some() && point.is_none();
        }
        convention
    }

    pub fn settle(self, text: &str, readings: Readings) -> Option<Number> {
        // Semicolons come with decimal commas, so one `2.5` that was typed in must not make 1250 of `1,250`.
        let is_doubted = self.has_semicolons && text.contains(',');
        match (self.has_points, self.has_commas) {
            _ if !readings.is_ambiguous() => readings.point.or(readings.comma),
            (true, false) if !is_doubted => readings.point,
            (false, true) => readings.comma,
            _ => None,
        }
    }
}

impl Number {
    /// It reads back as this number in any sheet.
    pub fn tidy(self) -> String {
        let text = match self {
            Self::Whole(number) => number.to_string(),
            Self::Float(number) => number.to_string(),
        };
        if Readings::of(&text).is_ambiguous() { text + "0" } else { text }
    }
}

/// A narrow column shows 123456789012 as `1.23457E+11`, and is saved so.
pub fn is_rounded(text: &str) -> bool {
    text.split_once("E+").is_some_and(|(digits, exponent)| {
        digits.contains(['.', ','])
            && exponent.parse().is_ok_and(|exponent: u32| (11..19).contains(&exponent))
    })
}

fn parse(text: &str, mark: char, other_mark: char) -> Option<Number> {
    let (sign, text) = match text.strip_prefix(['-', '−']) {
        Some(rest) => ("-", rest),
        None => ("", text.strip_prefix('+').unwrap_or(text)),
    };
    let (text, exponent) = match text.split_once(['e', 'E']) {
        Some((text, exponent)) => (text, Some(exponent.parse::<i32>().ok()?)),
        None => (text, None),
    };
    let (whole, fraction) = text.split_once(mark).unwrap_or((text, "0"));
    let whole = match (whole, exponent) {
        ("", _) if !text.is_empty() => "0".to_owned(),
        // No one groups the thousands before an exponent.
        (_, Some(_)) if !is_digits(whole) => return None,
        _ => ungroup(whole, other_mark)?,
    };
    if !is_digits(fraction) {
        return None;
    }
    if exponent.is_none()
        && fraction.bytes().all(|digit| digit == b'0')
        && let Ok(number) = format!("{sign}{whole}").parse()
    {
        return Some(Number::Whole(number));
    }
    let number: f64 = format!("{sign}{whole}.{fraction}e{}", exponent.unwrap_or(0)).parse().ok()?;
    let is_whole = number.fract() == 0.0 && number.abs() < i64::MAX as f64;
    number.is_finite().then_some(if is_whole { Number::Whole(number as i64) } else { Number::Float(number) })
}

/// The digits of `1 234 567`. With a zero in front it is no number: `01.05` is a date, and `007` a name.
fn ungroup(text: &str, other_mark: char) -> Option<String> {
    let groups: Vec<_> = text.split([other_mark, ' ', '\u{a0}', '\u{202f}', '\'', '’']).collect();
    let (first, rest) = groups.split_first()?;
    let is_grouped = rest.is_empty() || first.len() <= 3 && rest.iter().all(|group| group.len() == 3);
    let is_number = groups.iter().all(|group| is_digits(group)) && (text == "0" || !text.starts_with('0'));
    (is_grouped && is_number).then(|| groups.concat())
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
