use brawl::content::LARGEST_BODY;
use matchlock::math::vec2;

use crate::island::*;

#[track_caller]
fn assert_refused(file: &str, old: &str, new: &str, cause: &str) {
    let error = Files::bare().edit(file, old, new).load().unwrap_err();
    let [fault] = error.faults() else { panic!("one fault is due:\n{error}") };
    assert!(fault.file.ends_with(file) && fault.position.is_some() && fault.cause.contains(cause), "{fault}");
}

#[test]
fn numbers_out_of_range_are_refused() {
    assert_refused("rules.toml", "players = 3", "players = 21", "is 21, but must be from 2 to 20");
    assert_refused("rules.toml", "regrowth = 40", "regrowth = 0", "is 0, but must be from 1 to 600");
    assert_refused("shots.toml", "speed = 17", "speed = 170", "is 170, but must be from 0 to 30");
    assert_refused("charms.toml", "speed = 3", "speed = 101", "is 101, but must be from 0 to 100");
    assert_refused("skills.toml", "cooldown = 4", "cooldown = 0", "is 0, but must be from 0.5 to 120");
}

#[test]
fn levels_must_start_at_nothing_and_rise() {
    assert_refused("rules.toml", "xp = 0,", "xp = 1,", "must be 0, since fighters start with none");
    assert_refused("rules.toml", "xp = 22,", "xp = 5,", "must be above the level before's 5");
    assert_refused("rules.toml", "health = 225", "health = 199", "is 199, but must be from 200");
}

#[test]
fn ring_must_shrink_to_nothing_in_time() {
    assert_refused("rules.toml", "radius = 32", "radius = 50", "is 50, but must be from 0 to 46");
    assert_refused("rules.toml", "radius = 0,", "radius = 2,", "must be 0 in the last stage");
    assert_refused("rules.toml", "wait = 30", "wait = 200", "but must be over in 330 s");
}

#[test]
fn skill_needs_a_name_a_colour_and_real_actions() {
    assert_refused("skills.toml", r#""Dash""#, r#"" ""#, "must be one line of 1 to 16 letters");
    assert_refused("skills.toml", "#4cc9f0", "url(x)", "must be `#` and six hexadecimal digits");
    assert_refused("skills.toml", "fireball_3", "firebal_3", "names no action: did you mean `fireball_3`?");
}

#[test]
fn action_cannot_use_what_needs_a_machine() {
    assert_refused("abilities/vanish.toml", r#"kind = "hide""#, r#"kind = "shield""#, "shield");
}

#[test]
fn rocks_must_lie_apart_and_on_the_island() {
    assert_refused("map.toml", "[0, 30]", "[0, 70]", "is off the island, whose radius is 60");
    assert_refused("map.toml", "[0, 30]", "[0, 51]", "must be 6.5 m clear of the shore");
    for neighbour in ["[1, 30]", "[11.4, 30]"] {
        let rocks = format!("rocks = [{{ centre = {neighbour}, radius = 2 }}, ");
        assert_refused("map.toml", "rocks = [", &rocks, "must be 6.5 m clear of `rocks[0]`");
    }
}

#[test]
fn largest_body_fits_in_the_narrowest_gaps_that_are_allowed() {
    let rocks = "rocks = [{ centre = [0, 50.5], radius = 3 }, { centre = [0, 39], radius = 2 }, ";
    let files = Files::bare().edit("map.toml", "[0, 30]", "[30, 0]").edit("map.toml", "rocks = [", rocks);
    let map = &files.load().unwrap().map;
    for (x, y) in (-40..40).flat_map(|x| (130..250).map(move |y| (x as f32 / 4.0, y as f32 / 4.0))) {
        let place = map.make_room(vec2(x, y), LARGEST_BODY);
        assert!(map.rocks.iter().all(|rock| !rock.is_within(LARGEST_BODY - 0.01, place)), "from {x}, {y}");
    }
}
