//! What each file in `locales/` is, by its name.

use std::collections::BTreeMap;

use matchlock_content::{ContentError, Fault, MAX_FILE_BYTES, Source};

use super::catalog::Catalog;
use super::tag::{self, ENGLISH};
use crate::folder::File;

/// The file that names the default language.
pub const DEFAULT: &str = "default.txt";

const MAX_CATALOGS: usize = 200;

/// The tag of a language that nothing names.
const UNDETERMINED: &str = "und";

pub struct Project {
    pub default_language: String,
    pub templates: Vec<Catalog>,
    pub languages: BTreeMap<String, Catalog>,
}

impl Project {
    fn new() -> Self {
        Self { default_language: ENGLISH.to_owned(), templates: Vec::new(), languages: BTreeMap::new() }
    }

    pub fn read(files: &[File]) -> Result<Self, ContentError> {
        let mut project = Self::new();
        ContentError::unless_empty(files.iter().filter_map(|file| project.add(file).err()).collect())?;
        if let Some(file) = files.iter().find(|file| file.path == DEFAULT) {
            project.default_language = project.named_in(file)?;
        }
        Ok(project)
    }

    /// A file on its own may have any name.
    pub fn of_one(file: &File) -> Result<Self, Fault> {
        let catalog = Catalog::read(file)?;
        let named = file.path.rsplit_once('.').and_then(|(stem, _)| tag::parse(stem));
        let language = catalog.language.clone().or(named).unwrap_or(UNDETERMINED.to_owned());
        Ok(Self { languages: [(language, catalog)].into(), ..Self::new() })
    }

    fn add(&mut self, file: &File) -> Result<(), Fault> {
        let Some((stem, ending @ ("pot" | "po" | "json" | "csv"))) = file.path.rsplit_once('.') else {
            return Ok(());
        };
        if self.templates.len() + self.languages.len() == MAX_CATALOGS {
            return Err(file.fault(format_args!("there are more than {MAX_CATALOGS} files of texts")));
        }
        if ending == "pot" {
            self.templates.push(Catalog::read(file)?);
            return Ok(());
        }
        let advice =
            format!("name it after its language, as in `locales/es.{ending}` or `locales/pt-BR.{ending}`");
        let language = tag::parse(stem).ok_or_else(|| file.fault(advice))?;
        if let Some(other) = self.languages.get(&language) {
            return Err(file.fault(format_args!("{} is for `{language}` too: keep one", other.source.name)));
        }
        self.languages.insert(language, Catalog::read(file)?);
        Ok(())
    }

    fn named_in(&self, file: &File) -> Result<String, Fault> {
        let source = Source::decode(&file.place.to_string_lossy(), &file.read(MAX_FILE_BYTES)?)?;
        match tag::parse(source.text.trim()) {
            Some(language) if language == ENGLISH || self.languages.contains_key(&language) => Ok(language),
            Some(language) => Err(source.fault(0, format_args!("`{language}` has no file of texts"))),
            None => Err(source.fault(0, "expected only a language, such as `es` or `pt-BR`")),
        }
    }
}
