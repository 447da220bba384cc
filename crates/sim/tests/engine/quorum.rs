use std::sync::Arc;
use std::time::Duration;

use matchlock_core::{Authority, Game, Offence, Schema, Seat, Setup, Terms, Tick};
use matchlock_protocol::admission::ContentId;
use matchlock_replay::{MarkKind, Replay};
use matchlock_room::{ServerRoom, Verdict, verify};
use matchlock_sim::{Cheat, Network, Report, Simulation};

use crate::range::{DAMAGE, Field, RELOAD_TICKS, Range};
use crate::yard::{Rules, Yard};

const SECONDS: u32 = 30;

fn field(teams: &[u8], enemies: u8) -> Field {
    Field { teams: teams.to_vec(), enemies, rounds: u32::MAX, wall: Some(-5.0) }
}

fn range(teams: &[u8], enemies: u8) -> Simulation<Range> {
    simulation(field(teams, enemies))
}

fn simulation(field: Field) -> Simulation<Range> {
    let network = Network::new().round_trip(Duration::from_millis(150)).loss(0.05);
    Simulation::new(Arc::new(field)).network(network).time_limit(Duration::from_secs(SECONDS.into()))
}

fn column(report: &Report, index: usize) -> &[i64] {
    &report.outcome.statistics[index].values
}

fn verdict(file: Vec<u8>) -> Verdict {
    verify::<Range>(Arc::new(Schema::of::<Range>().unwrap()), &mut Replay::from_bytes(file).unwrap()).unwrap()
}

#[test]
fn true_hits_count_once_and_the_server_bounds_the_rate_of_fire() {
    let (report, file) = range(&[6, 6], 0).record().unwrap();
    assert_eq!((report.forged_hits_applied, report.true_hits_confirmed), (Some(0), Some(1.0)));
    assert!(report.converged && report.flagged.is_empty() && report.corrections < 0.001);
    let (shots, wounds) = (column(&report, 0), column(&report, 1));
    assert!(
        shots.iter().all(|&shots| shots == i64::from(SECONDS * 30 / RELOAD_TICKS)),
        "every trigger is held"
    );
    let hits = report.true_hits.unwrap() as i64;
    assert!(hits > 200 && hits < shots.iter().sum::<i64>() * 9 / 10, "the wall stops some: {hits}");
    assert_eq!(wounds.iter().sum::<i64>(), hits * i64::from(DAMAGE));
    assert_eq!(verdict(file), Verdict::Same(Tick(150 + SECONDS * 30)));
}

#[test]
fn a_held_trigger_gets_no_more_shots_put_to_the_vote_than_the_balance_has_rounds() {
    // Forgers turn every shot into a hit, so the wounds count the shots that were voted on.
    let forgers = simulation(Field { rounds: 7, ..field(&[2, 2], 0) }).cheat(Cheat::Forge(1.0), 4);
    let report = forgers.time_limit(Duration::from_secs(10)).run().unwrap();
    assert_eq!(column(&report, 0), [7; 4]);
    assert_eq!(column(&report, 1).iter().sum::<i64>(), 4 * 7 * i64::from(DAMAGE));
}

/// The range's `step`, `bot` and `trace` panic without the map.
#[test]
fn the_server_has_no_map_and_so_runs_no_physics_even_for_bots() {
    let content = Arc::new(field(&[2], 2));
    let terms = Terms::new(&Range::modes(&content)[0], 30, 0, Duration::ZERO).unwrap();
    let (schema, setup) = (Arc::new(Schema::of::<Range>().unwrap()), Setup::<Range>::new(content, terms));
    let room = ServerRoom::new(schema, setup, ContentId::of(&[]), Duration::ZERO);
    assert_eq!(room.setup().content().wall, None);

    let report = range(&[2], 2).time_limit(Duration::from_secs(5)).run().unwrap();
    assert!(report.converged && column(&report, 1).iter().all(|&wounds| wounds > 0), "{report:?}");
}

#[test]
fn five_colluders_of_twelve_change_nothing_and_are_flagged() {
    for cheat in [Cheat::Forge(1.0), Cheat::Immortal(1.0)] {
        let (report, file) = range(&[6, 6], 0).cheat(cheat, 5).record().unwrap();
        assert!(report.forged_hits_applied == Some(0) && report.true_hits_confirmed > Some(0.97), "{report}");
        assert_eq!(report.flagged, [0, 2, 4, 6, 8].map(Seat));
        assert!(report.outcome.flags.iter().all(|flag| flag.offence == Offence::Dissent));
        let replay = Replay::from_bytes(file).unwrap();
        let evidence = replay.marks().iter().filter(|mark| matches!(mark.kind, MarkKind::Flag { .. }));
        assert_eq!((evidence.count(), replay.outcome()), (25, Some(&report.outcome)));
    }
}

#[test]
fn a_majority_of_one_team_cannot_hit_without_an_outsider() {
    let report = range(&[5, 2], 0).cheat(Cheat::Forge(1.0), 5).run().unwrap();
    assert_eq!((report.forged_hits_applied, report.flagged), (Some(0), Vec::new()));
}

#[test]
fn a_majority_across_teams_can_forge_up_to_the_cap_and_verifying_finds_it() {
    let (report, file) = range(&[2, 3], 0).cheat(Cheat::Forge(1.0), 3).record().unwrap();
    let (forged, hits) = (report.forged_hits_applied.unwrap(), report.true_hits.unwrap());
    assert!(forged > 20);
    assert_eq!(column(&report, 1).iter().sum::<i64>() as u64, (forged + hits) * u64::from(DAMAGE));
    assert!(
        matches!(verdict(file), Verdict::Differs(_, difference) if difference.path.starts_with("the hit on"))
    );
}

#[test]
fn a_whole_team_can_deny_hits_and_a_tie_flags_nobody() {
    let report = range(&[3, 3], 0).cheat(Cheat::Immortal(1.0), 3).run().unwrap();
    assert_eq!((column(&report, 1)[0], &report.flagged[..]), (0, &[][..]));
}

#[test]
fn speed_gains_little_and_is_flagged_as_is_a_rare_lie() {
    for (cheat, offence) in [
        (Cheat::Speed(1.5), Offence::Speed),
        (Cheat::Speed(1.15), Offence::Speed),
        (Cheat::Immortal(0.2), Offence::Dissent),
    ] {
        let report = range(&[3, 3], 0).time_limit(Duration::from_secs(60)).cheat(cheat, 1).run().unwrap();
        assert_eq!(
            (&report.flagged[..], report.outcome.flags[0].offence),
            (&[Seat(0)][..], offence),
            "{cheat:?}"
        );
        assert!(offence != Offence::Speed || report.speed_gain.unwrap() < 0.1, "{report}");
    }
}

#[test]
fn one_person_drives_the_bots_and_their_word_is_counted_as_unwitnessed() {
    let report = range(&[1], 3).run().unwrap();
    assert!(column(&report, 0).iter().all(|&shots| shots > 80) && column(&report, 1)[0] > 0, "{report:?}");
    assert_eq!(u64::from(report.outcome.unwitnessed_hits), report.true_hits.unwrap());
    assert_eq!(range(&[2, 1], 0).run().unwrap().outcome.unwitnessed_hits, 0);
}

#[test]
fn no_network_gets_an_honest_seat_flagged() {
    for seed in 0..12 {
        let report = range(&[3, 2], 1).seed(seed).network(Network::mixed(seed)).run().unwrap();
        assert!(
            report.converged && report.flagged.is_empty() && report.forged_hits_applied == Some(0),
            "seed {seed}: {report}"
        );
    }
}

#[test]
fn a_game_without_the_phases_or_a_cheat_of_another_authority_is_refused() {
    let yard = Simulation::<Yard>::new(Arc::new(Rules::default())).authority(Authority::Quorum);
    assert!(yard.run().unwrap_err().to_string().contains("must implement `Quorum`"));
    assert!(
        range(&[1, 1], 0).cheat(Cheat::Desync, 1).run().unwrap_err().to_string().contains("one of lockstep")
    );
    assert!(
        range(&[1, 1], 0).cheat(Cheat::Forge(1.0), 3).run().unwrap_err().to_string().contains("more than")
    );
    assert!(
        range(&[1, 1], 0).authority(Authority::Server).run().unwrap().converged,
        "the same game runs on a server"
    );
}

#[test]
fn bots_change_drivers_and_votes_go_on_when_a_person_starts_afresh() {
    let report = range(&[2], 4).return_at(Duration::from_secs(10)).run().unwrap();
    assert!(report.reconnects == 1 && report.return_ms.is_some() && report.flagged.is_empty(), "{report}");
    assert!(
        column(&report, 0).iter().all(|&shots| shots > 80) && report.true_hits_confirmed > Some(0.9),
        "{report:?}"
    );
}
