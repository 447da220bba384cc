use matchlock::math::{Vec3, vec3};

use crate::arena::Arena;
use crate::files::Files;

/// The edit is refused with this cause, on the line that has the new text.
#[track_caller]
fn assert_refused(old: &str, new: &str, file: &str, cause: &str) {
    let files = Files::range().replace(old, new);
    let error = files.load().unwrap_err();
    let [fault] = error.faults() else { panic!("one fault is due:\n{error}") };
    assert_eq!((fault.file.to_str().unwrap(), fault.cause.as_str()), (file, cause));
    assert!(files.line(file, fault.position.unwrap().0).contains(new), "{fault}");
}

#[test]
fn numbers_out_of_range_are_refused() {
    let cause = "`team_size` is 0, but must be from 1 to 32";
    assert_refused("team_size = 2", "team_size = 0", "rules.toml", cause);
    let cause = "`light.speed` is 300, but must be from 1 to 30";
    assert_refused("speed = 13", "speed = 300", "mechs.toml", cause);
    let cause = "`missiles.homing.lock_angle` is -9, but must be from 1 to 89";
    assert_refused("lock_angle = 9", "lock_angle = -9", "weapons.toml", cause);
    assert_refused(
        "size = 400",
        "size = 4e9",
        "map.toml",
        "`size` is 4000000000, but must be from 50 to 1000",
    );
}

#[test]
fn a_mech_needs_weapons_that_exist_and_fit() {
    let mounted = r#"["beam", "rockets"]"#;
    let cause = "`light.weapons[1]` cannot be `rocket`: did you mean `rockets`?";
    assert_refused(mounted, r#"["beam", "rocket"]"#, "mechs.toml", cause);
    let cause = "`light.weapons` has 0 weapons, but a mech carries from 1 to 3";
    assert_refused(mounted, "[]", "mechs.toml", cause);
}

#[test]
fn an_instant_weapon_cannot_splash() {
    let error = Files::range().replace("speed = 90", "").load().unwrap_err().to_string();
    assert!(error.ends_with("`rockets` needs a `speed`, because only projectiles splash or home"), "{error}");
}

#[test]
fn a_name_is_one_short_line() {
    let cause = "`beam.name` must be one line of 1 to 24 letters";
    for name in [r#"" ""#, r#""La\nnce""#, r#""The longest lance of them all""#] {
        assert_refused(r#""Lance""#, name, "weapons.toml", cause);
    }
}

#[test]
fn a_block_has_a_volume_within_the_map() {
    let cause = "`blocks[2]` has x from 90 to 80, but `min` must be below `max`";
    assert_refused("[60, 0, -110]", "[90, 0, -110]", "map.toml", cause);
    let cause = "`blocks[2]` leaves the map: x and z must be within ±200, and y from 0 to 200";
    assert_refused("[60, 0, -110]", "[60, 0, -210]", "map.toml", cause);
}

#[test]
fn a_ramp_that_a_mech_cannot_climb_is_refused() {
    let cause = "`ramps[0]` rises 0.80 m in a metre, but the widest mech climbs at most 0.39: make it longer";
    assert_refused("[160, 8, 55]", "[160, 8, 25]", "map.toml", cause);
}

#[test]
fn spawn_points_and_beacons_stand_on_free_ground() {
    let cause = "`bases[0].spawns[0]` is in or by a block: a mech needs 3.8 m all round";
    assert_refused("[-20, 0, 190]", "[-100, 0, -97]", "map.toml", cause);
    let cause = "`bases[0].spawns[0]` is off the map: x and z must be from -196.2 to 196.2";
    assert_refused("[-20, 0, 190]", "[-20, 0, 199]", "map.toml", cause);
    let cause = "`beacons[1].position` has y = 12, but the ground there is at 8";
    assert_refused("[150, 8, 0]", "[150, 12, 0]", "map.toml", cause);
}

#[test]
fn each_player_needs_a_spawn_point() {
    let cause = "`bases[0].spawns` has 1 points, but needs one for each of a team's 2 players";
    assert_refused("[[-20, 0, 190], [20, 0, 190]]", "[[-20, 0, 190]]", "map.toml", cause);
}

#[test]
fn a_beacon_that_no_ramp_leads_to_is_refused() {
    let error = Files::range().set("ramps", "[]").load().unwrap_err().to_string();
    let cause =
        "`beacons[1].position` cannot be reached from `bases[0].spawns[0]`: add a ramp, or widen the way";
    assert_eq!(error, format!("map.toml:8:31: {cause}"));
}

#[test]
fn a_wave_needs_mechs_a_strength_and_a_beacon_of_the_map() {
    let cause = "`waves[0].mechs` has 0 items, but must have from 1 to 100";
    assert_refused(r#"["light", "light", "light"]"#, "[]", "waves.toml", cause);
    let cause = "`waves[0].armour` is 0, but must be from 0.1 to 10";
    assert_refused("armour = 0.48", "armour = 0", "waves.toml", cause);
    let error =
        Files::shipped().replace(r#"beacon = "D""#, r#"beacon = "Z""#).load().unwrap_err().to_string();
    let cause = r#"`waves[1].beacon` is "Z", but the map's beacons are ["A", "B", "C", "D", "E"]"#;
    assert!(error.ends_with(cause), "{error}");
}

#[test]
fn a_lesson_must_be_possible_and_have_a_text() {
    let cause = "`lessons[0].text` must be one line of 1 to 80 letters";
    assert_refused(r#""Walk to the marker""#, r#"" ""#, "tutorial.toml", cause);
    let cause = "`target` is in or by a block: a mech needs 3.8 m all round";
    assert_refused("[-68, 0, 88]", "[-100, 0, -97]", "tutorial.toml", cause);
    let error = Files::range().set("mech", r#""light""#).load().unwrap_err().to_string();
    assert!(error.ends_with("`lessons[4].task` needs a `mech` that carries a homing weapon"), "{error}");
}

#[test]
fn the_shipped_map_is_the_same_from_both_bases() {
    let content = Files::shipped().load().unwrap();
    let (map, turned) = (&content.map, |point: Vec3| point * vec3(-1.0, 1.0, -1.0));
    assert!(map.bases[0].spawns.iter().copied().map(turned).eq(map.bases[1].spawns.iter().copied()));
    assert!(map.destinations().all(|place| map.destinations().any(|twin| twin == turned(place))));

    let height = |point: Vec3| content.terrain().ray(point.with_y(100.0), point).unwrap();
    for (x, z) in (-200..200).flat_map(|x| (0..200).map(move |z| (x, z))) {
        let point = vec3(x as f32 + 0.5, 0.0, z as f32 + 0.5);
        assert!((height(point) - height(turned(point))).abs() < 1e-4, "at {point}");
    }
}

#[test]
fn any_numbers_that_pass_the_checks_can_be_played() {
    let keys = "respawn_delay choosing_time beacon_radius capture_time drain_time gravity step_height \
                pitch_limit wrecks health height radius eye_height speed acceleration leg_turn_rate \
                turret_turn_rate damage range interval magazine reload_time spread critical_multiplier \
                splash_radius lock_time lock_angle lock_memory turn_rate loft";
    let keys: Vec<_> = keys.split_whitespace().collect();
    let values = ["0", "0.1", "1", "4", "6", "20", "30", "60", "255", "1000", "65535"];
    let mut random = fastrand::Rng::with_seed(1);
    let mut played = 0;
    for seed in 0..120 {
        let mut edit =
            |files: Files| files.set(random.choice(&keys).unwrap(), random.choice(values).unwrap());
        let files = edit(Files::range());
        let Ok(content) = edit(files).load() else { continue };
        let mut arena = Arena::with(content, seed);
        let seats = arena.moment().setup().seats();
        arena.add_bots(seats);
        arena.run(45.0);
        let on_map = |point: Vec3| point.abs().max_element() <= 200.0 && point.y >= 0.0;
        assert!(arena.world.mechs.values().all(|mech| on_map(mech.position)), "seed {seed}");
        played += 1;
    }
    assert!(played >= 15, "only {played} were accepted");
}
