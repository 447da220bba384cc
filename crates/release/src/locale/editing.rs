//! The files of texts as a release keeps them, and an operator's search and corrections there.

use std::collections::{BTreeMap, BTreeSet};

use matchlock_api::editing::{Correction, FindTexts, FoundTexts, LanguageProgress, TextEntry};
use matchlock_api::releases::Translation;
use matchlock_content::{ContentError, Fault, Files, MAX_FILE_BYTES, Source, borrow};

use super::catalog::{Catalog, Entry, SEPARATOR, forms, quoted};
use super::plural::Rule;
use super::project::{DEFAULT, Project};
use super::tag::{self, ENGLISH};
use super::{FOLDER, csv, json, po, review};
use crate::Folder;

/// What a language starts with that has no file.
const NO_TEXTS: &str = "[\n]\n";

const PAGE: usize = 50;
const COUNTS_SHOWN: usize = 4;

/// The files that [`load`](super::load) has read, in one form however they were saved.
pub fn sources(folder: Folder) -> Result<Files, ContentError> {
    let mut sources = Files::new();
    for file in folder.list(FOLDER)? {
        let ending = file.path.rsplit_once('.').unwrap_or_default().1;
        if file.path == DEFAULT || matches!(ending, "po" | "pot" | "json" | "csv") {
            let (path, bytes) = (format!("{FOLDER}/{}", file.path), file.read(MAX_FILE_BYTES)?);
            let source = Source::decode(&path, &bytes)?;
            let text =
                if ending == "csv" { csv::tidy(&source)? } else { format!("{}\n", source.text.trim_end()) };
            sources.push((path, if text.len() > MAX_FILE_BYTES { bytes } else { text.into() }));
        }
    }
    Ok(sources)
}

/// The files that they change. A translation that would not reach players is refused.
pub fn correct(files: &Files, corrections: &[Correction]) -> Result<Files, ContentError> {
    let (mut project, mut changed) = (read(files)?, BTreeMap::new());
    for Correction { language, key, translation } in corrections {
        let language = language_of(language)?;
        check_fall_back(&project, &language)?;
        let catalog = catalog_of(&mut project, &language)?;
        let (name, entry) = (catalog.source.name.clone(), entry_for(&project, key));
        let refusal = |cause: &str| Fault::in_file(&name, format_args!("{}: {cause}", quoted(key)));
        if entry.id.is_empty() {
            return Err(refusal("a text needs a key").into());
        }
        let text = match name.rsplit_once('.') {
            Some((_, "po")) => po::with(&catalog, &entry, translation),
            Some((_, "csv")) => csv::with(&catalog, &entry, translation),
            _ => json::with(&catalog, &entry, translation),
        };
        let text = text.map_err(|fault| refusal(&fault.cause))?;
        project.languages.insert(language.clone(), Catalog::parse(&name, text.as_bytes())?);
        let catalog = &project.languages[&language];
        let written = catalog.entries.get(key).ok_or_else(|| refusal("this file cannot hold such a key"))?;
        let blank = written.translation.is_none().then(|| "it is blank".to_owned());
        if let Some(flaw) = blank.or_else(|| review::flaw(&project, catalog, key, written)) {
            return Err(refusal(&flaw).into());
        }
        changed.insert(name, text.into_bytes());
    }
    Ok(changed.into_iter().collect())
}

pub fn find(release: &str, files: &Files, call: &FindTexts) -> Result<FoundTexts, ContentError> {
    let mut project = read(files)?;
    let first = project.languages.keys().next().map_or(ENGLISH, String::as_str);
    let language = language_of(call.language.as_deref().unwrap_or(first))?;
    for language in [ENGLISH, &language] {
        let catalog = catalog_of(&mut project, language)?;
        project.languages.insert(language.to_owned(), catalog);
    }
    let (own, (_, reports)) = (&project.languages[&language], review::all(&project));
    let missing = reports.iter().filter(|it| it.language == language).flat_map(|it| &it.missing);
    let missing = BTreeSet::from_iter(missing);
    let describe = |key: &String| {
        let (known, entry) = (entry_for(&project, key), own.entries.get(key));
        let translation = entry.and_then(|entry| entry.translation.clone());
        let source = review::sources(&project, key, &known).unwrap_or_default();
        let has_forms = matches!(translation, Some(Translation::Forms(_) | Translation::Categories(_)));
        TextEntry {
            key: key.clone(),
            is_plural: has_forms || source.len() > 1,
            source: source.into_iter().map(Into::into).collect(),
            translation,
            is_missing: missing.contains(key),
            flaw: entry.and_then(|entry| review::flaw(&project, own, key, entry)),
        }
    };
    let search = call.search.as_deref().unwrap_or_default().trim().to_lowercase();
    let is_wanted = |entry: &TextEntry| {
        let known = entry.source.iter().chain([&entry.key]).map(String::as_str);
        let mut texts = known.chain(entry.translation.iter().flat_map(forms));
        (entry.is_missing || call.missing != Some(true))
            && texts.any(|it| it.to_lowercase().contains(&search))
    };
    let keys = BTreeSet::from_iter(catalogs(&project).flat_map(|catalog| catalog.entries.keys()));
    let found = Vec::from_iter(keys.into_iter().map(describe).filter(is_wanted));
    let languages = reports
        .iter()
        .map(|it| LanguageProgress { language: it.language.clone(), missing: it.missing.len() as u32 });
    Ok(FoundTexts {
        release: release.to_owned(),
        languages: languages.collect(),
        plural_counts: own.rule.as_ref().map(first_counts),
        count: found.len() as u32,
        texts: found.into_iter().skip(call.skip.unwrap_or(0) as usize).take(PAGE).collect(),
        language,
    })
}

fn read(files: &Files) -> Result<Project, ContentError> {
    Project::read(&Folder::Embedded(&borrow(files)).list(FOLDER)?)
}

fn language_of(name: &str) -> Result<String, Fault> {
    let refusal =
        || Fault::general(format_args!("`{name:.40}` is no language: write one as `es` or `pt-BR`"));
    tag::parse(name.trim()).ok_or_else(refusal)
}

/// English readers have the source texts only while there is no English file.
fn check_fall_back(project: &Project, language: &str) -> Result<(), Fault> {
    let default = &project.default_language;
    let has_file = [language, ENGLISH].into_iter().any(|it| project.languages.contains_key(it));
    if has_file || !tag::is_within(language, ENGLISH) || tag::is_within(default, ENGLISH) {
        return Ok(());
    }
    let advice = "add a whole English file to the content first";
    Err(Fault::general(format_args!("English readers would get every other text in `{default}`: {advice}")))
}

fn catalog_of(project: &mut Project, language: &str) -> Result<Catalog, Fault> {
    let empty = || Catalog::parse(&format!("{FOLDER}/{}.json", language.to_lowercase()), NO_TEXTS.as_bytes());
    project.languages.remove(language).map_or_else(empty, Ok)
}

fn catalogs(project: &Project) -> impl Iterator<Item = &Catalog> {
    project.templates.iter().chain(project.languages.values())
}

/// An untranslated one, with the plural that any file gives it.
fn entry_for(project: &Project, key: &str) -> Entry {
    let (context, id) = key.split_once(SEPARATOR).map_or((None, key), |(context, id)| (Some(context), id));
    let plural_id = catalogs(project).find_map(|catalog| catalog.entries.get(key)?.plural_id.clone());
    Entry { plural_id, ..Entry::new(0, context.map(Into::into), id.to_owned(), None) }
}

fn first_counts(rule: &Rule) -> Vec<Vec<u32>> {
    let counts = |form| {
        (0..=1_000).filter(|&count: &u32| rule.form(count.into()) == form).take(COUNTS_SHOWN).collect()
    };
    (0..rule.forms()).map(counts).collect()
}
