//! Everything that passes between the room and its clients. None of it depends on the game's types.

use std::sync::Arc;
use std::time::Duration;

use matchlock_core::{Schema, Seat, Seats, Terms, Tick};
use matchlock_protocol::admission::ContentId;
use matchlock_protocol::inputs::{Batch, ViewLag};
use matchlock_protocol::message::{Notice, Remark, Welcome};
use matchlock_protocol::{CloseReason, Dropped, Hello};
use matchlock_wire::{BitReader, BitWriter, Word};

use super::events::EventLog;
use super::history::History;
use super::inputs::{Arrival, InputBuffer, STAND_IN};
use super::knowledge::Knowledge;
use super::snapshots::{Recipient, Snapshots};
use crate::link::{Link, LinkState};
use crate::roster::Roster;
use crate::{Counters, Outbox};

struct Client {
    link: Link,
    inputs: InputBuffer,
    knowledge: Knowledge,
}

pub struct Clients {
    pub counters: Counters,
    /// Those that no replay has taken yet.
    pub bookmarks: Vec<(Seat, String)>,
    /// By seat.
    bookmarks_made: Vec<u8>,
    message: Vec<u8>,
    schema: Arc<Schema>,
    terms: Terms,
    content: ContentId,
    /// By seat.
    clients: Vec<Option<Box<Client>>>,
    roster: Roster,
    /// The message that holds the result, once there is one.
    result: Option<Vec<u8>>,
    snapshots: Snapshots,
    batch: Batch,
    packet: BitWriter,
}

impl Clients {
    pub fn new(schema: Arc<Schema>, terms: Terms, content: ContentId) -> Self {
        Self {
            counters: Counters::default(),
            bookmarks: Vec::new(),
            bookmarks_made: vec![0; terms.teams.len()],
            message: Vec::new(),
            clients: terms.teams.iter().map(|_| None).collect(),
            roster: Roster::of_bots(terms.teams.len()),
            result: None,
            snapshots: Snapshots::default(),
            batch: Batch::default(),
            packet: BitWriter::default(),
            schema,
            terms: Terms { secret: 0, ..terms },
            content,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.clients.iter().all(Option::is_none)
    }

    pub fn attach(&mut self, seat: Seat, name: &str, now: Duration) {
        let Some(client) = self.clients.get_mut(seat.index()) else { return };
        *client = Some(Box::new(Client {
            link: Link::new(now),
            inputs: InputBuffer::new(&self.schema),
            knowledge: Knowledge::new(Seats::only(seat), self.schema.tables.len()),
        }));
        self.roster.seat(seat, name);
    }

    pub fn detach(&mut self, seat: Seat) {
        if self.clients.get_mut(seat.index()).and_then(Option::take).is_some() {
            self.roster.set_bot(seat, true);
        }
    }

    /// `tick` is the last that has run, and `time` is `now` in ticks.
    pub fn receive(&mut self, seat: Seat, packet: &[u8], now: Duration, tick: Tick, time: f64) {
        let Some(Some(client)) = self.clients.get_mut(seat.index()) else { return };
        self.counters.packets_received += 1;
        let ours = Hello::new(self.schema.compatibility);
        let Some(body) = client.link.screen(packet, ours, now, &mut self.counters) else { return };
        match client.read(body, &mut self.batch, &self.schema, now) {
            Ok(acknowledged) => {
                let arrival = Arrival { tick, time, acknowledged };
                self.counters.inputs_refused +=
                    client.inputs.insert(&self.batch, &self.schema.input, &arrival);
            }
            Err(Dropped::Stale) => self.counters.packets_stale += 1,
            Err(Dropped::Malformed(_)) => self.counters.packets_malformed += 1,
        }
        while client.link.channel.pop(&mut self.message) {
            let made = &mut self.bookmarks_made[seat.index()];
            match Remark::parse(&self.message) {
                Ok(Remark::Bookmark(_)) if *made >= Remark::MAX_BOOKMARKS => {
                    self.counters.packets_over_rate += 1
                }
                Ok(Remark::Bookmark(note)) => {
                    *made += 1;
                    self.bookmarks.push((seat, note));
                }
                Err(_) => self.counters.packets_malformed += 1,
            }
        }
    }

    /// A person's input for a tick, or `None` if a bot should play it.
    pub fn input(&mut self, seat: Seat, tick: Tick) -> Option<(&[Word], ViewLag)> {
        self.clients[seat.index()].as_mut()?.inputs.take(tick, &self.schema.input)
    }

    pub fn was_on_time(&self, seat: Seat, tick: Tick) -> bool {
        self.clients[seat.index()].as_ref().is_some_and(|client| client.inputs.was_on_time(tick))
    }

    pub fn broadcast_events(&mut self, tick: Tick, events: &mut EventLog) {
        for (seat, client) in seated(&mut self.clients) {
            if let Some(message) = events.message(tick, seat) {
                client.link.push(message);
            }
        }
    }

    /// Each link closes once its client has this and the last world.
    pub fn broadcast_result(&mut self, result: &Notice) {
        let message = result.to_message();
        seated(&mut self.clients).for_each(|(_, client)| client.link.push(&message));
        self.result = Some(message);
    }

    pub fn close_all(&mut self, reason: CloseReason) {
        seated(&mut self.clients).for_each(|(_, client)| client.link.close(reason));
    }

    /// Sends each client its packet for the newest tick of `history`.
    pub fn send(&mut self, history: &History, now: Duration, outbox: &mut dyn Outbox) {
        self.keep_up_links(now, outbox);
        self.snapshots.begin_tick(history);
        for (seat, client) in seated(&mut self.clients) {
            let Client { link, inputs, knowledge } = client;
            knowledge.note_despawns(history);
            if link.state != LinkState::Open || !link.begin_packet(&mut self.packet, now) {
                continue;
            }
            let recipient = Recipient { knowledge, channel: &link.channel, report: inputs.take_report() };
            self.snapshots.write(&mut self.packet, history, recipient, &mut self.counters);
            let packet = self.packet.finish();
            self.counters.packets_sent += 1;
            self.counters.bytes_sent += packet.len() as u64;
            outbox.send(seat, packet);
            if self.result.is_some() && knowledge.is_settled() && link.channel.is_drained() {
                link.close(CloseReason::MatchOver);
            }
        }
    }

    fn keep_up_links(&mut self, now: Duration, outbox: &mut dyn Outbox) {
        for (seat, place) in (0..=u8::MAX).map(Seat).zip(&mut self.clients) {
            let Some(client) = place else { continue };
            client.link.begin_tick(now);
            let away = client.link.silence(now).as_secs_f64() > STAND_IN;
            if let LinkState::Closing(reason) = client.link.state {
                outbox.send(seat, &reason.to_packet());
                outbox.close(seat);
                *place = None;
            }
            if self.result.is_none() {
                self.roster.set_bot(seat, away || place.is_none());
            }
        }
        while let Some(change) = self.roster.next_change() {
            let message = change.to_message();
            seated(&mut self.clients).for_each(|(_, client)| client.link.push(&message));
        }
        for (seat, client) in
            seated(&mut self.clients).filter(|(_, client)| client.link.state == LinkState::Greeted)
        {
            let (terms, content) = (self.terms.clone(), self.content.clone());
            let welcome = Welcome { seat, terms, content, roster: self.roster.occupants().to_vec() };
            client.link.state = LinkState::Open;
            client.link.push(&Notice::Welcome(welcome).to_message());
            self.result.iter().for_each(|result| client.link.push(result));
        }
    }
}

impl Client {
    /// Reads a data packet's inputs into `batch`, and returns the newest snapshot that it acknowledges.
    fn read(
        &mut self,
        mut body: BitReader,
        batch: &mut Batch,
        schema: &Schema,
        now: Duration,
    ) -> Result<Option<Tick>, Dropped> {
        let incoming = self.link.channel.open(&mut body)?;
        batch.read(&mut body, &schema.input)?;
        body.finish()?;
        let acknowledged = self.knowledge.tick_of(incoming.acknowledges(), &self.link.channel);
        self.link.channel.accept(incoming, now);
        self.link.heard(now);
        Ok(acknowledged)
    }
}

fn seated(clients: &mut [Option<Box<Client>>]) -> impl Iterator<Item = (Seat, &mut Client)> {
    (0..=u8::MAX).zip(clients).filter_map(|(seat, client)| Some((Seat(seat), client.as_deref_mut()?)))
}
