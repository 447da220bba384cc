use std::collections::BTreeSet;

use matchlock::math::{Vec3, vec3};
use mechs::{Class, Event};

use crate::arena::*;
use crate::files::Files;

fn bot_match(seed: u64) -> Arena {
    Arena::with(SHIPPED.clone(), seed).with_bots()
}

fn lone_bot(class: Class, position: Vec3) -> Arena {
    let mut arena = Arena::new().with_mech(HERO, class, position);
    arena.add_bots([HERO]);
    arena
}

fn holds_every_beacon(arena: &Arena) -> bool {
    arena.world.beacons.values().all(|beacon| beacon.holder == Some(OURS))
}

#[test]
fn a_bot_of_each_class_leaves_a_dead_end_and_climbs_to_a_beacon() {
    for class in [Class::Light, Class::Medium, Class::Heavy] {
        let mut arena = lone_bot(class, vec3(-150.0, 0.0, 68.0));
        arena.run_until(25.0, |arena| arena.mech(HERO).position.z < 50.0);
        arena.run_until(120.0, holds_every_beacon);
    }
}

#[test]
fn a_bot_that_remembers_nothing_still_plays() {
    let mut arena = lone_bot(Class::Medium, Vec3::ZERO);
    for _ in 0..120 * 30 {
        arena.mech_mut(HERO).mind = Default::default();
        arena.step();
    }
    assert!(holds_every_beacon(&arena));
    assert!(arena.pilot(HERO).damage > 0);
}

#[test]
fn a_bot_works_itself_free_where_no_route_leads() {
    // An alley that is too narrow for the routes, and closed towards the beacons.
    let alley = r#"blocks = [
        { style = "wall", min = [-20, 0, 100], max = [-3.2, 20, 112] },
        { style = "wall", min = [3.2, 0, 100], max = [20, 20, 112] },
        { style = "wall", min = [-20, 0, 90], max = [20, 20, 100] },"#;
    let content = Files::range().replace("blocks = [", alley).load().unwrap();
    for seed in 0..5 {
        let mut arena =
            Arena::with(content.clone(), seed).with_mech(HERO, Class::Light, vec3(0.0, 0.0, 103.0));
        arena.add_bots([HERO]);
        arena.run_until(90.0, |arena| arena.pilot(HERO).captures > 0);
    }
}

#[test]
fn a_bot_holds_its_fire_at_an_enemy_behind_a_wall() {
    let mut arena = lone_bot(Class::Medium, WALL - north(10.0));
    arena.place(FOE, WALL + north(10.0));
    arena.run(1.0);
    assert_eq!(arena.take_shots(), 0);
}

#[test]
fn a_bot_stops_firing_as_soon_as_its_target_is_behind_a_wall() {
    let mut arena = lone_bot(Class::Medium, WALL - north(30.0));
    arena.place(FOE, WALL - north(6.0));
    arena.run_until(5.0, |arena| arena.input(HERO).unwrap().triggers.contains(&true));
    arena.place(FOE, WALL + north(6.0));
    for _ in 0..15 {
        arena.step();
        assert!(!arena.input(HERO).unwrap().triggers.contains(&true));
    }
}

#[test]
fn bots_strafe_and_move_their_aim_on_every_tick() {
    let mut arena = bot_match(1);
    let (mut ticks, mut strafing) = (0, 0);
    for _ in 0..90 * 30 {
        let before = arena.world.mechs.clone();
        arena.step();
        for (id, mech) in arena.world.mechs.iter() {
            let Some(before) = before.get(id) else { continue };
            assert_ne!(mech.turret_yaw, before.turret_yaw);
            ticks += 1;
            strafing += u32::from(arena.input(mech.seat).unwrap().strafe != 0.0);
        }
    }
    assert!(strafing > ticks * 9 / 10, "{strafing} of {ticks}");
}

#[test]
fn no_bot_is_held_up_or_inside_a_wall_in_a_whole_match() {
    for seed in 0..3 {
        let mut arena = bot_match(seed);
        while arena.outcome().is_none() {
            let starts = arena.world.mechs.clone();
            let mut moved = BTreeSet::new();
            for _ in 0..10 * 30 {
                arena.step();
                for (id, mech) in arena.world.mechs.iter() {
                    assert!(SHIPPED.terrain().fits(SHIPPED.body(mech.class), mech.position), "{mech:?}");
                    if starts.get(id).is_none_or(|start| start.position.distance(mech.position) > 4.0) {
                        moved.insert(mech.seat);
                    }
                }
            }
            let held = arena.world.mechs.values().find(|mech| !moved.contains(&mech.seat));
            assert!(held.is_none(), "seed {seed}: {held:?}");
        }
    }
}

#[test]
fn bot_matches_use_every_weapon_and_mostly_end_by_a_drained_bar() {
    let (mut drained, mut wins) = (0, [0; 2]);
    for seed in 0..20 {
        let mut arena = bot_match(seed);
        arena.run(SHIPPED.rules.time_limit);
        drained += u32::from(arena.world.bars.iter().any(|bar| bar.at(arena.moment().tick()) == 0.0));
        wins[arena.outcome().unwrap().winner.unwrap().index()] += 1;

        let impacts = arena.take_events().into_iter().filter_map(|event| match event {
            Event::Impact { weapon, .. } => Some(format!("{weapon:?}")),
            Event::Beam { hit: Some(_), .. } => Some("Beam".to_owned()),
            _ => None,
        });
        assert_eq!(impacts.collect::<BTreeSet<_>>().len(), 4);
        assert!(arena.world.beacons.values().all(|beacon| beacon.holder.is_some()));
        assert!(arena.world.pilots.values().all(|pilot| pilot.damage > 0));
    }
    assert!(drained > 10, "{drained} of 20");
    assert!(wins.iter().all(|&wins| wins >= 4), "{wins:?}");
}

#[test]
fn bots_climb_to_the_lookouts() {
    let visits_one = |seed| {
        let mut arena = bot_match(seed);
        let at_lookout =
            |feet: Vec3| SHIPPED.map.lookouts.iter().any(|&place| SHIPPED.rules.in_zone(place, feet));
        while arena.outcome().is_none() && !arena.world.mechs.values().any(|mech| at_lookout(mech.position)) {
            arena.step();
        }
        arena.outcome().is_none()
    };
    let matches = (0..10).filter(|&seed| visits_one(seed)).count();
    assert!(matches >= 5, "in {matches} of 10 matches");
}

#[test]
fn a_seed_fixes_a_match() {
    let [first, again, other] = [7, 7, 8].map(|seed| {
        let mut arena = bot_match(seed);
        arena.run(60.0);
        arena.state_hash()
    });
    assert_eq!(first, again);
    assert_ne!(first, other);
}

#[test]
fn neither_a_step_nor_a_bot_allocates() {
    for mode in ["beacons", "waves"] {
        let mut arena = Arena::in_mode(mode, SHIPPED.clone(), 1).with_bots();
        // This grows the playground's own list of events.
        arena.run(60.0);
        while arena.outcome().is_none() {
            arena.take_events();
            assert_eq!(allocation_counter::measure(|| arena.step()).count_total, 0);
        }
    }
}
