//! What a claim may name: the form of the JSON that a replay and a report give.

use matchlock_wire::{Field, Scalar, Shape};

use super::file::Bounds;

/// The numbers of `simulate --json`.
const FIGURES: &[&str] = &[
    "ticks",
    "down_bytes_per_s",
    "up_bytes_per_s",
    "checkpoint_bytes",
    "inputs_on_time",
    "corrections",
    "starved_frames",
    "view_lag_ms",
    "view_lag_outside_outages_ms",
    "control_outside_outages",
    "hits",
    "hit_agreement",
    "hidden",
    "reconnects",
    "forged_hits_applied",
    "true_hits",
    "true_hits_confirmed",
    "speed_gain",
];

#[derive(Clone)]
pub enum Kind {
    Number,
    /// From the least to the most.
    Whole(i64, i64),
    Switch,
    /// One of these.
    Name(Vec<String>),
    Record(Vec<(String, Kind)>),
    /// A record whose names are not known before the match has ended.
    Open(Box<Kind>),
    /// With its length, if that is fixed.
    List(Box<Kind>, Option<usize>),
    Optional(Box<Kind>),
}

impl Kind {
    pub fn world(bounds: &Bounds) -> Self {
        Self::of(&bounds.schema.shapes.world, bounds)
    }

    /// A list for each variant, or one list if the events have no variants.
    pub fn events(bounds: &Bounds) -> Self {
        match &bounds.schema.shapes.event {
            Shape::Enum { variants, .. } => Self::Record(
                variants
                    .iter()
                    .map(|it| (it.name.clone(), Self::Record(fields(&it.fields, bounds)).list()))
                    .collect(),
            ),
            other => Self::of(other, bounds).list(),
        }
    }

    pub fn outcome(bounds: &Bounds) -> Self {
        let offences = ["desync", "withholding", "dissent", "speed", "rules"].map(Into::into);
        let flag = [("seat", Self::seat(bounds)), ("offence", Self::Name(offences.into()))];
        let attendance = ["needed", "absent", "idle"].map(|name| (name, Self::Number));
        let by_seat = |kind| Self::List(Box::new(kind), Some(bounds.seats));
        Self::record([
            ("winner", Self::Whole(0, bounds.teams as i64 - 1).optional()),
            ("statistics", Self::Open(Box::new(by_seat(Self::Number)))),
            ("flags", Self::record(flag).list()),
            ("attendance", by_seat(Self::record(attendance))),
        ])
    }

    pub fn network(bounds: &Bounds) -> Self {
        let figures = FIGURES.iter().map(|&name| (name, Self::Number.optional()));
        Self::record(figures.chain(["cheaters", "flagged"].map(|name| (name, Self::seat(bounds).list()))))
    }

    pub fn frames() -> Self {
        Self::record(["count", "mean", "median", "p95", "p99", "worst"].map(|name| (name, Self::Number)))
    }

    /// What it is when it is there.
    pub fn present(&self) -> &Self {
        if let Self::Optional(inner) = self { inner.present() } else { self }
    }

    pub fn optional(self) -> Self {
        Self::Optional(Box::new(self))
    }

    pub fn is_number(&self) -> bool {
        matches!(self.present(), Self::Number | Self::Whole(..))
    }

    /// Whether it has an `x` and a `y`.
    pub fn is_point(&self) -> bool {
        let Self::Record(fields) = self.present() else { return false };
        ["x", "y"].iter().all(|axis| fields.iter().any(|(name, kind)| name == axis && kind.is_number()))
    }

    /// Completes "it is".
    pub fn describe(&self) -> String {
        match self {
            Self::Number => "a number".to_owned(),
            Self::Whole(least, most) => format!("a whole number from {least} to {most}"),
            Self::Switch => "true or false".to_owned(),
            Self::Name(names) => format!("one of `{}`", names.join("`, `")),
            Self::Record(fields) => {
                format!(
                    "a record of `{}`",
                    fields.iter().map(|(name, _)| &**name).collect::<Vec<_>>().join("`, `")
                )
            }
            Self::Open(_) => "a record".to_owned(),
            Self::List(..) => "a list".to_owned(),
            Self::Optional(inner) => format!("{}, or `none`", inner.present().describe()),
        }
    }

    fn of(shape: &Shape, bounds: &Bounds) -> Self {
        match shape {
            Shape::Scalar(Scalar::Bool) => Self::Switch,
            Shape::Scalar(Scalar::Seat) => Self::seat(bounds),
            &Shape::Scalar(Scalar::Int(least, most)) => Self::Whole(least, most),
            Shape::Scalar(_) => Self::Number,
            Shape::Segment => {
                let point = Self::record(["x", "y", "z"].map(|axis| (axis, Self::Number)));
                Self::record([("position", point.clone()), ("velocity", point)])
            }
            Shape::Struct { fields: own, .. } => Self::Record(fields(own, bounds)),
            Shape::Enum { variants, .. } => {
                let name = Self::Name(variants.iter().map(|variant| variant.name.clone()).collect());
                let inside = variants.iter().flat_map(|variant| fields(&variant.fields, bounds));
                let inside: Vec<_> = inside.map(|(name, kind)| (name, kind.optional())).collect();
                if inside.is_empty() {
                    name
                } else {
                    Self::Record([vec![("type".to_owned(), name)], inside].concat())
                }
            }
            Shape::Option(inner) => Self::of(inner, bounds).optional(),
            Shape::Array { len, item } => Self::List(Box::new(Self::of(item, bounds)), Some(*len)),
            Shape::Table(entity) => {
                let Self::Record(mut own) = Self::of(entity, bounds) else { return Self::Record(Vec::new()) };
                own.extend([
                    ("id".to_owned(), Self::Number),
                    ("seen_by".to_owned(), Self::seat(bounds).list()),
                ]);
                Self::Record(own).list()
            }
            Shape::Opaque => Self::Record(Vec::new()),
        }
    }

    fn seat(bounds: &Bounds) -> Self {
        Self::Whole(0, bounds.seats as i64 - 1)
    }

    fn list(self) -> Self {
        Self::List(Box::new(self), None)
    }

    fn record<'a>(fields: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        Self::Record(fields.into_iter().map(|(name, kind)| (name.to_owned(), kind)).collect())
    }
}

/// A replay holds no opaque field.
fn fields(fields: &[Field], bounds: &Bounds) -> Vec<(String, Kind)> {
    let held = fields.iter().filter(|field| field.shape != Shape::Opaque);
    held.map(|field| (field.name.clone(), Kind::of(&field.shape, bounds))).collect()
}
