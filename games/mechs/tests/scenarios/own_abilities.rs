//! A designer's new file, with the blocks that no shipped ability uses.

use matchlock::math::Vec3;
use mechs::WeaponKind::Beam;
use mechs::{Class, Input};

use crate::arena::*;
use crate::files::Files;

/// The hero faces the foe, and a press starts these components for good.
fn with_components(components: &str) -> Arena {
    let file = format!(
        "start = 'ready'
        states.ready.exits = [{{ on = 'press', to = 'on' }}]
        states.on.components = [{components}]
        actions.shove.steps = [{{ kind = 'impulse', forward = 20 }}, {{ kind = 'run', action = 'stagger' }}]"
    );
    let files =
        Files::range().with_file("abilities/new.toml", &file).replace(r#"["leap", "jammer"]"#, "['new']");
    let mut arena = Arena::with(files.load().unwrap(), 1).duel(Beam, 60.0);
    arena.aim_at(HERO, FOE, &[]);
    arena
}

#[test]
fn a_spawned_rocket_runs_its_action_on_the_mech_that_it_hits() {
    let mut arena =
        with_components("{ kind = 'spawn', what = 'rocket', on_hit = 'shove', if = 'has_target' }");
    arena.tap(HERO, 0);
    arena.run_until(1.0, |arena| arena.damage_to(FOE) == 130);
    assert_eq!(arena.mech(FOE).speed(&arena.content), 5.0);
    assert_near(arena.mech(FOE).velocity.dot(north(1.0)), 20.0, 0.2);
}

#[test]
fn stats_change_the_damage_dealt_and_the_time_of_a_reload() {
    let mut arena = with_components(
        "{ kind = 'stat', stat = 'damage_dealt', multiply = 2 }, { kind = 'stat', stat = 'reload_time', set = 1 }",
    );
    arena.tap(HERO, 0);
    arena.fire_once_at_foe(Beam);
    assert_eq!(arena.damage_to(FOE), 60);
    arena.set_input(HERO, Input { reload: true, ..Input::default() });
    arena.step();
    assert_eq!(arena.mech(HERO).mounts[0].reloaded, Some(arena.moment().after(1.0)));
}

#[test]
fn refill_fills_the_magazines() {
    let mut arena = with_components("{ kind = 'refill' }");
    arena.fire_once_at_foe(Beam);
    arena.tap(HERO, 0);
    assert_eq!(arena.mech(HERO).mounts[0].ammo, 12);
}

#[test]
fn the_largest_numbers_keep_a_mech_sound() {
    let mut arena = with_components(
        "{ kind = 'impulse', forward = 200, up = 200, every = '1ms' }, { kind = 'heal', amount = 1e6 },
        { kind = 'stat', stat = 'speed', set = -1e6 }, { kind = 'area_damage', radius = 1000, amount = 1e6 }",
    )
    .with_mech(HERO, Class::Medium, Vec3::ZERO);
    arena.tap(HERO, 0);
    arena.run(3.0);
    assert!(arena.mech(HERO).position.is_finite() && arena.damage_to(HERO) == 0);
    assert_eq!(arena.pilot(FOE).deaths, 1);
}

#[test]
fn a_class_that_names_an_unknown_ability_or_too_many_is_refused_at_its_line() {
    let refusal =
        |list| Files::range().replace(r#"["leap", "jammer"]"#, list).load().unwrap_err().to_string();
    let misspelt = refusal("['laep']");
    assert!(misspelt.contains("mechs.toml:28") && misspelt.contains("did you mean `leap`"), "{misspelt}");
    assert!(refusal("['leap', 'dash', 'recall']").contains("from 0 to 2"));
}
