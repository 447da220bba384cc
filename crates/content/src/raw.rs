//! Files that are taken as they are, by fields of the type `RawFile`.

mod probe;

use matchlock_core::Problem;
use serde::de::value::{BytesDeserializer, MapDeserializer};
use serde::de::{DeserializeOwned, DeserializeSeed, Deserializer, IntoDeserializer, SeqAccess, Visitor};

use crate::refusal::Refusal;
use crate::{Fault, MAX_RAW_BYTES, document, root};

#[derive(Clone, Copy, PartialEq)]
enum Place {
    File,
    /// A map, with a file for each entry.
    Folder,
}

/// The fields of a content type that take files as they are.
#[derive(Default)]
pub struct RawFields(Vec<(&'static str, Place)>);

impl RawFields {
    pub fn of<T: DeserializeOwned>() -> Self {
        let fields = root::fields::<T>().iter();
        Self(fields.filter_map(|&field| Some((field, probe::place::<T>(field)?))).collect())
    }

    pub fn has(&self, field: &str) -> bool {
        self.0.iter().any(|&(raw, _)| raw == field)
    }

    /// The field that takes a file, and the file's key if that field is a map.
    pub fn taker(&self, name: &str) -> Option<(&'static str, Option<String>)> {
        let name = name.to_lowercase();
        let (folder, file) =
            name.split_once('/').map_or((None, &*name), |(folder, file)| (Some(folder), file));
        let (stem, _) = file.rsplit_once('.').filter(|_| !is_stray(file))?;
        let (wanted, place) = folder.map_or((stem, Place::File), |folder| (folder, Place::Folder));
        let &(field, _) = self.0.iter().find(|it| it.0.eq_ignore_ascii_case(wanted) && it.1 == place)?;
        Some((field, folder.map(|_| stem.to_owned())))
    }

    /// Takes their files out of a set, or lists what is wrong with them.
    pub fn pick<'a>(&self, files: &[(&'a str, &'a [u8])]) -> Result<Vec<Raw<'a>>, Vec<Fault>> {
        let (mut picked, mut faults) = (Vec::<Raw>::new(), Vec::new());
        for &(name, bytes) in files {
            let Some((field, key)) = self.taker(name) else { continue };
            if let Some(twin) = picked.iter().find(|other| (other.field, &other.key) == (field, &key)) {
                faults.push(Fault::in_file(name, format_args!("there is also `{}`: keep one", twin.name)));
            }
            picked.push(Raw { field, key, name, bytes });
        }
        if picked.iter().map(|raw| raw.bytes.len()).sum::<usize>() > MAX_RAW_BYTES {
            faults.push(too_many_bytes());
        }
        if faults.is_empty() { Ok(picked) } else { Err(faults) }
    }

    pub fn missing(&self, field: &str) -> Fault {
        match self.0.iter().find(|&&(raw, _)| raw == field) {
            Some((_, Place::File)) => Fault::in_file(format!("{field}.*"), "the file is missing"),
            Some((_, Place::Folder)) => Fault::in_file(field, "the folder is missing, or has no files"),
            None => Fault::in_file(format!("{field}.toml"), "the file is missing"),
        }
    }
}

/// What editors and systems leave about, and the Blender file that an export was made from.
fn is_stray(file: &str) -> bool {
    let is_blender = file.trim_end_matches(|letter: char| letter.is_ascii_digit()).ends_with(".blend");
    let is_hidden = file.starts_with('.') || ["thumbs.db", "desktop.ini"].contains(&file);
    is_blender || is_hidden || file.ends_with('~') || file.contains('/')
}

pub fn too_many_bytes() -> Fault {
    Fault::general(format_args!("the files that are not TOML are over {} MiB together", MAX_RAW_BYTES >> 20))
}

pub struct Raw<'a> {
    pub field: &'static str,
    key: Option<String>,
    name: &'a str,
    bytes: &'a [u8],
}

impl Raw<'_> {
    /// Puts a game's problem in this file, if its path begins with the file's.
    pub fn locate(&self, problem: &Problem) -> Option<Fault> {
        let stem = self.key.as_ref().map_or(self.field.to_owned(), |key| format!("{}.{key}", self.field));
        let path = document::path_within(&stem.to_lowercase(), problem)?;
        Some(Fault::in_file(self.name, format_args!("{} {}", document::subject(path), problem.cause)))
    }
}

/// Presents the files of one field to Serde: one `RawFile`, or a map of them.
pub struct RawReader<'a>(pub Vec<&'a Raw<'a>>);

impl<'de> Deserializer<'de> for RawReader<'de> {
    type Error = Refusal;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        let entries = self.0.into_iter().map(|raw| (raw.key.clone().unwrap_or_default(), Self(vec![raw])));
        visitor.visit_map(MapDeserializer::new(entries))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        let Raw { name, bytes, .. } = self.0[0];
        let name = name.rsplit('/').next().unwrap_or(name).to_lowercase();
        visitor.visit_seq(Parts { name: Some(name), bytes })
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Refusal> {
        visitor.visit_newtype_struct(self)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf seq tuple tuple_struct map enum
        identifier ignored_any unit unit_struct
    }
}

impl<'de> IntoDeserializer<'de, Refusal> for RawReader<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// The fields of a `RawFile`, in order.
struct Parts<'a> {
    name: Option<String>,
    bytes: &'a [u8],
}

impl<'de> SeqAccess<'de> for Parts<'de> {
    type Error = Refusal;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Refusal> {
        match self.name.take() {
            Some(name) => seed.deserialize(name.into_deserializer()).map(Some),
            None => seed.deserialize(BytesDeserializer::new(self.bytes)).map(Some),
        }
    }
}
