//! `replay`: tools for replay files. All but `verify` work without the game's code.

mod diff;
mod dump;
mod info;

use std::path::{Path, PathBuf};

use matchlock_core::Tick;
use matchlock_replay::{Replay, ReplayError};
use matchlock_room::Verdict;

use super::failure::{Failure, Result};
use super::games::Games;
use super::process::print;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Describe a replay, and list any damage
    Info {
        file: PathBuf,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Print a whole replay as JSON Lines
    Dump(dump::Options),
    /// Print the world at one tick as JSON
    State {
        file: PathBuf,
        #[arg(long, value_name = "N")]
        tick: u32,
    },
    /// Name the first tick and field in which two replays differ
    Diff { a: PathBuf, b: PathBuf },
    /// Run a replay's inputs again, and compare
    Verify { file: PathBuf },
}

pub fn run(command: &Command, games: &Games) -> Result {
    match command {
        Command::Info { file, json } => info::run(file, *json),
        Command::Dump(options) => dump::run(options),
        Command::State { file, tick } => {
            print(format_args!("{:#}", open(file)?.json(Tick(*tick)).map_err(at(file))?["world"]))
        }
        Command::Diff { a, b } => diff::run(a, b),
        Command::Verify { file } => verify(file, games),
    }
}

fn verify(file: &Path, games: &Games) -> Result {
    let mut replay = open(file)?;
    let refusal = |cause: String| Failure::refused(format!("{}: {cause}", file.display()));
    let absent = refusal(format!("it is of the game {:?}, which this binary does not have", replay.game()));
    match games.find(Some(replay.game())).map_err(|_| absent)?.verify(&mut replay)?.map_err(at(file))? {
        Verdict::Impossible(cause) => Err(refusal(cause)),
        Verdict::Differs(tick, difference) => Err(refusal(format!(
            "on tick {tick}, {} is {} in the file and {} when run again: the rules have changed, or the file has",
            difference.path, difference.left, difference.right
        ))),
        Verdict::Same(tick) => match replay.check().map_err(at(file))?.first() {
            None => print(format_args!(
                "{}: its inputs give the same match, up to its last tick, {tick}",
                file.display()
            )),
            Some(damage) => Err(refusal(format!("it is the same up to tick {tick}, but {damage}"))),
        },
    }
}

fn open(file: &Path) -> Result<Replay> {
    Replay::open(file).map_err(at(file))
}

/// A file's own text may be quoted in the cause, and must not steer a terminal.
fn at(file: &Path) -> impl Fn(ReplayError) -> Failure {
    move |cause| Failure::refused(format!("{}: {}", file.display(), plain(&cause.to_string())))
}

fn plain(text: &str) -> String {
    text.chars().map(|letter| if letter.is_control() { '\u{fffd}' } else { letter }).collect()
}

/// The first sound tick from this one on.
fn next_sound(replay: &mut Replay, mut from: Tick) -> std::result::Result<Option<Tick>, ReplayError> {
    while let Some(tick) = replay.next_tick(from) {
        match replay.sample(tick) {
            Ok(_) => return Ok(Some(tick)),
            Err(ReplayError::NoTick { .. }) => from = tick,
            Err(error) => return Err(error),
        }
    }
    Ok(None)
}
