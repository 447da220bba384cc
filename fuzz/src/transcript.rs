//! All that a real room and real clients say in one match, as inputs for the fuzzer to begin with.

use std::time::Duration;

use matchlock_core::{Seat, Tick};
use matchlock_protocol::{MemoryTransport, Packet, Transport};
use matchlock_room::Stage;

use crate::arena::{Arena, PLAYERS, Player};
use crate::peer::Peer;
use crate::pieces;
use crate::step::Step;
use crate::venue::Venue;

/// Its client loses all that it knows a second before the end, and comes back.
pub const RETURNER: Seat = Seat(PLAYERS - 1);

/// Every client has been welcomed by then.
const SETTLED: Tick = Tick(5);

/// The length of the short seeds, which are quicker to run and to change.
const OPENING_TICKS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Room,
    Client,
}

enum Line {
    Tick,
    Join(Seat),
    /// With the side that it goes to.
    Packet(Side, Seat, Vec<u8>),
}

pub struct Transcript {
    lines: Vec<Line>,
    pub replay: Vec<u8>,
    /// The first seat's own recording.
    pub seen: Vec<u8>,
}

impl Transcript {
    /// `content` goes into the replay's header.
    pub fn of(arena: &dyn Arena, content: &[u8]) -> Self {
        let (mut venue, mut lines) = (Venue::new(arena), Vec::new());
        venue.start_recording(content);
        let seats = || (0..PLAYERS).map(Seat);
        let mut players: Vec<_> = seats().map(|seat| join(arena, &mut venue, seat, &mut lines)).collect();
        for tick in (1..).map(Tick) {
            for (seat, packet) in venue.tick() {
                players[seat.index()].1.send(&packet);
                lines.push(Line::Packet(Side::Client, seat, packet));
            }
            lines.push(Line::Tick);
            for (seat, (player, link)) in seats().zip(&mut players) {
                player.play(venue.now);
                let mut packet = Vec::new();
                while link.receive(&mut packet) {
                    venue.room.receive(seat, &packet, venue.now);
                    lines.push(Line::Packet(Side::Room, seat, packet.clone()));
                }
            }
            if tick == SETTLED {
                players[0].0.start_recording();
                players[0].0.bookmark();
            } else if tick + arena.schema().tick_rate == arena.terms().deadline {
                players[RETURNER.index()] = join(arena, &mut venue, RETURNER, &mut lines);
            } else if venue.room.stage() == Stage::Closed {
                break;
            }
        }
        let seen = players[0].0.save_recording().expect("the client has recorded");
        Self { lines, seen, replay: venue.into_replay().expect("the room has recorded") }
    }

    /// What the room heard.
    pub fn for_room(&self) -> Vec<Vec<u8>> {
        seeds(&self.lines, Side::Room, None)
    }

    /// What a seat's client heard on its last link.
    pub fn for_client(&self, seat: Seat) -> Vec<Vec<u8>> {
        let joined = self.lines.iter().rposition(|line| matches!(line, Line::Join(it) if *it == seat));
        seeds(&self.lines[joined.expect("the seat has a player")..], Side::Client, Some(seat))
    }
}

/// A new client, and the room's end of its link.
fn join(
    arena: &dyn Arena,
    venue: &mut Venue,
    seat: Seat,
    lines: &mut Vec<Line>,
) -> (Box<dyn Player>, MemoryTransport) {
    let (near, far) = MemoryTransport::pair();
    venue.room.attach(seat, "Player", venue.now);
    lines.push(Line::Join(seat));
    (arena.player(far), near)
}

/// Whole and recorded, and then only the opening: each as packets, and as bodies and messages.
fn seeds(lines: &[Line], side: Side, only: Option<Seat>) -> Vec<Vec<u8>> {
    let both = [false, true].into_iter().flat_map(|is_unpacked| {
        let mut whole = steps(lines, side, is_unpacked);
        whole.retain(|&(step, seat, _)| step == Step::Tick || only.is_none_or(|only| only == seat));
        let ticks: Vec<_> = (0..whole.len()).filter(|&place| whole[place].0 == Step::Tick).collect();
        let opening = whole[..ticks[OPENING_TICKS]].to_vec();
        whole.insert(ticks[SETTLED.0 as usize], (Step::Record, Seat(0), Vec::new()));
        [whole, opening]
    });
    let piece = |(step, seat, bytes): (Step, Seat, Vec<u8>)| (step.tag(seat), bytes);
    both.map(|steps| pieces::join(steps.into_iter().map(piece))).collect()
}

fn steps(lines: &[Line], side: Side, is_unpacked: bool) -> Vec<(Step, Seat, Vec<u8>)> {
    let (mut steps, mut taps) = (Vec::new(), <[Peer; PLAYERS as usize]>::default());
    for line in lines {
        match *line {
            Line::Tick => steps.push((Step::Tick, Seat(0), Vec::new())),
            Line::Join(seat) => {
                taps[seat.index()] = Peer::default();
                steps.push((Step::Join, seat, Vec::new()));
            }
            Line::Packet(to, seat, ref packet) if to == side => {
                let tap = &mut taps[seat.index()];
                match tap.hear(packet, Duration::ZERO).filter(|_| is_unpacked) {
                    Some(body) => {
                        let messages = std::iter::from_fn(|| tap.next_message());
                        steps.extend(messages.map(|message| (Step::Message, seat, message)));
                        steps.push((Step::Body, seat, body));
                    }
                    None => steps.push((Step::Packet, seat, packet.clone())),
                }
            }
            // A tap stands in for this side, so it must have sent what the other acknowledges.
            Line::Packet(_, seat, ref packet) => {
                if matches!(Packet::parse(packet), Ok(Packet::Data(_))) {
                    taps[seat.index()].wrap(&[], Duration::ZERO);
                }
            }
        }
    }
    steps
}
