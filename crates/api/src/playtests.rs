//! Runs of scenarios.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// In one run.
pub const MAX_SCENARIOS: usize = 500;

/// Of one replay or screenshot, and of all of a run's together.
pub const MAX_FILE_BYTES: usize = 3_000_000;
pub const MAX_RUN_BYTES: usize = 32_000_000;

/// In characters.
pub const LONGEST_LABEL: usize = 120;

/// Keeps the results of `matchlock scenario run`. The files that they name follow, one at a time.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct ReportPlaytest {
    /// What was tested, such as a branch and a commit.
    pub label: Option<String>,
    pub scenarios: Vec<ScenarioResult>,
}

#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ScenarioResult {
    pub name: String,
    /// The path of its file.
    pub file: String,
    pub game: String,
    /// Its seed, mode and network, in words.
    pub setting: String,
    pub verdict: ScenarioVerdict,
    /// The real time that it took.
    pub seconds: f64,
    /// A browser's steps, and then the expectations.
    pub checks: Vec<ScenarioCheck>,
    /// The name of its replay's file.
    pub replay: Option<String>,
    pub screenshots: Vec<ScenarioScreenshot>,
    pub frames: Option<ScenarioFrames>,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ScenarioVerdict {
    Passed,
    Failed,
    /// Its file has a mistake, or something that it needs is missing.
    #[default]
    NotRun,
}

#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ScenarioCheck {
    pub passed: bool,
    pub expected: String,
    pub found: String,
    /// When it was found, in seconds from the match's start.
    pub at: Option<f64>,
    /// In the scenario's file.
    pub line: Option<u32>,
}

#[derive(Debug, Default, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ScenarioScreenshot {
    pub title: String,
    /// The name of a PNG.
    pub file: String,
}

/// The times from one frame of a match to the next, in milliseconds. A percentile is the nearest rank.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ScenarioFrames {
    pub count: u32,
    pub mean: f64,
    pub median: f64,
    pub p95: f64,
    pub p99: f64,
    pub worst: f64,
    /// The worst of each of up to 240 stretches, in order.
    pub series: Vec<f64>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PlaytestSummary {
    pub id: String,
    pub label: String,
    /// The name of the operator who sent it.
    pub operator: String,
    pub reported_at: i64,
    pub games: Vec<String>,
    /// How many scenarios had each verdict.
    pub passed: u32,
    pub failed: u32,
    pub not_run: u32,
    pub seconds: f64,
}

/// The runs of every game, newest first.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct ListPlaytests {
    pub limit: Option<u32>,
    pub cursor: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Playtests {
    pub runs: Vec<PlaytestSummary>,
    pub next_cursor: Option<String>,
}

/// One run, with each of its scenarios.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct GetPlaytest {
    pub id: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Playtest {
    pub summary: PlaytestSummary,
    pub scenarios: Vec<ScenarioResult>,
    /// The names of the replays and screenshots that have arrived.
    pub files: Vec<String>,
}

/// Stores a replay or a screenshot that a run names.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct PutPlaytestFile {
    pub id: String,
    pub name: String,
    pub base64: String,
}

/// A run's replay or screenshot.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
pub struct GetPlaytestFile {
    pub id: String,
    pub name: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct PlaytestFile {
    pub base64: String,
}

impl ScenarioResult {
    /// The names of its replay and its screenshots.
    pub fn files(&self) -> impl Iterator<Item = &String> {
        self.replay.iter().chain(self.screenshots.iter().map(|screenshot| &screenshot.file))
    }
}

impl ScenarioVerdict {
    /// How many have it.
    pub fn among(self, scenarios: &[ScenarioResult]) -> u32 {
        scenarios.iter().filter(|scenario| scenario.verdict == self).count() as u32
    }
}
