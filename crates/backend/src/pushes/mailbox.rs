//! What waits to be written to one socket.

use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use axum::extract::ws::Message;
use matchlock_api::pushes::Push;
use tokio::sync::Notify;

use crate::accounts::Session;
use crate::http::Format;
use crate::problem::{Problem, Result};

/// A socket that is this far behind is closed.
const MAX_PARCELS: usize = 256;

/// A push that is encoded once, however many sockets it goes to.
pub struct Parcel {
    push: Push,
    frames: [OnceLock<Message>; 2],
}

pub struct Mailbox {
    pub session: Session,
    /// The last that the socket has read from the database.
    sequence: AtomicI64,
    mail: Mutex<Mail>,
    bell: Notify,
}

#[derive(Default)]
pub struct Mail {
    /// Whether the database has news for the player.
    pub is_stale: bool,
    pub has_overflowed: bool,
    /// Whether the client is to connect to another node.
    pub is_dismissed: bool,
    pub parcels: Vec<Arc<Parcel>>,
}

impl Parcel {
    pub fn new(push: Push) -> Arc<Self> {
        Arc::new(Self { push, frames: Default::default() })
    }

    pub fn frame(&self, format: Format) -> Result<Message> {
        let kept = &self.frames[format as usize];
        if let Some(frame) = kept.get() {
            return Ok(frame.clone());
        }
        let bytes = format.encode(&self.push)?;
        let frame = match format {
            Format::Json => Message::Text(bytes.try_into().map_err(Problem::internal)?),
            Format::MessagePack => Message::Binary(bytes.into()),
        };
        Ok(kept.get_or_init(|| frame).clone())
    }

    fn repeats(&self, other: &Self) -> bool {
        self.push.messages.is_empty() && self.push == other.push
    }
}

impl Mailbox {
    pub fn new(session: Session) -> Self {
        Self { session, sequence: AtomicI64::default(), mail: Mutex::default(), bell: Notify::new() }
    }

    pub fn sequence(&self) -> i64 {
        self.sequence.load(Relaxed)
    }

    pub fn note_read(&self, sequence: i64) {
        self.sequence.store(sequence, Relaxed);
    }

    pub fn dismiss(&self) {
        self.mail().is_dismissed = true;
        self.bell.notify_one();
    }

    pub fn wake(&self) {
        self.mail().is_stale = true;
        self.bell.notify_one();
    }

    /// It never waits, so a socket that is not read holds up no other.
    pub fn put(&self, parcel: &Arc<Parcel>) {
        self.mail().put(parcel);
        self.bell.notify_one();
    }

    /// It can be cancelled with nothing lost.
    pub async fn take(&self) -> Mail {
        self.bell.notified().await;
        std::mem::take(&mut self.mail())
    }

    fn mail(&self) -> MutexGuard<'_, Mail> {
        self.mail.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Mail {
    fn put(&mut self, parcel: &Arc<Parcel>) {
        if self.has_overflowed || self.parcels.len() == MAX_PARCELS {
            *self = Self { has_overflowed: true, ..Self::default() };
        } else if !self.parcels.iter().any(|waiting| parcel.repeats(waiting)) {
            self.parcels.push(parcel.clone());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeats_are_merged_and_an_overflow_frees_what_waited() {
        let (mut mail, parcel) = (Mail::default(), |topic: usize| crate::pushes::passing(&topic.to_string()));
        (0..MAX_PARCELS).flat_map(|topic| [topic / 2, topic]).for_each(|topic| mail.put(&parcel(topic)));
        assert_eq!(mail.parcels.len(), MAX_PARCELS);
        (0..2).for_each(|more| mail.put(&parcel(MAX_PARCELS + more)));
        assert!(mail.has_overflowed && mail.parcels.is_empty());
    }
}
