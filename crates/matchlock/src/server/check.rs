//! `content check`.

use std::path::PathBuf;
use std::time::Duration;

use matchlock_core::{Mode, Schema, Terms};

use super::failure::Result;
use super::games::Games;
use super::outside::{self, Outside};
use super::process::print;

#[derive(clap::Args)]
pub struct Options {
    /// The folder of TOML files, or one with such a folder for each game, by name
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// The game that the files are for [default: the first]
    #[arg(long)]
    game: Option<String>,
}

pub fn run(options: Options, games: &Games) -> Result {
    if options.game.is_none() {
        for Outside { folder, game, .. } in outside::load(&options.folder, games)? {
            print(format!(
                "{}: sound content for {}, which runs on outside hosts",
                folder.display(),
                game.name
            ))?;
        }
    }
    let folders = match options.game {
        Some(name) => vec![(games.find(Some(&name))?, options.folder)],
        None => games.content_in(&options.folder)?,
    };
    for (game, folder) in folders {
        let prepared = game.prepare(Some(&folder))?;
        modes(&prepared.modes, &prepared.schema, Duration::ZERO)?;
        let (name, size) = (game.name(), prepared.packed.len());
        print(format!("{}: sound content for {name}, {size} bytes packed", folder.display()))?;
    }
    Ok(())
}

/// Refuses modes that no match can be made from.
pub fn modes(modes: &[Mode], schema: &Schema, countdown: Duration) -> Result {
    Mode::find(modes, None)?;
    for mode in modes {
        schema.supports(mode)?;
        Terms::new(mode, schema.tick_rate, 0, countdown)?;
    }
    Ok(())
}
