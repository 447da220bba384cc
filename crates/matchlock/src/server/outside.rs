//! Finds and reads the games that are only content, whose matches run on a studio's own servers.

use std::path::{Path, PathBuf};

use matchlock_backend::{Built, OutsideGame, Parts, check_services};
use matchlock_content::{borrow, load_outside, load_services, tidy};
use matchlock_release::Folder;

use super::failure::{Failure, Result};
use super::games::{AnyGame, Games};

const MAX_GAMES: usize = 64;

/// Those of a folder's entries that are not hidden, each with its name in lower case.
fn entries(folder: &Path) -> impl Iterator<Item = (String, PathBuf)> + use<> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let named = entries.map(|entry| (entry.file_name().to_string_lossy().to_lowercase(), entry.path()));
    named.filter(|(name, _)| !name.starts_with('.'))
}

fn has_game_file(folder: &Path) -> bool {
    entries(folder).any(|(name, _)| name == "game.toml")
}

/// The folder itself if it has a `game.toml`, or else those inside it that have. What may be the content of one of
/// `games` is left to that game.
pub fn folders(folder: &Path, games: &Games) -> Vec<PathBuf> {
    if entries(folder).any(|(name, _)| name.ends_with(".toml")) {
        let is_outside = has_game_file(folder) && !games.iter().next().is_some_and(AnyGame::reads_game_file);
        return Vec::from_iter(is_outside.then(|| folder.to_owned()));
    }
    let inside =
        entries(folder).filter(|(name, path)| games.find(Some(name)).is_err() && has_game_file(path));
    let mut inside: Vec<_> = inside.map(|(_, path)| path).collect();
    inside.sort();
    inside
}

/// Each with its folder. They have passed every check.
pub fn load(folder: &Path, games: &Games) -> Result<Vec<(PathBuf, Built)>> {
    let (folders, mut loaded) = (folders(folder, games), Vec::<(_, Built)>::new());
    if folders.len() > MAX_GAMES {
        return Err(Failure::refused(format!("{}: there are more than {MAX_GAMES} games", folder.display())));
    }
    for folder in folders {
        let others: Vec<_> = games
            .iter()
            .map(|it| it.name())
            .chain(loaded.iter().map(|(_, it)| &*it.release.parts.game))
            .collect();
        let (game, files) =
            load_outside(&folder, |game: &OutsideGame, problems| game.check(&others, problems))?;
        // Only the studio's servers know what an item is good for.
        let services = load_services(&borrow(&files), |services, problems| {
            check_services(services, &game.modes(), &|_, _| true, problems);
        });
        let mut sources = tidy(&files);
        sources.retain(|(path, _)| path.starts_with("services/"));
        let parts = Parts { sources, ..game.parts(services.map_err(|error| error.within(&folder))?) };
        let built = super::release::complete(parts, Folder::Disk(&folder))?;
        loaded.push((folder, built));
    }
    Ok(loaded)
}
