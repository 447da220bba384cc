//! TypeScript types for the objects that a view receives.

use std::fmt::Write;

use crate::{Audience, Field, Scalar, Shape, Variant};

/// A module that exports each named shape and every struct and enum inside them.
pub fn typescript(roots: &[(&str, &Shape)]) -> String {
    let mut module = Module::default();
    for &(name, shape) in roots {
        let written = module.name_of(shape);
        if written != name {
            module.declare(name, format!("export type NAME = {written};\n"));
        }
    }
    let mut text = "// Written by `matchlock types` from the game's schema. Do not edit.\n".to_owned();
    if module.has_entities {
        text.push_str("import type { Entity } from 'matchlock/view';\n");
    }
    for (name, declaration) in &module.declarations {
        text.push('\n');
        text.push_str(&declaration.replacen("NAME", name, 1));
    }
    text
}

#[derive(Default)]
struct Module {
    /// Each name, and its declaration with `NAME` in that name's place.
    declarations: Vec<(String, String)>,
    has_entities: bool,
}

impl Module {
    fn name_of(&mut self, shape: &Shape) -> String {
        match shape {
            Shape::Scalar(Scalar::Bool) => "boolean".to_owned(),
            Shape::Scalar(_) => "number".to_owned(),
            Shape::Segment => {
                let vector = || <glam::Vec3 as crate::Replicate>::shape(crate::Precision::Exact);
                self.interface(
                    "Segment",
                    &[Field::new("position", vector()), Field::new("velocity", vector())],
                )
            }
            Shape::Struct { name, fields } => self.interface(name, fields),
            Shape::Enum { name, variants } => self.union(name, variants),
            Shape::Option(value) => format!("{} | null", self.name_of(value)),
            Shape::Array { item, .. } => match **item {
                Shape::Option(_) | Shape::Array { .. } => format!("readonly ({})[]", self.name_of(item)),
                _ => format!("readonly {}[]", self.name_of(item)),
            },
            Shape::Table(entity) => {
                self.has_entities = true;
                format!("readonly Entity<{}>[]", self.name_of(entity))
            }
            Shape::Opaque => "never".to_owned(),
        }
    }

    fn members(&mut self, fields: &[Field]) -> Vec<String> {
        let sent =
            fields.iter().filter(|field| field.audience != Audience::Server && field.shape != Shape::Opaque);
        sent.map(|field| format!("readonly {}: {}", field.name, self.name_of(&field.shape))).collect()
    }

    fn interface(&mut self, name: &str, fields: &[Field]) -> String {
        let members = self.members(fields);
        if members.is_empty() {
            return "Record<string, never>".to_owned();
        }
        self.declare(name, format!("export interface NAME {{\n  {};\n}}\n", members.join(";\n  ")))
    }

    fn union(&mut self, name: &str, variants: &[Variant]) -> String {
        let plain = variants.iter().all(|variant| variant.fields.is_empty());
        let mut text = "export type NAME =".to_owned();
        for variant in variants {
            let _ = if plain {
                write!(text, "\n  | '{}'", variant.name)
            } else {
                let mut members = vec![format!("readonly type: '{}'", variant.name)];
                members.extend(self.members(&variant.fields));
                write!(text, "\n  | {{\n      {};\n    }}", members.join(";\n      "))
            };
        }
        self.declare(name, text + ";\n")
    }

    /// Two Rust types of one name, or two uses of a generic type, get numbered names.
    fn declare(&mut self, name: &str, declaration: String) -> String {
        let mut numbered = name.to_owned();
        for number in 2.. {
            match self.declarations.iter().find(|(taken, _)| *taken == numbered) {
                Some((_, same)) if *same == declaration => break,
                Some(_) => numbered = format!("{name}{number}"),
                None => {
                    self.declarations.push((numbered.clone(), declaration));
                    break;
                }
            }
        }
        numbered
    }
}
