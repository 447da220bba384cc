//! The languages in `locales/`.

mod catalog;
mod csv;
mod editing;
mod json;
mod placeholders;
mod plural;
mod po;
mod project;
mod report;
mod review;
mod tag;

use std::path::Path;

use matchlock_api::releases::Texts;
use matchlock_content::ContentError;

use crate::Folder;
use crate::folder::{self, File};
use catalog::Catalog;
pub use editing::{correct, find, sources};
pub use plural::Rule;
use project::Project;
pub use report::{Counts, FileReport, Report};

const FOLDER: &str = "locales";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Locales {
    pub default_language: String,
    /// Those that have a file, in the order of their tags. English needs none.
    pub languages: Vec<Texts>,
    /// What is missing, and what was left out.
    pub warnings: Vec<String>,
}

/// Reads `locales/` in a game's content. A game needs none.
pub fn load(folder: Folder) -> Result<Locales, ContentError> {
    let project = Project::read(&folder.list(FOLDER)?)?;
    let (languages, files) = review::all(&project);
    let warnings = files.iter().flat_map(FileReport::warnings).collect();
    Ok(Locales { default_language: project.default_language, languages, warnings })
}

/// Reports on one file, on a folder of them, or on a game's content. A `template` may be in any of the formats.
pub fn check(path: &Path, template: Option<&Path>) -> Result<Report, ContentError> {
    let mut project = if path.is_dir() { folder_at(path)? } else { Project::of_one(&File::at(path))? };
    if let Some(template) = template {
        project.templates = vec![Catalog::read(&File::at(template))?];
    }
    Ok(Report::new(review::all(&project).1))
}

fn folder_at(path: &Path) -> Result<Project, ContentError> {
    let inside = Folder::Disk(path).list(FOLDER)?;
    let project = Project::read(&if inside.is_empty() { folder::list(path)? } else { inside })?;
    if project.languages.is_empty() && project.templates.is_empty() {
        return Err(File::at(path).fault("it holds no .po, .json or .csv file").into());
    }
    Ok(project)
}

/// The rule that picks a plural form in a gettext file.
pub fn plural_rule(path: &Path) -> Result<Rule, ContentError> {
    let file = File::at(path);
    let rule = Catalog::read(&file)?.rule;
    Ok(rule.ok_or_else(|| file.fault("only a gettext file has a plural rule of its own"))?)
}
