//! What `locale check` tells.

use std::fmt;

use matchlock_content::Fault;
use serde::Serialize;

use super::catalog::quoted;

/// For each file. More would scroll the first out of sight.
const PROBLEMS_SHOWN: usize = 20;
const MISSING_SHOWN: usize = 3;

/// The first three are those of `msgfmt --statistics`.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Counts {
    pub translated: usize,
    pub fuzzy: usize,
    pub untranslated: usize,
    /// Of the translated, those that do not reach players.
    pub left_out: usize,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct FileReport {
    pub file: String,
    pub language: String,
    #[serde(flatten)]
    pub counts: Counts,
    /// The keys that its players would see in another language.
    pub missing: Vec<String>,
    /// Each as `file:line:column: cause`.
    pub problems: Vec<String>,
}

/// It displays each file's counts and warnings.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Report {
    /// Of all the files.
    #[serde(flatten)]
    pub counts: Counts,
    pub files: Vec<FileReport>,
}

impl Report {
    pub(super) fn new(files: Vec<FileReport>) -> Self {
        let sum = |count: fn(Counts) -> usize| files.iter().map(|file| count(file.counts)).sum();
        let counts = Counts {
            translated: sum(|it| it.translated),
            fuzzy: sum(|it| it.fuzzy),
            untranslated: sum(|it| it.untranslated),
            left_out: sum(|it| it.left_out),
        };
        Self { counts, files }
    }

    /// Whether nothing is missing or wrong.
    pub fn is_clean(&self) -> bool {
        self.files.iter().all(|file| file.missing.is_empty() && file.problems.is_empty())
    }
}

impl FileReport {
    pub(super) fn warnings(&self) -> Vec<String> {
        let mut warnings: Vec<_> = self.problems.iter().take(PROBLEMS_SHOWN).cloned().collect();
        if self.problems.len() > PROBLEMS_SHOWN {
            let more = self.problems.len() - PROBLEMS_SHOWN;
            warnings.push(self.line(format_args!("and {more} more, which `locale check --json` lists")));
        }
        let first: Vec<_> = self.missing.iter().take(MISSING_SHOWN).map(|key| quoted(key)).collect();
        match (self.missing.len(), first.join(", ")) {
            (0, _) => {}
            (1, key) => warnings.push(self.line(format_args!("1 text is missing: {key}"))),
            (count, keys) => {
                warnings.push(self.line(format_args!("{count} texts are missing, such as {keys}")))
            }
        }
        warnings
    }

    fn line(&self, text: impl fmt::Display) -> String {
        Fault::in_file(&self.file, text).to_string()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut lines = Vec::new();
        for file in &self.files {
            let Counts { translated, fuzzy, untranslated, .. } = file.counts;
            lines.push(
                file.line(format_args!(
                    "{translated} translated, {fuzzy} fuzzy, {untranslated} untranslated"
                )),
            );
            lines.extend(file.warnings());
        }
        formatter.write_str(&lines.join("\n"))
    }
}
