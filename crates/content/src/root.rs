//! Presents a set of files to Serde as one struct, with a field for each file.

use std::cell::RefCell;
use std::collections::BTreeSet;

use matchlock_core::advice;
use serde::de::value::MapDeserializer;
use serde::de::{DeserializeOwned, DeserializeSeed, Deserializer, IntoDeserializer, MapAccess, Visitor};

use crate::raw::{Raw, RawFields, RawReader};
use crate::reader::Reader;
use crate::refusal::Refusal;
use crate::{ContentError, Document, Fault, source};

pub fn read<T: DeserializeOwned>(
    documents: &[Document],
    raws: &[Raw],
    raw_fields: &RawFields,
) -> Result<T, ContentError> {
    let faults = RefCell::default();
    let result = T::deserialize(Root { documents, raws, raw_fields, faults: &faults });
    let mut faults: Vec<Fault> = faults.into_inner();
    // Each row of a sheet finds the same fault in its header.
    let mut places = BTreeSet::new();
    faults
        .retain(|fault| fault.position.is_none_or(|position| places.insert((fault.file.clone(), position))));
    faults.push(match result {
        Ok(content) => return ContentError::unless_empty(faults).map(|()| content),
        Err(Refusal::Placed(fault)) => fault,
        Err(Refusal::MissingKey(field)) => raw_fields.missing(field),
        Err(Refusal::Unplaced(cause)) => Fault::general(format_args!("the content {cause}")),
    });
    Err(ContentError::new(faults))
}

struct Root<'a> {
    documents: &'a [Document],
    raws: &'a [Raw<'a>],
    raw_fields: &'a RawFields,
    faults: &'a RefCell<Vec<Fault>>,
}

/// The names of a struct's fields.
pub fn fields<T: DeserializeOwned>() -> &'static [&'static str] {
    let mut fields: &[&str] = &[];
    // It is asked for the struct, and gives none.
    let _ = T::deserialize(Probe(&mut fields));
    fields
}

struct Probe<'a>(&'a mut &'static [&'static str]);

impl<'de> Deserializer<'de> for Probe<'_> {
    type Error = Refusal;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Refusal> {
        Err(Refusal::Unplaced(String::new()))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        *self.0 = fields;
        self.deserialize_any(visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option newtype_struct seq tuple
        tuple_struct map enum identifier ignored_any unit unit_struct
    }
}

/// What one field is read from.
enum Entry<'a> {
    File(Reader<'a>),
    Folder(Vec<(&'a str, Reader<'a>)>),
    Raw(RawReader<'a>),
}

/// The next to be read is last.
struct Entries<'a>(Vec<(&'static str, Entry<'a>)>);

impl<'de> MapAccess<'de> for Entries<'de> {
    type Error = Refusal;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Refusal> {
        self.0.last().map(|&(field, _)| seed.deserialize(field.into_deserializer())).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Refusal> {
        match self.0.pop().expect("a key was read").1 {
            Entry::File(reader) => seed.deserialize(reader),
            Entry::Folder(files) => seed.deserialize(MapDeserializer::new(files.into_iter())),
            Entry::Raw(reader) => seed.deserialize(reader),
        }
    }
}

impl<'a> Root<'a> {
    /// Pairs fields with their files. A file that nothing reads is a fault, or its edits would be lost in silence.
    fn entries(&self, fields: &[&'static str]) -> Entries<'a> {
        let mut entries = Vec::new();
        for (index, document) in self.documents.iter().enumerate() {
            let reader = Reader::new(&document.root, self.faults);
            let folder = source::folder(&document.name);
            let field =
                fields.iter().find(|field| field.eq_ignore_ascii_case(folder.unwrap_or(&document.stem)));
            let inner = folder.and(document.stem.split_once('.')).map(|(_, name)| name);
            let taken = entries.iter_mut().find(|(taken, _)| Some(taken) == field).map(|(_, entry)| entry);
            let twin = self.documents[..index].iter().find(|other| other.stem == document.stem);
            let outcome = match (field, taken, inner) {
                (None, ..) => {
                    Err(format!("the game reads no file of this name: {}", advice(&document.stem, fields)))
                }
                (Some(field), ..) if self.raw_fields.has(field) => {
                    Err(format!("the game reads `{field}` as it is, and not from here"))
                }
                _ if let Some(twin) = twin => Err(twin_of(document, twin)),
                (Some(&field), None, None) => Ok(Some((field, Entry::File(reader)))),
                (Some(&field), None, Some(name)) => Ok(Some((field, Entry::Folder(vec![(name, reader)])))),
                (_, Some(Entry::Folder(files)), Some(name)) => {
                    files.push((name, reader));
                    Ok(None)
                }
                (Some(field), ..) => {
                    let file = self.documents.iter().find(|other| other.stem.eq_ignore_ascii_case(field));
                    let file = file.map_or(*field, |file| &file.name);
                    Err(format!("there is both `{file}` and a folder `{field}`: keep one"))
                }
            };
            match outcome {
                Ok(entry) => entries.extend(entry),
                Err(cause) => self.faults.borrow_mut().push(Fault::in_file(&document.name, cause)),
            }
        }
        for &field in fields {
            let files: Vec<_> = self.raws.iter().filter(|raw| raw.field == field).collect();
            if !files.is_empty() {
                entries.push((field, Entry::Raw(RawReader(files))));
            }
        }
        entries.reverse();
        Entries(entries)
    }
}

fn twin_of(document: &Document, twin: &Document) -> String {
    if document.name.to_lowercase() == twin.name.to_lowercase() {
        "another file has the same name in other letter case: keep one".to_owned()
    } else {
        format!("there is also `{}`: keep one", twin.name)
    }
}

impl<'de> Deserializer<'de> for Root<'de> {
    type Error = Refusal;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Refusal> {
        Err(Refusal::Unplaced("type must be `()`, or a struct with a field for each file".to_owned()))
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        self.entries(&[]);
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Refusal> {
        self.deserialize_unit(visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        visitor.visit_map(self.entries(fields))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option newtype_struct seq tuple
        tuple_struct map enum identifier ignored_any
    }
}
