//! Internal to Matchlock: makes a release's texts and packs from a folder of content, and edits its sources.

mod folder;
pub mod locale;
pub mod packs;
pub mod setting;

pub use folder::Folder;
