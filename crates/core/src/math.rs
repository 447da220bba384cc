//! Maths that gives the same bits on x86-64, Arm and wasm, which the standard library's does not.
//!
//! Distances are in metres and `y` is up. Yaw 0 faces `-z` and grows anticlockwise seen from above. Pitch grows
//! upward. Arithmetic, `sqrt`, `abs`, `floor`, `round` and `clamp` on floats are exact everywhere, and need nothing
//! from here.

use std::f32::consts::{PI, TAU};

pub use glam::{Quat, Vec2, Vec3, Vec3Swizzles, vec2, vec3};
pub use libm::{
    acosf as acos, asinf as asin, atan2f as atan2, atanf as atan, cbrtf as cbrt, cosf as cos, expf as exp,
    hypotf as hypot, logf as ln, powf as pow, sincosf as sin_cos, sinf as sin, tanf as tan,
};

/// The lesser number. `f32::min` may return either of `0.0` and `-0.0`, and machines differ.
#[inline]
pub fn min(a: f32, b: f32) -> f32 {
    if b < a { b } else { a }
}

/// The greater number, with the same sign of zero on every machine.
#[inline]
pub fn max(a: f32, b: f32) -> f32 {
    if b > a { b } else { a }
}

/// The same angle within `-π..π`.
#[inline]
pub fn wrap_angle(angle: f32) -> f32 {
    if (-PI..PI).contains(&angle) { angle } else { angle - TAU * ((angle + PI) / TAU).floor() }
}

/// Turns `from` the shorter way towards `to`, by at most `limit` radians.
#[inline]
pub fn turn_towards(from: f32, to: f32, limit: f32) -> f32 {
    wrap_angle(from + wrap_angle(to - from).clamp(-limit.abs(), limit.abs()))
}

/// The unit vector along a yaw and a pitch.
#[inline]
pub fn direction(yaw: f32, pitch: f32) -> Vec3 {
    let (yaw_sin, yaw_cos) = sin_cos(yaw);
    let (pitch_sin, pitch_cos) = sin_cos(pitch);
    vec3(-yaw_sin * pitch_cos, pitch_sin, -yaw_cos * pitch_cos)
}

#[inline]
pub fn yaw_of(direction: Vec3) -> f32 {
    atan2(-direction.x, -direction.z)
}

#[inline]
pub fn pitch_of(direction: Vec3) -> f32 {
    atan2(direction.y, direction.xz().length())
}
