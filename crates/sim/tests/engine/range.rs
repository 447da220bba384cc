//! A minimal shooter under quorum: gunners pace up and down on either side of a wall that ends half way.

use matchlock_core::math::Vec2;
use matchlock_core::{
    Authority, Entities, Game, Id, Mode, Moment, Outcome, Phases, Quorum, Replicate, Seat, Setup, Step, Tick,
    Traced,
};
use serde::{Deserialize, Serialize};

pub const DAMAGE: u16 = 10;
pub const RELOAD_TICKS: u32 = 10;
const SPEED: f32 = 6.0;

#[derive(Serialize, Deserialize)]
pub struct Field {
    pub teams: Vec<u8>,
    pub enemies: u8,
    /// How many shots each gunner has.
    pub rounds: u32,
    /// The map: nothing hits a gunner whose `x` is above this.
    pub wall: Option<f32>,
}

#[derive(Replicate)]
#[replicate(crate = matchlock_core)]
pub struct World {
    #[replicate(predict = owner)]
    pub gunners: Entities<Gunner>,
}

#[derive(Clone, Replicate)]
#[replicate(crate = matchlock_core)]
pub struct Gunner {
    #[replicate(owner)]
    seat: Seat,
    #[replicate(precision = 0.01)]
    pub position: Vec2,
    loaded: Tick,
    shots: u32,
    wounds: u32,
}

#[derive(Clone, Replicate)]
#[replicate(crate = matchlock_core)]
pub struct Input {
    #[replicate(precision = 0.25, range = -1.0..=1.0)]
    walk: f32,
    /// The `x` to shoot at.
    aim: Option<f32>,
}

#[derive(Replicate)]
#[replicate(crate = matchlock_core)]
pub struct Shot {
    seat: Seat,
    aim: f32,
}

pub struct Range;

impl Game for Range {
    const NAME: &'static str = "range";
    type Content = Field;
    type World = World;
    type Input = Input;
    type Event = ();

    fn modes(field: &Field) -> Vec<Mode> {
        vec![
            Mode::new("range", field.teams.clone())
                .with_enemies(field.enemies)
                .with_authority(Authority::Quorum),
        ]
    }

    fn start(setup: &Setup<Self>) -> World {
        let gunner = |seat: Seat| Gunner {
            seat,
            position: Vec2::new(-20.0, seat.0.into()),
            loaded: Tick(0),
            shots: 0,
            wounds: 0,
        };
        World { gunners: setup.seats().map(gunner).collect() }
    }

    fn step(world: &mut World, step: &mut Step<Self>) {
        assert!(step.content().wall.is_some(), "only those who have the map move units");
        for (seat, input) in step.inputs() {
            world.gunners.values_mut().nth(seat.index()).unwrap().position.x +=
                input.walk * SPEED * step.dt();
            if let Some(mut shot) = shoot(world, seat, input, step).filter(|_| step.decides()) {
                let mut hits = Vec::new();
                Self::trace(&mut shot, world, step, &mut |target, amount| hits.push((target, amount)));
                hits.into_iter().for_each(|hit| Self::apply_hit(hit, world, step));
            }
        }
    }

    fn outcome(world: &World, moment: &Moment<Self>) -> Option<Outcome> {
        let column = |value: fn(&Gunner) -> u32| world.gunners.values().map(value);
        let outcome = moment.time_is_up().then(Outcome::draw)?;
        Some(
            outcome
                .with_statistic("shots", column(|it| it.shots))
                .with_statistic("wounds", column(|it| it.wounds)),
        )
    }

    fn bot(world: &mut World, seat: Seat, moment: &Moment<Self>) -> Option<Input> {
        assert!(moment.content().wall.is_some(), "only those who have the map run bots");
        let enemies: Vec<_> =
            world.gunners.values().filter(|it| moment.team(it.seat) != moment.team(seat)).collect();
        let target = enemies[moment.random(seat, "target").below(enemies.len() as u32) as usize];
        let walk =
            if (moment.tick().0 / (150 + 7 * u32::from(seat.0))).is_multiple_of(2) { -1.0 } else { 1.0 };
        Some(Input { walk, aim: Some(target.position.x) })
    }

    fn phases() -> Option<Phases<Self>> {
        Some(Phases::new())
    }
}

impl Quorum for Range {
    type Pose = Position;
    type Shot = Shot;
    type Target = Gunner;
    type Hit = (Id<Gunner>, u16);

    fn remove_map(field: &mut Field) {
        field.wall = None;
    }

    fn pose(world: &World, seat: Seat) -> Option<Position> {
        world.gunners.values().nth(seat.index()).map(|gunner| Position { x: gunner.position.x })
    }

    fn place(world: &mut World, seat: Seat, pose: &Position) {
        world
            .gunners
            .values_mut()
            .nth(seat.index())
            .into_iter()
            .for_each(|gunner| gunner.position.x = pose.x);
    }

    fn referee(world: &mut World, step: &mut Step<Self>) {
        assert_eq!(step.content().wall, None, "the server has no map");
        for (seat, input) in step.inputs() {
            let from = Self::pose(world, seat).unwrap().x;
            if let Some(pose) = step.reported_pose(seat, SPEED, |pose| Some((pose.x - from).abs())) {
                Self::place(world, seat, &pose);
            }
            shoot(world, seat, input, step)
                .into_iter()
                .for_each(|shot| step.put_to_vote(seat, &shot, DAMAGE, 0.0));
        }
    }

    fn trace(
        shot: &mut Shot,
        world: &World,
        step: &mut Step<Self>,
        hit: &mut dyn FnMut(Id<Gunner>, u16),
    ) -> Traced {
        let (wall, friends) =
            (step.content().wall.expect("a witness has the map"), step.setup().members(step.team(shot.seat)));
        let enemies = world.gunners.iter().filter(|(_, gunner)| !friends.contains(gunner.seat));
        let mut seen =
            enemies.filter_map(|(id, gunner)| Some((id, step.as_seen_by(shot.seat, id, gunner)?.position.x)));
        seen.find(|&(_, x)| (x - shot.aim).abs() < 0.25 && x <= wall)
            .into_iter()
            .for_each(|(id, _)| hit(id, DAMAGE));
        Traced::Spent
    }

    fn check_claim(
        _: &Shot,
        target: Id<Gunner>,
        amount: u16,
        world: &World,
        _: &Moment<Self>,
    ) -> Option<Self::Hit> {
        world.gunners.get(target).map(|_| (target, amount))
    }

    fn apply_hit((target, amount): Self::Hit, world: &mut World, _: &mut Step<Self>) {
        world.gunners.get_mut(target).unwrap().wounds += u32::from(amount);
    }
}

#[derive(Replicate)]
#[replicate(crate = matchlock_core)]
pub struct Position {
    #[replicate(precision = 0.01)]
    x: f32,
}

fn shoot(world: &mut World, seat: Seat, input: &Input, moment: &Moment<Range>) -> Option<Shot> {
    let gunner = world.gunners.values_mut().nth(seat.index())?;
    let aim =
        input.aim.filter(|_| gunner.loaded <= moment.tick() && gunner.shots < moment.content().rounds)?;
    (gunner.loaded, gunner.shots) = (moment.tick() + RELOAD_TICKS, gunner.shots + 1);
    Some(Shot { seat, aim })
}
