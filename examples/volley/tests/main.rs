//! The rules, and the files that go with them.

mod files;
mod play;
