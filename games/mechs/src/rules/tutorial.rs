//! The tutorial: one task at a time, and a target that never shoots back.

use matchlock::math::{direction, max};
use matchlock::{Moment, Seat, Step};

use super::{hangar, shot};
use crate::content::Task;
use crate::stage::SQUAD;
use crate::{Content, Course, Fit, Mech, Mechs, Stage, WeaponKind, World};

pub const PUPIL: Seat = Seat(0);
const TARGET: Seat = Seat(1);

/// The waypoint is reached within this many metres.
const ARRIVED: f32 = 8.0;

/// How long the aim must stay on the target, in seconds.
const STEADY: f32 = 0.7;

/// How many hits [`Task::Fire`] asks for.
const HITS: f32 = 5.0;

/// Seconds from the last lesson to the result.
const APPLAUSE: f32 = 2.5;

pub fn advance(world: &mut World, mut course: Course, step: &Step<Mechs>) {
    let content = step.content();
    let (Some(task), Some((_, pupil))) = (world.stage.task(content), world.mech_of(PUPIL)) else { return };
    course.progress = match task {
        Task::Walk => f32::from(pupil.position.distance(content.tutorial.waypoint) <= ARRIVED),
        Task::Aim if aims_at_target(pupil, world, step) => course.progress + step.dt() / STEADY,
        Task::Aim => max(0.0, course.progress - step.dt() / STEADY),
        Task::Fire | Task::Missiles => course.progress,
        Task::Reload => f32::from(step.input(PUPIL).is_some_and(|input| input.reload)),
        Task::Capture => capture_progress(world, step),
    };
    if course.progress >= 1.0 {
        course = Course { lesson: course.lesson + 1, began: step.tick(), progress: 0.0 };
    }
    world.stage = Stage::Tutorial { course };
    tend_target(world, course, step);
}

/// Counts a hit on the target towards a lesson that asks for one.
pub fn note_hit(world: &mut World, weapon: WeaponKind, content: &Content) {
    let worth = match world.stage.task(content) {
        Some(Task::Fire) => 1.0 / HITS,
        Some(Task::Missiles) if content.weapons[weapon].homing.is_some() => 1.0,
        _ => return,
    };
    if let Stage::Tutorial { course } = &mut world.stage {
        course.progress += worth;
    }
}

pub fn is_passed(course: Course, moment: &Moment<Mechs>) -> bool {
    usize::from(course.lesson) == moment.content().tutorial.lessons.len()
        && moment.tick() >= course.began + moment.setup().ticks(APPLAUSE)
}

fn aims_at_target(pupil: &Mech, world: &World, moment: &Moment<Mechs>) -> bool {
    let content = moment.content();
    let eye = pupil.eye(content);
    let end = eye + direction(pupil.turret_yaw, pupil.turret_pitch) * content.map.size;
    let contact = shot::trace(content, eye, end, world.enemies_of(PUPIL, moment.setup()));
    contact.is_some_and(|contact| contact.mech.is_some())
}

fn capture_progress(world: &World, moment: &Moment<Mechs>) -> f32 {
    let content = moment.content();
    let index = content.map.beacon_named(&content.tutorial.beacon);
    match index.and_then(|index| world.beacons.values().nth(index)) {
        Some(beacon) if beacon.holder == Some(SQUAD) => 1.0,
        Some(beacon) => beacon.progress.at(moment.tick()),
        None => 0.0,
    }
}

/// The target arrives for each lesson that needs it and finds none, and blows up after the last of them.
fn tend_target(world: &mut World, course: Course, moment: &Moment<Mechs>) {
    let tutorial = &moment.content().tutorial;
    let mut needs =
        tutorial.lessons.iter().skip(course.lesson.into()).map(|lesson| lesson.task.needs_target());
    let needed_now = needs.next() == Some(true);
    match world.mech_of_mut(TARGET) {
        None if needed_now => {
            let target = hangar::build(TARGET, Fit::stock(tutorial.mech), moment.setup(), moment.tick());
            hangar::send_in(world, Mech { position: tutorial.target, ..target });
        }
        Some(target) if !needed_now && !needs.any(|needed| needed) => target.health = 0,
        _ => {}
    }
}
