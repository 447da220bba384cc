//! Many players in one statement.

use matchlock_protocol::admission::PlayerId;
use matchlock_store::{Arguments, Bind, Row};

use crate::context::Tx;
use crate::problem::Result;

const SIZE: usize = 250;

#[derive(Clone)]
pub struct Crowd(Vec<PlayerId>);

impl Crowd {
    pub fn split(players: &[PlayerId]) -> Vec<Self> {
        players.chunks(SIZE).map(|players| Self(players.to_vec())).collect()
    }

    pub fn players(&self) -> &[PlayerId] {
        &self.0
    }

    /// `sql` has `IN (CROWD)`. A small crowd repeats itself, so that there is one statement to prepare.
    pub fn all<R: Row>(&self, tx: &Tx, sql: &str, arguments: Arguments) -> Result<Vec<R>> {
        let places: Vec<_> = (1..=SIZE).map(|place| format!("?{}", arguments.len() + place)).collect();
        let players = self.0.iter().cycle().take(SIZE).map(|player| player as &dyn Bind);
        let arguments: Vec<_> = arguments.iter().copied().chain(players).collect();
        Ok(tx.all(&sql.replace("CROWD", &places.join(", ")), &arguments)?)
    }
}
