use std::sync::Arc;
use std::time::Duration;

use matchlock_core::{Attendance, Authority};
use matchlock_room::Room;
use matchlock_sim::Simulation;

use crate::range::{Field, Range};
use crate::rig::{Rig, order, walk};
use crate::yard::{Order, Rules};

/// To the nearest second: needed, absent and idle.
fn seconds(&Attendance { needed, absent, idle, .. }: &Attendance) -> [u32; 3] {
    [needed, absent, idle].map(|ticks| (ticks + 15) / 30)
}

#[test]
fn a_leaver_is_absent_a_sleeper_is_idle_and_a_seat_that_is_out_is_neither() {
    let under_a_server = Rig::with(Rules { teams: vec![1; 4], ..Rules::default() }, 40);
    for mut rig in [under_a_server, Rig::lockstep(4, 40, |mode| mode)] {
        let [player, leaver, _sleeper, fallen] = [0, 1, 2, 3];
        for second in 1..45 {
            rig.hold(player, walk(if second % 20 < 10 { 0.1 } else { -0.1 }));
            match second {
                5 => rig.hold(fallen, order(Order::Vanish)),
                8 => rig.peers[fallen].client.leave(),
                15 => rig.peers[leaver].client.leave(),
                _ => {}
            }
            rig.run(1.0);
        }
        rig.once(player, order(Order::End));
        rig.run(1.0);
        let (_, outcome) = rig.relay.as_ref().map_or(rig.room.result(), Room::result).unwrap();
        let attendance: Vec<_> = outcome.attendance.iter().map(seconds).collect();
        assert_eq!(attendance, [[45, 0, 0], [45, 30, 0], [45, 0, 45], [5, 0, 0]]);
        assert_eq!(outcome.without_review().attendance, []);
    }
}

#[test]
fn under_quorum_a_seat_whose_bot_a_client_drives_is_absent() {
    let field = Field { teams: vec![3], enemies: 1, rounds: u32::MAX, wall: Some(-5.0) };
    let simulation = Simulation::<Range>::new(Arc::new(field)).authority(Authority::Quorum);
    let report = simulation.time_limit(Duration::from_secs(5)).run().unwrap();
    let attendance: Vec<_> = report.outcome.attendance.iter().map(seconds).collect();
    assert_eq!(attendance, [[5, 0, 0], [5, 0, 0], [5, 0, 0], [5, 5, 0]]);
}
