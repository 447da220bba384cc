use matchlock_client::{Client, Status};
use matchlock_core::{Authority, Seat, Team, Tick};
use matchlock_protocol::inputs::{Batch, ViewLag};
use matchlock_protocol::message::{Notice, Welcome};
use matchlock_protocol::{Channel, Hello, MAX_PACKET, MemoryTransport, Transport, lockstep};
use matchlock_room::Room;
use matchlock_wire::{BitWriter, Word};

use crate::rig::{Rig, order, throw, walk};
use crate::yard::{Order, Rules, Yard};

/// Speaks for seat 0 with any words at all.
pub struct Forger(Channel);

impl Forger {
    pub fn take_over(rig: &mut Rig) -> Self {
        rig.peers[0].speed = 0.0;
        rig.run(0.1);
        rig.room.attach(Seat(0), "Forger", rig.now);
        rig.room.receive(Seat(0), &Hello::new(rig.schema.compatibility).to_packet(), rig.now);
        rig.ticks(1);
        Self(Channel::default())
    }

    pub fn send(&mut self, rig: &mut Rig, tick: Tick, lag: f64, start: &[Word]) {
        let (mut batch, mut out, mut words) = (Batch::default(), BitWriter::default(), start.to_vec());
        words.resize(rig.schema.input.words(), 0);
        batch.restart(tick);
        batch.push(ViewLag::from_ticks(lag), &words);
        self.0.begin(&mut out, rig.now, 0);
        batch.write(&mut out, &rig.schema.input);
        rig.room.receive(Seat(0), out.finish(), rig.now);
    }
}

fn dropped(rig: &Rig) -> u64 {
    let counters = rig.room.counters();
    counters.packets_malformed + counters.packets_stale
}

#[test]
fn cut_replayed_and_oversized_packets_are_counted_and_the_match_goes_on() {
    let mut rig = Rig::new(0);
    rig.hold(0, walk(1.0));
    rig.peers[0].up.hold();
    rig.ticks(2);
    let sound = rig.peers[0].up.release().pop().unwrap();

    (0..sound.len()).for_each(|length| rig.room.receive(Seat(0), &sound[..length], rig.now));
    rig.room.receive(Seat(0), &[&sound[..], &[0; MAX_PACKET]].concat(), rig.now);
    assert_eq!(rig.room.counters().packets_malformed, sound.len() as u64 + 1);
    (0..3).for_each(|_| rig.room.receive(Seat(0), &sound, rig.now));
    assert_eq!(rig.room.counters().packets_stale, 2);

    rig.run(1.0);
    assert!(rig.true_x(0) > 5.0);
}

#[test]
fn random_packets_are_counted_and_the_match_goes_on() {
    let (mut rig, mut random) = (Rig::new(50), fastrand::Rng::with_seed(2));
    rig.hold(1, walk(1.0));
    for _ in 0..2000 {
        let packet: Vec<u8> = (0..random.usize(..200)).map(|_| random.u8(..)).collect();
        rig.room.receive(Seat(0), &packet, rig.now);
        rig.peers[0].down.inject(&packet[..packet.len() / 3 * 3]);
        rig.run(0.012);
    }
    assert_eq!(dropped(&rig), 2000);
    assert_eq!(rig.peers[0].client.status(), Status::Playing);
    assert!(rig.true_x(1) > 100.0);
}

#[test]
fn packets_with_flipped_bits_never_panic_either_side() {
    for seed in 0..40 {
        let (mut rig, mut random) = (Rig::new(0), fastrand::Rng::with_seed(seed));
        rig.hold(0, throw());
        for _ in 0..30 {
            let peer = &mut rig.peers[0];
            for way in [&mut peer.up, &mut peer.down] {
                for mut packet in way.release() {
                    let bit = random.usize(..packet.len() * 8);
                    packet[bit / 8] ^= 1 << (bit % 8);
                    way.inject(&packet);
                }
                way.hold();
            }
            peer.client.frame(peer.clock);
            rig.ticks(1);
        }
        assert_eq!(rig.peers[1].client.status(), Status::Playing);
    }
}

#[test]
fn nan_out_of_range_and_far_future_inputs_are_refused() {
    let mut rig = Rig::new(0);
    let mut forger = Forger::take_over(&mut rig);
    let now = rig.room.current_tick();
    forger.send(&mut rig, now + 1, 0.0, &[0]);
    forger.send(&mut rig, now + 2, 0.0, &[0, f32::NAN.to_bits() as Word]);
    forger.send(&mut rig, now + 3, 0.0, &[0, f32::INFINITY.to_bits() as Word]);
    forger.send(&mut rig, now + 4, 0.0, &[101]);
    forger.send(&mut rig, now + 1000, 0.0, &[100]);
    let before = rig.room.world().walker(0).cloned().unwrap();
    rig.ticks(6);

    assert_eq!(rig.room.counters().inputs_refused, 4);
    let after = rig.room.world().walker(0).unwrap();
    assert_eq!((after.position, after.heading), (before.position, before.heading));
}

#[test]
fn flood_is_cut_off_at_the_rate_limit() {
    let mut rig = Rig::new(0);
    (0..2000).for_each(|_| rig.room.receive(Seat(0), &[2, 0, 0], rig.now));
    assert!(rig.room.counters().packets_over_rate >= 2000 - 512);
    rig.hold(0, walk(1.0));
    rig.run(1.0);
    assert!(rig.true_x(0) > 5.0);
}

#[test]
fn link_that_leaves_a_despawn_unacknowledged_is_closed_after_half_a_minute() {
    let mut rig = Rig::new(0);
    let mut forger = Forger::take_over(&mut rig);
    rig.once(1, order(Order::Replace(9)));
    rig.ticks(15);
    for second in 1..=32 {
        let next = rig.room.current_tick() + 1;
        forger.send(&mut rig, next, 0.0, &[0]);
        rig.ticks(1);
        assert_eq!(rig.room.was_on_time(Seat(0)), second <= 30, "in second {second}");
        rig.ticks(29);
    }
}

/// The welcome that a new client holds after it has been sent these.
fn welcomed(rig: &Rig, welcomes: &[&Welcome]) -> Option<Welcome> {
    let (mut channel, mut out) = (Channel::default(), BitWriter::default());
    for &welcome in welcomes {
        channel.push(&Notice::Welcome(welcome.clone()).to_message()).unwrap();
    }
    channel.begin(&mut out, rig.now, MAX_PACKET);
    lockstep::Header::write(None, &mut out);
    let (mut link, far_end) = MemoryTransport::pair();
    link.send(out.finish());
    let mut client = Client::<Yard, _>::new(rig.schema.clone(), Rules::default().into(), far_end);
    client.update(rig.now);
    client.welcome().cloned()
}

#[test]
fn welcome_with_teams_that_its_mode_lacks_or_with_changed_terms_is_dropped() {
    let rig = Rig::new(0);
    let sound = rig.peers[0].client.welcome().unwrap();
    let (mut foreign, mut changed) = (sound.clone(), sound.clone());
    foreign.terms.teams[0] = Team(9);
    changed.terms.authority = Authority::Lockstep;

    assert_eq!(welcomed(&rig, &[&foreign]), None);
    assert_eq!(welcomed(&rig, &[sound, &changed]).as_ref(), Some(sound));
}

#[test]
fn repeated_welcome_has_the_prediction_go_on_from_the_newest_snapshot() {
    let mut rig = Rig::new(0);
    rig.peers[0].down.hold();
    rig.ticks(1);
    let welcome = Notice::Welcome(rig.peers[0].client.welcome().unwrap().clone()).to_message();
    // The packet's number and its last chunk's must be past those that the client has had.
    let (mut channel, mut out) = (Channel::default(), BitWriter::default());
    (0..1000).for_each(|_| channel.begin(&mut out, rig.now, 0));
    (0..8).for_each(|_| channel.push(&welcome).unwrap());
    channel.begin(&mut out, rig.now, MAX_PACKET - 32);
    lockstep::Header::write(None, &mut out);
    rig.peers[0].down.release();
    rig.peers[0].down.inject(out.finish());
    rig.ticks(2);

    let client = &rig.peers[0].client;
    let predicted = client.predicted(client.last_input().unwrap().0).unwrap();
    assert_eq!(predicted.tables[rig.schema.units().unwrap()].ids().len(), 1);
}
