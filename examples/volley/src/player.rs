//! Running, jumping, and what an ability can do to a player.

use matchlock::ability::{Blocks, Caster, Impulse, Kinds, Machine, Senses};
use matchlock::math::{Vec2, max, vec2};
use matchlock::{Moment, Replicate, Seat, Setup, Step};

use crate::{Input, Volley, side};

#[derive(Default, Replicate)]
pub struct Player {
    #[replicate(owner)]
    pub seat: Seat,
    /// Of the feet.
    #[replicate(precision = 0.005)]
    pub position: Vec2,
    #[replicate(precision = 0.01)]
    pub velocity: Vec2,
    /// The newest input's, from which other browsers guess the next.
    pub run: i8,
    pub ability: Machine,
    pub points: u16,
    pub touches: u16,
}

impl Player {
    pub(crate) fn new(seat: Seat, setup: &Setup<Volley>) -> Self {
        let (balance, abilities) = (&setup.content().balance, &setup.content().abilities);
        let ability = abilities.find(&balance.player.ability).expect("the content check requires it");
        let ability = Machine::new(abilities, ability, setup.start());
        Self { seat, position: vec2(Self::home(seat, setup), 0.0), ability, ..Self::default() }
    }

    /// Seats are dealt to the teams in turn: the first two stand near the net, and their partners at the back.
    pub(crate) fn home(seat: Seat, setup: &Setup<Volley>) -> f32 {
        side(setup.team(seat)) * setup.content().balance.court.half_width * [0.3, 0.7][seat.index() / 2]
    }

    pub(crate) fn step(&mut self, step: &Step<Volley>) {
        let (balance, abilities) = (&step.content().balance, &step.content().abilities);
        // A browser has its own input alone, and guesses that the others keep running.
        let input = step.input(self.seat).cloned().unwrap_or(Input { run: self.run, ..Input::default() });
        self.run = input.run;

        // The ability acts on this player, so a copy of it runs.
        let mut ability = self.ability;
        ability.step(abilities, step.tick(), input.dive, self);
        self.ability = ability;

        if input.jump && self.is_on_ground() && self.velocity.y <= 0.0 {
            self.velocity.y = balance.player.jump + self.spring(step);
        }
        let wanted = f32::from(self.run) * self.stat(Stat::Speed, step);
        let grip = max(self.stat(Stat::Grip, step), 0.0) * step.dt();
        self.velocity +=
            vec2((wanted - self.velocity.x).clamp(-grip, grip), -balance.player.gravity * step.dt());
        self.position += self.velocity * step.dt();

        let side = side(step.team(self.seat));
        let inside = side * (side * self.position.x).clamp(0.6, balance.court.half_width);
        if inside != self.position.x {
            (self.position.x, self.velocity.x) = (inside, 0.0);
        }
        if self.position.y <= 0.0 {
            (self.position.y, self.velocity.y) = (0.0, 0.0);
        }
    }

    pub(crate) fn hands(&self) -> Vec2 {
        self.position + Vec2::Y
    }

    /// A number of the balance, as the ability has changed it for the moment.
    pub(crate) fn stat(&self, stat: Stat, moment: &Moment<Volley>) -> f32 {
        let body = &moment.content().balance.player;
        let base = match stat {
            Stat::Speed => body.speed,
            Stat::Grip => body.grip,
            Stat::Reach => body.reach,
        };
        self.ability.modifiers(&moment.content().abilities).stat(stat, base)
    }

    /// What shoes from the shop add to a jump.
    fn spring(&self, moment: &Moment<Volley>) -> f32 {
        let Some(shoes) = moment.setup().loadout(self.seat).get("feet") else { return 0.0 };
        let levels = moment.content().balance.shoes.get(&*shoes.item);
        levels.and_then(|levels| levels.iter().take(shoes.level as usize).next_back()).copied().unwrap_or(0.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stat {
    Speed,
    Grip,
    Reach,
}

impl Blocks for Volley {
    type Stat = Stat;
    type Spawnable = ();
    type Component = ();
    type Condition = ();
    const STATS: &[(&str, Stat)] = &[("speed", Stat::Speed), ("grip", Stat::Grip), ("reach", Stat::Reach)];

    fn kinds(kinds: &mut Kinds<Self>) {
        kinds.keep_only(&["stat", "impulse", "on_ground"]);
    }
}

impl Senses<Volley> for Player {
    fn is_on_ground(&self) -> bool {
        self.position.y == 0.0
    }
}

impl Caster<Volley> for Player {
    /// One who stands still faces the net.
    fn impulse(&mut self, impulse: Impulse) {
        let facing = if self.run == 0 { -self.position.x.signum() } else { f32::from(self.run) };
        self.velocity += vec2(impulse.forward * facing, impulse.up);
    }
}
