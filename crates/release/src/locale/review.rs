//! Decides which translations reach players, and finds those that are missing.

use std::collections::{BTreeMap, BTreeSet};

use matchlock_api::releases::{Texts, Translation};

use super::catalog::{Catalog, Entry, forms, quoted};
use super::placeholders::Expected;
use super::plural::Rule;
use super::project::Project;
use super::report::{Counts, FileReport};
use super::tag::{self, ENGLISH};

/// Each language's texts, and its report.
pub fn all(project: &Project) -> (Vec<Texts>, Vec<FileReport>) {
    let reviewed = project.languages.iter().map(|(language, catalog)| review(project, language, catalog));
    let (languages, mut reports): (Vec<_>, Vec<_>) = reviewed.unzip();
    for (report, catalog) in reports.iter_mut().zip(project.languages.values()) {
        report.missing = missing(project, &report.language, catalog, &languages);
    }
    (languages, reports)
}

fn review(project: &Project, language: &str, catalog: &Catalog) -> (Texts, FileReport) {
    let (mut texts, mut counts, mut problems) = (BTreeMap::new(), Counts::default(), Vec::new());
    let base = language.split('-').next().unwrap_or(language);
    if let Some(stated) = catalog.language.as_ref().filter(|stated| !tag::is_within(stated, base)) {
        problems.push(catalog.fault(format_args!("its header says `{stated}`, and its name `{language}`")));
    }
    for (key, entry) in &catalog.entries {
        let Some(translation) = &entry.translation else {
            counts.untranslated += 1;
            continue;
        };
        if entry.is_fuzzy {
            counts.fuzzy += 1;
            continue;
        }
        counts.translated += 1;
        if let Some(flaw) = flaw(project, catalog, key, entry) {
            counts.left_out += 1;
            problems.push(
                catalog.source.fault(entry.offset, format_args!("{} is left out: {flaw}", quoted(key))),
            );
        } else {
            texts.insert(key.clone(), without_blanks(translation));
        }
    }
    problems.sort_by_key(|problem| problem.position);

    let has_forms = texts.values().any(|translation| matches!(translation, Translation::Forms(_)));
    let plural = catalog.rule.as_ref().filter(|_| has_forms).map(Rule::tree);
    let report = FileReport {
        file: catalog.source.name.clone(),
        language: language.to_owned(),
        counts,
        missing: Vec::new(),
        problems: problems.iter().map(ToString::to_string).collect(),
    };
    (Texts { language: language.to_owned(), plural, texts }, report)
}

/// Why an entry's translation does not reach players.
pub fn flaw(project: &Project, catalog: &Catalog, key: &str, entry: &Entry) -> Option<String> {
    let translation = entry.translation.as_ref()?;
    let fuzzy = entry.is_fuzzy.then(|| "it is marked as fuzzy".to_owned());
    fuzzy.or_else(|| gap(translation, catalog)).or_else(|| {
        let expected = match (sources(project, key, entry)?.as_slice(), translation) {
            ([source], Translation::Plain(_)) => Expected::plain(source),
            (sources, _) => Expected::plural(sources),
        };
        forms(translation).into_iter().filter(|form| !is_blank(form)).find_map(|it| expected.mismatch(it))
    })
}

/// Why some count would have nothing to show.
fn gap(translation: &Translation, catalog: &Catalog) -> Option<String> {
    match translation {
        Translation::Plain(text) => is_blank(text).then(|| "it is blank".to_owned()),
        Translation::Forms(forms) => match catalog.rule.as_ref().map_or(0, Rule::forms) {
            needed if needed != forms.len() => {
                Some(format!("`nplurals` is {needed}, and it has {}", forms.len()))
            }
            _ => forms.iter().position(|form| is_blank(form)).map(|form| format!("its form {form} is blank")),
        },
        Translation::Categories(forms) => {
            forms.get("other").is_none_or(|form| is_blank(form)).then(|| "it has no `other` form".to_owned())
        }
    }
}

/// `other` stands in for a blank category.
fn without_blanks(translation: &Translation) -> Translation {
    let mut translation = translation.clone();
    if let Translation::Categories(forms) = &mut translation {
        forms.retain(|_, form| !is_blank(form));
    }
    translation
}

fn is_blank(text: &str) -> bool {
    text.chars().all(|letter| {
        let has_no_width = matches!(
            letter,
            '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}'
        );
        has_no_width || letter.is_whitespace() || letter.is_control()
    })
}

/// The forms of an entry's source text. `None` for a term that no file gives a source.
pub fn sources<'a>(project: &'a Project, key: &str, entry: &'a Entry) -> Option<Vec<&'a str>> {
    let languages = [project.default_language.as_str(), ENGLISH].map(|it| project.languages.get(it));
    let references = project.templates.iter().chain(languages.into_iter().flatten());
    let references: Vec<_> = references.filter_map(|catalog| catalog.entries.get(key)).collect();
    let plural_id = references.iter().copied().chain([entry]).find_map(|entry| entry.plural_id.as_deref());

    let is_term = entry.is_term() && plural_id.is_none_or(|id| !id.contains(['{', '%']));
    Some(if is_term {
        forms(references.into_iter().filter(|it| !it.is_fuzzy).find_map(|it| it.translation.as_ref())?)
    } else {
        [entry.id.as_str()].into_iter().chain(plural_id).collect()
    })
}

/// The keys that a language's players would see in another language.
fn missing(project: &Project, language: &str, own: &Catalog, delivered: &[Texts]) -> Vec<String> {
    let default = project.languages.get(&project.default_language).filter(|_| project.templates.is_empty());
    let wanted = project.templates.iter().chain(default).chain([own]).flat_map(|catalog| &catalog.entries);
    let lineage: Vec<_> = delivered.iter().filter(|it| tag::is_within(language, &it.language)).collect();
    let is_english = tag::is_within(language, ENGLISH);

    let missing = wanted.filter(|(key, entry)| {
        !(is_english && entry.is_english() || lineage.iter().any(|texts| texts.texts.contains_key(*key)))
    });
    missing.map(|(key, _)| key.clone()).collect::<BTreeSet<_>>().into_iter().collect()
}
