use std::collections::BTreeMap;

use matchlock::math::{Vec3, vec3};
use matchlock::{Seat, Tick};
use mechs::WeaponKind::{Beam, Cannon, Missiles, Rockets};
use mechs::{Class, Content, Event, Input, Mech, fog};

use crate::arena::*;
use crate::files::Files;

/// 400 ms.
const VIEW_LAG: u32 = 12;

/// The hero and the foe, each this far from the wall between them. Their team-mates are gone.
fn across_the_wall(metres: f32) -> Arena {
    let mut arena = Arena::new().with_mech(HERO, Class::Medium, WALL - north(metres));
    arena.place(FOE, WALL + north(metres));
    arena.world.mechs.retain(|_, mech| [HERO, FOE].contains(&mech.seat));
    arena.step();
    arena
}

fn sees(arena: &Arena, viewer: Seat, other: Seat) -> bool {
    fog::viewers(arena.mech(other), &arena.moment()).contains(viewer)
}

/// Runs for some ticks, and returns the events that a seat is sent.
fn witnessed(arena: &mut Arena, seat: Seat, ticks: u32) -> Vec<Event> {
    let mut events = Vec::new();
    for _ in 0..ticks {
        arena.step();
        let all = arena.take_events().into_iter();
        events
            .extend(all.filter(|event| fog::witnesses(event, &arena.world, &arena.moment()).contains(seat)));
    }
    events
}

#[test]
fn a_wall_hides_an_enemy_unless_it_is_close_by() {
    let far = across_the_wall(40.0);
    assert!(!sees(&far, HERO, FOE) && !sees(&far, FOE, HERO));
    assert!(sees(&far, SECOND_FOE, FOE));
    assert!(sees(&across_the_wall(10.0), HERO, FOE));
}

#[test]
fn a_team_sees_what_one_member_does_and_soon_forgets() {
    let mut arena = Arena::new();
    for (seat, place) in [(HERO, -40.0), (FRIEND, 90.0), (FOE, 40.0), (SECOND_FOE, 40.0)] {
        arena.place(seat, WALL + north(place));
    }
    arena.step();
    assert!(sees(&arena, HERO, FOE));
    arena.place(FRIEND, WALL - north(50.0));
    assert_near(arena.run_until(1.0, |arena| !sees(arena, HERO, FOE)), 0.4, 0.1);
}

#[test]
fn an_enemy_is_sent_when_only_the_chase_camera_sees_it() {
    let mut arena = across_the_wall(40.0);
    arena.place(HERO, WALL - north(8.0) + east(8.0));
    arena.run(0.5);
    assert!(!sees(&arena, HERO, FOE));
    arena.aim(HERO, WALL + north(5.0) - east(40.0), &[]);
    arena.run_until(0.2, |arena| sees(arena, HERO, FOE));
}

#[test]
fn a_hidden_mechs_shots_are_told_only_to_its_team() {
    let mut arena = across_the_wall(40.0);
    arena.aim(FOE, WALL + Vec3::Y * 7.0, &[Beam, Cannon]);
    assert_eq!(witnessed(&mut arena, HERO, 60), []);
    assert!(arena.world.tracers.is_empty());
    let told = witnessed(&mut arena, SECOND_FOE, 60);
    assert!(told.iter().any(|event| matches!(event, Event::Beam { .. })));
    assert!(told.iter().any(|event| matches!(event, Event::Impact { .. })));
}

#[test]
fn a_hidden_mechs_shell_is_traced_from_where_it_is_first_seen_and_for_a_whole_flight() {
    let mut arena = across_the_wall(40.0);
    arena.aim(FOE, WALL + north(40.0) + east(100.0) + Vec3::Y * 20.0, &[Cannon]);
    arena.run_until(1.0, |arena| !arena.world.tracers.is_empty());
    arena.walk(FOE, 0.0, 0.0);
    let tracer = arena.world.tracers.values().next().unwrap().clone();
    let first_seen = tracer.flight.position(tracer.sighted);
    assert!(arena.content.is_clear(arena.mech(HERO).eye(&RANGE), first_seen));
    assert!(first_seen.distance(arena.mech(FOE).position) > 35.0 && !sees(&arena, HERO, FOE));

    let cannon = &RANGE.weapons[Cannon];
    let lasted = arena.run_until(3.0, |arena| arena.world.tracers.is_empty());
    assert_near(lasted, cannon.range / cannon.speed.unwrap(), 0.04);
}

#[test]
fn a_shell_in_plain_sight_is_traced_from_the_muzzle_until_it_strikes() {
    let mut arena = Arena::new().duel(Cannon, 80.0);
    arena.fire_once_at_foe(Cannon);
    assert_eq!(arena.world.tracers.len(), 1);
    arena.run_until(1.0, |arena| arena.damage_to(FOE) > 0);
    assert!(arena.world.tracers.is_empty());
}

#[test]
fn a_missile_does_not_follow_a_mech_into_hiding() {
    let mut arena = across_the_wall(90.0);
    arena.place(FOE, WALL - north(90.0) + east(200.0));
    arena.aim_at(HERO, FOE, &[Missiles]);
    arena.run_until(3.0, |arena| !arena.world.projectiles.is_empty());
    arena.place(FOE, WALL + north(40.0));
    arena.run_until(1.0, |arena| !sees(arena, HERO, FOE));
    let flight = |arena: &Arena| arena.world.projectiles.values().next().unwrap().flight;
    let blind = flight(&arena);
    arena.run(1.0);
    assert_eq!(flight(&arena), blind);
    assert_eq!(arena.mech(HERO).lock, None);
}

#[test]
fn a_victim_learns_the_bearing_of_a_hit() {
    let mut arena = Arena::new().duel(Beam, 80.0);
    arena.place(HERO, north(80.0) + east(80.0));
    arena.aim_at(HERO, FOE, &[Beam]);
    let [_, Event::Hit { bearing, .. }] = witnessed(&mut arena, FOE, 1)[..] else {
        panic!("no hit was told")
    };
    assert_near(bearing.to_degrees(), -90.0, 1.0);
}

#[test]
fn a_blind_hit_gives_the_victim_away() {
    let wide = Files::range().replace("splash_radius = 11", "splash_radius = 60").load().unwrap();
    let mut arena = Arena::with(wide, 1).with_mech(HERO, Class::Light, WALL - north(40.0));
    arena.place(FOE, WALL + north(10.0));
    arena.world.mechs.retain(|_, mech| [HERO, FOE].contains(&mech.seat));
    arena.fire_once(Rockets, WALL + north(15.0) + east(40.0));
    assert!(!sees(&arena, HERO, FOE));
    arena.run_until(2.0, |arena| arena.damage_to(FOE) > 0);
    assert!(sees(&arena, HERO, FOE));
}

#[test]
fn a_hidden_mechs_cues_are_told_only_to_its_team() {
    let mut arena = across_the_wall(40.0);
    arena.tap(FOE, 1);
    let [cue @ Event::Cue { .. }] = arena.take_events()[..] else { panic!("the jammer made no sound") };
    let told = fog::witnesses(&cue, &arena.world, &arena.moment());
    assert!(told.contains(SECOND_FOE) && !told.contains(HERO));
}

#[test]
fn a_teleport_into_hiding_shows_where_it_began_but_not_where_it_ends() {
    let in_the_open = WALL - north(40.0) + east(60.0);
    let mut arena = across_the_wall(40.0).with_mech(FOE, Class::Light, WALL + north(40.0));
    arena.tap(FOE, 1);
    arena.place(FOE, in_the_open);
    arena.run_until(0.2, |arena| sees(arena, HERO, FOE));
    arena.run(0.1);
    arena.take_events();
    arena.set_input(FOE, Input { abilities: [false, true], ..Input::default() });
    let told = witnessed(&mut arena, HERO, 1);
    assert!(matches!(told[..], [Event::Cue { at, .. }] if at == in_the_open), "{told:?}");
    assert!(!sees(&arena, HERO, FOE));
}

#[test]
fn an_anchor_in_the_open_neither_sees_nor_is_seen_until_its_mech_returns() {
    let mut arena = across_the_wall(40.0).with_mech(HERO, Class::Light, WALL + north(40.0) + east(60.0));
    arena.tap(HERO, 1);
    arena.place(HERO, WALL - north(40.0));
    arena.run(2.0);
    assert!(!sees(&arena, HERO, FOE) && !sees(&arena, FOE, HERO));
    arena.tap(HERO, 1);
    assert!(sees(&arena, HERO, FOE) && sees(&arena, FOE, HERO));
}

/// Whether an eye sees the legs, the chest or the rim of the head of a mech.
fn is_in_sight(eye: Vec3, mech: &Mech, content: &Content) -> bool {
    let chassis = mech.chassis(content);
    let rim = [(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)].map(|(x, z)| {
        mech.position + vec3(x * chassis.radius * 0.95, chassis.height, z * chassis.radius * 0.95)
    });
    let mut points = rim.into_iter().chain([mech.position + Vec3::Y, mech.chest(content)]);
    points.any(|point| content.is_clear(eye, point))
}

#[test]
fn in_bot_matches_an_enemy_has_been_sent_for_400_ms_before_it_comes_into_sight() {
    let (mut sightings, mut late) = (0, Vec::new());
    for (mode, seed) in [("beacons", 1), ("beacons", 2), ("beacons", 3), ("waves", 4)] {
        let mut arena = Arena::in_mode(mode, SHIPPED.clone(), seed).with_bots();
        let mut last_hidden = BTreeMap::<u32, Tick>::new();
        while arena.outcome().is_none() {
            arena.step();
            let (world, moment, tick) = (&arena.world, arena.moment(), arena.moment().tick());
            // Nothing foretells an arrival, from the hangar or by a teleport.
            let is_settled = |mech: &Mech| tick.since(mech.arrived) > VIEW_LAG;
            for (id, mech) in world.mechs.iter() {
                if !mech.is_spotted(tick) {
                    last_hidden.insert(id.number(), tick);
                }
                let mut enemies = world.enemies_of(mech.seat, moment.setup()).map(|(_, enemy)| enemy);
                let watches =
                    |enemy: &Mech| is_settled(enemy) && is_in_sight(enemy.eye(&SHIPPED), mech, &SHIPPED);
                if is_settled(mech) && enemies.any(watches) {
                    sightings += 1;
                    let sent_for = last_hidden.get(&id.number()).map(|&hidden| tick.since(hidden));
                    late.extend(sent_for.filter(|&ticks| ticks <= VIEW_LAG).map(|ticks| (seed, tick, ticks)));
                }
            }
        }
    }
    assert!(sightings > 50_000, "only {sightings}");
    assert_eq!(late, [], "of {sightings}");
}
