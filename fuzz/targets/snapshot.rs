//! What a client reads from a room: snapshots, frames, dockets, events and notices. It predicts and draws from them.

#![no_main]

use std::time::Duration;

use libfuzzer_sys::fuzz_target;
use matchlock_core::Seat;
use matchlock_fuzz::arena::{ARENAS, Arena};
use matchlock_fuzz::peer::Peer;
use matchlock_fuzz::pieces::pick;
use matchlock_fuzz::seeds::sow;
use matchlock_fuzz::step::Step;
use matchlock_fuzz::transcript::{RETURNER, Transcript};
use matchlock_protocol::{MemoryTransport, Transport};

fuzz_target!(init: sow("snapshot", seeds()), |input: &[u8]| {
    if let Some((&place, steps)) = input.split_first() {
        run(&**pick(&*ARENAS, place), steps);
    }
});

/// Says whether there was a picture at the end.
fn run(arena: &dyn Arena, steps: &[u8]) -> bool {
    let (mut link, far) = MemoryTransport::pair();
    let (mut player, mut peer, mut packet) = (arena.player(far), Peer::default(), Vec::new());
    let (mut now, mut has_drawn) = (Duration::ZERO, false);
    for (step, _, bytes) in Step::all(steps) {
        match step {
            Step::Tick => {
                now += Duration::from_secs(1) / arena.schema().tick_rate;
                has_drawn = player.play(now);
                while link.receive(&mut packet) {
                    peer.hear(&packet, now);
                }
            }
            Step::Packet => link.send(bytes),
            Step::Body => peer.wrap(bytes, now).iter().for_each(|packet| link.send(packet)),
            Step::Message => peer.queue(bytes),
            Step::Join => {
                let (near, far) = MemoryTransport::pair();
                (link, peer) = (near, Peer::default());
                player.relink(far);
            }
            Step::Leave => player.leave(),
            Step::Record => player.start_recording(),
        }
    }
    player.save_recording();
    has_drawn
}

fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for (place, arena) in (0..).zip(&*ARENAS) {
        let transcript = Transcript::of(&**arena, &[]);
        for steps in [Seat(0), RETURNER].into_iter().flat_map(|seat| transcript.for_client(seat)) {
            assert!(run(&**arena, &steps), "client {place} draws nothing from its seed");
            seeds.push([&[place], &steps[..]].concat());
        }
    }
    seeds
}
