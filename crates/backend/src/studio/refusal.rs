//! How a studio's code says no.

use std::fmt::{self, Display};

use axum::http::StatusCode;

use crate::problem::Problem;

const LONGEST_DETAIL: usize = 500;

/// Says no to a request, as `application/problem+json`, and undoes all that its transaction did.
///
/// `?` turns any other error into a [`fault`](Self::fault).
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Refusal {
    status: Option<StatusCode>,
    code: Option<&'static str>,
    detail: String,
}

impl Refusal {
    /// `detail` is shown to the player, and cut to 500 characters. The status is 409, or 403 from a provider.
    pub fn new(detail: impl Display) -> Self {
        let detail = detail.to_string();
        let letters = detail.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
        Self { status: None, code: None, detail: letters.take(LONGEST_DETAIL).collect() }
    }

    /// The server is at fault. The cause goes to its log, and the client gets 500 and nothing of it.
    pub fn fault(cause: impl Display) -> Self {
        Self::of(Problem::internal(cause))
    }

    /// From 400 to 599. Any other is a fault.
    #[must_use]
    pub fn with_status(self, status: u16) -> Self {
        match StatusCode::from_u16(status) {
            Ok(known) if (400..600).contains(&status) => Self { status: Some(known), ..self },
            _ => Self::fault(format!("a refusal has the status {status}, and needs one from 400 to 599")),
        }
    }

    /// Names the cause, for a client that acts on it.
    #[must_use]
    pub fn with_code(self, code: &'static str) -> Self {
        Self { code: Some(code), ..self }
    }

    /// Such as `insufficient_funds`.
    pub fn code(&self) -> Option<&str> {
        self.code
    }

    pub(super) fn of(problem: Problem) -> Self {
        Self { status: Some(problem.status), code: problem.code, detail: problem.detail }
    }

    /// With this status and this code, where the studio gave none. A fault gets no code.
    pub(super) fn into_problem(self, status: StatusCode, code: Option<&'static str>) -> Problem {
        let mut problem = Problem::new(self.status.unwrap_or(status), self.detail);
        problem.code = self.code.or(code.filter(|_| problem.status.is_client_error()));
        problem
    }
}

impl Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.detail)
    }
}

impl<E: std::error::Error> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self::fault(error)
    }
}
