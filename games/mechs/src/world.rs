//! Everything that lasts.
//!
//! Distances are in metres, speeds in metres a second and angles in radians. A field holds the tick at which
//! something began or ends, never a countdown, because a value that does not change costs nothing to send.

use matchlock::ability::{Action, Actions, Machine, Modifiers};
use matchlock::math::Vec3;
use matchlock::{Entities, Id, Replicate, Seat, Segment, Setup, Team, Tick};

use crate::bot::Mind;
use crate::content::Chassis;
use crate::fog::Prospect;
use crate::{Bonus, Class, Content, Fit, Gauge, LastKill, Mechs, Momentum, Shove, Stage, Stat, WeaponKind};

pub const TEAMS: usize = 2;

/// The mechs that each player has for one match.
pub const HANGAR_BAYS: usize = 3;

/// The most weapons that a mech carries.
pub const MOUNTS: usize = 3;

/// The most abilities that a mech has.
pub const ABILITY_SLOTS: usize = 2;

/// No stat change makes a mech walk faster.
const FASTEST_WALK: f32 = 60.0;

#[derive(Debug, Clone, Replicate)]
pub struct World {
    pub stage: Stage,
    /// Each team's bar. It drains while the other team holds beacons, and a team loses when it is empty.
    pub bars: [Gauge; TEAMS],
    /// One for each seat, in order.
    pub pilots: Entities<Pilot>,
    /// In the order of the map's beacons.
    pub beacons: Entities<Beacon>,
    /// Those that are alive. A respawn is a new entity.
    #[replicate(predict = owner)]
    pub mechs: Entities<Mech>,
    #[replicate(predict = owner, audience = team)]
    pub projectiles: Entities<Projectile>,
    /// The other team's projectiles.
    pub tracers: Entities<Tracer>,
    /// The newest few. Everybody sees them, since the hit that makes one gives its place away.
    pub wrecks: Entities<Wreck>,
}

impl World {
    /// The mech that a seat drives, unless it is destroyed or hidden.
    pub fn mech_of(&self, seat: Seat) -> Option<(Id<Mech>, &Mech)> {
        self.mechs.iter().find(|(_, mech)| mech.seat == seat)
    }

    pub fn mech_of_mut(&mut self, seat: Seat) -> Option<&mut Mech> {
        self.mechs.values_mut().find(|mech| mech.seat == seat)
    }

    pub fn enemies_of<'a>(
        &'a self,
        seat: Seat,
        setup: &Setup<Mechs>,
    ) -> impl Iterator<Item = (Id<Mech>, &'a Mech)> + use<'a> {
        let friends = setup.members(setup.team(seat));
        self.mechs.iter().filter(move |(_, mech)| !friends.contains(mech.seat))
    }

    pub fn pilot(&self, seat: Seat) -> Option<&Pilot> {
        self.pilots.values().find(|pilot| pilot.seat == seat)
    }

    pub fn pilot_mut(&mut self, seat: Seat) -> Option<&mut Pilot> {
        self.pilots.values_mut().find(|pilot| pilot.seat == seat)
    }
}

/// What a seat keeps from one mech to the next. Enemies are not told what it drives, when it arrives or where
/// it has been.
#[derive(Debug, Clone, Replicate)]
pub struct Pilot {
    #[replicate(owner)]
    pub seat: Seat,
    #[replicate(audience = team)]
    pub status: Status,
    /// Which bays still hold a mech.
    #[replicate(audience = team)]
    pub hangar: [bool; HANGAR_BAYS],
    /// What each bay held at the start.
    #[replicate(audience = owner)]
    pub fits: [Fit; HANGAR_BAYS],
    pub damage: u32,
    pub kills: u16,
    #[replicate(audience = team)]
    pub captures: u16,
    pub deaths: u16,
    #[replicate(audience = server)]
    pub last_kill: Option<LastKill>,
}

impl Pilot {
    /// One with no mech.
    pub(crate) fn new(seat: Seat) -> Self {
        let hangar = [false; HANGAR_BAYS];
        Self {
            seat,
            status: Status::Out,
            hangar,
            fits: [Fit::stock(Class::Light); HANGAR_BAYS],
            damage: 0,
            kills: 0,
            captures: 0,
            deaths: 0,
            last_kill: None,
        }
    }

    /// The bays that still hold a mech.
    pub fn bays(&self) -> impl Iterator<Item = usize> + use<> {
        let hangar = self.hangar;
        (0..HANGAR_BAYS).filter(move |&bay| hangar[bay])
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Replicate)]
pub enum Status {
    Deployed,
    /// The pilot may pick a mech from `earliest` on, and gets the first that is left at `latest`.
    Choosing {
        earliest: Tick,
        latest: Tick,
    },
    /// Every mech is lost.
    Out,
}

#[derive(Debug, Clone, Replicate)]
pub struct Mech {
    #[replicate(owner)]
    pub seat: Seat,
    pub health: u16,
    /// Between the feet.
    #[replicate(precision = 1.0 / 64.0)]
    pub position: Vec3,
    /// Where the turret points, and so where shots go. It follows the pilot's aim at its own rate.
    #[replicate(angle, noisy)]
    pub turret_yaw: f32,
    #[replicate(angle, noisy)]
    pub turret_pitch: f32,
    /// The legs line up with the walk, forwards or backwards.
    #[replicate(angle = 256)]
    pub leg_yaw: f32,
    /// `y` is zero on the ground, on a ramp too.
    #[replicate(precision = 1.0 / 8.0)]
    pub velocity: Vec3,
    pub airborne: bool,
    /// In the order of the class's weapons. Mounts beyond those are unused.
    #[replicate(audience = owner)]
    pub mounts: [Mount; MOUNTS],
    #[replicate(audience = owner)]
    pub lock: Option<Lock>,
    /// In the order of the class's abilities. Slots beyond those are unused.
    pub abilities: [Machine; ABILITY_SLOTS],
    /// What hits have started on it.
    pub suffered: Actions,
    #[replicate(audience = owner)]
    pub shove: Shove,
    #[replicate(audience = server)]
    pub momentum: Momentum,
    #[replicate(teleports)]
    pub teleports: u8,
    pub class: Class,
    pub bonus: Bonus,
    pub deployed: Tick,
    /// The other team is sent the mech before this tick. Its own may not know: that would betray a watcher.
    #[replicate(audience = server)]
    pub spotted_until: Tick,
    /// When it was deployed, or last teleported.
    #[replicate(audience = server)]
    pub arrived: Tick,
    #[replicate(audience = server)]
    pub prospect: Prospect,
    #[replicate(audience = server)]
    pub mind: Mind,
}

impl Mech {
    pub fn chassis<'a>(&self, content: &'a Content) -> &'a Chassis {
        &content.mechs[self.class]
    }

    /// The lasting components of its abilities, and of what has hit it.
    pub fn modifiers<'a>(&'a self, content: &'a Content) -> Modifiers<'a, Mechs> {
        Modifiers::of(&content.abilities, &self.abilities).with(&self.suffered)
    }

    pub fn stat(&self, stat: Stat, base: f32, content: &Content) -> f32 {
        self.modifiers(content).stat(stat, base)
    }

    /// How fast it walks when no ability acts on it.
    pub fn base_speed(&self, content: &Content) -> f32 {
        self.bonus.raise_speed(self.chassis(content).speed)
    }

    /// How fast it can walk at the moment.
    pub fn speed(&self, content: &Content) -> f32 {
        self.stat(Stat::Speed, self.base_speed(content), content).clamp(0.0, FASTEST_WALK)
    }

    /// Whether the other team sees it. Only the server knows.
    pub fn is_spotted(&self, tick: Tick) -> bool {
        tick < self.spotted_until
    }

    pub fn full_health(&self, content: &Content) -> u16 {
        self.bonus.raise_health(self.chassis(content).health)
    }

    pub fn health_share(&self, content: &Content) -> f32 {
        f32::from(self.health) / f32::from(self.full_health(content))
    }

    /// Where its aim and its shots start.
    pub fn eye(&self, content: &Content) -> Vec3 {
        self.position + Vec3::Y * self.chassis(content).eye_height
    }

    /// What others must see to lock on to it.
    pub fn chest(&self, content: &Content) -> Vec3 {
        self.position + Vec3::Y * (0.65 * self.chassis(content).height)
    }

    pub fn middle(&self, content: &Content) -> Vec3 {
        self.position + Vec3::Y * (0.5 * self.chassis(content).height)
    }
}

/// The state of one weapon.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Replicate)]
pub struct Mount {
    pub ammo: u8,
    /// The first tick on which it can fire again.
    pub ready: Tick,
    /// During a reload, the tick on which the magazine is full.
    pub reloaded: Option<Tick>,
}

impl Mount {
    pub fn can_fire(&self, tick: Tick) -> bool {
        self.ammo > 0 && self.reloaded.is_none() && self.ready <= tick
    }
}

/// A homing weapon's hold on an enemy near the line of aim.
///
/// Only the server changes it, but it names each tick ahead of time, so a client predicts its own launches.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Replicate)]
pub struct Lock {
    pub target: Id<Mech>,
    pub began: Tick,
    /// Missiles can be fired from this tick on.
    pub complete: Tick,
    /// Set while the target is out of sight or off the aim: the tick on which the lock is gone.
    pub breaks: Option<Tick>,
}

impl Lock {
    /// Whether missiles can be fired on a tick.
    pub fn holds(&self, tick: Tick) -> bool {
        self.complete <= tick && self.breaks.is_none_or(|breaks| tick < breaks)
    }
}

/// A shell, rocket or missile.
#[derive(Debug, Clone, Replicate)]
pub struct Projectile {
    #[replicate(owner)]
    pub seat: Seat,
    pub weapon: WeaponKind,
    pub flight: Segment,
    pub launched: Tick,
    /// What a missile steers towards.
    pub target: Option<Id<Mech>>,
    #[replicate(audience = server)]
    pub tracer: Option<Id<Tracer>>,
    /// What the ability that launched it does to each mech that it harms.
    #[replicate(audience = server)]
    pub on_hit: Option<Action>,
}

/// A projectile as its enemies know it: from where they first saw it.
///
/// Nothing in it tells how far it had come. It lasts a whole flight from then unless it strikes, because the place
/// where its projectile runs out of range would tell that too.
#[derive(Debug, Clone, Replicate)]
pub struct Tracer {
    pub seat: Seat,
    pub weapon: WeaponKind,
    pub flight: Segment,
    pub sighted: Tick,
    pub target: Option<Id<Mech>>,
}

#[derive(Debug, Clone, Replicate)]
pub struct Beacon {
    pub holder: Option<Team>,
    /// The team whose capture is under way, or is running down because it left.
    pub claimant: Option<Team>,
    /// How far the claimant has come. It takes the beacon at 1.
    pub progress: Gauge,
    /// Both teams stand in the zone, which halts the progress.
    pub contested: bool,
    /// On the ground, in the middle of the zone.
    #[replicate(precision = 1.0 / 8.0)]
    pub position: Vec3,
}

impl Beacon {
    pub(crate) fn new(position: Vec3) -> Self {
        Self { holder: None, claimant: None, progress: Gauge::EMPTY, contested: false, position }
    }
}

/// What is left of a mech. It blocks nothing.
#[derive(Debug, Clone, Replicate)]
pub struct Wreck {
    pub seat: Seat,
    pub class: Class,
    pub destroyed: Tick,
    /// On the ground.
    #[replicate(precision = 1.0 / 8.0)]
    pub position: Vec3,
    #[replicate(angle = 256)]
    pub leg_yaw: f32,
    #[replicate(angle = 256)]
    pub turret_yaw: f32,
}
