//! What a host reads from clients: datagrams at its socket, or packets in a room. The first byte says which.

#![no_main]

#[path = "packet/netcode.rs"]
mod netcode;

use libfuzzer_sys::fuzz_target;
use matchlock_fuzz::arena::{ARENAS, Arena, PLAYERS};
use matchlock_fuzz::peer::Peer;
use matchlock_fuzz::seeds::sow;
use matchlock_fuzz::step::Step;
use matchlock_fuzz::transcript::Transcript;
use matchlock_fuzz::venue::Venue;
use matchlock_room::{Counters, Stage};

fuzz_target!(init: sow("packet", seeds()), |input: &[u8]| {
    let Some((&place, steps)) = input.split_first() else { return };
    match ARENAS.get(usize::from(place) % (ARENAS.len() + 1)) {
        Some(arena) => _ = run_room(&**arena, steps),
        None => _ = netcode::run(steps),
    }
});

fn run_room(arena: &dyn Arena, steps: &[u8]) -> Counters {
    let (mut venue, mut peers) = (Venue::new(arena), <[Peer; PLAYERS as usize]>::default());
    for (step, seat, bytes) in Step::all(steps) {
        let (peer, now) = (&mut peers[seat.index()], venue.now);
        match step {
            Step::Tick if venue.room.stage() == Stage::Closed => break,
            Step::Tick => {
                for (seat, packet) in venue.tick() {
                    peers[seat.index()].hear(&packet, venue.now);
                }
            }
            Step::Packet => venue.room.receive(seat, bytes, now),
            Step::Body => peer.wrap(bytes, now).iter().for_each(|it| venue.room.receive(seat, it, now)),
            Step::Message => peer.queue(bytes),
            Step::Join => {
                *peer = Peer::default();
                venue.room.attach(seat, "Player", now);
            }
            Step::Leave => venue.room.detach(seat),
            Step::Record => venue.start_recording(&[]),
        }
    }
    let counters = venue.room.counters();
    venue.into_replay();
    counters
}

fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for (place, arena) in (0..).zip(&*ARENAS) {
        for steps in Transcript::of(&**arena, &[]).for_room() {
            let counters = run_room(&**arena, &steps);
            let used = counters.packets_received - counters.packets_malformed - counters.packets_stale;
            assert!(used > counters.ticks, "room {place} drops the packets of its seed: {counters:?}");
            seeds.push([&[place], &steps[..]].concat());
        }
    }
    for steps in netcode::seeds() {
        assert!(netcode::run(&steps) > 0, "the socket drops the datagrams of its seed");
        seeds.push([&[ARENAS.len() as u8], &steps[..]].concat());
    }
    seeds
}
