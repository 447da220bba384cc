//! Content as people write, save and break it.

mod faults;
mod folders;
mod game;
mod properties;
mod saving;
