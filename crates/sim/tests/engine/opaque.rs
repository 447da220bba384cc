//! State that the derive cannot describe.

mod ledger;

use std::sync::{Arc, mpsc};
use std::time::Duration;

use matchlock_client::{Autopilot, Client, Conduct, Status};
use matchlock_core::{
    Authority, Game, Image, Offence, Opaque, Outcome, Replicate, Schema, Seat, Setup, Terms, Tick,
};
use matchlock_protocol::admission::ContentId;
use matchlock_protocol::{MemoryTransport, Transport, images};
use matchlock_replay::Replay;
use matchlock_room::{LockstepRoom, Outbox, Room, Verdict, verify};
use matchlock_sim::{Network, Playground, Simulation};
use matchlock_wire::{Precision, WorldLayout};

use self::ledger::{Habit, Ledger, World};

fn schema() -> Arc<Schema> {
    Arc::new(Schema::of::<Ledger>().unwrap())
}

fn simulation(habit: Habit, seconds: u64) -> Simulation<Ledger> {
    let network = Network::new().round_trip(Duration::from_millis(150)).loss(0.05);
    Simulation::new(habit.into()).network(network).time_limit(Duration::from_secs(seconds))
}

fn failure(simulation: Simulation<Ledger>) -> String {
    simulation.run().unwrap_err().to_string()
}

/// The room's ends of perfect links, by seat.
struct Links(Vec<MemoryTransport>);

impl Outbox for Links {
    fn send(&mut self, seat: Seat, packet: &[u8]) {
        self.0[seat.index()].send(packet);
    }

    fn close(&mut self, _: Seat) {}
}

/// Plays 14 seconds, with seat 1 behaving so. Returns how that seat's client ends: with the result, or lost.
fn play(habit: Habit, conduct: impl Conduct + 'static) -> Result<Outcome, String> {
    let mut mode = Ledger::modes(&habit).remove(0);
    mode.time_limit = Duration::from_secs(14);
    let setup = Setup::<Ledger>::new(habit.into(), Terms::new(&mode, 30, 1, Duration::ZERO).unwrap());
    let mut room = LockstepRoom::new(schema(), setup, ContentId::of(&[]), Duration::ZERO);
    let (mut players, mut links, mut packet) = (Vec::new(), Links(Vec::new()), Vec::new());
    for seat in 0..3 {
        let (near, far) = MemoryTransport::pair();
        room.attach(Seat(seat), "Clerk", Duration::ZERO);
        players.push((Client::<Ledger, _>::new(schema(), habit.into(), near), Autopilot::new()));
        links.0.push(far);
    }
    players[1].0.set_conduct(Box::new(conduct));
    for _ in 0..16 * 30 {
        let now = room.next_tick_at();
        for ((client, autopilot), seat) in players.iter_mut().zip(0..) {
            autopilot.drive(client, now);
            client.update(now);
            while links.0[usize::from(seat)].receive(&mut packet) {
                room.receive(Seat(seat), &packet, now);
            }
        }
        room.tick(now, &mut links);
        room.take_job().into_iter().for_each(|job| job());
    }
    match players[1].0.status() {
        Status::Finished(outcome) => Ok(outcome.clone()),
        Status::Lost(why) => Err(why.to_string()),
        other => panic!("it is still {other:?}"),
    }
}

/// Sets one byte of the archive on frame 330, once.
struct Forgery(Option<(usize, u8)>);

impl Conduct for Forgery {
    fn tamper(&mut self, tick: Tick, world: &mut Image) -> bool {
        self.0.take_if(|_| tick == Tick(330)).map(|(at, byte)| world.opaque[1][at] = byte).is_some()
    }
}

/// Tells each frame that a client saves whole, with the fourth byte of the archive as the rules left it.
struct Watched(Forgery, mpsc::Sender<(u32, u8)>);

impl Conduct for Watched {
    fn tamper(&mut self, tick: Tick, world: &mut Image) -> bool {
        if let Some(&byte) = world.opaque[1].get(3) {
            self.1.send((tick.0, byte)).unwrap();
        }
        self.0.tamper(tick, world)
    }
}

#[test]
fn it_is_rolled_back_survives_loss_and_a_return_and_the_replay_verifies_without_it() {
    let simulation = simulation(Habit::Tidy, 16).check_rollbacks(true).return_at(Duration::from_secs(10));
    let (report, file) = simulation.record().unwrap();
    assert!(report.converged && report.flagged.is_empty() && report.checkpoint_bytes.is_some(), "{report}");

    let mut replay = Replay::from_bytes(file).unwrap();
    let Verdict::Same(end) = verify::<Ledger>(schema(), &mut replay).unwrap() else { panic!("it differs") };
    let world = replay.world::<Ledger>(end).unwrap();
    assert!(world.balance > report.ticks && world.office.book.accounts.is_empty());
}

#[test]
fn a_desync_inside_it_is_caught_named_and_mended_from_a_checkpoint() {
    let (watcher, frames) = mpsc::channel();
    let outcome = play(Habit::Tidy, Watched(Forgery(Some((3, b'9'))), watcher)).unwrap();
    let since: Vec<_> = frames.try_iter().skip_while(|&(tick, _)| tick < 330).collect();
    assert_eq!(since, [330, 330, 360, 390, 420].map(|tick| (tick, b'7')), "it goes on from frame 300");

    let [flag] = &outcome.flags[..] else { panic!("{:?}", outcome.flags) };
    assert_eq!((flag.seat, flag.offence), (Seat(1), Offence::Desync));
    assert_eq!(
        flag.evidence,
        "on frame 330 its world.archive was 11 bytes with 0x39 at 3, and the inputs give 11 bytes with 0x37 at 3"
    );
}

#[test]
fn a_client_that_cannot_read_it_or_has_too_much_halts_and_says_why() {
    let unread = play(Habit::Tidy, Forgery(Some((0, 0xc1)))).unwrap_err();
    assert!(unread.starts_with("`world.archive` cannot be read back: "), "{unread}");

    let causes = [play(Habit::Hoarding, Forgery(None)).unwrap_err(), failure(simulation(Habit::Hoarding, 6))];
    for cause in causes {
        assert!(cause.contains("`world.archive` brings") && cause.contains("1048576 is the most"), "{cause}");
    }
}

#[test]
fn the_rollback_check_finds_what_it_fails_to_save() {
    let cause = failure(simulation(Habit::Forgetful, 1).check_rollbacks(true));
    assert!(cause.contains("after a rollback, world.balance is"), "{cause}");
}

#[test]
fn under_the_server_it_is_the_servers_alone_and_quorum_refuses_it() {
    let under = |authority| simulation(Habit::Tidy, 2).authority(authority).check_rollbacks(true);
    assert!(under(Authority::Server).run().unwrap().converged);
    assert!(failure(under(Authority::Quorum)).contains("the opaque `world.office.book` is never sent"));
}

#[test]
fn a_playgrounds_hash_covers_it() {
    let mut game = Playground::<Ledger>::new(Habit::Tidy.into(), 1).unwrap();
    let before = game.state_hash();
    game.world.archive.push('1');
    assert_ne!(game.state_hash(), before);
}

#[test]
fn views_have_no_type_for_it_and_only_the_world_may_hold_it() {
    assert!(!schema().typescript().contains("archive"));
    let refusal = WorldLayout::new(&<Option<Opaque<u8>>>::shape(Precision::Exact)).unwrap_err().to_string();
    assert!(refusal.contains("is an `Opaque`, which must be a field of the world"), "{refusal}");
}

#[test]
fn a_checkpoint_reads_back_and_a_damaged_one_is_an_error_or_another_world() {
    let (schema, mut game) = (schema(), Playground::<Ledger>::new(Habit::Tidy.into(), 1).unwrap());
    game.add_bots([Seat(0)]);
    game.run(2.0);
    let mut image = Image::new(&schema);
    image.save(&schema, &game.world).unwrap();
    let packed = images::pack(&schema, Tick(1), &image);
    let read = |packed: &[u8]| images::unpack(&schema, Tick(1), packed).ok()?.load::<World>(&schema).ok();
    assert_eq!(Image::hash_of(&schema, &read(&packed).unwrap()), game.state_hash());

    assert!((0..packed.len()).all(|length| read(&packed[..length]).is_none()));
    let mut random = fastrand::Rng::with_seed(1);
    let refused = (0..2000).filter(|_| {
        let mut damaged = packed.clone();
        damaged[random.usize(..packed.len())] = random.u8(..);
        read(&damaged).is_none()
    });
    assert!(refused.count() > 200);
}
