//! The content of a game that has no rules in this binary: `game.toml`, and the folder `services`.

use std::path::Path;

use matchlock_core::{Game, Problems};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::raw::RawFields;
use crate::{ContentError, Files, SERVICES, borrow, folder, load, root};

#[derive(Deserialize)]
struct Folder<T> {
    game: T,
}

/// Whether a `game.toml` may be a part of this game's own content.
pub fn reads_game_file<G: Game>() -> bool {
    root::fields::<G::Content>().iter().any(|field| field.eq_ignore_ascii_case("game"))
}

/// Reads `game.toml`, and gives the files for [`load_services`](crate::load_services) too.
pub fn load_outside<T: DeserializeOwned>(
    place: &Path,
    check: impl FnOnce(&T, &mut Problems),
) -> Result<(T, Files), ContentError> {
    let files = folder::read(place, &[SERVICES], &RawFields::default())
        .map_err(|fault| ContentError::from(fault).within(place))?;
    let game = load(&borrow(&files), None, |Folder { game }, problems| {
        check(&game, problems);
        Ok(game)
    });
    Ok((game.map_err(|error| error.within(place))?, files))
}
