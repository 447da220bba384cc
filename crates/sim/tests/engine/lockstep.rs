use std::sync::Arc;
use std::time::Duration;

use matchlock_client::{Conduct, Status};
use matchlock_core::{Authority, Image, Mode, Offence, Outcome, Schema, Seat, Seats, Tick};
use matchlock_replay::{MarkKind, Replay};
use matchlock_room::{Room, Verdict, verify};
use matchlock_sim::{Cheat, Network, Simulation};

use crate::rig::{Rig, order, throw, walk};
use crate::yard::{Event, Order, Rules, Yard};

/// Sets the ball to a false place on one tick, once.
struct Nudge(Tick);

impl Conduct for Nudge {
    fn tamper(&mut self, tick: Tick, world: &mut Image) -> bool {
        let is_due = tick == self.0;
        if is_due {
            world.tables[0].row_mut(0)[3] += 500;
            self.0 = Tick(0);
        }
        is_due
    }
}

fn plain(seats: usize, round_trip: u64) -> Rig {
    Rig::lockstep(seats, round_trip, |mode| mode)
}

fn disputed(rig: &Rig) -> u64 {
    rig.relay.as_ref().unwrap().counters().checksums_disputed
}

fn is_person(rig: &Rig, seat: u8) -> bool {
    rig.relay.as_ref().unwrap().frame().input(Seat(seat)).is_some()
}

/// Has a seat end the match, and checks that these clients have the true last world and the result.
#[track_caller]
fn finish(rig: &mut Rig, honest: &[usize]) -> Outcome {
    rig.once(honest[0], order(Order::End));
    rig.run(2.0);
    let (truth, outcome) =
        (Image::of(&rig.schema, rig.room.world()), rig.relay.as_ref().unwrap().result().unwrap().1);
    for &seat in honest {
        assert_eq!(Image::of(&rig.schema, &rig.received(seat)).difference(&truth, &rig.schema), None);
        assert_eq!(rig.peers[seat].client.status(), Status::Finished(outcome));
    }
    outcome.clone()
}

fn simulation(seats: usize, seconds: u64) -> Simulation<Yard> {
    let simulation = Simulation::new(Arc::new(Rules { teams: vec![1; seats], ..Rules::default() }));
    simulation.authority(Authority::Lockstep).time_limit(Duration::from_secs(seconds))
}

#[test]
fn the_room_runs_no_rules_and_after_the_match_a_job_runs_each_frame_once() {
    assert!(Rig::new(60).steps_in_room > 0, "a room under `server` does");
    let mut rig = plain(2, 60);
    rig.hold(0, walk(1.0));
    rig.run(5.0);
    assert_eq!((rig.steps_in_room, rig.steps_in_jobs), (0, 0));
    finish(&mut rig, &[0, 1]);
    let (end, _) = rig.relay.as_ref().unwrap().result().unwrap();
    assert_eq!((rig.steps_in_room, rig.steps_in_jobs), (0, end.since(rig.room.setup().start())));
}

#[test]
fn own_input_shows_at_once_and_a_wrong_guess_at_another_is_rolled_back() {
    let mut rig = plain(2, 300);
    rig.hold(0, walk(1.0));
    rig.ticks(3);
    assert!(rig.drawn_x(0, 0) > 0.1 && rig.true_x(0) == 0.0 && rig.drawn_x(1, 0) == 0.0);
    rig.run(1.0);
    // Each screen is in the present, which is ahead of the room.
    assert!((rig.drawn_x(1, 0) - rig.drawn_x(0, 0)).abs() < 0.3 && rig.drawn_x(1, 0) > rig.true_x(0));
    rig.hold(0, walk(0.0));
    rig.run(1.5);
    assert!((rig.drawn_x(1, 0) - rig.true_x(0)).abs() < 0.001);
    assert_eq!(finish(&mut rig, &[0, 1]).flags, []);
}

#[test]
fn with_an_input_delay_nothing_is_shown_before_it_is_confirmed() {
    let mut rig = Rig::lockstep(2, 200, Mode::with_input_delay);
    rig.hold(0, walk(1.0));
    for _ in 0..40 {
        rig.ticks(1);
        assert!(rig.drawn_x(0, 0) <= rig.true_x(0) + 1e-6);
    }
    assert!(rig.drawn_x(0, 0) > 4.0);
    assert_eq!(rig.peers[0].client.statistics().corrections, 0);
    finish(&mut rig, &[0, 1]);
}

#[test]
fn each_event_is_shown_once_to_its_cause_and_to_the_others() {
    let mut rig = plain(2, 200);
    rig.once(0, throw());
    let thrown = vec![Event::Thrown { seat: Seat(0), count: 1 }];
    assert_eq!([rig.shown(0), rig.shown(1)], [thrown.clone(), Vec::new()]);
    rig.run(1.0);
    assert_eq!([rig.shown(0), rig.shown(1)], [thrown.clone(), thrown]);
}

#[test]
fn a_player_leaves_while_fully_caught_up() {
    let mut rig = plain(3, 60);
    rig.peers[2].client.leave();
    rig.run(0.5);
    assert!(!is_person(&rig, 2) && is_person(&rig, 0));
    let left_at = rig.true_x(2);
    rig.run(4.0);
    assert_ne!(rig.true_x(2), left_at, "its bot plays on");
    assert_eq!((finish(&mut rig, &[0, 1]).flags, disputed(&rig)), (Vec::new(), 0));
}

#[test]
fn a_player_leaves_while_behind_and_nobody_waits() {
    let mut rig = plain(3, 60);
    rig.hold(2, walk(1.0));
    rig.peers[2].down.hold();
    rig.run(1.5);
    assert!(rig.room.current_tick().since(rig.peers[0].client.received_tick()) <= 2);
    assert!(rig.room.current_tick().since(rig.peers[2].client.received_tick()) > 40);
    rig.peers[2].client.leave();
    rig.run(2.0);
    assert!(!is_person(&rig, 2));
    assert_eq!((finish(&mut rig, &[0, 1]).flags, disputed(&rig)), (Vec::new(), 0));
}

#[test]
fn a_correction_arrives_with_the_prediction_window_full() {
    let mut rig = plain(2, 60);
    rig.hold(0, walk(1.0));
    rig.peers[0].down.hold();
    rig.hold(1, walk(-1.0));
    rig.run(0.8);
    let stuck = rig.drawn_x(0, 0);
    rig.run(0.4);
    assert_eq!((rig.drawn_x(0, 0), rig.drawn_x(0, 1)), (stuck, 1.0), "it stands at the end of its window");
    rig.peers[0].down.release();
    (0..2).for_each(|seat| rig.hold(seat, walk(0.0)));
    rig.run(2.0);
    assert!(rig.true_x(0) > stuck + 3.0 && rig.true_x(1) < -5.0);
    assert!((0..2).all(|of| (rig.drawn_x(0, of) - rig.true_x(of as u8)).abs() < 0.001));
    assert_eq!((finish(&mut rig, &[0, 1]).flags, disputed(&rig)), (Vec::new(), 0));
}

#[test]
fn a_frame_confirmed_while_its_rollback_is_pending_is_no_desync() {
    let mut rig = plain(3, 150);
    for round in 0..12 {
        // Seat 0 predicts on a wrong guess, and then gets the correction and the frames after it in one update.
        rig.hold(1, walk(if round % 2 == 0 { 1.0 } else { -1.0 }));
        rig.peers[0].down.hold();
        rig.ticks(10);
        rig.peers[0].down.release().iter().for_each(|packet| rig.peers[0].down.inject(packet));
        rig.ticks(1);
    }
    assert!(rig.peers[0].client.statistics().corrections >= 10);
    assert!(rig.relay.as_ref().unwrap().counters().checksums_agreed > 500);
    assert_eq!((finish(&mut rig, &[0, 1, 2]).flags, disputed(&rig)), (Vec::new(), 0));
}

#[test]
fn the_minority_is_started_afresh_and_the_report_names_its_first_frame_and_field() {
    let mut rig = plain(3, 100);
    rig.peers[1].client.set_conduct(Box::new(Nudge(Tick(345))));
    rig.run(11.0);
    let outcome = finish(&mut rig, &[0, 1, 2]);
    let [flag] = &outcome.flags[..] else { panic!("{:?}", outcome.flags) };
    assert_eq!((flag.seat, flag.tick, flag.offence), (Seat(1), Tick(345), Offence::Desync));
    assert!(
        flag.evidence.starts_with("on frame 345 its world.ball was 5") && flag.evidence.ends_with("give 0"),
        "{flag:?}"
    );
}

#[test]
fn one_false_checksum_of_a_true_world_in_a_duel_voids_nothing_and_accuses_only_the_liar() {
    struct Fib;
    impl Conduct for Fib {
        fn checksum(&self, tick: Tick, hash: u64) -> u64 {
            hash ^ u64::from(tick == Tick(100))
        }
    }
    let mut rig = plain(2, 100);
    rig.peers[1].client.set_conduct(Box::new(Fib));
    rig.run(25.0);
    assert!(is_person(&rig, 0) && is_person(&rig, 1) && rig.relay.as_ref().unwrap().result().is_none());
    let outcome = finish(&mut rig, &[0, 1]);
    assert_eq!(outcome.without_review(), rig.room.result().unwrap().1.without_review());
    let [flag] = &outcome.flags[..] else { panic!("{:?}", outcome.flags) };
    assert_eq!(flag.seat, Seat(1));
    assert_eq!(flag.evidence, "its checksum of frame 100 is not the one that the inputs give");
}

#[test]
fn a_client_that_withholds_checksums_is_put_back_on_the_true_world() {
    struct Stray(Nudge);
    impl Conduct for Stray {
        fn tamper(&mut self, tick: Tick, world: &mut Image) -> bool {
            self.0.tamper(tick, world)
        }

        fn sends_checksums(&self) -> bool {
            false
        }
    }
    let mut rig = plain(3, 100);
    rig.peers[1].client.set_conduct(Box::new(Stray(Nudge(Tick(100)))));
    rig.run(15.0);
    assert_eq!((rig.received(1).ball, disputed(&rig)), (5.0, 0), "nothing shows that it has strayed");
    rig.run(10.0);
    assert_eq!(rig.received(1).ball, 0.0);
    let flags = finish(&mut rig, &[0, 1, 2]).flags;
    assert!(flags.iter().map(|flag| (flag.seat, flag.offence)).eq([(Seat(1), Offence::Withholding)]));
}

#[test]
fn a_false_world_in_a_duel_voids_nothing_and_accuses_only_the_liar() {
    let mut rig = plain(2, 100);
    rig.peers[1].client.set_conduct(Box::new(Nudge(Tick(100))));
    rig.run(25.0);
    assert_eq!((disputed(&rig), rig.relay.as_ref().unwrap().result()), (0, None), "a tie accuses nobody");
    let outcome = finish(&mut rig, &[0]);
    assert_eq!((outcome.flagged(), outcome.flags[0].tick), (Seats::only(Seat(1)), Tick(100)));
    assert!(outcome.flags[0].evidence.contains("world.ball"));
}

#[test]
fn a_lying_majority_is_flagged_and_the_one_that_it_outvoted_is_not() {
    let mut rig = plain(3, 60);
    (1..3).for_each(|seat| rig.peers[seat].client.set_conduct(Box::new(Nudge(Tick(100)))));
    rig.run(24.0);
    rig.once(0, order(Order::End));
    rig.run(2.0);
    assert_eq!(
        rig.relay.as_ref().unwrap().result().unwrap().1.flagged(),
        [Seat(1), Seat(2)].into_iter().collect()
    );
}

#[test]
fn a_false_claim_that_the_match_is_over_does_not_end_it() {
    /// Labels a crate as the end, once.
    struct Surrender(bool);
    impl Conduct for Surrender {
        fn tamper(&mut self, tick: Tick, world: &mut Image) -> bool {
            let is_due = tick == Tick(100) && std::mem::take(&mut self.0);
            world.tables[3].row_mut(0)[0] |= -i32::from(is_due);
            is_due
        }
    }
    let mut rig = plain(2, 60);
    rig.peers[1].client.set_conduct(Box::new(Surrender(true)));
    rig.run(5.0);
    assert!(is_person(&rig, 1) && rig.relay.as_ref().unwrap().result().is_none(), "it plays again");
    assert_eq!(finish(&mut rig, &[0, 1]).flagged(), Seats::only(Seat(1)));
}

#[test]
fn whoever_is_alone_first_cannot_hand_a_false_world_to_those_who_come_later() {
    let mut rig = plain(3, 60);
    rig.peers[0].client.set_conduct(Box::new(Nudge(Tick(100))));
    (1..3).for_each(|seat| rig.peers[seat].client.leave());
    rig.run(20.0);
    for seat in 1..3 {
        rig.peers[seat] = rig.connect(seat as u8, rig.schema.clone(), Duration::from_millis(30));
        rig.run(1.5);
        assert_eq!(rig.received(seat).ball, 0.0);
    }
    assert_eq!(finish(&mut rig, &[1, 2]).flagged(), Seats::only(Seat(0)));
}

#[test]
fn a_late_client_starts_from_a_checkpoint_or_else_from_the_start() {
    let bytes_to_return = |silent: bool| {
        struct Mute;
        impl Conduct for Mute {
            fn sends_checksums(&self) -> bool {
                false
            }
        }
        let mut rig = plain(3, 100);
        rig.peers[2].client.leave();
        if silent {
            rig.peers[1].client.leave();
            rig.peers[0].client.set_conduct(Box::new(Mute));
        }
        for second in 0..180 {
            rig.hold(0, crate::yard::Input { turn: second as f32, ..walk(0.1) });
            rig.run(1.0);
        }
        rig.peers[2] = rig.connect(2, rig.schema.clone(), Duration::from_millis(50));
        let mut progress = Vec::new();
        while !is_person(&rig, 2) {
            assert!(rig.now < Duration::from_secs(195), "it never played");
            rig.step();
            progress.extend(rig.peers[2].client.catching_up());
        }
        assert!(progress.is_sorted() && (progress.len() > 5 || !silent), "{progress:?}");
        let bytes = rig.peers[2].down.bytes;
        assert!(!finish(&mut rig, &[2]).flagged().contains(Seat(2)));
        bytes
    };
    let (with, without) = (bytes_to_return(false), bytes_to_return(true));
    assert!(with * 3 < without, "{with} against {without}");
}

#[test]
fn on_any_network_all_end_on_one_world_and_nobody_is_flagged() {
    for seed in 0..12 {
        let report =
            simulation(4, 40).seed(seed).network(Network::mixed(seed)).check_rollbacks(true).run().unwrap();
        assert_eq!((report.not_converged, report.flagged), (None, Vec::new()), "seed {seed}");
    }
}

#[test]
fn exactly_the_cheaters_are_flagged_and_the_replay_verifies() {
    let network = Network::new().round_trip(Duration::from_millis(150)).loss(0.05);
    let cheating = simulation(7, 30).network(network).cheat(Cheat::Desync, 2).cheat(Cheat::Withhold, 1);
    let (report, file) = cheating.record().unwrap();
    let offences: Vec<_> = report.outcome.flags.iter().map(|flag| (flag.seat.0, flag.offence)).collect();
    assert_eq!(offences, [(0, Offence::Desync), (1, Offence::Desync), (2, Offence::Withholding)]);
    assert!(report.converged && report.outcome.flags[0].evidence.contains("walkers#1.position.x"));

    let mut replay = Replay::from_bytes(file).unwrap();
    let schema = Arc::new(Schema::of::<Yard>().unwrap());
    assert_eq!(verify::<Yard>(schema, &mut replay).unwrap(), Verdict::Same(Tick(150 + 900)));
    assert_eq!(replay.marks().iter().filter(|mark| matches!(mark.kind, MarkKind::Flag { .. })).count(), 3);
    assert_eq!((replay.check().unwrap(), replay.outcome()), (Vec::new(), Some(&report.outcome)));
}
