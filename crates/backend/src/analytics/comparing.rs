//! Draws a chart once for each group that it compares.

use std::sync::Arc;

use matchlock_api::analytics::{Chart, Group, Scope};
use matchlock_store::{Bind, Row};
use tokio::sync::Mutex;

use super::day::Days;
use super::exposure::{self, RELEASE};
use crate::context::{Context, Tx};
use crate::http::Ask;
use crate::problem::{Problem, Result};
use crate::text;

const MAX_RELEASES: usize = 8;

/// For a row with an `exposure`: whether it is the group's.
pub const IN_GROUP: &str = "(?5 IS NULL OR exposure IN
    (SELECT exposure FROM analytics_labels WHERE game = ?1 AND flag = ?4 AND value = ?5))";

/// Charts and exports take turns, so they hold one of the database's readers at most.
#[derive(Default)]
pub struct Reading(Mutex<()>);

/// The events of one group.
pub struct Slice {
    game: &'static str,
    pub days: Days,
    flag: String,
    /// `None` for all events.
    value: Option<String>,
}

impl Slice {
    /// `?1` is the game, `?2` and `?3` are the first and last days, and `more` follow those of [`IN_GROUP`].
    pub fn rows<R: Row>(&self, tx: &Tx, sql: &str, more: &[&dyn Bind]) -> Result<Vec<R>> {
        let own: [&dyn Bind; 5] = [&self.game, &self.days.from, &self.days.to, &self.flag, &self.value];
        Ok(tx.all(sql, &[&own, more].concat())?)
    }
}

pub async fn read_in_turn<T: Send + 'static>(
    context: &Arc<Context>,
    work: impl Fn(&Tx) -> Result<T> + Send + Sync + 'static,
) -> Result<T> {
    // A task of its own keeps the turn for as long as the read runs, even if the operator hangs up.
    let context = context.clone();
    let read = tokio::spawn(async move {
        let _turn = context.reading.0.lock().await;
        context.read(work).await
    });
    read.await.map_err(Problem::internal)?
}

pub async fn draw<T: Send + 'static>(
    ask: Arc<Ask>,
    scope: Scope,
    chart: impl Fn(&Tx, &Slice) -> Result<Vec<T>> + Send + Sync + 'static,
) -> Result<Chart<T>> {
    let (game, days) =
        (ask.game.name, Days::asked(&ask.context.settings, scope.from.as_deref(), scope.to.as_deref())?);
    let work = move |tx: &Tx| {
        let (flag, values) = compared(tx, game, &scope)?;
        let group = |value: Option<String>| {
            let name = value.clone().unwrap_or_else(|| "all".to_owned());
            Ok(Group { name, rows: chart(tx, &Slice { game, days, flag: flag.clone(), value })? })
        };
        values.into_iter().map(group).collect()
    };
    let groups = read_in_turn(&ask.context, work).await?;
    Ok(Chart { from: days.from.to_string(), to: days.to.to_string(), groups })
}

/// The flag and each group's value of it.
fn compared(tx: &Tx, game: &str, scope: &Scope) -> Result<(String, Vec<Option<String>>)> {
    let unseen = |kind: &str, name: &str| {
        Problem::missing(format!("no event has the {kind} `{}`", text::excerpt(name)))
    };
    match (&scope.releases, &scope.experiment) {
        (None, None) => Ok((RELEASE.to_owned(), vec![None])),
        (Some(_), Some(_)) => Err(Problem::invalid("compare `releases` or an `experiment`, and not both")),
        (Some(ids), None) => {
            let ids: Vec<_> = ids.split(',').map(|id| id.trim().to_ascii_lowercase()).collect();
            if ids.len() > MAX_RELEASES {
                return Err(Problem::invalid(format!("a chart compares at most {MAX_RELEASES} releases")));
            }
            for id in &ids {
                exposure::was_seen(tx, game, RELEASE, id)?
                    .then_some(())
                    .ok_or_else(|| unseen("release", id))?;
            }
            Ok((RELEASE.to_owned(), ids.into_iter().map(Some).collect()))
        }
        (None, Some(key)) => {
            let key = key.trim().to_ascii_lowercase();
            let variants = exposure::variants_of(tx, game, &key)?;
            if variants.is_empty() || key == RELEASE {
                return Err(unseen("experiment", &key));
            }
            Ok((key, variants.into_iter().map(Some).collect()))
        }
    }
}
