//! A backend that takes what a test lets it.

use std::sync::{Mutex, MutexGuard};

use matchlock_protocol::admission::MatchId;
use matchlock_protocol::hosting::{MatchEnded, Receipt, Recording, Reporting};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Answer {
    Take,
    Refuse,
    /// No answer ever comes.
    Hang,
}

pub struct Books {
    pub answers_endings: fn(MatchId) -> Answer,
    pub answers_recordings: fn(MatchId) -> Answer,
    pub endings: Vec<MatchEnded>,
    pub recordings: Vec<Recording>,
    /// Of each offer that it did not take.
    pub declined: Vec<MatchId>,
}

pub struct Backend(Mutex<Books>);

impl Backend {
    /// It takes endings and refuses recordings, whose files so stay for a test to read.
    pub fn new() -> Self {
        Self(Mutex::new(Books {
            answers_endings: |_| Answer::Take,
            answers_recordings: |_| Answer::Refuse,
            endings: Vec::new(),
            recordings: Vec::new(),
            declined: Vec::new(),
        }))
    }

    pub fn books(&self) -> MutexGuard<'_, Books> {
        self.0.lock().unwrap()
    }
}

impl Books {
    fn answer(&mut self, id: MatchId, answer: Answer, store: impl FnOnce(&mut Self)) -> Receipt<'static> {
        if answer == Answer::Take {
            store(self)
        } else {
            self.declined.push(id)
        }
        Box::pin(async move {
            match answer {
                Answer::Take => Ok(()),
                Answer::Refuse => Err("the database is away".to_owned()),
                Answer::Hang => std::future::pending().await,
            }
        })
    }
}

impl Reporting for Backend {
    fn report(&self, ended: MatchEnded) -> Receipt<'_> {
        let mut books = self.books();
        let answer = (books.answers_endings)(ended.id);
        books.answer(ended.id, answer, |books| books.endings.push(ended))
    }

    fn deliver(&self, recording: Recording) -> Receipt<'_> {
        let mut books = self.books();
        let answer = (books.answers_recordings)(recording.id);
        books.answer(recording.id, answer, |books| books.recordings.push(recording))
    }
}
