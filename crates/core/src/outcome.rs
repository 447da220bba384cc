//! How a match ended.

use serde::{Deserialize, Serialize};

use crate::Team;

/// A match's result.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// Nobody, in a draw.
    pub winner: Option<Team>,
    /// The columns of the result screen. It ranks a team's players by the first.
    pub statistics: Vec<Statistic>,
}

/// One number for each seat.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Statistic {
    pub name: String,
    /// In the order of the seats.
    pub values: Vec<i64>,
}

impl Outcome {
    pub fn win(team: Team) -> Self {
        Self { winner: Some(team), statistics: Vec::new() }
    }

    pub fn draw() -> Self {
        Self { winner: None, statistics: Vec::new() }
    }

    /// A win for the team with the highest score, or a draw if two share it. Scores are in the order of the teams.
    pub fn highest<T: Ord>(scores: impl IntoIterator<Item = T>) -> Self {
        let scores: Vec<T> = scores.into_iter().collect();
        let best = scores.iter().max();
        let mut leaders = (0..=u8::MAX).zip(&scores).filter(|&(_, score)| Some(score) == best);
        match (leaders.next(), leaders.next()) {
            (Some((team, _)), None) => Self::win(Team(team)),
            _ => Self::draw(),
        }
    }

    /// Adds a column, with a value for each seat in order.
    #[must_use]
    pub fn with_statistic<T: Into<i64>>(mut self, name: &str, values: impl IntoIterator<Item = T>) -> Self {
        let values = values.into_iter().map(Into::into).collect();
        self.statistics.push(Statistic { name: name.to_owned(), values });
        self
    }
}
