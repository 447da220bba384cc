//! A target makes its seeds each time that it starts, so that they follow the formats.

use std::fs;
use std::path::{Path, PathBuf};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Writes them where `cargo fuzz` keeps a target's corpus.
pub fn sow(target: &str, seeds: impl IntoIterator<Item = Vec<u8>>) {
    let corpus = Path::new(ROOT).join("corpus").join(target);
    fs::create_dir_all(&corpus).expect("the corpus can be made");
    for (number, seed) in seeds.into_iter().enumerate() {
        fs::write(corpus.join(format!("seed-{number}")), seed).expect("the corpus can be written");
    }
}

pub fn content_folder(game: &str) -> PathBuf {
    Path::new(ROOT).join("../games").join(game).join("content")
}

/// The files in one folder of a game's content, in the order of their names.
pub fn texts(game: &str, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(content_folder(game).join(folder)).expect("the game has the folder");
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths.iter().map(|path| fs::read_to_string(path).expect("it holds only texts")).collect()
}
