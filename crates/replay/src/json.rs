//! A tick as JSON, in the forms that a view gets.

use matchlock_core::Seats;
use matchlock_wire::{Field, Layout, Precision, Scalar, Shape, Word};
use serde_json::{Map, Value, json};

use crate::{Plan, Sample};

/// Each entity has its `id`, and the seats that it is `seen_by`.
pub fn sample(plan: &Plan, sample: &Sample) -> Value {
    let schema = &plan.schema;
    let write = |shape: &Shape, layout: &Layout, words: &[Word]| {
        Printer::new(plan, sample, layout, words).value(shape)
    };
    let world = plan
        .entity(sample, 0, 0)
        .map(|(words, _)| write(&schema.shapes.world, &schema.tables[0].layout, words));
    let events = plan.events(sample).map(|event| {
        let value = write(&schema.shapes.event, &schema.event, event.words);
        json!({ "event": value, "by": event.by, "witnesses": seats(event.witnesses) })
    });
    let inputs = plan.inputs(sample).map(|(seat, words, lag)| {
        let (value, view_lag) =
            (write(&schema.shapes.input, &schema.input, words), lag.map(|lag| f64::from(lag) / 32.0));
        json!({ "seat": seat, "input": value, "bot": lag.is_none(), "view_lag": view_lag })
    });
    let (events, inputs): (Value, Value) = (events.collect(), inputs.collect());
    json!({ "tick": sample.tick, "world": world, "events": events, "inputs": inputs })
}

fn seats(seats: Seats) -> Value {
    seats.iter().map(|seat| seat.0).collect()
}

struct Printer<'a> {
    plan: &'a Plan,
    sample: &'a Sample,
    values: std::vec::IntoIter<f64>,
    /// The next that a collection stands for.
    table: usize,
}

impl<'a> Printer<'a> {
    fn new(plan: &'a Plan, sample: &'a Sample, layout: &Layout, words: &[Word]) -> Self {
        let mut values = Vec::new();
        layout.values(words, sample.tick.0, plan.schema.tick_rate, &mut values);
        Self { plan, sample, values: values.into_iter(), table: 1 }
    }

    fn next(&mut self) -> f64 {
        self.values.next().unwrap_or_default()
    }

    fn value(&mut self, shape: &Shape) -> Value {
        match shape {
            Shape::Scalar(Scalar::Bool) => (self.next() != 0.0).into(),
            // The shortest text that gives the same `f32`.
            Shape::Scalar(Scalar::Float(_)) => (self.next() as f32).to_string().parse::<f64>().ok().into(),
            Shape::Scalar(_) => (self.next() as i64).into(),
            Shape::Segment => {
                let [x, y, z, vx, vy, vz] =
                    [(); 6].map(|()| self.value(&Shape::Scalar(Scalar::Float(Precision::Exact))));
                json!({ "position": { "x": x, "y": y, "z": z }, "velocity": { "x": vx, "y": vy, "z": vz } })
            }
            Shape::Struct { fields, .. } => self.fields(fields).into(),
            Shape::Enum { variants, .. } => {
                let tag = Some(self.next() as usize).filter(|&tag| tag < variants.len()).unwrap_or(0);
                let mut all: Vec<_> = variants.iter().map(|variant| self.fields(&variant.fields)).collect();
                let (name, mut fields) = (Value::from(variants[tag].name.as_str()), all.swap_remove(tag));
                if variants.iter().all(|variant| variant.fields.is_empty()) {
                    return name;
                }
                fields.insert("type".to_owned(), name);
                fields.into()
            }
            Shape::Option(inner) => (self.next() != 0.0).then_some(self.value(inner)).into(),
            Shape::Array { len, item } => (0..*len).map(|_| self.value(item)).collect(),
            Shape::Table(entity) => self.entities(entity),
            Shape::Opaque => Value::Null,
        }
    }

    fn fields(&mut self, fields: &[Field]) -> Map<String, Value> {
        fields.iter().map(|field| (field.name.clone(), self.value(&field.shape))).collect()
    }

    fn entities(&mut self, shape: &Shape) -> Value {
        let Self { plan, sample, table, .. } = *self;
        self.table += 1;
        self.next();
        let entities = plan.entities(sample, table).map(|(id, words, viewers)| {
            let mut entity =
                Printer::new(plan, sample, &plan.schema.tables[table].layout, words).value(shape);
            (entity["id"], entity["seen_by"]) = (id.into(), seats(viewers));
            entity
        });
        entities.collect()
    }
}
