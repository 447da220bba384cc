//! From a connection to a service's function, and back.

mod addresses;
mod ask;
mod body;
mod connections;
pub mod download;
mod files;
mod guard;
mod limits;
mod operator;
mod rate;
mod routes;

pub use addresses::{Front, PublicHost};
pub use ask::{Admin, Anyone, Ask, Entrant, Host, Player, Resendable, Viewer};
pub use body::Format;
pub use connections::{Ends, serve};
pub use files::{Bundle, FOR_EVER, File, items, router as files, takes_gzip};
pub use guard::{content_policy, guard};
pub use limits::{Limited, Limits};
pub use operator::{InvalidToken, OperatorToken};
pub use routes::{Routes, parse, query_of};
