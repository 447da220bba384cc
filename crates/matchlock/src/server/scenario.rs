//! `scenario`: play tests from short files.

mod browser;
mod claim;
mod expectation;
mod file;
mod html;
mod input;
mod judge;
mod junit;
mod kind;
mod node;
mod overrides;
mod rules;
mod run;
mod seats;
mod simulated;
mod upload;

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use matchlock_api::playtests::{
    MAX_SCENARIOS, ScenarioCheck, ScenarioFrames, ScenarioResult, ScenarioVerdict,
};
use matchlock_backend::Logic;
use serde_json::{Value, json};

pub use self::rules::{Rules, RulesWith};
use super::Assets;
use super::failure::{Failure, Result};
use super::games::{AnyGame, Games};
use super::process::print;

/// How far below a folder that is named its files are looked for.
const DEEPEST: usize = 8;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play scenarios, and write JUnit XML, an HTML report and their replays
    Run(Options),
    /// List the mistakes in scenarios, and play none
    Check(Selection),
    /// The server of a browser scenario
    #[command(hide = true)]
    Serve(Box<browser::Serving>),
}

#[derive(clap::Args)]
pub struct Selection {
    /// Scenarios' files, and folders of them
    #[arg(value_name = "PATH", default_value = "scenarios")]
    paths: Vec<PathBuf>,

    /// The game of a scenario that names none [default: the first]
    #[arg(long)]
    game: Option<String>,

    /// Content to play with in place of that inside the binary
    #[arg(long, env = "MATCHLOCK_CONTENT", value_name = "DIR")]
    content: Option<PathBuf>,

    /// Leave out the scenarios of the other sort
    #[arg(long, value_enum, ignore_case = true)]
    only: Option<Sort>,
}

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    selection: Selection,

    /// The folder for the reports, replays and screenshots
    #[arg(long, value_name = "DIR", default_value = "scenario-report")]
    out: PathBuf,

    /// Let Chromium draw with the graphics card, and not in software
    #[arg(long)]
    gpu: bool,

    #[command(flatten)]
    upload: upload::Options,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Sort {
    Simulated,
    Browser,
}

/// The games that scenarios can be of.
pub struct Library<'a> {
    games: &'a Games,
    default: &'a dyn AnyGame,
    content: Option<&'a Path>,
    folders: Vec<(&'a dyn AnyGame, PathBuf)>,
}

/// What playing a scenario leaves, before its expectations are looked at.
#[derive(Default)]
pub struct Played {
    checks: Vec<ScenarioCheck>,
    replay: Option<Vec<u8>>,
    /// Why the match stopped short, if it broke a promise of the engine's.
    broke: Option<String>,
    network: Value,
    frames: Option<ScenarioFrames>,
    /// PNGs, with their titles.
    screenshots: Vec<(String, Vec<u8>)>,
}

#[derive(Default)]
pub struct Run {
    scenarios: Vec<ScenarioResult>,
    /// The replays and screenshots, by name.
    files: BTreeMap<String, Vec<u8>>,
}

pub fn run(command: Command, games: &Games, assets: &Assets, logic: &Logic) -> Result {
    match command {
        Command::Run(options) => play(&options, games),
        Command::Check(selection) => check(&selection, games),
        Command::Serve(serving) => serving.run(games, assets, logic),
    }
}

fn check(selection: &Selection, games: &Games) -> Result {
    let (library, mut sound, mut faults) = (selection.library(games)?, 0, Vec::new());
    for path in selection.files()? {
        match file::read(&path, &library, selection.only) {
            Ok(scenario) => sound += usize::from(scenario.is_some()),
            Err(fault) => faults.push(fault.to_string()),
        }
    }
    match faults[..] {
        [] => print(format_args!("{} can be played", counted(sound, "scenario"))),
        _ => Err(Failure::Refused(faults.join("\n"))),
    }
}

fn play(Options { selection, out, gpu, upload, json }: &Options, games: &Games) -> Result {
    let (library, paths, target) = (selection.library(games)?, selection.files()?, upload.target()?);
    let write = |name: &str, bytes: &[u8]| {
        let written = fs::create_dir_all(out).and_then(|()| fs::write(out.join(name), bytes));
        written
            .map_err(|cause| Failure::refused(format!("cannot write {}: {cause}", out.join(name).display())))
    };
    // The last run's must not pass for this one's, if this one is cut short.
    write("junit.xml", b"")?;
    let mut run = Run::default();
    for path in &paths {
        let Some(scenario) = run.add(path, &library, selection.only, *gpu) else { continue };
        let _ = writeln!(io::stderr(), "{}", progress(&scenario, out));
        scenario.files().try_for_each(|name| write(name, &run.files[name]))?;
    }
    if run.scenarios.is_empty() {
        return Err(Failure::refused("`--only` leaves no scenario to play"));
    }
    write("junit.xml", junit::document(&run.scenarios, out).as_bytes())?;
    write("report.html", html::document(&run).as_bytes())?;

    let uploaded = target.map(|target| target.send(&run)).transpose();
    let [passed, failed, not_run] = run.counts();
    let (report, url) = (out.join("report.html"), uploaded.as_ref().ok().cloned().flatten());
    if *json {
        let (report, junit) = (report.to_string_lossy(), out.join("junit.xml").display().to_string());
        print(json!({
            "passed": passed, "failed": failed, "not_run": not_run, "scenarios": run.scenarios,
            "report": report, "junit": junit, "url": url,
        }))?;
    } else {
        print(format_args!("{}\nthe report is {}", run.summary(), report.display()))?;
        url.into_iter().try_for_each(|url| print(format_args!("the console has it at {url}")))?;
    }
    uploaded?;
    match (failed + not_run) as usize {
        0 => Ok(()),
        count => Err(Failure::refused(format!("{} did not pass", counted(count, "scenario")))),
    }
}

fn progress(scenario: &ScenarioResult, out: &Path) -> String {
    let verdict = verdict_in_words(scenario.verdict);
    let mut lines = vec![format!("{verdict:<8}{} ({:.1} s)", scenario.name, scenario.seconds)];
    if scenario.verdict != ScenarioVerdict::Passed {
        lines.extend(explanation(scenario, out).lines().map(|line| format!("        {line}")));
    }
    lines.join("\n")
}

/// What went wrong, and where to look.
fn explanation(scenario: &ScenarioResult, out: &Path) -> String {
    let failures = scenario.checks.iter().filter(|check| !check.passed).map(|check| {
        let line = check.line.map(|line| format!(":{line}")).unwrap_or_default();
        let when = check.at.map(|at| format!(" at {at:.2} s")).unwrap_or_default();
        match scenario.verdict {
            ScenarioVerdict::NotRun => check.found.clone(),
            _ => format!(
                "{}{line}\n  expected {}\n  found{when}: {}",
                scenario.file, check.expected, check.found
            ),
        }
    });
    let files = scenario.files().map(|name| format!("see {}", out.join(name).display()));
    failures.chain(files).collect::<Vec<_>>().join("\n")
}

impl Run {
    /// Those that passed, failed and were not run.
    fn counts(&self) -> [u32; 3] {
        [ScenarioVerdict::Passed, ScenarioVerdict::Failed, ScenarioVerdict::NotRun]
            .map(|verdict| verdict.among(&self.scenarios))
    }

    fn summary(&self) -> String {
        match self.counts() {
            [passed, failed, 0] => format!("{passed} passed, {failed} failed"),
            [passed, failed, not_run] => format!("{passed} passed, {failed} failed, {not_run} not run"),
        }
    }
}

impl Selection {
    fn library<'a>(&'a self, games: &'a Games) -> Result<Library<'a>> {
        let content = self.content.as_deref();
        let folders = content.map(|folder| games.content_in(folder)).transpose()?.unwrap_or_default();
        Ok(Library { games, default: games.find(self.game.as_deref())?, content, folders })
    }

    /// A folder's are in the order of their names.
    fn files(&self) -> Result<Vec<PathBuf>> {
        let mut files = Vec::new();
        for path in &self.paths {
            let refusal =
                |cause: &dyn std::fmt::Display| Failure::refused(format!("{}: {cause}", path.display()));
            let before = files.len();
            gather(path, DEEPEST, &mut files).map_err(|cause| refusal(&cause))?;
            if files.len() == before {
                return Err(refusal(&"the folder has no `.toml` file"));
            }
        }
        Ok(files)
    }
}

fn gather(path: &Path, depth: usize, files: &mut Vec<PathBuf>) -> io::Result<()> {
    if !path.metadata()?.is_dir() {
        files.push(path.to_owned());
        let too_many = || io::Error::other(format!("a run may have {MAX_SCENARIOS} scenarios"));
        return if files.len() > MAX_SCENARIOS { Err(too_many()) } else { Ok(()) };
    }
    let depth =
        depth.checked_sub(1).ok_or_else(|| io::Error::other(format!("it is over {DEEPEST} folders deep")))?;
    let mut inside = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    inside.sort();
    inside.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        !name.starts_with(['.', '~']) && (name.ends_with(".toml") || path.is_dir())
    });
    inside.iter().try_for_each(|path| gather(path, depth, files))
}

impl Library<'_> {
    fn content_of(&self, game: &dyn AnyGame) -> Option<&Path> {
        self.folders.iter().find(|(owner, _)| owner.name() == game.name()).map(|(_, folder)| &**folder)
    }
}

fn verdict_in_words(verdict: ScenarioVerdict) -> &'static str {
    match verdict {
        ScenarioVerdict::Passed => "passed",
        ScenarioVerdict::Failed => "failed",
        ScenarioVerdict::NotRun => "not run",
    }
}

fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

fn cause_of(failure: Failure) -> String {
    let (Failure::Refused(cause) | Failure::WrongCall(cause)) = failure;
    cause
}

/// One line of at most so many characters, which can steer no terminal and break no XML.
fn plain(text: &str, longest: usize) -> String {
    let mend = |letter: char| match letter {
        '\n' | '\r' | '\t' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => '\u{fffd}',
        _ if letter.is_control() => '\u{fffd}',
        _ => letter,
    };
    let is_cut = text.chars().count() > longest;
    text.chars().take(longest - usize::from(is_cut)).map(mend).chain(is_cut.then_some('…')).collect()
}

/// For XML and HTML, between tags or in quotes.
fn escape(text: &str) -> String {
    let lines: Vec<_> = text.lines().map(|line| plain(line, usize::MAX)).collect();
    let entities = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\"", "&quot;"), ("'", "&#39;")];
    entities.iter().fold(lines.join("\n"), |text, (sign, entity)| text.replace(sign, entity))
}
