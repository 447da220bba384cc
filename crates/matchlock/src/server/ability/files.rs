//! One ability's file, apart from the rest of a game's content.

use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use matchlock_ability::{Abilities, AbilityId, Blocks};
use matchlock_content::{Fault, MAX_FILES, load_files, read_file};
use matchlock_core::{Game, Mode, Moment, Outcome, Problems, Setup, Step};
use serde::{Deserialize, Serialize};

use crate::server::failure::{Failure, Result};

/// A game that has nothing but another's abilities, so that the content loader can read them alone.
struct Shelf<B>(PhantomData<B>);

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
struct Content<B: Blocks> {
    abilities: Abilities<B>,
}

impl<B: Blocks> Game for Shelf<B> {
    const NAME: &'static str = B::NAME;
    type Content = Content<B>;
    type World = ();
    type Input = ();
    type Event = ();

    fn modes(_: &Content<B>) -> Vec<Mode> {
        Vec::new()
    }

    fn start(_: &Setup<Self>) {}

    fn step((): &mut (), _: &mut Step<Self>) {}

    fn outcome((): &(), _: &Moment<Self>) -> Option<Outcome> {
        None
    }

    fn check(content: &Content<B>, problems: &mut Problems) {
        content.abilities.check("abilities", problems);
    }
}

pub struct Opened<B: Blocks> {
    path: PathBuf,
    content: Arc<Content<B>>,
}

impl<B: Blocks> Opened<B> {
    /// The error has a line for each fault. The files beside it are read only if it runs an action that it lacks.
    pub fn read(path: &Path) -> std::result::Result<Self, String> {
        let bytes =
            read_file(path).map_err(|cause| format!("{}: cannot read the file: {cause}", path.display()))?;
        let mut files = vec![(path.to_owned(), bytes)];
        let lacks_action =
            |faults: &[Fault]| faults.iter().any(|fault| fault.cause.contains("unknown action"));
        let loaded = load::<B>(&files).or_else(|faults| match lacks_action(&faults) {
            true => {
                files.extend(neighbours(path));
                load::<B>(&files)
            }
            false => Err(faults),
        });
        let lines = |faults: Vec<Fault>| faults.iter().map(Fault::to_string).collect::<Vec<_>>().join("\n");
        Ok(Self { path: path.to_owned(), content: loaded.map_err(lines)? })
    }

    /// Refuses an action's name that a file beside it has too, as a server would.
    pub fn check_names(&self) -> std::result::Result<(), String> {
        let own = read_file(&self.path).map(|bytes| (self.path.clone(), bytes));
        let files: Vec<_> = own.into_iter().chain(neighbours(&self.path)).collect();
        let own_name = format!("an action in `{}`", stem(&self.path));
        let is_twin = |fault: &Fault| {
            fault.cause.contains(&own_name)
                || (fault.file == self.path && fault.cause.contains("an action in `"))
        };
        let faults = load::<B>(&files).err().into_iter().flatten().filter(is_twin);
        let lines: Vec<_> = faults.map(|fault| fault.to_string()).collect();
        if lines.is_empty() { Ok(()) } else { Err(lines.join("\n")) }
    }

    pub fn abilities(&self) -> &Abilities<B> {
        &self.content.abilities
    }

    pub fn ability(&self) -> Result<AbilityId> {
        let only_actions =
            || Failure::refused(format!("{}: it holds actions, and no states", self.path.display()));
        self.abilities().find(&stem(&self.path)).ok_or_else(only_actions)
    }
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().trim_start_matches('.').to_lowercase()
}

/// The other TOML files of its folder that speak of actions.
fn neighbours(path: &Path) -> impl Iterator<Item = (PathBuf, Vec<u8>)> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let paths =
        folder.read_dir().into_iter().flatten().flatten().map(|entry| path.with_file_name(entry.file_name()));
    let is_toml =
        |other: &PathBuf| other.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
    let others = paths.filter(move |other| is_toml(other) && stem(other) != stem(path)).take(MAX_FILES - 1);
    let files = others.filter_map(|other| read_file(&other).ok().map(|bytes| (other, bytes)));
    // Zeros are passed over, so that UTF-16 is found too.
    files.filter(|(_, bytes)| String::from_utf8_lossy(bytes).replace('\0', "").contains("actions"))
}

fn load<B: Blocks>(files: &[(PathBuf, Vec<u8>)]) -> std::result::Result<Arc<Content<B>>, Vec<Fault>> {
    let names: Vec<_> = files.iter().map(|(path, _)| format!("abilities/{}.toml", stem(path))).collect();
    let named: Vec<_> =
        names.iter().zip(files).map(|(name, (_, bytes))| (name.as_str(), &bytes[..])).collect();
    load_files::<Shelf<B>>(&named).map(|loaded| loaded.content).map_err(|error| {
        let mut faults = error.faults().to_vec();
        for fault in &mut faults {
            let index = names.iter().position(|name| fault.file == Path::new(name));
            fault.file.clone_from(&files[index.unwrap_or(0)].0);
        }
        faults
    })
}
