//! Squares what a registered host says that it has with what it should have.
//!
//! ```text
//! picks end --> offered in each heartbeat's reply -- a heartbeat has it --> open -- its result --> settled
//!                  `-- none does: its tickets go back          `-- one does not, or none comes: void
//! ```
//!
//! The registry and the orders are rows, and each heartbeat says all that its host has. So a lost reply, or a restart
//! of either side, needs no step of its own. One that brings no news is a snapshot's read, and a write of its own row.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use matchlock_core::Seat;
use matchlock_protocol::admission::MatchId;
use matchlock_protocol::hosting::{HostError, Load};

use super::{Match, Place, opening};
use crate::clock::Time;
use crate::context::{Context, Tx};
use crate::hosts;
use crate::hosts::registry::{self, Entry};
use crate::problem::{Problem, Result};

/// Well within the time that a request has.
pub const LONGEST_WAIT: Duration = Duration::from_secs(5);

pub const MAX_STARTS: usize = 64;

/// A heartbeat of either kind of host.
pub struct Beat {
    pub host: String,
    pub secret: Option<String>,
    pub serial: i64,
    pub entry: Entry,
    pub load: Load,
    pub listed: BTreeSet<MatchId>,
    /// Any for a match that is already open is passed over.
    pub answers: BTreeMap<MatchId, std::result::Result<Place, HostError>>,
    pub wait: Duration,
}

/// What a host is to do. `T` is an order to start a match.
pub struct Duties<T> {
    pub start: Vec<T>,
    pub stop: Vec<MatchId>,
    pub expel: Vec<(MatchId, Seat)>,
    pub awaited: u32,
    pub must_drain: bool,
    /// Whether the registry did not have it, as after a silence.
    pub is_new: bool,
}

/// Makes the order to start a match.
pub type Brief<T> = fn(&Tx, Match) -> Result<T>;

/// What is to be written after a heartbeat.
struct Differences {
    is_entry_changed: bool,
    running: u32,
    answered: Vec<MatchId>,
    lost: Vec<MatchId>,
}

pub async fn take<T: Send + 'static>(
    context: &Arc<Context>,
    beat: Beat,
    brief: Brief<T>,
) -> Result<Duties<T>> {
    let (beat, bell) = (Arc::new(beat), |beat: &Beat| context.fleet.bell(&beat.host));
    let bell = bell(&beat);
    // A host that gives up waiting for a slow backend has still been heard.
    let squaring = context.runtime.spawn(square(context.clone(), beat.clone(), brief));
    let (duties, is_entry_changed) = squaring.await.map_err(Problem::internal)??;
    let is_told_to_drain = duties.must_drain && beat.secret.is_some() && !beat.entry.is_draining;
    if !duties.start.is_empty() || !duties.stop.is_empty() || is_told_to_drain {
        return Ok(duties);
    }
    let is_rung = tokio::select! {
        biased;
        () = bell.notified() => true,
        () = tokio::time::sleep(beat.wait) => false,
        () = context.drain.begun() => false,
    };
    // A match may have been formed just before its host was known to drain.
    if !is_rung && !is_entry_changed {
        return Ok(duties);
    }
    Ok(context.read(move |tx| compare(tx, &beat, brief)).await?.0)
}

/// Only heartbeats open matches, and this one is noted after its snapshot. So if no later one has overtaken it, each
/// match that was open and is not listed is truly lost.
async fn square<T: Send + 'static>(
    context: Arc<Context>,
    beat: Arc<Beat>,
    brief: Brief<T>,
) -> Result<(Duties<T>, bool)> {
    let (read, noted) = (beat.clone(), beat.clone());
    let (duties, differences) = context.read(move |tx| compare(tx, &read, brief)).await?;
    let Differences { is_entry_changed, running, answered, lost } = differences;
    let note = move |tx: &Tx| {
        if is_entry_changed {
            registry::register(tx, &noted.host, noted.secret.as_deref(), &noted.entry)?;
        }
        registry::note_beat(tx, &noted.host, noted.serial, &noted.load, running)
    };
    if let Err(problem) = context.write(note).await {
        if problem.status.is_server_error() && !is_entry_changed {
            context.fleet.note_deafness();
        }
        return Err(problem);
    }
    opening::write_each(&context, &answered, move |tx, id| {
        opening::take_answer(tx, id, beat.answers.get(&id))
    })
    .await?;
    opening::write_each(&context, &lost, opening::give_up).await?;
    if is_entry_changed {
        hosts::follow(&context).await?;
    }
    Ok((duties, is_entry_changed))
}

fn compare<T>(tx: &Tx, beat: &Beat, brief: Brief<T>) -> Result<(Duties<T>, Differences)> {
    let known = registry::find(tx, &beat.host)?;
    if known.is_none() {
        registry::check_room(tx)?;
    }
    let sql = "SELECT id, placement IS NOT NULL, picks_end, seat
        FROM matches LEFT JOIN expulsions ON match_id = id WHERE host = ?1 ORDER BY id, seat";
    let (mut given, mut expel) = (BTreeMap::<MatchId, (bool, Time)>::new(), Vec::new());
    for (id, is_open, picks_end, seat) in tx.all::<(_, _, _, Option<u8>)>(sql, &[&beat.host])? {
        given.insert(id, (is_open, picks_end));
        expel.extend(seat.map(|seat| (id, Seat(seat))));
    }

    let (mut answered, mut lost, mut due, mut awaited) = (Vec::new(), Vec::new(), Vec::new(), 0);
    for (&id, &(is_open, picks_end)) in &given {
        match (is_open, beat.listed.contains(&id)) {
            (false, _) if beat.answers.contains_key(&id) => answered.push(id),
            (true, false) => lost.push(id),
            (false, false) => {
                awaited += 1;
                due.extend((picks_end <= tx.now).then_some(id));
            }
            (_, true) => {}
        }
    }
    let (running, stop): (Vec<_>, Vec<_>) = beat.listed.iter().partition(|id| given.contains_key(id));
    // A studio's own server drains by giving no capacity, and still starts what it was given before.
    // The capacity of one of ours moves with its load, and what it was promised stands.
    let is_bound = beat.secret.is_none() && beat.load.capacity > 0;
    let capacity = if is_bound { beat.load.capacity as usize } else { usize::MAX };
    let mut start = Vec::new();
    for id in due.into_iter().take(capacity.saturating_sub(running.len()).min(MAX_STARTS)) {
        start.extend(Match::load(tx, id)?.map(|found| brief(tx, found)).transpose()?);
    }

    let (is_new, must_drain) = (known.is_none(), known.as_ref().is_some_and(|it| it.must_drain));
    let is_same = known.is_some_and(|it| it.has_secret(beat.secret.as_deref()) && it.entry == beat.entry);
    Ok((
        Duties { start, stop, expel, awaited, must_drain, is_new },
        Differences { is_entry_changed: !is_same, running: running.len() as u32, answered, lost },
    ))
}
