use std::time::Duration;

use matchlock::math::Vec3;
use matchlock::replay::Replay;
use matchlock::test::{Network, Simulation};
use matchlock::{Game, Loadout, Seat};
use mechs::{Bonus, Class, Fit, Input, Mechs, WeaponKind};

use crate::arena::*;
use crate::files::Files;

fn warden(level: u32) -> Loadout {
    Loadout::new().with("bay1", "warden", level)
}

fn bringing(loadout: Loadout) -> Arena {
    Arena::new().with_loadout(HERO, loadout)
}

#[test]
fn an_empty_loadout_gives_the_stock_hangar_with_no_bonus() {
    let arena = bringing(Loadout::new());
    assert_eq!(arena.pilot(HERO).fits, RANGE.rules.hangar.map(Fit::stock));
    assert_eq!((arena.mech(HERO).health, arena.mech(HERO).speed(&RANGE)), (4200, 10.0));
}

#[test]
fn the_match_begins_in_the_picked_bay_and_goes_on_in_the_others() {
    let bays =
        Loadout::new().with("bay1", "bastion", 1).with("bay2", "kestrel", 2).with("bay3", "bastion", 5);
    let mut arena = bringing(bays.with("module1", "plating", 1).picking("bay3"));
    assert_eq!(arena.pilot(HERO).hangar, [true, true, false]);
    assert_eq!(arena.mech(FOE).class, Class::Medium);
    for (class, health, next) in [(Class::Heavy, 6944, 1), (Class::Light, 2884, 0), (Class::Heavy, 6448, 0)] {
        arena.run_until(60.0, |arena| arena.world.mech_of(HERO).is_some());
        assert_eq!((arena.mech(HERO).class, arena.mech(HERO).health), (class, health));
        arena.set_input(HERO, Input { deploy: Some(next), ..Input::default() });
        arena.destroy(HERO);
    }
}

#[test]
fn a_level_and_plating_add_up_to_more_health() {
    let arena = bringing(warden(5).with("module1", "plating", 3));
    assert_eq!((arena.mech(HERO).health, arena.mech(HERO).health_share(&RANGE)), (5208, 1.0));
}

#[test]
fn a_level_and_an_overcharger_add_up_to_more_damage() {
    let dealt = |loadout| {
        let mut arena = bringing(loadout).duel(WeaponKind::Cannon, 40.0);
        arena.fire_once_at_foe(WeaponKind::Cannon);
        arena.run(1.0);
        f32::from(arena.damage_to(FOE))
    };
    let plain = dealt(warden(1));
    assert_eq!(plain, f32::from(RANGE.weapons[WeaponKind::Cannon].damage));
    assert_near(dealt(warden(5)), plain * 1.12, 0.5);
    assert_near(dealt(warden(5).with("module1", "overcharger", 3)), plain * 1.21, 0.5);
    assert_eq!(dealt(warden(1).with("module2", "overcharger", 3)), plain, "it is another bay's");
}

#[test]
fn servos_walk_further() {
    let walked = |loadout| {
        let mut arena = bringing(loadout).with_mech(HERO, Class::Medium, Vec3::ZERO);
        arena.walk(HERO, 1.0, 0.0);
        arena.run(6.0);
        arena.mech(HERO).position.length()
    };
    assert_near(walked(warden(1).with("module1", "servos", 3)) / walked(warden(5)), 1.09, 0.02);
}

#[test]
fn what_the_content_does_not_know_counts_for_nothing_and_too_high_a_level_as_the_highest() {
    let odd =
        warden(u32::MAX).with("bay2", "plating", 3).with("module2", "kestrel", 1).with("hat", "servos", 1);
    let arena = bringing(odd.picking("module2"));
    let best = Fit { class: Class::Medium, level: 5, bonus: Bonus { health: 12, speed: 0, damage: 12 } };
    assert_eq!(arena.pilot(HERO).fits, [best, Fit::stock(Class::Light), Fit::stock(Class::Heavy)]);
    assert_eq!(arena.pilot(HERO).hangar, [false, true, true]);
}

#[test]
fn mechs_fit_bays_and_modules_fit_their_slots() {
    for bay in 1..=3 {
        let fits = |slot: &str, item: &str| Mechs::can_equip(&SHIPPED, &format!("{slot}{bay}"), item);
        assert!(["kestrel", "warden", "bastion"].iter().all(|it| fits("bay", it) && !fits("module", it)));
        assert!(["plating", "servos", "overcharger"].iter().all(|it| fits("module", it) && !fits("bay", it)));
    }
    assert!(!Mechs::can_equip(&SHIPPED, "bay4", "kestrel"));
}

#[test]
fn a_bonus_is_at_most_double_and_an_item_has_a_level() {
    let refusal = |old, new| Files::range().replace(old, new).load().unwrap_err().to_string();
    let cause = refusal("{ speed = 6 }", "{ speed = 101 }");
    assert!(cause.ends_with("`modules.servos[1].speed` is 101, but must be from 0 to 100"), "{cause}");
    let cause = refusal("[{ health = 4 }, { health = 8 }, { health = 12 }]", "[]");
    assert!(cause.ends_with("`modules.plating` has 0 items, but must have from 1 to 100"), "{cause}");
}

/// Servos far beyond what a bound's tolerance would let through.
#[test]
fn fast_mechs_are_predicted_pass_the_bounds_of_quorum_and_are_recorded() {
    let content = Files::shipped().replace("{ speed = 9 }", "{ speed = 50 }").load().unwrap();
    let loadout = Loadout::new().with("bay2", "bastion", 5).with("module2", "servos", 3).picking("bay2");
    for mode in ["beacons", "quorum"] {
        let network = Network::new().round_trip(Duration::from_millis(100));
        let simulation = Simulation::<Mechs>::new(content.clone()).mode(mode).network(network);
        let simulation = (0..12).map(Seat).fold(simulation, |it, seat| it.loadout(seat, loadout.clone()));
        let (report, file) = simulation.time_limit(Duration::from_secs(20)).record().unwrap();
        assert!(report.converged && report.flagged.is_empty() && report.corrections < 0.005, "{report}");

        let mut replay = Replay::from_bytes(file).unwrap();
        let world = replay.world::<Mechs>(*replay.ticks().unwrap().end()).unwrap();
        assert!(world.mechs.values().any(|mech| mech.class == Class::Heavy && mech.bonus.speed == 50));
    }
}
