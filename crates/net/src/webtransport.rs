//! Packets as WebTransport datagrams. The client's ticket is the whole of its first unidirectional stream.

mod certificates;
mod quic;
mod server;

pub use server::{Session, WebTransportServer};
