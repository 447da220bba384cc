//! Food is eaten, and grows back.

use matchlock::math::Vec2;
use matchlock::{Moment, Step};

use super::growth;
use crate::content::CELLS;
use crate::{Brawl, Content, Food, World};

/// It has no factor in common with the number of cells, so steps of it visit them all, far apart.
const SOWING_STRIDE: usize = 617;
/// Food springs up this far around a fighter that falls.
const FEAST_RADIUS: f32 = 4.0;

pub fn first_crop(content: &Content) -> Food {
    let mut food = Food::NONE;
    sow(&mut food, 0..CELLS, content);
    food
}

pub fn graze(world: &mut World, step: &mut Step<Brawl>) {
    let content = step.content();
    let rules = &content.rules.eating;
    regrow(&mut world.food, step);
    for fighter in world.fighters.values_mut() {
        if step.input(fighter.seat).is_none() {
            continue;
        }
        content.map.cells_near(fighter.position, fighter.radius + rules.reach).for_each(|cell| {
            if world.food.has(cell)
                && let Some(plot) = content.map.plot(cell)
                && fighter.touches(plot.position, rules.reach)
            {
                let meal = if plot.melon { rules.melon } else { rules.berry };
                world.food.take(cell);
                growth::feed(fighter, meal, step);
            }
        });
    }
}

pub fn spread_feast(food: &mut Food, place: Vec2, content: &Content) {
    sow(food, content.map.cells_near(place, FEAST_RADIUS), content);
}

/// Each cell has its turn once in a period, so none needs a timer.
fn regrow(food: &mut Food, moment: &Moment<Brawl>) {
    let period = moment.setup().ticks(moment.content().rules.eating.regrowth) as usize;
    let phase = moment.tick().0 as usize % period;
    let turns = phase * CELLS / period..(phase + 1) * CELLS / period;
    sow(food, turns.map(|turn| turn * SOWING_STRIDE % CELLS), moment.content());
}

fn sow(food: &mut Food, cells: impl Iterator<Item = usize>, content: &Content) {
    cells.filter(|&cell| content.map.plot(cell).is_some()).for_each(|cell| food.grow(cell));
}
