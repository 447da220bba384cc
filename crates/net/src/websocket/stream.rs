//! A client's connection, with or without TLS.

use std::io::{self, Read, Write};
use std::net::TcpStream;

use rustls::{ClientConnection, StreamOwned};

use crate::tls::{CLIENT_CONFIG, server_name};

pub trait ReadWrite: Read + Write + Send {}

impl<T: Read + Write + Send> ReadWrite for T {}

pub type Stream = Box<dyn ReadWrite>;

/// TLS shakes hands in the course of the first reads and writes.
pub fn wrap(socket: TcpStream, tls_host: Option<&str>) -> io::Result<Stream> {
    let Some(host) = tls_host else { return Ok(Box::new(socket)) };
    let tls = ClientConnection::new(CLIENT_CONFIG.clone(), server_name(host)?).map_err(io::Error::other)?;
    Ok(Box::new(StreamOwned::new(tls, socket)))
}
