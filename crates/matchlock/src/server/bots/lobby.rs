//! A bot between matches: it signs in, queues and picks as a player does.

use matchlock_api::accounts::SignInByDevice;
use matchlock_api::analytics::SESSION_START;
use matchlock_api::boot::GetBoot;
use matchlock_api::play::{Activity, LeaveMatch, LeaveQueue};
use matchlock_session::{Error, Server, Session, Tracker};
use tokio::sync::mpsc::{self, Receiver, Sender};

/// The bot's end.
pub struct Lobby {
    wishes: Sender<()>,
    passes: Receiver<Result<String, String>>,
}

pub struct Visitor {
    pub server: Server,
    pub game: &'static str,
    pub version: u32,
    pub device: SignInByDevice,
    pub queue: Option<String>,
    /// It picks the choice of this number, counting round.
    pub number: usize,
}

impl Lobby {
    /// The task ends soon after the lobby is dropped, once it has left any queue.
    pub fn open(visitor: Visitor) -> (Self, impl Future<Output = ()> + Send) {
        let ((wishes, wished), (found, passes)) = (mpsc::channel(1), mpsc::channel(1));
        let task = async move {
            if let Err(error) = visitor.attend(wished, &found).await {
                let _ = found.send(Err(error.to_string())).await;
            }
        };
        (Self { wishes, passes }, task)
    }

    pub fn queue(&self) {
        // It fails only after an error, which `pass` gives.
        let _ = self.wishes.try_send(());
    }

    /// Once there is a seat, or it is known why there will be none.
    pub fn pass(&mut self) -> Option<Result<String, String>> {
        self.passes.try_recv().ok()
    }
}

impl Visitor {
    async fn attend(
        self,
        mut wished: Receiver<()>,
        found: &Sender<Result<String, String>>,
    ) -> Result<(), Error> {
        let mut session = Session::start(self.server, self.game, self.version, &self.device).await?;
        let tracker = Tracker::default();
        session.attach(&tracker, GetBoot { platform: Some("bots".to_owned()), ..GetBoot::default() }).await?;
        let _ = tracker.track(SESSION_START, ());
        let pick = |now: &Activity| {
            let choices = &now.seat.as_ref()?.choices;
            Some(choices[self.number.checked_rem(choices.len())?].slot.clone())
        };
        while wished.recv().await.is_some() {
            // A client hears a match's result a moment before the services do.
            session.call(&LeaveMatch {}).await?;
            tokio::select! {
                seat = session.play(self.queue.as_deref(), pick) => {
                    let _ = found.send(Ok(seat?.pass.unwrap_or_default())).await;
                }
                () = found.closed() => return session.call(&LeaveQueue {}).await.map(drop),
            }
        }
        Ok(())
    }
}
