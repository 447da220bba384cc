//! Content as people write, save and break it.

mod added_fields;
mod faults;
mod folders;
mod game;
mod overrides;
mod properties;
mod raw;
mod saving;
mod services;
mod sheets;
