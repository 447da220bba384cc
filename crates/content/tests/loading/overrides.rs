use fastrand::Rng;
use matchlock_content::{ContentError, Loaded, load_overridden};

use crate::game::*;
use crate::properties::mangle;

fn overridden(overrides: &str) -> Result<Loaded<Skirmish>, ContentError> {
    load_overridden(&[("Rules.TOML", RULES.as_bytes()), ("units.toml", UNITS.as_bytes())], overrides)
}

#[test]
fn overrides_give_what_editing_the_files_would() {
    let edited = |old, new| load(RULES.replacen(old, new, 1), UNITS.replacen(old, new, 1)).unwrap().packed;
    for (overrides, old, new) in [
        ("# Nothing", "", ""),
        ("rules.lives = 5", "lives = 3", "lives = 5"),
        ("\u{feff}[RULES]\r\nlives = 5\r\n", "lives = 3", "lives = 5"),
        ("units.kinds.1.attack.ranged.reach = 7", "reach = 30", "reach = 7"),
        ("units.kinds.0.size = [5, 6]", "[1, 2]", "[5, 6]"),
        ("units.kinds.0.attack.ranged.reach = 1", "\"melee\"", "{ ranged = { reach = 1 } }"),
        ("units.prices.tank = 50", "scout = 10", "scout = 10\ntank = 50"),
    ] {
        assert_eq!(overridden(overrides).unwrap().packed, edited(old, new), "{overrides}");
    }
}

#[test]
fn overrides_reach_one_file_of_a_folder() {
    let files = [("modes/easy.toml", RULES.as_bytes()), ("modes/hard.toml", RULES.as_bytes())];
    let modes = &load_overridden::<Varied>(&files, "modes.hard.lives = 1").unwrap().content.modes;
    assert_eq!([modes["easy"].lives, modes["hard"].lives], [3, 1]);
}

#[test]
fn a_text_takes_the_place_of_a_whole_file() {
    let without_price = UNITS.replacen("scout = 10", "", 1);
    assert_ne!(without_price, UNITS);
    let whole = overridden(&format!("units = '''\n{without_price}'''")).unwrap();
    assert_eq!(whole.packed, load(RULES, without_price).unwrap().packed);

    let files = [("modes/easy.toml", RULES.as_bytes())];
    let added = load_overridden::<Varied>(&files, &format!("modes.hard = '''\n{RULES}'''")).unwrap();
    assert!(added.content.modes.contains_key("hard"));
}

#[test]
fn bad_overrides_are_refused_with_their_cause() {
    for (overrides, cause) in [
        ("\nrules.lives =", "overrides:2:"),
        ("rule.lives = 1", "there is no file `rule`: did you mean `rules`?"),
        ("rules = 1", "name a value inside the file"),
        ("rules = 'lives ='", "rules.toml"),
        ("rules.livs = 1", "did you mean `lives`?"),
        ("rules.lives = 10", "from 1 to 9"),
        ("units.kinds.2.speed = 1", "`2` is no entry of a list of 2"),
    ] {
        let said = refusal(overridden(overrides));
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn any_values_arrive_and_nothing_else_changes() {
    for seed in 0..300 {
        let mut random = Rng::with_seed(seed);
        let (kind, speed, lives) = (random.usize(..2), random.f32() * 8.0, random.u8(1..=9));
        let overrides = format!("units.kinds.{kind}.speed = {speed:?}\nrules.lives = {lives}");
        let mut expected = std::sync::Arc::into_inner(clean().content).unwrap();
        (expected.units.kinds[kind].speed, expected.rules.lives) = (speed, lives);
        assert_eq!(*overridden(&overrides).unwrap().content, expected, "seed {seed}");
    }
}

#[test]
fn damaged_overrides_give_sound_content_or_name_no_line_but_their_own() {
    let (sound, mut refused) = ("rules.lives = 5\n[units.kinds.1]\nspeed = 2\nsize = [7, 8]\n", 0);
    for seed in 0..1500 {
        match overridden(&String::from_utf8_lossy(&mangle(sound, &mut Rng::with_seed(seed)))) {
            Ok(loaded) => assert!((1..=9).contains(&loaded.content.rules.lives), "seed {seed}"),
            Err(error) => {
                let is_fair =
                    error.faults().iter().all(|it| it.position.is_none() || it.file.ends_with("overrides"));
                assert!(
                    is_fair && error.to_string().lines().count() == error.faults().len(),
                    "seed {seed}: {error}"
                );
                refused += 1;
            }
        }
    }
    assert!((500..1500).contains(&refused));
}
