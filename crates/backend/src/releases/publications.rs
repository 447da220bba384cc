//! The record of what was published, for whom.

use std::ops::RangeInclusive;

use matchlock_api::releases::{Channel, ListPublications, Publication, Publications};

use crate::clock::Time;
use crate::cluster::News;
use crate::context::Tx;
use crate::http::Admin;
use crate::paging::Page;
use crate::problem::{Problem, Result};

/// So many of a channel's are kept to roll back to, besides those that some version still has.
const KEPT: u32 = 50;

#[derive(Clone, PartialEq)]
pub struct Entry {
    pub id: i64,
    pub game: String,
    pub channel: Channel,
    pub release: String,
    pub versions: RangeInclusive<u32>,
    pub note: String,
    pub operator: String,
    pub is_rolled_back: bool,
}

/// Newest first.
fn select(tx: &Tx, condition: &str, arguments: matchlock_store::Arguments) -> Result<Vec<Entry>> {
    let sql = format!(
        "SELECT id, game, is_test, release, min_version, max_version, note, operator, is_rolled_back
         FROM publications WHERE {condition} ORDER BY id DESC"
    );
    let entry = |(id, game, is_test, release, least, most, note, operator, is_rolled_back)| {
        let channel = if is_test { Channel::Test } else { Channel::Live };
        Entry { id, game, channel, release, versions: least..=most, note, operator, is_rolled_back }
    };
    Ok(tx.all(&sql, arguments)?.into_iter().map(entry).collect())
}

pub fn standing(tx: &Tx) -> Result<Vec<Entry>> {
    select(tx, "NOT is_rolled_back", &[])
}

pub fn add(tx: &Tx, entry: Entry) -> Result<Entry> {
    let (id, Entry { game, channel, release, versions, note, operator, .. }) =
        (tx.next_id("publications")?, &entry);
    tx.run(
        "INSERT INTO publications VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, FALSE)",
        &[&id, game, &(*channel == Channel::Test), release, versions.start(), versions.end(), note, operator],
    )?;
    Ok(Entry { id, ..entry })
}

pub fn roll_back(tx: &Tx, id: &str) -> Result<Entry> {
    let id: Option<i64> = id.trim().parse().ok();
    tx.run("UPDATE publications SET is_rolled_back = TRUE WHERE id = ?1", &[&id])?;
    tx.broadcast(News::Follow);
    select(tx, "id = ?1", &[&id])?.pop().ok_or_else(|| Problem::missing("there is no such publication"))
}

pub fn list(tx: &Tx, admin: &Admin, call: &ListPublications) -> Result<Publications> {
    let page = Page::new(call.limit, &call.cursor)?;
    let mut entries = select(tx, "game = ?1 AND id < ?2", &[&admin.game.rules, &page.below()])?;
    let next_cursor = page.cut(&mut entries, |entry| entry.id);
    let (catalog, game) = (&tx.context.catalog, &admin.game);
    let [live, test] = [Channel::Live, Channel::Test].map(|channel| {
        Some(catalog.in_channel(game.rules, channel, game.compatibility.version)?.release.id().to_owned())
    });
    let built_in = catalog.built_in(game.rules)?.release.id().to_owned();
    let publications = entries.into_iter().map(Entry::describe).collect();
    Ok(Publications { publications, built_in, live, test, next_cursor })
}

/// Each publication with each version that it does not fit, in rising order.
pub fn misfits(tx: &Tx) -> Result<Vec<(i64, u32)>> {
    Ok(tx.all("SELECT publication, version FROM misfits ORDER BY version", &[])?)
}

/// Only a node of this version can tell, and the others go by its word.
pub fn note_fit(tx: &Tx, id: i64, version: u32, fits: bool) -> Result {
    if misfits(tx)?.contains(&(id, version)) != fits {
        return Ok(());
    }
    tx.require_write()?;
    let sql = match fits {
        true => "DELETE FROM misfits WHERE publication = ?1 AND version = ?2",
        false => "INSERT INTO misfits SELECT id, ?2 FROM publications WHERE id = ?1",
    };
    tx.broadcast(News::Follow);
    Ok(tx.run(sql, &[&id, &version]).map(drop)?)
}

pub fn forget_old(tx: &Tx) -> Result {
    let misfits = misfits(tx)?;
    let given = |entry: &Entry| entry.without(misfits.iter().filter(|it| it.0 == entry.id).map(|it| it.1));
    let standing: Vec<_> = standing(tx)?.iter().flat_map(given).collect();
    let is_old = "?1 <= (SELECT count(*) FROM publications AS later
        WHERE later.game = publications.game AND later.is_test = publications.is_test AND later.id > publications.id)";
    for old in select(tx, is_old, &[&KEPT])? {
        if old.is_rolled_back || old.is_hidden_by(standing.iter().filter(|later| later.id > old.id)) {
            tx.run("DELETE FROM publications WHERE id = ?1", &[&old.id])?;
        }
    }
    Ok(())
}

impl Entry {
    pub fn overlaps(&self, other: &Self) -> bool {
        let (own, others) = (&self.versions, &other.versions);
        (&self.game, self.channel) == (&other.game, other.channel)
            && own.start() <= others.end()
            && others.start() <= own.end()
    }

    /// What is left of it without these versions, which are in rising order.
    pub fn without(&self, versions: impl Iterator<Item = u32>) -> Vec<Self> {
        let (mut left, mut first) = (Vec::new(), Some(*self.versions.start()));
        for gap in versions.filter(|gap| self.versions.contains(gap)) {
            left.extend(first.filter(|&first| first < gap).map(|first| first..=gap - 1));
            first = gap.checked_add(1);
        }
        left.extend(first.map(|first| first..=*self.versions.end()).filter(|rest| !rest.is_empty()));
        left.into_iter().map(|versions| Self { versions, ..self.clone() }).collect()
    }

    /// Whether these cover all its versions between them.
    pub fn is_hidden_by<'a>(&self, later: impl Iterator<Item = &'a Self>) -> bool {
        let mut ranges: Vec<_> =
            later.filter(|it| it.overlaps(self)).map(|it| it.versions.clone().into_inner()).collect();
        ranges.sort_unstable();
        let extend = |first_open: u64, (least, most): (u32, u32)| match u64::from(least) <= first_open {
            true => first_open.max(u64::from(most) + 1),
            false => first_open,
        };
        ranges.into_iter().fold((*self.versions.start()).into(), extend) > (*self.versions.end()).into()
    }

    pub fn describe(self) -> Publication {
        let Self { id, channel, release, versions, note, operator, is_rolled_back: rolled_back, .. } = self;
        let ((min_version, max_version), published_at) = (versions.into_inner(), Time::of_id(id).seconds());
        Publication {
            id: id.to_string(),
            release,
            channel,
            min_version,
            max_version,
            note,
            published_at,
            published_by: operator,
            rolled_back,
        }
    }
}
