//! A game's input, by the names of its fields.

use matchlock_core::{Schema, advice};
use matchlock_wire::{Column, Field, Scalar, Shape, Word};
use toml::de::DeValue;

use super::node::{Node, Read};

/// The columns that a table of fields sets, each with its word.
pub fn columns(table: Node, schema: &Schema) -> Read<Vec<(usize, Word)>> {
    let mut setter = Setter { columns: &schema.input.columns, set: Vec::new() };
    setter.value(table, &schema.shapes.input, 0)?;
    Ok(setter.set)
}

struct Setter<'a> {
    columns: &'a [Column],
    set: Vec<(usize, Word)>,
}

impl Setter<'_> {
    /// `first` is the shape's first column.
    fn value(&mut self, node: Node, shape: &Shape, first: usize) -> Read<()> {
        match shape {
            Shape::Scalar(_) => self.set.push((first, word(node, &self.columns[first])?)),
            Shape::Struct { fields, .. } => self.fields(node, fields, first)?,
            Shape::Option(_) if node.value.as_str() == Some("none") => self.set.push((first, 0)),
            Shape::Option(inner) => {
                self.set.push((first, 1));
                self.value(node, inner, first + 1)?;
            }
            Shape::Array { len, item } => {
                for (index, node) in indexed(node, *len)? {
                    self.value(node, item, first + index * words(item))?;
                }
            }
            Shape::Enum { variants, .. } => {
                let names: Vec<_> = variants.iter().map(|variant| variant.name.as_str()).collect();
                if !matches!(node.value, DeValue::Table(_)) {
                    self.set.push((first, node.choice(&names)? as Word));
                    return Ok(());
                }
                let entry = node.only(&names)?.one_of(&names)?;
                let tag = names.iter().position(|name| *name == entry.key).unwrap_or_default();
                let before: usize = variants[..tag].iter().map(|variant| words_in(&variant.fields)).sum();
                self.set.push((first, tag as Word));
                self.fields(entry, &variants[tag].fields, first + 1 + before)?;
            }
            Shape::Segment | Shape::Table(_) | Shape::Opaque => return Err(node.fault("it cannot be set")),
        }
        Ok(())
    }

    fn fields(&mut self, table: Node, fields: &[Field], first: usize) -> Read<()> {
        let names: Vec<_> = fields.iter().map(|field| field.name.as_str()).collect();
        let wanted = || table.fault(format_args!("give a table with any of `{}`", names.join("`, `")));
        for entry in table.entries().map_err(|_| wanted())? {
            let unknown =
                || entry.fault(format_args!("the input has no such field: {}", advice(entry.key, &names)));
            let index = names.iter().position(|name| *name == entry.key).ok_or_else(unknown)?;
            self.value(entry, &fields[index].shape, first + words_in(&fields[..index]))?;
        }
        Ok(())
    }
}

/// The first items of an array as a list, or any of them as a table of their numbers.
fn indexed(node: Node, len: usize) -> Read<Vec<(usize, Node)>> {
    let Ok(entries) = node.entries() else { return Ok(node.items(len)?.into_iter().enumerate().collect()) };
    let numbered = entries.into_iter().map(|entry| match entry.key.parse() {
        Ok(index) if index < len => Ok((index, entry)),
        _ => Err(entry.fault(format_args!("`{}` has {len} items, which count from 0", node.key))),
    });
    numbered.collect()
}

fn word(node: Node, Column { scalar, bounds: (least, most), .. }: &Column) -> Read<Word> {
    let number = |text: &str| text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    match scalar {
        Scalar::Bool => node.switch().map(Word::from),
        _ if scalar.is_angle() => node.parsed(|text| {
            let angle = text.strip_suffix("deg").map_or(number(text), |it| number(it).map(f64::to_radians));
            angle
                .map(|it| scalar.word(it))
                .ok_or_else(|| "give radians, or degrees as in \"90deg\"".to_owned())
        }),
        Scalar::Float(_) => node.parsed(|text| {
            let word = number(text).map(|it| scalar.word(it));
            word.filter(|&word| (*least..=*most).contains(&scalar.value(word)))
                .ok_or_else(|| format!("give a number from {:?} to {:?}", *least as f32, *most as f32))
        }),
        _ => node.parsed(|text| {
            let whole = number(text).filter(|it| it.fract() == 0.0 && (*least..=*most).contains(it));
            whole
                .map(|it| scalar.word(it))
                .ok_or_else(|| format!("give a whole number from {least} to {most}"))
        }),
    }
}

fn words(shape: &Shape) -> usize {
    match shape {
        Shape::Scalar(_) | Shape::Table(_) => 1,
        Shape::Segment => 6,
        Shape::Struct { fields, .. } => words_in(fields),
        Shape::Enum { variants, .. } => 1 + variants.iter().map(|it| words_in(&it.fields)).sum::<usize>(),
        Shape::Option(inner) => 1 + words(inner),
        Shape::Array { len, item } => len * words(item),
        Shape::Opaque => 0,
    }
}

fn words_in(fields: &[Field]) -> usize {
    fields.iter().map(|field| words(&field.shape)).sum()
}
