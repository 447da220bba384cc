//! A tick thread's loop.

use std::collections::HashMap;
use std::sync::mpsc::{Receiver, Sender, TryRecvError};
use std::time::{Duration, Instant, SystemTime};

use matchlock_core::Seat;
use matchlock_net::udp::UdpEvent;
use matchlock_protocol::CloseReason;
use matchlock_protocol::admission::MatchId;
use matchlock_protocol::hosting::Ending;
use matchlock_protocol::ticket::{Ticket, TicketKey};
use matchlock_room::Job;

use crate::measure::{DELAYS, DURATIONS, Tally};
use crate::running::{Link, RunningMatch, Udp};
use crate::thread::{COMMAND_QUEUE, Command};

/// Waking for each packet would cost half as much again, so the socket is read when a room is due, or after this
/// long. It bounds the error in a packet's time of arrival, by which clients steer their clocks.
const LONGEST_SLEEP: Duration = Duration::from_millis(5);

/// With no match there is no packet worth waking for. A command wakes the thread at once.
const IDLE_SLEEP: Duration = Duration::from_millis(100);

const UPKEEP_INTERVAL: Duration = Duration::from_secs(1);

/// A tick that begins this long after it was due counts as late.
const LATE: Duration = Duration::from_millis(10);

pub struct Worker {
    udp: Udp,
    key: TicketKey,
    epoch: Instant,
    /// A match keeps its place until it ends, so that a UDP link can name it by a number.
    matches: Vec<Option<RunningMatch>>,
    places: HashMap<MatchId, usize>,
    /// The rooms' counters in it are those of matches that have ended.
    tally: Tally,
    judge: Sender<Job>,
}

impl Worker {
    pub fn new(udp: Udp, key: TicketKey, epoch: Instant, judge: Sender<Job>) -> Self {
        let (matches, places, tally) = Default::default();
        Self { udp, key, epoch, matches, places, tally, judge }
    }

    pub fn run(mut self, commands: &Receiver<Command>) {
        let (mut last_upkeep, mut busy_then) = (self.epoch.elapsed(), Duration::ZERO);
        loop {
            let now = self.epoch.elapsed();
            if !self.obey(commands, now) {
                break;
            }
            self.read_socket(now);
            let next_due = self.tick_due_matches();
            if now >= last_upkeep + UPKEEP_INTERVAL {
                self.udp.upkeep(unix_time());
                self.tally.recent_load = (self.tally.busy - busy_then).div_duration_f64(now - last_upkeep);
                (last_upkeep, busy_then) = (now, self.tally.busy);
            }
            self.udp.flush();

            let done = self.epoch.elapsed();
            self.tally.busy += done - now;
            let sleep = next_due.map_or(IDLE_SLEEP, |due| due.saturating_sub(done).min(LONGEST_SLEEP));
            if !sleep.is_zero() {
                std::thread::park_timeout(sleep);
            }
        }
        (0..self.matches.len()).for_each(|place| self.end(place, Ending::Shutdown));
        self.udp.flush();
    }

    /// Returns whether to go on.
    fn obey(&mut self, commands: &Receiver<Command>, now: Duration) -> bool {
        for _ in 0..COMMAND_QUEUE {
            match commands.try_recv() {
                Ok(Command::Open(running)) => self.open(*running),
                Ok(Command::Seat(ticket, link)) => self.admit(&ticket, Link::Relayed(link), now),
                Ok(Command::Expel(id, seat, reply)) => {
                    self.expel(id, seat);
                    let _ = reply.send(());
                }
                Ok(Command::End(id, ending, reply)) => {
                    if let Some(&place) = self.places.get(&id) {
                        self.end(place, ending);
                    }
                    let _ = reply.send(());
                }
                Ok(Command::Measure(reply)) => drop(reply.send(self.measure())),
                Ok(Command::Stop) | Err(TryRecvError::Disconnected) => return false,
                Err(TryRecvError::Empty) => break,
            }
        }
        true
    }

    fn open(&mut self, running: RunningMatch) {
        let place = self.matches.iter().position(Option::is_none).unwrap_or_else(|| {
            self.matches.push(None);
            self.matches.len() - 1
        });
        self.places.insert(running.id(), place);
        self.matches[place] = Some(running);
    }

    fn expel(&mut self, id: MatchId, seat: Seat) {
        if let Some(running) = self.places.get(&id).and_then(|&place| self.matches[place].as_mut()) {
            running.expel(seat, &mut self.udp);
        }
    }

    fn read_socket(&mut self, now: Duration) {
        let unix_time = unix_time();
        while let Some(event) = self.udp.poll(unix_time) {
            match event {
                UdpEvent::Packet((place, seat), packet) => {
                    self.matches[place].iter_mut().for_each(|running| running.receive(seat, packet, now));
                }
                UdpEvent::Left((place, seat)) => {
                    self.matches[place].iter_mut().for_each(|running| running.vacate(seat));
                }
                UdpEvent::Connected(id, ticket) => match Ticket::verify(&ticket, &self.key, unix_time) {
                    Ok(ticket) => self.admit(&ticket, Link::Udp(id), now),
                    Err(_) => self.refuse(Link::Udp(id), CloseReason::Ticket),
                },
            }
        }
    }

    /// Takes a ticket whose signature and expiry are good.
    fn admit(&mut self, ticket: &Ticket, link: Link, now: Duration) {
        let place = self.places.get(&ticket.match_id).copied();
        let Some((place, running)) = place.and_then(|place| Some((place, self.matches[place].as_mut()?)))
        else {
            return self.refuse(link, CloseReason::MatchOver);
        };
        if let Some(reason) = running.objection(ticket) {
            return self.refuse(link, reason);
        }
        if let Link::Udp(id) = link {
            self.udp.accept(id, (place, ticket.seat));
        }
        running.seat(ticket, link, &mut self.udp, now);
    }

    fn refuse(&mut self, link: Link, reason: CloseReason) {
        self.tally.tickets_refused += 1;
        link.close(&mut self.udp, Some(reason));
    }

    /// Returns when the next is due. A match that is behind runs one tick a round, so it starves no other.
    fn tick_due_matches(&mut self) -> Option<Duration> {
        let now = self.epoch.elapsed();
        for place in 0..self.matches.len() {
            let Some(running) = self.matches[place].as_mut().filter(|running| running.due <= now) else {
                continue;
            };
            let (due, began) = (running.due, self.epoch.elapsed());
            self.tally.lateness.count(&DELAYS, began - due);
            self.tally.late_ticks += u64::from(began > due + LATE);
            running.tick(&mut self.udp, self.epoch, now);
            self.tally.replay_ticks_lost += running.record();
            let (took, period) = (self.epoch.elapsed() - began, running.due.saturating_sub(due));
            self.tally.tick_times.count(&DURATIONS, took);
            // A room that has panicked has no next tick.
            self.tally.overruns += u64::from(took > period && !period.is_zero());
            running.take_job().into_iter().for_each(|job| drop(self.judge.send(job)));
            running.report_result();
            if running.is_over(now) {
                self.end(place, Ending::Abandoned);
            }
        }
        self.matches.iter().flatten().map(|running| running.due).min()
    }

    #[cold]
    fn end(&mut self, place: usize, unfinished: Ending) {
        let Some(running) = self.matches[place].take() else { return };
        self.places.remove(&running.id());
        self.tally.rooms += running.counters();
        self.tally.ended += 1;
        self.tally.faults += u64::from(running.end(&mut self.udp, unfinished));
    }

    fn measure(&self) -> Tally {
        let mut tally = Tally { udp: self.udp.counters(), ..self.tally };
        for running in self.matches.iter().flatten() {
            tally.matches += 1;
            tally.players += running.players() as u64;
            tally.rooms += running.counters();
        }
        tally
    }
}

/// The time since the Unix epoch.
pub fn unix_time() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}
