//! What designers look at an ability with.

mod mermaid;
mod schema;
mod trace;

pub use schema::json_schema;
pub use trace::{Script, Timeline};
