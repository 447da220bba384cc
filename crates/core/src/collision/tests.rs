use fastrand::Rng;

use super::{Atlas, Body, Line, Solid, Terrain, Uphill};
use crate::math::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};

const SEEDS: u64 = 200;

fn walker() -> Body {
    Body::new(1.0, 4.0).with_step_height(0.5)
}

/// Across the way along `x`, from `x = 10`.
fn wall(thickness: f32, bottom: f32, top: f32) -> Solid {
    Solid::block(vec3(10.0, bottom, -50.0), vec3(10.0 + thickness, top, 50.0))
}

fn between(random: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * random.f32()
}

fn point(random: &mut Rng) -> Vec3 {
    vec3(between(random, -30.0, 30.0), between(random, 0.0, 12.0), between(random, -30.0, 30.0))
}

fn solids(random: &mut Rng) -> Vec<Solid> {
    let solid = |random: &mut Rng| {
        let corner = point(random) * vec3(1.0, random.choice([0.0, 0.0, 1.0]).unwrap(), 1.0);
        let opposite = corner + point(random).abs() * vec3(0.4, 0.6, 0.4) + 0.1;
        match random.usize(..8) {
            way @ 0..4 => Solid::ramp(
                corner,
                opposite,
                [Uphill::PlusX, Uphill::MinusX, Uphill::PlusZ, Uphill::MinusZ][way],
            ),
            _ => Solid::block(corner, opposite),
        }
    };
    (0..random.usize(..40)).map(|_| solid(random)).collect()
}

/// Whether a point is in the solid, once that is grown by `margin`.
fn contains(solid: &Solid, point: Vec3, margin: f32) -> bool {
    point.cmpge(solid.low - margin).all()
        && point.cmple(solid.high + margin).all()
        && point.y <= solid.top(point.xz()) + margin * (1.0 + solid.slope())
}

#[track_caller]
fn assert_at(found: Vec3, expected: Vec3) {
    assert!(found.abs_diff_eq(expected, 0.02), "{found} is not {expected}");
}

#[test]
fn a_ray_meets_the_ground_or_the_nearest_solid() {
    let terrain =
        Terrain::new([Solid::block(vec3(15.0, 0.0, -1.0), vec3(16.0, 9.0, 1.0)), wall(1.0, 0.0, 3.0)]);
    assert_eq!(terrain.ray(vec3(0.0, 1.0, 0.0), vec3(20.0, 1.0, 0.0)), Some(0.5));
    assert_eq!(terrain.ray(vec3(0.0, 5.0, 0.0), vec3(20.0, 5.0, 0.0)), Some(0.75));
    assert_eq!(terrain.ray(vec3(0.0, 1.0, 0.0), vec3(0.0, -3.0, 0.0)), Some(0.25));
    assert_eq!(terrain.ray(vec3(0.0, 1.0, 0.0), vec3(9.0, 1.0, 0.0)), None);
}

#[test]
fn a_ray_that_starts_inside_hits_at_once_even_with_no_length() {
    let (terrain, inside) = (Terrain::new([wall(2.0, 0.0, 3.0)]), vec3(11.0, 1.0, 0.0));
    assert_eq!(terrain.ray(inside, Vec3::Y), Some(0.0));
    assert_eq!(terrain.ray(inside, inside), Some(0.0));
    assert_eq!(terrain.ray(Vec3::Y, Vec3::Y), None);
}

#[test]
fn a_ramp_rises_the_way_that_it_is_told() {
    for (uphill, way) in [
        (Uphill::PlusX, Vec3::X),
        (Uphill::MinusX, Vec3::NEG_X),
        (Uphill::PlusZ, Vec3::Z),
        (Uphill::MinusZ, Vec3::NEG_Z),
    ] {
        let terrain = Terrain::new([Solid::ramp(vec3(-10.0, 0.0, -10.0), vec3(10.0, 4.0, 10.0), uphill)]);
        assert_eq!(terrain.ray(way * 5.0 + Vec3::Y * 4.0, way * 5.0), Some(0.25));
        assert_at(terrain.sweep(walker(), way * -15.0, way.xz() * 20.0), way * 5.0 + Vec3::Y * 3.0);
        assert_at(terrain.sweep(walker(), way * 15.0, way.xz() * -20.0), way * 11.0);
    }
}

#[test]
fn a_fast_body_does_not_pass_through_a_thin_wall() {
    let terrain = Terrain::new([wall(0.01, 0.0, 3.0)]);
    assert_at(terrain.sweep(walker(), Vec3::ZERO, vec2(300.0, 0.0)), vec3(9.0, 0.0, 0.0));
}

#[test]
fn a_body_steps_up_a_ledge_no_higher_than_its_step() {
    for (top, end) in [(0.5, vec3(15.0, 0.5, 0.0)), (0.6, vec3(9.0, 0.0, 0.0))] {
        assert_at(Terrain::new([wall(10.0, 0.0, top)]).sweep(walker(), Vec3::ZERO, vec2(15.0, 0.0)), end);
    }
}

#[test]
fn a_body_walks_under_a_bridge_that_clears_its_head() {
    let (high, low) = (Terrain::new([wall(10.0, 4.0, 5.0)]), Terrain::new([wall(10.0, 3.5, 5.0)]));
    assert_at(low.sweep(walker(), Vec3::ZERO, vec2(15.0, 0.0)), vec3(9.0, 0.0, 0.0));
    let under = high.sweep(walker(), Vec3::ZERO, vec2(15.0, 0.0));
    assert_at(under, vec3(15.0, 0.0, 0.0));
    assert_eq!((high.ground(walker(), under), high.ceiling(walker(), under)), (0.0, Some(4.0)));
    let over = under.with_y(20.0);
    assert_eq!((high.ground(walker(), over), high.ceiling(walker(), over)), (5.0, None));
}

#[test]
fn a_climb_stops_where_the_head_meets_a_roof() {
    let ramp = Solid::ramp(vec3(10.0, 0.0, -5.0), vec3(30.0, 4.0, 5.0), Uphill::PlusX);
    let feet = Terrain::new([ramp, wall(20.0, 6.0, 7.0)]).sweep(walker(), Vec3::ZERO, vec2(28.0, 0.0));
    assert_at(feet, vec3(20.0, 2.0, 0.0));
}

#[test]
fn a_body_stops_in_a_corner_and_at_a_gap_that_is_too_narrow() {
    let side = Solid::block(vec3(-50.0, 0.0, 5.0), vec3(50.0, 3.0, 6.0));
    let corner = Terrain::new([wall(1.0, 0.0, 3.0), side]);
    assert_at(corner.sweep(walker(), Vec3::ZERO, vec2(20.0, 20.0)), vec3(9.0, 0.0, 4.0));

    for (gap, passes) in [(1.8, false), (2.1, true)] {
        let post = |side: f32| Solid::block(vec3(10.0, 0.0, side * gap / 2.0), vec3(11.0, 3.0, side * 20.0));
        let feet = Terrain::new([post(1.0), post(-1.0)]).sweep(walker(), Vec3::ZERO, vec2(20.0, 0.0));
        assert_eq!(feet.x > 10.0, passes);
    }
}

#[test]
fn a_body_that_was_put_inside_a_wall_can_walk_out() {
    let (terrain, inside) = (Terrain::new([wall(6.0, 0.0, 3.0)]), vec3(13.0, 0.0, 0.0));
    assert!(!terrain.fits(walker(), inside));
    assert!(terrain.fits(walker(), terrain.sweep(walker(), inside, vec2(-6.0, 0.0))));
}

#[test]
fn motion_that_is_zero_or_no_number_moves_nothing() {
    let terrain = Terrain::new([]);
    for motion in [Vec2::ZERO, Vec2::NAN, Vec2::INFINITY] {
        assert_eq!(terrain.sweep(walker(), Vec3::X, motion), Vec3::X);
    }
    assert!(terrain.sweep(walker(), Vec3::ZERO, vec2(1e18, 0.0)).x <= 512.0);
}

#[test]
fn a_ray_enters_a_body_by_its_side_or_its_top() {
    let (body, feet) = (walker(), vec3(10.0, 2.0, 0.0));
    assert_eq!(body.ray(feet, vec3(0.0, 3.0, 0.0), vec3(16.0, 3.0, 0.0)), Some(9.0 / 16.0));
    assert_eq!(body.ray(feet, vec3(10.0, 8.0, 0.0), vec3(10.0, 0.0, 0.0)), Some(0.25));
    assert_eq!(body.ray(feet, vec3(0.0, 1.0, 0.0), vec3(16.0, 1.0, 0.0)), None);
    assert_eq!(body.distance(feet, vec3(14.0, 10.0, 0.0)), 5.0);
}

#[test]
fn any_ray_ends_on_a_surface_with_nothing_before_it() {
    let mut hits = 0;
    for seed in 0..SEEDS {
        let mut random = Rng::with_seed(seed);
        let solids = solids(&mut random);
        let terrain = Terrain::new(solids.clone());
        let solid_at = |point: Vec3, margin| solids.iter().any(|solid| contains(solid, point, margin));
        for _ in 0..20 {
            let (from, to) = (point(&mut random), point(&mut random));
            let share = terrain.ray(from, to);
            let end = from.lerp(to, share.unwrap_or(1.0));
            assert!(share.is_none() || solid_at(end, 1e-3), "seed {seed}");
            let mut before = (0..50).map(|step| from.lerp(end, step as f32 / 50.0));
            assert!(share == Some(0.0) || !before.any(|point| solid_at(point, -1e-3)), "seed {seed}");
            hits += u64::from(share.is_some());
        }
    }
    assert!(hits > SEEDS);
}

#[test]
fn a_terrain_answers_as_the_solids_do_one_by_one() {
    for seed in 0..SEEDS {
        let mut random = Rng::with_seed(seed);
        let solids = solids(&mut random);
        let whole = Terrain::new(solids.clone());
        let parts: Vec<_> = solids.iter().map(|&solid| Terrain::new([solid])).collect();
        for _ in 0..20 {
            let (from, to) = (point(&mut random), point(&mut random));
            let first = parts.iter().filter_map(|part| part.ray(from, to)).min_by(f32::total_cmp);
            let ground = parts.iter().map(|part| part.ground(walker(), from)).max_by(f32::total_cmp);
            assert_eq!(whole.ray(from, to), first, "seed {seed}");
            assert_eq!(whole.is_clear(from, to), first.is_none(), "seed {seed}");
            assert_eq!(whole.ground(walker(), from), ground.unwrap_or(0.0), "seed {seed}");
            assert_eq!(whole.fits(walker(), from), parts.iter().all(|part| part.fits(walker(), from)));
        }
    }
}

#[test]
fn an_atlas_of_several_sheets_finds_all_that_a_search_touches_and_little_else() {
    let mut random = Rng::with_seed(1);
    // Whole metres make many searches that only just touch.
    let mut place = |reach: i16| vec2(random.i16(-reach..=reach).into(), random.i16(-reach..=reach).into());
    let things: Vec<_> = (0..300).map(|_| place(100)).map(|low| (low, low + 4.0)).collect();
    let atlas = Atlas::new(&things, |&outline| outline);
    let level = |point: Vec2| vec3(point.x, 0.0, point.y);
    let (mut touched, mut offered) = (0, 0);
    for _ in 0..SEEDS {
        let (from, to) = (place(130), place(130));
        let (line, least, most) = (Line::new(level(from), level(to)), from.min(to), from.max(to));
        let along: Vec<_> = atlas.along(from, to).collect();
        let within: Vec<_> = atlas.within(least, most).collect();
        for thing @ &(low, high) in &things {
            let crosses = line.within(level(low), level(high)).entry().is_some();
            let overlaps = low.cmple(most).all() && high.cmpge(least).all();
            assert!(!crosses || along.contains(&thing), "{thing:?} from {from} to {to}");
            assert!(!overlaps || within.contains(&thing), "{thing:?} between {least} and {most}");
            touched += usize::from(crosses) + usize::from(overlaps);
        }
        offered += along.len() + within.len();
    }
    assert!(offered < 2 * touched, "{offered} for {touched}");
}

#[test]
fn no_walk_ends_inside_a_wall() {
    for seed in 0..SEEDS {
        let mut random = Rng::with_seed(seed);
        let terrain = Terrain::new(solids(&mut random));
        let mut feet = point(&mut random).with_y(100.0);
        for _ in 0..200 {
            feet.y = terrain.ground(walker(), feet);
            let motion = (point(&mut random) - feet).xz() * between(&mut random, 0.0, 0.2);
            feet = terrain.sweep(walker(), feet, motion);
            assert!(terrain.fits(walker(), feet), "seed {seed}: {feet}");
        }
    }
}

#[test]
fn any_ray_at_a_body_ends_on_its_hull_with_none_of_it_before() {
    let body = Body::new(8.0, 6.0);
    for seed in 0..10 * SEEDS {
        let mut random = Rng::with_seed(seed);
        let [feet, from, to] = [(); 3].map(|()| point(&mut random));
        let share = body.ray(feet, from, to);
        let end = from.lerp(to, share.unwrap_or(1.0));
        assert!(share.is_none() || body.distance(feet, end) < 1e-3, "seed {seed}");
        let mut before = (0..50).map(|step| from.lerp(end, step as f32 / 50.0));
        assert!(share == Some(0.0) || before.all(|point| body.distance(feet, point) > 0.0), "seed {seed}");
    }
}
