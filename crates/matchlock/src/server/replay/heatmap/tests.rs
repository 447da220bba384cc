use std::io::Cursor;
use std::time::Duration;

use matchlock_core::math::{Vec2, Vec3, vec2, vec3};
use matchlock_core::{
    Entities, Game, Highlight, Highlights, Mode, Moment, Outcome, Replicate, Seat, Setup, Step, Team,
};
use matchlock_replay::Replay;
use matchlock_replay::heat::{Area, Axes, Density, Focus, Survey};
use matchlock_sim::Simulation;
use serde_json::{Value, json};

use super::picture;

#[derive(Replicate)]
#[replicate(crate = matchlock_core)]
struct World {
    wind: Vec2,
    #[replicate(predict = owner)]
    boats: Entities<Boat>,
}

#[derive(Replicate)]
#[replicate(crate = matchlock_core)]
struct Boat {
    #[replicate(owner)]
    seat: Seat,
    velocity: Vec3,
    position: Vec3,
}

/// One boat lies at the far corner. The other sails 30 m east along `z = 10`, and is killed at `x = 20`.
struct Regatta;

impl Game for Regatta {
    const NAME: &'static str = "regatta";
    type Content = Value;
    type World = World;
    type Input = ();
    type Event = Seat;

    fn modes(_: &Value) -> Vec<Mode> {
        vec![Mode::new("duel", [1, 1]).with_time_limit(Duration::from_secs(1))]
    }

    fn start(_: &Setup<Self>) -> World {
        let boat = |seat, velocity, position| Boat { seat: Seat(seat), velocity, position };
        let boats = [boat(0, Vec3::X, vec3(0.0, 7.0, 10.0)), boat(1, Vec3::ZERO, vec3(100.0, 0.0, 100.0))];
        World { wind: Vec2::ONE, boats: boats.into_iter().collect() }
    }

    fn step(world: &mut World, step: &mut Step<Self>) {
        for boat in world.boats.values_mut() {
            if step.decides() && boat.position.x == 20.0 {
                step.emit(boat.seat);
            }
            boat.position += boat.velocity;
        }
    }

    fn outcome(_: &World, _: &Moment<Self>) -> Option<Outcome> {
        None
    }

    fn highlights(&victim: &Seat, _: &World, highlights: &mut Highlights<Self>) {
        highlights.add(Highlight::new("kill").against(victim));
        highlights.add(Highlight::new("kill").against(Seat(1)).at(vec3(50.0, 3.0, 90.0)));
    }
}

fn survey(choose: impl FnOnce(&mut Focus)) -> Result<Survey, String> {
    let content = json!({
        "lake": { "isles": [{ "min": [60, 0, 0], "max": [90, 5, 30] }] },
        "sea": { "buoys": [{ "name": "Ω", "position": [0, 0, 100] }], "wave": { "min": 1, "max": 2 } },
    });
    let (_, file) = Simulation::<Regatta>::new(content.into()).record().unwrap();
    let mut focus = Focus::default();
    choose(&mut focus);
    Survey::of(&mut Replay::from_bytes(file).unwrap(), focus)
}

#[test]
fn units_deaths_and_the_map_are_found_without_the_game() {
    let found = survey(|_| {}).unwrap();
    assert_eq!((found.path.as_str(), found.axes, found.movement.total()), ("boats.position", Axes::Xz, 62));
    assert_eq!(found.crosses(), [(vec2(20.0, 10.0), Some(Team(0))), (vec2(50.0, 90.0), Some(Team(1)))]);
    assert_eq!(found.map.boxes, [Area { low: vec2(60.0, 0.0), high: vec2(90.0, 30.0) }]);
    assert_eq!(found.map.landmarks, [("Ω".to_owned(), vec2(0.0, 100.0))]);
}

#[test]
fn flags_choose_the_team_the_axes_the_field_and_the_map() {
    let side = survey(|it| (it.team, it.axes, it.map) = (Some(0), Some(Axes::Yx), Some("sea"))).unwrap();
    assert_eq!(side.movement.area, Area { low: vec2(7.0, 0.0), high: vec2(7.0, 30.0) });
    assert_eq!((side.deaths.total(), side.map.boxes.len()), (1, 0));
    assert_eq!(survey(|it| it.track = Some("Wind")).unwrap().axes, Axes::Xy);

    let refusal = |choose: fn(&mut Focus)| survey(choose).err().unwrap();
    assert!(refusal(|it| it.track = Some("boat")).ends_with("wind, boats.velocity, boats.position"));
    assert!(refusal(|it| (it.track, it.axes) = (Some("wind"), Some(Axes::Xz))).contains("has no z"));
    assert!(refusal(|it| it.team = Some(2)).starts_with("team 2 never"));
    assert!(refusal(|it| it.map = Some("pond")).starts_with("its content has no `pond`"));
}

#[test]
fn picture_has_each_thing_in_its_place() {
    let png = picture::draw(&survey(|_| {}).unwrap(), None).to_png().unwrap();
    let mut reader = png::Decoder::new(Cursor::new(png)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let line = reader.next_frame(&mut pixels).unwrap().line_size;
    let light = |panel: usize, x: f32, z: f32| {
        let [across, down] = [x, z].map(|metres| ((metres + 4.0) * 880.0 / 108.0).round() as usize);
        let start = (128 + down) * line + (72 + panel * 952 + across) * 3;
        pixels[start..start + 3].iter().map(|&channel| u32::from(channel)).sum::<u32>()
    };
    let (water, isle) = (light(0, 45.0, 55.0), light(0, 75.0, 15.0));
    assert!(water < isle && isle < light(0, 15.0, 10.0) && light(0, 15.0, 10.0) < light(0, 100.0, 100.0));
    assert!(light(1, 20.0, 10.0) > 500 && light(1, 50.0, 90.0) > 500 && light(1, 5.0, 10.0) < isle);
}

#[test]
fn density_keeps_every_count_near_its_place_at_any_scale() {
    for seed in 0..40 {
        let mut random = fastrand::Rng::with_seed(seed);
        let reach = 10_f32.powi(random.i32(-1..7));
        let places: Vec<_> = (0..50).map(|_| (vec2(random.f32(), random.f32()) - 0.5) * reach).collect();
        let mut density = Density::default();
        places.iter().chain(&[Vec2::NAN, Vec2::MAX]).for_each(|&place| density.add(place, 2));
        let is_kept =
            |place: &Vec2| density.iter().any(|(cell, _)| cell.distance(*place) < (reach + 1.0) / 1000.0);
        assert!(density.total() == 100 && places.iter().all(is_kept), "seed {seed}");
    }
}
