//! Presents a set of files to Serde as one struct, with a field for each file.

use std::cell::RefCell;

use serde::de::value::MapDeserializer;
use serde::de::{DeserializeOwned, Deserializer, Visitor};

use crate::reader::Reader;
use crate::refusal::{Refusal, advice};
use crate::{ContentError, Document, Fault};

pub fn read<T: DeserializeOwned>(documents: &[Document]) -> Result<T, ContentError> {
    let faults = RefCell::default();
    let result = T::deserialize(Root { documents, faults: &faults });
    let mut faults: Vec<Fault> = faults.into_inner();
    faults.push(match result {
        Ok(content) => return ContentError::unless_empty(faults).map(|()| content),
        Err(Refusal::Placed(fault)) => fault,
        Err(Refusal::MissingKey(field)) => Fault::in_file(format!("{field}.toml"), "the file is missing"),
        Err(Refusal::Unplaced(cause)) => Fault::general(format_args!("the content {cause}")),
    });
    Err(ContentError::new(faults))
}

struct Root<'a> {
    documents: &'a [Document<'a>],
    faults: &'a RefCell<Vec<Fault>>,
}

impl<'a> Root<'a> {
    /// Pairs fields with their files. A file that nothing reads is a fault, or its edits would be lost in silence.
    fn files(&self, fields: &[&'static str]) -> Vec<(&'static str, Reader<'a>)> {
        let mut files = Vec::new();
        for document in self.documents {
            let source = document.source;
            let cause = match fields.iter().find(|field| field.eq_ignore_ascii_case(&source.stem)) {
                Some(field) if files.iter().any(|(taken, _)| taken == field) => {
                    "another file has the same name in other letter case: keep one".to_owned()
                }
                Some(&field) => {
                    files.push((field, Reader::new(document, self.faults)));
                    continue;
                }
                None => format!("the game reads no file of this name: {}", advice(&source.stem, fields)),
            };
            self.faults.borrow_mut().push(Fault::in_file(&source.name, cause));
        }
        files
    }
}

impl<'de> Deserializer<'de> for Root<'de> {
    type Error = Refusal;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Refusal> {
        Err(Refusal::Unplaced("type must be `()`, or a struct with a field for each file".to_owned()))
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        self.files(&[]);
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
        visitor.visit_map(MapDeserializer::new(self.files(fields).into_iter()))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option newtype_struct seq tuple
        tuple_struct map enum identifier ignored_any
    }
}
