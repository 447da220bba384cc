//! The few chunks that are unpacked.

use matchlock_core::{Rows, Tick};

use super::Replay;
use crate::codec::{decode_events, decode_states};
use crate::file::{Chunk, Found, Place, kind};
use crate::{ReplayError, Sample};

/// A moment between two chunks needs the states of both, and the events of the two before.
const STATE_CHUNKS: usize = 2;
const EVENT_CHUNKS: usize = 6;

/// Each list has the one that was used last at its end.
#[derive(Default)]
pub struct Cache {
    states: Vec<(Place, Vec<Sample>)>,
    events: Vec<(Place, Vec<Rows>)>,
}

/// Moves the chunk that holds a tick to the end, and says whether there is one.
fn touch<T>(chunks: &mut [(Place, T)], tick: Tick) -> bool {
    let index = chunks.iter().position(|(place, _)| (place.0..place.end()).contains(&tick));
    index.map(|index| chunks[index..].rotate_left(1)).is_some()
}

fn find<T>(chunks: &[(Place, Vec<T>)], tick: Tick) -> Option<&T> {
    chunks.iter().rev().find_map(|(place, ticks)| ticks.get(tick.0.checked_sub(place.0.0)? as usize))
}

/// Room for a chunk, in the memory of the stalest if there are `most` already.
fn room<T>(chunks: &mut Vec<(Place, Vec<T>)>, most: usize, place: Place, blank: impl FnMut() -> T) -> Vec<T> {
    let mut ticks = if chunks.len() >= most { chunks.remove(0).1 } else { Vec::new() };
    ticks.resize_with(place.1.into(), blank);
    ticks
}

impl Replay {
    /// All of one tick.
    #[doc(hidden)]
    pub fn sample(&mut self, tick: Tick) -> Result<&Sample, ReplayError> {
        if !touch(&mut self.cache.states, tick) {
            self.unpack(tick, |cache, plan, place, chunk| {
                let mut samples = room(&mut cache.states, STATE_CHUNKS, place, || plan.sample());
                decode_states(plan, place.0, chunk.states, &mut samples)?;
                decode_events(
                    plan,
                    place.0,
                    chunk.events,
                    samples.iter_mut().map(|sample| &mut sample.events),
                )?;
                cache.states.push((place, samples));
                Ok(())
            })?;
        }
        Ok(self.unpacked(tick).expect("it has just been unpacked"))
    }

    /// One of the last two that were asked for.
    pub(crate) fn unpacked(&self, tick: Tick) -> Option<&Sample> {
        find(&self.cache.states, tick)
    }

    /// A tick's events alone, which is much less work.
    pub(crate) fn event_rows(&mut self, tick: Tick) -> Result<&Rows, ReplayError> {
        if !touch(&mut self.cache.events, tick) {
            self.unpack(tick, |cache, plan, place, chunk| {
                let blank = plan.sample().events;
                let mut ticks = room(&mut cache.events, EVENT_CHUNKS, place, || blank.clone());
                decode_events(plan, place.0, chunk.events, ticks.iter_mut())?;
                cache.events.push((place, ticks));
                Ok(())
            })?;
        }
        Ok(find(&self.cache.events, tick).expect("it has just been unpacked"))
    }

    /// A chunk that turns out to be damaged is noted, and from then on is a gap.
    fn unpack(
        &mut self,
        tick: Tick,
        decode: impl FnOnce(&mut Cache, &crate::Plan, Place, Chunk) -> Result<(), matchlock_wire::Malformed>,
    ) -> Result<(), ReplayError> {
        let index = self.contents.chunks.partition_point(|chunk| chunk.end() <= tick);
        let Some(&place) = self.contents.chunks.get(index).filter(|chunk| chunk.0 <= tick) else {
            let cause = match self.ticks() {
                Some(ticks) if ticks.contains(&tick) => "that part is missing or damaged".to_owned(),
                Some(ticks) => format!("its ticks run from {} to {}", ticks.start(), ticks.end()),
                None => "it holds none".to_owned(),
            };
            return Err(ReplayError::NoTick { tick, cause });
        };
        let is_chunk = matches!(self.source.record(place.2)?, Found::Record(kind::CHUNK));
        let chunk = Chunk::parse(&self.source.body)
            .filter(|chunk| is_chunk && (chunk.first, chunk.ticks) == (place.0, place.1));
        if chunk.is_some_and(|chunk| decode(&mut self.cache, &self.plan, place, chunk).is_ok()) {
            return Ok(());
        }
        let cause = format!("the chunk of ticks {} to {} is damaged", place.0, place.end() - 1);
        self.contents.chunks.remove(index);
        self.contents.note(place.2, cause.clone());
        Err(ReplayError::NoTick { tick, cause })
    }
}
