//! Internal to Matchlock: makes a release's texts and packs from a folder of content.

mod folder;
pub mod locale;
pub mod packs;

pub use folder::Folder;
