//! Sets of files.

use std::collections::BTreeMap;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use crate::error::{At, Error, Result};

/// Deeper than any real project, and so the end of a loop of links.
const MAX_DEPTH: usize = 32;

/// Files by their path below some folder, with `/` between its parts.
#[derive(Debug, Default)]
pub(crate) struct Tree(BTreeMap<String, PathBuf>);

impl Tree {
    /// All of a folder but hidden files and `node_modules`.
    pub fn read(folder: &Path) -> Result<Self> {
        let mut tree = Self::default();
        tree.add_folder(folder, "")?;
        Ok(tree)
    }

    /// These files and folders of a folder.
    pub fn pick(folder: &Path, names: &[impl AsRef<str>]) -> Result<Self> {
        let mut tree = Self::default();
        names.iter().try_for_each(|name| tree.add(folder.join(name.as_ref()), name.as_ref()))?;
        Ok(tree)
    }

    fn add(&mut self, path: PathBuf, name: &str) -> Result<()> {
        if name.matches('/').count() > MAX_DEPTH {
            return Err(Error::new(format!("{} is over {MAX_DEPTH} folders deep", path.display())));
        }
        if path.is_dir() {
            return self.add_folder(&path, &format!("{name}/"));
        }
        self.insert(name, path);
        Ok(())
    }

    fn add_folder(&mut self, folder: &Path, prefix: &str) -> Result<()> {
        entries(folder)?.iter().try_for_each(|name| self.add(folder.join(name), &format!("{prefix}{name}")))
    }

    pub fn insert(&mut self, name: &str, path: PathBuf) {
        self.0.insert(name.to_owned(), path);
    }

    pub fn contains(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Path)> {
        self.0.iter().map(|(name, path)| (name.as_str(), path.as_path()))
    }

    /// Changes with any name or byte.
    pub fn fingerprint(&self) -> Result<u64> {
        let mut hasher = DefaultHasher::new();
        for (name, path) in self.iter() {
            (name, fs::read(path).at(path)?).hash(&mut hasher);
        }
        Ok(hasher.finish())
    }

    pub fn copy_to(&self, folder: &Path) -> Result<()> {
        self.iter().try_for_each(|(name, path)| write(&folder.join(name), &fs::read(path).at(path)?))
    }
}

/// The names in a folder, but for hidden ones and `node_modules`.
pub(crate) fn entries(folder: &Path) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder).at(folder)? {
        let name = entry.at(folder)?.file_name().into_string();
        let name =
            name.map_err(|name| Error::new(format!("{:?} is not named in UTF-8", folder.join(name))))?;
        if !name.starts_with('.') && name != "node_modules" {
            names.push(name);
        }
    }
    Ok(names)
}

/// Makes the file's folder too.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, bytes)).at(path)
}

/// Leaves the folder there, and empty.
pub(crate) fn clear(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder).at(folder)?;
    }
    fs::create_dir_all(folder).at(folder)
}

/// Has Cargo run the script again when a file, or anything in a folder, changes.
pub(crate) fn watch(path: &Path) {
    println!("cargo::rerun-if-changed={}", path.display());
}
