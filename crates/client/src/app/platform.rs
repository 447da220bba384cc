//! What an app needs from the place where it runs.

use matchlock_protocol::Transport;
use matchlock_protocol::admission::Admission;
use serde::Deserialize;

use super::setback::Setback;

/// HTTP and sockets. No method blocks, and each error is its cause in words.
pub trait Platform {
    type Transport: Transport;

    /// Starts a request to the server. Only one is in flight: the response to an earlier one is thrown away.
    fn request(&mut self, request: Request);

    fn response(&mut self) -> Option<Result<Response, String>>;

    fn connect(&mut self, admission: &Admission) -> Result<Self::Transport, String>;
}

/// A `POST` if it has a body, and a `GET` otherwise. Bodies are MessagePack with field names, both ways.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Request {
    pub path: String,
    pub body: Option<Vec<u8>>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Response {
    pub status: u16,
    pub body: Vec<u8>,
}

impl Response {
    /// The body of a success, or else what the server says is wrong.
    pub(super) fn into_body(self) -> Result<Vec<u8>, Setback> {
        #[derive(Deserialize)]
        struct Problem {
            detail: String,
        }

        if (200..300).contains(&self.status) {
            return Ok(self.body);
        }
        let cause = match serde_json::from_slice(&self.body) {
            Ok(Problem { detail }) => detail,
            Err(_) => format!("the server answered with status {}", self.status),
        };
        Err(match self.status {
            408 | 429 | 500.. => Setback::Passing(cause),
            410 => Setback::Over,
            _ => Setback::Final(cause),
        })
    }
}
