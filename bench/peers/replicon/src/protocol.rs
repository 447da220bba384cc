//! What crosses the wire. A component is sent whole when it changes, so fields that change together share one.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_replicon::postcard::fixint;
use bevy_replicon::prelude::*;
use serde::{Deserialize, Serialize};

pub const SEATS: usize = 12;
pub const TICK_RATE: u32 = 30;

pub fn register(app: &mut App) {
    app.replicate::<Pose>()
        .replicate::<Status>()
        .replicate::<Projectile>()
        .replicate::<Beacon>()
        .add_client_message::<Input>(Channel::Unreliable);
}

#[derive(Component, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    pub position: Centimetres,
    pub body_yaw: Angle,
    pub aim: Aim,
}

#[derive(Component, Serialize, Deserialize)]
pub struct Status {
    pub seat: u8,
    pub health: u16,
    pub ammunition: u8,
    pub ability: u8,
}

/// Its place at any later tick follows from these, and so does its end.
#[derive(Component, Default, Serialize, Deserialize)]
pub struct Projectile {
    pub origin: Centimetres,
    pub direction: Aim,
    /// The low bits of the tick.
    #[serde(with = "fixint::le")]
    pub born: u16,
}

#[derive(Component, Default, Serialize, Deserialize)]
pub struct Beacon {
    pub owner: u8,
    pub progress: u8,
}

/// Twelve bytes, drawn afresh on every tick.
#[derive(Message, Serialize, Deserialize)]
pub struct Input(pub [f32; 3]);

/// Postcard's variable length would take three bytes for most of the square.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Centimetres {
    #[serde(with = "fixint::le")]
    x: i16,
    y: i16,
    #[serde(with = "fixint::le")]
    z: i16,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Aim {
    pub yaw: Angle,
    pub pitch: Angle,
}

/// In 4,096ths of a turn.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Angle(u16);

impl Centimetres {
    pub fn from_metres(position: Vec3) -> Self {
        let [x, y, z] = position.to_array().map(|metres| (metres * 100.0).round() as i16);
        Self { x, y, z }
    }
}

impl Angle {
    pub fn from_radians(radians: f32) -> Self {
        Self(((radians / TAU * 4096.0).round() as i32).rem_euclid(4096) as u16)
    }
}
