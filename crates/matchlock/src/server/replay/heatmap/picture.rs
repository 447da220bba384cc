//! The picture: a panel of movement and, if anybody died, one of deaths.

use std::collections::BTreeSet;

use matchlock_core::Team;
use matchlock_core::math::{Vec2, vec2, vec3};
use matchlock_replay::heat::{Area, Density, Survey};

use super::canvas::{Canvas, Colour, LARGE, SMALL, grid, text_size};
use super::summary;

/// In pixels.
const PANEL: f32 = 880.0;
const MARGIN: f32 = 72.0;
const TOP: f32 = 128.0;
const BOTTOM: f32 = 104.0;

/// The blur's standard deviation, in pixels.
const MOVEMENT_BLUR: f32 = 2.5;
const DEATH_BLUR: f32 = 13.0;

/// The busiest ground has this many times the use of that which begins to glow. Without a logarithm the few places
/// where units stand still would outshine every route.
const MOVEMENT_RANGE: f32 = 120.0;

const PAGE: Colour = vec3(11.0, 13.0, 18.0);
const GROUND: Colour = vec3(20.0, 24.0, 33.0);
const BLOCK: Colour = vec3(48.0, 56.0, 72.0);
const FAINT: Colour = vec3(140.0, 151.0, 172.0);
const BRIGHT: Colour = vec3(236.0, 240.0, 247.0);
const TEAMS: [Colour; 4] = [
    vec3(70.0, 190.0, 255.0),
    vec3(255.0, 255.0, 255.0),
    vec3(110.0, 240.0, 120.0),
    vec3(255.0, 170.0, 240.0),
];

/// It only gets lighter, so it reads without colour vision too.
const HEAT: [Colour; 5] = [
    vec3(48.0, 22.0, 110.0),
    vec3(128.0, 36.0, 128.0),
    vec3(214.0, 70.0, 90.0),
    vec3(250.0, 150.0, 50.0),
    vec3(255.0, 246.0, 180.0),
];

pub fn draw(survey: &Survey, team: Option<u8>) -> Canvas {
    let (first, has_deaths) = (Panel::around(survey.area()), survey.deaths.total() > 0);
    let width = MARGIN + (PANEL + MARGIN) * if has_deaths { 2.0 } else { 1.0 };
    let mut canvas = Canvas::new(vec2(width, TOP + first.size.y + BOTTOM), PAGE);
    let title = team.map_or(survey.game.clone(), |team| format!("{}, team {team}", survey.game));
    canvas.text(vec2(MARGIN, 28.0), &title, LARGE, BRIGHT);
    canvas.text(vec2(MARGIN + text_size(&title, LARGE).x + 24.0, 37.0), &summary(survey), SMALL, FAINT);

    let movement = first.shares(&survey.movement, MOVEMENT_BLUR, 0.998);
    let movement = movement.map(|share| (share * MOVEMENT_RANGE).ln_1p() / MOVEMENT_RANGE.ln_1p());
    first.draw(&mut canvas, survey, movement);
    first.draw_landmarks(&mut canvas, &survey.map.landmarks);
    first.explain(&mut canvas, &format!("Movement: {}", survey.path), ["less time", "more (log scale)"]);

    if has_deaths {
        let second = Panel { corner: first.corner + Vec2::X * (PANEL + MARGIN), ..first };
        second.draw(&mut canvas, survey, second.shares(&survey.deaths, DEATH_BLUR, 1.0).map(f32::sqrt));
        second.explain(&mut canvas, "Deaths", ["fewer", "more"]);
        second.draw_crosses(&mut canvas, survey.crosses());
        second.draw_landmarks(&mut canvas, &survey.map.landmarks);
    }
    canvas
}

#[derive(Clone, Copy)]
struct Panel {
    corner: Vec2,
    size: Vec2,
    /// The place in the world at its corner.
    origin: Vec2,
    /// Pixels for one of the world's units.
    scale: f32,
}

impl Panel {
    fn around(area: Area) -> Self {
        let extent = area.size().max(Vec2::ONE);
        let extent = extent + 0.08 * extent.max_element();
        let scale = PANEL / extent.max_element();
        let size = vec2(PANEL, (extent.y * scale).round().max(PANEL / 4.0));
        Self {
            corner: vec2(MARGIN, TOP),
            size,
            origin: area.low.midpoint(area.high) - size / scale / 2.0,
            scale,
        }
    }

    fn pixel(&self, place: Vec2) -> Vec2 {
        (self.corner + (place - self.origin) * self.scale).round()
    }

    /// Each pixel's heat, as a share of that which this quantile of the pixels with any stay under.
    fn shares(&self, density: &Density, blur: f32, quantile: f32) -> impl Iterator<Item = f32> + use<> {
        let (width, height) = (self.size.x as usize, self.size.y as usize);
        let mut heat = vec![0.0; width * height];
        for (place, count) in density.iter() {
            let at = (self.pixel(place) - self.corner).clamp(Vec2::ZERO, self.size - 1.0);
            heat[at.y as usize * width + at.x as usize] += count as f32;
        }
        let heat = blur_and_transpose(&blur_and_transpose(&heat, width, blur), height, blur);
        let mut warm: Vec<f32> = heat.iter().copied().filter(|&value| value > 0.0).collect();
        warm.sort_unstable_by(f32::total_cmp);
        let full =
            warm.get((warm.len().saturating_sub(1) as f32 * quantile) as usize).copied().unwrap_or(1.0);
        heat.into_iter().map(move |value| (value / full).min(1.0))
    }

    fn draw(&self, canvas: &mut Canvas, survey: &Survey, heat: impl Iterator<Item = f32>) {
        canvas.fill(self.corner, self.size, GROUND, 1.0);
        self.draw_grid(canvas, survey.axes.names());
        let boxes = survey.map.boxes.iter().map(|area| {
            let corner = self.pixel(area.low);
            (corner, (self.pixel(area.high) - corner).max(Vec2::ONE))
        });
        boxes.clone().for_each(|(corner, size)| canvas.fill(corner, size, BLOCK, 1.0));
        grid(self.size).zip(heat).for_each(|(offset, level)| glow(canvas, self.corner + offset, level));
        // Units walk on some boxes, so their edges go over the heat.
        boxes.for_each(|(corner, size)| canvas.outline(corner, size, FAINT, 0.4));
    }

    fn draw_landmarks(&self, canvas: &mut Canvas, landmarks: &[(String, Vec2)]) {
        for (name, place) in landmarks {
            let name: String = name.chars().take(24).collect();
            let size = text_size(&name, SMALL) + vec2(12.0, 4.0);
            // Above the place, which is often the hottest.
            let corner = (self.pixel(*place) - size * vec2(0.5, 1.0) - vec2(0.0, 22.0)).round();
            canvas.fill(corner, size, PAGE, 0.8);
            canvas.fill(self.pixel(*place) - vec2(0.0, 22.0), vec2(1.0, 22.0), BRIGHT, 0.8);
            canvas.text(corner + vec2(6.0, 2.0), &name, SMALL, BRIGHT);
        }
    }

    /// Lines at round numbers, with those numbers outside the panel.
    fn draw_grid(&self, canvas: &mut Canvas, [across, down]: [char; 2]) {
        let least = 80.0 / self.scale;
        let decade = 10_f32.powf(least.log10().floor());
        let step = [1.0, 2.0, 5.0].map(|it| it * decade).into_iter().find(|&step| step >= least);
        let step = step.unwrap_or(10.0 * decade);
        let (first, last) =
            ((self.origin / step).ceil(), ((self.origin + self.size / self.scale) / step).floor());
        for axis in 0..2 {
            for value in (first[axis] as i64..=last[axis] as i64).map(|index| index as f32 * step) {
                let label = format!("{value:.*}", usize::from(step < 1.0));
                let (at, size) = (self.pixel(Vec2::splat(value)), text_size(&label, SMALL));
                let (start, line, corner) = if axis == 0 {
                    let start = self.corner.with_x(at.x);
                    (start, self.size.with_x(1.0), start + vec2(-size.x / 2.0, self.size.y + 8.0))
                } else {
                    let start = self.corner.with_y(at.y);
                    (start, self.size.with_y(1.0), start - vec2(size.x + 8.0, size.y / 2.0))
                };
                canvas.fill(start, line, FAINT, 0.1);
                canvas.text(corner.round(), &label, SMALL, FAINT);
            }
        }
        let axes = format!("{across} across, {down} down");
        canvas.text(self.corner + vec2(PANEL - text_size(&axes, SMALL).x, -32.0), &axes, SMALL, FAINT);
    }

    fn explain(&self, canvas: &mut Canvas, title: &str, [cold, hot]: [&str; 2]) {
        canvas.text(self.corner - vec2(0.0, 32.0), title, SMALL, BRIGHT);
        let (corner, bar) = (self.legend(), vec2(200.0, 14.0));
        canvas.text(corner, cold, SMALL, FAINT);
        let start = corner + vec2(text_size(cold, SMALL).x + 12.0, 4.0);
        grid(bar).for_each(|offset| glow(canvas, start + offset, offset.x / bar.x));
        canvas.text(start + vec2(bar.x + 12.0, -4.0), hot, SMALL, FAINT);
    }

    /// They have their victim's colour, unless there are more teams than colours.
    fn draw_crosses(&self, canvas: &mut Canvas, crosses: &[(Vec2, Option<Team>)]) {
        let teams: BTreeSet<_> = crosses.iter().filter_map(|&(_, team)| Some(team?.index())).collect();
        let has_colours = teams.last().is_some_and(|&last| last < TEAMS.len());
        for &(place, team) in crosses {
            let colour = team.filter(|_| has_colours).map_or(BRIGHT, |team| TEAMS[team.index()]);
            canvas.cross(self.pixel(place), 4.0, 2.3, PAGE);
            canvas.cross(self.pixel(place), 4.0, 1.0, colour);
        }
        for (&team, place) in teams.iter().rev().zip(1_u8..).filter(|_| has_colours) {
            let corner = self.legend() + vec2(PANEL + 24.0 - 112.0 * f32::from(place), 0.0);
            canvas.cross(corner + vec2(6.0, 10.0), 4.0, 1.0, TEAMS[team]);
            canvas.text(corner + vec2(22.0, 0.0), &format!("team {team}"), SMALL, FAINT);
        }
    }

    fn legend(&self) -> Vec2 {
        self.corner + vec2(0.0, self.size.y + 52.0)
    }
}

/// `level` runs from 0 to 1. The lowest let the map show through.
fn glow(canvas: &mut Canvas, at: Vec2, level: f32) {
    let along = level * (HEAT.len() - 1) as f32;
    let below = (along as usize).min(HEAT.len() - 2);
    canvas.blend(at, HEAT[below].lerp(HEAT[below + 1], along - below as f32), level * 5.0);
}

/// A Gaussian blur along the rows. Doing it twice blurs both ways, and turns the picture back.
fn blur_and_transpose(values: &[f32], width: usize, deviation: f32) -> Vec<f32> {
    let (height, reach) = (values.len() / width, (4.0 * deviation) as usize);
    let weights: Vec<_> =
        (0..=reach).map(|offset| (-0.5 * (offset as f32 / deviation).powi(2)).exp()).collect();
    let mut blurred = vec![0.0; values.len()];
    for (index, &value) in values.iter().enumerate().filter(|&(_, &value)| value > 0.0) {
        let (row, column) = (index / width, index % width);
        for other in column.saturating_sub(reach)..width.min(column + reach + 1) {
            blurred[other * height + row] += value * weights[other.abs_diff(column)];
        }
    }
    blurred
}
